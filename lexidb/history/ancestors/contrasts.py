"""Which patterns can be one proto-phoneme: those in complementary distribution.

Two that differ in their reflexes and stand in the same contexts contrast.
"""

from collections.abc import Sequence

import numpy as np

from lexidb.history.ancestors.columns import Columns
from lexidb.lexicon.arrays import NOWHERE, Indices, Scores, compacted

LEAST_SITES, MOST_PATTERNS = 5, 150
"""Smaller patterns are too often stray correspondences to show a contrast."""
_OVERLAP, _DIFFERENT, _COMPARABLE = 0.2, 0.3, 0.3
"""A contrast is full if so much of their contexts is shared, so many of their languages differ,
and the smaller pattern is so large beside the other."""
_FIRM = 3
_PENALTY = 4.0


def keep_apart(
    columns: Columns, pattern: Indices, is_there: Scores, contexts: Sequence[Indices], merit: Scores
) -> None:
    """Lower each pattern's `merit` for the sounds that larger, contrasting patterns have taken.

    `pattern` and each of the `contexts` have a number for each column. `is_there` has each
    pattern's chance of having been a sound at all.
    """
    size = np.bincount(pattern)
    large = np.argsort(-size, kind="stable")[:MOST_PATTERNS]
    if len(large := large[(size[large] >= LEAST_SITES) & (is_there[large] > 0.5)]) < 2:
        return
    rank = np.full(len(size), NOWHERE)
    rank[large] = np.arange(len(large))
    contrast = _differences(columns, rank[pattern]) * (
        _overlaps(rank[pattern], contexts) > _OVERLAP
    )
    contrast *= np.minimum(1, size[large, None] / size[large] / _COMPARABLE)
    owners: dict[int, int] = {}
    for own, number in enumerate(large.tolist()):
        merit[number, list(owners)] -= _PENALTY * contrast[own, list(owners.values())]
        owners.setdefault(int(merit[number].argmax()), own)


def _overlaps(rank: Indices, contexts: Sequence[Indices]) -> Scores:
    """For each two patterns, the share of sites that no single context could tell apart."""
    ours, count = rank != NOWHERE, int(rank.max()) + 1
    found = np.ones((count, count))
    for context in contexts:
        values = compacted(context[ours])
        seen = np.zeros((count, values.max() + 1))
        np.add.at(seen, (rank[ours], values), 1)
        seen /= seen.sum(axis=1)[:, None]
        found = np.minimum(found, [np.minimum(own, seen).sum(axis=1) for own in seen])
    return found


def _differences(columns: Columns, rank: Indices) -> Scores:
    """For each two patterns, from 0 to 1, by the languages that have other reflexes in them."""
    ours, count, languages = rank[columns.column] != NOWHERE, rank.max() + 1, len(columns.votes)
    size = int(columns.symbol.max()) + 1
    keys = (rank[columns.column] * languages + columns.language) * size + columns.symbol
    keys, seen = np.unique(keys[ours], return_counts=True)
    order = np.argsort(seen, kind="stable")[np.sort(seen) >= _FIRM]
    reflex = np.full(count * languages, NOWHERE)
    for key in keys[order].tolist():
        reflex[key // size] = key % size
    reflex = reflex.reshape(count, languages)
    found = np.zeros((count, count))
    for own, row in zip(reflex, found, strict=True):
        both = ((own != NOWHERE) & (reflex != NOWHERE)) * columns.votes
        row[:] = (both * (own != reflex)).sum(axis=1) / (both.sum(axis=1) + 1e-9)
    return np.minimum(1, found / _DIFFERENT)
