"""What a run has learned, as a model whose cells SQL can read."""

from collections.abc import Iterator
from itertools import combinations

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
    symbols, family = study.words.symbols, correspondences.family_odds()
    names = [study.words.languages[language] for language in study.sample.delegates]
    pairs = list(combinations(range(len(names)), 2))
    for low, high in pairs:
        counts, odds = correspondences.pair_odds(low, high, family)
        rows, columns = np.nonzero((counts >= LEAST_COUNT) & (odds > 2 * np.maximum(family, 1)))
        gain = counts[rows, columns] * np.log(odds[rows, columns] / family[rows, columns])
        for best in np.argsort(-gain, kind="stable")[: MOST_PAIR_CELLS // len(pairs)]:
            a, b = rows[best], columns[best]
            score = round(float(np.log(odds[a, b])), 4)
            yield Cell("score", symbols[a], symbols[b], score, 1, names[low], names[high])
