"""Neighbour joining (Saitou and Nei 1987), rooted halfway along the longest path.

Distances may be undefined (NaN). Two nodes are joined only if they have a distance, and every
branch length comes from distances that are defined. With none undefined this is the usual method.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from lexidb.evaluate.ranking import Flags
from lexidb.lexicon.arrays import Scores

MAX_LANGUAGES = 3000
"""The work grows with the cube of their number."""

_Branches = dict[int, dict[int, float]]
"""For each node, its neighbours and how far away they are. The languages are the first nodes."""


class TooFewDistances(Exception):
    """The distances that are defined do not settle a tree."""


class Node(NamedTuple):
    parent: int
    length: float
    language: int | None


def neighbour_joining(distances: Scores) -> list[Node]:
    """The tree of two or more languages, in preorder. The root is first, with parent -1."""
    branches = _join(distances)
    root = _add_midpoint(branches, len(distances))
    sizes: dict[int, int] = defaultdict(int)
    for node, (parent, _) in reversed(_walk(branches, root).items()):
        sizes[node] += node < len(distances)
        sizes[parent] += sizes[node]
    nodes: list[Node] = []
    waiting = [(root, -1, -1, 0.0)]
    while waiting:
        node, above, parent, length = waiting.pop()
        children = sorted(branches[node].keys() - {above}, key=lambda x: (-sizes[x], -x))
        waiting += [(child, node, len(nodes), branches[node][child]) for child in children]
        nodes.append(Node(parent, length, node if node < len(distances) else None))
    return nodes


def comparable(distances: Scores) -> list[int]:
    """Languages that all have distances: the one lacking most is dropped until none lacks any."""
    undefined = np.isnan(distances)
    lacking, kept = undefined.sum(axis=1), np.ones(len(distances), np.bool_)
    while (lacking * kept).any():
        worst = len(kept) - 1 - int((lacking * kept)[::-1].argmax())
        kept[worst] = False
        lacking -= undefined[worst]
    return np.flatnonzero(kept).tolist()


def _join(distances: Scores) -> _Branches:
    """The first `size` rows and columns are for the nodes that have yet to be joined."""
    matrix, lacking = np.nan_to_num(distances), np.isnan(distances)
    np.fill_diagonal(matrix, 0)
    np.fill_diagonal(lacking, False)
    nodes = list(range(len(distances)))
    branches: _Branches = defaultdict(dict)
    for size in range(len(nodes), 2, -1):
        d, undefined = matrix[:size, :size], lacking[:size, :size]
        i, j, others = _neighbours(d, undefined, last=size == 3 < len(distances))
        to_i = float(d[i, j] + (d[i] - d[j])[others].sum() / max(1, others.sum())) / 2
        # A branch that would be negative is 0, and its sister makes up the pair's distance.
        between = max(0.0, float(d[i, j]))
        length, new = min(max(0.0, to_i), between), 2 * len(distances) - size
        _connect(branches, nodes[i], new, length)
        _connect(branches, nodes[j], new, between - length)
        known = ~undefined[[i, j]]
        beyond = (d[[i, j]] - [[to_i], [d[i, j] - to_i]]) * known
        merged = beyond.sum(axis=0) / np.maximum(known.sum(axis=0), 1)
        merged[i] = 0
        for square, row in ((d, merged), (undefined, ~known.any(axis=0))):
            square[i] = square[:, i] = row
            square[j] = square[-1]
            square[:, j] = square[:, -1]
        nodes[i], nodes[j] = new, nodes[size - 1]
    if lacking[0, 1]:
        raise TooFewDistances
    _connect(branches, nodes[0], nodes[1], max(0.0, float(matrix[0, 1])))
    return branches


def _neighbours(d: Scores, undefined: Flags, last: bool) -> tuple[int, int, Flags]:
    """The two nodes to join next, and the others that have a distance to both.

    There must be such another, except at the `last` join, when the tree's shape is settled.
    """
    a, b = np.nonzero(undefined)
    sums = d.sum(axis=1)
    if len(a):
        # In a node's sum, and only there, an undefined distance counts as usual for its two ends.
        means = sums / np.maximum(len(d) - 1 - np.bincount(a, minlength=len(d)), 1)
        sums += np.bincount(a, means[a] + means[b] - means.mean(), len(d))
    criterion = d - sums[:, None] / (len(d) - 2)
    criterion -= sums / (len(d) - 2)
    criterion[a, b] = np.inf
    np.fill_diagonal(criterion, np.inf)
    for _ in range(len(d)):
        i, j = sorted(divmod(int(criterion.argmin()), len(d)))
        others = ~(undefined[i] | undefined[j])
        others[[i, j]] = False
        if (last or others.any()) and criterion[i, j] < np.inf:
            return i, j, others
        criterion[i, j] = criterion[j, i] = np.inf
    raise TooFewDistances


def _connect(branches: _Branches, a: int, b: int, length: float) -> None:
    branches[a][b] = branches[b][a] = length


def _walk(branches: _Branches, start: int) -> dict[int, tuple[int, float]]:
    """For each node, the one before it on the way from `start`, and the length of that way."""
    reached, order = {start: (-1, 0.0)}, [start]
    for node in order:
        for other, length in branches[node].items():
            if other not in reached:
                reached[other] = (node, reached[node][1] + length)
                order.append(other)
    return reached


def _add_midpoint(branches: _Branches, languages: int) -> int:
    end = 0
    for _ in range(2):  # The farthest language from any other is one end of the longest path.
        way = _walk(branches, end)
        end = max((way[x][1], x) for x in range(languages) if x != end)[1]
    half, node = way[end][1] / 2, end
    while way[way[node][0]][1] > half:
        node = way[node][0]
    before, root = way[node][0], len(branches)
    del branches[node][before], branches[before][node]
    _connect(branches, before, root, half - way[before][1])
    _connect(branches, node, root, way[node][1] - half)
    return root
