"""The lane-parallel scoring kernels.

Each scores a batch's queries against its targets, and writes row q of the flat array `out` from
`q * stride`. Targets come sorted by length and are taken LANES at a time. Queries come in
alphabetical order, and the rows of the table that a query shares with the one before it are not
computed again. The type of `scores` is the type that is computed in.

Lanes past the end of their word are padded so that every cell repeats the one to its left.
"""

import numpy as np
from numpy.typing import NDArray

from lexidb.lexicon.arrays import Scores
from lexidb.numeric.compiled import kernel
from lexidb.numeric.vectors import (
    LANES,
    count_bits,
    load,
    maximum,
    splat,
    store,
)

Ints = NDArray[np.signedinteger]
Batch = tuple[Ints, Ints, tuple[Ints, ...], int, Ints]
"""The letters and starts of all words, the queries' `shared_prefixes`, the length of the longest
word, and the targets."""

_NEVER_16 = -(2**15)
_NEVER_32 = -(2**29)


def arrange(words: Ints, place: Ints, count: int) -> tuple[Ints, Ints]:
    """The distinct places of some words, ascending, and where each word's is among them.

    Places are below `count`. This is np.unique without the GIL, which threads would queue for.
    """
    present, where = np.empty((2, len(words)), np.int64)
    return present[: _arrange(words, place, count, present, where)], where


@kernel
def _arrange(words: Ints, place: Ints, count: int, present: Ints, where: Ints) -> int:
    slot, found = np.zeros(count, np.int32), 0
    for word in words:
        slot[place[word]] = 1
    for candidate in range(count):
        if slot[candidate]:
            present[found], slot[candidate] = candidate, found
            found += 1
    for i in range(len(words)):
        where[i] = slot[place[words[i]]]
    return found


def shared_prefixes(letters: Ints, starts: Ints, queries: Ints, symbols: int) -> tuple[Ints, ...]:
    """What the kernels need to know of the queries.

    Gives their letters without the prefix that each shares with the one before, how long that
    prefix is, how long each is, and the symbols that they use.
    """
    lengths = (starts[queries + 1] - starts[queries]).astype(np.int64)
    tails, shared, used = (np.zeros(n, np.int64) for n in (lengths.sum(), len(queries), symbols))
    count = _share_prefixes(letters, starts, queries, (tails, shared, lengths, used))
    return tails, shared, lengths, used[:count]


@kernel
def _share_prefixes(letters: Ints, starts: Ints, queries: Ints, out: tuple[Ints, ...]) -> int:
    tails, shared, lengths, used = out
    slot = np.zeros(len(used), np.int64)
    count = at = 0
    for q in range(len(queries)):
        start = starts[queries[q]]
        if q:
            before, most = starts[queries[q - 1]], min(lengths[q], lengths[q - 1])
            while shared[q] < most and letters[start + shared[q]] == letters[before + shared[q]]:
                shared[q] += 1
        for i in range(start + shared[q], start + lengths[q]):
            if not slot[letters[i]]:
                used[count] = letters[i]
                count += 1
                slot[letters[i]] = count
            tails[at] = slot[letters[i]] - 1
            at += 1
    return count


@kernel
def _fill(
    profile: Ints, letters: Ints, starts: Ints, block: Ints, scores: Ints, rows: Ints, pad: int
) -> int:
    """profile[row, position, lane] = scores[row, that lane's letter there]. Gives the width."""
    width = starts[block[-1] + 1] - starts[block[-1]]
    for i in range(len(rows) * width):
        store(profile, i * LANES, splat(profile, pad))
    for lane in range(len(block)):
        start = starts[block[lane]]
        for j in range(starts[block[lane] + 1] - start):
            column = scores[letters[start + j]]
            for r in range(len(rows)):
                profile[np.uint64((r * width + j) * LANES + lane)] = column[np.uint64(rows[r])]
    return int(width)


