"""Where some languages stand in a tree. They are given as flags, in the order of its tips."""

from collections.abc import Sequence

import numpy as np

from lexidb.history.trees.joining import Unrooted
from lexidb.history.trees.rooting import rooted
from lexidb.lexicon.arrays import NOWHERE, Indices
from lexidb.lexicon.trees import FamilyTree, Node


class Branches:
    def __init__(self, nodes: Sequence[Node]) -> None:
        """Each node is followed by all that is below it, and a fork has two branches."""
        self._nodes, self.parent = nodes, np.array([own.parent for own in nodes])
        is_tip = np.array([own.language is not None for own in nodes])
        self.after = np.arange(1, len(nodes) + 1)
        """For each node, the first that is not below it."""
        for node in range(len(nodes) - 1, 0, -1):
            self.after[self.parent[node]] = max(self.after[[self.parent[node], node]])
        tips = np.append(0, np.cumsum(is_tip))
        self._first, self._end = tips[:-1], tips[self.after]

    def counts(self, flags: np.ndarray) -> Indices:
        """How many of them each node has below it."""
        before = np.append(0, np.cumsum(flags))
        return np.asarray(before[self._end] - before[self._first])

    def below(self, node: int) -> np.ndarray:
        tips = np.arange(self._end[0])
        return np.asarray((self._first[node] <= tips) & (tips < self._end[node]))

    def lowest_above(self, flags: np.ndarray) -> int:
        """Their last common ancestor."""
        counts = self.counts(flags)
        return int(np.flatnonzero(counts == counts[0])[-1])

    def origins(self, having: np.ndarray, known: np.ndarray) -> Indices:
        """The highest nodes below which all the `known` languages are among those `having` it."""
        counts = self.counts(having)
        is_whole = (counts == self.counts(known)) & (counts > 0)
        return np.flatnonzero(is_whole & ~np.append(is_whole, False)[self.parent])

    def smallest_side(self, flags: np.ndarray) -> np.ndarray:
        """Of any branch, since the root may be in the wrong place."""
        inside = self.below(self.lowest_above(flags))
        sizes = (self._end - self._first) * (self.counts(flags) == 0)
        outside = ~self.below(int(sizes.argmax()))
        return outside if sizes.any() and outside.sum() < inside.sum() else inside

    def rooted_above(self, node: int) -> list[Node]:
        """The same tree, with its root on the branch that leads to a node."""
        nodes = self._nodes
        tips = [at for at, own in enumerate(nodes) if own.language is not None]
        forks = [at for at, own in enumerate(nodes) if at and own.language is None]
        number = {at: new for new, at in enumerate(tips + forks)}
        tree = Unrooted(np.full((len(number), 3), NOWHERE), np.zeros((len(number), 3)))
        other, support = int(self.after[1]), dict[int, float | None]()
        for at, (parent, length, _, share) in enumerate(nodes):
            own = self._bits(at)
            support[own] = support[own ^ self._bits(0)] = share
            if at in (0, other):
                continue
            parent, length = (parent, length) if parent else (other, length + nodes[other].length)
            for a, b in ((at, parent), (parent, at)):
                side = np.count_nonzero(tree.neighbours[number[a]] != NOWHERE)
                tree.neighbours[number[a], side], tree.lengths[number[a], side] = number[b], length
        found = FamilyTree(rooted(tree, self._bits(node), support.__getitem__))
        return found.numbered(FamilyTree(list(nodes)).languages).nodes

    def _bits(self, node: int) -> int:
        return (1 << int(self._end[node])) - (1 << int(self._first[node]))
