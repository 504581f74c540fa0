"""The adaptive scorer once it has seen its words."""

from functools import partial
from itertools import combinations

import numpy as np

from lexidb.models import Model
from lexidb.scorers.adaptive.batches import Batch, batches, triangle
from lexidb.scorers.adaptive.encoding import encode, symbol_codes, unknown_segments
from lexidb.scorers.adaptive.general import for_aligning
from lexidb.scorers.adaptive.lanes import Floats
from lexidb.scorers.adaptive.network import Network
from lexidb.scorers.adaptive.parameters import Parameters, matrix_cells
from lexidb.scorers.adaptive.rounds import COUNTS_SOUNDS, Lesson, Progress, Study
from lexidb.scorers.protocol import Pool, ScoreTable
from lexidb.words import Indices, Judgements, Scores, Words

LARGEST_GROUP = 600
"""A meaning with more words is scored in overlapping groups of at most so many."""
_PAIRS_AT_ONCE = 16_384


class BoundAdaptive:
    def __init__(
        self, parameters: Parameters, words: Words, known: Judgements | None, pool: Pool
    ) -> None:
        self._words = words
        encoded = encode(words)
        self._study = Study(encoded, parameters.general[encoded.spelled], parameters.aligner_table)
        self._networks = list(parameters.networks)
        self._lessons: list[Lesson] = []
        sample = list(pool(self._begin, batches(self._study.sample.groups)))
        if known is not None:
            for progress in sample:
                squares = (known.levels(encoded.position[g]) for g in progress.batch.groups)
                progress.known = np.concatenate([s[triangle(len(s))] for s in squares])
        for counts_sounds, network in zip(COUNTS_SOUNDS, self._networks[1:], strict=True):
            self._lessons.append(self._study.learn(sample, counts_sounds))
            list(pool(partial(self._advance, self._lessons[-1], network), sample))
        self._scored = {
            group.tobytes(): logits
            for progress in sample
            for group, logits in zip(
                progress.batch.groups,
                np.split(progress.logits[-1], progress.batch.start[1:-1]),
                strict=True,
            )
        }

    def _begin(self, batch: Batch) -> Progress:
        progress = self._study.begin(batch)
        progress.logits.append(self._networks[0].logits(progress.alone))
        return progress

    def _advance(self, lesson: Lesson, network: Network, progress: Progress) -> None:
        progress.logits.append(network.logits(self._study.describe(progress, lesson)))

    def _logits(self, group: Indices) -> Floats:
        """The square matrix for ascending encoded words of one meaning."""
        square = np.full((len(group), len(group)), np.inf, np.float32)
        if len(group) > LARGEST_GROUP:
            count = -(-2 * len(group) // LARGEST_GROUP)
            for two in combinations(range(count), 2):
                rows = np.flatnonzero(np.isin(np.arange(len(group)) % count, two))
                square[np.ix_(rows, rows)] = self._logits(group[rows])
        elif len(group) > 1:
            logits = self._scored.get(group.tobytes())
            if logits is None:
                progress = self._begin(Batch.of([group]))
                for lesson, network in zip(self._lessons, self._networks[1:], strict=True):
                    self._advance(lesson, network, progress)
                logits = progress.logits[-1]
            rows, columns = triangle(len(group))
            square[rows, columns] = square[columns, rows] = logits
        return square

    def within(self, words: Indices) -> Scores:
        group, row = np.unique(self._study.words.rank[words], return_inverse=True)
        return _probability(self._logits(group)[np.ix_(row, row)])

    def between(self, rows: Indices, columns: Indices) -> Scores:
        rank = self._study.words.rank
        logits = np.empty(len(rows) * len(columns), np.float32)
        for start in range(0, len(logits), _PAIRS_AT_ONCE):
            i, j = np.divmod(
                np.arange(start, min(start + _PAIRS_AT_ONCE, len(logits))), len(columns)
            )
            a, b = rank[rows[i]], rank[columns[j]]
            features = self._study.describe_alone(np.minimum(a, b), np.maximum(a, b))[1]
            logits[start : start + len(i)] = self._networks[0].logits(features)
        return _probability(logits.reshape(len(rows), len(columns)))

    def _family_scores(self) -> Floats:
        correspondences = self._lessons[-1].correspondences
        assert correspondences is not None
        return np.log(correspondences.family_odds())

    def table(self) -> ScoreTable:
        symbols = self._study.words.symbols
        scores = for_aligning(self._family_scores()).astype(np.float64)
        return ScoreTable(symbols[:-1], scores, symbol_codes(symbols, self._words.sounds))

    def learned(self) -> Model | None:
        if not self._scored:
            return None
        cells = list(matrix_cells("score", self._study.words.symbols, self._family_scores()))
        return Model("correspondences", {}, cells)

    def unknown_symbols(self) -> list[str]:
        return unknown_segments(self._words)


def _probability(logits: Floats) -> Scores:
    return 1 / (1 + np.exp(-np.maximum(logits, -30).astype(np.float64)))
