"""Iterated local search: good sets quickly, with no proof.

Words move to the set that pulls them most and sets merge, until nothing gains. Then a kick
disturbs the sets around one word, they settle again, and a change for the worse is undone.
Gains are integers here, so that sums are exact and a move can be undone without drift.
"""

import numpy as np

from lexidb.lexicon.arrays import Indices, Scores
from lexidb.numeric.compiled import inlined, kernel
from lexidb.numeric.vectors import borrowed

# The rows of `sets`. ORDER lists the sets in use, then the empty ones; PLACE is its inverse.
# STALE is a stack of the sets that changed since they were last looked at; STACKED marks them.
LABEL, SIZE, ORDER, PLACE, STALE, STACKED, SAVED, SCRATCH = range(8)
# The cells of `tally`. HELD is the word that may not move, or -1.
VALUE, IN_USE, STALE_COUNT, HELD, WORK, RANDOM = range(6)
SPEED = 3
"""How many of the operations counted in `tally` make one step of the work limit."""


def improve(
    gains: Scores, labels: Indices, kicks: int, work: float, seed: int = 0
) -> tuple[Indices, int]:
    """Sets at least as good as `labels`, and the steps that they took. The gains are finite.

    It stops after `kicks` kicks in a row that gain nothing, or after about `work` steps.
    """
    size = len(gains)
    scale = min(2.0**44 / np.abs(gains).max(), 2.0**61 / np.abs(gains).sum())
    # Each pair pays one unit more than it can win by rounding, so that a tie joins nothing.
    weights = np.rint(gains * scale).astype(np.int64) - 1
    np.fill_diagonal(weights, 0)
    sets = np.zeros((8, size + 1), dtype=np.int64)
    sets[[LABEL, ORDER, PLACE]] = np.arange(size + 1)
    sets[SIZE, :size] = 1
    sets[SAVED, :size] = np.unique(labels, return_inverse=True)[1]
    pull = np.zeros((size + 1, size), dtype=np.int64)
    pull[:size] = weights
    tally = np.array([0, size, 0, -1, 0, seed + 1])
    _search(weights, pull, sets, tally, int(kicks), int(work * SPEED))
    found = np.unique(sets[LABEL, :size], return_inverse=True)[1]
    return found, int(tally[WORK]) // SPEED + 4 * size * size


@inlined
def _random(tally: Indices, below: int) -> int:
    tally[RANDOM] = tally[RANDOM] * 48271 % 2147483647
    return tally[RANDOM] % below


@inlined
def _mark(sets: Indices, tally: Indices, label: int) -> None:
    if not sets[STACKED, label]:
        sets[STACKED, label] = 1
        sets[STALE, tally[STALE_COUNT]] = label
        tally[STALE_COUNT] += 1


@inlined
def _place(sets: Indices, label: int, place: int) -> None:
    other, old = sets[ORDER, place], sets[PLACE, label]
    sets[ORDER, place], sets[PLACE, label] = label, place
    sets[ORDER, old], sets[PLACE, other] = other, old


@kernel
def _move(
    weights: Indices, pull: Indices, sets: Indices, tally: Indices, word: int, target: int
) -> None:
    """`pull[s, w]` is the sum of the weights between word w and the words of set s."""
    source = sets[LABEL, word]
    if source == target:
        return
    tally[VALUE] += pull[target, word] - pull[source, word]
    for other in range(len(weights)):
        pull[source, other] -= weights[word, other]
    for other in range(len(weights)):
        pull[target, other] += weights[word, other]
    sets[LABEL, word] = target
    sets[SIZE, target] += 1
    sets[SIZE, source] -= 1
    if sets[SIZE, target] == 1:
        _place(sets, target, tally[IN_USE])
        tally[IN_USE] += 1
    if sets[SIZE, source] == 0:
        tally[IN_USE] -= 1
        _place(sets, source, tally[IN_USE])
    _mark(sets, tally, target)
    _mark(sets, tally, source)
    tally[WORK] += len(weights) // 2 + 20


