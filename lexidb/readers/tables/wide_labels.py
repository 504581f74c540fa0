"""The cognate label of each cell of a wide sheet, wherever the sheet keeps it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from lexidb.lexicon.records import UNUSED, Note
from lexidb.readers import labels
from lexidb.readers.cells import is_missing
from lexidb.readers.delimited import Row
from lexidb.readers.entry import Entry
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout.judgements import classes_in
from lexidb.readers.layout.label_sheet import label_cells, slot_key
from lexidb.readers.layout.model import SheetLayout
from lexidb.readers.tables.wide_columns import WordColumn


class CellLabels:
    """For one block of the sheet."""

    def __init__(self, table: SheetLayout, label_rows: Mapping[int, Row], columns: int) -> None:
        self._table, self._label_rows, self._columns = table, label_rows, columns
        self._numbers: dict[tuple[str, int], int] = {}
        self._counts: Counter[str] = Counter()
        self.notes: dict[int, Note] = {}
        """By line."""

    def of(self, row: Row, column: WordColumn, scope: str) -> str:
        """Sets that have no label are numbered within the row's `scope`, which is its meaning."""
        if row.line in self._label_rows:
            return self._label_rows[row.line].cells[column.at].strip()
        if column.labels is None:
            return self._number(row, column, scope) if self._table.sets else ""
        cell = row.cells[column.labels].strip()
        if column.place is None or is_missing(cell):
            return cell
        if len(classes := classes_in(cell)) == self._columns:
            return classes[column.place]
        message = (
            f"{cell!r} has {len(classes)} classes for {self._columns} languages, so the words of "
            "this row are unjudged."
        )
        self.notes[row.line] = Note(row.line, UNUSED, message, row.text())
        return ""

    def _number(self, row: Row, column: WordColumn, scope: str) -> str:
        key = scope, row.line
        if self._table.rows == "languages":
            key = (column.owner or column).name, column.at
        if key not in self._numbers:
            self._counts[key[0]] += 1
            self._numbers[key] = self._counts[key[0]]
        return str(self._numbers[key])


def take_labels(entries: Sequence[Entry], grid: Worksheet) -> None:
    """From a sheet of labels. An entry's row begins with its language and meaning as typed."""
    cells = label_cells(grid, {e.row[0] for e in entries}, {e.row[1] for e in entries})
    slots: dict[tuple[str, str], dict[int, list[Entry]]] = {}
    for entry in entries:
        lines = slots.setdefault(slot_key(*entry.row[:2]), {})
        lines.setdefault(entry.line, []).append(entry)
    for slot, lines in slots.items():
        for own, cell in zip(lines.values(), filter(str.strip, cells.get(slot, ())), strict=False):
            for entry, label in zip(own, labels.share_out(cell, len(own)), strict=True):
                entry.label = label
