"""The candidates for one sheet, and the choice among them."""

import re
from dataclasses import replace
from functools import cached_property

from lexidb.errors import LexidbError
from lexidb.readers.cells import clean
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout import long, refusal, wide
from lexidb.readers.layout.folding import folded
from lexidb.readers.layout.header_rows import HEADER_WITHIN
from lexidb.readers.layout.model import HEADING_ROLE, KEPT, SheetLayout
from lexidb.readers.layout.named_columns import NamedColumns, NoSuchColumn
from lexidb.readers.layout.weighing import CLEAR, Candidate, rivals
from lexidb.readers.options import ReadOptions

_LONG_ROWS, _WIDE_ROWS = 12_000, 1_500
"""Candidates are proposed for so many rows, and the winner is then completed for all."""


class Sheet:
    def __init__(
        self, name: str, grid: Worksheet, options: ReadOptions, known: SheetLayout | None
    ) -> None:
        self.name, self.grid, self._options, self._known = name, grid, options, known
        self.top = replace(grid, rows=grid.rows[:_LONG_ROWS])
        self.asked = NamedColumns()
        self.is_known = False
        self.failure: LexidbError = refusal.unreadable(name, grid)
        """What to say if it has no candidates."""

    @cached_property
    def candidates(self) -> list[Candidate]:
        """The best, and its rivals."""
        try:
            self.asked = NamedColumns.of(self.name, self.grid, self._options)
        except NoSuchColumn as error:
            self.failure = error
            return []
        if self._known and (found := self._completed(self._known)):
            self.is_known = True
            return found
        proposed: list[Candidate] = []
        if self.asked.allows("words"):
            table = long.LongTable([self.top], self.asked)
            if plain := table.plain():
                found = rivals(plain) if plain[1:] else plain
                return plain[:1] if found[0] is plain[0] else found
        top = replace(self.grid, rows=self.grid.rows[:_WIDE_ROWS])
        whole = folded(top) if self.asked.allows("meanings") else top
        if self.asked.allows("words"):
            proposed += (table if whole is top else long.LongTable([whole], self.asked)).propose()
        proposed += wide.propose(whole, self.asked)
        # No row that others were folded into is a header.
        lines = {0, *(row.line for row in whole.rows[:HEADER_WITHIN] if row in top.rows)}
        return plausible([x for x in proposed if whole is top or x.table.header in lines])

    def read_like(self, model: SheetLayout) -> None:
        """Learn from another sheet's layout what this one's content does not show."""
        own = self.candidates[0].table if self.candidates else None
        if model.rows == "words" or isinstance(self.failure, NoSuchColumn):
            return
        labels = {name: role for name, role in model.columns.items() if role == "labels"}
        if own is None or own.rows != model.rows:
            shared = {name: role for name, role in model.columns.items() if role != "words"}
            table = replace(model, columns=shared, skip=())
        elif labels and "labels" not in own.columns.values() and not self.candidates[1:]:
            read = {name: role for name, role in own.columns.items() if role != KEPT}
            table = replace(own, columns=labels | read)
        elif (heading := _heading(model)) != _heading(own) and own.columns.get(heading) == KEPT:
            swapped = {heading: HEADING_ROLE[own.rows], _heading(own): KEPT}
            table = replace(own, columns={**own.columns, **swapped})
        else:
            return
        found = [replace(x, prior=0) for x in self._completed(table) if x.slots]
        self.candidates = found or self.candidates

    def choose(self) -> Candidate:
        found, reading = self.candidates, self._options.reading
        if not found:
            raise self.failure
        if len(found) > 1 and not (reading and 1 <= reading <= len(found)):
            raise refusal.unclear(self.name, found)
        chosen = found[reading - 1 if reading and len(found) > 1 else 0]
        if chosen.table.rows != "words" and len(self.grid.rows) > _WIDE_ROWS:
            return self._completed(replace(chosen.table, skip=()))[0]
        return chosen

    def _completed(self, table: SheetLayout) -> list[Candidate]:
        """A known layout, under its header wherever that now stands."""
        if not table.header:
            return long.complete(self.grid, table, None, self.asked)
        known = {name for name in table.columns if not re.search(r" \+\d+$|^\(\w+\)$", name)}

        def fit(at: int) -> tuple[float, bool]:
            """The share of its headers that a row has, and whether it is on the layout's line."""
            row = self.grid.rows[at]
            named = set(map(clean, row.cells)) - {""}
            shared = (
                len(known & named) / max(1, min(len(known), max(2, len(named)))) if known else 1
            )
            return shared + len(known & named) / 1e6, row.line == table.header

        at = max(range(min(len(self.grid.rows), HEADER_WITHIN)), key=fit)
        if fit(at)[0] < 0.5:
            return []
        table = replace(table, sheet=self.grid.name, header=self.grid.rows[at].line)
        if table.rows == "words":
            return long.complete(self.grid, table, at, self.asked)
        return rivals(wide.complete(self.grid, table, at, self.asked))


def _heading(table: SheetLayout) -> str:
    return next((name for name, x in table.columns.items() if x == HEADING_ROLE[table.rows]), "")


def plausible(candidates: list[Candidate]) -> list[Candidate]:
    found = rivals(candidates)
    if found and found[0].weight >= CLEAR:
        return found[:6]
    return rivals(candidate for candidate in candidates if candidate.is_usual)[:6]
