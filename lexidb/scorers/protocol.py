"""What a scorer is.

A scorer's module has `build(options, model) -> Scorer` and, if it can be trained,
`train(lexicons, pool, ...) -> Model`. One line in `scorers/__init__.py` registers it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

import numpy as np

from lexidb.align.explain import Column
from lexidb.lexicon.arrays import Indices, Ragged, Scores, Words
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.records import Notation
from lexidb.lexicon.trained import Model
from lexidb.sounds.morphemes import Morphemes
from lexidb.system.parallel import Pool

Arrays = dict[str, np.ndarray]
MOST_PAIRS_ACROSS_FAMILIES = 2_000_000
"""In a list with more pairs, the words of two families are not compared, and score 0."""
QUICK_TO_LEARN = 100_000
"""To explain a score among no more pairs, they are learned again. That spares the database."""


@dataclass(frozen=True)
class ScorerOptions:
    """The settings of alignment scorers. None leaves the choice to the scorer."""

    power: int | None = None
    align: str | None = None
    measure: str | None = None
    gap_open: float | None = None
    gap_extend: float | None = None


@dataclass(frozen=True)
class ScoreTable:
    """How a scorer rates single sounds, for showing alignments.

    `scores[a, b]` is for symbols a and b; the last row and column are for the gap.
    """

    symbols: Sequence[str]
    scores: Scores
    encoded: Ragged
    """Each word's sounds, one for one, as positions in `symbols`."""


@dataclass(frozen=True)
class Explanation:
    """An alignment of two words, and sentences that lead from it to their score."""

    columns: list[Column]
    steps: list[str]


class BoundScorer(Protocol):
    """A scorer that has seen its words. It can be pickled, and shared between threads.

    Scores are finite and symmetric, and higher is more alike.
    """

    @property
    def families(self) -> Indices | None:
        """Each language's family, if the scorer has told families apart."""

    def within(self, words: Indices) -> Scores:
        """The square matrix of all the words of one meaning."""

    def between(self, rows: Indices, columns: Indices) -> Scores:
        """Any words against any others, whatever they mean."""

    def table(self) -> ScoreTable: ...

    def explain(self, a: int, b: int) -> Explanation: ...

    def learned(self) -> Model | None:
        """What was learned from these words, if anything."""

    def learning(self) -> Arrays:
        """What `Scorer.restore` needs. It is empty if binding again costs nothing."""

    def unknown_symbols(self) -> list[str]:
        """The sounds of these words that the scorer's model has never seen."""


@runtime_checkable
class Etymologist(Protocol):
    """A bound scorer that gives probabilities, also for morphemes. Its runs seek loans too."""

    families: Indices
    morphemes: Morphemes

    def within(self, words: Indices) -> Scores: ...

    def within_morphemes(self, morphemes: Indices) -> Scores:
        """All those of one family's words for a meaning, of which some word has several."""


class Scorer(Protocol):
    @property
    def threshold(self) -> float:
        """The default score above which two words count as cognate."""

    @property
    def notation(self) -> Notation | None:
        """The notation that it scores best, if it cares."""

    @property
    def trained_on(self) -> dict[str, list[str]]:
        """As `Model.trained_on`."""

    @property
    def settings(self) -> dict[str, Any]:
        """Every choice that decides its scores, defaults too, to be stored with a run."""

    def bind(self, words: Words, known: Judgements | None, pool: Pool) -> BoundScorer:
        """Encode the words and learn from them. `known` is only given when the user asks."""

    def restore(self, words: Words, known: Judgements | None, learning: Arrays) -> BoundScorer:
        """What `bind` gave for these words, without learning it again."""
