"""The best alignment of each pair of words, column by column, and summaries of its scores."""

from dataclasses import dataclass

import numpy as np

from lexidb.jit import kernel
from lexidb.scorers.adaptive.encoding import CONSONANT, LONGEST, Codes, Encoded
from lexidb.scorers.adaptive.lanes import Floats
from lexidb.words import Indices

SUMMARIES = 9


@dataclass(frozen=True)
class Columns:
    """Pair i has the columns from start[i] up to start[i + 1], each of two tokens, last first."""

    start: Indices
    upper: Codes
    lower: Codes

    def spread(self, values: np.ndarray) -> np.ndarray:
        """A value for each pair, repeated for each of its columns."""
        return np.repeat(values, np.diff(self.start))


@kernel
def _align(
    scores: Floats,
    symbol: Codes,
    start: Indices,
    a: Indices,
    b: Indices,
    best: Floats,
    out: tuple[Indices, Codes, Codes],
) -> None:
    starts, upper, lower = out
    gap, gap_token, count = len(scores) - 1, len(symbol) - 1, 0
    for pair in range(len(a)):
        x, y = start[a[pair]] - 1, start[b[pair]] - 1
        m, n = start[a[pair] + 1] - 1 - x, start[b[pair] + 1] - 1 - y
        for j in range(1, n + 1):
            best[0, j] = best[0, j - 1] + scores[gap, symbol[y + j]]
        for i in range(1, m + 1):
            s = symbol[x + i]
            left = best[i, 0] = best[i - 1, 0] + scores[s, gap]
            for j in range(1, n + 1):
                t = symbol[y + j]
                above = max(best[i - 1, j - 1] + scores[s, t], best[i - 1, j] + scores[s, gap])
                left = best[i, j] = max(above, left + scores[gap, t])
        while m or n:
            down = m > 0 and best[m, n] == best[m - 1, n] + scores[symbol[x + m], gap]
            across = not down
            if across and m and best[m, n] != best[m, n - 1] + scores[gap, symbol[y + n]]:
                down = True
            upper[count] = x + m if down else gap_token
            lower[count] = y + n if across else gap_token
            m, n, count = m - down, n - across, count + 1
        starts[pair + 1] = count


def align(words: Encoded, scores: Floats, a: Indices, b: Indices) -> Columns:
    """Align each a with its b. `scores` is for the list's symbols."""
    room = int((words.start[a + 1] - words.start[a] + words.start[b + 1] - words.start[b]).sum())
    start, (upper, lower) = np.zeros(len(a) + 1, np.int64), np.empty((2, room), np.int32)
    best = np.zeros((LONGEST + 1, LONGEST + 1), np.float32)
    _align(scores, words.symbol, words.start, a, b, best, (start, upper, lower))
    return Columns(start, upper[: start[-1]].copy(), lower[: start[-1]].copy())


@kernel
def _summarise(
    start: Indices,
    upper: Codes,
    lower: Codes,
    scores: Floats,
    kind: Codes,
    surprise: Floats,
    out: Floats,
) -> None:
    for pair in range(len(start) - 1):
        total = consonants = first = run = best_run = ending = least_ending = 0.0
        weighted = weights = worst = opening = 0.0
        for column in range(start[pair], start[pair + 1]):
            x, y, score = upper[column], lower[column], scores[column]
            total += score
            consonants += score * (max(kind[x], kind[y]) == CONSONANT)
            first = score if min(kind[x], kind[y]) == CONSONANT else first
            run = max(run + score, 0.0)
            best_run = max(best_run, run)
            ending, least_ending = max(ending, total), min(least_ending, total)
            weight = surprise[x] + surprise[y]
            weighted += score * weight
            weights += weight
            worst = min(worst, score)
            opening = 0.6 * opening + score
        out[0, pair] = total / (start[pair + 1] - start[pair])
        out[1, pair] = consonants
        out[2, pair] = first
        out[3, pair] = best_run
        out[4, pair] = total - least_ending
        out[5, pair] = ending
        out[6, pair] = weighted / (weights + 4)
        out[7, pair] = worst
        out[8, pair] = opening


def summarise(words: Encoded, columns: Columns, scores: Floats) -> Floats:
    """Describe each pair by its columns' scores.

    The rows are: their mean; their sum over consonants; the first consonant's; the best stretch,
    beginning and ending; their mean weighted by surprise; the worst; a sum that favours the start.
    """
    out = np.empty((SUMMARIES, len(columns.start) - 1), np.float32)
    _summarise(columns.start, columns.upper, columns.lower, scores, words.kind, words.surprise, out)
    return out