@kernel
def global_gapless(batch: Batch, scores: Ints, out: Ints, stride: int) -> None:
    """Needleman-Wunsch with free gaps. Gap scores are folded into `scores` by the caller."""
    letters, starts, (tails, shared, lengths, used), deepest, targets = batch
    widest = starts[targets[-1] + 1] - starts[targets[-1]]
    profile = np.zeros(len(used) * widest * LANES, scores.dtype)
    table = np.zeros((deepest + 1) * widest * LANES, scores.dtype)
    zero = splat(table, 0)
    for first in range(0, len(targets), LANES):
        row = LANES * _fill(profile, letters, starts, targets[first:][:LANES], scores, used, 0)
        for j in range(0, row, LANES):
            store(table, j, zero)
        at = 0
        for q in range(len(lengths)):
            for i in range(shared[q], lengths[q]):
                letter, above = tails[at] * row, i * row
                at += 1
                diagonal = left = zero
                for j in range(0, row, LANES):
                    up = load(table, above + j)
                    left = maximum(left, maximum(up, diagonal + load(profile, letter + j)))
                    store(table, above + row + j, left)
                    diagonal = up
            store(out, q * stride + first, load(table, (lengths[q] + 1) * row - LANES))


@kernel
def local_linear(batch: Batch, scores: Ints, out: Ints, stride: int) -> None:
    """Smith-Waterman. The last column of `scores` holds each symbol's gap score."""
    letters, starts, (tails, shared, lengths, used), deepest, targets = batch
    widest = starts[targets[-1] + 1] - starts[targets[-1]]
    profile = np.zeros(len(used) * widest * LANES, scores.dtype)
    gaps = np.zeros(widest * LANES, scores.dtype)
    table = np.zeros((deepest + 1) * widest * LANES, scores.dtype)
    best = np.zeros((deepest + 1) * LANES, scores.dtype)
    gap = np.zeros(1, np.int64)
    gap[0] = scores.shape[1] - 1
    zero = splat(table, 0)
    for first in range(0, len(targets), LANES):
        block = targets[first:][:LANES]
        row = LANES * _fill(profile, letters, starts, block, scores, used, _NEVER_16)
        _fill(gaps, letters, starts, block, scores, gap, 0)
        for j in range(0, row, LANES):
            store(table, j, zero)
        at = 0
        for q in range(len(lengths)):
            for i in range(shared[q], lengths[q]):
                letter, above = tails[at] * row, i * row
                skip = splat(table, scores[used[tails[at]], gap[0]])
                at += 1
                diagonal = left = zero
                top = load(best, i * LANES)
                for j in range(0, row, LANES):
                    up = load(table, above + j)
                    cell = maximum(diagonal + load(profile, letter + j), up + skip)
                    left = maximum(maximum(cell, zero), left + load(gaps, j))
                    store(table, above + row + j, left)
                    top = maximum(top, left)
                    diagonal = up
                store(best, (i + 1) * LANES, top)
            store(out, q * stride + first, load(best, lengths[q] * LANES))


