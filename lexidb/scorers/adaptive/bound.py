"""The adaptive scorer once it has seen its words."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

import numpy as np

from lexidb.models import Model
from lexidb.scorers.adaptive.batches import Batch, batches, triangle
from lexidb.scorers.adaptive.encoding import encode, symbol_codes, unknown_segments
from lexidb.scorers.adaptive.explaining import explained_columns, steps
from lexidb.scorers.adaptive.general import for_aligning
from lexidb.scorers.adaptive.lanes import Floats
from lexidb.scorers.adaptive.learned import learned_model
from lexidb.scorers.adaptive.parameters import Parameters
from lexidb.scorers.adaptive.rounds import LEARNING_ROUNDS, Lesson, Progress, Study
from lexidb.scorers.adaptive.tuning import tuned
from lexidb.scorers.protocol import Explanation, Pool, ScoreTable
from lexidb.words import Indices, Judgements, Scores, Words

LARGEST_GROUP = 600
"""A meaning with more words is scored in overlapping groups of at most so many."""
MEANINGLESS = 3.0
"""Taken off the logit of a pair not known to share a meaning. It suits lists of some 200 words."""
_PAIRS_AT_ONCE = 8192


class BoundAdaptive:
    """Binding takes the sample through all rounds, and keeps its logits.

    Words outside the sample go through the rounds when they are asked for, and teach nothing.
    """

    def __init__(
        self, parameters: Parameters, words: Words, known: Judgements | None, pool: Pool
    ) -> None:
        self._words = words
        encoded = encode(words)
        self._study = Study(encoded, parameters.general[encoded.spelled], parameters.aligner_table)
        self._networks = list(parameters.networks)
        self._lessons: list[Lesson] = []
        sample = list(pool(partial(self._begin, known=known), batches(self._study.sample.groups)))
        for number in range(1, LEARNING_ROUNDS + 1):
            self._lessons.append(self._study.learn(sample))
            if number == LEARNING_ROUNDS:
                describe = partial(self._study.describe, lesson=self._lessons[-1])
                self._networks[-1] = tuned(self._networks[-1], sample, describe, pool)
            list(pool(self._advance, sample))
        self._scored = {
            group.tobytes(): logits
            for progress in sample
            for group, logits in zip(
                progress.batch.groups, progress.batch.split(progress.logits[-1]), strict=True
            )
        }

    def _begin(self, batch: Batch, known: Judgements | None = None) -> Progress:
        progress = self._study.begin(batch)
        progress.logits.append(self._networks[0].logits(progress.alone))
        if known is not None:
            position = self._study.words.position
            progress.known = batch.pairs_of(known.levels(position[g]) for g in batch.groups)
        return progress

    def _advance(self, progress: Progress) -> None:
        number = len(progress.logits)
        features = self._study.describe(progress, self._lessons[number - 1])
        progress.logits.append(self._networks[number].logits(features))

    def _rounds(self, group: Indices) -> list[Floats]:
        progress = self._begin(Batch.of([group]))
        for _ in self._lessons:
            self._advance(progress)
        return progress.logits

    def _logits(self, group: Indices) -> Floats:
        """The square matrix for ascending encoded words of one meaning."""
        square = np.full((len(group), len(group)), np.inf, np.float32)
        for part in _parts(len(group)):
            logits = self._scored.get(group[part].tobytes())
            rows, columns = (part[side] for side in triangle(len(part)))
            square[rows, columns] = square[columns, rows] = (
                self._rounds(group[part])[-1] if logits is None else logits
            )
        return square

    def within(self, words: Indices) -> Scores:
        group, row = np.unique(self._study.words.rank[words], return_inverse=True)
        return _probability(self._logits(group)[np.ix_(row, row)])

    def between(self, rows: Indices, columns: Indices) -> Scores:
        """Round 0 alone, which needs no meanings."""
        words = self._study.words
        logits = np.empty(len(rows) * len(columns), np.float32)
        for start in range(0, len(logits), _PAIRS_AT_ONCE):
            pairs = np.arange(start, min(start + _PAIRS_AT_ONCE, len(logits)))
            i, j = np.divmod(pairs, len(columns))
            a, b = words.rank[rows[i]], words.rank[columns[j]]
            turned = words.precedence[a] > words.precedence[b]
            _, features = self._study.describe_alone(np.where(turned, b, a), np.where(turned, a, b))
            logits[pairs] = self._networks[0].logits(features)
        return _probability(logits.reshape(len(rows), len(columns)) - np.float32(MEANINGLESS))

    def table(self) -> ScoreTable:
        symbols = self._study.words.symbols
        scores = for_aligning(np.log(self._lessons[-1].correspondences.family_odds()))
        encoded = symbol_codes(symbols, self._words.sounds)
        return ScoreTable(symbols[:-1], scores.astype(np.float64), encoded)

    def explain(self, a: int, b: int) -> Explanation:
        words = self._study.words
        pair = words.rank[[a, b]]
        columns = explained_columns(self._study, self._lessons[-1], self._words, a, b)
        if a == b or words.meaning[pair[0]] != words.meaning[pair[1]]:
            return Explanation(columns, steps([self.between(np.array([a]), np.array([b]))[0, 0]]))
        group = np.flatnonzero(words.meaning == words.meaning[pair[0]])
        *_, group = (group[p] for p in _parts(len(group)) if np.isin(pair, group[p]).all())
        batch = Batch.of([group])
        at = np.argmax((batch.a == pair.min()) & (batch.b == pair.max()))
        return Explanation(columns, steps(_probability(np.array(self._rounds(group))[:, at])))

    def learned(self) -> Model | None:
        if not self._scored:
            return None
        return learned_model(self._study, self._lessons[-1].correspondences)

    def unknown_symbols(self) -> list[str]:
        return unknown_segments(self._words)


def _parts(size: int) -> Iterator[Indices]:
    """Positions in a meaning, in groups that hold every pair and are not too large."""
    everyone = np.arange(size)
    if size > LARGEST_GROUP:
        hands = -(-2 * size // LARGEST_GROUP)
        for two in combinations(range(hands), 2):
            yield everyone[np.isin(everyone % hands, two)]
    elif size > 1:
        yield everyone


def _probability(logits: Floats) -> Scores:
    odds_against = np.exp(-np.maximum(logits, -30), dtype=np.float64)
    odds_against += 1
    return np.reciprocal(odds_against, out=odds_against)
