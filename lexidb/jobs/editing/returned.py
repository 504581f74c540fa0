"""What `update` needs of a file that comes back: an export, a sheet or a report's decisions."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field
from typing import Any, Protocol

from lexidb.db.engine import Connection
from lexidb.db.revisions import Revision, datasets_with_revision
from lexidb.errors import BadFile
from lexidb.jobs.editing.sets.labels import Labels
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.lines import Arrival, MergedFile
from lexidb.lexicon.state import State


@dataclass
class Edited:
    """The file's words at three times. Their sets are as in `original`. New IDs are negative."""

    original: State
    """As they were when they came into the file. It also has the words that the file left out."""
    before: State
    """As the file had them when it was last merged."""
    after: State
    labels: Labels
    differs: bool
    """Whether any cell has changed since then."""
    remember: Callable[[Connection, "Outcome"], Any]
    """Gives what to keep of the file for the next time."""
    remarks: list[str] = field(default_factory=list)
    is_compared: bool = True
    """Whether every cell was compared."""
    added: set[int] = field(default_factory=set)
    """The words that earlier states of the file have added."""


@dataclass
class Outcome:
    source_id: int
    revision: int
    ids: Mapping[int, int]
    """The words that new rows became."""
    spared: Set[int]
    """The words that the file lacks, and that were not deleted."""


class Returned(Protocol):
    run: int
    """The run whose sets it shows, or 0."""
    author: str
    """If the file names one."""
    message: str
    records: ReadFile
    """Its format, hash and notes."""

    loaded: Mapping[Revision, State]
    """The revisions that it has loaded whole, which need not be loaded again."""

    @property
    def origin(self) -> str:
        """The same for every copy of one export, sheet or report."""

    @property
    def source(self) -> dict[str, Any]:
        """What else its row in `source` has."""

    def earlier_files(
        self, connection: Connection, recorded: list[MergedFile], arrival: Arrival
    ) -> list[MergedFile]:
        """With those that were merged by releases that kept no record."""

    def readings(self, files: list[MergedFile], arrival: Arrival) -> list[MergedFile | None]:
        """See `lines.readings`."""

    def since(self, connection: Connection, earlier: MergedFile | None, dataset: State) -> Edited:
        """Beside an earlier state of itself, or beside its origin."""


def check_dataset(
    connection: Connection, name: str, head: Revision, number: int, digest: str
) -> None:
    """Refuse a file that was not made from a revision of this dataset."""
    found = datasets_with_revision(connection, number, digest)
    if head.dataset in found:
        return
    cure = (
        f"It belongs to {found[0]}, so name that dataset."
        if found
        else "Keep the file as it is, and merge it in the database that it came from."
    )
    raise BadFile(
        f"{name} comes from another dataset than {head.dataset}, or from a copy of it that has "
        f"gone its own way, so nothing was stored. {cure}"
    )
