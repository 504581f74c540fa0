"""Aligned cognate sets as cells: one for each word in each column of its set."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from lexidb.lexicon.arrays import Indices, Words, best_of_each, spread_ranges, sums
from lexidb.lexicon.models import GAP
from lexidb.partition.connected import linked
from lexidb.sounds.features import Sound, basic_sound

NOTHING = 0
"""The symbol of a gap, and of what lies beyond a word's edge."""


@dataclass(frozen=True)
class Cells:
    """Sets, their words and the languages are in orders that neither names nor rows sway."""

    symbols: list[str]
    languages: list[str]
    words: Indices
    """The position of each row's word. Rows go set by set, and language by language."""
    sets: Indices
    """Each row's, from 0."""
    language: Indices
    counts: np.ndarray
    """Whether a row speaks for its language: it is no loan, and the first such in its set."""
    first: Indices
    """Set i has the columns from first[i] up to first[i + 1]."""
    row: Indices
    column: Indices
    symbol: Indices
    """These three are for each cell, row after row."""

    @classmethod
    def of(
        cls, words: Words, chosen: Indices, sets: Indices, columns: Indices, loans: np.ndarray
    ) -> "Cells":
        """The `chosen` words have these sets, and their sounds, end to end, these columns."""
        sounds = [words.sounds[word] for word in chosen.tolist()]
        symbols = [GAP, *sorted(set(chain.from_iterable(sounds)) - {GAP})]
        code = {symbol: number for number, symbol in enumerate(symbols)}
        length = np.array(list(map(len, sounds)))
        language, rank = words.language_rank[words.language[chosen]], words.rank[chosen]
        _, sets = np.unique(sets, return_inverse=True)
        least = np.full(sets.max() + 1, len(words))
        np.minimum.at(least, sets, rank)
        sets = np.argsort(np.argsort(least))[sets]
        order = np.lexsort((rank, loans[chosen], language, sets))
        width = np.zeros(len(least), np.int64)
        np.maximum.at(width, sets, columns[np.cumsum(length) - 1] + 1)
        first, sizes = np.append(0, np.cumsum(width)), width[sets[order]]
        symbol = np.zeros(sizes.sum(), np.int64)
        start = (np.cumsum(sizes) - sizes)[np.argsort(order)]
        symbol[np.repeat(start, length) + columns] = list(
            map(code.__getitem__, chain.from_iterable(sounds))
        )
        sets, language = sets[order], language[order]
        counts = (np.diff([sets, language], prepend=-1) != 0).any(axis=0) & ~loans[chosen[order]]
        row, column = np.repeat(np.arange(len(order)), sizes), spread_ranges(first[sets], sizes)
        names = list(words.by_rank().languages)
        return cls(
            symbols, names, chosen[order], sets, language, counts, first, row, column, symbol
        )

    @property
    def width(self) -> int:
        """How many columns there are in all."""
        return int(self.first[-1])

    @cached_property
    def set_of_column(self) -> Indices:
        return np.repeat(np.arange(len(self.first) - 1), np.diff(self.first))

    @cached_property
    def first_row(self) -> Indices:
        """Of each set."""
        return np.flatnonzero(np.diff(self.sets, prepend=-1))

    @cached_property
    def kin(self) -> Indices:
        """A number for each language, the same for those that the sets connect."""
        sets, language = self.sets[self.counts], self.language[self.counts]
        first = language[sets.searchsorted(sets)]
        return linked(language, first, np.ones(len(self.languages), np.int64))

    @cached_property
    def sounds(self) -> list[Sound]:
        return list(map(basic_sound, self.symbols))

    @cached_property
    def neighbours(self) -> tuple[Indices, Indices]:
        """For each cell, the cell of its word's sound before it and after it, or -1."""
        return nearest(self.symbol != NOTHING, self.row)

    def beside(self, cells: Indices) -> Indices:
        """The symbols of such cells."""
        return np.where(cells < 0, NOTHING, self.symbol[cells])

    def of_kind(self, kinds: Sequence[str]) -> np.ndarray:
        """For each symbol."""
        return np.array([False, *(sound.kind in kinds for sound in self.sounds[1:])])


def nearest(flagged: np.ndarray, group: Indices) -> tuple[Indices, Indices]:
    """For each position, the nearest flagged one of its group before it and after it, or -1."""
    at, count = np.arange(len(group)), len(group)
    before = np.append(-1, np.maximum.accumulate(np.where(flagged, at, -1))[:-1])
    after = np.append(np.minimum.accumulate(np.where(flagged, at, count)[::-1])[::-1][1:], count)
    after[after == count] = -1
    return np.where(group[before] == group, before, -1), np.where(group[after] == group, after, -1)


def commonest(
    group: Indices, values: Indices, size: int, weight: np.ndarray | None = None
) -> Indices:
    """Each group's weightiest value, the lowest of equals; or 0 if it has none."""
    base, found = int(values.max(initial=0)) + 1, np.zeros(size, np.int64)
    keys, which = np.unique(group * base + values, return_inverse=True)
    best = keys[
        best_of_each(keys // base, sums(which, np.ones(len(group)) if weight is None else weight))
    ]
    found[best // base] = best % base
    return found
