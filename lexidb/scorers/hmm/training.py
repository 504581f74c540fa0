"""Training a pair HMM on gold pairs, by Baum-Welch from the seed matrix."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from lexidb.align.encoding import encode
from lexidb.lexicon.arrays import Scores
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.trained import GAP, Model
from lexidb.scorers.alphabet import cells_of
from lexidb.scorers.hmm.scoring import MEASURES, STATES, PairHmm
from lexidb.scorers.paths import DECIBANS, END, FIRST, MATCH, SECOND
from lexidb.scorers.seed import seed_scores
from lexidb.scorers.training import TrainingSet, best_threshold, training_set
from lexidb.system.parallel import Pool

ROUNDS = 6


def train(lexicons: Sequence[Lexicon], pool: Pool) -> Model:
    data = training_set(lexicons)
    alphabet = data.alphabet()
    pairs = data.weighted_pairs(alphabet)
    counts = Counter(chain.from_iterable(data.sounds))
    frequency = np.array([counts[symbol] for symbol in alphabet]) / counts.total()
    chance = np.outer(np.append(frequency, 1), np.append(frequency, 1))
    moves = _transitions(np.array([[7.0, 1, 1, 1], [4, 3, 1, 2], [4, 1, 3, 2]]))
    emits = _emissions(chance * np.exp(seed_scores(alphabet) / 2))
    for _ in range(ROUNDS):
        moved, emitted = pairs.expect(pool, np.log(moves), np.log(emits))
        moves, emits = _transitions(moved + 1), _emissions(emitted + len(alphabet) * chance)
    parameters = data.parameters() | {
        "random_stop": len(data.sounds) / (len(data.sounds) + counts.total()),
    }
    cells = cells_of("transition", STATES[:END], STATES, moves, 8)
    cells += cells_of(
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


def _thresholds(model: Model, data: TrainingSet) -> dict[str, float]:
    words = encode(data.sounds)
    return {
        measure: best_threshold(data.sample_scores(PairHmm(model, measure, words)), data.cognate)
        for measure in MEASURES
    }
