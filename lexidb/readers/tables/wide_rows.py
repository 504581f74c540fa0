"""Which rows of a wide sheet hold words, and what the others are."""

from collections import Counter
from collections.abc import Sequence

from lexidb.lexicon.records import Note
from lexidb.readers.cells import clean
from lexidb.readers.delimited import Row
from lexidb.readers.entries.draft import Draft
from lexidb.readers.faults import Fault
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout.blocks import Block, is_label_row
from lexidb.readers.layout.contents import NO_TEXT, Line, Look, shape, spread
from lexidb.readers.layout.model import SheetLayout
from lexidb.readers.tables import unused
from lexidb.readers.tables.wide_columns import WordColumn


class SortedRows:
    """Each row that holds neither words nor their labels is noted, or is a fault."""

    def __init__(
        self,
        draft: Draft,
        grid: Worksheet,
        table: SheetLayout,
        block: Block,
        heading: int,
        columns: Sequence[WordColumn],
    ) -> None:
        self._draft, self._grid, self._columns = draft, grid, columns
        self.words: list[Row] = []
        self.labels: dict[int, Row] = {}
        """By the line of the words that they are for."""
        positions, roles = [column.at for column in columns], table.roles(block.header.cells)
        top = (*block.above, block.header, *block.below)
        width = max(grid.lengths.get(row.line, grid.width) for row in top)
        width += roles[width : width + 1] == ["labels"]
        marks = [] if table.has_row_sets else _rows_of_marks(block.body, positions, heading)
        marked, skipped, last = {row.line for row in marks}, [], 0
        for row in block.body:
            name = clean(row.cells[heading])
            if "".join(row.cells[width:]).strip():
                message = f"{grid.lengths.get(row.line, grid.width)} cells for {width} headers"
                draft.faults.append(Fault(row.line, message, row=row.text()))
                last = 0
            elif block.is_header_again(row, heading):
                self._skip(row, "title", "the header again")
            elif table.label_rows and (last or not name) and is_label_row(row, positions):
                self.labels[last], last = self._unmerged(row), 0  # The next may be words like `a`.
            elif row.line in marked and not table.label_rows:
                skipped.append(row)
                self._skip(row, "no words", "the row has marks, and no words")
            elif name in table.skip or _describes(row, name, positions):
                self._skip(row, "no words", "the row describes the others")
            else:
                self.words.append(self._unmerged(row))
                last = row.line
        draft.notes += unused.in_rows(skipped)

    def _unmerged(self, row: Row) -> Row:
        """A word or label that is merged across several languages stands for each of them."""
        areas = self._grid.merged.get(row.line, ())
        cells = list(row.cells) if areas else row.cells
        for area in areas:
            own = ((x.at, x.ipa, x.labels) for x in self._columns if not x.owner)
            for alike in zip(*own, strict=True):
                for column in (i for i in area if i in alike) if area[0] in alike else ():
                    cells[column] = cells[area[0]]
        return Row(row.line, cells)

    def _skip(self, row: Row, kind: str, why: str) -> None:
        self._draft.notes.append(Note(row.line, kind, f"Skipped: {why}.", row.text()))


def _describes(row: Row, heading: str, columns: Sequence[int]) -> bool:
    """Whether a row amid the words is of remarks or codes: with no heading, or citing sources."""
    if heading and not any(shape(row.cells[i]) is Look.CODE for i in columns[:5]):
        return False
    line = Line([row.cells[i] for i in columns])
    least = 0.4 if heading else 1
    return len(line) > bool(heading) and line.share(Look.PROSE, *NO_TEXT) >= least


def _rows_of_marks(rows: Sequence[Row], columns: Sequence[int], heading: int) -> list[Row]:
    """Those that look like labels, if they are many or have no heading."""
    some = spread(columns, 30)
    found = [row for row in rows if is_label_row(row, some)]
    # Under a heading of its own, a letter or two may well be words.
    headings = Counter(row.cells[heading].strip() for row in rows)
    found = [
        row
        for row in found
        if some[2:]
        or not (name := row.cells[heading].strip())
        or headings[name] > 1
        or not Line([row.cells[i] for i in some]).share(Look.LETTER)
    ]
    if len(found) > max(1, 0.3 * len(rows)):
        return found
    full = (x for x in found if Line([x.cells[i] for i in some]).fill > 0.5 and some[2:])
    return [row for row in full if not row.cells[heading].strip()]
