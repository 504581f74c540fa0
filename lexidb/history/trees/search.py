"""Climbing to a likelier tree: each part is cut off in turn, and put back where it fits best.

What lies behind a node, as one of its neighbours sees it, is computed when it is first needed.
"""

from typing import NamedTuple

import numpy as np

from lexidb.history.trees.joining import Unrooted
from lexidb.history.trees.likelihood import SHORTEST, Classes, best_length, gain, meet
from lexidb.lexicon.arrays import NOWHERE, Floats, Indices, Scores
from lexidb.numeric.compiled import inlined, kernel

_RADIUS = 5
"""A part moves by at most so many branches at a time."""
_HOPELESS, _PROMISING = 60.0, 12.0
"""In log-likelihood below a part's own place: a way not to follow, and a place worth fitting."""
_GAIN = 0.05
_ROUNDS = 12


class _State(NamedTuple):
    neighbours: Indices
    lengths: Scores
    leads: Floats
    """Those of the languages, and then three rows for each other node: one a neighbour."""
    fresh: Indices
    stack: Indices


def climb(start: Unrooted, leads: Floats, classes: Classes) -> Unrooted:
    """`leads` has a row for each of three or more languages."""
    languages, nodes = len(leads), len(start.neighbours)
    rows = np.empty((languages + 3 * (nodes - languages), leads.shape[1]), np.float32)
    rows[:languages] = leads
    fresh = (np.arange(len(rows)) < languages).astype(np.int64)
    stack = np.zeros((2 * nodes, 2), np.int64)
    tree = Unrooted(start.neighbours.copy(), start.lengths.clip(10 * SHORTEST, 2))
    _climb(_State(*tree, rows, fresh, stack), classes)
    return tree


@kernel
def _climb(state: _State, classes: Classes) -> None:
    neighbours, _, leads, _, _ = state
    order = np.zeros((len(neighbours), 2), np.int64)
    work = np.zeros(leads.shape[1], np.float32)
    unsettled = np.zeros(len(neighbours), np.int64)
    for _ in range(2):
        _fit_lengths(state, classes, order)
    for turn in range(_ROUNDS):
        moves = 0
        for node in order[:, 0]:
            if neighbours[node, 1] != NOWHERE and unsettled[node] >= turn:
                for side in range(3):
                    moves += _move(state, classes, node, side, work, unsettled, turn + 1)
        _fit_lengths(state, classes, order)
        if not moves:
            break


@kernel
def _fit_lengths(state: _State, classes: Classes, order: Indices) -> None:
    """Each in turn. `order` gets each node, and the one before it, in a walk around the tree."""
    neighbours, lengths, leads, _, stack = state
    stack[0, 0], stack[0, 1], waiting, done = 0, NOWHERE, 1, 0
    while waiting:
        waiting -= 1
        node, before = stack[waiting, 0], stack[waiting, 1]
        order[done, 0], order[done, 1], done = node, before, done + 1
        for other in neighbours[node]:
            if other != NOWHERE and other != before:
                stack[waiting, 0], stack[waiting, 1], waiting = other, node, waiting + 1
    for at in range(1, done):
        a, b = order[at, 0], order[at, 1]
        side_a, side_b = _side(neighbours, a, b), _side(neighbours, b, a)
        ends = leads[_behind(state, classes, a, b)], leads[_behind(state, classes, b, a)]
        length = best_length(ends[0], ends[1], lengths[a, side_a], classes, 4)
        _connect(state, a, side_a, b, side_b, length)


@kernel
def _move(
    state: _State,
    classes: Classes,
    node: int,
    side: int,
    work: Floats,
    unsettled: Indices,
    turn: int,
) -> int:
    """Try the part that hangs from one side of a node elsewhere. Gives 1 if it has moved."""
    neighbours, lengths, leads, _, _ = state
    left, right = (side + 1) % 3, (side + 2) % 3
    top, a, b = neighbours[node, side], neighbours[node, left], neighbours[node, right]
    stem, to_a, to_b = lengths[node, side], lengths[node, left], lengths[node, right]
    part = leads[_behind(state, classes, top, node)]
    _connect(state, a, _side(neighbours, a, node), b, _side(neighbours, b, node), to_a + to_b)
    meet(
        leads[_behind(state, classes, a, b)],
        to_a,
        leads[_behind(state, classes, b, a)],
        to_b,
        classes,
        work,
    )
    here, moved = gain(work, part, stem, classes), 0
    x, y = _best_branch(state, classes, a, b, part, stem, here, work)
    if x != NOWHERE:
        whole = lengths[x, _side(neighbours, x, y)]
        near, far = leads[_behind(state, classes, x, y)], leads[_behind(state, classes, y, x)]
        to_x, to_y, hung = max(whole / 2, SHORTEST), max(whole / 2, SHORTEST), stem
        meet(part, hung, far, to_y, classes, work)
        to_x = best_length(work, near, to_x, classes, 3)
        meet(part, hung, near, to_x, classes, work)
        to_y = best_length(work, far, to_y, classes, 3)
        meet(near, to_x, far, to_y, classes, work)
        hung = best_length(work, part, hung, classes, 3)
        there = gain(work, part, hung, classes) + gain(near, far, to_x + to_y, classes)
        if there - gain(near, far, whole, classes) > here + _GAIN:
            for end in (a, b, x, y):
                for other in neighbours[end]:
                    if other != NOWHERE:
                        unsettled[other] = turn
            unsettled[node] = turn
            a, b, to_a, to_b, stem, moved = x, y, to_x, to_y, hung, 1
    side_a, side_b = _side(neighbours, a, b), _side(neighbours, b, a)
    neighbours[node, left], neighbours[node, right] = a, b
    _connect(state, node, left, a, side_a, to_a)
    _connect(state, node, right, b, side_b, to_b)
    _connect(state, node, side, top, _side(neighbours, top, node), stem)
    return moved


