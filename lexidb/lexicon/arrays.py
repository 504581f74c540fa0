"""Words as the computing packages take them: by position, in arrays."""

import zlib
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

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
    shift = (first - length.cumsum() + length).repeat(length)
    shift += np.arange(len(shift))
    return shift


def matches(keys: Indices, others: Indices) -> tuple[Indices, Indices]:
    """Each position in `keys` with each position in `others` that has the same key."""
    order = np.argsort(others, kind="stable")
    first, end = np.searchsorted(others[order], [keys, keys + 1])
    return np.repeat(np.arange(len(keys)), end - first), order[spread_ranges(first, end - first)]


def best_of_each(group: Indices, values: np.ndarray) -> Indices:
    """For each group that occurs, where its highest value is. Of equals, the first."""
    order = np.lexsort((-values, group))
    return order[np.diff(group[order], prepend=-1) != 0]


def sums(group: Indices, values: np.ndarray, size: int = 0) -> Scores:
    """Of each group's values, for at least `size` groups."""
    return np.bincount(group, values, size).astype(np.float64, copy=False)


def compacted(keys: np.ndarray) -> Indices:
    """Each key's place among the distinct ones. Small keys are counted, which beats sorting."""
    if not len(keys) or keys.min() < 0 or keys.max() > 4 * len(keys) + 1000:
        order, found = np.argsort(keys, axis=None), np.empty(keys.shape, np.int64)
        is_new = np.diff(keys.take(order)) != 0
        found.put(order[:1], 0)
        found.put(order[1:], np.cumsum(is_new))
        return found
    number = np.zeros(keys.max() + 1, np.int64)
    number[keys] = 1
    return np.cumsum(number, out=number)[keys] - 1


def distinct_keys(keys: Indices) -> tuple[Indices, Indices]:
    """The distinct keys, ascending, and each key's place among them."""
    which = compacted(keys)
    found = np.empty(which.max(initial=-1) + 1, np.int64)
    found[which] = keys
    return found, which


def chained(together: np.ndarray) -> Indices:
    """The sets that chains make in a symmetric matrix, numbered by their first members.

    It needs no kernel, so a command that computes nothing else starts quickly.
    """
    first = np.arange(len(together))
    while (together & (first[:, None] != first)).any():
        first = np.minimum(first, np.where(together, first[first], len(first)).min(axis=1))
    return compacted(first)


def pair_count(words: np.ndarray) -> np.ndarray:
    return words * (words - 1) // 2


def _positions_of_each(keys: Indices) -> list[Indices]:
    return np.split(np.argsort(keys, kind="stable"), np.cumsum(np.bincount(keys))[:-1])


@dataclass(frozen=True)
class Ragged:
    """Rows of numbers, end to end. Row i has the values from start[i] up to start[i + 1]."""

    values: Codes
    start: Indices

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]]) -> "Ragged":
        return cls(
            np.fromiter(chain.from_iterable(rows), np.int32), np.cumsum([0, *map(len, rows)])
        )

    @cached_property
    def length(self) -> Indices:
        return np.diff(self.start)

    def places(self, rows: Indices) -> Indices:
        """Where the values of some rows are."""
        return spread_ranges(self.start[rows], self.length[rows])

    def at(self, rows: Indices) -> "Ragged":
        return Ragged(self.values[self.places(rows)], np.append(0, np.cumsum(self.length[rows])))

    def __getitem__(self, row: int) -> list[int]:
        return list(self.values[self.start[row] : self.start[row + 1]].tolist())

    def __iter__(self) -> Iterator[list[int]]:
        return map(self.__getitem__, range(len(self.length)))


