"""Whether two languages are more alike than chance: a permutation test on their skeletons.

Two words of a meaning earn points for each digit that their skeletons begin alike with. The test
asks how often two languages would earn as many if their words were dealt out to their meanings at
random. Those points have, very nearly, a compound Poisson distribution, whose tail is computed.
Drawing permutations could not reach the tiny p-values that millions of pairs call for.
"""

from typing import NamedTuple

import numpy as np

from lexidb.history.skeletons import DEPTH, Skeletons
from lexidb.lexicon.arrays import Codes, Floats, Indices, Scores
from lexidb.numeric.compiled import kernel

POINTS = np.array([1, 3, 5])
"""For two words that agree in just their first digit, their first two, and all three."""
LOOKALIKES = 0.3
"""Unrelated languages may match this much more often than dealing gives. Words for *mother*, *I* or
*nose* sound alike all over the world, and neighbours have some loans."""
SHORT_LIST = 20
MOST_BY_CHANCE = np.array([0.28, 0.05, 0.012])
"""With fewer meanings, dealing puts so many words back beside their own cognates that it can show
nothing. Two words are then taken to match at each depth with at most twice the usual chance."""
SIGNIFICANT = 0.05
SMALLEST = 1e-300
_ROWS_AT_ONCE = 256


class PairTests(NamedTuple):
    """For each two languages."""

    p_value: Scores
    """The chance of so many points. It is not corrected."""
    z: Floats
    """By how many standard deviations they exceed what is expected."""

    @classmethod
    def of(
        cls, skeletons: Skeletons, wanted: float | None = None, lookalikes: float = LOOKALIKES
    ) -> "PairTests":
        """To save time, a p-value that is plainly above `wanted` is given as 1.

        By default those are the ones that the correction for all pairs makes 1.
        """
        count = skeletons.count
        points, uses = np.zeros((count, count), np.int32), []
        for depth, more in enumerate(np.diff(POINTS, prepend=0).tolist(), 1):
            short = skeletons.shortened(depth)
            starts = np.flatnonzero(
                np.diff(short.meaning << 32 | short.skeleton, prepend=-1, append=-1)
            )
            _add_points(short.language, starts, more, points)
            uses.append(table_of_counts(count, short.language, short.skeleton))
        attested = np.minimum(table_of_counts(count, skeletons.language, skeletons.meaning), 1)
        size = np.maximum(attested.sum(axis=1, dtype=np.float64), 1)
        found = cls(np.ones((count, count)), np.zeros((count, count), np.float32))
        count_of_words = np.bincount(skeletons.language, minlength=count)
        wanted = wanted or 1 / _pairs(count)
        for first in range(0, count, _ROWS_AT_ONCE):
            rows, later = slice(first, first + _ROWS_AT_ONCE), slice(first, None)
            # Products of whole numbers are exact, on any number of threads.
            meeting = attested[rows] @ attested[later].T / np.outer(size[rows], size[later])
            expected = np.stack([own[rows] @ own[later].T * meeting for own in uses], axis=2)
            a, b = np.nonzero(np.maximum.outer(size[rows], size[later]) < SHORT_LIST)
            words = meeting[a, b] * count_of_words[first + a] * count_of_words[first + b]
            expected[a, b] = np.minimum(expected[a, b], np.outer(words, MOST_BY_CHANCE))
            _tails(points, first, expected * (1 + lookalikes), wanted, found)
        return found

    def corrected(self) -> Scores:
        """The p-values, corrected for the number of pairs by Bonferroni's rule."""
        p = self.p_value * _pairs(len(self.p_value))
        return np.minimum(p, 1, out=p)


def _pairs(languages: int) -> int:
    return max(languages * (languages - 1) // 2, 1)


def table_of_counts(rows: int, row: Indices, key: Indices) -> Scores:
    """How often each row has each of the keys that occur."""
    keys, column = np.unique(key, return_inverse=True)
    counts = np.bincount(row * len(keys) + column, minlength=rows * len(keys))
    return counts.reshape(rows, len(keys)).astype(np.float64)


@kernel
def _add_points(language: Indices, starts: Indices, more: int, points: Codes) -> None:
    """The languages from one start to the next ascend, and have one skeleton for one meaning."""
    for group in range(len(starts) - 1):
        for i in range(starts[group], starts[group + 1]):
            row = points[language[i]]
            for j in range(i + 1, starts[group + 1]):
                row[np.uint64(language[j])] += more


@kernel
def _tails(points: Codes, first: int, expected: Scores, wanted: float, out: PairTests) -> None:
    """`expected` has, for pairs from row and column `first` on, the matches of each depth."""
    rates, recent = np.zeros(DEPTH), np.zeros(8)
    least = np.sqrt(max(-np.log(wanted) - 3, 0.0)) if wanted < 0.05 else -np.inf
    for i in range(len(expected)):
        for j in range(i + 1, expected.shape[1]):
            mean = variance = 0.0
            for depth in range(DEPTH):
                deeper = expected[i, j, depth + 1] if depth + 1 < DEPTH else 0.0
                rates[depth] = max(expected[i, j, depth] - deeper, 0.0)
                mean += rates[depth] * POINTS[depth]
                variance += rates[depth] * POINTS[depth] ** 2
            a, b = first + i, first + j
            z = (points[a, b] - mean) / np.sqrt(max(variance, 1e-9))
            out.z[a, b] = out.z[b, a] = z
            if points[a, b] > 0 and z > least:
                out.p_value[a, b] = out.p_value[b, a] = _tail(points[a, b], rates, mean, recent)


@kernel
def _tail(points: int, rates: Scores, mean: float, recent: Scores) -> float:
    """The chance of at least so many points, by Panjer's recursion, rescaled as it goes."""
    scale, total = 0.0, 0.0
    for depth in range(DEPTH):
        scale -= rates[depth]
    for place in range(len(recent)):
        recent[place] = place == 0
    n, largest = 0, 1.0
    while n < points + len(recent) or n < mean or largest > 1e-9 * total:
        n, chance, largest = n + 1, 0.0, 0.0
        for depth in range(DEPTH):
            chance += POINTS[depth] * rates[depth] * recent[(n - POINTS[depth]) & 7]
        recent[n & 7] = chance / n
        total += chance / n * (n >= points)
        for value in recent:
            largest = max(largest, value)
        if largest > 1e100 or (0 < largest < 1e-100 and n < points):
            scale, total = scale + np.log(largest), total / largest
            for place in range(len(recent)):
                recent[place] /= largest
            largest = 1.0
    return min(max(np.exp(scale + np.log(total)), SMALLEST), 1.0)
