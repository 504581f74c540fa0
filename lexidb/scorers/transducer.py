"""Ristad and Yianilos's stochastic transducer, which turns a word into another by single edits.

Its tables are laid out as the pair HMM's: `[a, b]` is for a substitution, the last column for a
deletion and the last row for an insertion.
"""

from collections.abc import Sequence

import numpy as np

from lexidb.lexicon.arrays import Scores
from lexidb.scorers.paths import WeightedPairs
from lexidb.scorers.seed import seed_scores
from lexidb.system.parallel import Pool

ROUNDS = 3
FREE_MOVES = np.zeros((3, 4))
"""The transducer has one state, so it does not matter which edit follows which."""
_GAP_SHARE = 0.3


def edit_counts(pairs: WeightedPairs, alphabet: Sequence[str], pool: Pool) -> Scores:
    """How often each edit is expected in the pairs, by expectation-maximisation from the seed
    matrix. The table is symmetric, and has no zero.
    """
    frequency = np.append(np.bincount(pairs.letters) / len(pairs.letters), _GAP_SHARE)
    chance = np.outer(frequency, frequency)
    counts = chance * np.exp(seed_scores(alphabet) / 2)
    for _ in range(ROUNDS):
        seen = pairs.expect(pool, FREE_MOVES, np.log(counts / counts.sum()))[1]
        counts = seen + seen.T + len(alphabet) * chance
    return counts
