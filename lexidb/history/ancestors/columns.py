"""The columns for which a proto-sound is sought, with the daughters' sounds in them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexidb.history.sites import NOTHING, AlignedCells, nearest
from lexidb.lexicon.arrays import Indices, Scores, compacted, matches, sums

_OUTGROUP = 0.7
"""Together, the languages outside a group weigh as much as this many of its own."""
_INDEPENDENCE = 0.3
"""A column's witnesses count as their number to this power, since they share their changes."""


def sound_likeness(cells: AlignedCells) -> Scores:
    """For each two languages, about the share of their common columns with the same sound."""
    count, own = len(cells.languages), np.flatnonzero(cells.counts[cells.row])
    language, key = cells.language[cells.row[own]], cells.column[own]
    step = int((np.bincount(key) ** 2).sum()) // 4_000_000 + 1
    own, language, key = (x[key % step == 0] for x in (own, language, key))
    a, b = matches(key, key)
    pair = language[a] * count + language[b]
    same = sums(pair, cells.symbol[own[a]] == cells.symbol[own[b]], count**2)
    alike = (same / (np.bincount(pair, minlength=count**2) + 5)).reshape(count, count)
    np.fill_diagonal(alike, 1)
    return np.asarray(alike)


def votes(cells: AlignedCells, group: np.ndarray | None = None) -> Scores:
    """Each language's: less for each close relative, which the tree would put on its branch.

    If the ancestor of just a `group` is sought, the other languages share a part of one vote.
    """
    found = 1 / (sound_likeness(cells) ** 4).sum(axis=1)
    if group is not None and (others := ~group & cells.speaks).any():
        found[~group] *= _OUTGROUP * found[group].mean() / found[others].sum()
    return np.asarray(found)


@dataclass(frozen=True)
class Columns:
    """Those in which a word that counts has a sound. Languages are numbered anew."""

    number: Indices
    """Each column's, among the cells'."""
    sets: Indices
    column: Indices
    language: Indices
    symbol: Indices
    """These three are for each of their cells."""
    votes: Scores
    """For each language."""

    @classmethod
    def of(cls, cells: AlignedCells, votes: Scores) -> "Columns":
        own = np.flatnonzero(cells.counts[cells.row])
        is_live = sums(cells.column[own], cells.symbol[own] != NOTHING, cells.width) > 0
        own = own[is_live[cells.column[own]]]
        number, language = np.flatnonzero(is_live), cells.language[cells.row[own]]
        column, sets = compacted(cells.column[own]), cells.set_of_column[number]
        return cls(
            number, sets, column, compacted(language), cells.symbol[own], votes[np.unique(language)]
        )

    def __len__(self) -> int:
        return len(self.number)

    @cached_property
    def weight(self) -> Scores:
        """Each cell's. Two unrelated witnesses have 1 each."""
        own = self.votes[self.language]
        return np.asarray(own * ((sums(self.column, own) / 2) ** (_INDEPENDENCE - 1))[self.column])

    def share(self, flags: np.ndarray) -> Scores:
        """Of each column's weight, that of the flagged cells."""
        return sums(self.column, self.weight * flags) / sums(self.column, self.weight)

    def around(self, flagged: np.ndarray) -> tuple[Indices, Indices]:
        """For each column, the nearest flagged one of its set before it and after it, or -1."""
        return nearest(flagged, self.sets)
