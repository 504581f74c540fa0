"""Training a pair HMM on gold pairs, by Baum-Welch from the seed matrix."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, product

import numpy as np

from lexidb.align.encoding import encode
from lexidb.lexicon.arrays import Corpus, Scores
from lexidb.lexicon.models import GAP, Cell, Model
from lexidb.parallel import Pool
from lexidb.scorers.hmm.paths import END, FIRST, MATCH, SECOND, expected_counts
from lexidb.scorers.hmm.scoring import DECIBANS, MEASURES, STATES, PairHmm
from lexidb.scorers.seed import seed_scores
from lexidb.scorers.training import TrainingSet, best_threshold, training_set

ROUNDS = 6
_PAIRS_A_TASK = 5000


def train(corpora: Sequence[Corpus], pool: Pool) -> Model:
    data = training_set(corpora)
    used, pairs = np.unique(data.pairs, return_inverse=True)
    words = encode([data.sounds[word] for word in used])
    alphabet = data.alphabet()
    letters = np.array([alphabet.index(symbol) for symbol in words.symbols])[words.letters]
    pairs, repeats = np.unique(np.sort(words.distinct[pairs]), axis=0, return_counts=True)
    counts = Counter(chain.from_iterable(data.sounds))
    frequency = np.array([counts[symbol] for symbol in alphabet]) / counts.total()
    chance = np.outer(np.append(frequency, 1), np.append(frequency, 1))

    def expect(moves: Scores, emits: Scores, start: int) -> tuple[Scores, Scores]:
        part = slice(start, start + _PAIRS_A_TASK)
        return expected_counts(letters, words.starts, pairs[part], repeats[part], moves, emits)

    moves = _transitions(np.array([[7.0, 1, 1, 1], [4, 3, 1, 2], [4, 1, 3, 2]]))
    emits = _emissions(chance * np.exp(seed_scores(alphabet) / 2))
    for _ in range(ROUNDS):
        task = partial(expect, np.log(moves), np.log(emits))
        parts = list(pool(task, range(0, len(pairs), _PAIRS_A_TASK)))
        moved, emitted = (np.sum(counted, axis=0) for counted in zip(*parts, strict=True))
        moves, emits = _transitions(moved + 1), _emissions(emitted + len(alphabet) * chance)
    parameters = {
        "notation": data.notation,
        "alphabet": alphabet,
        "pairs": len(data.pairs),
        "random_stop": len(data.sounds) / (len(data.sounds) + counts.total()),
    }
    cells = _cells("transition", STATES[:END], STATES, moves, 8)
    cells += _cells(
        "score", [*alphabet, GAP], [*alphabet, GAP], DECIBANS * np.log(emits / chance), 2
    )
    model = Model("hmm", parameters, cells, data.trained_on)
    return replace(model, parameters=parameters | {"thresholds": _thresholds(model, data)})


def _transitions(counts: Scores) -> Scores:
    """Probabilities in which it does not matter which word comes first."""
    mirror = [MATCH, SECOND, FIRST, END]
    counts = counts + counts[np.ix_(mirror[:END], mirror)]
    return counts / counts.sum(axis=1, keepdims=True)


def _emissions(counts: Scores) -> Scores:
    """Symmetric probabilities of two sounds, and in the last row and column of one alone."""
    counts = counts + counts.T
    probabilities = counts / counts[-1, :-1].sum()
    probabilities[:-1, :-1] = counts[:-1, :-1] / counts[:-1, :-1].sum()
    probabilities[-1, -1] = 1.0
    return probabilities


def _cells(
    part: str, rows: Sequence[str], columns: Sequence[str], values: Scores, decimals: int
) -> list[Cell]:
    rounded = (np.round(values, decimals) + 0.0).ravel().tolist()
    return [Cell(part, *key, v) for key, v in zip(product(rows, columns), rounded, strict=True)]


def _thresholds(model: Model, data: TrainingSet) -> dict[str, float]:
    words = encode(data.sounds)
    return {
        measure: best_threshold(data.sample_scores(PairHmm(model, measure, words)), data.cognate)
        for measure in MEASURES
    }
