"""Joining groups of words into etyma, in rounds: the surest first, so that their senses add up."""

from dataclasses import dataclass
from functools import cached_property
from math import fsum
from typing import NamedTuple

import numpy as np

from lexidb.history.etyma.learning import NEIGHBOURS, WordModel, chance_of, distinct_pairs
from lexidb.history.etyma.terms import Terms
from lexidb.lexicon.arrays import (
    APART,
    Indices,
    Scores,
    Words,
    best_of_each,
    matches,
    spread_ranges,
    sums,
)
from lexidb.partition.connected import linked
from lexidb.partition.exact import partition_exact
from lexidb.partition.result import Partition, members, numbered
from lexidb.sounds.features import basic_sound

_SOUND_NEIGHBOURS, _COMPARED_WORDS, _MOST_GROUPS = 20, 6, 80
_SOFTNESS = 0.2
"""Two groups' likeness lies between the mean of their words' (0) and the greatest."""
_ONE_SENSE = 0.5
_PAIRS_AT_ONCE = 100_000


class Barriers(NamedTuple):
    """Two groups stay apart if each has one of these words with the same key."""

    word: Indices
    key: Indices


def shape_terms(words: Words) -> Terms:
    """For each word, its short runs of broad classes of sounds, and of its consonants alone."""
    sounds = list(map(basic_sound, words.coded.symbols))
    classes = np.unique([own.group for own in sounds], return_inverse=True)[1] + 1
    kinds, size = (
        np.array([own.kind for own in sounds])[words.coded.sounds.values],
        classes.max() + 1,
    )
    word = np.repeat(np.arange(len(words)), words.coded.sounds.length)
    rows, keys = [], []
    runs = (
        (kinds != "tone", 3),
        (kinds != "tone", 4),
        (kinds == "consonant", 2),
        (kinds == "consonant", 3),
    )
    for kind, (kept, length) in enumerate(runs):
        own, value = word[kept], classes[words.coded.sounds.values[kept]]
        key = np.full(len(own), kind)
        for back in range(length):  # The start of the word is the class 0.
            key = key * size + np.roll(value, back) * (np.roll(own, back) == own)
        rows.append(own)
        keys.append(key * len(runs) + kind)
    term = np.unique(np.concatenate(keys), return_inverse=True)[1]
    rarity = np.log1p(len(words) / np.bincount(term))
    return Terms.of_cells(len(words), np.concatenate(rows), term, rarity[term], [""] * len(rarity))


