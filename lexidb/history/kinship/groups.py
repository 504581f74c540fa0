"""Whether two groups of languages are more alike than chance, on average over all their pairs.

As for two languages, the question is how often they would earn as many points if one group's words
were dealt out to its meanings at random. All the languages of a group are dealt alike, so close
relatives are not taken for independent evidence. The tail is that of a gamma distribution with
the mean, variance and skew of those permutations.
"""

from dataclasses import dataclass
from functools import cached_property
from math import erfc, sqrt

import numpy as np

from lexidb.history.kinship.pairs import SMALLEST, lookalike_share
from lexidb.history.skeletons import BASE, DEPTH, Skeletons
from lexidb.lexicon.arrays import Indices, Scores, sums

POINTS = np.array([1, 5, 9])
"""A first sound alone counts for less than in the test of pairs. It is often symbolic."""
_WHOLE = 1024
"""Shares are counted in so many parts. Products of whole numbers are exact, on any thread."""
_MOST_MEANINGS_DEALT = 400
"""Of more, a sample gives the variance and the skew."""


@dataclass(frozen=True)
class OnsetProfile:
    """For each meaning, how many of a group's languages have a word that begins in each way."""

    meaning: Indices
    onset: Indices
    """A skeleton of any length. Each digit of it is a further power of BASE."""
    having: Indices
    attested: Indices
    """For each meaning of the list, how many have a word at all."""
    words_a_meaning: float
    """In one of its languages, on average."""

    @classmethod
    def of(cls, skeletons: Skeletons, meanings: int) -> "OnsetProfile":
        shorter = [skeletons.shortened(depth + 1) for depth in range(DEPTH)]
        keys = [
            (own.meaning * DEPTH + depth) * BASE**DEPTH + own.skeleton
            for depth, own in enumerate(shorter)
        ]
        distinct, having = np.unique(np.concatenate(keys), return_counts=True)
        places = np.sort(skeletons.meaning * skeletons.count + skeletons.language)
        places = places[np.diff(places, prepend=-1) > 0]
        attested = np.bincount(places // skeletons.count, minlength=meanings)
        meaning, onset = np.divmod(distinct, DEPTH * BASE**DEPTH)
        return cls(meaning, onset, having, attested, len(skeletons.meaning) / max(len(places), 1))

    def table(self, meanings: Indices, onsets: Indices) -> Scores:
        """The share of its languages, for some meanings and onsets. Both ascend."""
        row = np.full(len(self.attested), len(meanings))
        column = np.full(DEPTH * BASE**DEPTH, len(onsets), np.int32)
        row[meanings], column[onsets] = np.arange(len(meanings)), np.arange(len(onsets))
        table = np.zeros((len(meanings) + 1, len(onsets) + 1))
        shares = np.rint(_WHOLE * self.having / self.attested[self.meaning])
        table[row[self.meaning], column[self.onset]] = shares
        return table[:-1, :-1]

    @cached_property
    def has_onset(self) -> np.ndarray:
        found = np.zeros(DEPTH * BASE**DEPTH, np.bool_)
        found[self.onset] = True
        return found

    @cached_property
    def stability(self) -> Scores:
        """For each meaning, the points that two of its languages earn above their usual ones."""
        size, pairs = len(self.attested), self.attested * (self.attested - 1)
        points = sums(self.meaning, _worth(self.onset) * self.having * (self.having - 1), size)
        points /= np.maximum(pairs, 1)
        return (points - points.sum() / max(np.count_nonzero(pairs), 1)) * (pairs > 0)


@dataclass(frozen=True)
class Resemblance:
    """Of two groups."""

    meanings: Indices
    """Those that both have."""
    excess: Scores
    """For each of those, the points above chance."""
    expected: float
    """The points that all of them earn by chance."""
    deviation: float
    skew: float
    pairs_a_meaning: float = 1.0
    """Of the words of two languages, one of each group."""

    @classmethod
    def of(cls, one: OnsetProfile, other: OnsetProfile) -> "Resemblance":
        meanings = np.flatnonzero(one.attested * other.attested)
        if (count := len(meanings)) < 3:
            return cls(meanings, np.zeros(count), 0.0, 0.0, 0.0)
        onsets = np.flatnonzero(one.has_onset & other.has_onset)
        a = one.table(meanings, onsets) * _worth(onsets) / _WHOLE**2
        b = other.table(meanings, onsets)
        by_row, by_column = a @ b.sum(axis=0) / count, b @ a.sum(axis=0) / count
        usual, some = by_row.mean(), slice(None, None, -(-count // _MOST_MEANINGS_DEALT))
        dealt = a[some] @ b[some].T - by_row[some, None] - by_column[some] + usual
        squares = dealt * dealt
        deviation = sqrt(squares.mean() * count**2 / (count - 1))
        skew = (squares * dealt).mean() * count / max(deviation, 1e-9) ** 3
        excess = (a * b).sum(axis=1) - by_row - by_column + usual
        pairs = one.words_a_meaning * other.words_a_meaning
        return cls(meanings, excess, usual * count, deviation, skew, pairs)

    def p_value(self, lookalikes: float) -> float:
        """If unrelated groups earn this share more than chance. By Wilson and Hilferty's rule."""
        if self.deviation < 1e-9:
            return 1.0
        allowed = lookalike_share(lookalikes, self.pairs_a_meaning) * self.expected
        z = (self.excess.sum() - allowed) / self.deviation
        skew = max(self.skew, 0.01)
        normal = 6 / skew * (float(np.cbrt(1 + z * skew / 2)) - 1) + skew / 6
        return max(erfc(normal / sqrt(2)) / 2, SMALLEST)


def _worth(onsets: Indices) -> Indices:
    """What each adds to the points of the shorter one."""
    return np.diff(POINTS, prepend=0)[onsets // BASE**DEPTH]
