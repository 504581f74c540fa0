"""What is common to the scorers that look at nothing but the two words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lexidb.align.encoding import EncodedForms, encode
from lexidb.align.explain import Column, best_alignment
from lexidb.lexicon.arrays import Indices, Ragged, Scores, Words
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.records import Notation
from lexidb.lexicon.trained import Model
from lexidb.scorers.protocol import Arrays, BoundScorer, Explanation, ScoreTable
from lexidb.system.parallel import Pool


class Pairwise(ABC):
    """A bound scorer that scores a pair the same wherever it meets it."""

    families: Indices | None = None

    def __init__(self, words: EncodedForms, alphabet: Sequence[str] | None = None) -> None:
        """`alphabet` has the symbols that the scorer's model has seen."""
        self.words = words
        self._unknown = [] if alphabet is None else sorted(set(words.symbols) - set(alphabet))

    @abstractmethod
    def between(self, rows: Indices, columns: Indices) -> Scores: ...

    @abstractmethod
    def explain(self, a: int, b: int) -> Explanation: ...

    def within(self, words: Indices) -> Scores:
        return self.between(words, words)

    def table(self) -> ScoreTable:
        return ScoreTable(self.words.symbols, self.symbol_scores(), Ragged.of(self.words.words()))

    @abstractmethod
    def symbol_scores(self) -> Scores:
        """The scores of `table`."""

    def aligned(self, a: int, b: int, local: bool = False) -> list[Column]:
        """The best alignment of two words by `symbol_scores`."""
        words = self.words.words()
        return best_alignment(words[a], words[b], self.symbol_scores(), local)

    def each_pair_once(
        self, rows: Indices, columns: Indices, score: Callable[[Indices], Scores]
    ) -> Scores:
        """`between`, by a function of pairs of distinct words. Rounding lets equal scores tie."""
        a, b, size = (
            self.words.distinct[rows],
            self.words.distinct[columns],
            len(self.words.lengths),
        )
        keys = np.minimum.outer(a, b) * size + np.maximum.outer(a, b)
        distinct, places = np.unique(keys, return_inverse=True)
        pairs = np.column_stack(np.divmod(distinct, size))
        return np.round(score(pairs), 6)[places].reshape(keys.shape)

    def learned(self) -> Model | None:
        return None

    def learning(self) -> Arrays:
        return {}

    def unknown_symbols(self) -> list[str]:
        return self._unknown


@dataclass(frozen=True)
class PairwiseScorer:
    make: Callable[[EncodedForms], Pairwise]
    threshold: float
    notation: Notation | None = None
    trained_on: dict[str, list[str]] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)

    def bind(self, words: Words, known: Judgements | None, pool: Pool) -> BoundScorer:
        return self.make(encode(words.sounds))

    def restore(self, words: Words, known: Judgements | None, learning: Arrays) -> BoundScorer:
        return self.bind(words, known, map)


def trained_scorer(
    make: Callable[[EncodedForms], Pairwise], model: Model, threshold: float, **settings: Any
) -> PairwiseScorer:
    """It prefers the notation that its model was trained in."""
    return PairwiseScorer(make, threshold, model.parameters["notation"], model.trained_on, settings)
