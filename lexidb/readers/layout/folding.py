"""A sheet with a row for each cognate set, folded into one with a row for each meaning.

Such a sheet is mostly gaps, which hide its header and its columns of words. Folded, it is weighed
like any other.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from lexidb.readers.delimited import Row
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout.contents import Line, Look, shape

_HEADINGS_WITHIN = 5
_SAMPLE = 300


def folded(grid: Worksheet) -> Worksheet:
    """The grid itself, unless the further rows of its headings mostly fill gaps in the first."""
    top = grid.rows[:_SAMPLE]
    for column in range(min(grid.width, _HEADINGS_WITHIN)):
        headings = Line([row.cells[column] for row in top])
        runs = [name for name, _ in groupby(filter(str.strip, headings.cells))]
        if len(runs) > 0.85 * len(top) or not headings.is_text:
            continue
        if headings.share(Look.PHONETIC, Look.PROSE) < 0.5 and len(set(runs)) > 0.7 * len(runs):
            rows, moved, left = _fold(top, column)
            if len(rows) <= 0.85 * len(top) and moved > left:
                return replace(grid, rows=_fold(grid.rows, column)[0])
    return grid


def _fold(rows: Sequence[Row], heading: int) -> tuple[list[Row], int, int]:
    """The rows; how many cells have moved up into gaps; and how many found no gap."""
    filled = [[i for i, x in enumerate(row.cells) if shape(x)] for row in rows]
    uses = Counter(i for own in filled for i in own)
    # A column of labels or roots has a cell in every row, and says nothing of the gaps.
    full = {i for i, count in uses.items() if count > 0.9 * len(rows)} - {heading}
    columns = uses.keys() - {heading} - (full if len(full) < 3 else set())
    header = next(at for at, own in enumerate(filled) if 2 * len(own) >= max(map(len, filled[:20])))
    found = [Row(line, list(cells)) for line, cells in rows[: header + 2]]
    moved = left = 0
    for row, own in zip(rows[header + 2 :], filled[header + 2 :], strict=True):
        name, cells = found[-1].cells[heading].strip(), columns.intersection(own)
        gaps = [i for i in cells if shape(found[-1].cells[i]) is Look.BLANK]
        is_further = name and row.cells[heading].strip() in ("", name)
        left += len(cells) - len(gaps) if is_further else 0
        # A full row that fills no gap is one of labels, or of synonyms.
        if not is_further or (not gaps and 2 * len(cells) > len(columns)):
            found.append(Row(row.line, list(row.cells)))
        else:
            moved += len(gaps)
            for column in gaps:
                found[-1].cells[column] = row.cells[column]
    return found, moved, left
