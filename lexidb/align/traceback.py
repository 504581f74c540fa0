"""Best alignments themselves, where the scoring kernels give only their scores."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexidb.lexicon.arrays import Codes, Floats, Indices, Scores
from lexidb.numeric.compiled import inlined, kernel
from lexidb.numeric.vectors import (
    WIDE,
    aligned_floats,
    borrowed,
    load_wide,
    maximum,
    splat_wide,
    store,
    where_equal,
)

DIAGONAL, LEFT, UP = 0, 1, 2
ORDERS = np.array(
    [
        (DIAGONAL, LEFT, UP),
        (DIAGONAL, UP, LEFT),
        (LEFT, DIAGONAL, UP),
        (LEFT, UP, DIAGONAL),
        (UP, LEFT, DIAGONAL),
        (UP, DIAGONAL, LEFT),
    ]
)
"""Which step wins a tie, from the words' ends. Training takes these in turn, to favour none."""
LATE_GAPS = ORDERS[4:5]
"""Endings are lost most often."""
NONE = -1
"""The position of a gap. Letters that end with the gap's symbol thus give that for it."""

Table = NDArray[np.floating]


class Rules(NamedTuple):
    orders: Indices = LATE_GAPS
    """Pairs take these in turn."""
    opening: float = 0.0
    """Added once to each run of gaps. It is not above 0."""
    local: bool = False


class PairColumns(NamedTuple):
    """Pair i has the columns from start[i] up to start[i + 1]: two positions among the letters."""

    start: Indices
    upper: Codes
    lower: Codes

    def spread(self, values: np.ndarray) -> np.ndarray:
        """A value for each pair, repeated for each of its columns."""
        return np.repeat(values, np.diff(self.start))


def trace(
    letters: np.ndarray, starts: Indices, a: Indices, b: Indices, scores: Table, rules: Rules
) -> PairColumns:
    """Align each word a with its b. The last row and column of `scores` are for the gap."""
    lengths = starts[a + 1] - starts[a], starts[b + 1] - starts[b]
    upper, lower = np.empty((2, int(lengths[0].sum() + lengths[1].sum())), np.int32)
    found = PairColumns(np.zeros(len(a) + 1, np.int64), upper, lower)
    table = np.zeros([own.max(initial=0) + 1 for own in lengths], scores.dtype)
    if scores.dtype == np.float32 and rules.orders is LATE_GAPS and not any(rules[1:]):
        _trace_in_lanes(letters, starts, a, b, scores, aligned_floats(3, *table.shape, WIDE), found)
    else:
        _trace_all(letters, starts, a, b, scores, rules, table, found)
    return PairColumns(
        found.start, upper[: found.start[-1]].copy(), lower[: found.start[-1]].copy()
    )


def align_pairs(
    words: Sequence[Sequence[int]], pairs: Indices, scores: Scores
) -> tuple[Indices, Indices]:
    """The columns of the pairs' alignments, each two symbol numbers, and where each pair's end."""
    letters = np.array([*(letter for word in words for letter in word), len(scores) - 1])
    starts = np.cumsum([0, *map(len, words)], dtype=np.int64)
    table = np.ascontiguousarray(scores, dtype=np.float64)
    a, b = np.ascontiguousarray(pairs.T)
    columns = trace(letters, starts, a, b, table, Rules(ORDERS))
    return np.column_stack([letters[columns.upper], letters[columns.lower]]), columns.start[1:]


