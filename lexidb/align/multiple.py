"""Aligning all the words of a cognate set, as consistently as can be with each pair's chances."""

from typing import NamedTuple

import numpy as np

from lexidb.align.posteriors import Factors, Sounds, posteriors
from lexidb.align.traceback import DIAGONAL, LEFT, NONE, UP, best_path
from lexidb.lexicon.arrays import Floats, Indices
from lexidb.numeric.compiled import kernel
from lexidb.numeric.vectors import borrowed

EVEN = 0.05
"""Two sounds gain from sharing a column if their chance of it is higher."""
NEARNESS = 6
"""A pair of words counts by its likeness to this power, so a word is placed by its nearest."""
MOST_CONSULTED = 150
"""Of a larger set's words, each is compared with only the first so many."""
MOST_REFINED = 60
"""In a set with more distinct words, one word sways little, and only groups are aligned again."""
ROUNDS = 3
_ORDER = np.array([UP, DIAGONAL, LEFT])
"""On a tie a gap goes as late as it can, since endings are lost most often."""
_OUT, _OLD, _NEW = range(3)


class Sets(NamedTuple):
    start: Indices
    """Word i has the sounds from start[i] up to start[i + 1]."""
    first: Indices
    """Set i has the words from first[i] up to first[i + 1],"""
    fixed: Indices
    """of which so many come first, and are aligned already."""
    basic: Indices
    """Of each sound."""


def align_sets(sounds: Sounds, sets: Sets, factors: Factors, columns: Indices) -> None:
    """Fill in each sound's column. Words are added one by one. Then, until nothing changes, each
    word, and each group of words that has a sound in some column, is aligned again with the rest.
    """
    side = int(np.diff(sets.start).max()) + 1
    _align_all(sounds, sets, factors, np.empty((3, side, side, 3)), columns)


@kernel
def _align_all(
    sounds: Sounds, sets: Sets, factors: Factors, work: np.ndarray, columns: Indices
) -> None:
    sounds, sets, factors, work, columns = borrowed((sounds, sets, factors, work, columns))
    for number in range(len(sets.fixed)):
        first, end, fixed = sets.first[number], sets.first[number + 1], sets.fixed[number]
        size, origin, count = end - first, sets.start[first], sets.start[end] - sets.start[first]
        side, start = np.zeros(size, np.int64), np.zeros(size + 1, np.int64)
        consulted = sets.start[min(end, first + MOST_CONSULTED)] - origin
        gains, own = np.zeros((count, consulted), np.float32), columns[origin : origin + count]
        for word in range(size):
            start[word + 1] = sets.start[first + word + 1] - origin
            b, m = start[word], start[word + 1] - start[word]
            for other in range(min(word, MOST_CONSULTED)):
                a, n = start[other], start[other + 1] - start[other]
                posteriors(sounds, factors, origin + a, n, origin + b, m, work, gains, origin)
                _weigh(gains, sets.basic[origin:], a, n, b, m)
        for word in range(size):
            if word >= fixed:
                for at in range(start[word], start[word + 1]):
                    own[at] = at - start[word]
                side[word] = _NEW
                if word:
                    _join(gains, start, side, own)
            side[word] = _OLD
        for _ in range(ROUNDS if size > 2 else 0):
            if not _refine(gains, start, side, fixed, own):
                break


@kernel
def _weigh(gains: Floats, basic: Indices, a: int, n: int, b: int, m: int) -> None:
    """From two words' chances to their gains."""
    likeness = 0.0
    for y in range(b, b + m):
        for x in range(a, a + n):
            likeness += gains[y, x] * (1.0 if basic[x] == basic[y] else 0.5)
    weight = (likeness / max(n, m)) ** NEARNESS + 1e-6
    for y in range(b, b + m):
        for x in range(a, a + n):
            gains[y, x] = (gains[y, x] - EVEN) * weight
            if y < gains.shape[1]:
                gains[x, y] = gains[y, x]


@kernel
def _refine(gains: Floats, start: Indices, side: Indices, fixed: int, columns: Indices) -> int:
    changes, size, column = 0, len(side), 0
    for word in range(fixed, size if size <= MOST_REFINED else fixed):
        side[word] = _NEW
        changes += _join(gains, start, side, columns)
        side[word] = _OLD
    while size > 3 and not fixed:
        having = 0
        for word in range(size):
            for at in range(start[word], start[word + 1]):
                if columns[at] == column:
                    side[word], having = _NEW, having + 1
        if not having:
            break
        if 1 < having < size - 1:
            changes += _join(gains, start, side, columns)
        for word in range(size):
            side[word] = _OLD
        column += 1
    return changes


@kernel
def _join(gains: Floats, start: Indices, side: Indices, columns: Indices) -> int:
    """Align the _OLD words' columns with the _NEW words'. Gives whether any sound has moved."""
    width = 0
    for word in range(len(side)):
        if side[word] != _OUT:
            width = max(width, columns[start[word + 1] - 1] + 1)
    # For each side: its sounds, and each column's number among those that the side uses.
    sounds, rank = np.zeros((3, start[-1]), np.int64), np.zeros((3, width + 1), np.int64)
    counts = np.zeros((2, 3), np.int64)
    tokens, used = counts[0], counts[1]
    for word in range(len(side)):
        own = side[word]
        for at in range(start[word], start[word + 1] if own != _OUT else start[word]):
            sounds[own, tokens[own]], rank[own, columns[at]] = at, 1
            tokens[own] += 1
    for own in (_OLD, _NEW):
        for column in range(width):
            rank[own, column], used[own] = used[own], used[own] + rank[own, column]
    against = np.zeros((used[_OLD] + 1, used[_NEW] + 1))
    old_sounds, numbers = sounds[_OLD, : tokens[_OLD]], np.zeros(tokens[_OLD], np.uint64)
    for i in range(len(old_sounds)):
        numbers[i] = rank[_OLD, columns[old_sounds[i]]]
    for b in sounds[_NEW, : tokens[_NEW]]:
        with_others, totals = gains[b], against[:, rank[_NEW, columns[b]]]
        for i in range(len(old_sounds)):
            if old_sounds[i] < len(with_others):
                totals[numbers[i]] += with_others[np.uint64(old_sounds[i])]
            elif b < len(with_others):
                totals[numbers[i]] += gains[old_sounds[i], b]
            else:
                break
    table, path = np.zeros(against.shape), np.zeros((5, 2 * width + 1), np.int32)
    for i in range(width):
        path[0, i] = i
    old, new, upper, lower = path[0, : used[_OLD]], path[0, : used[_NEW]], path[3], path[4]
    for step in range(best_path(old, new, against, _ORDER, 0.0, False, table, upper, lower)):
        if upper[step] != NONE:
            path[_OLD, upper[step]] = step
        if lower[step] != NONE:
            path[_NEW, lower[step]] = step
    moved = False
    for own in (_OLD, _NEW):
        for at in sounds[own, : tokens[own]]:
            column = path[own, rank[own, columns[at]]]
            moved, columns[at] = moved or column != columns[at], column
    return int(moved)
