"""What is common to the scorers that look at nothing but the two words."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from lexidb.align.encoding import Encoded, encode
from lexidb.align.explain import Column, best_alignment
from lexidb.lexicon.arrays import Indices, Judgements, Scores, Words
from lexidb.lexicon.models import Model
from lexidb.lexicon.records import Notation
from lexidb.parallel import Pool
from lexidb.scorers.protocol import Arrays, BoundScorer, Explanation, ScoreTable


class Pairwise(ABC):
    """A bound scorer that scores a pair the same wherever it meets it."""

    families: Indices | None = None

    def __init__(self, words: Encoded) -> None:
        self.words = words

    @abstractmethod
    def between(self, rows: Indices, columns: Indices) -> Scores: ...

    @abstractmethod
    def explain(self, a: int, b: int) -> Explanation: ...

    def within(self, words: Indices) -> Scores:
        return self.between(words, words)

    def table(self) -> ScoreTable:
        return ScoreTable(self.words.symbols, self.symbol_scores(), self.words.words())

    @abstractmethod
    def symbol_scores(self) -> Scores:
        """The scores of `table`."""

    def aligned(self, a: int, b: int, local: bool = False) -> list[Column]:
        """The best alignment of two words by `symbol_scores`."""
        words = self.words.words()
        return best_alignment(words[a], words[b], self.symbol_scores(), local)

    def learned(self) -> Model | None:
        return None

    def learning(self) -> Arrays:
        return {}

    def unknown_symbols(self) -> list[str]:
        return []


@dataclass(frozen=True)
class PairwiseScorer:
    make: Callable[[Encoded], Pairwise]
    threshold: float
    notation: Notation | None = None
    trained_on: dict[str, list[str]] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)

    def bind(self, words: Words, known: Judgements | None, pool: Pool) -> BoundScorer:
        return self.make(encode(words.sounds))

    def restore(self, words: Words, known: Judgements | None, learning: Arrays) -> BoundScorer:
        return self.bind(words, known, map)
