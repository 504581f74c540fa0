"""How well two words' roots correspond. What is around a root is left out, at a cost."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import Floats, Indices, Scores, Words, compacted, sums
from lexidb.numeric.compiled import kernel
from lexidb.sounds.features import Sound, basic_sound, feature_odds

_FAMILY_PRIOR, _PAIR_PRIOR, _CONTEXT_PRIOR = 3.0, 2.0, 20.0
"""What is expected counts as so many sightings."""
_SURPRISE, _WEAKENING = 0.5, 1.5
_WHOLE = 3.0
"""Where whole words are compared, leaving a stretch out costs so many times as much."""
_MOST_CODES = 3000
"""With more sounds than this in all the languages, correspondences are learned for the family."""


class RootSounds(NamedTuple):
    """The sounds of some words, end to end."""

    start: Indices
    code: Indices
    """A sound of one language, or of all."""
    surprise: Floats
    """How much less its neighbours foretell it than its frequency does, as a logarithm."""
    before: Floats
    """What it costs to begin the root at this sound,"""
    after: Floats
    """and to end it with this one."""
    language: Indices
    """Each word's, as `gaps` has them."""


@dataclass(frozen=True)
class Roots:
    sounds: RootSounds
    symbols: list[str]
    symbol: Indices
    """Each code's."""
    speaker: Indices
    """Each code's language."""
    share: Scores
    """Each code's, of its language's sounds."""
    general: Scores
    """The odds of two symbols, by their features."""
    scores: Floats
    gaps: Floats

    @classmethod
    def of(cls, words: Words, whole: bool) -> "Roots":
        symbols, sounds, ends, *_ = words.coded
        word = np.repeat(np.arange(len(words)), sounds.length)
        symbol, language = sounds.values.astype(np.int64), words.language
        if len(np.unique(language[word] * len(symbols) + symbol)) > _MOST_CODES:
            language = np.zeros_like(language)
        keys, code = np.unique(language[word] * len(symbols) + symbol, return_inverse=True)
        speaker, of_code = np.divmod(keys, len(symbols))
        count = np.bincount(code)
        share = count / sums(speaker, count)[speaker]
        basic = list(map(basic_sound, symbols))
        kinds = list(dict.fromkeys(basic))
        at = [kinds.index(own) for own in basic]
        general = np.array([[_usual_odds(a, b) for b in kinds] for a in kinds])[np.ix_(at, at)]
        general = np.exp(general + 0.7 * np.eye(len(symbols)))
        surprise = _surprise(words, word, symbol)
        before, after = _flanks(sounds.start, word, ends & (not whole), surprise)
        before, after = (own * np.float32(_WHOLE if whole else 1) for own in (before, after))
        own = RootSounds(
            sounds.start, code, (_SURPRISE * surprise).astype(np.float32), before, after, language
        )
        empty = np.zeros((0, 0), np.float32)
        return cls(own, symbols, of_code, speaker, share, general, empty, empty)._from(
            np.zeros((len(keys),) * 2), np.zeros((len(keys), language.max() + 1))
        )

    def taught(self, a: Indices, b: Indices, weight: Scores) -> "Roots":
        """By pairs of words, each as far as it is thought to be cognate."""
        pair, x, y = self.columns(a, b)
        code, language = self.sounds.code, self.sounds.language
        seen, lost, both = (
            np.zeros(self.scores.shape),
            np.zeros(self.gaps.shape),
            (x >= 0) & (y >= 0),
        )
        np.add.at(seen, (code[x[both]], code[y[both]]), weight[pair[both]])
        other = np.where(y < 0, b[pair], a[pair])[~both]
        np.add.at(lost, (code[np.maximum(x, y)[~both]], language[other]), weight[pair[~both]])
        return self._from(seen + seen.T, lost)

    def _from(self, seen: Scores, lost: Scores) -> "Roots":
        """Two languages' odds are drawn towards the family's, and those towards the features'."""
        count, size, cells = lost.shape[1], len(self.symbols), np.ix_(self.symbol, self.symbol)
        pairs = (self.speaker[:, None] * count + self.speaker).ravel()
        chance = np.outer(self.share, self.share)
        expected = chance * sums(pairs, seen.ravel())[pairs].reshape(seen.shape)
        keys = (self.symbol[:, None] * size + self.symbol).ravel()
        met, likely = (
            sums(keys, x.ravel(), size * size).reshape(size, size) for x in (seen, expected)
        )
        family = ((met + _FAMILY_PRIOR) / (likely + _FAMILY_PRIOR / self.general))[cells]
        odds = (seen + _PAIR_PRIOR) / (expected + _PAIR_PRIOR / family)
        odds /= sums(pairs, (odds * chance).ravel())[pairs].reshape(seen.shape)
        uses = lost + np.add.reduceat(seen, self.speaker.searchsorted(np.arange(count)), axis=1)
        usual = (
            (sums(self.symbol, lost.sum(axis=1)) + 0.5) / (sums(self.symbol, uses.sum(axis=1)) + 10)
        )[self.symbol]
        gaps = np.log(0.5 * (lost + 10 * usual[:, None]) / (uses + 10))
        return replace(
            self, scores=(np.log(odds) - 0.1).astype(np.float32), gaps=gaps.astype(np.float32)
        )

    def likeness(self, a: Indices, b: Indices) -> Floats:
        """The log-odds, by their sounds alone, that two words have one root."""
        found = np.empty(len(a), np.float32)
        _score(self.sounds, self.scores, self.gaps, a, b, found)
        return found

    def columns(self, a: Indices, b: Indices) -> tuple[Indices, Indices, Indices]:
        """Of the roots of some pairs, in order: the pair, and the places of two sounds or -1."""
        length = np.diff(self.sounds.start)
        found = np.full((int((length[a] + length[b]).sum()), 3), -1)
        count = _trace_all(self.sounds, self.scores, self.gaps, a, b, found)
        return found[:count, 0], found[:count, 1], found[:count, 2]


