"""Loans between relatives: a word that is too like a distant one's, and that nearer ones lack."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexidb.evaluate.distances import language_distances, pairs_in_sets
from lexidb.history.loans.claims import Loans, Reason
from lexidb.history.loans.phonotactics import Expectation
from lexidb.history.tokens import Tokens
from lexidb.lexicon.arrays import Indices, Scores, sums
from lexidb.lexicon.weights import sigmoid, weighed
from lexidb.partition.result import members, numbered

NEAREST = 24
"""So many of a language's relatives are asked whether they have its word."""
MARGIN = 0.04
"""A relative is nearer than another if it shares so many more cognates."""
_MOST_PRESENCE = 0.6
_PAIRS_AT_ONCE = 100_000

Features = dict[str, np.ndarray]


class Suspects(NamedTuple):
    """Words, each with a possible source in its set."""

    word: Indices
    source: Indices
    features: Features


def between_relatives(
    tokens: Tokens, native: Expectation, sets: Indices, family: Indices, donors: Indices | None
) -> Loans:
    """`family` has each word's. That a relative is among named `donors` raises its odds."""
    found, language = Loans.none(len(tokens)), tokens.words.language
    for own in suspects(tokens, native, sets, family):
        logits = weighed("loans", (own.features | contact(tokens, own)).items())
        if donors is not None:
            logits = np.where(np.isin(language[own.source], donors), logits + 2, -np.inf)
        claims = Loans.of_pairs(language, *own[:2], sigmoid(logits), Reason.DISTANT_RELATIVE)
        found = found.or_else(claims)
    return found


def contact(tokens: Tokens, own: Suspects) -> Features:
    """How much the word's language seems to have from the source's, in other words."""
    chance = sigmoid(weighed("loans at first sight", own.features.items()))
    language = tokens.words.language
    route = numbered(language[own.word] * len(tokens.words.languages) + language[own.source])
    others = sums(route, chance)[route] - chance
    size = np.bincount(language)[language[own.word]]
    return {"other loans from that language": np.log((others + 0.1) / (size + 20))}


def suspects(
    tokens: Tokens, native: Expectation, sets: Indices, family: Indices
) -> Iterator[Suspects]:
    """Family by family."""
    odd = oddness(tokens, native)
    for words in members(family):
        own = _Family(tokens, words, numbered(sets[words]))
        if own.count > 2 and len((found := own.suspects()).word):
            odder = {"more surprising than the source": odd[found.word] - odd[found.source]}
            yield found._replace(features=found.features | odder)


def oddness(tokens: Tokens, native: Expectation) -> Scores:
    """How much more surprising each word's sounds are than is usual in its language."""
    language = tokens.words.language
    surprise = -(np.add.reduceat(native.sound[:-1], tokens.start[:-1]) + native.end)
    surprise /= tokens.length + 1
    return surprise - (sums(language, surprise) / np.bincount(language))[language]


