"""Names in a long table that are written once for a run of rows."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median

from lexidb.readers.cells import clean
from lexidb.readers.delimited import Row
from lexidb.readers.layout.contents import Look, shape


def filled_down(cells: Sequence[str]) -> Sequence[str]:
    """With each blank taking the name above it, if that is plainly how the column is written."""
    names = list(filter(str.strip, cells))
    if not names or not cells[0].strip() or len(names) > 0.7 * len(cells):
        return cells
    if 10 * sum(a == b for a, b in itertools.pairwise(names)) > len(names):
        return cells
    return with_gaps_filled(cells)


def with_gaps_filled(cells: Iterable[str]) -> list[str]:
    last = ""
    return [last := cell if cell.strip() else last for cell in cells]


def texts(row: Row) -> list[str]:
    return [clean(cell) for cell in row.cells if shape(cell) not in (Look.BLANK, Look.NUMBER)]


def titles(rows: Sequence[Row]) -> dict[int, str]:
    """By line, the rows that hold only a name which stands nowhere else, and perhaps its number."""
    usual = median(row.filled() for row in rows)
    short = [(row.line, texts(row)) for row in rows if row.filled() < min(3, usual)]
    found = {line: own[0] for line, own in short if len(own) == 1}
    uses = Counter(clean(cell) for row in rows for cell in row.cells) if found else Counter()
    return {line: text for line, text in found.items() if uses[text] == 1}


def title_column(all_rows: Sequence[Row], rows: Sequence[Row]) -> list[str]:
    """For each of some rows, the last title above it."""
    found = titles(all_rows)
    names = with_gaps_filled(found.get(row.line, "") for row in all_rows)
    above = {row.line: name for row, name in zip(all_rows, names, strict=True)}
    return [above[row.line] for row in rows]
