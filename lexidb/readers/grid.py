"""The cells of one sheet, or of a text file, before anything is known of what they are."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lexidb.lexicon.records import Note
from lexidb.readers.delimited import Row, is_comment
from lexidb.readers.limits import check_cells


@dataclass
class Worksheet:
    name: str
    """Empty for a text file."""
    rows: list[Row]
    """None is empty, and all are of one length."""
    visible: bool = True
    comments: list[Row] = field(default_factory=list)
    lengths: dict[int, int] = field(default_factory=dict)
    """In a text file, how many cells each line has that is shorter than the others."""
    merged: dict[int, list[range]] = field(default_factory=dict)
    """By line, the columns that each cell is merged across. Its text is in the first."""
    notes: list[Note] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)

    @property
    def width(self) -> int:
        return len(self.rows[0].cells) if self.rows else 0

    def add_rows(self, rows: Iterable[Row]) -> None:
        for row in rows:
            first = "".join(row.cells).lstrip()[:1]
            if first in ("#", "@") and is_comment(row) and not self._is_header(row):
                self.comments.append(row)
            elif first:
                self.rows.append(row)
        width = max((len(row.cells) for row in self.rows), default=0)
        check_cells(self.name or "The table", width * len(self.rows))
        for line, cells in self.rows:
            if len(cells) < width:
                if not self.name:
                    self.lengths[line] = len(cells)
                cells += [""] * (width - len(cells))

    def _is_header(self, row: Row) -> bool:
        """A column of numbers may be headed #."""
        is_early = len(self.rows) < 60 and not any(r.cells[0].strip().isdigit() for r in self.rows)
        return is_early and row.filled() > 1 and row.cells[0].strip("# ").upper() in ("", "ID")


def column_number(letters: str) -> int:
    """The reverse of `letter`."""
    return sum((ord(x) - ord("@")) * 26**i for i, x in enumerate(reversed(letters))) - 1


def letter(column: int) -> str:
    """A column's name in a spreadsheet: A for 0, AA for 26."""
    return (letter(column // 26 - 1) if column > 25 else "") + chr(ord("A") + column % 26)
