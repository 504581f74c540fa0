"""Whether two languages are more alike than chance: a permutation test on their skeletons.

Two words of a meaning earn points for each digit that their skeletons begin alike with. The test
asks how often two languages would earn as many if their words were dealt out to their meanings at
random. Those points have, very nearly, a compound Poisson distribution, whose tail is computed.
Drawing permutations could not reach the tiny p-values that millions of pairs call for.
"""

from typing import Any, NamedTuple

import numpy as np

from lexidb.history.skeletons import DEPTH, Skeletons
from lexidb.lexicon.arrays import Floats, Indices, Scores, compacted, sums
from lexidb.numeric.compiled import kernel
from lexidb.numeric.vectors import borrowed

POINTS = np.array([1, 3, 5])
"""For two words that agree in just their first digit, their first two, and all three."""
LOOKALIKES = 0.3
"""Unrelated languages may match this much more often than dealing gives. Words for *mother*, *I* or
*nose* sound alike all over the world, and neighbours have some loans."""
USUAL_PAIRS = 2.0
"""That holds for two languages with up to so many pairs of words a meaning."""
SHORT_LIST = 20
MOST_BY_CHANCE = np.array([0.28, 0.05, 0.012])
"""With fewer meanings, dealing puts so many words back beside their own cognates that it can show
nothing. Two words are then taken to match at each depth with at most twice the usual chance."""
SIGNIFICANT = 0.05
SMALLEST = 1e-300
_ROWS_AT_ONCE = 256


class PairTests(NamedTuple):
    """For each two languages."""

    z: Floats
    """By how many standard deviations their points exceed what is expected."""
    keys: Indices
    chances: Scores
    """The p-values below 1, since most are 1 among many families. The key of languages a < b is
    a * len(z) + b. The keys ascend, and the last is of no pair."""

    @classmethod
    def of(
        cls, skeletons: Skeletons, wanted: float | None = None, lookalikes: float = LOOKALIKES
    ) -> "PairTests":
        """To save time, a p-value that is plainly above `wanted` is given as 1.

        By default those are the ones that the correction for all pairs makes 1.
        """
        count = skeletons.count
        words = np.bincount(skeletons.language, minlength=count)
        # Products of whole numbers are exact, on any number of threads.
        exact: Any = np.float32 if words.max() < 2**12 else np.float64
        z, attested = np.zeros((count, count), np.float32), (skeletons.language, skeletons.meaning)
        tables = [table_of_counts(count, *attested).clip(max=1).astype(exact)]
        for depth, more in enumerate(np.diff(POINTS, prepend=0).tolist(), 1):
            short = skeletons.shortened(depth)
            starts = np.flatnonzero(
                np.diff(short.meaning << 32 | short.skeleton, prepend=-1, append=-1)
            )
            end = np.repeat(starts[1:], np.diff(starts))
            _add_points(short.language, end, np.argsort(short.language), more, z)
            tables.append(table_of_counts(count, short.language, short.skeleton).astype(exact))
        sizes, keys, chances = (tables[0].sum(axis=1, dtype=np.float64).clip(1), words), [], []
        for first in range(0, count, _ROWS_AT_ONCE):
            products = [own[first : first + _ROWS_AT_ONCE] @ own[first:].T for own in tables]
            p = np.ones(products[0].shape)
            _tails(z, first, tuple(products), sizes, lookalikes, wanted or 1 / _pairs(count), p)
            a, b = np.nonzero(p < 1)
            keys.append((first + a) * count + first + b)
            chances.append(p[a, b])
        return cls(z, np.hstack([*keys, count**2]), np.hstack([*chances, 1]))

    def p_values(self, a: Indices, b: Indices) -> Scores:
        """The chance of so many points. It is not corrected."""
        keys = np.minimum(a, b) * len(self.z) + np.maximum(a, b)
        at = self.keys.searchsorted(keys)
        return np.where(self.keys[at] == keys, self.chances[at], 1)

    def corrected(self) -> "PairTests":
        """For the number of pairs, by Bonferroni's rule. The large square z is left behind."""
        chances = np.minimum(self.chances * _pairs(len(self.z)), 1)
        return PairTests(self.z[:, :0].copy(), self.keys, chances)

    def below(self, level: float) -> tuple[Indices, Indices]:
        """The pairs with a lower p-value, each once."""
        return np.divmod(self.keys[self.chances < level], len(self.z))

    def square(self) -> Scores:
        """All the p-values."""
        return self.p_values(np.arange(len(self.z))[:, None], np.arange(len(self.z)))


def _pairs(languages: int) -> int:
    return max(languages * (languages - 1) // 2, 1)


def table_of_counts(rows: int, row: Indices, key: Indices) -> Scores:
    """How often each row has each of the keys that occur."""
    width = (column := compacted(key)).max(initial=-1) + 1
    return sums(row * width + column, np.ones(len(row)), rows * width).reshape(rows, width)


@kernel
def lookalike_share(usual: float, pairs_a_meaning: float) -> float:
    """Among many synonyms it is less, or it would outgrow all that relatives have in common.

    Chance matches grow with the pairs of words, but loans and lookalikes only with the words.
    """
    return float(usual * np.sqrt(USUAL_PAIRS / max(pairs_a_meaning, USUAL_PAIRS)))


@kernel
def _add_points(language: Indices, end: Indices, order: Indices, more: int, points: Floats) -> None:
    """The languages from each place up to its end ascend, and have one skeleton for one meaning.

    The places are taken language by language, so that a row of points stays in the cache.
    """
    for i in order:
        row = points[language[i]]
        for j in range(np.uint64(i + 1), np.uint64(end[i])):
            row[np.uint64(language[j])] += np.float32(more)


@kernel
def _tails(
    z: Floats,
    first: int,
    products: tuple[np.ndarray, ...],
    sizes: tuple[Scores, Indices],
    lookalikes: float,
    wanted: float,
    p: Scores,
) -> None:
    """For the pairs from row and column `first` on, z takes the place of their points.

    `products` has their common meanings, and their matches of each depth whatever the meanings.
    `sizes` has each language's meanings and words.
    """
    expected, rates, recent = np.zeros(DEPTH + 1), np.zeros(DEPTH), np.zeros(8)
    (size, words), products = sizes, borrowed(products)
    least = np.sqrt(max(-np.log(wanted) - 3, 0.0)) if wanted < 0.05 else -np.inf
    for i in range(len(p)):
        for j in range(i + 1, p.shape[1]):
            a, b, mean, variance = first + i, first + j, 0.0, 0.0
            meeting, points = products[0][i, j] / (size[a] * size[b]), int(z[a, b])
            more = lookalike_share(lookalikes, words[a] * words[b] / (size[a] * size[b]))
            for depth in range(DEPTH):
                most = meeting * words[a] * words[b] * MOST_BY_CHANCE[depth]
                most = most if max(size[a], size[b]) < SHORT_LIST else np.inf
                expected[depth] = min(products[depth + 1][i, j] * meeting, most) * (1 + more)
            for depth in range(DEPTH):
                rates[depth] = max(expected[depth] - expected[depth + 1], 0.0)
                mean += rates[depth] * POINTS[depth]
                variance += rates[depth] * POINTS[depth] ** 2
            z[a, b] = z[b, a] = excess = (points - mean) / np.sqrt(max(variance, 1e-9))
            if points > 0 and excess > least:
                p[i, j] = _tail(points, rates, mean, recent)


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
