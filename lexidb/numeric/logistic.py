"""Logistic regression on many sparse features, each weight with a normal prior.

Sums have a fixed order and never go through BLAS, so no result depends on the number of threads.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import Indices, Scores
from lexidb.lexicon.weights import sigmoid
from lexidb.numeric.compiled import kernel

_MOST_STEPS, _MOST_DIRECTIONS = 30, 40
_CLOSE_ENOUGH = 1e-2


class Cells(NamedTuple):
    """The cells of a matrix that are not 0. Examples are rows, and features are columns."""

    row: Indices
    column: Indices
    value: Scores
    width: int

    @classmethod
    def of(cls, row: Indices, column: Indices, value: Scores | float, width: int = 0) -> "Cells":
        row, column = map(np.ascontiguousarray, (row, column))
        return cls(
            row, column, value + np.zeros(len(row)), width or int(column.max(initial=-1)) + 1
        )

    @classmethod
    def of_matrix(cls, matrix: np.ndarray) -> "Cells":
        row, column = np.nonzero(matrix)
        return cls.of(row, column, matrix[row, column], matrix.shape[1])

    @classmethod
    def side_by_side(cls, parts: Iterable["Cells"]) -> "Cells":
        shifted, width = [], 0
        for part in parts:
            shifted.append((part.row, part.column + np.int64(width), part.value))
            width += part.width
        row, column, value = map(np.concatenate, zip(*shifted, strict=True))
        return cls(row, column, value, width)

    def rows(self, kept: np.ndarray) -> "Cells":
        """Those that are flagged."""
        own, number = kept[self.row], np.cumsum(kept) - 1
        return Cells(number[self.row[own]], self.column[own], self.value[own], self.width)

    def times(self, weights: Scores, count: int) -> Scores:
        """A sum for each of so many rows."""
        return _spread(self.row, self.column, self.value, weights, np.zeros(count))

    def by_column(self, values: Scores) -> Scores:
        """A sum for each column, of its cells times the rows' values."""
        return _spread(self.column, self.row, self.value, values, np.zeros(self.width))


@kernel
def _spread(target: Indices, source: Indices, value: Scores, given: Scores, out: Scores) -> Scores:
    for cell in range(len(target)):
        out[target[cell]] += value[cell] * given[source[cell]]
    return out


def fit_logistic(
    cells: Cells, truth: np.ndarray, offset: Scores, worth: Scores | float = 1.0
) -> Scores:
    """The likeliest weights, if the logits are `offset` plus the weighted features.

    Each weight has a standard normal prior, so a feature's scale says how much it may count.
    Each example counts as `worth` of them.
    """
    weights, logits = np.zeros(cells.width), offset.astype(np.float64)

    def loss(weights: Scores, logits: Scores) -> float:
        return float(
            (worth * (np.logaddexp(0, logits) - truth * logits)).sum() + (weights**2).sum() / 2
        )

    for _ in range(_MOST_STEPS):
        chance, before = sigmoid(logits), loss(weights, logits)
        slope = cells.by_column(worth * (truth - chance)) - weights
        step = _newton_step(cells, worth * chance * (1 - chance), slope)
        change, share = cells.times(step, len(truth)), 1.0
        while (after := loss(weights + share * step, logits + share * change)) > before:
            share /= 2
        weights, logits = weights + share * step, logits + share * change
        if before - after < _CLOSE_ENOUGH:
            break
    return weights


def _newton_step(cells: Cells, curvature: Scores, slope: Scores) -> Scores:
    """By conjugate gradients."""
    step, rest, direction = np.zeros(len(slope)), slope, slope
    first = size = (rest**2).sum()
    for _ in range(_MOST_DIRECTIONS):
        if size <= first / 100:
            break
        bent = direction + cells.by_column(curvature * cells.times(direction, len(curvature)))
        length = size / (direction * bent).sum()
        step, rest = step + length * direction, rest - length * bent
        earlier, size = size, (rest**2).sum()
        direction = rest + size / earlier * direction
    return step
