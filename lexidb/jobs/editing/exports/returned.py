"""An export that comes back, beside what it held when it was written and when last merged."""

from collections.abc import Iterator, Mapping
from typing import Any

from lexidb.db.circulation import add_export
from lexidb.db.engine import Connection
from lexidb.db.revisions import Revision
from lexidb.jobs.editing.exports.changes import compare
from lexidb.jobs.editing.exports.columns import FIXED, ExportColumns
from lexidb.jobs.editing.exports.details import changed_details
from lexidb.jobs.editing.exports.held import Details, Held
from lexidb.jobs.editing.exports.labels import LABEL_ROLES, ExportLabels, mark_loans
from lexidb.jobs.editing.exports.records import Export
from lexidb.jobs.editing.exports.refusals import Refusals
from lexidb.jobs.editing.exports.states import ExportStates
from lexidb.jobs.editing.exports.unrecorded import merged_earlier
from lexidb.jobs.editing.returned import Edited, Outcome
from lexidb.jobs.editing.sets.labels import Labels
from lexidb.lexicon import lines
from lexidb.lexicon.export_cells import ExportCells
from lexidb.lexicon.files import ReadFile
from lexidb.lexicon.lines import ADDED, DELETED, Arrival, MergedFile
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import header_key, listed
from lexidb.lexicon.stamps import OF_A_RUN
from lexidb.lexicon.state import State
from lexidb.readers.cells import clean
from lexidb.readers.options import ReadOptions


class ReturnedExport:
    author = ""

    def __init__(
        self, name: str, head: Revision, export: Export, file: ExportCells, options: ReadOptions
    ) -> None:
        self._name, self._head, self._export, self._file = name, head, export, file
        self.run, self.message = export.origin.run, f"Update from {name}"
        self.loaded: Mapping[Revision, State] = {export.revision: export.lexicon}
        self.source: dict[str, Any] = {"reading": None}
        self._columns = columns = ExportColumns(export.cells, self.run)
        self._ignored = set(map(header_key, options.ignore))
        cells = columns.of_file(name, file.words.columns, options)
        self._unchecked = [
            header
            for header in cells
            if (
                header_key(header) in self._ignored
                and columns.role(header) not in (FIXED, "notation")
            )
            or (
                header_key(header) in OF_A_RUN
                and not export.record["is_whole"]
                and header not in export.cells.words.columns
            )
        ]
        self._tables = {
            k: x for k, x in file.details.items() if header_key(x.name) not in self._ignored
        }
        kept = {header: own for header, own in cells.items() if header not in self._unchecked}
        self.comparison = compare(name, export.cells, columns, file, kept)
        notes = sorted([*file.notes, *self.comparison.notes], key=lambda note: note.line or 0)
        self.records = ReadFile(Lexicon.empty(), export.origin.format, [], notes, file.sha256)

    @property
    def origin(self) -> str:
        return f"export {self._export.id}"

    def earlier_files(
        self, connection: Connection, recorded: list[MergedFile], arrival: Arrival
    ) -> list[MergedFile]:
        if any(file.name == arrival.name for file in recorded):
            return recorded
        return (
            merged_earlier(connection, self._head, self._export, self._columns, arrival) + recorded
        )

    def readings(self, files: list[MergedFile], arrival: Arrival) -> list[MergedFile | None]:
        own = self._following(Held(), self._refusals()).edits(self._columns)
        earlier = {x.id: Held.from_data(x.held["file"]).edits(self._columns) for x in files}
        edited = {column for edits in earlier.values() for _, column in edits} - {ADDED, DELETED}
        arrival = arrival._replace(edits=own, lost_columns={x for x in edited if not self._has(x)})
        return lines.readings(arrival, files, lambda file: earlier[file.id])

    def since(self, connection: Connection, earlier: MergedFile | None, dataset: State) -> Edited:
        export, columns, dataset_id = self._export, self._columns, self._head.dataset_id
        before = Held.from_data(earlier.held["file"]) if earlier else Held()
        after = self._following(before, refusals := self._refusals())
        refusals.check_tables(export.cells, self._file)
        states = ExportStates(connection, dataset_id, export, columns, dataset, before)
        old, new = states.lexicons(after, refusals)
        labels, cells = Labels({}, {}, {}, self.run), (before.cells(), after.cells())
        edited_roles = {columns.role(header) for own in cells for x in own.values() for header in x}
        if edited_roles & {"meaning", *LABEL_ROLES} or new.words.keys() - old.words.keys():
            shown = ExportLabels(export, columns, self._file)
            labels, after.numbering = shown.labels(
                (old, cells[0]), (new, cells[1]), before.numbering
            )
            mark_loans(labels, old, new)

        def remember(connection: Connection, outcome: Outcome) -> Any:
            if not export.id:
                key = add_export(connection, dataset_id, str(export.origin), export.record)
                self._export = export._replace(id=key)
            return after.as_stored(before, outcome).as_data()

        unread = list(self._unread(refusals))
        remarks = [*states.remarks, *unread, *self._lost()]
        if after.numbering != before.numbering:
            remarks.append(
                "Nearly all the sets have new labels. Only the words that are with other words "
                "than before count as corrected."
            )
        skipped = any(note.kind in ("missing", "comment", "title") for note in self.records.notes)
        edited = Edited(states.original, old, new, labels, after != before, remember, remarks)
        edited.is_compared, edited.added = not (unread or skipped), set(before.added)
        return edited

    def _refusals(self) -> Refusals:
        return Refusals(self._name, self._columns, self._ignored)

    def _following(self, before: Held, refusals: Refusals) -> Held:
        written, found, details = self._export.cells, self.comparison, Details()
        for kind, table in self._tables.items():
            header = self._columns.headers[kind]
            rows = zip(written.word_ids, written.words.columns[header], strict=True)
            names: set[tuple[str | None, str]] = {
                (name, clean(found.changed.get(key, {}).get(header, name)))
                for key, name in rows
                if key not in found.missing
            }
            names |= {(None, clean(row.cells.get(header, ""))) for row in found.new}
            details |= changed_details(kind, written.details.get(kind), table, names, refusals)
        return before.following(found, details, self._columns, self._has)

    def _has(self, column: str) -> bool:
        """Whether the file has a column of its words or, after a tab, of its details of a kind."""
        kind, _, header = column.partition("\t")
        if not header:
            return column in self.comparison.headers
        table = self._tables.get(kind)
        return table is not None and header_key(header) in map(header_key, table.columns)

    def _unread(self, refusals: Refusals) -> Iterator[str]:
        if passed := listed(list(refusals.passed)):
            yield f"The edits in {passed} are not stored. lexidb writes that only for you to read."
        if self._unchecked:
            why = "" if self._export.record["is_whole"] else f", since run {self.run} is deleted"
            yield f"These columns were not compared{why}: {listed(self._unchecked)}."
        ignored = (x.name for kind, x in self._file.details.items() if kind not in self._tables)
        if sheets := [*self._file.unread, *ignored]:
            yield f"These sheets were not read: {listed(sheets)}."

    def _lost(self) -> Iterator[str]:
        lost = sorted(self.comparison.lost - set(self._unchecked))
        for kind, table in self._export.cells.details.items():
            if kind in self._tables:
                lost += [header for header in table.columns if not self._has(f"{kind}\t{header}")]
            elif kind not in self._file.details:
                lost.append(f"the sheet {table.name}")
        if lost:
            yield f"The file lacks {listed(lost)}. What the dataset has for that stays as it is."
