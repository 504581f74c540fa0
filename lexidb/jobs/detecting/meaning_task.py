"""The work on one meaning. It needs no database, so it runs on any thread or machine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lexidb.align.sets import Aligned, SetAligner
from lexidb.evaluate.answers import Answers
from lexidb.evaluate.confidence import likeness, support
from lexidb.lexicon.arrays import Indices, Levels, Scores, spread_ranges, sums
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.model import Lexicon
from lexidb.partition.components import partition_components
from lexidb.partition.connected import linked
from lexidb.partition.constraints import consistent
from lexidb.partition.exact import partition_exact
from lexidb.partition.linkage import by_groups
from lexidb.partition.morphemes import morpheme_levels
from lexidb.partition.result import Partition, members, numbered, side_by_side
from lexidb.scorers.protocol import MOST_PAIRS_ACROSS_FAMILIES, BoundScorer, Etymologist, ScoreTable

METHODS = ("exact", "components", "none")


@dataclass(frozen=True)
class FoundSets:
    """Cognate sets, and for each of their words what bears them out. NaN stands for no value."""

    partition: Partition
    confidence: Scores
    gold_support: Scores
    aligned: Aligned | None


class MeaningResult(NamedTuple):
    meaning: int
    scores: list[Scores]
    """A square for each of the meaning's blocks."""
    sets: FoundSets | None
    morphemes: Indices | None
    """The set of each morpheme of its words, if the scorer knows of morphemes."""


@dataclass(frozen=True)
class Division:
    """How a list is divided, so that work grows with its families and not with their square."""

    family: Indices
    """Each language's."""
    across_families: bool
    """Whether words of two families are compared."""
    block: Indices
    """Each language's. No two blocks have words that are compared, or that gold calls cognate."""

    @classmethod
    def of(cls, lexicon: Lexicon, scorer: BoundScorer) -> "Division":
        words, family = lexicon.segmented, scorer.families
        one = np.zeros(len(words.languages), np.int64)
        family = one if family is None else family
        few = words.pairs <= MOST_PAIRS_ACROSS_FAMILIES
        if few or not family.any():
            return cls(family, True, one)
        a, b = family[words.language[lexicon.judgements.cognate_chain(words.meaning)]]
        return cls(family, False, linked(a, b, np.ones(family.max() + 1, np.int64))[family])

    def among(self, languages: Indices) -> "Division":
        """For some languages, which may recur."""
        return Division(self.family[languages], self.across_families, self.block[languages])

    def blocks(self, language: Indices) -> list[Indices]:
        """Positions among words of these languages."""
        return members(self.block[language])

    def compared(self, language: Indices) -> np.ndarray:
        """For each two words of these languages, whether they are compared."""
        return (self.family[language, None] == self.family[language]) | self.across_families


