"""Candidates in which a row is a word."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product, takewhile
from statistics import median

from lexidb.lexicon.names import header_key
from lexidb.readers.cells import clean
from lexidb.readers.delimited import Row
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout.contents import LABELS, Line, Look
from lexidb.readers.layout.evidence import Languages, heading_odds
from lexidb.readers.layout.filled_down import texts, title_column, titles
from lexidb.readers.layout.header_rows import HEADER_WITHIN, deep_rows
from lexidb.readers.layout.headers import (
    WORD_ROLES,
    column_keys,
    count_known,
    find_roles,
    is_detail,
    is_remark,
    usual_role,
)
from lexidb.readers.layout.long_columns import LongColumns, Roles
from lexidb.readers.layout.model import KEPT, SHEET, TITLES, SheetLayout
from lexidb.readers.layout.named_columns import NamedColumns
from lexidb.readers.layout.weighing import (
    CERTAIN,
    SAMPLED,
    Candidate,
    Slot,
    weigh_grid,
    weigh_languages,
    weigh_meanings,
)

_USUAL, _ASKED = 8, 30
"""The prior for each role that a column has by its usual header, or by an option."""
_MOST_COLUMNS = 16
"""Of how many columns each is tried as the languages and as the meanings."""
_GIVEN, _TITLES, _SHEET = -1, -2, -3
"""In place of a column: the language is given or there are no meanings; and the two stand-ins."""


class LongTable:
    """One sheet under its likeliest header; or several alike, each a language or a meaning."""

    def __init__(self, grids: Sequence[Worksheet], asked: NamedColumns) -> None:
        self._grids, self._asked, self._width = grids, asked, grids[0].width
        self._first = header_row(grids[0])
        self._header = list(map(clean, self._first.cells))
        self._usual = _usual_roles(self._header, asked)
        is_named = {"language", "meaning"} <= self._usual.keys()
        self._titles = [{} if is_named else titles(grid.rows) for grid in grids]
        bodies = list(map(_body, grids, self._titles))
        self._body = [row for body in bodies for row in body]
        columns = dict(enumerate(zip(*(row.cells for row in self._body), strict=True)))
        columns[_GIVEN] = (asked.language or "",) * len(self._body)
        if not is_named:
            parts = list(zip(grids, bodies, strict=True))
            columns[_TITLES] = tuple(x for g, body in parts for x in title_column(g.rows, body))
            columns[_SHEET] = tuple(grid.name for grid, body in parts for _ in body)
        self._columns = LongColumns(self._header, columns)

    def plain(self) -> list[Candidate]:
        """The readings by the usual headers, if they name all and it is no row of meanings."""
        roles = self._usual
        word = next((roles[role] for role in WORD_ROLES if role in roles), None)
        if word is None or not {"language", "meaning"} <= roles.keys() or not self._body:
            return []
        languages, meanings, words = (
            len(set(self._columns.cells(i))) for i in (roles["language"], roles["meaning"], word)
        )
        if languages == len(self._body) and meanings > 1 and self._width > 4 * len(roles):
            return []
        usual = self._candidate(roles, CERTAIN)
        return (
            [usual, *self._swapped(roles, CERTAIN - 2 * _USUAL)] if meanings >= words else [usual]
        )

    def propose(self) -> Iterator[Candidate]:
        usual = self._usual
        pairs = [pair for pair in self._pairs() if self._is_possible(*pair)] if self._body else []
        pairs = [pair for pair in pairs if not self._is_outdone(pair, pairs)]
        for language, meaning in sorted(pairs, key=lambda pair: -self._promise(*pair))[:4]:
            roles = {role: i for role, i in usual.items() if i not in (language, meaning)}
            yield from self._with_words(roles | {"language": language, "meaning": meaning})
        if pairs:
            roles = usual | {"language": pairs[0][0]}
            yield from self._swapped(
                roles, _USUAL * (pairs[0][0] in (usual.get("language"), _GIVEN))
            )

    def _swapped(self, roles: Roles, prior: float) -> Iterator[Candidate]:
        """Some head their meanings Word, and their words Gloss."""
        if {"meaning", "form"} <= roles.keys() - self._asked.columns.keys():
            yield self._candidate(
                roles | {"meaning": roles["form"], "form": roles["meaning"]}, prior
            )

    def table_of(self, grid: Worksheet, candidate: Candidate) -> SheetLayout:
        """A candidate's layout, for another of the sheets."""
        table, header = candidate.table, header_row(grid)
        if not table.header:
            return replace(table, sheet=grid.name)
        columns = dict(zip(column_keys(header.cells), table.roles(self._header), strict=True))
        return replace(
            table, sheet=grid.name, header=header.line, columns=columns | _stand_ins(table)
        )

    def _pairs(self) -> Iterator[tuple[int, int]]:
        """The columns that may be the languages and the meanings."""
        usual, asked = self._usual, self._asked
        taken = {i for role, i in usual.items() if role not in ("id", "glottocode")} | asked.ignored
        free = [i for i in range(self._width) if i not in taken][:_MOST_COLUMNS]
        free += [_TITLES] * (len(self._titles[0]) > 1)
        free = [i for i in free if sum(map(bool, self._columns.names(i))) >= 0.8 * len(self._body)]
        names = [i for i in free if i < 0 or not is_remark(self._header[i])]
        languages = (
            [usual["language"]] if "language" in usual else [_GIVEN] if asked.language else names
        )
        meanings = (
            [usual["meaning"]] if "meaning" in usual else [_GIVEN] if asked.no_meanings else free
        )
        if "meaning" not in usual and "form" in usual.keys() - asked.columns.keys():
            meanings = [*meanings, usual["form"]]  # A column headed Word may hold the meanings.
        if not self._grids[1:]:
            yield from product(languages, meanings)
            return
        # Tabs that are only numbered say less than a title on each.
        is_numbered = len({re.sub(r"\d+", "", grid.name) for grid in self._grids}) == 1
        name = _TITLES if is_numbered and all(self._titles) else _SHEET
        yield from product([name] * ("language" not in usual), meanings)
        yield from product(languages, [name] * ("meaning" not in usual))

    def _is_possible(self, language: int, meaning: int) -> bool:
        if _GIVEN in (language, meaning):
            return True
        is_usual = language == self._usual.get("language")
        if is_usual and (
            meaning == self._usual.get("meaning") or not self._columns.line(language).values[1:]
        ):
            return True
        names = self._columns.line(language)
        if not is_usual and (names.share(Look.PHONETIC) > 0.2 or 0.3 < names.share(*LABELS) < 0.9):
            return False
        return language != meaning and self._columns.form_a_grid(language, meaning)

    def _is_outdone(self, pair: tuple[int, int], pairs: Sequence[tuple[int, int]]) -> bool:
        columns = self._columns
        return any(
            (x == pair[0] and m != pair[1] and columns.is_fuller(*pair, m))
            or (m == pair[1] and x != pair[0] and columns.is_finer(*pair, x))
            for x, m in pairs
        )

    def _promise(self, language: int, meaning: int) -> float:
        names = (list(dict.fromkeys(self._columns.names(i))) for i in (language, meaning))
        languages, meanings = map(Line, names)
        grid = weigh_grid(self._columns.slots(language, meaning))
        return weigh_languages(languages) + weigh_meanings(meanings) + grid

    def _free(self, roles: Roles) -> list[int]:
        taken = {*roles.values(), *self._asked.ignored}
        return [i for i, name in enumerate(self._header) if i not in taken and not is_detail(name)]

    def _with_words(self, roles: Roles) -> Iterator[Candidate]:
        """The best column of words; and others, unless they are the same words in other writing."""
        columns = self._columns
        free = columns.of_words(self._free(roles), roles)
        if roles.keys() & set(WORD_ROLES):
            unread = [i for i in free if columns.line(i).fill > 0.5] * (
                "language" not in self._usual
            )
            yield self._candidate(roles, self._prior(roles) - len(unread[:8]))
        elif free:
            fullest = max(columns.line(i).fill for i in free)
            full = [i for i in free if columns.line(i).fill >= 0.8 * fullest]
            same = columns.same_words(full[0], free)
            words = columns.writings(same, full)
            # In what is taken for one language's list, like words may be those of another.
            unread = [
                i for i in full if i not in (words.values() if roles["language"] < 0 else same)
            ]
            best = self._candidate(roles | words, self._prior(roles | words))
            yield replace(best, unread=len(unread))
            for column in unread[:3]:
                other = self._candidate(roles | {"form": column}, best.prior - 1)
                yield replace(other, doubt="which column holds the words", unread=len(unread))

    def _prior(self, roles: Roles) -> float:
        def prior(role: str) -> float:
            if role in self._asked.columns:
                return _ASKED
            return _USUAL * (roles[role] in (self._usual.get(role), _GIVEN))

        is_list = roles["language"] == _GIVEN and roles["meaning"] < roles.get("form", -1)
        return 2 * is_list + sum(
            map(prior, ["language", "meaning", *[x for x in WORD_ROLES if x in roles][:1]])
        )

    def _candidate(self, roles: Roles, prior: float) -> Candidate:
        roles = self._completed(roles)
        header, subheaders = self._header_rows(roles)
        keys = dict(enumerate(column_keys(self._header if header else [""] * self._width)))
        by_column = dict.fromkeys(keys, KEPT) | self._asked.roles()
        by_column |= {i: role for role, i in roles.items() if i != _GIVEN}
        keys |= {_TITLES: TITLES, _SHEET: SHEET}
        columns = {keys[i]: role for i, role in by_column.items()}
        word = next(roles[role] for role in WORD_ROLES if role in roles)
        languages, meanings = (self._columns.names(roles[x]) for x in ("language", "meaning"))
        if roles["meaning"] == _GIVEN:
            meanings = [f"#{number}" for number in range(len(meanings))]
        sampled = set(list(dict.fromkeys(meanings))[:SAMPLED])
        rows = zip(languages, meanings, self._columns.cells(word), strict=True)
        slots = [Slot(*row) for row in rows if row[1] in sampled and row[2]]
        return Candidate(
            SheetLayout(self._grids[0].name, "words", header, columns, 0, subheaders),
            prior,
            slots,
            ("words", word, len(set(languages))),
            list(dict.fromkeys(languages)),
            list(dict.fromkeys(meanings)),
            is_usual=self._prior(roles) >= 3 * _USUAL,
        )

    def _completed(self, roles: Roles) -> Roles:
        """With a column of labels that only its content shows, and without an ID that is none."""
        roles = dict(roles)
        if "id" in roles.keys() - self._asked.columns.keys():
            ids = list(filter(None, self._columns.cells(roles["id"])))
            if len(ids) > 3 and len(set(ids)) <= 0.6 * len(ids):
                del roles["id"]  # They number the meanings, or start again for each language.
        if roles.keys().isdisjoint(("cognates", "partial")):
            labels = self._columns.of_labels(self._free(roles), roles)
            roles |= {} if labels is None else {"cognates": labels}
        return roles

    def _header_rows(self, roles: Roles) -> tuple[int, int]:
        """The header's line, or 0 if the first row is a word; and how many header rows follow."""
        meaning = roles["meaning"]
        uses = {i: Counter(self._columns.cells(i)) for i in (roles["language"], meaning) if i >= 0}
        recurring = {i: own for i, own in uses.items() if 2 * len(own) <= own.total()}

        def odds(row: Row) -> float:
            """That the row is a header. The first is no part of the body, so it is not counted."""
            own_uses = row is not self._first
            if any(own[row.cells[i].strip()] > own_uses for i, own in recurring.items()):
                return -9
            gloss = (
                heading_odds(row.cells[meaning], self._columns.line(meaning)) if meaning >= 0 else 0
            )
            return self._words.strangeness(row.cells) + gloss + 6 * bool(recurring and not own_uses)

        is_named = any(map(usual_role, self._header)) or self._asked.language in self._header
        if not is_named and odds(self._first) <= 0:
            return 0, 0
        below = takewhile(lambda row: row.filled() > 1 and odds(row) > 2, self._body[:-1][:3])
        return self._first.line, len(list(below))

    @cached_property
    def _words(self) -> Languages:
        rows = deep_rows(self._body)
        return Languages([Line(cells) for cells in zip(*(row.cells for row in rows), strict=True)])


