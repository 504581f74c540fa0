"""A user's own sheet that comes back, beside the sheet as it was last read."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lexidb import readers
from lexidb.db.engine import Connection, Row
from lexidb.db.revisions import Revision, revision_of
from lexidb.db.sources import set_changed_rows, sources_of
from lexidb.errors import LexidbError
from lexidb.jobs.editing.returned import Edited, Outcome
from lexidb.jobs.editing.row_matching import match_rows
from lexidb.jobs.editing.sheets.changes import (
    lost_columns,
    sheet_edits,
    sheet_labels,
    with_lost_labels,
)
from lexidb.jobs.editing.sheets.history import (
    ImportedSheet,
    Rows,
    changed_rows,
    common_words,
    in_own_terms,
    later_rows,
    later_words,
)
from lexidb.jobs.editing.sheets.refusals import check_cleared, check_labels, check_rows
from lexidb.jobs.editing.sheets.rows import SheetRows, file_rows, has_ids
from lexidb.jobs.editing.sheets.words import FileWords
from lexidb.jobs.importing.matching import with_stored_names
from lexidb.lexicon import lines
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.lines import Arrival, MergedFile
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.state import State
from lexidb.readers import DEFAULTS, Reading, ReadOptions
from lexidb.readers.faults import REPEATED_ID


class ReturnedSheet:
    run, author = 0, ""

    def __init__(
        self,
        connection: Connection,
        path: Path,
        name: str,
        named: list[ImportedSheet],
        sheets: list[ImportedSheet],
        options: ReadOptions,
        takes_any_labels: bool,
    ) -> None:
        """`named` are those of the dataset's `sheets` that have had the file's name."""
        self._name, self._anew, self._takes_any_labels = name, options != DEFAULTS, takes_any_labels
        self.records = _read(path, options, named[:1], sheets)
        firsts = [(sheet, *sheet.first(connection)) for sheet in named or sheets]

        def in_common(first: tuple[ImportedSheet, Lexicon, Rows]) -> int:
            return common_words(later_rows(first[2], first[0].sources[1:]), self.records)

        self._sheet, self._first, self._rows = (
            max(firsts, key=in_common) if firsts[1:] else firsts[0]
        )
        self._base, first = State.of(self._first), self._sheet.sources[0]
        seen = revision_of(connection, first.dataset_id, first.since)
        self.loaded: Mapping[Revision, State] = {seen: self._base}
        if not named and (reading := _reading(self._sheet)):
            with suppress(LexidbError):  # It is laid out in another way.
                self.records = readers.read(path, options, reading)
        check_rows(connection, self._sheet.sources[0].dataset_id, name, self.records)
        key, self.first_name = self._sheet.sources[0].id, self._sheet.sources[0].file_name
        self.origin, self.source, self.message = (
            f"sheet {key}",
            {"sheet_id": key},
            f"Update from {name}",
        )
        self._files: list[MergedFile] = []
        self._recorded: set[int] = set()

    def earlier_files(
        self, connection: Connection, recorded: list[MergedFile], arrival: Arrival
    ) -> list[MergedFile]:
        """Releases that kept no record had one line of work for a sheet."""
        first = self._sheet.sources[0]
        self._sheet.sources[1:] = [
            x for x in sources_of(connection, first.dataset_id) if x.sheet_id == first.id
        ]
        self._recorded, found = {file.id for file in recorded}, list[MergedFile]()
        for row in self._sheet.sources[1:]:
            if row.id not in self._recorded:
                line, parent = (found[0].id, found[-1].id) if found else (row.id, 0)
                place = arrival.place if row.file_name == arrival.name else ""
                found.append(
                    MergedFile(row.id, line, parent, row.file_name, place, "", row.since, {})
                )
        self._files = found + recorded
        return self._files

    def readings(self, files: list[MergedFile], arrival: Arrival) -> list[MergedFile | None]:
        if not files:
            return [None]
        file = self._beside(self._base, self._rows, [])
        states = {own.id: later_rows(self._rows, self._chain(own)) for own in files}
        lost = lost_columns(file, states.values())
        own = arrival._replace(edits=sheet_edits(file.before, file.after), lost_columns=lost)
        return lines.readings(own, files, lambda x: sheet_edits(file.before, states[x.id]))

    def since(self, connection: Connection, earlier: MergedFile | None, dataset: State) -> Edited:
        chain = self._chain(earlier)
        base, last = (
            later_words(connection, self._base, self._rows, chain, self._recorded),
            later_rows(self._rows, chain),
        )
        last = {key: row for key, row in last.items() if key in base.words}
        file = self._beside(base, last, chain)
        others = {key: base.words.pop(key) for key in base.words.keys() - file.before.keys()}
        check_cleared(file)
        words = FileWords(
            file,
            dataset,
            list(sources_of(connection, self._sheet.sources[0].dataset_id)),
            self._anew,
        )
        labels = sheet_labels(file, words.theirs)
        if not self._takes_any_labels:
            check_labels(connection, self._sheet.sources[0].dataset_id, self._name, file, labels)

        def remember(connection: Connection, outcome: Outcome) -> None:
            rows = {outcome.ids.get(key, key): with_lost_labels(file, key) for key in file.after}
            rows |= {key: file.before[key] for key in outcome.spared}
            set_changed_rows(connection, outcome.source_id, changed_rows(last, rows))

        layout = self.records.reading.get("layout", {})
        is_partly_read = layout.get("skip_sheets") or any(
            "ignore" in x["columns"].values() for x in layout.get("table", ())
        )
        is_compared = (
            not is_partly_read
            or self.records.sha256 == (chain or self._sheet.sources[:1])[-1].sha256
        )
        remarks = words.remarks + [
            "The sheets and columns that its import left out were not compared."
        ] * (not is_compared)
        differs = bool(
            changed_rows(file.before, {key: with_lost_labels(file, key) for key in file.after})
        )
        original = replace(base, words=others | base.words)
        return Edited(
            original,
            base,
            words.theirs,
            labels,
            differs,
            remember,
            remarks,
            is_compared,
            last.keys() - self._rows.keys(),
        )

    def _chain(self, file: MergedFile | None) -> list[Row]:
        """The readings that led up to one, the first first."""
        keys = lines.lineage(file, self._files)
        return [row for row in self._sheet.sources if row.id in keys]

    def _beside(self, base: State, before: Rows, chain: list[Row]) -> SheetRows:
        sheet, records = self._sheet, self.records
        earlier = (chain or sheet.sources[:1])[-1].reading or {}
        if sheet.is_appended:
            records = with_stored_names(records, base.languages, base.meanings)
        rows = list(file_rows(records.lexicon).values())
        words = {key: row.word for key, row in before.items()}
        keys = match_rows([row.word for row in rows], words, by_id := has_ids(records))
        if sheet.is_appended and not chain:
            before = in_own_terms(before, self._first, rows, keys)
        after = {keys.get(at, -at - 1): row for at, row in enumerate(rows)}
        # A row that has no ID is numbered by its place, which is no edit.
        unnumbered = {note.line for note in records.notes if note.kind in ("no ID", REPEATED_ID)}
        for key, row in after.items():
            if row.word.line in unnumbered or not by_id:
                own = before[key].word.source_id if key in before else ""
                after[key] = row._replace(word=row.word._replace(source_id=own))
        return SheetRows(base, before, after, earlier, records, sheet.is_appended)


def _reading(sheet: ImportedSheet) -> Reading | None:
    data = sheet.sources[-1].reading
    return Reading.from_data(data) if data else None


def _read(
    path: Path, options: ReadOptions, named: list[ImportedSheet], sheets: list[ImportedSheet]
) -> ReadFile:
    """As the sheet of its name was read; else as any file; else as another of the sheets was."""
    errors = []
    for reading in (*map(_reading, named), None, *filter(None, map(_reading, sheets))):
        try:
            return readers.read(path, options, reading)
        except LexidbError as error:
            errors.append(error)
    raise errors[0]
