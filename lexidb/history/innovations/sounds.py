"""The regular sound changes and mergers that several daughters have."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from lexidb.history.ancestors.directions import change_costs
from lexidb.history.patterns.contexts import surroundings
from lexidb.history.sites import NOTHING, AlignedCells
from lexidb.lexicon.arrays import Indices, distinct_keys
from lexidb.partition.result import members, numbered

_REGULAR, _CONDITIONED, _ELSEWHERE = 0.6, 0.8, 0.15
"""A language has a change if so many of the sound's reflexes show it. A context is one in which
the second share of some language's show it, and outside which at most the third do."""
_FEWEST, _FEWEST_IN_CONTEXT = 2, 4
_OF_A_MERGER = 0.6
"""It is added to the cost of the change, since a merger cannot be undone."""


class Shared(NamedTuple):
    kind: str
    change: str
    having: np.ndarray
    known: np.ndarray
    """For each language: whether it has the innovation, and whether its words could show it."""
    rows: Indices
    """The words that do show it."""
    rarity: float
    """From 0 for a change that happens everywhere, towards 1."""


def shared_changes(cells: AlignedCells, sounds: Indices, is_daughter: np.ndarray) -> list[Shared]:
    """`sounds` has the ancestor's symbol for each column, where that is known."""
    heard = np.flatnonzero((cells.counts & is_daughter[cells.language])[cells.row])
    if not len(own := heard[sounds[cells.column[heard]] > NOTHING]):
        return []
    contexts = {"": np.ones(cells.width, np.bool_)} | surroundings(cells, heard)
    flags, costs = np.column_stack(list(contexts.values())), change_costs(cells.symbols)
    groups = (own[rows] for rows in members(numbered(sounds[cells.column[own]])))
    phonemes = [_Phoneme(cells, int(sounds[cells.column[x[0]]]), x, flags) for x in groups]
    phonemes.sort(key=lambda own: cells.symbols[own.sound])
    found = [change for own in phonemes for change in own.changes(list(contexts), costs)]
    return found + [x for pair in combinations(phonemes, 2) for x in _merger(cells, *pair, costs)]


class _Phoneme:
    """How often each language has each reflex of a sound, in each context. The first is any."""

    def __init__(self, cells: AlignedCells, sound: int, own: Indices, flags: np.ndarray) -> None:
        self._cells, self.sound, self._flags = cells, sound, flags
        self._row, self._column, self._symbol = cells.row[own], cells.column[own], cells.symbol[own]
        size = len(cells.languages)
        keys, which = distinct_keys(self._symbol * size + cells.language[self._row])
        self._reflex, self._language = np.divmod(keys, size)
        order = np.argsort(which, kind="stable")
        first = which[order].searchsorted(np.arange(len(keys)))
        self._seen = np.add.reduceat(flags[self._column[order]], first, dtype=np.int64)
        self._total = np.zeros((size, flags.shape[1]), np.int64)
        np.add.at(self._total, self._language, self._seen)
        words = np.bincount(np.unique([which, self._row], axis=1)[0])
        self._seen[words < _FEWEST] = self._seen[words < _FEWEST].clip(max=1)  # Reduplicated.
        is_main = _is_regular(self._seen[:, 0], self._total[self._language, 0])
        self.main = np.full(size, -1)
        """Each language's regular reflex, if it has one."""
        self.main[self._language[is_main]] = self._reflex[is_main]

    def rows(self, having: np.ndarray, reflex: Indices, context: int = 0) -> Indices:
        """`reflex` has one for each language."""
        language = self._cells.language[self._row]
        shows = having[language] & (self._symbol == reflex[language])
        return np.asarray(self._row[shows & self._flags[self._column, context]])

    def changes(self, contexts: list[str], costs: np.ndarray) -> Iterator[Shared]:
        symbols, total = self._cells.symbols, self._total
        reflexes, languages = np.unique(
            self._reflex[self._seen[:, 0] >= _FEWEST], return_counts=True
        )
        for reflex in reflexes[(languages > 1) & (reflexes != self.sound)].tolist():
            seen = np.zeros_like(total)
            seen[self._language[self._reflex == reflex]] = self._seen[self._reflex == reflex]
            rest, rest_total = seen[:, :1] - seen, total[:, :1] - total
            is_bound = (rest <= _ELSEWHERE * rest_total) & (rest_total >= _FEWEST_IN_CONTEXT)
            is_clear = is_bound & (seen >= _CONDITIONED * total) & (seen >= _FEWEST_IN_CONTEXT)
            having = _is_regular(seen, total) & is_bound
            having[:, 0] = _is_regular(seen, total)[:, 0] & ~is_clear.any(axis=1)
            context, is_left = 0, np.ones(len(total), np.bool_)
            while True:
                if (own := having[:, context] & is_left).sum() > 1:
                    text = f"*{symbols[self.sound]} > {symbols[reflex] if reflex else '∅'}"
                    rows = self.rows(own, np.full(len(own), reflex), context)
                    known = (
                        own | (total[:, context] >= _FEWEST) & ~_is_regular(seen, total)[:, context]
                    )
                    rarity = _rarity(costs[self.sound, reflex])
                    yield Shared(
                        "change", f"{text} {contexts[context]}".strip(), own, known, rows, rarity
                    )
                is_left &= ~own
                gains = (seen * having)[is_left].sum(axis=0) * is_clear[is_left].any(axis=0)
                if not gains.any():
                    break
                context = int(gains.argmax())


def _is_regular(seen: Indices, total: Indices) -> np.ndarray:
    return (seen >= _FEWEST) & (seen >= _REGULAR * total)


def _merger(cells: AlignedCells, a: _Phoneme, b: _Phoneme, costs: np.ndarray) -> Iterator[Shared]:
    """Two sounds that are both lost have not merged."""
    known, having = (a.main >= 0) & (b.main >= 0), (a.main == b.main) & (a.main > NOTHING)
    if having.sum() > 1:
        text = f"*{cells.symbols[a.sound]} and *{cells.symbols[b.sound]} merge"
        rows = np.concatenate([own.rows(having, own.main) for own in (a, b)])
        cost = min(costs[a.sound, b.sound], costs[b.sound, a.sound]) + _OF_A_MERGER
        yield Shared("merger", text, having, known, rows, _rarity(cost))


def _rarity(cost: float) -> float:
    return float(1 - np.exp(-(cost**2)))
