"""Counting outcomes by a cue, such as a sound with its neighbours."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import NOWHERE, Floats, Indices
from lexidb.numeric.compiled import kernel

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
        total, seen = np.zeros((len(cue), 1), np.float32), np.zeros(candidates.shape, np.float32)
        itself = np.where(cue == self.cue[asked], self.outcome[asked], NOWHERE)
        _look_up(keys, counts, size, cue, itself, np.ascontiguousarray(candidates), total, seen)
        return (seen + PRIOR * wider) / (total + PRIOR)


@kernel
def _look_up(
    keys: Indices,
    counts: Indices,
    size: int,
    cue: Indices,
    itself: Indices,
    candidates: Indices,
    total: Floats,
    seen: Floats,
) -> None:
    """The keys of a cue's outcomes follow each other. A column's own sighting is left out."""
    for row in range(len(cue)):
        at, left = 0, len(keys)
        while left > 1:
            at, left = at + left // 2 * (keys[at + left // 2] < cue[row] * size), left - left // 2
        while at < len(keys) and keys[at] < (cue[row] + 1) * size:
            outcome = keys[at] - cue[row] * size
            count, at = (counts[at] - (outcome == itself[row])) * (outcome >= 0), at + 1
            total[row, 0] += count
            for place in range(candidates.shape[1]):
                seen[row, place] += count * (candidates[row, place] == outcome)
