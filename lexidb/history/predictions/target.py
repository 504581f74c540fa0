"""Aligned sets as seen from one language: what the others have in each column, and what it has."""

from functools import cached_property

import numpy as np

from lexidb.history.sites import NOTHING, AlignedCells, commonest, nearest
from lexidb.lexicon.arrays import NOWHERE, Indices, Scores, sums


class Target:
    """Its columns are those in which another language has a sound. A sound that the target alone
    has is joined to the column before it, so an outcome is no sound, one, or several.
    """

    def __init__(
        self, cells: AlignedCells, language: int, speaks: np.ndarray | None = None
    ) -> None:
        """`speaks` is the whole list's, if these are only some of its sets."""
        self.speaks = (cells.speaks if speaks is None else speaks).copy()
        self.speaks[language] = False
        self.cells, counts = cells, cells.counts[cells.row]
        ours = cells.language[cells.row] == language
        live = sums(cells.column, counts & ~ours & (cells.symbol != NOTHING), cells.width) > 0
        self.columns, number = np.flatnonzero(live), np.cumsum(live) - 1
        self.sets = cells.set_of_column[self.columns]
        self.outcomes: list[tuple[int, ...]] = [()]
        self.outcome = self._outcomes(live, number, np.flatnonzero(counts & ours))
        """Each column's, or NOWHERE if its set lacks the language."""
        sources = np.flatnonzero(counts & ~ours & live[cells.column])
        self.weight = self._weights(sources, number[cells.column[sources]])
        """Each language's."""
        rank = np.argsort(np.argsort(-self.weight, kind="stable"))
        order = np.argsort(
            cells.column[sources] * len(rank) + rank[cells.language[cells.row[sources]]]
        )
        self.sources = sources = sources[order]
        """The other languages' cells, column by column, and in a column the best first."""
        self.column, self.language = (
            number[cells.column[sources]],
            cells.language[cells.row[sources]],
        )
        self.rank = rank[self.language]
        self.place = np.arange(len(sources)) - np.searchsorted(self.column, self.column)

    def _outcomes(self, live: np.ndarray, number: Indices, own: Indices) -> Indices:
        cells, outcome = self.cells, np.full(len(self.columns), NOWHERE)
        outcome[number[cells.column[own][live[cells.column[own]]]]] = 0
        before, after = nearest(live, cells.set_of_column)
        home = np.where(live, np.arange(len(live)), np.where(before < 0, after, before))
        own = own[(cells.symbol[own] != NOTHING) & (home[cells.column[own]] >= 0)]
        found: dict[int, tuple[int, ...]] = {}
        for column, symbol in zip(
            number[home[cells.column[own]]].tolist(), cells.symbol[own].tolist(), strict=True
        ):
            found[column] = (*found.get(column, ()), symbol)
        self.outcomes += sorted(set(found.values()))
        code = {sounds: i for i, sounds in enumerate(self.outcomes)}
        outcome[list(found)] = list(map(code.__getitem__, found.values()))
        return outcome

    def _weights(self, sources: Indices, column: Indices) -> Scores:
        """By how often a language's sound foretells the target's, from the other sets."""
        cells, known = self.cells, self.outcome[column] != NOWHERE
        language = cells.language[cells.row[sources[known]]]
        reflex = language * len(cells.symbols) + cells.symbol[sources[known]]
        both = reflex * len(self.outcomes) + self.outcome[column[known]]
        _, which, count = np.unique(both, return_inverse=True, return_counts=True)
        right = (count[which] - 1) / np.bincount(reflex)[reflex]
        size = len(cells.languages)
        accuracy = (sums(language, right, size) + 2) / (np.bincount(language, minlength=size) + 10)
        return np.asarray((accuracy / (1.05 - accuracy)) ** 2)

    @cached_property
    def usual(self) -> Indices:
        """Each column's weightiest sound."""
        symbol = self.cells.symbol[self.sources]
        weight = self.weight[self.language] * (symbol != NOTHING)
        return commonest(self.column, symbol, len(self.columns), weight)

    @cached_property
    def filled(self) -> Scores:
        """The share of each column's weight that has a sound."""
        weight = self.weight[self.language]
        return sums(self.column, weight * (self.cells.symbol[self.sources] != NOTHING)) / sums(
            self.column, weight
        )

    def around(self, values: Indices, flagged: np.ndarray) -> tuple[Indices, Indices]:
        """The values of the nearest flagged columns before and after each, or 0."""
        before, after = nearest(flagged, self.sets)
        return np.where(before < 0, 0, values[before]), np.where(after < 0, 0, values[after])
