"""Rows of weighted terms, and finding the rows that are most alike without comparing them all."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexidb.lexicon.arrays import Floats, Indices, Scores, spread_ranges, sums
from lexidb.numeric.compiled import kernel

_MOST_TERMS = 60
_MOST_SHARERS = 1500
"""A term that more rows have does not by itself make them neighbours."""


@dataclass(frozen=True)
class Terms:
    """The rows lie end to end. Each has the length 1, and its terms ascend."""

    start: Indices
    term: Indices
    weight: Scores
    names: Sequence[str]

    @classmethod
    def of_cells(
        cls,
        count: int,
        row: Indices,
        term: Indices,
        weight: Scores,
        names: Sequence[str],
        power: float = 1.0,
    ) -> "Terms":
        keys, place = np.unique(row * len(names) + term, return_inverse=True)
        (row, term), weight = np.divmod(keys, max(len(names), 1)), sums(place, weight) ** power
        order = np.lexsort((-weight, row))
        kept = np.sort(order[np.arange(len(row)) - row.searchsorted(row) < _MOST_TERMS])
        row, term, weight = row[kept], term[kept], weight[kept]
        start = row.searchsorted(np.arange(count + 1))
        return cls(start, term, weight / np.sqrt(sums(row, weight**2))[row], names)

    def pooled(self, group: Indices, rows: Indices) -> "Terms":
        """A row for each group, from the rows that it is given."""
        length = np.diff(self.start)[rows]
        cells = spread_ranges(self.start[rows], length)
        own = np.repeat(group, length), self.term[cells], self.weight[cells] ** 2
        return self.of_cells(int(group.max()) + 1, *own, self.names, 0.5)

    def shared(self, a: int, b: int) -> list[str]:
        """The terms of two rows, those first that count most."""
        own, other = (slice(self.start[x], self.start[x + 1]) for x in (a, b))
        terms, i, j = np.intersect1d(self.term[own], self.term[other], return_indices=True)
        return [
            self.names[x]
            for x in terms[np.argsort(-self.weight[own][i] * self.weight[other][j], kind="stable")]
        ]

    def nearness(self, a: Indices, b: Indices) -> Floats:
        found = np.zeros(len(a), np.float32)
        _products(self.start, self.term, self.weight, a, b, found)
        return found

    def neighbours(self, most: int) -> tuple[Indices, Indices]:
        """Each row with its nearest ones."""
        order = np.argsort(self.term, kind="stable")
        row = np.repeat(np.arange(len(self.start) - 1), np.diff(self.start))[order]
        first = self.term[order].searchsorted(np.arange(len(self.names) + 1))
        found = np.full((len(self.start) - 1, most), -1, np.int32)
        _nearest(self.start, self.term, self.weight, first, row, self.weight[order], found)
        a, place = np.nonzero(found >= 0)
        return a, found[a, place].astype(np.int64)


@kernel
def _products(
    start: Indices, term: Indices, weight: Scores, a: Indices, b: Indices, found: Floats
) -> None:
    for pair in range(len(a)):
        i, j, total = start[a[pair]], start[b[pair]], 0.0
        while i < start[a[pair] + 1] and j < start[b[pair] + 1]:
            one, other = term[i], term[j]
            if one == other:
                total += weight[i] * weight[j]
            i += one <= other
            j += other <= one
        found[pair] = total


@kernel
def _nearest(
    start: Indices,
    term: Indices,
    weight: Scores,
    first: Indices,
    row: Indices,
    theirs: Scores,
    found: np.ndarray,
) -> None:
    """`first`, `row` and `theirs` have the same cells, by term."""
    count, most = found.shape
    total, touched = np.zeros(count), np.zeros(count + 1, np.int64)
    for own in range(count):
        size = 0
        for cell in range(start[own], start[own + 1]):
            if first[term[cell] + 1] - first[term[cell]] <= _MOST_SHARERS:
                for other in range(first[term[cell]], first[term[cell] + 1]):
                    if row[other] != own:
                        touched[size] = row[other]
                        size += total[row[other]] == 0
                        total[row[other]] += weight[cell] * theirs[other] + 1e-12
        values = np.empty(size)
        for at in range(size):
            # Among equals, each row takes other ones.
            values[at] = (
                total[touched[at]] + ((touched[at] + 1) * (own + 1) * 40503 % 65521) * 1e-11
            )
            total[touched[at]] = 0
        least = np.partition(values, size - most)[size - most] if size > most else 0.0
        taken = 0
        for at in range(size):
            if values[at] >= least and taken < most:
                found[own, taken] = touched[at]
                taken += 1
