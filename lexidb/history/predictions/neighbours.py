"""What the target has in the columns that are most like a column."""

from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import Floats, Indices
from lexidb.numeric.compiled import kernel

SHARPNESS = (3.0, 8.0, 20.0)
"""Votes fall off by each of these, with the share that does not agree."""
MOST = 400
"""Of the columns with the same usual sound, so many are looked at."""


class ColumnTraits(NamedTuple):
    traits: Indices
    """For each, some languages' symbols, or NOWHERE, and then its surroundings."""
    sets: Indices
    outcome: Indices


def votes(
    columns: ColumnTraits, weights: Floats, kind: Indices, asked: Indices, candidates: Indices
) -> tuple[Floats, Floats]:
    """For each asked column and its candidates, their shares of the vote at each sharpness, and
    the likeness of the likest column that has each.
    """
    known = np.flatnonzero(columns.outcome >= 0)
    known = known[np.argsort(kind[known], kind="stable")]
    first, end = np.searchsorted(kind[known], [kind[asked], kind[asked] + 1])
    shares = np.zeros((*candidates.shape, len(SHARPNESS)), np.float32)
    likest = np.zeros(candidates.shape, np.float32)
    decay = np.exp(-np.outer(np.arange(65) / 64, SHARPNESS)).astype(np.float32)
    ours, theirs = (ColumnTraits(*(part[rows] for part in columns)) for rows in (asked, known))
    _vote(ours, theirs, weights, (first, end), candidates, decay, shares, likest)
    return shares, likest


@kernel
def _vote(
    ours: ColumnTraits,
    theirs: ColumnTraits,
    weights: Floats,
    spans: tuple[Indices, Indices],
    candidates: Indices,
    decay: Floats,
    shares: Floats,
    likest: Floats,
) -> None:
    totals = np.zeros(decay.shape[1], np.float32)
    for i in range(len(candidates)):
        own, first, end = ours.traits[i], spans[0][i], spans[1][i]
        for k in range(len(totals)):
            totals[k] = decay[32, k]
        for j in range(first, end, (end - first) // MOST + 1):
            other, agreed, shared = theirs.traits[j], np.float32(0.05), np.float32(0.15)
            for trait in range(len(weights)):
                both = weights[trait] * np.float32(min(own[trait], other[trait]) >= 0)
                shared = shared + both
                agreed = agreed + both * np.float32(own[trait] == other[trait])
            if theirs.sets[j] != ours.sets[i]:
                vote = decay[int(64 * (1 - agreed / shared))]
                for k in range(len(totals)):
                    totals[k] += vote[k]
                for c in range(candidates.shape[1]):
                    if candidates[i, c] == theirs.outcome[j]:
                        likest[i, c] = max(likest[i, c], agreed / shared)
                        for k in range(len(totals)):
                            shares[i, c, k] += vote[k]
        for c in range(candidates.shape[1]):
            for k in range(len(totals)):
                shares[i, c, k] /= totals[k]
