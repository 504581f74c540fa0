"""LLW (Mann and Yarowsky 2001): edit distance with weights that a transducer has learned.

An edit costs 0.5, 0.75 or 1. The similarity is 1 minus the cost over the longer word's length.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from lexidb.align.aligners import Global
from lexidb.align.encoding import EncodedForms, encode
from lexidb.lexicon.arrays import Indices, Scores
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.trained import GAP, Model
from lexidb.scorers.alphabet import cells_of, matrix_from, scores_for
from lexidb.scorers.pairwise import Pairwise, trained_scorer
from lexidb.scorers.protocol import Explanation, Scorer, ScorerOptions
from lexidb.scorers.training import best_threshold, training_set
from lexidb.scorers.transducer import edit_counts
from lexidb.system.parallel import Pool

COSTS = np.array([0.5, 0.75, 1.0])
SHARES = (0.6, 0.9)
"""Of all the edits made in training, the first class takes 60% and the first two 90%."""
_EIGHTHS = 8
"""A symbol with no stand-in has median costs, which may be halfway between two classes."""


class Llw(Pairwise):
    def __init__(self, model: Model, words: EncodedForms) -> None:
        super().__init__(words, alphabet := model.parameters["alphabet"])
        self._scores = scores_for(words.symbols, alphabet, matrix_from(model, 1))
        whole = np.rint(self._scores * _EIGHTHS).astype(np.int64)
        self._aligner = Global(words, whole[:-1, :-1], whole[-1, :-1])

    def between(self, rows: Indices, columns: Indices) -> Scores:
        return self._aligner.per_length(rows, columns, plus=_EIGHTHS) / _EIGHTHS

    def explain(self, a: int, b: int) -> Explanation:
        columns = self.aligned(a, b)
        cost = abs(sum(column.score or 0 for column in columns))
        longer = self._aligner.lengths[[a, b]].max()
        step = f"1 minus the cost of the edits over the longer length: 1 - {cost:g}/{longer:g}."
        return Explanation(columns, [step])

    def symbol_scores(self) -> Scores:
        return self._scores


def build(options: ScorerOptions, model: Model | None) -> Scorer:
    assert model is not None
    return trained_scorer(partial(Llw, model), model, model.parameters["threshold"])


def train(lexicons: Sequence[Lexicon], pool: Pool) -> Model:
    data = training_set(lexicons)
    alphabet = data.alphabet()
    costs = edit_costs(edit_counts(data.weighted_pairs(alphabet), alphabet, pool))
    parameters = data.parameters()
    cells = cells_of("score", [*alphabet, GAP], [*alphabet, GAP], -costs, 2)
    model = Model("llw", parameters, cells, data.trained_on)
    threshold = best_threshold(data.sample_scores(Llw(model, encode(data.sounds))), data.cognate)
    return replace(model, parameters=parameters | {"threshold": threshold})


def edit_costs(counts: Scores) -> Scores:
    """The edits that most exceed chance are cheapest. Keeping a symbol is free."""
    edits = np.triu_indices(len(counts), 1)
    odds = counts / np.outer(counts.sum(axis=1), counts.sum(axis=0))
    rank = np.unique(-odds[edits], return_inverse=True)[1]
    made = np.bincount(rank, counts[edits]) / counts[edits].sum()
    costs = np.zeros(counts.shape)
    costs[edits] = COSTS[np.searchsorted(SHARES, np.cumsum(made) - made)][rank]
    return costs + costs.T
