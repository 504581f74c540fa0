"""LCSR: the longest common subsequence, as a share of the longer word."""

import numpy as np

from lexidb.align.aligners import CommonSubsequence
from lexidb.align.encoding import EncodedForms
from lexidb.lexicon.arrays import Indices, Scores
from lexidb.lexicon.trained import Model
from lexidb.scorers.pairwise import Pairwise, PairwiseScorer
from lexidb.scorers.protocol import Explanation, Scorer, ScorerOptions
from lexidb.scorers.seed import seed_scores

THRESHOLD = 0.3


class Lcsr(Pairwise):
    def __init__(self, words: EncodedForms) -> None:
        super().__init__(words)
        self._aligner = CommonSubsequence(words)

    def between(self, rows: Indices, columns: Indices) -> Scores:
        return self._aligner.per_length(rows, columns)

    def explain(self, a: int, b: int) -> Explanation:
        columns = [c._replace(score=round(c.score or 0)) for c in self.aligned(a, b)]
        shared = sum(column.score or 0 for column in columns)
        longer = self.words.lengths[self.words.distinct[[a, b]]].max()
        return Explanation(columns, [f"Shared in order: {shared} of the longer word's {longer}."])

    def symbol_scores(self) -> Scores:
        """LCSR counts matches alone. The seed matrix only settles its ties."""
        return np.eye(len(self.words.symbols) + 1) + seed_scores(self.words.symbols) / 4096


def build(options: ScorerOptions, model: Model | None) -> Scorer:
    return PairwiseScorer(Lcsr, THRESHOLD)