class CodedWords(NamedTuple):
    """Some words as numbers. Each distinct form is gone through once, for all that need them."""

    symbols: list[str]
    """Their sounds, in alphabetical order."""
    sounds: Ragged
    ends_morpheme: np.ndarray
    """For each sound, whether a boundary follows it."""
    order: Indices
    """It sorts the words as their segments do. Equal words have the same."""
    form: Indices
    """A number for each word, the same for those that differ at most in their boundaries."""
    digest: Indices

    @classmethod
    def of(cls, segments: Sequence[Segments]) -> "CodedWords":
        number = {word: place for place, word in enumerate(sorted(set(segments)))}
        distinct, order = list(number), np.fromiter(map(number.__getitem__, segments), np.int64)
        symbols = sorted(set(chain.from_iterable(distinct)) - BOUNDARIES)
        code = dict.fromkeys(BOUNDARIES, NOWHERE) | {own: i for i, own in enumerate(symbols)}
        codes = np.fromiter(map(code.__getitem__, chain.from_iterable(distinct)), np.int32)
        first, is_sound = np.cumsum([0, *map(len, distinct)]), codes != NOWHERE
        ends = ~np.roll(is_sound, -1)
        ends[first[1:] - 1] = False
        sounds = Ragged(codes[is_sound], np.append(0, np.cumsum(is_sound))[first])
        form = np.arange(len(distinct))
        for own in np.flatnonzero(sounds.length < np.diff(first)).tolist():
            form[own] = number.setdefault(_sounds(distinct[own]), len(number))
        digest = np.fromiter((zlib.crc32(" ".join(own).encode()) for own in distinct), np.int64)
        return cls(symbols, sounds, ends[is_sound], np.arange(len(form)), form, digest).at(order)

    def at(self, words: Indices) -> "CodedWords":
        places, start = (
            self.sounds.places(words),
            np.append(0, np.cumsum(self.sounds.length[words])),
        )
        used = np.bincount(codes := self.sounds.values[places], minlength=len(self.symbols)) > 0
        return CodedWords(
            [self.symbols[own] for own in np.flatnonzero(used).tolist()],
            Ragged((np.cumsum(used, dtype=np.int32) - 1)[codes], start),
            self.ends_morpheme[places],
            *(own[words] for own in (self.order, self.form, self.digest)),
        )


def _sounds(word: Segments) -> Segments:
    return word if BOUNDARIES.isdisjoint(word) else tuple(s for s in word if s not in BOUNDARIES)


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
        return list(map(_sounds, self.segments))

    @cached_property
    def coded(self) -> CodedWords:
        return CodedWords.of(self.segments)

    def handed_to(self, words: "Words", positions: Indices | None = None) -> "Words":
        """Some or all of these words. They need not be coded again."""
        if "coded" in vars(self):
            vars(words)["coded"] = self.coded if positions is None else self.coded.at(positions)
        return words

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
        form = self.coded.digest >> 8
        keys = (form, form * (self.meaning_rank[self.meaning] + 1) % (1 << 24))
        totals = (sums(self.language, own, len(self.languages)).tolist() for own in keys)
        return ranks(list(zip(*totals, self.languages, strict=True)))

    @cached_property
    def meaning_rank(self) -> Indices:
        """Each meaning's place in the alphabet."""
        return ranks(self.meanings)

    def by_rank(self) -> "Words":
        """The same words in the same places, with languages and meanings numbered by rank."""
        ranked = replace(
            self,
            languages=[self.languages[i] for i in np.argsort(self.language_rank).tolist()],
            meanings=sorted(self.meanings),
            language=self.language_rank[self.language],
            meaning=self.meaning_rank[self.meaning],
        )
        return self.handed_to(ranked)

    @cached_property
    def rank(self) -> Indices:
        """Each word's place in an order by the ranks of its meaning and language, and its form."""
        keys = self.language_rank[self.language], self.meaning_rank[self.meaning]
        return np.argsort(np.lexsort((self.coded.order, *keys)))

    def at(self, positions: Indices) -> "Words":
        """Some of the words, with just their languages and meanings."""
        languages, language = np.unique(self.language[positions], return_inverse=True)
        meanings, meaning = np.unique(self.meaning[positions], return_inverse=True)
        some = Words(
            [self.languages[i] for i in languages.tolist()],
            [self.meanings[i] for i in meanings.tolist()],
            language,
            meaning,
            [self.segments[i] for i in positions.tolist()],
            self.notation,
        )
        return self.handed_to(some, positions)

    def is_of(self, languages: Container[str]) -> np.ndarray:
        """For each word, whether its language is one of these."""
        return np.array([name in languages for name in self.languages])[self.language]

    def only(self, kept: np.ndarray) -> "Words":
        """The words that are flagged, among the same languages and meanings."""
        segments = [word for word, flag in zip(self.segments, kept.tolist(), strict=True) if flag]
        some = replace(
            self, language=self.language[kept], meaning=self.meaning[kept], segments=segments
        )
        return self.handed_to(some, np.flatnonzero(kept))

    def without_meanings(self) -> "Words":
        """The same words, each alone in a nameless meaning."""
        return replace(self, meanings=[""] * len(self), meaning=np.arange(len(self)))
