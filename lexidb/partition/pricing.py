"""A depth-first search for the sets that gain more than their words' prices: their profit.

The words are sorted by language, and a set takes them in that order. A branch ends when even the
most promising word of each later language could not lift its profit above the floor.
"""

from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import Indices, Scores
from lexidb.numeric.compiled import kernel

MOST_SETS = 40_000


class Found(NamedTuple):
    sets: list[tuple[int, ...]]
    profits: Scores
    complete: bool
    """False if the search ran out of work or of room."""
    work: int


class Pricer:
    def __init__(self, gains: Scores, language: Indices, room: Indices) -> None:
        """`language` ascends, and `room` is for each language."""
        self._gains, self._language, self._room = gains, language, room
        self._depth = int(room.sum())
        self._promise = np.zeros(len(gains))
        for later, most in enumerate(room.tolist()):
            best = np.sort(gains[:, language == later].clip(min=0), axis=1)[:, -most:]
            self._promise += best.sum(axis=1) * (language < later)

    def best(self, prices: Scores, work: float, quickly: bool) -> Found:
        """For each word, the most profitable set that begins with it, if any has a profit.

        `quickly` looks only at sets whose words lose nothing with the first, which proves nothing.
        """
        return self._search(prices, 0.0, True, 0.0 if quickly else -np.inf, work)

    def above(self, prices: Scores, floor: float, work: float) -> Found:
        """Every set with a profit above `floor` in which each word gains from the others."""
        return self._search(prices, floor, False, -np.inf, work)

    def _search(self, prices: Scores, floor: float, best: bool, least: float, work: float) -> Found:
        most = len(prices) if best else MOST_SETS
        sets, profits = np.empty((most + 1, self._depth + 1), dtype=np.int64), np.empty(most + 1)
        problem = self._gains, self._language, self._room, self._promise
        tally = np.zeros(2, np.int64)
        _search(*problem, prices, floor, best, least, int(work), sets, profits, tally)
        count, used = tally.tolist()
        found = [tuple(row[1 : row[0] + 1]) for row in sets[:count].tolist()]
        return Found(found, profits[:count], count <= most and used <= int(work), used)


@kernel
def _each_gains(gains: Scores, chosen: Indices, size: int) -> bool:
    for i in range(size):
        total = 0.0
        for j in range(size):
            total += gains[chosen[i], chosen[j]]
        if total <= 0:
            return False
    return True


@kernel
def _search(
    gains: Scores,
    language: Indices,
    room: Indices,
    promise: Scores,
    prices: Scores,
    lowest: float,
    best_only: bool,
    least_from_first: float,
    work: int,
    sets: Indices,
    profits: Scores,
    tally: Indices,
) -> None:
    """Fill `sets`, each row a size and then words. `tally` gets their number and the steps taken.

    At each depth, `words` may join the chosen words, and would add `adds` to their `profit`.
    `promise` is the most that a word can gain from the words of later languages.
    """
    size, deepest = len(gains), sets.shape[1]
    words, adds = np.zeros((deepest, size), np.int64), np.zeros((deepest, size))
    ends, turn = np.zeros(deepest, np.int64), np.zeros(deepest, np.int64)
    chosen, profit = np.zeros(deepest, np.int64), np.zeros(deepest)
    tops = np.zeros(len(room))
    for word in range(size):
        words[0, word], adds[0, word] = word, -prices[word]
    ends[0] = size
    depth, count, used, floor, row = 0, 0, 0, lowest, 0
    while depth >= 0 and used <= work and count < len(sets):
        place = turn[depth]
        if place == ends[depth]:
            depth -= 1
            continue
        if depth == 0:
            floor, row = lowest, count
        turn[depth] += 1
        word = chosen[depth] = words[depth, place]
        total = profit[depth] + adds[depth, place]
        if depth and total > floor and (best_only or _each_gains(gains, chosen, depth + 1)):
            floor, row = (total, row) if best_only else (floor, count)
            sets[row, 0], profits[row], count = depth + 1, total, row + 1
            for i in range(depth + 1):
                sets[row, i + 1] = chosen[i]
        own, left = language[word], room[language[word]]
        for i in range(depth + 1):
            left -= language[chosen[i]] == own
        first = place + 1
        while left == 0 and first < ends[depth] and language[words[depth, first]] == own:
            first += 1
        for later in range(own, len(room)):
            tops[later] = 0.0
        for i in range(first, ends[depth]):
            other = words[depth, i]
            hope = adds[depth, i] + gains[word, other] + promise[other]
            if hope > tops[language[other]]:
                tops[language[other]] = hope
        used += ends[depth] - place + 10
        spare = total - floor + left * tops[own]
        for later in range(own + 1, len(room)):
            spare += room[later] * tops[later]
        if spare <= 0:
            continue
        kept = 0
        for i in range(first, ends[depth]):
            other = words[depth, i]
            add = adds[depth, i] + gains[word, other]
            wanted = depth > 0 or gains[word, other] >= least_from_first
            if wanted and spare - tops[language[other]] + add + promise[other] > 0:
                words[depth + 1, kept], adds[depth + 1, kept] = other, add
                kept += 1
        depth += 1
        ends[depth], turn[depth], profit[depth] = kept, 0, total
    tally[0], tally[1] = count, used
