"""Words as the computing packages take them: by position, in arrays."""

import zlib
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexidb.lexicon.columns import Indices as Indices
from lexidb.lexicon.records import BOUNDARIES, Notation, Segments

Codes = NDArray[np.int32]
Scores = NDArray[np.float64]
Floats = NDArray[np.float32]
Levels = NDArray[np.int8]

APART, UNKNOWN, CERTAIN, DOUBTFUL = -1, 0, 1, 2
"""What gold says of a pair. UNKNOWN: one of the two words is unjudged."""
NOWHERE = -1
"""In place of a position."""


def ranks(keys: Sequence[Any]) -> Indices:
    """Each key's place in sorted order. Equal keys keep their order."""
    return np.argsort(sorted(range(len(keys)), key=keys.__getitem__)).astype(np.int64)


def spread_ranges(first: Indices, length: Indices) -> Indices:
    """Each range's numbers, one range after another."""
    shift = np.repeat(first - np.cumsum(length) + length, length)
    return shift + np.arange(len(shift))


def matches(keys: Indices, others: Indices) -> tuple[Indices, Indices]:
    """Each position in `keys` with each position in `others` that has the same key."""
    order = np.argsort(others, kind="stable")
    first, end = np.searchsorted(others[order], [keys, keys + 1])
    return np.repeat(np.arange(len(keys)), end - first), order[spread_ranges(first, end - first)]


def best_of_each(group: Indices, values: Scores) -> Indices:
    """For each group that occurs, where its highest value is. Of equals, the first."""
    order = np.lexsort((-values, group))
    return order[np.diff(group[order], prepend=-1) != 0]


def sums(group: Indices, values: np.ndarray, size: int = 0) -> Scores:
    """Of each group's values, for at least `size` groups."""
    return np.bincount(group, values, size).astype(np.float64, copy=False)


def pair_count(words: np.ndarray) -> np.ndarray:
    return words * (words - 1) // 2


def _positions_of_each(keys: Indices) -> list[Indices]:
    return np.split(np.argsort(keys, kind="stable"), np.cumsum(np.bincount(keys))[:-1])


@dataclass(frozen=True)
class Words:
    """Words in one notation. `language` and `meaning` index the two lists of names."""

    languages: Sequence[str]
    meanings: Sequence[str]
    language: Indices
    meaning: Indices
    segments: Sequence[Segments]
    """With boundaries and tones."""
    notation: Notation

    def __len__(self) -> int:
        return len(self.segments)

    @cached_property
    def sounds(self) -> list[Segments]:
        """Each word's segments without boundaries. None is empty."""
        return [
            word if BOUNDARIES.isdisjoint(word) else tuple(s for s in word if s not in BOUNDARIES)
            for word in self.segments
        ]

    @cached_property
    def by_meaning(self) -> list[Indices]:
        """The positions of each meaning's words, ascending."""
        return _positions_of_each(self.meaning)

    @cached_property
    def by_language(self) -> list[Indices]:
        return _positions_of_each(self.language)

    @cached_property
    def pairs(self) -> int:
        """How many pairs of words share a meaning."""
        return int(pair_count(np.bincount(self.meaning)).sum())

    @cached_property
    def language_rank(self) -> Indices:
        """Each language's place in an order that follows from its words.

        Ties are broken in this order, so that neither the names of the languages nor the order of
        the rows sway a result. Only two that have the very same words go by their names.
        """
        hashes = (zlib.crc32(" ".join(own).encode()) >> 8 for own in self.segments)
        form = np.fromiter(hashes, np.int64)
        keys = (form, form * (self.meaning_rank[self.meaning] + 1) % (1 << 24))
        totals = (sums(self.language, own, len(self.languages)).tolist() for own in keys)
        return ranks(list(zip(*totals, self.languages, strict=True)))

    @cached_property
    def meaning_rank(self) -> Indices:
        """Each meaning's place in the alphabet."""
        return ranks(self.meanings)

    def by_rank(self) -> "Words":
        """The same words in the same places, with languages and meanings numbered by rank."""
        return replace(
            self,
            languages=[self.languages[i] for i in np.argsort(self.language_rank).tolist()],
            meanings=sorted(self.meanings),
            language=self.language_rank[self.language],
            meaning=self.meaning_rank[self.meaning],
        )

    @cached_property
    def rank(self) -> Indices:
        """Each word's place in an order by the ranks of its meaning and language, and its form."""
        keys = self.language_rank[self.language], self.meaning_rank[self.meaning]
        return np.argsort(np.lexsort((ranks(self.segments), *keys)))

    def at(self, positions: Indices) -> "Words":
        """Some of the words, with just their languages and meanings."""
        languages, language = np.unique(self.language[positions], return_inverse=True)
        meanings, meaning = np.unique(self.meaning[positions], return_inverse=True)
        return Words(
            [self.languages[i] for i in languages.tolist()],
            [self.meanings[i] for i in meanings.tolist()],
            language,
            meaning,
            [self.segments[i] for i in positions.tolist()],
            self.notation,
        )

    def is_of(self, languages: Container[str]) -> np.ndarray:
        """For each word, whether its language is one of these."""
        return np.array([name in languages for name in self.languages])[self.language]

    def only(self, kept: np.ndarray) -> "Words":
        """The words that are flagged, among the same languages and meanings."""
        segments = [word for word, flag in zip(self.segments, kept.tolist(), strict=True) if flag]
        return replace(
            self, language=self.language[kept], meaning=self.meaning[kept], segments=segments
        )

    def without_meanings(self) -> "Words":
        """The same words, each alone in a nameless meaning."""
        return replace(self, meanings=[""] * len(self), meaning=np.arange(len(self)))
