"""The alignments of cognate sets: by experts' conventions, and by what the list itself shows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexidb.align.conventions import Conventions, basic_codes, places_of, shipped
from lexidb.align.multiple import Sets, align_sets
from lexidb.align.posteriors import Factors, Sounds
from lexidb.lexicon.arrays import Codes, Indices, Scores, Words, matches, spread_ranges, sums
from lexidb.sounds.aligned import AlignedRow
from lexidb.sounds.classes import is_tone
from lexidb.sounds.features import basic_sound

MOST_SYMBOLS = 400
"""A rarer segment is aligned as its basic sound."""
PRIOR = 3.0
"""The odds of any family count as so many sightings of two sounds."""


class Aligned(NamedTuple):
    """Of each sound of some words, end to end."""

    columns: Indices
    """Where it stands in the alignment of its set."""
    aside: np.ndarray
    """Whether that column is in brackets."""


@dataclass(frozen=True)
class SetAligner:
    """For the words of one list. Their sounds lie end to end, word i from `start[i]`."""

    symbols: list[str]
    symbol: Codes
    places: tuple[Indices, ...]
    start: Indices
    precedence: Indices
    """Each word's place in an order by its segments. Equal words have the same."""
    conventions: Conventions
    learned: Scores | None = None
    """The log-odds that two symbols correspond in this list."""
    given: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """The columns of the words that the user has aligned, and last the width of the row."""
    bracketed: np.ndarray | None = None
    """For each sound, whether the user has put it in brackets."""

    @classmethod
    def of(cls, words: Words, conventions: Conventions | None = None) -> "SetAligner":
        names, sounds, ends, precedence, _, _ = words.coded
        common = set(np.argsort(-np.bincount(sounds.values), kind="stable")[:MOST_SYMBOLS].tolist())
        kept = [own if i in common else basic_sound(own).symbol for i, own in enumerate(names)]
        symbols, code = np.unique(kept, return_inverse=True)
        symbol, start = code.astype(np.int32)[sounds.values], sounds.start
        places = places_of(basic_codes(symbols.tolist())[symbol], start, ends)
        return cls(symbols.tolist(), symbol, places, start, precedence, conventions or shipped())

    @cached_property
    def length(self) -> Indices:
        return np.diff(self.start)

    @cached_property
    def basic(self) -> Indices:
        """Each symbol's."""
        return basic_codes(self.symbols)

    @property
    def is_tone(self) -> np.ndarray:
        return np.array(list(map(is_tone, self.symbols)))

    @cached_property
    def _factors(self) -> Factors:
        return self.conventions.factors(self.symbols, self.learned)

    def of_words(self, words: Indices) -> Indices:
        """Where their sounds are."""
        return spread_ranges(self.start[words], self.length[words])

    def taught(self, words: Indices, sets: Indices, columns: Indices) -> "SetAligner":
        """By which symbols share the columns of some alignments. A column counts about once."""
        size = len(self.symbols)
        site = np.repeat(sets, self.length[words]) * (columns.max() + 1) + columns
        keys, copies = np.unique(
            site * size + self.symbol[self.of_words(words)], return_counts=True
        )
        site, symbol = np.divmod(keys, size)
        a, b = matches(site, site)
        rows = sums(a, copies[b])[a]
        share = (copies[b] - (a == b)) * copies[a] / np.maximum(rows * (rows - 1), 1)
        seen = sums(symbol[a] * size + symbol[b], np.sqrt(share), size * size).reshape(size, size)
        expected = np.outer(seen.sum(axis=1), seen.sum(axis=1)) / max(seen.sum(), 1)
        general = self.conventions.general[np.ix_(self.basic, self.basic)]
        before = np.exp(general if self.learned is None else self.learned)
        return replace(self, learned=np.log((seen + PRIOR) / (expected + PRIOR / before)))

    def keeping(self, given: Mapping[int, Sequence[int]], sets: Indices) -> "SetAligner":
        """With the user's rows, which it also learns from. `sets` has each word's."""
        if not given:
            return self
        words, own = np.array(list(given)), replace(self, given=given)
        words = words[own._fixed(words, sets[words])]
        columns = np.concatenate([given[word][:-1] for word in words.tolist()])
        return own.taught(words, sets[words], columns)

    def with_rows(
        self, rows: Mapping[int, AlignedRow], words: Words, sets: Indices
    ) -> "SetAligner":
        """As `keeping`, from the rows as they are typed. One of other sounds is passed over."""
        places = {x: own for x, row in rows.items() if (own := row.places(words.sounds[x]))}
        alike = defaultdict(list)
        for word in places:
            alike[sets[word], len(rows[word].cells)].append(word)
        given: dict[int, list[int]] = {}
        for (_, width), own in alike.items():
            given |= zip(own, _spread([places[word] for word in own], width), strict=True)
        return self.keeping(given, sets)

    def with_brackets(self, rows: Mapping[int, AlignedRow], words: Words) -> "SetAligner":
        flags = np.zeros(len(self.symbol), np.bool_)
        for word, row in rows.items():
            if row.aside and (places := row.places(words.sounds[word])):
                flags[self.start[word] : self.start[word + 1]] = [x in row.aside for x in places]
        return replace(self, bracketed=flags) if flags.any() else self

    def aligned(self, words: Indices, sets: Indices, morpheme: Indices | None = None) -> Aligned:
        """A column is in brackets if the user's sound in it is, or if it has only lone affixes."""
        if self.bracketed is None and morpheme is None:
            return Aligned(columns := self.align(words, sets), np.zeros(len(columns), np.bool_))
        length = self.length[words]
        none = np.zeros(length.sum(), np.bool_)
        theirs = none if self.bracketed is None else self.bracketed[self.of_words(words)]
        parts = none.astype(np.int64) if morpheme is None else morpheme
        is_lone = (parts < 0) & ~np.repeat(self._fixed(words, sets), length)
        columns = self.align(words, sets, np.where(theirs, parts.min() - 1, parts))
        site = np.repeat(sets, length) * (columns.max() + 1) + columns
        return Aligned(columns, np.isin(site, site[theirs]) | ~np.isin(site, site[~is_lone]))

    def overruled(self, sets: Indices) -> Indices:
        """The words whose given rows are not as wide as most in their set."""
        words = np.array(list(self.given), np.int64)
        return words[~self._fixed(words, sets[words])]

    def align(self, words: Indices, sets: Indices, morpheme: Indices | None = None) -> Indices:
        """The column of each sound of the words in its set. `morpheme` is as `Sounds` has it.

        Equal words are aligned once, and the longest come first.
        """
        length = self.length[words]
        fixed = self._fixed(words, sets)
        precedence = self.precedence[words]
        order = np.lexsort((precedence, -length, ~fixed, sets))
        is_new = (np.diff([sets[order], precedence[order]], prepend=-1) != 0).any(axis=0) | fixed[
            order
        ]
        chosen, same = order[is_new], (np.cumsum(is_new) - 1)[np.argsort(order)]
        tokens, start = self.of_words(words[chosen]), np.append(0, np.cumsum(length[chosen]))
        parts, columns = np.zeros((2, len(tokens)), np.int64)
        if morpheme is not None:
            parts = morpheme[spread_ranges((np.cumsum(length) - length)[chosen], length[chosen])]
        for row in np.flatnonzero(fixed[chosen]).tolist():
            columns[start[row] : start[row + 1]] = self.given[int(words[chosen[row]])][:-1]
        first = np.flatnonzero(np.diff(sets[chosen], prepend=-1, append=-1))
        counts = np.add.reduceat(fixed[chosen].astype(np.int64), first[:-1])
        symbol = self.symbol[tokens]
        place, before, after = (own[tokens] for own in self.places)
        sounds = Sounds(symbol, place, before, after, parts)
        align_sets(sounds, Sets(start, first, counts, self.basic[symbol]), self._factors, columns)
        columns = columns[spread_ranges(start[same], length)]
        return _without_empty(columns, np.repeat(sets, length)) if fixed.any() else columns

    def _fixed(self, words: Indices, sets: Indices) -> np.ndarray:
        """Of a set's given rows, those of the commonest width."""
        if not self.given:
            return np.zeros(len(words), np.bool_)
        width = np.array([self.given.get(word, (0,))[-1] for word in words.tolist()])
        _, kind, count = np.unique(
            sets * (width.max() + 1) + width, return_inverse=True, return_counts=True
        )
        votes = (count[kind] * (width.max() + 1) + width) * (width > 0)
        best = np.zeros(sets.max() + 1, np.int64)
        np.maximum.at(best, sets, votes)
        return (width > 0) & (votes == best[sets])


def _spread(places: Sequence[Sequence[int]], width: int) -> list[list[int]]:
    """Rows as `SetAligner.given` has them. A cell such as `a.i` takes a column for each sound."""
    if all(len(set(own)) == len(own) for own in places):
        return [[*own, width] for own in places]
    room = np.max([np.bincount(own, minlength=width) for own in places], axis=0).clip(1)
    first = np.append(0, np.cumsum(room)).tolist()
    return [
        [*(first[cell] + at - own.index(cell) for at, cell in enumerate(own)), first[-1]]
        for own in places
    ]


def _without_empty(columns: Indices, sets: Indices) -> Indices:
    """Given rows may leave a column with gaps alone."""
    width = int(columns.max()) + 1
    used, number = np.unique(sets * width + columns, return_inverse=True)
    return number - np.searchsorted(used, sets * width)
