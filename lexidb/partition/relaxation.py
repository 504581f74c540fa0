"""An upper bound on the objective, from the linear relaxation with star cuts.

Let x(a, b) be 1 when two words share a set. For a centre c and leaves u, v, ..., every partition
has sum x(c, u) - sum x(u, v) <= 1: a star cut, or with two leaves a triangle. Give each cut a price
of 0 or more, and let a pair's reduced gain be its gain less the prices of the cuts that count it.
Then no partition beats the sum of the prices and the positive reduced gains. That holds for any
prices, so the bound is true whenever the work stops.

The prices come from the augmented Lagrangian method, one cut at a time. Its fractional solution is
x = clip(anchor + step * reduced gain) and starts at the best known partition, so that only the
pairs on which that partition disagrees with the gains cost any work.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexidb.lexicon.arrays import Indices, Scores
from lexidb.numeric.compiled import inlined, kernel
from lexidb.numeric.vectors import borrowed

Steps = NDArray[np.float32]

MOST_LEAVES = 12
MOST_NEAR = 128
"""The number of words, different each round, among which a star looks for leaves."""
SWEEPS = 3
NOISE = 1e-10
LONGEST_CUT = MOST_LEAVES * (MOST_LEAVES + 1) // 2
# The cells of `tally`.
CUTS, WORK = range(2)


class Cuts(NamedTuple):
    """Cut i counts `pairs[start[i]:start[i + 1]]`: the first `leaves[i]` as 1, the others as -1.

    A pair a < b is the number a * size + b.
    """

    start: Indices
    leaves: Indices
    price: Scores
    key: Indices
    pairs: NDArray[np.int32]
    seen: Indices
    """The keys of the cuts, each at its remainder. A collision only lets a cut in twice."""
    tally: Indices


class Relaxation:
    """The prices for a matrix of finite gains. `weight` is the number of words behind each row."""

    def __init__(self, gains: Scores, weight: Indices, labels: Indices) -> None:
        size = len(gains)
        pairs = np.outer(weight, weight).astype(np.float32)
        self._unit = float((gains / pairs).max())
        self._step: Steps = np.reciprocal(pairs)
        self._anchor = (labels[:, None] == labels).astype(np.float64)
        self._point = self._anchor + self._step * (gains / self._unit)
        entries = max(min(40 * size * size, 6_000_000), size * size) + LONGEST_CUT
        most = entries // 3
        start, leaves, key = np.empty((3, most + 1), dtype=np.int64)
        start[0] = 0
        seen = np.zeros(1 << min(2 * size * size, most).bit_length(), dtype=np.int64)
        tally = np.zeros(2, dtype=np.int64)
        pool = np.empty(entries, dtype=np.int32)
        self._cuts = Cuts(start, leaves, np.empty(most), key, pool, seen, tally)

    def tighten(self, labels: Indices, goal: float, rounds: int, work: float) -> tuple[float, int]:
        """Work until the bound is down to `goal` or a limit is met. Returns the bound and the work.

        `labels` is the best known partition. The bound need not fall from one call to the next.
        """
        self._cuts.tally[WORK] = 0
        step = self._step.ravel()
        anchor, point = self._anchor.ravel(), self._point.ravel()
        x = np.zeros_like(self._anchor)
        bound = _tighten(
            self._cuts, labels, step, anchor, point, x, goal / self._unit, rounds, int(work)
        )
        return bound * self._unit, int(self._cuts.tally[WORK])

    def fractions(self) -> Scores:
        """How far each two words share a set in the relaxed solution, from 0 to 1."""
        return _symmetric(self._anchor)

    def reduced_gains(self) -> Scores:
        """Going against one of these costs a partition at least that much of the last bound."""
        return _symmetric((self._point - self._anchor) / self._step * self._unit)

    def cuts(self) -> list[tuple[list[int], list[int]]]:
        """For each cut with a price, the pairs that it counts as 1 and those it counts as -1."""
        start, leaves = self._cuts.start, self._cuts.leaves
        rows = [self._cuts.pairs[start[i] : start[i + 1]] for i in range(self._cuts.tally[CUTS])]
        return [(r[: leaves[i]].tolist(), r[leaves[i] :].tolist()) for i, r in enumerate(rows)]


def _symmetric(matrix: Scores) -> Scores:
    upper = np.triu(matrix, 1)
    return upper + upper.T


@inlined
def _reprice(cuts: Cuts, cut: int, step: Steps, point: Scores) -> None:
    """Move one price to about where its cut holds with equality, or to 0."""
    first, last = np.uint64(cuts.start[cut]), np.uint64(cuts.start[cut + 1])
    middle, pairs = first + np.uint64(cuts.leaves[cut]), cuts.pairs
    excess, slope, steepest = -1.0, 0.0, 0.0
    for entry in range(first, last):
        pair = np.uint32(pairs[entry])
        x = min(max(point[pair], 0.0), 1.0)
        excess += x if entry < middle else -x
        slope += step[pair] * (x == point[pair])
        steepest += step[pair]
    if abs(excess) < 1e-13 or (excess < 0 and cuts.price[cut] == 0):
        return
    change = max(excess / (slope if slope > 0 else steepest), -cuts.price[cut])
    after = -1.0
    for entry in range(first, last):
        pair = np.uint32(pairs[entry])
        sign = 1.0 if entry < middle else -1.0
        after += sign * min(max(point[pair] - sign * change * step[pair], 0.0), 1.0)
    if after * excess < 0:
        change *= excess / (excess - after)
    cuts.price[cut] += change
    for entry in range(first, last):
        pair = np.uint32(pairs[entry])
        point[pair] -= (change if entry < middle else -change) * step[pair]


@inlined
def _add(cuts: Cuts, star: Indices, leaves: int, step: Steps, point: Scores, x: Scores) -> None:
    """Add and price the cut with centre `star[0]`, unless it is there or there is no room."""
    size, cut = len(x), cuts.tally[CUTS]
    entry, key = cuts.start[cut], star[0] + 1
    for leaf in range(1, leaves + 1):
        mixed = (star[leaf] + 1) * 6364136223846793005
        key += (mixed ^ (mixed >> 29)) * 1442695040888963407 >> 17
    slot = key & (len(cuts.seen) - 1)
    if cuts.seen[slot] == key or entry + LONGEST_CUT > len(cuts.pairs):
        return
    for i in range(leaves):
        for j in range(i + 1, leaves + 1):
            cuts.pairs[entry] = min(star[i], star[j]) * size + max(star[i], star[j])
            entry += 1
    cuts.seen[slot] = cuts.key[cut] = key
    cuts.start[cut + 1], cuts.leaves[cut], cuts.price[cut] = entry, leaves, 0.0
    cuts.tally[CUTS] += 1
    _reprice(cuts, cut, step, point)
    entry = cuts.start[cut]
    for i in range(leaves):
        for j in range(i + 1, leaves + 1):
            x[star[i], star[j]] = x[star[j], star[i]] = min(max(point[cuts.pairs[entry]], 0.0), 1.0)
            entry += 1
    cuts.tally[WORK] += 20 * leaves * leaves


@inlined
def _grow(
    x: Scores, near: NDArray[np.uint32], count: int, worth: Scores, star: Indices, leaves: int
) -> int:
    """Add to a star the words of `near` that raise its excess most. Returns its leaves, or 0."""
    centre, excess = np.uint32(star[0]), -1.0
    for place in range(count):
        worth[place] = x[centre, near[place]]
    for leaf in range(1, MOST_LEAVES + 1):
        newest, most, best = np.uint32(star[leaf]), 0.0, 0
        excess += x[centre, newest]
        for earlier in range(1, leaf):
            excess -= x[star[earlier], newest]
        for place in range(count):
            worth[place] -= x[newest, near[place]] + (near[place] == newest)
            most = max(most, worth[place])
        if leaf == leaves:
            if most <= max(2 * excess, NOISE) or leaves == MOST_LEAVES:
                break
            while worth[best] < most:
                best += 1
            leaves += 1
            star[leaves] = near[best]
    return leaves if excess > NOISE else 0


@kernel
def _separate(
    cuts: Cuts, labels: Indices, step: Steps, point: Scores, x: Scores, work: int
) -> None:
    """Grow a violated star from each pair on which x differs from the known partition."""
    size, (cuts, step, point, x) = len(x), borrowed((cuts, step, point, x))
    near, star = np.zeros(size, np.uint32), np.zeros(size + 1, np.int64)
    worth = np.zeros(size)
    for word in range(size):
        count, other = 0, cuts.tally[WORK] % size
        for _ in range(size):
            other = other + 1 if other + 1 < size else 0
            near[count] = other
            count += x[word, other] > 0 and count < MOST_NEAR
        for other in range(size if cuts.tally[WORK] < work else 0):
            star[0], star[1], star[2], leaves = word, other, word, 1
            if labels[word] != labels[other]:
                if x[word, other] < NOISE:
                    continue
            elif other == word or x[word, other] > 1 - NOISE:
                continue
            else:  # The two are leaves: look for a centre that holds both.
                most, leaves = 0.0, 2
                for place in range(count):
                    both = x[word, near[place]] + x[other, near[place]]
                    if both > most:
                        most, star[0] = both, near[place]
                cuts.tally[WORK] += count // 2
                if most - x[word, other] < 1 + NOISE:
                    continue
            leaves = _grow(x, near, count, worth, star, leaves)
            cuts.tally[WORK] += count * max(leaves, 2) // 2 + 10
            if leaves:
                _add(cuts, star, leaves, step, point, x)


@kernel
def _drop_free_cuts(cuts: Cuts) -> float:
    """Keep the cuts that have a price, and return the sum of those prices."""
    kept, entry, total = 0, 0, 0.0
    for cut in range(cuts.tally[CUTS]):
        if cuts.price[cut] <= 0:
            cuts.seen[cuts.key[cut] & (len(cuts.seen) - 1)] = 0
            continue
        first, last = cuts.start[cut], cuts.start[cut + 1]
        cuts.start[kept], cuts.leaves[kept] = entry, cuts.leaves[cut]
        cuts.price[kept], cuts.key[kept] = cuts.price[cut], cuts.key[cut]
        for old in range(first, last):
            cuts.pairs[entry] = cuts.pairs[old]
            entry += 1
        total += cuts.price[kept]
        kept += 1
    cuts.start[kept], cuts.tally[CUTS] = entry, kept
    return total


@kernel
def _tighten(
    cuts: Cuts,
    labels: Indices,
    step: Steps,
    anchor: Scores,
    point: Scores,
    x: Scores,
    goal: float,
    rounds: int,
    work: int,
) -> float:
    """`point` is anchor + step * reduced gain, kept for the pairs a < b. `x` is working room."""
    cuts, labels, step, point, x = borrowed((cuts, labels, step, point, x))
    size, bound = len(labels), np.inf
    for _ in range(rounds):
        for a in range(size):
            for b in range(a + 1, size):
                x[a, b] = x[b, a] = min(max(point[a * size + b], 0.0), 1.0)
        _separate(cuts, labels, step, point, x, work)
        for _ in range(SWEEPS):
            for cut in range(cuts.tally[CUTS]):
                _reprice(cuts, cut, step, point)
        cuts.tally[WORK] += 2 * size * size + 5 * SWEEPS * cuts.start[cuts.tally[CUTS]]
        bound = _drop_free_cuts(cuts)
        for a in range(size):
            for pair in range(a * size + a + 1, a * size + size):
                pull = point[pair] - anchor[pair]
                bound += max(pull, 0.0) / step[pair]
                anchor[pair] = min(max(point[pair], 0.0), 1.0)
                point[pair] = anchor[pair] + pull
        if bound <= goal or cuts.tally[WORK] >= work:
            break
    return bound
