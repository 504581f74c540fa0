"""Aligned words as rows of sounds and gaps."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lexidb.align.sets import Aligned
from lexidb.lexicon.arrays import CodedWords, Indices, compacted
from lexidb.lexicon.trained import GAP
from lexidb.sounds.aligned import AlignedRow


@dataclass(frozen=True)
class Rows:
    """The cells of some words, row after row."""

    cells: np.ndarray
    row: Indices
    column: Indices
    aside: np.ndarray

    @classmethod
    def of(cls, coded: CodedWords, words: Indices, sets: Indices, aligned: Aligned) -> "Rows":
        sounds, sets = coded.sounds.at(words), compacted(sets)
        length, symbols = sounds.length, np.array(coded.symbols, object)
        width = np.zeros(len(sets), np.int64)
        np.maximum.at(width, sets, aligned.columns[np.cumsum(length) - 1] + 1)
        first, row = (
            np.cumsum(width[sets]) - width[sets],
            np.repeat(np.arange(len(sets)), width[sets]),
        )
        cells, column = np.full(len(row), GAP, object), np.arange(len(row)) - first[row]
        cells[at := np.repeat(first, length) + aligned.columns] = symbols[sounds.values]
        site = sets[row] * width.max() + column
        return cls(cells, row, column, np.isin(site, site[at[aligned.aside]]))

    def cells_of_each(self) -> list[list[str]]:
        cells, bounds = self.cells.tolist(), [*np.flatnonzero(self.column == 0).tolist(), None]
        return [cells[a:b] for a, b in pairwise(bounds)]

    def aside_of_each(self) -> dict[int, list[int]]:
        """The columns in brackets, of the rows that have any."""
        found: dict[int, list[int]] = {}
        for row, column in zip(
            *(x[self.aside].tolist() for x in (self.row, self.column)), strict=True
        ):
            found.setdefault(row, []).append(column)
        return found

    def each(self) -> list[AlignedRow]:
        aside, rows = self.aside_of_each(), enumerate(self.cells_of_each())
        return [AlignedRow(cells, frozenset(aside.get(row, ()))) for row, cells in rows]
