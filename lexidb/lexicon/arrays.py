"""Words and judgements as the computing packages take them: by position, in arrays."""

import zlib
from collections.abc import Container, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexidb.lexicon.columns import Indices as Indices
from lexidb.lexicon.records import BOUNDARIES, Gold, Member, Notation, Segments, WordList

Codes = NDArray[np.int32]
Scores = NDArray[np.float64]
Floats = NDArray[np.float32]
Levels = NDArray[np.int8]

APART, UNKNOWN, CERTAIN, DOUBTFUL = -1, 0, 1, 2
"""What gold says of a pair. UNKNOWN: one of the two words is unjudged."""
NOWHERE = -1
"""In place of a position."""
_NO_SET, _INTRICATE = -1, -2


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


class Judgements:
    """Gold, read pair by pair. Word i of a `Words` is at `positions[i]` in the gold's list."""

    def __init__(self, gold: Gold, positions: Sequence[int]) -> None:
        self._labels = [gold_set.label for gold_set in gold.sets]
        self._positions = positions
        self.judged = np.array([p in gold.judged for p in positions], dtype=np.bool_)
        self._sets_of: dict[int, list[tuple[int, bool]]] = {}
        for number, gold_set in enumerate(gold.sets):
            for member in gold_set.members if gold_set.makes_pairs else ():
                self._sets_of.setdefault(member.word, []).append((number, member.doubtful))
        self._parts_of: dict[int, list[tuple[int, Member]]] = {}
        for number, gold_set in enumerate(gold.sets):
            for member in gold_set.members:
                if member.morpheme or member.segment_slice:
                    self._parts_of.setdefault(member.word, []).append((number, member))
        self._links_of: dict[int, list[tuple[int, bool]]] = {}
        for link in gold.links:
            self._links_of.setdefault(link.set_a, []).append((link.set_b, link.doubtful))
        self._linked = {end for link in gold.links for end in (link.set_a, link.set_b)}

    @cached_property
    def _only_set(self) -> Indices:
        """Each word's set, if it is in just one, and certainly."""
        own = (self._sets_of.get(position, ()) for position in self._positions)
        return np.array(
            [
                _NO_SET if not sets else _INTRICATE if sets[1:] or sets[0][1] else sets[0][0]
                for sets in own
            ],
            np.int64,
        )

    def at(self, words: Indices) -> "Judgements":
        """The judgements of `Words.at(words)`."""
        own = copy(self)
        own._only_set = self._only_set[words]
        own._positions, own.judged = (
            [self._positions[i] for i in words.tolist()],
            self.judged[words],
        )
        own._sets_of = {p: self._sets_of[p] for p in own._positions if p in self._sets_of}
        own._parts_of = {p: self._parts_of[p] for p in own._positions if p in self._parts_of}
        return own

    def parts(self, word: int) -> list[tuple[int, Member]]:
        """The gold sets that parts of a word are in, each with which part."""
        return self._parts_of.get(self._positions[word], [])

    def with_parts(self) -> list[int]:
        """The words that have any such."""
        return [i for i, position in enumerate(self._positions) if position in self._parts_of]

    def sets(self, word: int) -> list[tuple[int, bool]]:
        """The gold sets that a word is in, each with whether it is there doubtfully."""
        return self._sets_of.get(self._positions[word], [])

    def share_a_set(self, a: int, b: int) -> bool:
        """Also doubtfully, and whatever their meanings."""
        return not {own for own, _ in self.sets(a)}.isdisjoint(own for own, _ in self.sets(b))

    def is_linked(self, word: int) -> bool:
        """Whether a link leads from or to one of the word's sets."""
        return any(number in self._linked for number, _ in self.sets(word))

    def cognate_chain(self, meaning: Indices) -> Indices:
        """Two rows of words: few pairs, which yet connect all the cognates of each meaning."""
        first: dict[tuple[int, int], int] = {}
        pairs = [
            (word, first.setdefault((end, own), word))
            for word, own in enumerate(meaning.tolist())
            for number, _ in self.sets(word)
            for end in (number, *(other for other, _ in self._links_of.get(number, ())))
        ]
        return np.array(pairs, np.int64).reshape(-1, 2).T

    def label(self, gold_set: int) -> str:
        return self._labels[gold_set]

    def levels(self, words: Indices) -> Levels:
        """APART, UNKNOWN, CERTAIN or DOUBTFUL for each two of `words`, which share a meaning."""
        judged, only = self.judged[words], self._only_set[words]
        levels = (judged[:, None] & judged) * np.int8(APART)
        if self._linked or _INTRICATE in only:
            self._mark_cognates(words, levels)
        else:
            levels[(only[:, None] == only) & (only != _NO_SET)] = CERTAIN
        np.fill_diagonal(levels, judged * CERTAIN)
        return levels

    def _mark_cognates(self, words: Indices, levels: Levels) -> None:
        everyone: dict[int, list[int]] = {}
        sure: dict[int, list[int]] = {}
        for row, word in enumerate(words.tolist()):
            for number, doubtful in self.sets(word):
                everyone.setdefault(number, []).append(row)
                if not doubtful:
                    sure.setdefault(number, []).append(row)
        for level, members in ((DOUBTFUL, everyone), (CERTAIN, sure)):
            for number, rows in members.items():
                if len(rows) > 1:
                    levels[np.ix_(rows, rows)] = level
                for other, doubtful in self._links_of.get(number, ()):
                    if other in members and not (doubtful and level == CERTAIN):
                        levels[np.ix_(rows, members[other])] = level
                        levels[np.ix_(members[other], rows)] = level


@dataclass(frozen=True)
class Corpus:
    """Words with their judgements, for training or evaluation."""

    name: str
    words: Words
    judgements: Judgements
    positions: Sequence[int]
    """Where each word is in the word list that it came from."""

    def at(self, words: Indices) -> "Corpus":
        positions = [self.positions[word] for word in words.tolist()]
        return Corpus(self.name, self.words.at(words), self.judgements.at(words), positions)


def corpus(
    name: str, source: WordList, notation: Notation, positions: Sequence[int] | None = None
) -> Corpus:
    """The words at `positions` (default: all) in a notation; one that lacks it gives its other."""
    positions = range(len(source.words)) if positions is None else positions
    languages: dict[str, int] = {}
    meanings: dict[str, int] = {}
    language, meaning, segments = [], [], []
    for position in positions:
        word = source.words[position]
        language.append(languages.setdefault(word.language, len(languages)))
        meaning.append(meanings.setdefault(word.meaning, len(meanings)))
        segments.append(word.written(notation).segments)
    words = Words(
        list(languages),
        list(meanings),
        np.array(language, dtype=np.int64),
        np.array(meaning, dtype=np.int64),
        segments,
        notation,
    )
    return Corpus(name, words, Judgements(source.gold, positions), positions)
