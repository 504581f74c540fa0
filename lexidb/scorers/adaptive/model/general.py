"""The general matrix: the odds that two basic sounds correspond, in any family."""

from collections.abc import Sequence

import numpy as np

from lexidb.lexicon.arrays import Floats, Indices
from lexidb.scorers.adaptive.features.correspondences import frequencies, shrunk
from lexidb.scorers.adaptive.features.encoding import BASIC_GAP, BASICS, Encoded
from lexidb.scorers.adaptive.features.likeness import align, symbol_scores
from lexidb.sounds.features import SOUNDS, feature_odds

_PRIOR = 4.0

Cognates = tuple[Encoded, Indices, Indices, Floats]
"""Pairs of cognates in one list, and their weights."""


def phonetic_scores() -> Floats:
    scores = np.full((BASIC_GAP + 1, BASIC_GAP + 1), -0.5, np.float32)
    scores[:-1, :-1] = [[feature_odds(a, b) for b in SOUNDS] for a in SOUNDS]
    return scores


def learn_general(lists: Sequence[Cognates], prior: Floats) -> Floats:
    """Align the cognates, count their columns, and do it again with the scores that gives."""
    scores, size = prior, len(prior)
    for _ in range(3):
        counts, expected = np.zeros((2, size, size), np.float32)
        for words, a, b, weights in lists:
            columns = align(words, symbol_scores(scores, words.symbol_basic), a, b)
            basic = words.basic % BASICS
            cells = basic[columns.upper] * size + basic[columns.lower]
            found = np.bincount(cells, columns.spread(weights), size * size).reshape(size, size)
            share = frequencies(np.bincount(basic[:-1], minlength=size))
            counts += found + found.T
            expected += 2 * found.sum() * np.outer(share, share)
        scores = np.log(shrunk(counts, expected, np.exp(prior), _PRIOR))
    return scores
