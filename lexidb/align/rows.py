"""Aligned words as rows of sounds and gaps."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from lexidb.align.sets import Aligned
from lexidb.lexicon.arrays import Indices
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
    def of(cls, sounds: Sequence[Sequence[str]], sets: Indices, aligned: Aligned) -> "Rows":
        length, sets = np.array(list(map(len, sounds))), np.unique(sets, return_inverse=True)[1]
        width = np.zeros(len(sets), np.int64)
        np.maximum.at(width, sets, aligned.columns[np.cumsum(length) - 1] + 1)
        first, row = (
            np.cumsum(width[sets]) - width[sets],
            np.repeat(np.arange(len(sets)), width[sets]),
        )
        cells, column = np.full(len(row), GAP, object), np.arange(len(row)) - first[row]
        cells[at := np.repeat(first, length) + aligned.columns] = list(chain.from_iterable(sounds))
        site = sets[row] * width.max() + column
        return cls(cells, row, column, np.isin(site, site[at[aligned.aside]]))

    def each(self) -> list[AlignedRow]:
        cells, bounds = self.cells.tolist(), [*np.flatnonzero(self.column == 0).tolist(), None]
        rows = [AlignedRow(cells[a:b]) for a, b in pairwise(bounds)]
        for row in np.unique(self.row[self.aside]).tolist():
            aside = np.flatnonzero(self.aside[bounds[row] : bounds[row + 1]])
            rows[row] = AlignedRow(rows[row].cells, frozenset(aside.tolist()))
        return rows