class _Family:
    def __init__(self, tokens: Tokens, words: Indices, sets: Indices) -> None:
        self._tokens, self._words, self._sets = tokens, words, sets
        self._language = np.unique(tokens.words.language[words], return_inverse=True)[1]
        self._meaning = numbered(tokens.words.meaning[words])
        self.count = int(self._language.max()) + 1

    def suspects(self) -> Suspects:
        meanings = members(self._meaning)
        pairs = ((self._language[own], pairs_in_sets(self._sets[own])) for own in meanings)
        shared = language_distances(self.count, pairs)
        self._closeness = (shared.cognate + 1) / (shared.meanings + 4)
        np.fill_diagonal(self._closeness, -1)
        self._has, self._lacks, self._nearer = self._among_relatives(self._closeness)
        word, source, alike, excess, best = self._patchy(meanings)
        features = self._features(word, source, alike, excess, best)
        narrow = {name: values.astype(np.float32) for name, values in features}
        return Suspects(self._words[word], self._words[source], narrow)

    def _patchy(self, meanings: list[Indices]) -> tuple[np.ndarray, ...]:
        """The words that most of their nearer relatives lack, each with a source, their likeness,
        and that less the two languages' usual; and for every word, its best likeness.
        """
        language, found = self._language.astype(np.int32), []
        for own in meanings:
            a, b = (own[side].astype(np.int32) for side in pairs_in_sets(self._sets[own]))
            found.append(np.stack([a, b])[:, language[a] < language[b]])
        a, b = np.hstack(found)
        alike, route = self._likeness(a, b), language[a] * self.count + language[b]
        usual = sums(route, alike)[route] - alike + 3 * alike.sum() / max(len(alike), 1)
        excess, best, parts = (
            alike - usual / (np.bincount(route)[route] + 2),
            np.zeros(len(language)),
            [],
        )
        for word, source in ((a, b), (b, a)):
            np.maximum.at(best, word, alike)
            has, lacks = self._nearer_ones(word, source)
            kept = (lacks > 0) & (has < _MOST_PRESENCE * (has + lacks))
            parts.append([own[kept] for own in (word, source, alike, excess)])
        return *map(np.concatenate, zip(*parts, strict=True)), best

    def _nearer_ones(self, word: Indices, other: Indices) -> tuple[Scores, Scores]:
        """How many relatives that are nearer than the other word's have the word, and lack it."""
        nearer = self._nearer[self._language[word], self._language[other]]
        return self._has[word, nearer], self._lacks[word, nearer]

    def _features(
        self, word: Indices, source: Indices, alike: Scores, excess: Scores, best: Scores
    ) -> Iterator[tuple[str, np.ndarray]]:
        language, closeness = self._language, self._closeness
        length = np.log(self._tokens.length[self._words])[word]
        yield "likeness", alike
        yield "likeness above the two languages' usual", excess
        yield "that, by the word's length", excess * length
        yield "likeness below that of its likest cognate", best[word] - alike
        yield "length", length
        yield "closeness of the languages", np.log(closeness[language[word], language[source]])
        yield "closeness of its nearest relative", np.log(closeness.max(axis=1))[language[word]]
        for whose, pair in (("nearer", (word, source)), ("the source's", (source, word))):
            for what, count in zip(("have", "lack"), self._nearer_ones(*pair), strict=True):
                yield f"{whose} relatives that {what} it", np.log(count + 0.2)
        spread = np.bincount(self._sets)[self._sets] / np.bincount(self._meaning)[self._meaning]
        synonyms = numbered(self._meaning * self.count + language)
        yield "spread of the set", spread[word]
        yield "has a synonym", (np.bincount(synonyms)[synonyms] > 1)[word]

    def _among_relatives(self, closeness: Scores) -> tuple[Scores, Scores, Indices]:
        """For each word and n, how many of its n nearest relatives have it and how many another,
        each counted by its closeness; and for each two languages, how many are nearer to the first.
        """
        nearest = np.argsort(-closeness, axis=1, kind="stable")[:, : min(NEAREST, self.count - 1)]
        close = np.take_along_axis(closeness, nearest, axis=1)
        nearer = sum(close[:, [n]] > closeness + MARGIN for n in range(close.shape[1]))
        language, found = self._language, []
        for group in (self._sets, self._meaning):
            table = np.zeros((group.max() + 1, self.count), np.bool_)
            table[group, language] = True
            present = table[group[:, None], nearest[language]] * close[language] ** 2
            found.append(np.pad(np.cumsum(present, axis=1), ((0, 0), (1, 0))))
        return found[0], found[1] - found[0], np.asarray(nearer)

    def _likeness(self, a: Indices, b: Indices) -> Scores:
        tokens, parts = self._tokens, [np.zeros(0)]
        for first in range(0, len(a), _PAIRS_AT_ONCE):
            own = (self._words[side[first : first + _PAIRS_AT_ONCE]] for side in (a, b))
            parts.append(tokens.likeness(tokens.align(next(own), next(own), tokens.scores)))
        return np.concatenate(parts)
