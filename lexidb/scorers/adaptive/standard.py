"""Learning the user's standard from her sets and answers: a correction to every pair's logit.

A lesson is her judgement of two groups that the linkage weighs. Questions are the hardest cases, so
the share of them that she calls cognate says nothing of the other pairs. What teaches is how each
judgement departs from the odds that its two groups had.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeGuard

import numpy as np

from lexidb.align.traceback import NONE
from lexidb.lexicon.arrays import CERTAIN, UNKNOWN, Floats, Indices, Scores, compacted, matches
from lexidb.lexicon.judgements import Judgements
from lexidb.lexicon.weights import sigmoid
from lexidb.numeric.logistic import Cells, fit_logistic
from lexidb.numeric.network import product
from lexidb.partition.constraints import consistent
from lexidb.partition.linkage import HOPELESS, Linkage
from lexidb.scorers.adaptive.features import Features, joined, named
from lexidb.scorers.adaptive.features.encoding import BASICS, Encoded
from lexidb.scorers.adaptive.features.family import (
    STEPS_IN_A_LOGIT,
    AlignedPairs,
    Family,
    FamilyEvidence,
    ScoredPairs,
    in_steps,
)
from lexidb.scorers.adaptive.features.pairs import Pairs, to_square
from lexidb.scorers.adaptive.method import Verdict
from lexidb.scorers.adaptive.model.parameters import THRESHOLD
from lexidb.sounds.morphemes import Morphemes
from lexidb.system.parallel import Pool

# How far lessons may be expected to move a logit: the deviations of the weights' priors.
DEPTH, BOLDNESS = 0.5, 0.2
"""Of a constant, and of the logit itself."""
FEATURE, SHAPE = 0.14, 0.2
"""Of each feature that the last round saw, and of each that says which parts match."""
CORRESPONDENCE = 0.8
LANGUAGE, MEANING, WORD, AFFIX, MORPHEME = 0.2, 0.35, 0.7, 0.3, 0.5
"""These are for each of the two words."""
_EASY, _MOST_EASY = 0.1, 20_000


def is_taught(known: Judgements | None) -> TypeGuard[Judgements]:
    return known is not None and bool(known.concerned.any())


def by_her_standard(
    verdict: Verdict, steps: np.ndarray, morphemes: Morphemes, known: Judgements | None, pool: Pool
) -> np.ndarray:
    """The logits of one family's pairs, as `ScoredPairs` keeps them, with the correction."""
    if not is_taught(known):
        return steps
    words = verdict.family.words
    morphemes, known = morphemes.at(words.position), known.at(words.position)
    teacher = _Teacher(verdict.family, verdict.evidence, morphemes.count, known)
    ends = np.cumsum([len(comparison.pairs) for comparison in verdict.comparisons])
    earlier = map(ScoredPairs.before_last_round, verdict.comparisons)
    batches = list(map(_Batch, earlier, np.split(steps, ends[:-1])))
    judged = list(filter(teacher.is_concerned, batches))
    lessons = list(pool(partial(teacher.lessons, _MOST_EASY // max(len(judged), 1) + 1), judged))
    if not any(len(own.cognate) for own in lessons):
        return steps
    correction = _Correction.of(lessons, _traits(words, morphemes))
    return np.concatenate(list(pool(partial(teacher.corrected, correction), batches)))


class _Batch(NamedTuple):
    comparison: ScoredPairs
    """As the last round saw it."""
    steps: np.ndarray

    @property
    def logits(self) -> Floats:
        return self.steps * np.float32(1 / STEPS_IN_A_LOGIT)


class _Lessons(NamedTuple):
    """Those among the pairs of one batch."""

    words: Indices
    """Two rows."""
    cognate: np.ndarray
    expected: Scores
    """The log-odds of their groups."""
    worth: Scores
    features: Floats
    columns: Cells
    moments: Scores
    """The sums of 1, of each feature and of its square, over the batch's uncertain pairs."""
    scale: Scores
    """Of each feature's prior."""


class _Correction(NamedTuple):
    constant: float
    features: Floats
    correspondences: Scores
    words: Scores

    @classmethod
    def of(cls, lessons: list[_Lessons], traits: Cells) -> "_Correction":
        a, b = np.hstack([own.words for own in lessons])
        truth, expected, worth, features = (
            np.concatenate(own) for own in list(zip(*lessons, strict=True))[1:5]
        )
        count, mean, squares = np.sum([own.moments for own in lessons], axis=0)
        mean, squares = mean / count, squares / count
        scale = lessons[0].scale / (np.sqrt(np.maximum(squares - mean**2, 0)) + 0.05)
        first = np.cumsum([0, *(len(own.cognate) for own in lessons)])
        shifted = (
            (x.columns.row + at, *x.columns[1:3]) for x, at in zip(lessons, first, strict=False)
        )
        row, column, value = map(np.concatenate, zip(*shifted, strict=True))
        side, cell = matches(np.append(a, b), traits.row)
        parts = (
            Cells.of_matrix(np.full((len(a), 1), DEPTH)),
            Cells.of_matrix((features - mean) * scale),
            Cells(row, column, value, BASICS**2),
            Cells(side % len(a), traits.column[cell], traits.value[cell], traits.width),
        )
        weights = fit_logistic(Cells.side_by_side(parts), truth, expected, worth)
        depth, slopes, sounds, others = np.split(weights, np.cumsum([x.width for x in parts[:-1]]))
        constant = DEPTH * depth[0] - (slopes * scale * mean).sum()
        of_words = traits.times(others, int(traits.row.max()) + 1)
        return cls(constant, (slopes * scale).astype(np.float32), sounds, of_words)


@dataclass(frozen=True)
class _Teacher:
    """All goes by the order of the family's encoded words."""

    family: Family
    evidence: FamilyEvidence
    parts: Indices
    """How many morphemes each word has."""
    known: Judgements

    def is_concerned(self, batch: _Batch) -> bool:
        return bool(self.known.concerned[slice(*batch.comparison.pairs.bounds[[0, -1]])].any())

    def lessons(self, most_easy: int, batch: _Batch) -> _Lessons:
        found = zip(*self._judged(batch.comparison.pairs, batch.logits), strict=True)
        pairs, cognate, expected = map(np.concatenate, found)
        order, worth = _thinned(np.abs(cognate - sigmoid(expected)), pairs, most_easy)
        pairs, rows, moments = pairs[order], [], []
        aligned = self.family.aligned(batch.comparison)
        for own, features in self._features(batch, aligned):
            values, chance = features.values, sigmoid(batch.logits[own])
            weight = (chance * (1 - chance)).astype(np.float32)[None]
            rows.append(values[pairs[(pairs >= own.start) & (pairs < own.stop)] - own.start])
            moments.append(
                [product(weight, x)[0] for x in (np.ones_like(values), values, values**2)]
            )
        columns = _columns(self.family.words, aligned)
        lesson, cell = matches(pairs, columns.row)
        return _Lessons(
            np.stack([aligned.a[pairs], aligned.b[pairs]]),
            cognate[order],
            expected[order],
            worth,
            np.concatenate(rows),
            Cells.of(lesson, columns.column[cell], columns.value[cell]),
            np.sum(moments, axis=0, dtype=np.float64),
            np.array([_PRIORS.get(name, FEATURE) for name in features.names]),
        )

    def corrected(self, correction: _Correction, batch: _Batch) -> np.ndarray:
        aligned = self.family.aligned(batch.comparison)
        logits = batch.logits + correction.constant
        logits += correction.words[aligned.a] + correction.words[aligned.b]
        logits += _columns(self.family.words, aligned).times(
            correction.correspondences, len(logits)
        )
        for own, features in self._features(batch, aligned):
            logits[own] += product(features.values, correction.features[:, None])[:, 0]
        return in_steps(logits)

    def _judged(self, pairs: Pairs, logits: Floats) -> Iterator[tuple[np.ndarray, ...]]:
        """For each meaning: the pairs that teach, whether they are cognate, and their odds."""
        for words, first, end in zip(pairs.meanings, pairs.start, pairs.start[1:], strict=False):
            if self.known.concerned[words].any():
                scores = to_square(sigmoid(logits[first:end]), 1)
                own = Linkage.of(scores, THRESHOLD, consistent(self.known.constraints(words)))
                kept = (own.told != UNKNOWN) & (own.log_odds > HOPELESS)
                a, b = own.word_a[kept], own.word_b[kept]
                place = first + a * (2 * len(words) - a - 1) // 2 + b - a - 1
                yield place, own.told[kept] == CERTAIN, own.log_odds[kept]

    def _features(self, batch: _Batch, aligned: AlignedPairs) -> Iterator[tuple[slice, Features]]:
        seen = self.family.features(replace(batch.comparison, aligned=aligned), self.evidence)
        for (own, part), features in zip(aligned.parts(), seen, strict=True):
            last = named({_LOGIT: np.clip(batch.logits[own], -6, 6)})
            yield own, joined(features, last, self._shapes(part))

    def _shapes(self, pairs: AlignedPairs) -> Features:
        """How much of the two words matches. Linguists differ on whether a part is enough."""
        words, (start, upper, lower) = self.family.words, pairs.columns
        width, first = np.diff(start), start[:-1]
        matched, place = (upper != NONE) & (lower != NONE), np.arange(len(upper))
        before = np.minimum.reduceat(np.where(matched, place, len(place)), first) - first
        after = start[1:] - 1 - np.maximum.reduceat(np.where(matched, place, -1), first)
        same = np.add.reduceat(words.basic[upper] == words.basic[lower], first, dtype=np.int64)
        shorter = np.minimum(words.length[pairs.a], words.length[pairs.b])
        parts = self.parts[pairs.a], self.parts[pairs.b]
        values = (
            *(np.minimum(own, 3) for own in (before, after)),
            same / shorter,
            shorter / width,
            parts[0] != parts[1],
            np.minimum(*parts) > 1,
            np.maximum(*parts) > 1,
            words.basic[words.start[pairs.a]] == words.basic[words.start[pairs.b]],
        )
        return named(dict(zip(_SHAPES, values, strict=True)))


_LOGIT = "final logit"
_SHAPES = (
    "unmatched beginning",
    "unmatched ending",
    "share of the shorter word that is the same",
    "share of the alignment that the shorter word fills",
    "numbers of morphemes differ",
    "both are compounds",
    "one is a compound",
    "same first sound",
)
_PRIORS = {_LOGIT: BOLDNESS} | dict.fromkeys(_SHAPES, SHAPE)


def _thinned(surprise: Scores, pairs: Indices, most_easy: int) -> tuple[Indices, Scores]:
    """The lessons to keep, in the order of their pairs, and how many each stands for.

    Judged sets give many that are no surprise, and in a large list some of those must do.
    """
    order = np.argsort(pairs, kind="stable")
    is_easy = surprise[order] < _EASY
    stride = max(int(is_easy.sum()) // most_easy, 1)
    kept = ~is_easy | (np.cumsum(is_easy) % stride == 0)
    return order[kept], np.where(is_easy, float(stride), 1.0)[kept]


def _columns(words: Encoded, pairs: AlignedPairs) -> Cells:
    """For each pair, the correspondences of basic sounds in its alignment."""
    x, y = (words.basic[side].astype(np.int64) % BASICS for side in pairs.columns[1:])
    weight = CORRESPONDENCE / np.sqrt(np.diff(pairs.columns.start))
    row, key = (
        pairs.columns.spread(np.arange(len(weight))),
        np.minimum(x, y) * BASICS + np.maximum(x, y),
    )
    return Cells.of(row, key, weight[row], BASICS**2)


def _traits(words: Encoded, morphemes: Morphemes) -> Cells:
    """For each word: what it is, how it begins and ends, and the morphemes of a compound."""
    every, symbol = np.arange(len(words.language)), words.symbol.astype(np.int64)
    first, last, longer = words.start[:-1], words.start[1:] - 1, words.length > 1
    bound = morphemes.count[morphemes.word] > 1
    return Cells.side_by_side(
        Cells.of(row, compacted(key), prior)
        for row, key, prior in (
            (every, words.language, LANGUAGE),
            (every, words.meaning, MEANING),
            (every, every, WORD),
            (every, symbol[first] * len(words.symbols) + symbol[first + longer], AFFIX),
            (every, symbol[last] * len(words.symbols) + symbol[last - longer], AFFIX),
            (morphemes.word[bound], morphemes.form[bound], MORPHEME),
        )
    )
