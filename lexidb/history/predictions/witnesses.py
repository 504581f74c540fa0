"""What each related language's sound, taken alone, says of the target's. It proposes candidates."""

import numpy as np

from lexidb.align.conventions import basic_codes, shipped
from lexidb.history.predictions.target import Target
from lexidb.history.sites import NOTHING
from lexidb.lexicon.arrays import NOWHERE, Indices, Scores, sums

WITNESSES = 6
"""In each column, so many languages are heard: those that best predict the target."""
CANDIDATES = 7
PRIOR = 2.0
"""A language's counts lean on those of all the languages, and those on phonetics, by so much."""


class Witnesses:
    """Of some columns. No column vouches for itself."""

    def __init__(self, target: Target, asked: Indices) -> None:
        self.target, self.asked, cells = target, asked, target.cells
        known = target.outcome[target.outcome != NOWHERE]
        self.frequency = (np.bincount(known, minlength=len(target.outcomes)) + 0.1) / (
            len(known) + 1
        )
        self.copy = np.array([own[0] if len(own) == 1 else -len(own) for own in target.outcomes])
        """Each outcome's symbol; NOTHING for a gap, and below that for several."""
        self.basic = np.append(-1, basic_codes(cells.symbols[1:]))
        self.symbol = cells.symbol[target.sources]
        keys = target.language * len(cells.symbols) + self.symbol
        self.reflex = np.unique(keys, return_inverse=True)[1]
        """These two are for each of the target's sources."""
        row = np.full(len(target.columns), NOWHERE)
        row[asked] = np.arange(len(asked))
        self.heard = np.flatnonzero((row[target.column] != NOWHERE) & (target.place < WITNESSES))
        """Which sources are heard. What follows is for each of those."""
        self.row = row[target.column[self.heard]]
        self.first = np.flatnonzero(target.place[self.heard] == 0)
        weight = target.weight[target.language[self.heard]]
        self._share = (weight / sums(self.row, weight)[self.row]).astype(np.float32)[:, None]
        self._count()
        self.candidates = self._proposed()
        self.chance = self._chances(self.candidates[self.row]).astype(np.float32)
        self.plain = self.mean(self.chance)

    def mean(self, values: np.ndarray) -> np.ndarray:
        """Over each column's witnesses."""
        return np.add.reduceat(values * self._share, self.first)

    def _count(self) -> None:
        target, size = self.target, len(self.frequency)
        first = np.array([own[0] if own else NOTHING for own in target.outcomes])
        odds = np.exp(1.5 * shipped().general[np.ix_(self.basic, self.basic[first])])
        general = self.frequency * odds * (1 + 3 * (np.arange(len(odds))[:, None] == self.copy))
        self._general = general / general.sum(axis=1)[:, None]
        outcome, part = target.outcome[target.column], 1 / np.bincount(target.column)[target.column]
        taught = outcome != NOWHERE
        cells = (self.symbol * size + outcome)[taught]
        self._pooled = sums(cells, part[taught], general.size).reshape(general.shape)
        used, self._line = np.unique(self.reflex[self.heard], return_inverse=True)
        counted = taught & np.isin(self.reflex, used)
        cells = np.searchsorted(used, self.reflex[counted]) * size + outcome[counted]
        self._counts = (
            np.bincount(cells, minlength=len(used) * size).reshape(-1, size).astype(np.float32)
        )
        self._own, self._part = outcome[self.heard, None], (part * taught)[self.heard, None]
        self.seen = self._counts.sum(axis=1)[self._line, None] - taught[self.heard, None]

    def _chances(self, outcomes: Indices) -> Scores:
        is_own, symbol = outcomes == self._own, self.symbol[self.heard, None]
        wider = np.maximum(self._pooled[symbol, outcomes] - is_own * self._part, 0)
        wider += PRIOR * self._general[symbol, outcomes]
        wider /= self._pooled.sum(axis=1)[symbol] - self._part + PRIOR
        seen = self._counts[self._line[:, None], outcomes] - is_own
        return (seen + PRIOR * wider) / (self.seen + PRIOR)

    def _proposed(self) -> Indices:
        """Each column's likeliest outcomes, in order."""
        symbol = np.zeros(len(self._counts), np.int64)
        symbol[self._line] = self.symbol[self.heard]
        wider = self._pooled / (self._pooled.sum(axis=1)[:, None] + PRIOR) + self._general
        order = np.argsort(-(self._counts + wider[symbol]), axis=1, kind="stable")
        proposed = order[self._line, : CANDIDATES + 1]
        merit = np.tile(1e-9 * self.frequency, (len(self.asked), 1))
        np.add.at(
            merit, (self.row[:, None], proposed), self._chances(proposed) * np.sqrt(self._share)
        )
        found = np.zeros((len(merit), min(CANDIDATES, merit.shape[1])), np.int64)
        for place in range(found.shape[1]):
            found[:, place] = merit.argmax(axis=1)
            merit[np.arange(len(merit)), found[:, place]] = -1
        return found