@kernel
def _trace_in_lanes(
    letters: np.ndarray,
    starts: Indices,
    a: Indices,
    b: Indices,
    scores: Floats,
    work: Floats,
    out: PairColumns,
) -> None:
    """As `_trace_all` by the default rules, with a pair in each lane. It is the detector's case."""
    letters, scores, work, out = borrowed((letters, scores, work, out))
    gains, table, steps, path = work[0], work[1], work[2], np.zeros(work[0].size, np.int32)
    symbols = np.zeros((2, max(gains.shape[0], gains.shape[1]), WIDE), np.uint32)
    symbols[0, 0], symbols[1, 0] = scores.shape[0] - 1, scores.shape[1] - 1
    for first in range(0, len(a), WIDE):
        lanes, m, n = min(WIDE, len(a) - first), 0, 0
        for lane in range(lanes):
            x, y = a[first + lane], b[first + lane]
            m, n = max(m, starts[x + 1] - starts[x]), max(n, starts[y + 1] - starts[y])
        for lane in range(lanes):
            for side, word, length in ((0, a[first + lane], m), (1, b[first + lane], n)):
                for i in range(length):
                    at = min(starts[word] + i, len(letters) - 1)
                    symbols[side, i + 1, lane] = letters[np.uint64(at)]
        for i in range(m + 1):
            for j in range(n + 1):
                for lane in range(WIDE):
                    gains[i, j, lane] = scores[symbols[0, i, lane], symbols[1, j, lane]]
        _fill_lanes(gains, m, n, table, steps)
        for lane in range(lanes):
            x, y = starts[a[first + lane]], starts[b[first + lane]]
            i, j, count = starts[a[first + lane] + 1] - x, starts[b[first + lane] + 1] - y, 0
            while i + j:
                step = steps[np.uint64(i), np.uint64(j), lane]
                i, j = i - (step != LEFT), j - (step != UP)
                path[np.uint64(2 * count)] = (x + i + 1) * (step != LEFT) + NONE
                path[np.uint64(2 * count + 1)], count = (y + j + 1) * (step != UP) + NONE, count + 1
            end = out.start[first + lane + 1] = out.start[first + lane] + count
            for back in range(count):
                column = np.uint64(end - 1 - back)
                out.upper[column], out.lower[column] = path[2 * back], path[2 * back + 1]


@inlined
def _fill_lanes(gains: Floats, m: int, n: int, table: Floats, steps: Floats) -> None:
    """Needleman-Wunsch, noting each cell's step. Row 0 and column 0 of `gains` are for gaps."""
    row, best = table.shape[1] * WIDE, splat_wide(table, 0)
    go_up, go_left = splat_wide(table, UP), splat_wide(table, LEFT)
    store(table, 0, best)
    for j in range(WIDE, (n + 1) * WIDE, WIDE):
        best = best + load_wide(gains, j)
        store(table, j, best)
        store(steps, j, go_left)
    for i in range(row, (m + 1) * row, row):
        skip, diagonal = load_wide(gains, i), load_wide(table, i - row)
        best = diagonal + skip
        store(table, i, best)
        store(steps, i, go_up)
        for j in range(WIDE, (n + 1) * WIDE, WIDE):
            above = load_wide(table, i - row + j)
            up, left = above + skip, best + load_wide(gains, j)
            best, diagonal = maximum(maximum(diagonal + load_wide(gains, i + j), up), left), above
            step = where_equal(best, left, go_left, splat_wide(table, DIAGONAL))
            store(table, i + j, best)
            store(steps, i + j, where_equal(best, up, go_up, step))


@kernel
def _trace_all(
    letters: np.ndarray,
    starts: Indices,
    a: Indices,
    b: Indices,
    scores: Table,
    rules: Rules,
    table: Table,
    out: PairColumns,
) -> None:
    letters, scores, rules, table, out = borrowed((letters, scores, rules, table, out))
    for pair in range(len(a)):
        x, y, first = starts[a[pair]], starts[b[pair]], out.start[pair]
        one, other = letters[x : starts[a[pair] + 1]], letters[y : starts[b[pair] + 1]]
        upper, lower = out.upper[first:], out.lower[first:]
        order = rules.orders[pair % len(rules.orders)]
        count = best_path(
            one, other, scores, order, rules.opening, rules.local, table, upper, lower
        )
        for column in range(count):
            upper[column] += x * (upper[column] != NONE)
            lower[column] += y * (lower[column] != NONE)
        out.start[pair + 1] = first + count


