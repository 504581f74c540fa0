"""Correspondence patterns: the columns of all alignments, grouped by each language's sound in them.

A site is a column that two languages have a say in.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexidb.history.patterns.contexts import LEAST_SITES, conditions, surroundings
from lexidb.history.patterns.cover import Sites, cover
from lexidb.history.sites import NOTHING, AlignedCells, commonest
from lexidb.lexicon.arrays import NOWHERE, Indices, Scores, distinct_keys, sums
from lexidb.partition.result import members, numbered

SHORTEST_MORPHEME = 3
"""In a set with compounds, so many gaps together are a morpheme that is missing, and no change."""


class Reflexes(NamedTuple):
    """What each language has in each pattern, and in how many of its sites."""

    pattern: Indices
    language: Indices
    symbol: Indices
    attested: Indices


class Split(NamedTuple):
    """Some of a pattern's sites, but not all, that are to be a pattern of their own."""

    columns: Indices
    context: str


@dataclass(frozen=True)
class Patterns:
    """They are numbered from 0, the one with most sites first."""

    pattern: Indices
    """Each column's, or NOWHERE."""
    reflexes: Reflexes
    conditions: list[tuple[str, int] | None]
    expected: Indices
    """For each cell that is an exception, its pattern's symbol; else NOWHERE."""
    regularity: Scores
    """For each row, the share of its sounds that other sets bear out. NaN if it has no site."""

    @property
    def sites(self) -> Indices:
        return np.bincount(self.pattern[self.pattern != NOWHERE])


def find_patterns(
    cells: AlignedCells, is_compound: np.ndarray, splits: Sequence[Split] = ()
) -> Patterns:
    """`is_compound` is for each row."""
    language, column, count = cells.language[cells.row], cells.column, len(cells.languages)
    present = _present(cells, is_compound)
    counted = present & cells.counts[cells.row]
    is_site = (sums(column, counted) > 1) & (sums(column, counted & (cells.symbol != NOTHING)) > 0)
    counted = np.flatnonzero(counted & is_site[column])
    counted = counted[np.argsort(column[counted], kind="stable")]
    if not len(counted):
        none = np.zeros(0, np.int64)
        nowhere, unjudged = np.full(len(column), NOWHERE), np.full(len(cells.words), np.nan)
        return Patterns(
            nowhere[: cells.width], Reflexes(none, none, none, none), [], nowhere, unjudged
        )
    pattern, around = np.full(cells.width, NOWHERE), surroundings(cells, counted)
    found: list[tuple[str, int] | None] = []
    families = [counted[rows] for rows in members(cells.kin[language[counted]])]
    for own in families:
        columns, numbers, explained = _of_family(cells, own, around)
        pattern[columns] = len(found) + numbers
        found += [x and (x[0], len(found) + x[1]) for x in explained]
    for columns, context in splits:
        found.append((context, int(pattern[columns[0]])))
        pattern[columns] = len(found) - 1
    order = np.argsort(-np.bincount(pattern[is_site], minlength=len(found)), kind="stable")
    rank = np.argsort(order)
    pattern[is_site] = rank[pattern[is_site]]
    found = [x and (x[0], int(rank[x[1]])) for x in map(found.__getitem__, order.tolist())]
    parts = (_reflexes(pattern[column[x]], language[x], cells.symbol[x], count) for x in families)
    reflexes = Reflexes(*map(np.concatenate, zip(*parts, strict=True)))
    order = np.argsort(reflexes.pattern, kind="stable")
    reflexes = Reflexes(*(own[order] for own in reflexes))
    return Patterns(pattern, reflexes, found, *_judged(cells, pattern, reflexes, present))


def _present(cells: AlignedCells, is_compound: np.ndarray) -> np.ndarray:
    before, after = cells.neighbours
    at, size = np.arange(len(before)), np.diff(cells.first)[cells.sets[cells.row]]
    start = at - (cells.column - cells.first[cells.sets[cells.row]])
    run = np.where(after < 0, start + size, after) - np.where(before < 0, start - 1, before) - 1
    has_compound = (sums(cells.sets, is_compound) > 0)[cells.sets[cells.row]]
    return ~((cells.symbol == NOTHING) & has_compound & (run >= SHORTEST_MORPHEME))


def _of_family(
    cells: AlignedCells, own: Indices, around: dict[str, np.ndarray]
) -> tuple[Indices, Indices, list[tuple[str, int] | None]]:
    """The columns of some cells, their patterns, and the patterns' conditions."""
    columns, site, sizes = np.unique(cells.column[own], return_inverse=True, return_counts=True)
    language, symbol = numbered(cells.language[cells.row[own]]), cells.symbol[own]
    count, reflex = int(language.max()) + 1, language * len(cells.symbols) + symbol
    pattern = cover(Sites(np.append(0, np.cumsum(sizes)), language, symbol, reflex), count)
    pattern = np.argsort(np.argsort(-np.bincount(pattern), kind="stable"))[pattern]
    table = np.full((np.count_nonzero(np.bincount(pattern) >= LEAST_SITES), count), NOWHERE)
    large = pattern[site] < len(table)
    reflexes = _reflexes(pattern[site[large]], language[large], symbol[large], count)
    table[reflexes.pattern, reflexes.language] = reflexes.symbol
    return columns, pattern, conditions(table, pattern, {x: around[x][columns] for x in around})


def _reflexes(pattern: Indices, language: Indices, symbol: Indices, languages: int) -> Reflexes:
    keys, which = distinct_keys(pattern * languages + language)
    usual = commonest(which, symbol, len(keys))
    attested = np.bincount(which[symbol == usual[which]], minlength=len(keys))
    return Reflexes(keys // languages, keys % languages, usual, attested)


def _judged(
    cells: AlignedCells, pattern: Indices, reflexes: Reflexes, present: np.ndarray
) -> tuple[Indices, Scores]:
    """Each cell's expected symbol, if another; and each row's regularity."""
    own, count = pattern[cells.column], len(cells.languages)
    keys = np.append(reflexes.pattern * count + reflexes.language, np.iinfo(np.int64).max)
    wanted = own * count + cells.language[cells.row]
    at = np.searchsorted(keys, wanted)
    known = (keys[at] == wanted) & present
    usual, attested = np.append(reflexes.symbol, 0)[at], np.append(reflexes.attested, 0)[at]
    agrees = known & (usual == cells.symbol)
    regular = agrees & (attested > cells.counts[cells.row])
    judged = (own != NOWHERE) & ((cells.symbol != NOTHING) | (known & ~agrees))
    sounds = sums(cells.row, judged)
    regularity = sums(cells.row, regular & judged) / np.where(sounds, sounds, np.nan)
    return np.where(known & ~agrees, usual, NOWHERE), np.round(regularity, 4)
