"""Global alignments themselves, where the kernels give only their scores."""

from collections.abc import Sequence

import numpy as np

from lexidb.jit import kernel
from lexidb.words import Indices, Scores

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
"""Which step wins a tie. Pairs take these in turn, so that training has no bias to one of them."""


def align_pairs(
    words: Sequence[Sequence[int]], pairs: Indices, scores: Scores
) -> tuple[Indices, Indices]:
    """Align each pair of words. The last row and column of `scores` are for the gap.

    Gives the columns of all the alignments, each two symbol numbers, and where each pair's end.
    """
    letters = np.array([letter for word in words for letter in word], dtype=np.int64)
    starts = np.cumsum([0, *map(len, words)], dtype=np.int64)
    columns = np.empty((int(np.diff(starts)[pairs].sum()), 2), dtype=np.int64)
    table = np.ascontiguousarray(scores, dtype=np.float64)
    ends = _align(letters, starts, np.ascontiguousarray(pairs), table, columns)
    return columns[: ends.max(initial=0)], ends


@kernel
def _align(
    letters: Indices, starts: Indices, pairs: Indices, scores: Scores, columns: Indices
) -> Indices:
    gap = len(scores) - 1
    ends = np.zeros(len(pairs), np.int64)
    end = 0
    for p in range(len(pairs)):
        a = letters[starts[pairs[p, 0]] : starts[pairs[p, 0] + 1]]
        b = letters[starts[pairs[p, 1]] : starts[pairs[p, 1] + 1]]
        steps = _best_steps(a, b, scores, ORDERS[p % len(ORDERS)])
        i, j, first = len(a), len(b), end
        while i or j:
            step = steps[i, j]
            i, j = i - (step != LEFT), j - (step != UP)
            columns[end, 0] = gap if step == LEFT else a[i]
            columns[end, 1] = gap if step == UP else b[j]
            end += 1
        for k in range((end - first) // 2):  # They were found last first.
            for side in range(2):
                early, late = columns[first + k, side], columns[end - 1 - k, side]
                columns[first + k, side], columns[end - 1 - k, side] = late, early
        ends[p] = end
    return ends


@kernel
def _best_steps(a: Indices, b: Indices, scores: Scores, order: Indices) -> Indices:
    gap = len(scores) - 1
    table = np.zeros((len(a) + 1, len(b) + 1))
    steps = np.zeros((len(a) + 1, len(b) + 1), np.int64)
    for i in range(len(a) + 1):
        for j in range(0 if i else 1, len(b) + 1):
            table[i, j] = -np.inf
            for step in order:
                if step == DIAGONAL and i and j:
                    value = table[i - 1, j - 1] + scores[a[i - 1], b[j - 1]]
                elif step == LEFT and j:
                    value = table[i, j - 1] + scores[gap, b[j - 1]]
                elif step == UP and i:
                    value = table[i - 1, j] + scores[a[i - 1], gap]
                else:
                    continue
                if value > table[i, j]:
                    table[i, j], steps[i, j] = value, step
    return steps
