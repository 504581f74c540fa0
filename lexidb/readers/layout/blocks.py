"""The parts of a wide sheet from top to bottom: header rows, words, and maybe both again."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lexidb.readers.cells import clean
from lexidb.readers.delimited import Row
from lexidb.readers.layout.contents import LABELS, Line, Look, shape


class Block(NamedTuple):
    above: Sequence[Row]
    header: Row
    below: Sequence[Row]
    """Further header rows."""
    body: Sequence[Row]

    def names(self, offset: int) -> list[str]:
        """The cells of the header row that is so far below the first."""
        rows = [*self.above, self.header, *self.below]
        at = len(self.above) + offset
        return list(map(clean, rows[at].cells if 0 <= at < len(rows) else self.header.cells))

    def is_header_again(self, row: Row, heading: int) -> bool:
        """Whether a row amid or below the words has the columns' names, or shorter ones."""
        corner = clean(row.cells[heading]).casefold()
        if corner and corner != clean(self.header.cells[heading]).casefold():
            return False
        return any(repeats(row, top) for top in (*self.above, self.header, *self.below))


def repeats(row: Row, header: Row) -> bool:
    """Whether most of a row's cells are the headers over them."""
    pairs = zip(row.cells, header.cells, strict=True)
    cells = [
        sorted((clean(a).casefold(), clean(b).casefold()), key=len) for a, b in pairs if a.strip()
    ]
    same = sum(
        b.startswith(a) if len(a) > 2 else a == b and a.isalpha() and len(a) > 1 for a, b in cells
    )
    return same > max(1, 0.6 * len(cells))


def split_blocks(rows: Sequence[Row], header: int, subheaders: int, heading: int) -> list[Block]:
    """The first header is at a known position. Others are like it, or the headings start again."""
    headings = [clean(row.cells[heading]) for row in rows]
    starts, seen = [header], set[str]()
    for at in range(header + subheaders + 1, len(rows)):
        if at <= starts[-1] + subheaders:
            continue
        following = [name for name in headings[at + subheaders + 1 :][:8] if name]
        restarts = headings[at] not in seen and _restarts(headings, at, subheaders, following, seen)
        if seen and _is_header(rows, header, at, heading, restarts):
            starts.append(at)
            seen = set()
        elif headings[at]:
            seen.add(headings[at])
    tops = [0, *(_top(rows, headings, header, start) for start in starts[1:])]
    blocks = []
    for top, start, end in zip(tops, starts, [*tops[1:], len(rows)], strict=True):
        first = start + 1 + _subheaders(headings, header, start, subheaders)
        blocks.append(Block(rows[top:start], rows[start], rows[start + 1 : first], rows[first:end]))
    return blocks


def is_label_row(row: Row, columns: Sequence[int]) -> bool:
    shapes = [own for i in columns if (own := shape(row.cells[i])) is not Look.BLANK]
    return bool(shapes) and sum(own in LABELS for own in shapes) >= 0.7 * len(shapes)


def _restarts(
    headings: Sequence[str], at: int, subheaders: int, following: Sequence[str], seen: set[str]
) -> bool:
    first = at + subheaders + 1
    if first >= len(headings) or headings[first] not in seen:
        return False
    between = seen.isdisjoint(headings[at + 1 : first])
    return between and sum(name in seen for name in following) >= 0.5 * len(following)


def _is_header(rows: Sequence[Row], header: int, at: int, heading: int, restarts: bool) -> bool:
    first, row = rows[header], rows[at]
    corner, own = clean(first.cells[heading]), clean(row.cells[heading])
    is_corner = own.casefold() == corner.casefold()
    if not (restarts or is_corner) or row.filled() < 1 + bool(own):
        return False
    names, cells = ([clean(c) for i, c in enumerate(x.cells) if i != heading] for x in (first, row))
    known = set(map(str.casefold, names))
    is_again = 2 * sum(cell.casefold() in known for cell in cells if cell) > sum(map(bool, cells))
    if is_corner and (restarts or is_again):
        return True
    usual, this, last = Line(names), Line(cells), Line(rows[at - 1].cells)
    if not (corner or restarts) or len(this) < 2 - is_corner:
        return False
    if usual.glosses[1] > 0.5 and len(usual) > 2:
        return this.glosses[1] > 0.6
    kind = _commonest(usual.shapes)
    return kind is not None and this.share(kind) >= 0.8 and last.share(kind) < 0.5


def _commonest(shapes: Counter[Look]) -> Look | None:
    return max((one for one in shapes if one not in LABELS), key=shapes.__getitem__, default=None)


def _top(rows: Sequence[Row], headings: Sequence[str], header: int, start: int) -> int:
    """Where the rows begin that stand above a later header as others do above the first."""
    count = 0
    while count < header:
        model, row = header - count - 1, start - count - 1
        kinds = [_commonest(Line(rows[i].cells).shapes) for i in (model, row)]
        is_wordlike = kinds[1] in (Look.LOWER, Look.PHONETIC) and kinds[0] != kinds[1]
        is_wordlike = is_wordlike and set(rows[model].cells) & set(rows[row].cells) <= {""}
        is_wordlike = is_wordlike and Line(rows[row].cells).phrases < 1
        more = rows[row].filled() - rows[model].filled()
        pairs = zip(rows[model].cells, rows[row].cells, strict=True)
        is_elsewhere = any(own.strip() and not other.strip() for other, own in pairs)
        is_labels = kinds[1] is None and (more > 2 if kinds[0] is None else is_elsewhere)
        if headings[model] != headings[row] or is_wordlike or is_labels:
            break
        count += 1
    return start - count


def _subheaders(headings: Sequence[str], header: int, start: int, subheaders: int) -> int:
    """A header that is repeated on a later page may come without the rows below it."""
    pairs = zip(headings[header + 1 :][:subheaders], headings[start + 1 :], strict=False)
    return next((i for i, (a, b) in enumerate(pairs) if a != b), subheaders)
