"""Which steps of a linkage are most worth a question, and how many errors it may still have."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import UNKNOWN, Indices, Scores, sums
from lexidb.lexicon.weights import sigmoid
from lexidb.partition.linkage import Linkage

SHARPNESS = 1.4
"""Groups are more often as their log-odds say than those odds imply."""
BY_STAKE = 0.8
"""A question's worth grows with this power of the words at stake."""
REPEATED = 0.8
"""Its worth is multiplied by this for each earlier question on one of its words."""
FEWEST_WORDS = 0.002
"""A question is not asked if it is expected to put fewer words right."""
UNFORESEEN = 2.2
"""There are so many errors for each that the odds foresee."""


class Doubts(NamedTuple):
    steps: Indices
    """Those that are worth a question, the best first."""
    worth: Scores
    errors: float
    """How many words are expected to be misplaced: the words times one minus B-cubed F."""


def doubts_in(linkage: Linkage, passed: Indices) -> Doubts:
    """The steps that have been `passed` over still count among the errors."""
    risk = sigmoid(-SHARPNESS * np.abs(linkage.log_odds - linkage.least)) * (
        linkage.told == UNKNOWN
    )
    worth = risk * linkage.stake**BY_STAKE
    worth[passed[passed >= 0]] = 0
    steps = np.argsort(-worth, kind="stable")[: np.count_nonzero(worth > FEWEST_WORDS)]
    uses, repeats = Counter[int](), []
    for a, b in zip(linkage.word_a[steps].tolist(), linkage.word_b[steps].tolist(), strict=True):
        repeats.append(uses[a] + uses[b])
        uses.update((a, b))
    worth = worth[steps] * REPEATED ** np.array(repeats)
    order = np.argsort(-worth, kind="stable")
    return Doubts(steps[order], worth[order], _errors(linkage, risk))


def _errors(linkage: Linkage, risk: Scores) -> float:
    """A group can belong with only one of the others, so its risks do not simply add up."""
    a, b, count = linkage.word_a, linkage.word_b, len(linkage.labels)
    of_word = sums(a, risk, count) + sums(b, risk, count)
    rivals = np.maximum(of_word[a], of_word[b]) - risk
    return UNFORESEEN * float((risk * linkage.stake / (1 + rivals)).sum())