@kernel
def _best_branch(
    state: _State,
    classes: Classes,
    a: int,
    b: int,
    part: Floats,
    stem: float,
    here: float,
    work: Floats,
) -> tuple[int, int]:
    """The other branch near a-b at whose middle the part fits best, if any is promising."""
    neighbours, lengths, leads, _, _ = state
    ways = np.zeros((2 * _RADIUS + 2, 3), np.int64)
    ways[0, 0], ways[0, 1], ways[1, 0], ways[1, 1], waiting = a, b, b, a, 2
    best, best_x, best_y = here - _PROMISING, NOWHERE, NOWHERE
    while waiting:
        waiting -= 1
        x, before, steps = ways[waiting, 0], ways[waiting, 1], ways[waiting, 2] + 1
        for side in range(3):
            y, half = neighbours[x, side], lengths[x, side] / 2
            if y != NOWHERE and y != before:
                near, far = (
                    leads[_behind(state, classes, x, y)],
                    leads[_behind(state, classes, y, x)],
                )
                meet(near, half, far, half, classes, work)
                fit = gain(work, part, stem, classes)
                if fit > best:
                    best, best_x, best_y = fit, x, y
                if steps < _RADIUS and fit > here - _HOPELESS:
                    ways[waiting, 0], ways[waiting, 1], ways[waiting, 2] = y, x, steps
                    waiting += 1
    return best_x, best_y


@kernel
def _behind(state: _State, classes: Classes, node: int, viewer: int) -> int:
    """The row of the leads at a node, from all that is not on the side of one neighbour."""
    neighbours, lengths, leads, fresh, stack = state
    stack[0, 0], stack[0, 1] = node, viewer
    waiting = 1 - fresh[_row(neighbours, node, viewer)]
    while waiting:
        own, other = stack[waiting - 1, 0], stack[waiting - 1, 1]
        side = _side(neighbours, own, other)
        left, right = (side + 1) % 3, (side + 2) % 3
        a, b = neighbours[own, left], neighbours[own, right]
        row_a, row_b = _row(neighbours, a, own), _row(neighbours, b, own)
        if fresh[row_a] and fresh[row_b]:
            row = _row(neighbours, own, other)
            to_a, to_b = lengths[own, left], lengths[own, right]
            meet(leads[row_a], to_a, leads[row_b], to_b, classes, leads[row])
            fresh[row], waiting = 1, waiting - 1
        else:
            stack[waiting, 0], stack[waiting, 1] = b if fresh[row_a] else a, own
            waiting += 1
    return _row(neighbours, node, viewer)


@kernel
def _connect(state: _State, a: int, side_a: int, b: int, side_b: int, length: float) -> None:
    """Make a branch, and forget all that was computed across the one that was there."""
    neighbours, lengths, _, fresh, stack = state
    neighbours[a, side_a], neighbours[b, side_b] = b, a
    lengths[a, side_a] = lengths[b, side_b] = length
    stack[0, 0], stack[0, 1], stack[1, 0], stack[1, 1], waiting = a, b, b, a, 2
    while waiting:
        waiting -= 1
        node, before = stack[waiting, 0], stack[waiting, 1]
        if neighbours[node, 1] == NOWHERE:
            continue
        for other in neighbours[node]:
            if other != before and fresh[_row(neighbours, node, other)]:
                fresh[_row(neighbours, node, other)] = 0
                stack[waiting, 0], stack[waiting, 1], waiting = other, node, waiting + 1


@inlined
def _side(neighbours: Indices, node: int, other: int) -> int:
    return 0 if neighbours[node, 0] == other else 1 if neighbours[node, 1] == other else 2


@inlined
def _row(neighbours: Indices, node: int, viewer: int) -> int:
    languages = len(neighbours) // 2 + 1
    if node < languages:
        return node
    return languages + 3 * (node - languages) + _side(neighbours, node, viewer)
