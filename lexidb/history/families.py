"""Which languages are worth comparing with each other: a list's families, found cheaply.

To split a family would lose its cognates, while to join two only costs time, since the detector is
trained on mixtures. So every doubt is settled by joining.
"""

import numpy as np

from lexidb.history.kinship import POINTS, SIGNIFICANT, p_values
from lexidb.history.skeletons import BASE, DEPTH, Skeletons
from lexidb.lexicon.arrays import Indices, Judgements, Words, ranks
from lexidb.partition.connected import linked

FEWEST_LANGUAGES = 8
FEWEST_MEANINGS = 50
"""A group with fewer of either is too slight to be called unrelated. It joins the likest."""
FALSE_JOINS, FALSE_JOINS_OF_TWO = 0.1, 0.5
"""The chance that a group is joined to an unrelated one. Among many it is lower, or they chain."""


def find_families(words: Words, known: Judgements | None = None) -> Indices:
    """Each language's family. They are numbered in the alphabetical order of their languages.

    Languages that are plainly related form groups. Then each group's typical words stand for it,
    which shows older kinship, and groups are joined for as long as any seem related.
    """
    rank, skeletons = _in_alphabetical_order(words)
    count = len(rank)
    plain = SIGNIFICANT / count**2
    a, b = np.nonzero(p_values(skeletons, plain) < plain)
    if known is not None:
        a, b = np.hstack([(a, b), rank[words.language[known.cognate_chain(words.meaning)]]])
    family = linked(a, b, np.ones(count, np.int64))
    while family.max() and (joined := _join(skeletons, family)).max() < family.max():
        family = joined[family]
    return family[rank]


def shown_relatives(words: Words, related: np.ndarray) -> Indices:
    """Each language's group, where every doubt is settled by parting.

    Two languages are in one if they are flagged as `related` or pass the test of kinship, and
    two groups are if their typical words pass it.
    """
    rank, skeletons = _in_alphabetical_order(words)
    a, b = np.nonzero(related)
    group, typical = linked(rank[a], rank[b], np.ones(len(rank), np.int64)), False
    while group.max():
        tested = _typical(skeletons, group) if typical else skeletons
        wanted = SIGNIFICANT / (tested.count * (tested.count - 1) // 2)
        a, b = np.nonzero(p_values(tested, wanted) < wanted)
        a, b = (a, b) if typical else (group[a], group[b])
        joined = linked(a, b, np.ones(group.max() + 1, np.int64))
        if typical and joined.max() == group.max():
            break
        group, typical = joined[group], True
    return group[rank]


def find_neighbourhoods(words: Words, most: int) -> Indices:
    """Each language's neighbourhood of at most so many. The likest languages are joined first."""
    if len(words.languages) <= most:
        return np.zeros(len(words.languages), np.int64)
    rank, skeletons = _in_alphabetical_order(words)
    nearest = np.argsort(p := p_values(skeletons), axis=1, kind="stable")[:, :most]
    order = np.argsort(np.take_along_axis(p, nearest, axis=1), axis=None, kind="stable")
    return linked(order // most, nearest.take(order), np.ones(len(rank), np.int64), most)[rank]


def _in_alphabetical_order(words: Words) -> tuple[Indices, Skeletons]:
    """The languages' ranks, and their skeletons by those. Then no order of rows sways a tie."""
    rank, own = ranks(words.languages), Skeletons.of(words)
    return rank, Skeletons(own.count, rank[own.language], own.meaning, own.skeleton)


def _join(skeletons: Skeletons, family: Indices) -> Indices:
    """Join each group to the one that it is most like, if that is enough or if it is slight."""
    typical = _typical(skeletons, family)
    p = p_values(typical) + np.eye(typical.count)
    nearest, groups = p.argmin(axis=1), np.arange(typical.count)
    others = typical.count - 1
    joins = p[groups, nearest] * others < max(FALSE_JOINS, FALSE_JOINS_OF_TWO / others)
    if not joins.any():
        joins = np.bincount(family) < FEWEST_LANGUAGES
        joins |= np.bincount(typical.language, minlength=typical.count) < FEWEST_MEANINGS
    return linked(groups[joins], nearest[joins], np.ones(typical.count, np.int64))


def _typical(skeletons: Skeletons, family: Indices) -> Skeletons:
    """For each group and meaning, the skeleton that earns most points from the group's others."""
    own = skeletons.shortened(DEPTH)
    group = family[own.language]
    place, points = own.meaning * skeletons.count + group, np.zeros(len(group), np.int64)
    for depth, more in enumerate(np.diff(POINTS, prepend=0).tolist(), 1):
        keys = place * BASE**DEPTH + own.skeleton // BASE ** (DEPTH - depth)
        _, which, counts = np.unique(keys, return_inverse=True, return_counts=True)
        points += more * counts[which]
    # A tie goes by a scrambled order, so that it favours no sound.
    order = np.lexsort(((own.skeleton + place) * 2654435761 % 65521, -points, place))
    best = order[np.diff(place[order], prepend=-1) != 0]
    return Skeletons(int(family.max()) + 1, group[best], own.meaning[best], own.skeleton[best])