@inlined
def best_path(
    a: np.ndarray,
    b: np.ndarray,
    scores: Table,
    order: Indices,
    opening: float,
    local: bool,
    table: Table,
    upper: Codes,
    lower: Codes,
) -> int:
    """Write the positions of the best alignment's columns to `upper` and `lower`. Gives how many.

    `table` is working room, with a row more than `a` has letters and a column more than `b`.
    """
    gap_a, gap_b = scores.shape[0] - 1, scores.shape[1] - 1
    i, j = len(a), len(b)
    if local or opening:
        i, j = _fill_with_rules(a, b, scores, opening, local, table)
    else:
        _fill(a, b, scores, table)
    count = 0
    while (i or j) and not (local and table[i, j] <= 0):
        down = across = 0
        for step in order:
            if step == DIAGONAL:
                if i and j and table[i, j] == table[i - 1, j - 1] + scores[a[i - 1], b[j - 1]]:
                    down = across = 1
            elif opening:
                run = _best_run(a, b, scores, opening, table, i, j, step)
                if table[i, j] == run[0]:
                    down, across = (run[1], 0) if step == UP else (0, run[1])
            elif step == UP:
                down = int(i > 0 and table[i, j] == table[i - 1, j] + scores[a[i - 1], gap_b])
            else:
                across = int(j > 0 and table[i, j] == table[i, j - 1] + scores[gap_a, b[j - 1]])
            if down or across:
                break
        for _ in range(max(down, across)):
            i, j = i - (down > 0), j - (across > 0)
            upper[count], lower[count] = i if down else NONE, j if across else NONE
            count += 1
    for early in range(count // 2):
        late = count - 1 - early
        upper[early], upper[late] = upper[late], upper[early]
        lower[early], lower[late] = lower[late], lower[early]
    return count


@inlined
def _fill(a: np.ndarray, b: np.ndarray, scores: Table, table: Table) -> None:
    """Needleman-Wunsch. Unsigned indices spare the test for negative ones."""
    gaps = scores[scores.shape[0] - 1]
    table[0, 0] = 0
    for j in range(len(b)):
        table[0, j + 1] = table[0, j] + gaps[np.uint32(b[j])]
    for i in range(len(a)):
        own, above, row = scores[np.uint32(a[i])], table[i], table[i + 1]
        skip = own[len(own) - 1]
        left = row[0] = above[0] + skip
        for j in range(len(b)):
            letter = np.uint32(b[j])
            left = max(max(above[j] + own[letter], above[j + 1] + skip), left + gaps[letter])
            row[j + 1] = left


@kernel
def _fill_with_rules(
    a: np.ndarray, b: np.ndarray, scores: Table, opening: float, local: bool, table: Table
) -> tuple[int, int]:
    """Waterman, Smith and Beyer's recurrence. Gives the cell in which the best alignment ends."""
    end = (0, 0) if local else (len(a), len(b))
    for i in range(len(a) + 1):
        for j in range(len(b) + 1):
            best = 0.0 if local or not (i or j) else -np.inf
            if i and j:
                best = max(best, table[i - 1, j - 1] + scores[a[i - 1], b[j - 1]])
            for step in (LEFT, UP) if (i and j) or not local else (DIAGONAL, DIAGONAL):
                best = max(best, _best_run(a, b, scores, opening, table, i, j, step)[0])
            table[i, j] = best
            if local and best > table[end]:
                end = (i, j)
    return end


@kernel
def _best_run(
    a: np.ndarray,
    b: np.ndarray,
    scores: Table,
    opening: float,
    table: Table,
    i: int,
    j: int,
    step: int,
) -> tuple[float, int]:
    """The best score with which a run of gaps reaches a cell, and that run's length."""
    best, best_length, gaps = -np.inf, 0, table.dtype.type(opening)  # Rounded as its cells are.
    room = i if step == UP else j if step == LEFT else 0
    for length in range(1, (room if opening else min(room, 1)) + 1):
        if step == UP:
            gaps += scores[a[i - length], -1]
            total = table[i - length, j] + gaps
        else:
            gaps += scores[-1, b[j - length]]
            total = table[i, j - length] + gaps
        if total > best:
            best, best_length = total, length
    return best, best_length
