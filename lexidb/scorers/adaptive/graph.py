"""What the other words of a meaning say about a pair."""

import numpy as np

from lexidb.jit import kernel
from lexidb.scorers.adaptive.batches import Batch
from lexidb.scorers.adaptive.lanes import LANES, Floats, load, plus_product, spread, store
from lexidb.scorers.adaptive.network import probability
from lexidb.words import Indices

_LOGIT, _CHANCE, _FRIENDS, _KIN, _VIA_FRIENDS, _TURNED, _BOTH_FRIENDS, _COMMON, _VIA_KIN = range(9)
_RIVAL, _LINKAGE, _HEIGHT, _SIZE = range(9, 13)
_PLANES = 13
_ROWS = 22
_SURE = 6.0
"""Logits are cut off here, so that no pair outweighs all others."""


@kernel
def _mix(planes: Floats, n: int, weights: int, values: int, out: int) -> None:
    """The product of two planes. Small weights are left out."""
    side = planes.shape[1]
    for i in range(n):
        row = (out * side + i) * side
        for j in range(0, n, LANES):
            store(planes, row + j, spread(0.0))
        for k in range(n):
            if planes[weights, i, k] > 1e-3:
                weight, source = spread(planes[weights, i, k]), (values * side + k) * side
                for j in range(0, n, LANES):
                    total = plus_product(load(planes, row + j), weight, load(planes, source + j))
                    store(planes, row + j, total)


@kernel
def _cluster(planes: Floats, n: int, lists: Indices) -> None:
    """Average linkage, by chains of nearest neighbours.

    Notes for each two words the linkage at which they join, and the size of each one's cluster.
    """
    size, following, chain = lists[0], lists[1], lists[2]
    for i in range(n):
        size[i], following[i] = 1, -1
    chain[0], depth = 0, 0
    while size[0] < n:
        i = chain[depth]
        nearest = chain[depth - 1] if depth else -1
        link = planes[_LINKAGE, i, nearest] if depth else -1.0
        for k in range(n):
            if planes[_LINKAGE, i, k] > link and size[k] and k != i:
                nearest, link = k, planes[_LINKAGE, i, k]
        if not depth or nearest != chain[depth - 1]:
            depth += 1
            chain[depth] = nearest
            continue
        i, j = min(i, nearest), max(i, nearest)
        x = last = i
        while x >= 0:
            y = j
            while y >= 0:
                planes[_HEIGHT, x, y] = planes[_HEIGHT, y, x] = link
                planes[_SIZE, x, y], planes[_SIZE, y, x] = size[i], size[j]
                y = following[y]
            last, x = x, following[x]
        share = size[j] / (size[i] + size[j])
        for k in range(n):
            planes[_LINKAGE, i, k] += share * (planes[_LINKAGE, j, k] - planes[_LINKAGE, i, k])
            planes[_LINKAGE, k, i] = planes[_LINKAGE, i, k]
        following[last], size[i], size[j], depth = j, size[i] + size[j], 0, max(depth - 2, 0)


@kernel
def _survey(planes: Floats, n: int, language: Indices, words: Floats) -> None:
    """Weigh each word's friends and kin, and find its best partners and each pair's rival."""
    for i in range(n):
        degree = friends = best = second = 0.0
        kin = 0.01
        for k in range(n):
            chance = planes[_CHANCE, i, k]
            degree, friends, kin = degree + chance, friends + chance**2, kin + planes[_KIN, i, k]
            if k != i:
                best, second = max(best, chance), max(second, min(best, chance))
        words[0, i], words[1, i], words[2, i] = degree, best, second
        for k in range(n):
            planes[_FRIENDS, i, k] = planes[_CHANCE, i, k] ** 2 / friends
            planes[_KIN, i, k] /= kin
            rival = -0.5
            for other in range(max(k - 3, 0), min(k + 4, n)):  # Synonyms lie side by side.
                if language[other] == language[k] and other != k and other != i:
                    rival = max(rival, planes[_CHANCE, i, other])
            planes[_RIVAL, i, k] = rival


@kernel
def _describe(planes: Floats, n: int, words: Floats, out: Floats, pair: int) -> None:
    mean = 0.0
    for i in range(n):
        mean += (words[0, i] - 1) / (n * (n - 1))
    for first in range(n):
        for second in range(first + 1, n):
            i, j = (first, second) if words[0, first] <= words[0, second] else (second, first)
            common = planes[_COMMON, i, j]
            out[0, pair] = mean
            out[1, pair] = planes[_BOTH_FRIENDS, i, j]
            out[2, pair] = common / (planes[_COMMON, i, i] + planes[_COMMON, j, j] - common)
            out[3, pair] = planes[_HEIGHT, i, j]
            for side in range(2):  # First the word with fewer likely cognates, then the other.
                out[4 + side, pair] = planes[_VIA_FRIENDS, i, j]
                out[6 + side, pair] = common / words[0, i]
                out[8 + side, pair] = planes[_VIA_KIN, i, j]
                out[10 + side, pair] = planes[_VIA_KIN, i, i]
                out[12 + side, pair] = planes[_RIVAL, i, j]
                out[14 + side, pair] = words[1 + (planes[_CHANCE, i, j] >= words[1, i]), i]
                out[16 + side, pair] = (words[0, i] - 1) / (n - 1)
                out[18 + side, pair] = planes[_SIZE, i, j]
                out[20 + side, pair] = words[0, i]
                i, j = j, i
            pair += 1


@kernel
def _lay_out(planes: Floats, n: int, pairs: Floats, pair: int) -> None:
    for i in range(n):
        planes[_LOGIT, i, i], planes[_CHANCE, i, i], planes[_KIN, i, i] = _SURE, 1, 0
        for j in range(i + 1, n):
            planes[_LOGIT, i, j] = planes[_LOGIT, j, i] = pairs[0, pair]
            planes[_CHANCE, i, j] = planes[_CHANCE, j, i] = pairs[1, pair]
            planes[_LINKAGE, i, j] = planes[_LINKAGE, j, i] = pairs[1, pair]
            planes[_KIN, i, j] = planes[_KIN, j, i] = pairs[2, pair]
            pair += 1


def neighbourhood(batch: Batch, language: Indices, logits: Floats, kinship: Floats) -> Floats:
    """Describe each pair by its place in the graph of its group's logits.

    A word's friends are its likely cognates. Its kin are the words of closely related languages,
    weighted by `kinship`. A pair's rival is the best pair that a synonym would give.
    """
    pairs = np.stack([np.clip(logits, -_SURE, _SURE), probability(logits), kinship])
    side = -(-max(map(len, batch.groups)) // LANES) * LANES
    planes = np.zeros((_PLANES, side, side), np.float32)
    words, lists = np.empty((3, side), np.float32), np.empty((3, side), np.int64)
    out = np.empty((_ROWS, len(logits)), np.float32)
    for group, start in zip(batch.groups, batch.start.tolist(), strict=False):
        n = len(group)
        _lay_out(planes, n, pairs, start)
        _survey(planes, n, language[group], words)
        _mix(planes, n, _FRIENDS, _LOGIT, _VIA_FRIENDS)
        planes[_TURNED, :n, :n] = planes[_VIA_FRIENDS, :n, :n].T
        _mix(planes, n, _FRIENDS, _TURNED, _BOTH_FRIENDS)
        _mix(planes, n, _CHANCE, _CHANCE, _COMMON)
        _mix(planes, n, _KIN, _CHANCE, _VIA_KIN)
        _cluster(planes, n, lists)
        _describe(planes, n, words, out, start)
    np.log(out[18:], out=out[18:])
    return out
