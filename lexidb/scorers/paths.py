"""Sums and maxima over the paths of a pair HMM, in natural logarithms.

MATCH emits a sound of each word, FIRST one of the first word and SECOND one of the second.
`moves[s, t]` is for going from state s to t, or to END; paths start as if from MATCH.
`emits[a, b]` is for two sounds, and its last row and column for a sound alone.

`emits` may also be a stack of such tables, of which the first word's previous sound chooses one:
table 0 is for the word's start, table 1 follows sound 0, and the last follows all remaining sounds.
With moves that cost nothing, the paths are those of a transducer with one state.
"""

from dataclasses import dataclass, replace

import numpy as np

from lexidb.lexicon.arrays import Indices, Scores
from lexidb.numeric.compiled import inlined, kernel
from lexidb.system.parallel import Pool

MATCH, FIRST, SECOND, END = 0, 1, 2, 3
DECIBANS = 10 / np.log(10)
"""Scores are 10 log10 of odds or probabilities, as in a PAM matrix."""
_NEVER = -1e30
_PAIRS_A_TASK = 5000


@dataclass(frozen=True)
class WeightedPairs:
    """Pairs of words to learn from, and how often each occurs."""

    letters: Indices
    starts: Indices
    pairs: Indices
    weights: Indices

    def both_ways(self) -> "WeightedPairs":
        pairs = np.concatenate([self.pairs, self.pairs[:, ::-1]])
        return replace(self, pairs=pairs, weights=np.tile(self.weights, 2))

    def expect(self, pool: Pool, moves: Scores, emits: Scores) -> tuple[Scores, Scores]:
        """`expected_counts`, with the work shared."""

        def task(start: int) -> tuple[Scores, Scores]:
            part = slice(start, start + _PAIRS_A_TASK)
            pairs, weights = self.pairs[part], self.weights[part]
            return expected_counts(self.letters, self.starts, pairs, weights, moves, emits)

        moved, emitted = np.zeros(moves.shape), np.zeros(emits.shape)
        for counted in pool(task, range(0, len(self.pairs), _PAIRS_A_TASK)):
            moved, emitted = moved + counted[0], emitted + counted[1]
        return moved, emitted


def path_scores(
    letters: Indices, starts: Indices, pairs: Indices, moves: Scores, emits: Scores, best: bool
) -> Scores:
    """For each pair of words, the `best` path (Viterbi) or the sum of all (forward)."""
    scores = np.zeros(len(pairs))
    _score_paths((letters, starts, pairs), moves, _stacked(emits), best, scores)
    return scores


@kernel
def _score_paths(
    words: tuple[Indices, ...], moves: Scores, emits: Scores, best: bool, scores: Scores
) -> None:
    letters, starts, pairs = words
    for p in range(len(pairs)):
        x = letters[starts[pairs[p, 0]] : starts[pairs[p, 0] + 1]]
        y = letters[starts[pairs[p, 1]] : starts[pairs[p, 1] + 1]]
        table = np.zeros((len(x) + 1, len(y) + 1, 3), np.float64)
        _forward(x, y, moves, emits, best, table)
        scores[p] = _into(table, len(x), len(y), moves, END, best)


def expected_counts(
    letters: Indices,
    starts: Indices,
    pairs: Indices,
    weights: Indices,
    moves: Scores,
    emits: Scores,
) -> tuple[Scores, Scores]:
    """How often each move and emission is expected to be used: the E step of Baum-Welch."""
    moved, emitted = np.zeros(moves.shape), np.zeros(emits.shape)
    _count((letters, starts, pairs), weights, moves, _stacked(emits), (moved, _stacked(emitted)))
    return moved, emitted


def _stacked(emits: Scores) -> Scores:
    return emits.reshape(-1, *emits.shape[-2:])


@inlined
def _context(x: Indices, taken: int, tables: int) -> int:
    return min(x[taken - 1] + 1, tables - 1) if taken else 0


@kernel
def _count(
    words: tuple[Indices, ...],
    weights: Indices,
    moves: Scores,
    emits: Scores,
    counts: tuple[Scores, Scores],
) -> None:
    (letters, starts, pairs), (moved, emitted), gap = words, counts, emits.shape[1] - 1
    for p in range(len(pairs)):
        x = letters[starts[pairs[p, 0]] : starts[pairs[p, 0] + 1]]
        y = letters[starts[pairs[p, 1]] : starts[pairs[p, 1] + 1]]
        table = np.zeros((len(x) + 1, len(y) + 1, 3), np.float64)
        _forward(x, y, moves, emits, False, table)
        total = _into(table, len(x), len(y), moves, END, False)
        # Each cell's share of the pair's weight is handed back to the cells that lead to it.
        share = np.zeros(table.shape)
        for s in range(3):
            used = weights[p] * np.exp(table[len(x), len(y), s] + moves[s, END] - total)
            share[len(x), len(y), s] = used
            moved[s, END] += used
        for i in range(len(x), -1, -1):
            for j in range(len(y), -1, -1):
                for t in range(3):
                    k, m = i - (t != SECOND), j - (t != FIRST)
                    if k < 0 or m < 0:
                        continue
                    a, b = gap if t == SECOND else x[k], gap if t == FIRST else y[m]
                    c = _context(x, k, len(emits))
                    emitted[c, a, b] += share[i, j, t]
                    for s in range(3):
                        odds = table[k, m, s] + moves[s, t] + emits[c, a, b] - table[i, j, t]
                        used = share[i, j, t] * np.exp(odds)
                        share[k, m, s] += used
                        moved[s, t] += used


@kernel
def _forward(
    x: Indices, y: Indices, moves: Scores, emits: Scores, best: bool, table: Scores
) -> None:
    gap = emits.shape[1] - 1
    for i in range(len(x) + 1):
        for j in range(len(y) + 1):
            for t in range(3):
                k, m = i - (t != SECOND), j - (t != FIRST)
                if k >= 0 and m >= 0:
                    a, b = gap if t == SECOND else x[k], gap if t == FIRST else y[m]
                    c = _context(x, k, len(emits))
                    table[i, j, t] = emits[c, a, b] + _into(table, k, m, moves, t, best)
                elif i or j or t != MATCH:
                    table[i, j, t] = _NEVER


@kernel
def _into(table: Scores, i: int, j: int, moves: Scores, state: int, best: bool) -> float:
    a = table[i, j, MATCH] + moves[MATCH, state]
    b = table[i, j, FIRST] + moves[FIRST, state]
    c = table[i, j, SECOND] + moves[SECOND, state]
    top = max(a, b, c)
    return top if best else top + np.log(np.exp(a - top) + np.exp(b - top) + np.exp(c - top))
