"""Counting outcomes by a cue, such as a sound with its neighbours."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import NOWHERE, Floats, Indices

PRIOR = 1.5
"""What is expected without the cue counts as so many sightings."""


def cue_of(*parts: np.ndarray) -> Indices:
    """One number for several small ones, of which none is below -1."""
    start = np.zeros(len(parts[0]), np.int64)
    return reduce(lambda cue, part: cue * (int(part.max()) + 2) + part + 1, parts, start)


class Tally(NamedTuple):
    cue: Indices
    outcome: Indices
    """NOWHERE where it is not known."""
    outcomes: int

    def chances(
        self, asked: Indices, cue: Indices, candidates: Indices, wider: np.ndarray
    ) -> Floats:
        """Of the candidates of the `asked`, among all the others that have their `cue`."""
        known, size = self.outcome != NOWHERE, self.outcomes
        keys, counts = np.unique(self.cue[known] * size + self.outcome[known], return_counts=True)
        first, end = np.searchsorted(keys, [cue * size, (cue + 1) * size])
        passed, is_in = np.append(0, np.cumsum(counts)), known[asked] & (cue == self.cue[asked])
        total, seen = passed[end] - passed[first] - is_in, np.zeros(candidates.shape, np.float32)
        some = np.flatnonzero(total)
        cells = cue[some, None] * size + candidates[some]
        at = np.minimum(np.searchsorted(keys, cells), len(keys) - 1)
        itself = is_in[some, None] & (candidates[some] == self.outcome[asked[some], None])
        seen[some] = counts[at] * (keys[at] == cells) - itself
        return (seen + PRIOR * wider) / (total[:, None].astype(np.float32) + PRIOR)
