"""One tree from many: it has every group that most of them have, and else follows their mean."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from lexidb.history.trees.joining import Unrooted, join
from lexidb.history.trees.rooting import Group, rooted, splits
from lexidb.lexicon.arrays import Scores
from lexidb.lexicon.trees import Node

_AT_ONCE = 2000
_SHORTEST = 0.001
"""An inner branch that only the sounds speak for has this length, so that it is not lost."""


def consensus(trees: Sequence[Unrooted], distances: Scores, outgroup: Group = 0) -> list[Node]:
    """Its branches are as long as the distances say. An outgroup always has one of its own."""
    count = len(distances)
    everyone = (1 << count) - 1

    def as_split(group: Group) -> Group:
        return everyone ^ group if group & 1 else group

    votes = Counter(split for tree in trees for split in splits(tree))
    given = as_split(outgroup)
    firm = {
        own for own, n in votes.items() if 2 * n > len(trees) and own & given in (0, own, given)
    }
    # Neighbour joining finds each branch that is four times as long as any error in a distance.
    guide = _parted(votes, votes.values(), count)
    guide += 5 * (guide.max() + 1) * _parted(firm | {given}, [1] * (len(firm) + 1), count)
    tree = join(guide, distances, np.arange(count))
    inner = tree.lengths[count:]
    inner[(tree.neighbours[count:] >= count) & (inner < _SHORTEST)] = _SHORTEST
    return rooted(tree, outgroup, lambda group: votes[as_split(group)] / max(len(trees), 1))


def _parted(groups: Iterable[Group], weights: Iterable[int], count: int) -> Scores:
    """For each two languages, the weight of the groups that have just one of them."""
    total, size = np.zeros((count, count)), count // 8 + 1
    pairs = zip(groups, weights, strict=False)
    while some := list(islice(pairs, _AT_ONCE)):
        bits = np.frombuffer(b"".join(own.to_bytes(size, "little") for own, _ in some), np.uint8)
        inside = np.unpackbits(bits.reshape(-1, size), axis=1, count=count, bitorder="little")
        weighted = inside.T * np.array([weight for _, weight in some], np.float32)
        total += weighted @ (1 - inside).astype(np.float32)  # Whole numbers add up exactly.
    return total + total.T