@kernel
def _settle(weights: Indices, pull: Indices, sets: Indices, tally: Indices) -> None:
    """Move words out of, into and along with each changed set, while that gains."""
    size = len(weights)
    while tally[STALE_COUNT]:
        tally[STALE_COUNT] -= 1
        label = sets[STALE, tally[STALE_COUNT]]
        sets[STACKED, label] = 0
        if sets[SIZE, label] == 0:
            continue
        tally[WORK] += 3 * size + sets[SIZE, label] * tally[IN_USE]
        for word in range(size):
            best = sets[LABEL, word]
            if (best == label or pull[label, word] > pull[best, word]) and word != tally[HELD]:
                most = pull[best, word]
                for place in range(tally[IN_USE] + 1):
                    if pull[sets[ORDER, place], word] > most:
                        best = sets[ORDER, place]
                        most = pull[best, word]
                if best != sets[LABEL, word]:
                    _move(weights, pull, sets, tally, word, best)
        if sets[STACKED, label]:
            continue
        for place in range(tally[IN_USE]):
            sets[SCRATCH, sets[ORDER, place]] = 0
        for word in range(size):
            sets[SCRATCH, sets[LABEL, word]] += pull[label, word]
        best, sets[SCRATCH, label] = label, 0
        for place in range(tally[IN_USE]):
            if sets[SCRATCH, sets[ORDER, place]] > sets[SCRATCH, best]:
                best = sets[ORDER, place]
        for word in range(size if best != label else 0):
            if sets[LABEL, word] == label:
                _move(weights, pull, sets, tally, word, best)


@kernel
def _kick(weights: Indices, pull: Indices, sets: Indices, tally: Indices) -> None:
    """Send a word to a new set or to one with a word like it: alone, or with some company."""
    size = len(weights)
    word, start = _random(tally, size), _random(tally, size)
    home, target = sets[LABEL, word], sets[ORDER, tally[IN_USE]]
    choice = _random(tally, 12)
    friend, friends = word, 0
    for other in range(size if choice % 3 else 0):
        if weights[word, other] > 0 and sets[LABEL, other] != home:
            sets[SCRATCH, friends] = other
            friends += 1
    if friends:
        friend = sets[SCRATCH, start % friends]
        target = sets[LABEL, friend] if choice % 3 == 1 else target
    company = choice // 3
    for other in range(size):
        weight, mate = weights[word, other], sets[LABEL, other] == home
        if company == 0:
            follows = other == friend
        elif company == 1:
            follows = weight > 0 and weights[friend, other] >= 0
        elif company == 2:
            follows = mate and (friends > 0 or weight > weights[start, other])
        else:
            follows = weight * sets[SIZE, sets[LABEL, other]] > pull[sets[LABEL, other], other] > 0
        if follows or other == word:
            _move(weights, pull, sets, tally, other, target)
    tally[HELD] = word
    tally[WORK] += 4 * size


@kernel
def _search(
    weights: Indices, pull: Indices, sets: Indices, tally: Indices, kicks: int, work: int
) -> None:
    size, (weights, pull, sets, tally) = len(weights), borrowed((weights, pull, sets, tally))
    for word in range(size):
        _move(weights, pull, sets, tally, word, sets[SAVED, word])
    for word in range(size):
        _mark(sets, tally, sets[LABEL, word])
    _settle(weights, pull, sets, tally)
    fruitless = 0
    while fruitless < kicks and tally[WORK] < work:
        best = tally[VALUE]
        for word in range(size):
            sets[SAVED, word] = sets[LABEL, word]
        _kick(weights, pull, sets, tally)
        _settle(weights, pull, sets, tally)
        _mark(sets, tally, sets[LABEL, tally[HELD]])
        tally[HELD] = -1
        _settle(weights, pull, sets, tally)
        fruitless = 0 if tally[VALUE] > best else fruitless + 1
        if tally[VALUE] < best:
            for word in range(size):
                if sets[LABEL, word] != sets[SAVED, word]:
                    _move(weights, pull, sets, tally, word, sets[SAVED, word])
            while tally[STALE_COUNT]:
                tally[STALE_COUNT] -= 1
                sets[STACKED, sets[STALE, tally[STALE_COUNT]]] = 0
