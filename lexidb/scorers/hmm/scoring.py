"""Log-odds of a pair of words: the pair HMM against two words made at random."""

from functools import partial

import numpy as np

from lexidb.align.encoding import EncodedForms
from lexidb.errors import BadArgument, option
from lexidb.lexicon.arrays import Indices, Scores
from lexidb.lexicon.trained import Model
from lexidb.scorers.alphabet import matrix_from, scores_for
from lexidb.scorers.pairwise import Pairwise, trained_scorer
from lexidb.scorers.paths import DECIBANS, path_scores
from lexidb.scorers.protocol import Explanation, Scorer, ScorerOptions

MEASURES = ("viterbi", "forward")
STATES = ("match", "first", "second", "end")


class PairHmm(Pairwise):
    def __init__(self, model: Model, measure: str, words: EncodedForms) -> None:
        super().__init__(words, alphabet := model.parameters["alphabet"])
        self._viterbi = measure == "viterbi"
        self._scores = scores_for(words.symbols, alphabet, matrix_from(model, 1))
        self._moves = np.zeros((3, 4))
        for cell in model.cells:
            if cell.part == "transition":
                self._moves[STATES.index(cell.symbol_a), STATES.index(cell.symbol_b)] = cell.value
        self._moves = np.log(self._moves)
        # The scores already hold the random model's letters. This is its chance of each length.
        stop = model.parameters["random_stop"]
        self._chance = np.log(stop) + words.lengths * np.log(1 - stop)

    def between(self, rows: Indices, columns: Indices) -> Scores:
        return self.each_pair_once(rows, columns, self._log_odds)

    def _log_odds(self, pairs: Indices) -> Scores:
        words, emits = self.words, self._scores / DECIBANS
        paths = path_scores(words.letters, words.starts, pairs, self._moves, emits, self._viterbi)
        return DECIBANS * (paths - self._chance[pairs].sum(axis=1))

    def explain(self, a: int, b: int) -> Explanation:
        paths = "the likeliest alignment" if self._viterbi else "all alignments together"
        step = f"The score is 10 log10 of the odds of {paths} against two unrelated words."
        return Explanation(self.aligned(a, b), [step, "It also counts where gaps open and end."])

    def symbol_scores(self) -> Scores:
        """With the cost of the commonest moves, so that alignments by this table are sensible."""
        scores = self._scores + DECIBANS * self._moves[0, 1]
        scores[:-1, :-1] = self._scores[:-1, :-1] + DECIBANS * self._moves[0, 0]
        return scores


def build(options: ScorerOptions, model: Model | None) -> Scorer:
    assert model is not None
    measure = options.measure or "forward"
    if measure not in MEASURES:
        raise BadArgument(
            f"For a pair HMM, {option('measure')} is viterbi or forward, not {measure!r}."
        )
    threshold = model.parameters["thresholds"][measure]
    return trained_scorer(partial(PairHmm, model, measure), model, threshold, measure=measure)
