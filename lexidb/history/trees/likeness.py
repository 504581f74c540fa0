"""Distances that count how sure each two cognates are, and how alike they still sound."""

import numpy as np

from lexidb.align.aligners import Global
from lexidb.align.encoding import encode
from lexidb.history.kinship.pairs import table_of_counts
from lexidb.history.trees.evidence import Evidence
from lexidb.lexicon.arrays import Indices, Scores, sums
from lexidb.sounds.classes import sound_class

_STEPS = 100
"""Likeness is counted in so many steps. Whole numbers add up alike in any order."""
_FLOOR = 0.05
"""It is added to a share before the logarithm, which would else magnify chance likeness."""


class Likeness:
    """Of two languages in one meaning: that of their likest words, from 0 to 1.

    Half is the chance that the words are cognate. Half, for words of one set, is the share of their
    sound classes that no edit has to change.
    """

    def __init__(self, evidence: Evidence) -> None:
        words = evidence.words
        self._count = len(words.languages)
        classes = encode([tuple(map(sound_class, sounds)) for sounds in words.sounds])
        edits = np.eye(len(classes.symbols), dtype=np.int64) - 1
        aligner = Global(classes, edits, np.full(len(edits), -1))
        self._pairs, self._values = [], []
        for own in words.by_meaning:
            cognate = evidence.cognate(own)
            alike = _chances(evidence, own, cognate) + cognate * aligner.per_length(own, own, 1)
            languages, starts = np.unique(words.language[own], return_index=True)
            best = np.maximum.reduceat(np.maximum.reduceat(alike, starts), starts, axis=1)
            steps = np.triu(best * _STEPS / 2, 1).round().astype(np.uint8)
            a, b = steps.nonzero()
            self._pairs.append((languages[a] * self._count + languages[b]).astype(np.int32))
            self._values.append(steps[a, b])
        attested = table_of_counts(self._count, words.language, words.meaning)
        self._attested = np.minimum(attested, 1).astype(np.float32)
        self._usual = np.full((self._count, self._count), np.nan)
        self._usual = completed(self.distances(np.ones(len(words.meanings), np.int64)))

    def distances(self, times: Indices) -> Scores:
        """With each meaning counted so many times."""
        drawn = np.flatnonzero(times).tolist()
        pairs = np.concatenate([self._pairs[meaning] for meaning in drawn])
        values = np.concatenate([self._values[meaning] * times[meaning] for meaning in drawn])
        total = sums(pairs, values, self._count**2).reshape(self._count, -1)
        common = self._attested * times.astype(np.float32) @ self._attested.T
        share = (total + total.T) / _STEPS / np.maximum(common, 1)
        return np.where(common > 0, np.log((1 + _FLOOR) / (share + _FLOOR)), self._usual)


def completed(distances: Scores) -> Scores:
    """Two languages with no distance are as far apart as the best go-between is from either."""
    found = distances.copy()
    np.fill_diagonal(found, 0)
    known = np.nan_to_num(found, nan=np.nanmax(found))
    for row in np.flatnonzero(np.isnan(found).any(axis=1)):
        lacking = np.isnan(found[row])
        found[row, lacking] = np.maximum(known[lacking], known[row]).min(axis=1)
    return found


def _chances(evidence: Evidence, words: Indices, cognate: np.ndarray) -> Scores:
    """A meaning's words follow one another."""
    if evidence.chances is None:
        return cognate.astype(np.float64)
    own = slice(*np.searchsorted(evidence.chances[0], [words[0], words[-1] + 1]))
    a, b, chance = (column[own] for column in evidence.chances)
    square = np.zeros(cognate.shape)
    square[a - words[0], b - words[0]] = chance
    vouched = evidence.vouched[words]
    return np.where(vouched[:, None] & vouched, cognate, square + square.T)
