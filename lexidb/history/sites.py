"""Aligned cognate sets as cells: one for each word in each column of its set."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lexidb.lexicon.arrays import (
    Indices,
    Words,
    best_of_each,
    compacted,
    distinct_keys,
    spread_ranges,
    sums,
)
from lexidb.lexicon.trained import GAP
from lexidb.partition.connected import linked
from lexidb.sounds.features import Sound, basic_sound

NOTHING = 0
"""The symbol of a gap, and of what lies beyond a word's edge."""


@dataclass(frozen=True)
class AlignedCells:
    """Sets, their words and the languages are in orders that neither names nor rows sway."""

    symbols: list[str]
    languages: list[str]
    words: Indices
    """The position of each row's word. Rows go set by set, and language by language."""
    sets: Indices
    """Each row's, from 0."""
    language: Indices
    counts: np.ndarray
    """Whether a row speaks for its language: of its words that are no loans, the most regular."""
    first: Indices
    """Set i has the columns from first[i] up to first[i + 1]."""
    position: Indices
    """Each column's place in its set's alignment, from 0. There, some may be in brackets."""
    row: Indices
    column: Indices
    symbol: Indices
    """These three are for each cell, row after row."""

    @classmethod
    def of(
        cls,
        words: Words,
        chosen: Indices,
        sets: Indices,
        columns: np.ndarray,
        loans: np.ndarray,
        aside: np.ndarray | None = None,
    ) -> "AlignedCells":
        """The `chosen` words have these sets, and their sounds, end to end, these columns.

        The columns of the sounds that are set `aside` are left out.
        """
        coded = words.coded.at(chosen)
        symbols, length = [GAP, *(own for own in coded.symbols if own != GAP)], coded.sounds.length
        code = {symbol: number for number, symbol in enumerate(symbols)}
        language, rank = words.language_rank[words.language[chosen]], words.rank[chosen]
        sets = compacted(sets)
        least = np.full(sets.max() + 1, len(words))
        np.minimum.at(least, sets, rank)
        sets = np.argsort(np.argsort(least))[sets]
        order = np.lexsort((rank, loans[chosen], language, sets))
        width = np.zeros(len(least), np.int64)
        np.maximum.at(width, sets, columns[np.cumsum(length) - 1] + 1)
        first, sizes = np.append(0, np.cumsum(width)), width[sets[order]]
        symbol = np.zeros(sizes.sum(), np.int64)
        start = (np.cumsum(sizes) - sizes)[np.argsort(order)]
        symbol[np.repeat(start, length) + columns] = np.take(
            [code[own] for own in coded.symbols], coded.sounds.values
        )
        unwanted = np.zeros(first[-1], np.bool_)
        if aside is not None:
            unwanted[(np.repeat(first[sets], length) + columns)[aside]] = True
        sets, language, counts = sets[order], language[order], ~loans[chosen[order]]
        row, column = np.repeat(np.arange(len(order)), sizes), spread_ranges(first[sets], sizes)
        names = list(words.by_rank().languages)
        position = np.arange(first[-1]) - np.repeat(first[:-1], width)
        cells = cls(
            symbols,
            names,
            chosen[order],
            sets,
            language,
            counts,
            first,
            position,
            row,
            column,
            symbol,
        )
        return (cells._without(unwanted) if unwanted.any() else cells)._with_one_speaker()

    def _without(self, unwanted: np.ndarray) -> "AlignedCells":
        """Without some columns. A word that has no sound left does not count."""
        sounds = sums(self.row, (self.symbol != NOTHING) & ~unwanted[self.column])
        kept = ~unwanted | (sums(self.set_of_column, ~unwanted) == 0)[self.set_of_column]
        number, own = np.append(0, np.cumsum(kept)), kept[self.column]
        return replace(
            self,
            counts=self.counts & (sounds > 0),
            first=number[self.first],
            position=self.position[kept],
            row=self.row[own],
            column=number[self.column[own]],
            symbol=self.symbol[own],
        )

    def _with_one_speaker(self) -> "AlignedCells":
        """Of a language's words in a set, only the one whose sounds are its usual ones counts.

        What is usual is told by the sets in which it has one word, from each column's main sound.
        """
        group = np.cumsum((np.diff([self.sets, self.language], prepend=-1) != 0).any(axis=0)) - 1
        rivals = sums(group, self.counts)[group] * self.counts
        if rivals.max() < 2:
            return self
        size, share = len(self.symbols), self.counts / np.maximum(rivals, 1) ** 1.5
        main = commonest(self.column, self.symbol, self.width, share[self.row])[self.column]
        given = compacted(self.language[self.row] * size + main)
        is_example = (rivals == 1)[self.row] & (sums(self.sets, self.counts) > 1)[
            self.sets[self.row]
        ]

        def seen(keys: Indices) -> np.ndarray:
            which = compacted(keys)
            return sums(which, is_example)[which]

        is_gap = self.symbol == NOTHING
        prior = np.where(self.symbol == main, 0.5, np.where(is_gap == (main == NOTHING), 0.1, 0.05))
        fit = sums(self.row, np.log((seen(given * size + self.symbol) + prior) / (seen(given) + 1)))
        best = best_of_each(group, np.where(self.counts, fit.round(6), -np.inf))
        return replace(self, counts=self.counts & np.isin(np.arange(len(group)), best))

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
    def speaks(self) -> np.ndarray:
        """For each language, whether any of its rows counts."""
        return sums(self.language, self.counts, len(self.languages)) > 0

    def of_sets(self, sets: Indices) -> tuple["AlignedCells", Indices, Indices]:
        """Some sets, ascending, with all the symbols and languages; and their rows and columns."""
        bounds, width = np.append(self.first_row, len(self.sets)), np.diff(self.first)[sets]
        rows = spread_ranges(bounds[sets], size := np.diff(bounds)[sets])
        columns, first = spread_ranges(self.first[sets], width), np.append(0, np.cumsum(width))
        own = np.repeat(np.arange(len(sets)), size)
        some = replace(
            self,
            words=self.words[rows],
            sets=own,
            language=self.language[rows],
            counts=self.counts[rows],
            first=first,
            position=self.position[columns],
            row=np.repeat(np.arange(len(rows)), width[own]),
            column=spread_ranges(first[own], width[own]),
            symbol=self.symbol[spread_ranges(self.row.searchsorted(rows), width[own])],
        )
        return some, rows, columns

    @cached_property
    def sets_of_kin(self) -> list[Indices]:
        """For each number in `kin`, the sets in which those languages count."""
        kin = np.full(len(self.first) - 1, self.kin.max() + 1)
        kin[self.sets[self.counts]] = self.kin[self.language[self.counts]]
        ends = np.cumsum(np.bincount(kin, minlength=self.kin.max() + 2))
        return np.split(np.argsort(kin, kind="stable"), ends[:-1])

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
    at, count = np.arange(len(group), dtype=np.int32), len(group)
    before = np.append(np.int32(-1), np.maximum.accumulate(np.where(flagged, at, -1))[:-1])
    after = np.append(
        np.minimum.accumulate(np.where(flagged, at, count)[::-1])[::-1][1:], np.int32(count)
    )
    after[after == count] = -1
    return np.where(group[before] == group, before, -1), np.where(group[after] == group, after, -1)


def commonest(
    group: Indices, values: Indices, size: int, weight: np.ndarray | None = None
) -> Indices:
    """Each group's weightiest value, the lowest of equals; or 0 if it has none."""
    base, found = int(values.max(initial=0)) + 1, np.zeros(size, np.int64)
    keys, which = distinct_keys(group * base + values)
    best = keys[best_of_each(keys // base, np.bincount(which, weight))]
    found[best // base] = best % base
    return found
