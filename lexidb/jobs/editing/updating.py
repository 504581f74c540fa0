"""`lexidb update`: merging an edited file into its dataset."""

from contextlib import suppress
from pathlib import Path

from lexidb import readers
from lexidb.db.engine import Connection, Database
from lexidb.db.load_state import load_state
from lexidb.db.revisions import Revision, find_dataset, revision_of
from lexidb.db.sources import add_source, set_changed_rows, sources_of
from lexidb.db.store_revision import NewRevision
from lexidb.errors import LexidbError
from lexidb.jobs.editing.file_words import FileWords
from lexidb.jobs.editing.from_export import edited_export, origin_of
from lexidb.jobs.editing.from_report import merge_decisions
from lexidb.jobs.editing.from_sheet import (
    Sheet,
    changed_rows,
    common_words,
    edited_sheet,
    sheets_of,
)
from lexidb.jobs.editing.revising import Revised, checked_differences, merged_with
from lexidb.jobs.editing.rows import Edited, FileRow
from lexidb.jobs.importing import collector_paused
from lexidb.jobs.importing.recall import file_name
from lexidb.lexicon.merge import Side
from lexidb.lexicon.records import WordList
from lexidb.lexicon.state import Lexicon
from lexidb.readers import DEFAULTS, Reading, ReadOptions
from lexidb.readers.decisions import read_decisions


def update(
    db: Database,
    dataset: str,
    path: str | Path,
    *,
    message: str | None = None,
    author: str | None = None,
    prefer: Side | None = None,
    allow_deletions: bool = False,
    dry_run: bool = False,
    options: ReadOptions = DEFAULTS,
) -> Revised:
    """Apply every difference between a file and what it was when exported or last read, or the
    decisions that were saved from a report.

    Where the dataset has since been changed otherwise, nothing is stored unless `prefer` says
    whether the "file" or the "dataset" wins.
    """
    if prefer not in (None, "file", "dataset"):
        raise LexidbError(f"--prefer is file or dataset, not {prefer!r}.")
    with db.read() as connection:
        head = revision_of(connection, find_dataset(connection, dataset).id)
        sheets = sheets_of(connection, head.dataset_id)
    name = file_name(Path(path))
    if decisions := read_decisions(Path(path)):
        with db.read() if dry_run else db.write(f"{name} is merged into {dataset}.") as connection:
            how = message, author, prefer, dry_run
            return merge_decisions(connection, dataset, decisions, name, *how)
    named = [sheet for sheet in sheets if any(row.file_name == name for row in sheet.sources)]
    with collector_paused():
        records = _read(Path(path), options, named[:1], sheets)
        job = _Update(name, options != DEFAULTS, prefer, allow_deletions, dry_run)
        if origin := origin_of(records, name):
            job.export = edited_export(db, head, origin, records, name)
        else:
            with db.read() as connection:
                sheet = _likeliest(connection, named or sheets, records)
            if not named and (reading := _reading(sheet)):
                with suppress(LexidbError):  # It is laid out in another way.
                    records = readers.read(path, options, reading)
            job.sheet_id = sheet.sources[0].id
        with db.read() if dry_run else db.write(f"{name} is merged into {dataset}.") as connection:
            return job.carry_out(connection, head, records, message, author)


def _reading(sheet: Sheet) -> Reading | None:
    data = sheet.sources[-1].reading
    return Reading.from_data(data) if data else None


def _read(path: Path, options: ReadOptions, named: list[Sheet], sheets: list[Sheet]) -> WordList:
    """As the sheet of its name was read; else as any file; else as another of the sheets was."""
    errors = []
    for reading in (*map(_reading, named), None, *filter(None, map(_reading, sheets))):
        try:
            return readers.read(path, options, reading)
        except LexidbError as error:
            errors.append(error)
    raise errors[0]


def _likeliest(connection: Connection, sheets: list[Sheet], records: WordList) -> Sheet:
    if len(sheets) == 1:
        return sheets[0]
    return max(sheets, key=lambda sheet: common_words(sheet.load(connection)[1], records))


class _Update:
    def __init__(
        self, name: str, anew: bool, prefer: Side | None, allow_deletions: bool, dry_run: bool
    ) -> None:
        self._name, self._anew, self._prefer = name, anew, prefer
        self._allow_deletions, self._dry_run = allow_deletions, dry_run
        self.export: Edited | None = None
        self.sheet_id: int | None = None

    def carry_out(
        self,
        connection: Connection,
        seen: Revision,
        records: WordList,
        message: str | None,
        author: str | None,
    ) -> Revised:
        """Against the newest revision, which another writer may have made since `seen`."""
        if find_dataset(connection, seen.dataset).id != seen.dataset_id:
            raise LexidbError(f"{seen.dataset} was replaced while {self._name} was being read.")
        head, file = revision_of(connection, seen.dataset_id), self.export
        last_read: dict[int, FileRow] = {}
        if file is None:
            sheets = sheets_of(connection, head.dataset_id)
            sheet = next(sheet for sheet in sheets if sheet.sources[0].id == self.sheet_id)
            base, last_read = sheet.load(connection)
            file = edited_sheet(sheet, base, last_read, records)
        ours, sources = load_state(connection, head), list(sources_of(connection, head.dataset_id))
        words = FileWords(file, ours, sources, self._anew)
        merged, clashes = merged_with(self._name, file.base, ours, words.theirs, self._prefer)
        found = checked_differences(ours, merged, is_whole=True)
        remarks = words.remarks + self._check_deletions(ours, merged) + clashes
        revised = Revised(
            head.dataset, head.number, found, self._dry_run, remarks, file.records.notes
        )
        is_news = found or (self.sheet_id and changed_rows(last_read, file.after, {}))
        if self._dry_run or not is_news:
            return revised
        revision, ids = NewRevision(connection, head), {}
        details = {"sheet_id": self.sheet_id} if self.sheet_id else {"reading": None}
        number = revision.number if found else head.number
        source = add_source(connection, head.dataset_id, number, self._name, records, **details)
        if found:
            ids = revision.store(ours, merged, source)
            revised.revision = revision.finish(
                message or f"Update from {self._name}", author
            ).number
        if self.sheet_id:
            set_changed_rows(connection, source, changed_rows(last_read, file.after, ids))
        return revised

    def _check_deletions(self, old: Lexicon, new: Lexicon) -> list[str]:
        """A filtered sheet, saved by mistake, looks like the deletion of all the rest."""
        gone = len(old.words.keys() - new.words.keys())
        if self._allow_deletions or gone <= min(max(3, len(old.words) / 5), 500):
            return []
        warning = (
            f"{self._name} lacks {gone:,} of the dataset's {len(old.words):,} words. To delete "
            "them, give --allow-deletions to `lexidb update`."
        )
        if self._dry_run:
            return [warning]
        raise LexidbError(f"{warning} Nothing was stored. --dry-run lists them.")
