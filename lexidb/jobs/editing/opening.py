"""From what a user names, a dataset or a file, to a stored dataset that is up to date with it."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from lexidb.db.circulation import merged_files
from lexidb.db.engine import Database, Row
from lexidb.db.load_lexicon import load_lexicon
from lexidb.db.revisions import Revision, find_revision, split_revision
from lexidb.db.sources import last_of_name
from lexidb.errors import LexidbError, Message, NeedsOption, NotFound, command, suggestion
from lexidb.jobs.editing.revising import Revised
from lexidb.jobs.importing import SAMPLE, ImportReport, import_file, import_sample, stored_origins
from lexidb.jobs.importing.catalogue import catalogue
from lexidb.jobs.importing.recall import file_name, read_as_before
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import Names
from lexidb.readers import DEFAULTS
from lexidb.readers.source import Source


class Opened(NamedTuple):
    name: str
    """Of a dataset or a revision."""
    report: ImportReport | Revised | None = None
    """None when there is nothing to tell."""
    lacking: Mapping[str, Collection[int]] = {}
    """The IDs of each "language" and "meaning" that the dataset has and the named file lacks."""

    def load(self, db: Database, judgements: str | None = None) -> tuple[Revision, Lexicon]:
        with db.read() as connection:
            revision = find_revision(connection, self.name, judgements)
            return revision, load_lexicon(connection, revision)

    def languages(self, dataset: Lexicon, chosen: Names = None) -> Names:
        """Those that were chosen, or else those that the file has."""
        return self._kept("language", dataset.languages.id_of) if chosen is None else chosen

    def meanings(self, dataset: Lexicon) -> list[str] | None:
        return self._kept("meaning", dataset.meanings.id_of)

    def _kept(self, kind: str, ids: Mapping[str, int]) -> list[str] | None:
        gone = self.lacking.get(kind)
        return [name for name, key in ids.items() if key not in gone] if gone else None


class StoredName(str):
    """The name of a dataset or a revision, even if a file has the same."""


def dataset_for(db: Database, name_or_path: str | Path) -> Opened:
    """A new file is imported, and an edited one is merged."""
    if isinstance(name_or_path, StoredName):
        return Opened(str(name_or_path))
    name, path = str(name_or_path), Path(name_or_path)
    origins = {row.name: row for row in stored_origins(db)}
    whole, _ = split_revision(name, list(origins))
    # A file that has its dataset's very name may have been edited since.
    is_file = path.exists() and (
        whole != name or name not in origins or origins[name].file_name == name
    )
    if whole in origins and not is_file:
        return Opened(name)
    if name == SAMPLE and not path.is_file():
        report = import_sample(db)
    elif name in catalogue() and not path.is_file() and not any(path.glob("*metadata.json")):
        raise NotFound(f"{name} is not stored yet. Download it with {command('fetch', name)}.")
    elif name and path.exists():
        try:
            if found := _merged(db, path, {row.id for row in origins.values()}):
                return found
            report = import_file(db, path)
        except NeedsOption as error:  # Only the commands for reading have those options.
            raise NeedsOption(
                f"{error.message}\nGive such options to {command('import', path)}, and then repeat "
                "this command."
            ) from None
    else:
        hint = suggestion(name, {*origins, SAMPLE})
        raise NotFound(f"There is no dataset or file named {name!r}.{hint}")
    return Opened(
        report.dataset, report if report.outcome != "unchanged" or report.remarks else None
    )


def _merged(db: Database, path: Path, firsts: set[int]) -> Opened | None:
    """If a dataset was made from a file of this name, and most of that file's words are in this."""
    if not firsts:
        return None
    with db.read() as connection:
        last = last_of_name(connection, file_name(path))
    if last is None or (last.sheet_id or last.id) not in firsts:
        return None
    if path.is_file() and Source(path).sha256 == last.sha256:
        return _opened(db, last, last.sha256) if last.sheet_id else None
    from lexidb.jobs.editing.sheets.history import common_words, later_rows, sheets_of
    from lexidb.jobs.editing.updating import update

    records = read_as_before(db, path, DEFAULTS)
    if records.sha256 == last.sha256:
        return _opened(db, last, last.sha256)
    with db.read() as connection:
        sheet = next(x for x in sheets_of(connection, last.dataset_id) if not x.is_appended)
        rows = later_rows(sheet.first(connection)[1], sheet.sources[1:])
    is_export = any(records.stamps)
    if is_export or 2 * common_words(rows, records) < min(len(rows), len(records.lexicon)):
        return None
    try:
        revised = update(db, last.name, path)
    except LexidbError as error:
        note = (
            f"It is taken for a later state of {last.name}: see {command('update')}. To keep it "
            f"apart, give it a name with {command('import', path, name='NAME')}."
        )
        error.add_note(Message(note))
        raise
    return _opened(
        db, last, records.sha256, revised if revised.differences or revised.remarks else None
    )


def _opened(db: Database, sheet: Row, sha256: str, revised: Revised | None = None) -> Opened:
    """A file that lacks anything has a record of that, under its hash."""
    with db.read() as connection:
        last = last_of_name(connection, sheet.file_name)
        is_recorded = last and last.sha256 == sha256
        files = (
            merged_files(connection, sheet.dataset_id, id=last.id) if last and is_recorded else []
        )
    return Opened(sheet.name, revised, files[0].held["lacking"] if files else {})
