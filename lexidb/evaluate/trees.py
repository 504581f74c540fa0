"""How far one tree is from another, over the languages that both have."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexidb.evaluate.ranking import Flags
from lexidb.lexicon.arrays import pair_count


class TreeShape(NamedTuple):
    """A tree whose nodes follow their parents."""

    parents: Sequence[int]
    languages: Sequence[Sequence[int]]
    """Those that stand at each node."""

    def groups(self, count: int) -> Flags:
        """For each node, which of so many languages are at or under it."""
        found = np.zeros((len(self.parents), count), np.bool_)
        for node in reversed(range(len(found))):
            found[node, list(self.languages[node])] = True
            if node:
                found[self.parents[node]] |= found[node]
        return found


class Agreement(NamedTuple):
    languages: int
    quartets: int
    """How many sets of four languages the reference resolves into two pairs."""
    distance: float
    """The share of those that the tree does not resolve alike."""
    groups: int
    found: int
    """Of the reference's groups, those that a branch of the tree sets apart."""
    contradicted: list[bool]
    """For each node of the tree, whether a group of the reference rules its branch out."""


def agreement(tree: TreeShape, reference: TreeShape, count: int) -> Agreement:
    """Neither root counts."""
    ours, theirs = tree.groups(count), reference.groups(count)
    common = ours[0] & theirs[0]
    ours, theirs, size = ours[:, common], theirs[:, common], int(common.sum())
    our_forks, their_forks = _forks(tree.parents, ours), _forks(reference.parents, theirs)
    quartets = _resolved_alike(their_forks, their_forks)
    sides = np.unique(theirs ^ theirs[:, :1], axis=0)
    sides = sides[(sides.sum(axis=1) > 1) & (sides.sum(axis=1) < size - 1)]
    both = ours.astype(np.float32) @ sides.T.astype(np.float32)
    only_ours, only_theirs = ours.sum(axis=1)[:, None] - both, sides.sum(axis=1) - both
    neither = size - both - only_ours - only_theirs
    same = (only_ours + only_theirs == 0) | (both + neither == 0)
    return Agreement(
        size,
        quartets,
        1 - _resolved_alike(our_forks, their_forks) / quartets if quartets else 0.0,
        len(sides),
        int(same.any(axis=0).sum()),
        ((both > 0) & (only_ours > 0) & (only_theirs > 0) & (neither > 0)).any(axis=1).tolist(),
    )


def _forks(parents: Sequence[int], groups: Flags) -> list[np.ndarray]:
    """For each node that parts the languages three ways or more, its parts. Stacked by number."""
    parts, by_number = defaultdict(list), defaultdict(list)
    for node in range(1, len(groups)):
        parts[parents[node]].append(groups[node])
    for node, group in enumerate(groups):
        own = np.flatnonzero(group & ~np.any(parts[node], axis=0))
        ways = [x for x in (*parts[node], ~group) if x.any()]
        ways += list(own[:, None] == np.arange(len(group)))
        if len(ways) > 2:
            by_number[len(ways)].append(ways)
    return [np.array(forks, np.float32) for forks in by_number.values()]


def _resolved_alike(ours: list[np.ndarray], theirs: list[np.ndarray]) -> int:
    """A quartet ab|cd shows at two forks: where a and b go one way, and c and d each another, and
    the other way round. For each two forks, such quartets follow from how their parts overlap."""
    total = 0
    for fork in (fork for forks in theirs for fork in forks):
        for forks in ours:
            both = (forks.reshape(-1, fork.shape[1]) @ fork.T).astype(np.int64)
            both = both.reshape(len(forks), -1, len(fork))
            in_row, in_column = _without_own(both, 2), _without_own(both, 1)
            rest = fork.shape[1] - in_row - in_column - both
            apart = rest**2 - _without_own(in_row**2, 1) - _without_own(in_column**2, 2)
            apart += _without_own(_without_own(both**2, 1), 2)
            total += int((pair_count(both) * (apart // 2)).sum())
    return total // 2


def _without_own(values: np.ndarray, axis: int) -> np.ndarray:
    return np.asarray(values.sum(axis=axis, keepdims=True) - values)
