"""What may tell a language's loans from its native words. The user's marks decide what does."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexidb.history.loans.lookalikes import Lookalikes
from lexidb.history.loans.phonotactics import Expectation
from lexidb.history.loans.relatives import oddness
from lexidb.history.tokens import Tokens
from lexidb.lexicon.arrays import Indices, Scores, compacted, distinct_keys, sums
from lexidb.numeric.logistic import Cells
from lexidb.numeric.network import product
from lexidb.sounds.features import basic_sound
from lexidb.sounds.morphemes import Morphemes

_CURVES, _CURVES_AT_ONCE = 96, 16
"""Random waves over a word's figures, by which those can act together."""


@dataclass(frozen=True)
class Traits:
    """All goes by the order of the tokens' words.

    Each trait is scaled by how far marks may be expected to move a word's log-odds through it.
    """

    tokens: Tokens
    morphemes: Morphemes
    sets: Indices
    family: Indices
    alike: Lookalikes
    unaided: Scores
    """The log-odds that each word is a loan, without any marks."""

    def __iter__(self) -> Iterator[Cells]:
        """A kind at a time, since all together would fill the memory."""
        yield from self._shapes()
        yield from self._company()
        figures, language = self._figures, self.tokens.words.language
        yield Cells.of_matrix(0.25 * figures)
        word, figure = np.indices(figures.shape).reshape(2, -1)
        yield _by(word, 0.1 * figures.ravel(), language[word], figure)
        random = np.random.default_rng(0)
        for _ in range(_CURVES // _CURVES_AT_ONCE):
            slopes = random.normal(0, 0.22, (figures.shape[1], _CURVES_AT_ONCE)).astype(np.float32)
            phases = random.uniform(0, 2 * np.pi, _CURVES_AT_ONCE)
            yield Cells.of_matrix(0.25 * np.cos(product(figures, slopes) + phases))

    def _shapes(self) -> Iterator[Cells]:
        """Its sounds and their runs: in its language, in its family, and in any."""
        tokens, parts = self.tokens, self.morphemes
        language, every = tokens.words.language, np.arange(len(tokens))
        yield _by(every, 3, 0 * every)
        yield _by(every, 1, language)
        yield _by(every, 1, language, tokens.form)
        yield _by(every, 0.3, language, np.minimum(tokens.length, 10))
        yield _by(every, 0.5, language, np.minimum(parts.count, 3))
        yield _by(parts.word, 0.5, parts.form)
        same = np.arange(len(tokens.basic))
        kind = np.unique([*(basic_sound(x).kind for x in tokens.symbols), ""], return_inverse=True)[
            1
        ]
        for code, within, scales in (
            (same, language, {1: 0.45, 2: 0.45, 3: 0.3}),
            (tokens.basic, self.family, {2: 0.15}),
            (tokens.basic, 0 * every, {2: 0.1, 3: 0.1}),
            (kind, language, {3: 0.15, 4: 0.15, 5: 0.15}),
        ):
            for length, scale in scales.items():
                word, run = self._runs(code, length)
                yield _by(word, scale, within[word], run)

    def _company(self) -> Iterator[Cells]:
        """Which languages have a like word, and the correspondences with those words."""
        alike, basic, language = self.alike, self.tokens.basic, self.tokens.words.language
        word, theirs = alike.word, language[alike.other]
        weight = alike.chance / np.sqrt(self._sum(alike.chance**2) + 0.5)[word]
        yield _by(word, 1.2 * weight, theirs)
        yield _by(word, weight * (0.7 + alike.likeness**2), language[word], theirs)
        size, share = len(basic), alike.chance / (self._sum(alike.chance) + 0.5)[word]
        keys, which = distinct_keys((word[alike.pair] * size + alike.own) * size + alike.theirs)
        word, own, other = keys // size**2, keys // size % size, keys % size
        weight = sums(which, share[alike.pair])
        yield _by(word, 0.3 * weight, language[word], own, other)
        yield _by(word, 0.45 * weight, basic[own], basic[other])

    @cached_property
    def _figures(self) -> np.ndarray:
        """A column each, in standard deviations."""
        figures = np.stack([*self._of_word(), *self._of_set()], axis=1, dtype=np.float64)
        return ((figures - figures.mean(axis=0)) / (figures.std(axis=0) + 0.05)).astype(np.float32)

    @cached_property
    def _oddness(self) -> Scores:
        return oddness(self.tokens, Expectation.of(self.tokens, np.ones(len(self.tokens))))

    def _of_word(self) -> Iterator[np.ndarray]:
        """How usual the word and its parts are, and how usual the words for its meaning."""
        tokens, parts, language = self.tokens, self.morphemes, self.tokens.words.language
        for own in (self._oddness, np.log(tokens.length), parts.count > 1, self.unaided):
            yield own
            yield self._in_meaning(own)
        yield np.log(parts.count)
        yield np.log(np.maximum.reduceat(_count(parts.form), parts.start[:-1]))
        yield np.log(_count(_key(language, tokens.form)))
        yield _count(_key(language, tokens.words.meaning)) > 1
        word, run = self._runs(np.arange(len(tokens.basic)), 4)
        yield sums(word, np.log(_count(_key(language[word], run))), len(tokens)) / (
            tokens.length + 1
        )
        own = language[tokens.word_of_token]
        share = _count(_key(own, tokens.symbol[:-1])) / np.bincount(language)[own]
        yield -np.log(np.minimum.reduceat(share, tokens.start[:-1]))

    def _of_set(self) -> Iterator[np.ndarray]:
        """How widely the word is found, and whether it is too like those of distant languages."""
        word, other, chance, likeness, closeness = self.alike[:5]
        size, words, total = _count(self.sets), _count(self.tokens.words.meaning), self._sum(chance)
        yield from (np.log(size), size == 1, size / words, np.log(words), np.log1p(total))
        yield self._in_meaning(size / words)
        far, language = self.family[word] != self.family[other], self.tokens.words.language
        for own in (self._most(chance * far), np.log1p(self._sum(chance * far))):
            yield own
            yield self._in_meaning(own)
        yield self._most(chance * ~far)
        kin = self._sum(chance * closeness**2)
        yield kin / (sums(language, kin) / np.bincount(language) + 0.01)[language]
        yield self._sum(chance * closeness) / (total + 0.3)
        yield self._most(chance * likeness * (1 - closeness))
        yield np.log1p(self._sum(chance * likeness * (closeness < 0.25)))
        route = _key(language[word], language[other])
        excess = chance * (
            likeness - ((sums(route, chance * likeness) + 1) / (sums(route, chance) + 2))[route]
        )
        yield from (self._most(excess), self._sum(excess) / (total + 0.5))
        yield self._sum(chance * self._oddness[other]) / (total + 0.5)

    def _runs(self, code: Indices, length: int) -> tuple[Indices, Indices]:
        """The word of each run of so many sounds, and a number for the run. Edges count too."""
        tokens = self.tokens
        sounds = code[np.insert(tokens.symbol[:-1], np.repeat(tokens.start, 2)[1:-1], -1)]
        word = np.repeat(np.arange(len(tokens)), tokens.length + 2)
        first = np.flatnonzero(word[: len(word) - length + 1] == word[length - 1 :])
        return word[first], _key(*(sounds[first + step] for step in range(length)))

    def _sum(self, values: Scores) -> Scores:
        """Over each word's lookalikes."""
        return sums(self.alike.word, values, len(self.tokens))

    def _most(self, values: Scores) -> Scores:
        found = np.zeros(len(self.tokens))
        np.maximum.at(found, self.alike.word, values)
        return found

    def _in_meaning(self, values: np.ndarray) -> Scores:
        meaning = self.tokens.words.meaning
        return (sums(meaning, values) / np.bincount(meaning))[meaning]


def _key(*parts: np.ndarray) -> Indices:
    """A number for each distinct combination."""
    key = np.zeros(len(parts[0]), np.int64)
    for part in parts:
        key = compacted(key * (int(part.max(initial=0)) + 1) + part) if len(key) else key
    return key


def _count(key: Indices) -> Indices:
    return np.bincount(key)[key]


def _by(word: Indices, value: Scores | float, *parts: np.ndarray) -> Cells:
    """A trait for each combination of the parts."""
    return Cells.of(word, _key(*parts), value)
