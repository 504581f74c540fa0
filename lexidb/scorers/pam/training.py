"""Training a PAM family on gold pairs."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from string import ascii_lowercase

import numpy as np

from lexidb.align.encoding import encode
from lexidb.align.measures import MEASURES, normalise
from lexidb.lexicon.arrays import Scores
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.trained import GAP, Cell, Model
from lexidb.scorers.pam.family import POWERS, pam_matrices
from lexidb.scorers.pam.scoring import ALIGNMENTS, Pam, Settings
from lexidb.scorers.seed import seed_scores
from lexidb.scorers.training import TrainingSet, best_threshold, training_set
from lexidb.system.parallel import Pool

PRIOR_COUNT, PRIOR_SHARE = 1000, 1 / 6
"""Counts that are spread over the seed matrix's possible changes, at most this share of the real
ones. Close relatives never show some of the changes that distant ones do."""
PSEUDO_COUNT = 0.01
"""Added to every cell, so that no change has the score of minus infinity."""


def train(
    lexicons: Sequence[Lexicon], pool: Pool, *, gap_symbol: bool = True, unlinked_only: bool = False
) -> Model:
    data = training_set(lexicons, unlinked_only=unlinked_only)
    alphabet = data.alphabet()
    if set(alphabet) <= set(ascii_lowercase):
        alphabet += sorted(set(ascii_lowercase) - set(alphabet))
    symbols = [*alphabet, GAP] if gap_symbol else alphabet
    accepted = accepted_mutations(data, alphabet)[: len(symbols), : len(symbols)]
    cells = [
        Cell("score", a, b, value, power)
        for power, matrix in pam_matrices(accepted).items()
        for (a, b), value in zip(product(symbols, repeat=2), matrix.ravel().tolist(), strict=True)
    ]
    parameters = {
        "notation": data.notation,
        "alphabet": alphabet,
        "gap_symbol": gap_symbol,
        "unlinked_only": unlinked_only,
        "pairs": len(data.pairs),
    }
    model = Model("pam", parameters, cells, data.trained_on)
    return replace(model, parameters=parameters | {"thresholds": _thresholds(model, data, pool)})


def accepted_mutations(data: TrainingSet, alphabet: list[str]) -> Scores:
    """A(i, j): how often two symbols are aligned, in either direction. The gap is last."""
    size, seed = len(alphabet) + 1, seed_scores(alphabet)
    counts = np.zeros((size, size))
    for columns, _ in data.alignments(alphabet, seed):
        counts += np.bincount(columns @ (size, 1), minlength=size * size).reshape(size, size)
    counts += counts.T
    frequency = counts.sum(axis=0) + 1
    possible = (seed >= 0) * np.sqrt(np.outer(frequency, frequency)) * (1 - np.eye(size))
    prior = min(PRIOR_COUNT, PRIOR_SHARE * counts.sum()) * possible / max(possible.sum(), 1)
    return counts + prior + PSEUDO_COUNT + np.eye(size)


def _thresholds(model: Model, data: TrainingSet, pool: Pool) -> dict[str, dict[str, list[float]]]:
    """For each alignment and measure, the threshold of each power from 0."""
    words = encode(data.sounds)
    lengths = words.lengths[words.distinct].astype(np.float64)
    a, b = (np.concatenate([g.words[getattr(g, side)] for g in data.sample]) for side in "ab")
    cognate = data.cognate

    def pick(settings: Settings) -> list[float]:
        scorer = Pam(model, settings, words)
        raw = data.sample_scores(scorer)
        terms = (raw, scorer.own_scores[a], scorer.own_scores[b], lengths[a], lengths[b])
        return [best_threshold(normalise(measure, *terms), cognate) for measure in MEASURES]

    thresholds = {}
    for align in ALIGNMENTS:
        by_power = pool(pick, [Settings(power, align, "raw") for power in (0, *POWERS)])
        thresholds[align] = dict(zip(MEASURES, map(list, zip(*by_power, strict=True)), strict=True))
    return thresholds
