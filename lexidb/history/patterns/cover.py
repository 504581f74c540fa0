"""Sites into patterns. Two sites fit if no language that both have has different sounds in them."""

from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import NOWHERE, Codes, Indices, sums
from lexidb.numeric.compiled import kernel
from lexidb.numeric.vectors import borrowed

LEAST_SITES = 3
"""A pattern with so many is established: a site may join it though it has exceptions,"""
TOLERANCE = 0.25
"""up to this share of the languages that agree, or one where two agree."""


class Sites(NamedTuple):
    start: Indices
    """Site i has the cells from start[i] up to start[i + 1]."""
    language: Indices
    symbol: Indices
    reflex: Indices
    """A number for each language and symbol."""


class _Patterns(NamedTuple):
    entry: Codes
    """For each pattern and language, its row of `entries`, or NOWHERE."""
    size: Indices
    languages: Indices
    """How many sites and languages each has."""
    first: Indices
    end: Indices
    """Each reflex has the entries from its first up to its end."""
    entries: Codes
    made: Indices
    """How many patterns there are."""


_PATTERN, _SYMBOL, _SIGHTINGS = range(3)
"""What an entry has."""


def cover(sites: Sites, languages: int) -> Indices:
    """Each site's pattern. The fullest sites go first, each to the one that agrees with it most.

    First they must fit wholly. Then the sites of small patterns go again, and may have exceptions.
    """
    order = np.argsort(-np.diff(sites.start), kind="stable")
    pattern = np.full(len(order), NOWHERE)
    _assign(sites, order, 0.0, _empty(sites, languages), pattern)
    settled = sums(pattern, np.ones(len(order)))[pattern] >= LEAST_SITES
    pattern[settled] = np.unique(pattern[settled], return_inverse=True)[1]
    pattern[~settled] = NOWHERE
    order = order[np.argsort(~settled[order], kind="stable")]
    _assign(sites, order, TOLERANCE, _empty(sites, languages), pattern)
    return pattern


def _empty(sites: Sites, languages: int) -> _Patterns:
    count, first = len(sites.start) - 1, np.cumsum(np.bincount(sites.reflex + 1))
    return _Patterns(
        np.empty((count, languages), np.int32),
        np.zeros(count, np.int64),
        np.zeros(count, np.int64),
        first,
        first.copy(),
        np.zeros((len(sites.symbol), 3), np.int32),
        np.zeros(1, np.int64),
    )


@kernel
def _assign(
    sites: Sites, order: Indices, tolerance: float, found: _Patterns, pattern: Indices
) -> None:
    work, (sites, found) = np.zeros((3, len(order) + 1), np.int32), borrowed((sites, found))
    for site in order:
        first, end = sites.start[site], sites.start[site + 1]
        if pattern[site] == NOWHERE:
            pattern[site] = _best(sites, first, end, tolerance, found, work)
        own = pattern[site]
        while found.made[0] <= own:
            for language in range(found.entry.shape[1]):
                found.entry[found.made[0], language] = NOWHERE
            found.made[0] += 1
        found.size[own] += 1
        for cell in range(first, end):
            language, reflex = sites.language[cell], sites.reflex[cell]
            if found.entry[own, language] == NOWHERE:
                new = found.entry[own, language] = found.end[reflex]
                found.entries[new, _PATTERN], found.entries[new, _SYMBOL] = own, sites.symbol[cell]
                found.end[reflex] += 1
                found.languages[own] += 1
            entry = found.entries[found.entry[own, language]]
            entry[_SIGHTINGS] += entry[_SYMBOL] == sites.symbol[cell]


@kernel
def _best(
    sites: Sites, first: int, end: int, tolerance: float, found: _Patterns, work: Codes
) -> int:
    """The pattern for a site, which may be a new one.

    They must agree in two languages that recur in the pattern, or in most of its languages.
    Otherwise one odd set could tie together the sounds of two branches.
    """
    agree, firm, touched, count = work[0], work[1], work[2], 0
    for cell in range(first, end):
        reflex = sites.reflex[cell]
        for entry in range(found.end[reflex] - 1, found.first[reflex] - 1, -1):
            own = touched[np.uint64(count)] = np.uint32(found.entries[np.uint64(entry), _PATTERN])
            count, agree[own] = count + (agree[own] == 0), agree[own] + 1
            firm[own] += found.entries[np.uint64(entry), _SIGHTINGS] > 1
    best, most = found.made[0], 0.0
    for place in range(count):
        own = np.uint32(touched[place])
        merit, conflicts = agree[own] + 1 - 1 / found.size[own], 0
        is_established = tolerance > 0 and found.size[own] >= LEAST_SITES
        allowed = max(tolerance * agree[own], 1.0 * is_established)
        fits = firm[own] > 1 or (agree[own] > 1 and 2 * agree[own] > found.languages[own])
        agree[own] = firm[own] = 0
        for cell in range(first, end if fits and merit > most else first):
            entry = found.entry[own, sites.language[cell]]
            conflicts += entry != NOWHERE and found.entries[entry, _SYMBOL] != sites.symbol[cell]
            if conflicts > allowed:
                break
        if fits and conflicts <= allowed and merit - conflicts > most:
            best, most = np.int64(own), merit - conflicts
    return best
