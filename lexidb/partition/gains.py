"""The matrix of gains, score - threshold, and the ways to shrink it without losing the optimum.

A matrix of gains is symmetric, with 0 on its diagonal and -inf for a pair that must stay apart.
"""

from dataclasses import dataclass

import numpy as np

from lexidb.errors import BadArgument, Unsuitable
from lexidb.lexicon.arrays import APART, CERTAIN, Indices, Levels, Scores
from lexidb.numeric.compiled import kernel
from lexidb.partition.connected import connected
from lexidb.partition.result import Partition, numbered, status_of


@dataclass(frozen=True)
class Problem:
    """One meaning, with the words that must share a set merged into groups."""

    group: Indices
    """Each word's group."""
    gains: Scores
    """Between groups."""
    settled: float
    """The sum of the gains within groups."""
    largest_gain: float

    @classmethod
    def of(cls, scores: Scores, threshold: float, known: Levels | None) -> "Problem":
        gains = np.subtract(scores, threshold, dtype=np.float64, order="C")
        np.fill_diagonal(gains, 0.0)
        if not np.isfinite(gains).all():
            raise BadArgument("The threshold and every score must be finite numbers.")
        problem = cls(np.arange(len(gains)), gains, 0.0, float(gains.max(initial=0.0)))
        if known is None:
            return problem
        gains[known == APART] = -np.inf
        np.fill_diagonal(gains, 0.0)
        problem = problem.merged(connected(known == CERTAIN))
        if problem.settled == -np.inf:
            raise Unsuitable("The judgements put two words both in one set and apart.")
        return problem

    def merged(self, group: Indices) -> "Problem":
        """With the groups that share a number in `group` made one."""
        gains, settled = merge(self.gains, group)
        return Problem(group[self.group], gains, self.settled + settled, self.largest_gain)

    def partition(self, labels: Indices, gap: float) -> Partition:
        """The result for these sets of groups, which nothing beats by more than `gap`."""
        objective = self.settled + objective_of(self.gains, labels)
        gap = max(float(gap), 0.0)
        status = status_of(gap, self.largest_gain)
        return Partition(numbered(labels[self.group]), status, objective, objective + gap)


def merge(gains: Scores, group: Indices) -> tuple[Scores, float]:
    """The gains between groups, which are numbered from 0, and the sum of those within them."""
    count = int(group.max(initial=-1)) + 1
    merged = np.zeros((count, count))
    return merged, _merge(gains, group, merged)


def twins(gains: Scores) -> Indices:
    """Groups of words that gain from each other and have equal gains with every other word.

    Every optimum keeps them together: of two twins in different sets, one gains by moving over.
    """
    group = np.full(len(gains), -1)
    _twins(gains, group)
    return group


def penalised(gains: Scores) -> Scores:
    """With no loss much greater than all that one of its two words could gain.

    That word still does better alone, so neither the optimum nor a local one holds such a pair.
    """
    most = np.maximum(gains, 0.0).sum(axis=1)
    return np.maximum(gains, -1.5 * np.minimum.outer(most, most) - 1e-3 * most.max())


@kernel
def objective_of(gains: Scores, labels: Indices) -> float:
    total = 0.0
    for a in range(len(labels)):
        row = 0.0
        for b in range(a):
            if labels[a] == labels[b]:
                row += gains[a, b]
        total += row
    return total


@kernel
def _merge(gains: Scores, group: Indices, merged: Scores) -> float:
    within = 0.0
    for a in range(len(group)):
        for b in range(a):
            if group[a] == group[b]:
                within += gains[a, b]
            else:
                merged[group[a], group[b]] += gains[a, b]
                merged[group[b], group[a]] += gains[a, b]
    return within


@kernel
def _twins(gains: Scores, group: Indices) -> None:
    size, count = len(group), 0
    for a in range(size):
        if group[a] >= 0:
            continue
        group[a] = count
        for b in range(a + 1, size):
            if group[b] < 0 and gains[a, b] > 0:
                c = 0
                while c < size and (gains[a, c] == gains[b, c] or c in (a, b)):
                    c += 1
                if c == size:
                    group[b] = count
        count += 1
