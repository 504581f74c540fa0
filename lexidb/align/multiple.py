"""Aligning all the words of a cognate set with each other."""

from collections.abc import Sequence

import numpy as np

from lexidb.jit import kernel
from lexidb.words import Indices, Scores

_MAX_REFINED = 200
"""A set with more distinct words gets no second pass: one word then sways little."""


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
    columns = _align_all(letters, starts, ends, table).tolist()
    found = {key: columns[starts[i] : starts[i + 1]] for i, key in enumerate(distinct)}
    return [found[key] for key in keys]


@kernel
def _align_all(letters: Indices, starts: Indices, ends: Indices, scores: Scores) -> Indices:
    columns = np.zeros(starts[-1], np.int64)
    first = 0
    for end in ends:
        for word in range(first, end):
            _place(word, word + 1, first, letters, starts, scores, columns)
        for word in range(first, end if 2 < end - first <= _MAX_REFINED else first):
            _place(word, end, first, letters, starts, scores, columns)
        first = end
    return columns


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
    # What each of the word's letters, or last a gap, would score in each column.
    against = np.zeros((width, length + 1))
    filled = np.zeros(width, np.int64)
    for at in range(starts[first], starts[end]):
        if not start <= at < start + length:
            filled[columns[at]] += 1
            against[columns[at], length] += scores[letters[at], gap]
            for j in range(length):
                against[columns[at], j] += scores[letters[at], letters[start + j]]
    table = np.zeros((width + 1, length + 1))
    steps = np.zeros((width + 1, length + 1), np.int64)
    for i in range(width + 1):
        for j in range(0 if i else 1, length + 1):
            best, alone = -np.inf, scores[letters[start + j - 1], gap] if j else 0.0
            if i and j:
                best = table[i - 1, j - 1] + against[i - 1, j - 1]
                best += (others - filled[i - 1]) * alone
            # On a tie a gap goes as late as it can, since endings are lost most often.
            if i and table[i - 1, j] + against[i - 1, length] >= best:
                best, steps[i, j] = table[i - 1, j] + against[i - 1, length], 1
            if j and table[i, j - 1] + others * alone > best:
                best, steps[i, j] = table[i, j - 1] + others * alone, 2
            table[i, j] = best
    moved = np.zeros(width, np.int64)  # Columns are counted from the right end at first.
    i, j, count = width, length, 0
    while i or j:
        step = steps[i, j]
        i, j = i - (step != 2), j - (step != 1)
        count += step != 1 or filled[i] > 0
        if step != 2:
            moved[i] = count
        if step != 1:
            columns[start + j] = count
    for at in range(starts[first], starts[end]):
        columns[at] = count - (columns[at] if start <= at < start + length else moved[columns[at]])
