"""Where the words of a wide sheet begin and end, and which row names its columns."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from lexidb.readers.cells import clean
from lexidb.readers.delimited import Row
from lexidb.readers.layout.blocks import is_label_row, repeats
from lexidb.readers.layout.contents import LABELS, Line, Look, shape, spread
from lexidb.readers.layout.evidence import DOUBT, Languages, heading_odds
from lexidb.readers.layout.headers import is_detail, usual_role
from lexidb.readers.layout.model import Rows
from lexidb.readers.layout.weighing import weigh_languages, weigh_meanings

HEADER_WITHIN = 60
"""How many rows, besides comments, may stand above the words."""


class Header(NamedTuple):
    at: int
    subheaders: int
    doubt: str = ""


def deep_rows(rows: Sequence[Row]) -> Sequence[Row]:
    """Rows that are far enough down to be words."""
    widest = max(row.filled() for row in spread(rows, 200))
    full = [row for row in rows if row.filled() > max(widest / 4, 1)] or rows
    deep = full[min(len(full) // 2, HEADER_WITHIN) :]
    # The header may stand at the foot again.
    if deep[1:] and any(repeats(deep[-1], top) for top in full[: min(len(full) // 2, 5)]):
        deep = deep[:-1]
    columns = range(len(rows[0].cells))
    if sum(is_label_row(row, columns) for row in deep[:20]) not in range(1, min(len(deep), 15)):
        return deep
    return [row for row in deep if not is_label_row(row, columns)]


def _may_be_meanings(names: Line) -> bool:
    """A meaning may head several columns side by side, one for each cognate set."""
    runs = sum(1 for _ in groupby(names.sample.values()))
    is_glossed = len(names.values) == runs > 3 and names.glosses[1] > 0.7
    return names.is_text and (len(names.values) > 0.6 * len(names) or is_glossed)


class HeaderRows:
    def __init__(
        self, rows: Sequence[Row], columns: Sequence[Line], kind: Rows, heading: int
    ) -> None:
        """`columns` are those of the deep rows."""
        self._rows, self._columns, self._kind, self._heading = rows, columns, kind, heading
        first = heading + 1 if kind == "languages" else 0
        self._others = [i for i in range(first, len(columns)) if i != heading and columns[i].sample]
        text = [
            i for i in self._others if columns[i].is_text and columns[i].share(Look.PROSE) < 0.5
        ]
        words = [i for i in text if columns[i].share(Look.LETTER) < 0.8] or text
        fullest = max((columns[i].fill for i in words), default=0)
        self._text = [i for i in words if columns[i].fill >= 0.3 * fullest]
        # Other names for the meanings stand before the headings, if most columns stand after.
        after = [i for i in self._text if i > heading]
        self._text = after if 2 * len(after) > len(self._text) else self._text
        self._names = Line([])

    def find(self, is_certain: bool) -> list[Header]:
        """The likeliest header, and another if a row may be one of words. None if there is none."""
        rows = self._rows[: HEADER_WITHIN + 1]
        first = next((at for at, row in enumerate(rows) if self._covers(row)), None)
        if first is None:
            return []
        last, unsure, has_begun = first, [], False
        for at in range(first + 1, len(rows)):
            is_headed = bool(rows[at].cells[self._heading].strip())
            if has_begun and not is_headed:
                break  # It goes with a first row of few words.
            self._names = Line(self._cells(rows[self._name_row(first, last)]))
            odds = self._header_odds(rows[at], rows[last])
            if abs(odds) < DOUBT and self._covers(rows[at]):
                unsure.append(at)
            has_begun = is_headed and odds < -DOUBT
            if odds > 0:
                last = at
            elif self._covers(rows[at]) and not self._is_header_next(rows[at : at + 2]):
                break
        at = self._name_row(first, last)
        if not is_certain and self._looks_like_words(rows[at]):
            return []
        found = [Header(at, last - at)]
        if unsure and unsure[-1] > at and unsure[-1] >= last:
            other = unsure[-1] - (unsure[-1] == last)
            found.append(
                Header(at, other - at, f"whether line {rows[unsure[-1]].line} holds words")
            )
        return found

    def last_below(self, header: int) -> int:
        """The last of the rows of codes, places and the like that follow a known header."""
        rows = self._rows
        self._names = Line(self._cells(rows[header]))
        while self._kind == "meanings" and header + 2 < len(rows):
            if self._odds(rows[header + 1]) < 3:
                break
            header += 1
        return header

    def footers(self, body: Sequence[Row]) -> list[str]:
        """The headings of last rows that describe the columns, as sources and totals do."""
        found = []
        for row in body[: len(body) // 2 : -1][:5]:
            heading = clean(row.cells[self._heading])
            if heading and any(map(str.strip, self._cells(row))):
                if self._odds(row) + 3 * is_detail(heading) < 3:
                    break
                found.append(heading)
        return found

    def _cells(self, row: Row) -> list[str]:
        return [row.cells[i] for i in self._text]

    def _covers(self, row: Row) -> bool:
        filled = sum(shape(cell) is not Look.BLANK for cell in self._cells(row))
        return filled >= max(1, 0.33 * len(self._text))

    @cached_property
    def _languages(self) -> Languages:
        if self._kind == "meanings":
            return Languages([self._columns[i] for i in self._others])
        depth = spread(range(len(self._columns[0].cells)), 20)
        lines = [Line([self._columns[i].cells[row] for i in self._text]) for row in depth]
        return Languages([line for line in lines if line.is_text])

    def _odds(self, row: Row) -> float:
        if self._kind == "languages":
            return self._languages.describes_meanings(Line(self._cells(row)), self._names, "above")
        odds = self._languages.describes_languages([row.cells[i] for i in self._others])
        return odds + heading_odds(row.cells[self._heading].strip(), self._columns[self._heading])

    def _header_odds(self, row: Row, above: Row) -> float:
        heading = clean(row.cells[self._heading])
        if not any(map(str.strip, self._cells(row))):
            return -DOUBT
        if heading in ("", clean(above.cells[self._heading])):
            is_varied = len(Line(self._cells(row)).values) > 1
            return self._odds(row) + 6 + 9 * (not is_varied)
        is_usual = usual_role(heading) in ("language", "meaning") or is_detail(heading)
        if self._kind == "languages" and not _may_be_meanings(self._names):
            return 9.0
        is_named_alike = self._columns[self._heading].share(shape(heading)) > 0.7
        return (
            self._odds(row)
            + 8 * is_usual
            + 4 * self._is_unlabelled(row)
            - 6 * self._is_numbered(row)
            - 1.5 * (self._kind == "languages" and is_named_alike)
        )

    def _is_unlabelled(self, row: Row) -> bool:
        """Whether it has none of the labels and codes that stand beside the words further down."""
        marks = [i for i, line in enumerate(self._columns) if not line.is_text and line.fill > 0.6]
        shapes = [shape(row.cells[i]) for i in marks if i != self._heading]
        has_marks = any(own in (*LABELS, Look.CODE) for own in shapes)
        return not has_marks and (len(shapes) > 2 or any(x is not Look.BLANK for x in shapes))

    def _is_numbered(self, row: Row) -> bool:
        """Whether it has a number in a column that numbers the rows of words."""
        return self._kind == "meanings" and any(
            shape(row.cells[i]) is Look.NUMBER and i < self._text[0]
            for i, line in enumerate(self._columns)
            if line.share(Look.NUMBER) > 0.9 and line.fill > 0.9 and len(line.values) == len(line)
        )

    def _is_header_next(self, rows: Sequence[Row]) -> bool:
        """Whether a row that might be words is followed by one of the languages' names."""
        names = Line(self._cells(rows[-1]))
        are_names = self._kind == "meanings" and len(names.values) == len(self._text) > 2
        return are_names and names.share(Look.CAPITAL) == 1 and self._odds(rows[-1]) > 4

    def _name_row(self, first: int, last: int) -> int:
        lines = (Line(self._cells(row)) for row in self._rows[first : last + 1])
        most = max((len(x) for x in lines if _may_be_meanings(x)), default=0)

        def promise(at: int) -> float:
            row = self._rows[at]
            names, corner = Line(self._cells(row)), clean(row.cells[self._heading])
            weigh = weigh_languages if self._kind == "meanings" else weigh_meanings
            is_usual = usual_role(corner) in ("language", "meaning")
            return (
                24 * len(set(map(clean, names.cells)) - {""}) / len(self._text)
                + max(-3, min(5, weigh(names) / (1 if self._kind == "meanings" else 5)))
                - (self._kind == "meanings")
                * (names.share(Look.UPPER) + 3 * names.share(Look.PROSE))
                - 4 * (not names.is_text)
                + (1 if is_usual else -2 * is_detail(corner))
                + 0.3 * bool(corner)
                - 6 * (self._kind == "languages" and len(names) < most)
                + 2 * row.filled() / len(row.cells)
            )

        return max(range(first, last + 1), key=promise)

    def _looks_like_words(self, row: Row) -> bool:
        corner = clean(row.cells[self._heading])
        if not corner or any(usual_role(cell) for cell in row.cells[: self._heading + 1]):
            return False
        if self._kind == "languages":
            line = Line(self._cells(row))
            return line.glosses[1] < 0.5 and self._languages.resembles(line)
        odds = self._languages.first_row_odds([row.cells[i] for i in self._others])
        return odds + heading_odds(corner, self._columns[self._heading]) < 0
