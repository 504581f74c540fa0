"""A weighted mean of ALINE's similarity and the score of the words' correspondences."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lexidb.align.aligners import Local
from lexidb.align.encoding import EncodedForms, encode
from lexidb.align.explain import best_alignment
from lexidb.lexicon.arrays import Indices, Scores, Words
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.records import Notation
from lexidb.lexicon.trained import Model
from lexidb.scorers.aline import Aline
from lexidb.scorers.alphabet import matrix_from, scores_for
from lexidb.scorers.cordi.correspondences import Consonants
from lexidb.scorers.pairwise import Pairwise
from lexidb.scorers.protocol import Arrays, BoundScorer, Explanation, Scorer, ScorerOptions
from lexidb.system.parallel import Pool

_HUNDREDTHS = 100


class Cordi(Pairwise):
    """Here a word includes its language."""

    def __init__(
        self, model: Model, words: EncodedForms, language: Indices, meanings: Sequence[Indices]
    ) -> None:
        super().__init__(words)
        self.aline, self._weight = Aline(words), model.parameters["weight"]
        self._consonants = consonants = Consonants(self.aline, language)
        general = scores_for(words.symbols, model.parameters["alphabet"], matrix_from(model, 1))
        scores = consonants.log_odds(meanings, general)
        self._table = np.rint(scores * _HUNDREDTHS).astype(np.int16)
        whole = self._table.astype(np.int64)
        self._aligner = Local(consonants.words, whole[:-1, :-1], whole[-1, :-1])

    def between(self, rows: Indices, columns: Indices) -> Scores:
        phonetic, regular = self.aline.between(rows, columns), self.regularity(rows, columns)
        return (1 - self._weight) * phonetic + self._weight * regular

    def regularity(self, rows: Indices, columns: Indices) -> Scores:
        """The best local alignment by correspondences, over the mean number of consonants."""
        lengths = self._consonants.lengths
        consonants = np.add.outer(lengths[rows], lengths[columns]) / 2
        return self._aligner.scores(rows, columns, _HUNDREDTHS) / np.maximum(consonants, 1)

    def averaged(self) -> Scores:
        """The log-odds of the words' symbols, whatever the languages."""
        return self._consonants.averaged(self._table / _HUNDREDTHS)

    def explain(self, a: int, b: int) -> Explanation:
        words, pair = self._aligner.words.words(), (np.array([a]), np.array([b]))
        columns = best_alignment(words[a], words[b], self._table / _HUNDREDTHS, local=True)
        steps = [
            "A column's score is the log-odds of its consonants in these two languages.",
            f"Their sum over the mean number of consonants is {self.regularity(*pair)[0, 0]:.3f}, "
            f"which counts for {self._weight:.0%}.",
            f"ALINE's {self.aline.between(*pair)[0, 0]:.3f} counts for the rest.",
        ]
        return Explanation(columns, steps)

    def symbol_scores(self) -> Scores:
        """ALINE's, which hold for all the languages."""
        return self.aline.symbol_scores()


@dataclass(frozen=True)
class CordiScorer:
    model: Model
    threshold: float
    trained_on: dict[str, list[str]]
    notation: Notation | None = "phonetic"
    settings: dict[str, Any] = field(default_factory=dict)

    def bind(self, words: Words, known: Judgements | None, pool: Pool) -> BoundScorer:
        return Cordi(self.model, encode(words.sounds), words.language, words.by_meaning)

    def restore(self, words: Words, known: Judgements | None, learning: Arrays) -> BoundScorer:
        return self.bind(words, known, map)


def build(options: ScorerOptions, model: Model | None) -> Scorer:
    assert model is not None
    return CordiScorer(model, model.parameters["threshold"], model.trained_on)
