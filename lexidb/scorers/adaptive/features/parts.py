"""What the parts of two words say of each other, and of the words. All are a meaning's squares."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import Floats, Indices
from lexidb.numeric.network import probability
from lexidb.scorers.adaptive.features.encoding import Encoded
from lexidb.sounds.morphemes import Morphemes

LEAST_RECURRENCE, MOST_WEIGHT = 3, 0.6
"""An affix is in so many other meanings, and weighs less than this share of its word's heaviest."""
SURE = 6.0
"""Logits are cut off here."""

Squares = Iterator[tuple[str, np.ndarray]]


class Parts(NamedTuple):
    """Some morphemes, word by word."""

    place: Indices
    among: Indices
    """How many morphemes its word has."""
    recurrence: Floats
    """In how many other meanings it is a part of a word of its language."""
    weight: Floats
    """How hard it is to guess. A classifier or an ending weighs little."""

    @classmethod
    def of(cls, words: Encoded, morphemes: Morphemes) -> "Parts":
        """The morphemes are in the order of the encoded words."""
        parts, count, form = morphemes.parts, morphemes.count[morphemes.word], morphemes.form
        uses = form * len(parts.meanings) + parts.meaning
        bound = np.unique(uses[count > 1])
        meanings = np.bincount(bound // len(parts.meanings), minlength=form.max() + 1)
        recurrence = (meanings[form] - np.isin(uses, bound)).astype(np.float32)
        length = np.array(list(map(len, parts.segments)))
        surprise = np.add.reduceat(words.surprise[:-1], np.cumsum(length) - length)
        weight = (surprise + np.float32(1e-3)) / np.sqrt(1 + recurrence)
        return cls(morphemes.place, count, recurrence, weight.astype(np.float32))

    def at(self, morphemes: Indices | slice) -> "Parts":
        return Parts(
            self.place[morphemes],
            self.among[morphemes],
            self.recurrence[morphemes],
            self.weight[morphemes],
        )


@dataclass(frozen=True)
class Compounds:
    """A meaning whose words and whose morphemes have both been compared. These are logits."""

    parts: Parts
    whole: Floats
    """Of the words."""
    alone: Floats
    latest: Floats
    """Of the morphemes, after the first round and the last."""

    @cached_property
    def first(self) -> Indices:
        """Each word's first morpheme."""
        return np.flatnonzero(self.parts.place == 0)

    @cached_property
    def word(self) -> Indices:
        return np.cumsum(self.parts.place == 0) - 1

    def of_morphemes(self) -> Squares:
        place, count, recurrence, _ = self.parts
        simple, from_end, recurs = count == 1, count - place, np.log1p(recurrence)
        both_simple, one_simple = simple[:, None] & simple, simple[:, None] ^ simple
        whole, affix = self.whole[np.ix_(self.word, self.word)], np.minimum.outer(recurs, recurs)
        same_place = (place[:, None] == place) | (from_end[:, None] == from_end)
        chance = probability(self.latest)
        shortfall = np.maximum.reduceat(chance, self.first, axis=1)[:, self.word] - chance
        yield "logit", self.latest
        yield "both are words", both_simple
        yield "one is a word", one_simple
        yield "logit of the words, if both are", whole * both_simple
        yield "logit of the words, if one is", whole * one_simple
        yield "same place in two compounds", same_place & ~(both_simple | one_simple)
        yield "lead of a rival in the other word", np.maximum(shortfall, shortfall.T)
        yield "recurrence of the rarer", affix
        yield "recurrence of the commoner", np.maximum.outer(recurs, recurs)
        yield "likeness, by the rarer's recurrence", affix * self.alone

    def of_words(self) -> Floats:
        """Their logits. Two that are likest in an affix or classifier are no liker than the best
        pair of their other morphemes.
        """
        first, (_, _, recurrence, weight) = self.first, self.parts
        heaviest = np.maximum.reduceat(weight, first)[self.word]
        matters = (recurrence < LEAST_RECURRENCE) | (weight >= MOST_WEIGHT * heaviest)
        roots = np.where(matters[:, None] & matters, self.latest, np.float32(-SURE))
        roots, likest = (
            np.maximum.reduceat(np.maximum.reduceat(own, first), first, axis=1)
            for own in (roots, self.latest)
        )
        return np.where(likest > np.maximum(roots, 0), np.minimum(self.whole, roots), self.whole)