@dataclass(frozen=True)
class MeaningTask:
    lexicon: Lexicon
    scorer: BoundScorer
    table: ScoreTable
    division: Division
    threshold: float
    method: str
    effort: float
    known: Judgements | None
    known_morphemes: Judgements | None
    aligner: SetAligner
    wanted: Sequence[Indices]
    """For each meaning, the words that its result is given for. A word may recur."""

    @classmethod
    def of(
        cls,
        lexicon: Lexicon,
        scorer: BoundScorer,
        threshold: float,
        method: str,
        effort: float,
        known: Judgements | None,
    ) -> "MeaningTask":
        division = Division.of(lexicon, scorer)
        parts, table, aligner = None, scorer.table(), SetAligner.of(lexicon.segmented)
        if isinstance(scorer, Etymologist):
            parts = known and scorer.morphemes.judgements(lexicon.segmented, known)
            theirs = np.zeros(len(aligner.symbols), np.int32)
            np.maximum.at(theirs, aligner.symbol, table.encoded.values)
            aligner = replace(aligner, learned=table.scores[np.ix_(theirs, theirs)])
        settings, wanted = (threshold, method, effort), lexicon.segmented.by_meaning
        return cls(lexicon, scorer, table, division, *settings, known, parts, aligner, wanted)

    def __call__(self, meaning: int) -> MeaningResult:
        """The words are taken by their ranks, so that no order of rows breaks a tie."""
        ascending = self.lexicon.segmented.by_meaning[meaning]
        order = np.argsort(self.lexicon.segmented.rank[ascending])
        words, rows = (
            ascending[order],
            np.argsort(order)[ascending.searchsorted(self.wanted[meaning])],
        )
        return self._at(self._result(meaning, words), words, rows)

    def scores(self, words: Indices) -> list[Scores]:
        """A square for each block of one meaning's words."""
        blocks = self.division.blocks(self.lexicon.segmented.language[words])
        return [np.asarray(self.scorer.within(words[rows]), np.float64) for rows in blocks]

    def _at(self, found: MeaningResult, words: Indices, rows: Indices) -> MeaningResult:
        """What was found for some words, for these rows of theirs."""
        language, (_, scores, sets, morphemes) = self.lexicon.segmented.language[words], found
        blocks = zip(*map(self.division.blocks, (language, language[rows])), strict=True)
        inner = (own.searchsorted(rows[wanted]) for own, wanted in blocks)
        scores = [square[np.ix_(own, own)] for square, own in zip(scores, inner, strict=True)]

        def runs(values: Indices, length: Indices) -> Indices:
            return values[spread_ranges((np.cumsum(length) - length)[rows], length[rows])]

        if sets is not None and sets.aligned is not None:
            sets = FoundSets(
                replace(sets.partition, labels=numbered(sets.partition.labels[rows])),
                sets.confidence[rows],
                sets.gold_support[rows],
                Aligned(*(runs(own, self.aligner.length[words]) for own in sets.aligned)),
            )
        if morphemes is not None and isinstance(self.scorer, Etymologist):
            morphemes = numbered(runs(morphemes, self.scorer.morphemes.count[words]))
        return MeaningResult(found.meaning, scores, sets, morphemes)

    def _result(self, meaning: int, words: Indices) -> MeaningResult:
        blocks = self.division.blocks(self.lexicon.segmented.language[words])
        scores = self.scores(words)
        if self.method == "none":
            return MeaningResult(meaning, scores, None, None)
        sets = self._sets(words, blocks, scores)
        labels = sets.partition.labels
        morphemes = self._morphemes(words, labels)
        aligned = self.aligner.aligned(words, labels, self._of_sounds(words, labels, morphemes))
        return MeaningResult(meaning, scores, replace(sets, aligned=aligned), morphemes)

    def _of_sounds(self, words: Indices, sets: Indices, found: Indices | None) -> Indices | None:
        """Each sound's set of morphemes. One that is alone beside a shared one is set aside."""
        if found is None or len(found) == len(words) or not isinstance(self.scorer, Etymologist):
            return None
        morphemes = self.scorer.morphemes
        word = np.repeat(np.arange(len(words)), morphemes.count[words])
        place = numbered(sets[word] * len(found) + found)
        shared = np.bincount(place)[place] > 1
        aside = ~shared & (sums(word, shared) > 0)[word]
        length = [len(morphemes.parts.segments[own]) for own in morphemes.of_words(words).tolist()]
        return np.repeat(np.where(aside, -1 - found, found), length)

    def _morphemes(self, words: Indices, sets: Indices) -> Indices | None:
        """Family by family. Where no word has parts or is judged by them, they have its set."""
        if not isinstance(self.scorer, Etymologist):
            return None
        morphemes, known = self.scorer.morphemes, self.known_morphemes
        every, count = morphemes.of_words(words), morphemes.count[words]
        labels, first = np.repeat(sets, count), np.cumsum(count) - count
        if len(every) == len(words) and not (known and known.judged[every].any()):
            return labels
        for rows in members(self.division.family[self.lexicon.segmented.language[words]]):
            own = morphemes.of_words(words[rows])
            levels = morpheme_levels(
                morphemes, words[rows], sets[rows], known.levels(own) if known else None
            )
            whole = len(own) == len(rows)
            scores = self.scorer.within(words[rows]) if whole else self.scorer.within_morphemes(own)
            found = partition_by(self.method, scores, self.threshold, levels, self.effort)
            labels[spread_ranges(first[rows], count[rows])] = labels.max() + 1 + found.labels
        return numbered(labels)

    def _sets(self, words: Indices, blocks: list[Indices], scores: list[Scores]) -> FoundSets:
        parts, (confidence, gold_support) = [], np.full((2, len(words)), np.nan)
        for rows, of_pairs in zip(blocks, scores, strict=True):
            own = self._answered(words[rows], of_pairs)
            parts.append(part := self._partition(words[rows], own))
            alike = likeness(own, self.threshold)
            confidence[rows] = support(alike, part.labels[:, None] == part.labels, part.labels)
            # Gold is read only now, to be compared with sets that are already decided.
            answers = Answers.of(self.lexicon.judgements, words[rows])
            judged = alike[np.ix_(answers.rows, answers.rows)]
            gold_support[rows[answers.rows]] = support(judged, answers.cognate, answers.sets)
        return FoundSets(side_by_side(blocks, parts), confidence, gold_support, None)

    def _answered(self, words: Indices, scores: Scores) -> Scores:
        """Where the user has answered questions, the solver is given the groups' probabilities."""
        if not (self.known and len(self.known.answers) and isinstance(self.scorer, Etymologist)):
            return scores
        return by_groups(scores, self.threshold, self.known, words)

    def _partition(self, words: Indices, scores: Scores) -> Partition:
        """Family by family, unless some pair across them gains."""
        division, language = self.division, self.lexicon.segmented.language[words]
        family = division.family[language]
        if division.across_families and (scores[family[:, None] != family] > self.threshold).any():
            family = np.zeros_like(family)
        families, parts = members(family), []
        for rows in families:
            known = None if self.known is None else consistent(self.known.constraints(words[rows]))
            own = scores if len(families) == 1 else scores[np.ix_(rows, rows)]
            parts.append(partition_by(self.method, own, self.threshold, known, self.effort))
        return side_by_side(families, parts)


def partition_by(
    method: str, scores: Scores, threshold: float, known: Levels | None = None, effort: float = 1.0
) -> Partition:
    if method == "components":
        return partition_components(scores, threshold, known)
    return partition_exact(scores, threshold, known, effort)
