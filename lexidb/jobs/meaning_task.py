"""The work on one meaning. It needs no database, so it runs on any thread or machine."""

from dataclasses import dataclass

import numpy as np

from lexidb.align.multiple import align_sets
from lexidb.evaluate.answers import Answers
from lexidb.evaluate.confidence import likeness, support
from lexidb.partition.components import partition_components
from lexidb.partition.constraints import consistent
from lexidb.partition.exact import partition_exact
from lexidb.partition.result import Partition
from lexidb.scorers.protocol import BoundScorer, ScoreTable
from lexidb.words import Corpus, Indices, Judgements, Levels, Scores

METHODS = ("exact", "components", "none")


@dataclass(frozen=True)
class FoundSets:
    """Cognate sets, and for each of their words what bears them out. NaN stands for no value."""

    partition: Partition
    confidence: Scores
    gold_support: Scores
    columns: list[list[int]]
    """Where each sound stands in the alignment of its set. Empty if the sets are not aligned."""


@dataclass(frozen=True)
class MeaningResult:
    meaning: int
    scores: Scores
    sets: FoundSets | None


@dataclass(frozen=True)
class MeaningTask:
    corpus: Corpus
    scorer: BoundScorer
    table: ScoreTable
    threshold: float
    method: str
    effort: float
    known: Judgements | None

    def __call__(self, meaning: int) -> MeaningResult:
        words = self.corpus.words.by_meaning[meaning]
        scores = np.asarray(self.scorer.within(words), dtype=np.float64)
        sets = None if self.method == "none" else self._sets(words, scores)
        return MeaningResult(meaning, scores, sets)

    def _sets(self, words: Indices, scores: Scores) -> FoundSets:
        known = None if self.known is None else consistent(self.known.levels(words))
        partition = partition_by(self.method, scores, self.threshold, known, self.effort)
        labels = partition.labels
        alike = likeness(scores, self.threshold)
        # Gold is read only now, to be compared with sets that are already decided.
        answers = Answers.of(self.corpus, words)
        gold_support = np.full(len(words), np.nan)
        judged = np.ix_(answers.rows, answers.rows)
        gold_support[answers.rows] = support(alike[judged], answers.cognate, answers.sets)
        encoded = [self.table.encoded[word] for word in words.tolist()]
        return FoundSets(
            partition,
            support(alike, labels[:, None] == labels, labels),
            gold_support,
            align_sets(encoded, labels, self.table.scores),
        )


def partition_by(
    method: str, scores: Scores, threshold: float, known: Levels | None = None, effort: float = 1.0
) -> Partition:
    if method == "components":
        return partition_components(scores, threshold, known)
    return partition_exact(scores, threshold, known, effort)
