"""The adaptive scorer once it has learned from its words."""

from functools import cached_property

import numpy as np

from lexidb.lexicon.arrays import Floats, Indices, Ragged, Scores, Words, pair_count
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.trained import Model
from lexidb.scorers.adaptive.explaining import explain_alone, explain_in_family
from lexidb.scorers.adaptive.features.encoding import Alphabet, encode, unknown_segments
from lexidb.scorers.adaptive.features.family import STEPS_IN_A_LOGIT
from lexidb.scorers.adaptive.features.likeness import WordLikeness, align, for_aligning
from lexidb.scorers.adaptive.findings import Findings
from lexidb.scorers.adaptive.model.parameters import Parameters
from lexidb.scorers.protocol import MOST_PAIRS_ACROSS_FAMILIES, Arrays, Explanation, ScoreTable
from lexidb.sounds.morphemes import Morphemes

MEANINGLESS = 3.0
"""Taken off the logit of a pair not known to share a meaning. It suits lists of some 200 words."""
UNRELATED = 0.1
"""Words of two families have this share of the probability that their sounds alone would give."""
_PAIRS_AT_ONCE = 2048


class AdaptiveScores:
    def __init__(
        self,
        parameters: Parameters,
        words: Words,
        known: Judgements | None,
        findings: Findings,
        morphemes: Morphemes,
    ) -> None:
        self._parameters, self._words, self._known = parameters, words, known
        self._findings = findings
        self.families = findings.family
        self._across = words.pairs <= MOST_PAIRS_ACROSS_FAMILIES
        self.morphemes: Morphemes = morphemes
        self._of_words = _Triangles(words, self.families, findings.order, findings.logits)
        self._of_morphemes = _Triangles(
            morphemes.parts, self.families, findings.morpheme_order, findings.morpheme_logits
        )

    def within(self, words: Indices) -> Scores:
        square, family = self._of_words.square(words), self.families[self._words.language[words]]
        if self._across and (family != family[:1]).any():
            a, b = np.nonzero(family[:, None] < family)
            square[a, b] = square[b, a] = UNRELATED * _probability(self._alone(words[a], words[b]))
        return square

    def within_morphemes(self, morphemes: Indices) -> Scores:
        return self._of_morphemes.square(morphemes)

    def between(self, rows: Indices, columns: Indices) -> Scores:
        """By the first round alone, which needs no meanings."""
        logits = self._alone(np.repeat(rows, len(columns)), np.tile(columns, len(rows)))
        return _probability(logits - np.float32(MEANINGLESS)).reshape(len(rows), len(columns))

    @cached_property
    def _likeness(self) -> WordLikeness:
        return self._parameters.likeness(encode(self._words))

    def _alone(self, one: Indices, other: Indices) -> Floats:
        likeness, logits = self._likeness, np.empty(len(one), np.float32)
        words = likeness.words
        for start in range(0, len(logits), _PAIRS_AT_ONCE):
            pairs = slice(start, start + _PAIRS_AT_ONCE)
            a, b = words.rank[one[pairs]], words.rank[other[pairs]]
            turned = words.precedence[a] > words.precedence[b]
            a, b = np.where(turned, b, a), np.where(turned, a, b)
            columns = align(words, likeness.scores, a, b)
            features = likeness.features(a, b, columns, likeness.sums(a, b))
            logits[pairs] = self._parameters.networks[0].logits(*features.parts)
        return logits

    @cached_property
    def _encoded(self) -> Ragged:
        return Alphabet.of(self._words).encoded(self._words)

    def table(self) -> ScoreTable:
        scores = for_aligning(self._findings.matrix).astype(np.float64)
        return ScoreTable(self._findings.symbols[:-1].tolist(), scores, self._encoded)

    def explain(self, a: int, b: int) -> Explanation:
        words, pair = self._words, np.array([a, b])
        family = self.families[words.language]
        if a == b or words.meaning[a] != words.meaning[b]:
            return explain_alone(self._likeness, a, b, self.between(pair[:1], pair[1:])[0, 0])
        if family[a] != family[b]:
            alone = _probability(self._alone(pair[:1], pair[1:]))[0]
            return explain_alone(self._likeness, a, b, alone, self.within(pair)[0, 1])
        own = np.flatnonzero(family == family[a])
        known = self._known and self._known.at(own)
        relatives = words if len(own) == len(words) else words.at(own)
        earlier = family < family[a]
        first = pair_count(
            np.bincount((family * len(words.meanings) + words.meaning)[earlier])
        ).sum()
        final = self._findings.logits[first : first + relatives.pairs]
        grounds, score = self._findings.grounds_of(family[a]), self.within(pair)[0, 1]
        both = own.searchsorted(pair)
        return explain_in_family(self._parameters, relatives, known, grounds, final, both, score)

    def learned(self) -> Model | None:
        if not len(self._findings.logits):
            return None
        frequency = np.bincount(self._encoded.values, minlength=len(self._findings.symbols))
        return self._findings.learned.model(frequency)

    def learning(self) -> Arrays:
        return self._findings.arrays()

    def unknown_symbols(self) -> list[str]:
        return unknown_segments(self._words)


class _Triangles:
    """The logits of the pairs of each family and meaning, for the words that are in `order`."""

    def __init__(self, words: Words, family: Indices, order: Indices, logits: np.ndarray) -> None:
        self._group = family[words.language] * len(words.meanings) + words.meaning
        bounds = np.flatnonzero(np.diff(self._group[order], prepend=-1, append=-1))
        later = np.repeat(bounds[1:], np.diff(bounds)) - np.arange(len(order)) - 1
        self._rank, self._row = np.zeros((2, len(words)), np.int64)
        self._rank[order] = np.arange(len(order))
        self._row[order] = np.cumsum(later) - later - np.arange(len(order)) - 1
        self._logits = logits

    def square(self, words: Indices) -> Scores:
        """Probabilities. Two families have none."""
        group, rank = self._group[words], self._rank[words]
        cells = (group[:, None] == group) & (rank[:, None] < rank)
        square = np.zeros(cells.shape)
        steps = self._logits[(self._row[words][:, None] + rank)[cells]]
        square[cells] = _probability(steps * np.float32(1 / STEPS_IN_A_LOGIT))
        return square + square.T + (words[:, None] == words)


def _probability(logits: Floats) -> Scores:
    odds_against = np.exp(-np.maximum(logits, -30), dtype=np.float64)
    odds_against += 1
    return np.reciprocal(odds_against, out=odds_against)