@kernel
def affine(batch: Batch, scores: Ints, out: Ints, stride: int, local: bool) -> None:
    """Gotoh's algorithm, in 32 bits.

    The last two columns of `scores` are for a symbol that opens a gap and one that extends it.
    """
    letters, starts, (tails, shared, lengths, used), deepest, targets = batch
    widest = starts[targets[-1] + 1] - starts[targets[-1]]
    profile = np.zeros(len(used) * widest * LANES, np.int32)
    gaps = np.zeros(2 * widest * LANES, np.int32)
    table = np.zeros((deepest + 1) * widest * LANES, np.int32)
    downward = np.zeros((deepest + 1) * widest * LANES, np.int32)
    best = np.zeros((deepest + 1) * LANES, np.int32)
    edge = np.zeros(deepest + 1, np.int64)
    columns = np.zeros(2, np.int64)
    columns[0], columns[1] = scores.shape[1] - 2, scores.shape[1] - 1
    none = splat(table, _NEVER_32)
    floor = splat(table, 0 if local else _NEVER_32)
    for first in range(0, len(targets), LANES):
        block = targets[first:][:LANES]
        row = LANES * _fill(profile, letters, starts, block, scores, used, _NEVER_32)
        _fill(gaps, letters, starts, block, scores, columns, 0)
        left = splat(table, 0)
        for j in range(0, row, LANES):
            left = left if local else left + load(gaps, row + j if j else 0)
            store(table, j, left)
            store(downward, j, none)
        at = 0
        for q in range(len(lengths)):
            for i in range(shared[q], lengths[q]):
                letter, above = tails[at] * row, i * row
                costs = scores[used[tails[at]], columns[0] :]
                at += 1
                edge[i + 1] = 0 if local else edge[i] + costs[min(i, 1)]
                opens, extends = splat(table, costs[0]), splat(table, costs[1])
                diagonal, left = splat(table, edge[i]), splat(table, edge[i + 1])
                across, top = none, load(best, i * LANES)
                for j in range(0, row, LANES):
                    up = load(table, above + j)
                    down = maximum(up + opens, load(downward, above + j) + extends)
                    across = maximum(left + load(gaps, j), across + load(gaps, row + j))
                    cell = maximum(diagonal + load(profile, letter + j), floor)
                    left = maximum(cell, maximum(down, across))
                    store(table, above + row + j, left)
                    store(downward, above + row + j, down)
                    top = maximum(top, left)
                    diagonal = up
                store(best, (i + 1) * LANES, top if local else left)
            store(out, q * stride + first, load(best, lengths[q] * LANES))


@kernel
def common_subsequence(batch: Batch, symbols: int, out: Ints, stride: int) -> None:
    """The length of the longest common subsequence, bit-parallel, for targets of up to 16 letters.

    A lane's zero bits mark the columns at which the row of the usual table steps up.
    """
    letters, starts, (tails, shared, lengths, used), deepest, targets = batch
    matches = np.zeros(symbols * LANES, np.int16)
    rows = np.zeros((deepest + 1) * LANES, np.int16)
    ones, sixteen = splat(rows, -1), splat(rows, 16)
    store(rows, 0, ones)
    for first in range(0, len(targets), LANES):
        for symbol in used:
            store(matches, symbol * LANES, splat(rows, 0))
        for lane in range(min(LANES, len(targets) - first)):
            start = starts[targets[first + lane]]
            for j in range(starts[targets[first + lane] + 1] - start):
                matches[letters[start + j] * LANES + lane] |= np.int16(1) << j
        at = 0
        for q in range(len(lengths)):
            row = load(rows, shared[q] * LANES)
            for i in range(shared[q], lengths[q]):
                taken = row & load(matches, used[tails[at]] * LANES)
                row = (row + taken) | (row - taken)
                store(rows, (i + 1) * LANES, row)
                at += 1
            store(out, q * stride + first, sixteen - count_bits(row))


@kernel
def spread(
    raw: Ints,
    rows: tuple[Ints, Ints],
    columns: tuple[Ints, Ints],
    adds: Scores,
    divisors: Scores,
    whole: float,
    out: Scores,
) -> None:
    """From distinct words back to the words asked for, and from integers to scores.

    `rows` and `columns` have the words, and where each is in `raw`. Both words of a pair add their
    term, and the larger of their divisors counts. `whole` times that is added before dividing, so
    that equal fractions give equal floats.
    """
    count = len(columns[0])
    gathered = np.zeros(count, np.int32)
    column_adds, column_divisors = np.zeros(count), np.zeros(count)
    for c in range(count):
        column_adds[c], column_divisors[c] = adds[columns[0][c]], divisors[columns[0][c]]
    for r in range(len(out)):
        source, target = raw[rows[1][r]], out[r]
        added, divisor = adds[rows[0][r]], divisors[rows[0][r]]
        for c in range(count):
            gathered[c] = source[np.uint64(columns[1][c])]
        for c in range(count):
            by = divisor if divisor > column_divisors[c] else column_divisors[c]
            target[c] = (gathered[c] + added + column_adds[c] + whole * by) / by
