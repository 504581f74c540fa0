"""From a tree without a root to one that can be drawn, and the groups that its branches make."""

from collections.abc import Callable

from lexidb.history.trees.joining import Unrooted
from lexidb.lexicon.arrays import NOWHERE
from lexidb.lexicon.trees import Node

Group = int
"""Some languages, a bit for each."""
_Branches = dict[int, dict[int, float]]
"""For each node, its neighbours and how far away they are."""


def splits(tree: Unrooted) -> list[Group]:
    """For each inner branch, the languages on the side that lacks the first language."""
    groups = _groups(_walk(_branches(tree), 0), len(tree.neighbours) // 2 + 1)
    first = int(tree.neighbours[0, 0])
    return [own for node, own in groups.items() if own.bit_count() > 1 and node not in (0, first)]


def rooted(tree: Unrooted, outgroup: Group, support: Callable[[Group], float | None]) -> list[Node]:
    """On the branch of the outgroup, if there is one, and else halfway along the longest path."""
    branches, count = _branches(tree), len(tree.neighbours) // 2 + 1
    root = len(branches)
    node, before, length = (
        _outgroups_branch(branches, count, outgroup) if outgroup else _midpoint(branches, count)
    )
    whole = branches[node].pop(before)
    del branches[before][node]
    branches[root] = {node: length, before: whole - length}
    branches[node][root], branches[before][root] = length, whole - length
    groups = _groups(_walk(branches, root), count)
    nodes: list[Node] = []
    waiting = [(root, NOWHERE, NOWHERE, 0.0)]
    while waiting:
        node, above, parent, length = waiting.pop()
        children = branches[node].keys() - {above}
        for child in sorted(children, key=lambda x: (-groups[x].bit_count(), -groups[x])):
            waiting.append((child, node, len(nodes), branches[node][child]))
        divides = 1 < groups[node].bit_count() < count - 1
        language = node if node < count else None
        nodes.append(Node(parent, length, language, support(groups[node]) if divides else None))
    return nodes


def _branches(tree: Unrooted) -> _Branches:
    rows = enumerate(zip(tree.neighbours.tolist(), tree.lengths.tolist(), strict=True))
    return {
        node: {other: length for other, length in zip(*own, strict=True) if other != NOWHERE}
        for node, own in rows
    }


def _walk(branches: _Branches, start: int) -> dict[int, tuple[int, float]]:
    """For each node, the one before it on the way from `start`, and the length of that way."""
    reached, order = {start: (NOWHERE, 0.0)}, [start]
    for node in order:
        for other, length in branches[node].items():
            if other not in reached:
                reached[other] = (node, reached[node][1] + length)
                order.append(other)
    return reached


def _groups(walk: dict[int, tuple[int, float]], languages: int) -> dict[int, Group]:
    """The languages at and beyond each node."""
    groups = {node: (node < languages) << node for node in walk}
    for node, (before, _) in list(walk.items())[:0:-1]:
        groups[before] |= groups[node]
    return groups


def _midpoint(branches: _Branches, languages: int) -> tuple[int, int, float]:
    """The two ends of its branch, and how far it is from the first."""
    end = 0
    for _ in range(2):  # The farthest language from any other is one end of the longest path.
        way = _walk(branches, end)
        end = max((way[x][1], x) for x in range(languages) if x != end)[1]
    half, node = way[end][1] / 2, end
    while way[way[node][0]][1] > half:
        node = way[node][0]
    return node, way[node][0], min(way[node][1] - half, branches[node][way[node][0]])


def _outgroups_branch(
    branches: _Branches, languages: int, outgroup: Group
) -> tuple[int, int, float]:
    way = _walk(branches, next(x for x in range(languages) if not outgroup >> x & 1))
    node = next(node for node, own in _groups(way, languages).items() if own == outgroup)
    return node, way[node][0], branches[node][way[node][0]] / 2