def complete(
    grid: Worksheet, table: SheetLayout, at: int | None, asked: NamedColumns
) -> list[Candidate]:
    """A layout that is given. Of columns that it does not know, those with usual headers count."""
    header = [""] * grid.width if at is None else list(map(clean, grid.rows[at].cells))
    roles = dict(enumerate(table.roles(header))) | asked.roles()
    free = [name if not roles[i] else "" for i, name in enumerate(header)]
    known = {role: i for i, role in roles.items() if role and role != KEPT}
    roles |= {i: role for role, i in find_roles(free, known).items()}
    columns = {name: roles[i] or KEPT for i, name in enumerate(column_keys(header))}
    columns |= _stand_ins(table)
    present = set(columns.values())
    lost = set(table.columns.values()) & {"language", "meaning"} - present
    if lost or present.isdisjoint(WORD_ROLES):
        return []
    return [Candidate(replace(table, columns=columns), CERTAIN, [], None, [], [], is_usual=True)]


def header_row(grid: Worksheet) -> Row:
    """The row with most usual headers; or the first that is about as full as the rows of words."""
    top = grid.rows[:HEADER_WITHIN]
    known = [(count_known(row.cells, {}), row.filled()) for row in top]
    if known[best := known.index(max(known))][0] > 2:
        return top[best]
    usual = median(row.filled() for row in deep_rows(grid.rows[:2000]))
    full = (at for at, row in enumerate(top) if row.filled() >= 0.75 * usual)
    first = next((at for at in full if usual < 2 or len(texts(top[at])) > 1), 0)
    # Far down, or alone, usual names may be chance: a row may be for the meaning "word".
    is_wider = best == first + 1 and known[best][1] > known[first][1]
    return top[
        best if known[best][0] > 1 + (best > first + 3) or (is_wider and known[best][0]) else first
    ]


def _usual_roles(header: Sequence[str], asked: NamedColumns) -> Roles:
    free = ["" if i in asked.ignored else name for i, name in enumerate(header)]
    roles = find_roles(free, asked.columns)
    english = [
        i
        for i, name in enumerate(free)
        if header_key(name) == "english" and i not in roles.values()
    ]
    return ({"meaning": english[0]} if english and "language" in roles else {}) | roles


def _body(grid: Worksheet, title_rows: dict[int, str]) -> list[Row]:
    """The rows below the header; or, if there are none, the header, which may be a word."""
    header = header_row(grid)
    rows = [row for row in grid.rows if row.line > header.line and row.line not in title_rows]
    has_names = any(map(usual_role, header.cells))
    return [row for row in rows if row.cells != header.cells] or [header] * (not has_names)


def _stand_ins(table: SheetLayout) -> dict[str, str]:
    return {name: role for name, role in table.columns.items() if name in (TITLES, SHEET)}
