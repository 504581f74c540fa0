"""What the questions on cognates and those on loans share."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from lexidb.db.engine import Connection, Database
from lexidb.db.revisions import Revision, revision_of
from lexidb.db.runs import finished_run
from lexidb.errors import BadArgument, Unsuitable, command, option
from lexidb.jobs.detecting.setup import Selection
from lexidb.jobs.editing.contradictions import Contradiction
from lexidb.lexicon.answers import Question
from lexidb.lexicon.names import listed
from lexidb.lexicon.rows import NamedWord
from lexidb.system.memory import collector_paused

LIMIT = 20
_GROUP_SHOWN = 8


@dataclass(frozen=True)
class Asked:
    questions: list[Question]
    """The best first."""
    run: int
    dataset: str
    revision: int
    words: int
    unlearned: int
    """How many answers the run has not learned from."""
    errors: int | None = None
    """How many of the words are probably misplaced. None for loans, and for other scorers."""
    contradictions: list[Contradiction] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


class Interview(ABC):
    """The questions on one run, as its dataset changes. It keeps what need not be found again."""

    def __init__(self, db: Database, run: int | str) -> None:
        with db.read() as connection:
            self.run = row = finished_run(connection, run)
        if row.kind != "run" or row.settings.partition == "none" or row.settings.of_dictionaries:
            raise Unsuitable(
                f"Run {row.id} has no cognate sets within meanings, so there is nothing to ask "
                f"about. {command('run')} finds such sets in a word list."
            )
        self._db, self._lock = db, threading.Lock()
        with collector_paused():
            self._selection = Selection.of_run(db, row)
            self._prepare()

    def ask(self, limit: int = LIMIT) -> Asked:
        """At the dataset's newest revision."""
        if limit < 1:
            raise BadArgument(f"{option('limit')} must be at least 1, not {limit}.")
        with self._lock, collector_paused(), self._db.read() as connection:
            dataset = finished_run(connection, self.run.id).seen.dataset_id
            return self._ask(connection, revision_of(connection, dataset), limit)

    @abstractmethod
    def _prepare(self) -> None: ...

    @abstractmethod
    def _ask(self, connection: Connection, head: Revision, limit: int) -> Asked: ...


def stamp(revision: Revision) -> str:
    return f"r{revision.number}-{revision.digest}"


def group_text(words: Sequence[NamedWord]) -> str:
    """Each form once, with the first language that has it."""
    languages: dict[str, list[str]] = {}
    for word in words:
        languages.setdefault(word.form, []).append(word.language)
    texts = (f"{form} ({listed(names, 1)})" for form, names in languages.items())
    return listed(list(texts), _GROUP_SHOWN)