@dataclass(frozen=True)
class WordGroups:
    model: WordModel
    group: Indices
    """Each word's."""

    @cached_property
    def size(self) -> Indices:
        return np.bincount(self.group)

    @cached_property
    def senses(self) -> Terms:
        return self.model.senses.pooled(self.group, self.model.words.meaning)

    @cached_property
    def _order(self) -> Indices:
        """The words by group. Those of a group come in no order of languages."""
        return np.lexsort((np.random.default_rng(0).random(len(self.group)), self.group))

    def word_pairs(self, a: Indices, b: Indices) -> tuple[Indices, Indices, Indices]:
        """Some pairs of words for each pair of groups: the pair's place, and the two words."""
        first, taken = np.cumsum(self.size) - self.size, np.minimum(self.size, _COMPARED_WORDS)
        count = taken[a] * taken[b]
        pair = np.repeat(np.arange(len(a)), count)
        i, j = np.divmod(spread_ranges(np.zeros_like(count), count), taken[b][pair])
        return pair, self._order[first[a][pair] + i], self._order[first[b][pair] + j]

    def chance(self, a: Indices, b: Indices) -> Scores:
        """That two groups are of one etymon."""
        likeness = np.empty(len(a))
        for first in range(0, len(a), _PAIRS_AT_ONCE):
            some = slice(first, first + _PAIRS_AT_ONCE)
            pair, x, y = self.word_pairs(a[some], b[some])
            own = self.model.likeness(x, y)
            soft = np.exp(_SOFTNESS * np.clip(own, -30, 60))
            likeness[some] = np.log(sums(pair, soft) / np.bincount(pair)) / _SOFTNESS
        nearness = self.senses.nearness(a, b)
        are_left = (np.maximum(self.size[a], self.size[b]) == 1) & (nearness > _ONE_SENSE)
        return chance_of(self.model.odds.of(likeness, nearness) + self._lone_odds * are_left)

    @cached_property
    def _lone_odds(self) -> float:
        """Where most words have found a cognate, two lone words of one sense likely are cognate."""
        alone = np.count_nonzero(self.size == 1)
        return float(np.clip(np.log((len(self.group) - alone + 1) / (alone + 1)), 0, 1))

    def candidates(self, shapes: Terms) -> tuple[Indices, Indices]:
        """The pairs of groups that are near in sense, or alike in shape."""
        by_sense = self.senses.neighbours(NEIGHBOURS)
        by_shape = shapes.pooled(self.group, np.arange(len(self.group))).neighbours(
            _SOUND_NEIGHBOURS
        )
        return distinct_pairs(*np.hstack([by_sense, by_shape]))

    def joined(
        self, shapes: Terms, threshold: float, barriers: Barriers, effort: float
    ) -> Partition:
        """Of the groups. Each part that likely links connect is partitioned exactly."""
        count, (a, b) = len(self.size), self.candidates(shapes)
        chance = self.chance(a, b)
        likely = np.argsort(-chance, kind="stable")[: np.count_nonzero(chance > threshold)]
        part = linked(a[likely], b[likely], np.ones(count, np.int64), _MOST_GROUPS)
        a, b = matches(part, part)
        a, b = a[a < b], b[a < b]
        gains = (self.chance(a, b) - threshold) * np.sqrt(self.size[a] * self.size[b])
        keys = int(barriers.key.max(initial=0)) + 1
        holder, key = np.divmod(np.unique(self.group[barriers.word] * keys + barriers.key), keys)
        i, j = matches(*[part[holder] * keys + key] * 2)
        is_barred = np.isin(a * count + b, holder[i] * count + holder[j])
        labels, found = np.arange(count), []
        for own, pairs in zip(members(part, 2), members(part[a]), strict=True):
            cells = own.searchsorted(a[pairs]), own.searchsorted(b[pairs])
            square, barred = np.zeros((len(own),) * 2), np.zeros((len(own),) * 2, np.int8)
            square[cells], barred[cells] = gains[pairs], APART * is_barred[pairs]
            found.append(partition_exact(square + square.T, 0.0, barred + barred.T, effort / 10))
            labels[own] = own[0] + count * (1 + found[-1].labels)
        is_proven = all(own.status == "optimal" for own in found)
        totals = fsum(x.objective for x in found), fsum(x.bound for x in found)
        return Partition(numbered(labels), "optimal" if is_proven else "feasible", *totals)


class BestLinks(NamedTuple):
    """For each word of an etymon, another that speaks most for its place there."""

    word: Indices
    other: Indices
    chance: Scores

    def only(self, kept: np.ndarray) -> "BestLinks":
        return BestLinks(self.word[kept], self.other[kept], self.chance[kept])


def best_links(model: WordModel, etymon: Indices, sets: Indices) -> BestLinks:
    """Where an etymon has several sets, the link leads to another set."""
    order, size = (
        np.lexsort((np.random.default_rng(0).random(len(etymon)), etymon)),
        np.bincount(etymon),
    )
    tried, first = np.minimum(size, 40)[etymon], (np.cumsum(size) - size)[etymon]
    word, other = np.repeat(np.arange(len(etymon)), tried), order[spread_ranges(first, tried)]
    word, other = word[word != other], other[word != other]
    chance = model.chance(word, other)
    is_foreign = model.words.language[word] != model.words.language[other]
    best = best_of_each(word, chance + 2 * (sets[word] != sets[other]) + 0.2 * is_foreign)
    return BestLinks(word[best], other[best], chance[best])
