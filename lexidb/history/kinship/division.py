"""Which languages are worth comparing with each other. This is no claim of kinship.

To split a family would lose its cognates, while to join two only costs time, since the detector is
trained on mixtures. So every doubt is settled by joining.
"""

import numpy as np

from lexidb.history.kinship.joining import USUAL_LOOKALIKES, Groups, Joiner, Standard
from lexidb.history.kinship.pairs import SIGNIFICANT, PairTests
from lexidb.history.skeletons import Skeletons
from lexidb.lexicon.arrays import Indices, Words
from lexidb.lexicon.judgements import Judgements
from lexidb.partition.connected import linked

FEWEST_LANGUAGES = 8
FEWEST_MEANINGS = 50
"""A group with fewer of either is too slight to be called unrelated. It joins the likest."""
LENIENT = Standard(USUAL_LOOKALIKES, lambda groups, _: (groups - 1) * min((groups - 1) / 5, 1), 0.1)
"""A group may join an unrelated one with this chance, or five times it if there are only two."""


def divide(words: Words, known: Judgements | None = None) -> Indices:
    """Each language's group. They are numbered in the order of their languages' ranks."""
    if len(words.languages) < 2 * FEWEST_LANGUAGES or len(words.meanings) < FEWEST_MEANINGS:
        return np.zeros(len(words.languages), np.int64)  # Of any two groups, one would be slight.
    rank, joiner = words.language_rank, Joiner(Skeletons.of(words.by_rank()))
    a, b = joiner.pairs.below(SIGNIFICANT / len(rank) ** 2)
    if known is not None:
        a, b = np.hstack([(a, b), rank[words.language[known.cognate_chain(words.meaning)]]])
    group = linked(a, b, np.ones(len(rank), np.int64))
    while True:
        group = joiner.joined(Groups.given(group), LENIENT).group
        joined = _with_the_slight(joiner, Groups.given(group))
        if joined.max() == group.max():
            return group[rank]
        group = joined[group]


def find_neighbourhoods(words: Words, most: int) -> Indices:
    """Each language's neighbourhood of at most so many. The likest languages are joined first."""
    if len(words.languages) <= most:
        return np.zeros(len(words.languages), np.int64)
    p, rank = PairTests.of(Skeletons.of(words.by_rank()), 1.0, 0.0).square(), words.language_rank
    nearest = np.argsort(p, axis=1, kind="stable")[:, :most]
    order = np.argsort(np.take_along_axis(p, nearest, axis=1), axis=None, kind="stable")
    return linked(order // most, nearest.take(order), np.ones(len(rank), np.int64), most)[rank]


def _with_the_slight(joiner: Joiner, groups: Groups) -> Indices:
    """For each group, once every slight one has joined the one that it is most like."""
    own = groups.members
    slight = [
        len(x) < FEWEST_LANGUAGES or np.count_nonzero(joiner.profile(x).attested) < FEWEST_MEANINGS
        for x in own
    ]
    nearest, best = np.arange(len(own)), np.full(len(own), np.inf)
    for pair in joiner.candidates(groups.group, np.zeros(len(own), np.int64)):
        for one, other in (pair, pair[::-1]):
            if slight[one]:
                p = joiner.resemblance(own[one], own[other]).p_value(USUAL_LOOKALIKES)
                if p < best[one]:
                    nearest[one], best[one] = other, p
    return linked(np.arange(len(own)), nearest, np.ones(len(own), np.int64))