def _usual_odds(a: Sound, b: Sound) -> float:
    """A stop often weakens to the fricative of its place, whatever their classes."""
    is_weakening = a.place == b.place and {a.manner, b.manner} == {"stop", "fricative"}
    return feature_odds(a, b) + _WEAKENING * (is_weakening and a.group != b.group)


def _surprise(words: Words, word: Indices, symbol: Indices) -> Scores:
    """By the two sounds before and the two after, among the distinct forms of its language.

    A sound of a common affix is foretold, and so is little evidence of a common root.
    """
    language, size = words.language[word], symbol.max() + 2
    form = compacted(words.language * len(words) + words.coded.form)
    weight = 1 / np.bincount(form)[form][word]

    def others(keys: Indices) -> Scores:
        return np.maximum(sums(own := compacted(keys), weight)[own] - 1, 0)

    plain = (others(language * size + symbol) + 0.5) / (others(language) + 10)
    total = np.zeros(len(word))
    for step in (1, -1):
        found, context = plain, language
        for distance in (1, 2):
            near = np.where(
                np.roll(word, step * distance) == word, np.roll(symbol, step * distance), size - 1
            )
            context = compacted(context * size + near)
            found = (others(context * size + symbol) + _CONTEXT_PRIOR * found) / (
                others(context) + _CONTEXT_PRIOR
            )
        total += np.log(plain / found) / 2
    return total


def _flanks(
    start: Indices, word: Indices, ends: np.ndarray, surprise: Scores
) -> tuple[Floats, Floats]:
    """Leaving a stretch out costs less where it is foretold, or a typed boundary sets it off."""
    cost = np.clip(np.exp(surprise), 0.1, 1.5)
    upto = np.append(0, np.cumsum(cost))
    before, after = upto[:-1] - upto[start[word]], upto[start[word + 1]] - upto[1:]
    begins = np.roll(ends, 1)
    first = np.where(begins, 1.0 + 0.15 * before, 2.0 + 0.4 * before)
    last = np.where(ends, 0.5 + 0.15 * after, 0.7 + 0.3 * after)
    return (first * (before > 0)).astype(np.float32), (last * (after > 0)).astype(np.float32)


@kernel
def _fill(
    sounds: RootSounds, scores: Floats, gaps: Floats, a: int, b: int, best: Floats
) -> tuple[float, int, int]:
    """`best` gets the score of the best alignment that has reached each two sounds."""
    first, other = sounds.start[a], sounds.start[b]
    rows, columns = sounds.start[a + 1] - first, sounds.start[b + 1] - other
    top, last_i, last_j = np.float32(-1e9), 0, 0
    for j in range(columns + 1):
        best[0, j] = -1e9
    for i in range(rows):
        x = first + i
        best[i + 1, 0], gap = -1e9, gaps[sounds.code[x], sounds.language[b]]
        for j in range(columns):
            y = other + j
            earlier = max(best[i, j], -sounds.before[x] - sounds.before[y])
            own = (
                earlier
                + scores[sounds.code[x], sounds.code[y]]
                + sounds.surprise[x]
                + sounds.surprise[y]
            )
            whole = own - sounds.after[x] - sounds.after[y]
            if whole > top:
                top, last_i, last_j = whole, i, j
            left = best[i + 1, j] + gaps[sounds.code[y], sounds.language[a]]
            best[i + 1, j + 1] = max(own, best[i, j + 1] + gap, left)
    return float(top), last_i, last_j


@kernel
def _table(sounds: RootSounds) -> Floats:
    longest = np.diff(sounds.start).max() + 1
    return np.empty((longest, longest), np.float32)


@kernel
def _score(
    sounds: RootSounds, scores: Floats, gaps: Floats, a: Indices, b: Indices, found: Floats
) -> None:
    best = _table(sounds)
    for pair in range(len(a)):
        found[pair] = _fill(sounds, scores, gaps, a[pair], b[pair], best)[0]


@kernel
def _trace(
    sounds: RootSounds, scores: Floats, gaps: Floats, a: int, b: int, best: Floats, path: Indices
) -> int:
    """Writes the roots' columns from the last, as two places or -1, and gives how many."""
    _, i, j = _fill(sounds, scores, gaps, a, b, best)
    first, other, count, is_match = sounds.start[a], sounds.start[b], 0, True
    while True:
        x, y = first + i, other + j
        if (
            not is_match
            and best[i + 1, j + 1] == best[i, j + 1] + gaps[sounds.code[x], sounds.language[b]]
        ):
            path[count, 0], path[count, 1], i = x, -1, i - 1
        elif (
            not is_match
            and best[i + 1, j + 1] == best[i + 1, j] + gaps[sounds.code[y], sounds.language[a]]
        ):
            path[count, 0], path[count, 1], j = -1, y, j - 1
        else:
            path[count, 0], path[count, 1] = x, y
            if best[i, j] <= -sounds.before[x] - sounds.before[y]:
                return count + 1
            i, j, is_match = i - 1, j - 1, False
        count += 1


@kernel
def _trace_all(
    sounds: RootSounds, scores: Floats, gaps: Floats, a: Indices, b: Indices, found: Indices
) -> int:
    best, count = _table(sounds), 0
    path = np.empty((2 * len(best), 2), np.int64)
    for pair in range(len(a)):
        for column in range(_trace(sounds, scores, gaps, a[pair], b[pair], best, path) - 1, -1, -1):
            found[count, 0], found[count, 1], found[count, 2] = (
                pair,
                path[column, 0],
                path[column, 1],
            )
            count += 1
    return count
