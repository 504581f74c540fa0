"""NEDIT: 1 minus the edit distance as a share of the longer word."""

import numpy as np

from lexidb.align.aligners import Global
from lexidb.align.encoding import EncodedForms
from lexidb.lexicon.arrays import Indices, Scores
from lexidb.lexicon.trained import Model
from lexidb.scorers.pairwise import Pairwise, PairwiseScorer
from lexidb.scorers.protocol import Explanation, Scorer, ScorerOptions
from lexidb.scorers.seed import seed_scores

THRESHOLD = 0.25


class Nedit(Pairwise):
    def __init__(self, words: EncodedForms) -> None:
        super().__init__(words)
        self._edits = np.eye(len(words.symbols) + 1, dtype=np.int64) - 1
        self._aligner = Global(words, self._edits[:-1, :-1], self._edits[-1, :-1])

    def between(self, rows: Indices, columns: Indices) -> Scores:
        return self._aligner.per_length(rows, columns, plus=1)

    def explain(self, a: int, b: int) -> Explanation:
        columns = [c._replace(score=round(c.score or 0)) for c in self.aligned(a, b)]
        edits = -sum(column.score or 0 for column in columns)
        longer = self.words.lengths[self.words.distinct[[a, b]]].max()
        return Explanation(
            columns, [f"1 minus the edits over the longer length: 1 - {edits}/{longer}."]
        )

    def symbol_scores(self) -> Scores:
        """Every edit costs 1. The seed matrix only settles ties."""
        return self._edits + seed_scores(self.words.symbols) / 4096


def build(options: ScorerOptions, model: Model | None) -> Scorer:
    return PairwiseScorer(Nedit, THRESHOLD)
