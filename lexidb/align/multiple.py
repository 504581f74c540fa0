"""Aligning all the words of a cognate set with each other."""

from collections.abc import Sequence

import numpy as np

from lexidb.align.traceback import DIAGONAL, LEFT, NONE, UP, best_path
from lexidb.jit import kernel, release, scratch
from lexidb.lexicon.arrays import Indices, Scores

_MAX_REFINED = 200
"""A set with more distinct words gets no second pass: one word then sways little."""
_ORDER = np.array([UP, DIAGONAL, LEFT])
"""On a tie a gap goes as late as it can, since endings are lost most often."""


def align_sets(words: Sequence[Sequence[int]], labels: Indices, scores: Scores) -> list[list[int]]:
    """For each word, the column of each of its sounds in the alignment of its set.

    The last row and column of `scores` are for the gap. Distinct words are added to the alignment
    one by one, commonest and longest first; then each is taken out and aligned with the rest again.
    """
    counts: dict[tuple[int, tuple[int, ...]], int] = {}
    keys = list(zip(labels.tolist(), map(tuple, words), strict=True))
    for key in keys:
        counts[key] = counts.get(key, 0) + 1
    distinct = sorted(counts, key=lambda key: (key[0], -counts[key], -len(key[1]), key[1]))
    starts = np.cumsum([0, *(len(word) for _, word in distinct)], dtype=np.int64)
    letters = np.array([letter for _, word in distinct for letter in word], dtype=np.int64)
    used, letters = np.unique(np.append(letters, len(scores) - 1), return_inverse=True)
    ends = np.cumsum(np.bincount([label for label, _ in distinct]), dtype=np.int64)
    table = scores[np.ix_(used, used)].astype(np.float64)
    # Cheap gaps suit the scoring of strangers, but they would pull the sounds of cognates apart.
    table[-1] = table[:, -1] = np.minimum(table[-1], -np.median(scores.diagonal()[:-1]) / 2)
    placed = np.zeros(starts[-1], np.int64)
    _align_all(letters, starts, ends, table, placed)
    columns = placed.tolist()
    found = {key: columns[starts[i] : starts[i + 1]] for i, key in enumerate(distinct)}
    return [found[key] for key in keys]


@kernel
def _align_all(
    letters: Indices, starts: Indices, ends: Indices, scores: Scores, columns: Indices
) -> None:
    first = 0
    for end in ends:
        for word in range(first, end):
            _place(word, word + 1, first, letters, starts, scores, columns)
        for word in range(first, end if 2 < end - first <= _MAX_REFINED else first):
            _place(word, end, first, letters, starts, scores, columns)
        first = end


@kernel
def _place(
    word: int,
    end: int,
    first: int,
    letters: Indices,
    starts: Indices,
    scores: Scores,
    columns: Indices,
) -> None:
    """Align `word` with the other words from `first` to `end`, for the best sum of pair scores."""
    gap, others = len(scores) - 1, end - first - 1
    start, length = starts[word], starts[word + 1] - starts[word]
    width = 0
    for at in range(starts[first], starts[end]):
        if not start <= at < start + length:
            width = max(width, columns[at] + 1)
    # What each of the word's letters, or last a gap, would score in each column, or last a new one.
    against = scratch((width + 1, length + 1), np.float64)
    filled = scratch((width + 1,), np.int64)
    for at in range(starts[first], starts[end]):
        if not start <= at < start + length:
            filled[columns[at]] += 1
            against[columns[at], length] += scores[letters[at], gap]
            for j in range(length):
                against[columns[at], j] += scores[letters[at], letters[start + j]]
    for i in range(width + 1):
        for j in range(length):
            against[i, j] += (others - filled[i]) * scores[letters[start + j], gap]
    table, path = scratch(against.shape, np.float64), scratch((4, width + length), np.int32)
    numbers, upper, lower, moved = path[0], path[1], path[2], path[3]
    for i in range(len(numbers)):
        numbers[i] = i
    old, new, count = numbers[:width], numbers[:length], 0
    for step in range(best_path(old, new, against, _ORDER, 0.0, False, table, upper, lower)):
        if upper[step] != NONE:
            moved[upper[step]] = count
        if lower[step] != NONE:
            columns[start + lower[step]] = count
        count += lower[step] != NONE or filled[upper[step]] > 0
    for at in range(starts[first], starts[end]):
        if not start <= at < start + length:
            columns[at] = moved[columns[at]]
    release(against, filled, table, path)
