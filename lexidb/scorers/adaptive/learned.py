"""What a run has learned, as a model whose cells SQL can read."""

import math
from collections.abc import Iterator

import numpy as np

from lexidb.models import Cell, Model
from lexidb.scorers.adaptive.correspondences import Correspondences
from lexidb.scorers.adaptive.parameters import matrix_cells
from lexidb.scorers.adaptive.rounds import Study

KIND = "correspondences"
MOST_SYMBOLS = 100
MOST_PAIR_CELLS = 10_000
LEAST_COUNT = 2.0


def learned_model(study: Study, correspondences: Correspondences) -> Model:
    """The family's matrix of log-odds, and the cells in which two languages most outdo it."""
    common = np.sort(np.argsort(-study.layout.family_share, kind="stable")[: MOST_SYMBOLS + 1])
    scores = np.log(correspondences.family_odds())[np.ix_(common, common)]
    cells = list(matrix_cells("score", [study.words.symbols[i] for i in common], scores))
    cells += _pair_cells(study, correspondences)
    return Model(KIND, {"score": "natural logarithm of the odds against chance"}, cells)


def _pair_cells(study: Study, correspondences: Correspondences) -> Iterator[Cell]:
    symbols, found = study.words.symbols, correspondences.recurring(LEAST_COUNT)
    names = [study.words.languages[language] for language in study.sample.delegates]
    special = (found.odds > 2 * np.maximum(found.family_odds, 1)) & (
        found.delegate_a != found.delegate_b
    )
    gain = found.counts * np.log(found.odds / found.family_odds)
    best = np.flatnonzero(special)[np.argsort(-gain[special], kind="stable")[:MOST_PAIR_CELLS]]
    for i in best.tolist():
        sounds = symbols[found.symbol_a[i]], symbols[found.symbol_b[i]]
        languages = names[found.delegate_a[i]], names[found.delegate_b[i]]
        yield Cell("score", *sounds, round(math.log(found.odds[i]), 4), 1, *languages)
