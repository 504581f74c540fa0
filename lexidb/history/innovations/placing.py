"""Innovations on the branches of a tree. `tips` has its languages, or -1 for one with no words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from lexidb.history.innovations.sounds import Shared
from lexidb.history.trees.branches import Branches
from lexidb.lexicon.arrays import Indices

_KEPT = 0.5
"""A new word is a branch's if this share of its languages have it. The rest have lost it again."""


class Placed(NamedTuple):
    shared: Shared
    languages: Indices
    origins: int
    """How often it must have happened, if the tree is right."""
    node: int | None
    """None if these languages are no branch."""

    @property
    def weight(self) -> float:
        return round(self.shared.rarity / self.origins, 3)


def placed(tree: Branches, tips: Indices, innovations: Iterable[Shared]) -> Iterator[Placed]:
    """One that is in several branches is given for each of those, and once as a conflict."""
    for own in innovations:
        having, known = _at_tips(own, tips)
        if having.sum() < 2:
            continue
        origins, lowest = tree.origins(having, known), tree.lowest_above(having)
        is_word = own.kind == "replacement"
        if is_word and having.sum() >= _KEPT * tree.counts(known)[lowest]:
            origins = np.array([lowest])
        if len(origins) > 1:
            yield Placed(own, tips[having], len(origins), None)
        for node in origins.tolist():
            if (group := having & tree.below(node)).sum() > 1:
                yield Placed(own, tips[group], len(origins), tree.lowest_above(group))


def likeliest_root(tree: Branches, tips: Indices, changes: Iterable[Shared]) -> int:
    """The node above which a root lets most changes happen only once, or 0 if it is there now."""
    merit = np.zeros(len(tree.parent))
    for own in changes:
        having, known = _at_tips(own, tips)
        (inside, count), (others, rest) = (
            (tree.counts(x), x.sum()) for x in (having, known & ~having)
        )
        if min(count, rest) < 2:
            continue
        if len(nodes := np.flatnonzero((inside == count) & (others == 0))):
            merit[nodes[-1] + 1 : tree.after[nodes[-1]]] -= own.rarity
        elif len(nodes := np.flatnonzero((inside == 0) & (others == rest))):
            merit[nodes[0] : tree.after[nodes[0]]] += own.rarity
    return int(merit.round(6).argmax())


def _at_tips(own: Shared, tips: Indices) -> tuple[np.ndarray, np.ndarray]:
    return own.having[tips] & (tips >= 0), own.known[tips] & (tips >= 0)
