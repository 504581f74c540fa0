"""How well the scores bear out where a word has been put."""

import numpy as np

from lexidb.evaluate.ranking import Flags
from lexidb.lexicon.arrays import Indices, Scores


def likeness(scores: Scores, threshold: float) -> Scores:
    """Scores on a scale from 0 to 1, with the threshold at one half."""
    margin = scores - threshold
    if 0 < threshold < 1:
        scaled = np.clip(margin / np.where(margin > 0, 1 - threshold, threshold), -1, 1)
    else:
        scaled = np.tanh(margin / max(abs(threshold), 1))
    return (1 + scaled) / 2


def support(alike: Scores, together: Flags, groups: Indices) -> Scores:
    """For each word, the lower of two things: its mean likeness to the words that it is together
    with, and 1 minus its mean likeness to the nearest of the other groups.

    1 is sure and 0.5 a toss-up. Below that, the scores speak against the word's place.
    """
    if not len(groups):
        return np.zeros(0)
    others = together & ~np.eye(len(groups), dtype=np.bool_)
    count = others.sum(axis=1)
    own = np.where(count > 0, (alike * others).sum(axis=1) / np.maximum(count, 1), 1.0)
    order = np.argsort(groups, kind="stable")
    starts = np.unique(groups[order], return_index=True)[1]
    apart = ~together[order]
    sums = np.add.reduceat(alike[order] * apart, starts, axis=0)
    counts = np.add.reduceat(apart, starts, axis=0, dtype=np.int64)
    rival = (sums / np.maximum(counts, 1)).max(axis=0)
    return np.round(np.minimum(own, 1 - rival), 4)
