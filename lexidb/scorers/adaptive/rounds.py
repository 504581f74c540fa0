"""The rounds in which a pair's probability is refined, and the features that each one sees.

Round 0 looks at the two words alone. Each later round starts from the logits of the one before:
it learns from the whole sample, then describes each pair to its own network.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexidb.scorers.adaptive import aligners
from lexidb.scorers.adaptive.batches import Batch
from lexidb.scorers.adaptive.columns import Columns, align, summarise
from lexidb.scorers.adaptive.correspondences import (
    Cells,
    Correspondences,
    Layout,
    locate,
)
from lexidb.scorers.adaptive.encoding import CONSONANT, TONE, Encoded
from lexidb.scorers.adaptive.general import for_aligning, symbol_scores
from lexidb.scorers.adaptive.graph import neighbourhood
from lexidb.scorers.adaptive.kinship import Kinship
from lexidb.scorers.adaptive.lanes import Floats
from lexidb.scorers.adaptive.network import probability
from lexidb.scorers.adaptive.sample import take_sample
from lexidb.words import CERTAIN, UNKNOWN, Indices, Levels

LEARNING_ROUNDS = 2
_LEAST_CHANCE = 0.03
"""Less likely pairs are not counted."""


def word_facts(words: Encoded) -> Floats:
    """Each word's length, consonants, tones and surprise."""
    rows = (None, words.kind[:-1] == CONSONANT, words.kind[:-1] == TONE, words.surprise[:-1])
    sums = [np.bincount(words.word_of_token, row, len(words.position)) for row in rows]
    return np.sqrt(np.array(sums, np.float32))


def pair_facts(facts: Floats, a: Indices, b: Indices) -> Floats:
    one, other = facts.take(a, axis=1), facts.take(b, axis=1)
    return np.concatenate([np.minimum(one, other), np.maximum(one, other)])


@dataclass
class Progress:
    """A batch on its way through the rounds."""

    batch: Batch
    columns: Columns
    cells: Cells
    alone: Floats
    """The features of round 0."""
    logits: list[Floats]
    """From each round so far."""
    known: Levels | None = None


@dataclass(frozen=True)
class Lesson:
    """What a round learned from the sample."""

    kinship: Kinship
    correspondences: Correspondences


class Study:
    """One list, ready to have its pairs described."""

    def __init__(self, words: Encoded, general: Floats, aligner_table: Floats) -> None:
        self.words, self._table = words, aligner_table
        self.sample = take_sample(words)
        self.layout = Layout.of(words, self.sample)
        self.scores = symbol_scores(general, words)
        self._aligning = for_aligning(self.scores)
        self._facts = word_facts(words)

    def describe_alone(self, a: Indices, b: Indices) -> tuple[Columns, Floats]:
        words = self.words
        columns = align(words, self._aligning, a, b)
        cells = words.symbol.take(columns.upper) * len(self.scores)
        cells += words.symbol.take(columns.lower)
        tokens = words.start, words.basic, words.context, words.symbol
        return columns, np.concatenate(
            [
                aligners.log_sums(self._table, tokens, a, b),
                pair_facts(self._facts, a, b),
                summarise(words, columns, self.scores.take(cells)),
                np.full((1, len(a)), words.spelled, np.float32),
            ]
        )

    def begin(self, batch: Batch) -> Progress:
        columns, alone = self.describe_alone(batch.a, batch.b)
        return Progress(batch, columns, locate(self.words, self.layout, batch, columns), alone, [])

    def learn(self, sample: Sequence[Progress]) -> Lesson:
        chances = [self._chance(progress) for progress in sample]
        cells = (self._language_cell(progress.batch) for progress in sample)
        kinship = Kinship.learn(len(self.sample.delegates), zip(cells, chances, strict=True))
        correspondences = Correspondences(self.layout, np.exp(self.scores))
        for progress, chance in zip(sample, chances, strict=True):
            batch = progress.batch
            weights = chance * ((chance > _LEAST_CHANCE) & ~self._synonyms(batch))
            in_family = weights * per_word(batch, weights)
            correspondences.add(batch, progress.columns, progress.cells, weights, in_family)
        return Lesson(kinship, correspondences)

    def describe(self, progress: Progress, lesson: Lesson) -> Floats:
        batch, columns, words = progress.batch, progress.columns, self.words
        cell, synonyms = self._language_cell(batch), self._synonyms(batch)
        closeness = lesson.kinship.closeness.take(cell) * ~synonyms
        family, pair, count, seen = lesson.correspondences.judge(batch, columns, progress.cells)
        rows = [
            progress.alone,
            np.clip(progress.logits, -8, 8),
            synonyms[None],
            lesson.kinship.facts.take(cell, axis=1),
            neighbourhood(batch, words.language, progress.logits[-1], closeness),
            summarise(words, columns, np.log(family)),
            summarise(words, columns, np.log(pair)),
            summarise(words, columns, np.log(count + np.float32(0.3)) - np.float32(0.5)),
            np.log1p(seen)[None],
        ]
        return np.concatenate(rows, dtype=np.float32)

    def _language_cell(self, batch: Batch) -> Indices:
        delegate = self.layout.delegate
        return delegate[batch.a] * np.int64(len(self.sample.delegates)) + delegate[batch.b]

    def _synonyms(self, batch: Batch) -> np.ndarray:
        return self.words.language[batch.a] == self.words.language[batch.b]

    @staticmethod
    def _chance(progress: Progress) -> Floats:
        chance = probability(progress.logits[-1])
        if progress.known is None:
            return chance
        return np.where(progress.known == UNKNOWN, chance, progress.known >= CERTAIN)


def per_word(batch: Batch, weights: Floats) -> Floats:
    """A factor for each pair, by which a word weighs no more in a large set than in a small one."""
    first = batch.groups[0][0]
    a, b = batch.a - first, batch.b - first
    size = batch.groups[-1][-1] - first + 1
    degree = 1 + np.bincount(a, weights, size) + np.bincount(b, weights, size)
    share = (1 / degree).astype(np.float32)
    return share[a] + share[b]
