"""Words joining sets that stay whole. Each such set acts as a single word of one more language."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexidb.lexicon.arrays import Indices, Scores
from lexidb.partition.candidates import Between, StagedPool, Vocabularies, candidates
from lexidb.partition.connected import linked
from lexidb.partition.matching import match
from lexidb.partition.result import members, numbered

SETS_AT_ONCE = 256


def contracted(
    lexicon: Vocabularies, sets: Indices, new: NDArray[np.bool_]
) -> tuple[Vocabularies, Indices]:
    """A lexicon of units, and each word's unit: its set, or if it is `new`, the word alone."""
    known = numbered(sets[~new])
    count = int(known.max(initial=-1)) + 1
    unit = np.empty(len(new), dtype=np.int64)
    unit[~new], unit[new] = known, count + np.arange(new.sum())
    present, fresh = np.unique(lexicon.language[new], return_inverse=True)
    units = Vocabularies(
        _Gains(lexicon.between, lexicon.threshold, members(unit), count),
        np.concatenate([np.zeros(count, dtype=np.int64), fresh + 1]),
        0.0,
        np.concatenate([[1], lexicon.room[present]]),
    )
    return units, unit


def matched_sets(lexicon: Vocabularies, workers: StagedPool) -> tuple[Indices, float]:
    """The best sets, and a bound, for two languages of which one has room for only one word.

    A set is then one word and its matches, so transitivity asks nothing more.
    """
    pairs = candidates(lexicon, workers)
    links, bound = match(pairs, lexicon.language, lexicon.room, lexicon.threshold, workers)
    return linked(links.a, links.b, np.ones_like(lexicon.language)), bound


def reattached(lexicon: Vocabularies, labels: Indices, workers: StagedPool) -> Indices:
    """Take out the words of each language in turn, and put them back where they gain most."""
    for language in np.unique(lexicon.language):
        units, unit = contracted(lexicon, labels, lexicon.language == language)
        labels = matched_sets(units, workers)[0][unit]
    return labels


@dataclass(frozen=True)
class _Gains:
    """Between units, of which the first `known` are sets. Two sets gain nothing from each other."""

    between: Between
    threshold: float
    words: list[Indices]
    known: int

    def __call__(self, rows: Indices, columns: Indices) -> Scores:
        gains = np.zeros((len(rows), len(columns)))
        gains[:, columns >= self.known] = self._against(rows, columns[columns >= self.known])
        new, old = rows >= self.known, columns < self.known
        gains[np.ix_(new, old)] = self._against(columns[old], rows[new]).T
        return gains

    def _against(self, units: Indices, newcomers: Indices) -> Scores:
        gains = np.zeros((len(units), len(newcomers)))
        if gains.size:
            columns = np.concatenate([self.words[unit] for unit in newcomers])
            for first in range(0, len(units), SETS_AT_ONCE):
                groups = [self.words[unit] for unit in units[first : first + SETS_AT_ONCE]]
                starts = np.cumsum([0, *map(len, groups[:-1])])
                block = self.between(np.concatenate(groups), columns) - self.threshold
                gains[first : first + SETS_AT_ONCE] = np.add.reduceat(block, starts)
        return gains
