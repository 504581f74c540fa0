"""How often a correspondence recurs between two languages: the comparative method's own evidence.

Each two languages of a neighbourhood have a table, with a row or column for each of their sounds.
Two languages of different neighbourhoods have none, and go by their profiles alone.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexidb.align.traceback import NONE, PairColumns
from lexidb.lexicon.arrays import Codes, Floats, Indices
from lexidb.numeric.compiled import inlined, kernel
from lexidb.numeric.vectors import borrowed
from lexidb.scorers.adaptive.features.encoding import Encoded

SLOTS = 48
"""A language's gap, its commonest sounds, and last all its others, which are not counted."""
GAP_SHARE = 0.15
"""The gap's frequency, as if it were a sound."""
STEPS_IN_A_COUNT = 32
"""Counts are kept as 16-bit integers, which stop at their greatest value."""
_GAP, _RARE = 0, SLOTS - 1


class Tables(NamedTuple):
    """Where the columns of a family are counted."""

    of_languages: Codes
    """The number of each two languages' table, or NONE."""
    language: Indices
    """Each word's."""
    slot: Codes
    """Each token's."""
    share: Floats
    """The frequency of each slot in each language; 0 for the rare sounds."""
    symbol: Codes
    """The symbol in each slot of each language."""
    size: Indices
    """How many slots each language uses."""
    start: Indices
    """Table i has the cells from start[i] up to start[i + 1]."""

    @classmethod
    def of(cls, words: Encoded, neighbourhood: Indices) -> "Tables":
        count, size = len(words.languages), len(words.symbols)
        near = np.triu(neighbourhood[:, None] == neighbourhood, 1)
        numbers = np.full(near.shape, NONE, np.int32)
        numbers[near] = np.arange(near.sum())
        language, room = words.language[words.word_of_token], max(size, SLOTS)
        uses = np.bincount(language * room + words.symbol[:-1], minlength=count * room)
        share = uses.reshape(count, room) / np.bincount(language)[:, None] * (1 - GAP_SHARE)
        share[:, size - 1] = 1
        order = np.argsort(-share, axis=1, kind="stable")
        slot = np.minimum(np.argsort(order, axis=1), _RARE)[language, words.symbol[:-1]]
        kept = np.take_along_axis(share, order[:, :SLOTS], axis=1).astype(np.float32)
        kept[:, _GAP], kept[:, _RARE] = GAP_SHARE, 0
        symbol = order[:, :SLOTS].astype(np.int32)
        used = np.minimum(np.count_nonzero(share, axis=1), SLOTS)
        start = np.append(0, np.cumsum(np.prod(used[np.array(np.nonzero(near))], axis=0)))
        slot = np.append(slot, _GAP).astype(np.int32)
        return cls(numbers, words.language, slot, kept, symbol, used, start)


class Sightings(NamedTuple):
    """Columns of likely cognates: the cell of each, and its weight in steps, and its table."""

    cells: Indices
    steps: Codes
    table: Codes


def sightings(
    tables: Tables, a: Indices, b: Indices, columns: PairColumns, weights: Floats
) -> Sightings:
    room = int(np.diff(columns.start)[weights > 0].sum())
    found = Sightings(np.empty(room, np.int64), *np.empty((2, room), np.int32))
    count = _sight(tables, a, b, columns, weights, found)
    return Sightings(found.cells[:count], found.steps[:count], found.table[:count])


@inlined
def _cell(slot: Codes, columns: PairColumns, column: int, width: int) -> int:
    return slot[columns.upper[column]] * width + slot[columns.lower[column]]


@inlined
def _steps(weight: np.float32) -> int:
    return int(weight * STEPS_IN_A_COUNT + 0.5)


@kernel
def _sight(
    tables: Tables, a: Indices, b: Indices, columns: PairColumns, weights: Floats, out: Sightings
) -> int:
    count = 0
    for pair in range(len(a)):
        table = tables.of_languages[tables.language[a[pair]], tables.language[b[pair]]]
        if table != NONE and _steps(weights[pair]):
            first, width = tables.start[table], tables.size[tables.language[b[pair]]]
            for column in range(columns.start[pair], columns.start[pair + 1]):
                out.cells[count] = first + _cell(tables.slot, columns, column, width)
                out.steps[count], out.table[count], count = _steps(weights[pair]), table, count + 1
    return count


@dataclass(frozen=True)
class Recurrences:
    counts: np.ndarray
    """The cells of all the tables."""
    columns: Floats
    """How many columns each table has counted."""

    @classmethod
    def none(cls, tables: Tables) -> "Recurrences":
        cells, count = tables.start[-1], len(tables.start) - 1
        return cls(np.zeros(cells, np.uint16), np.zeros(count, np.float32))

    def add(self, seen: Sightings) -> None:
        _add(seen, self.counts, self.columns)

    def elsewhere(
        self, tables: Tables, a: Indices, b: Indices, columns: PairColumns, weights: Floats
    ) -> Floats:
        """For each column, its count in other pairs of words, and the count that chance gives."""
        out = np.zeros((len(columns.upper), 2), np.float32)
        _look_up(tables, (a, b), columns, weights, (self.counts, self.columns), out)
        return out


@kernel
def _add(seen: Sightings, counts: np.ndarray, columns: Floats) -> None:
    for i in range(len(seen.cells)):
        counts[seen.cells[i]] = min(counts[seen.cells[i]] + seen.steps[i], 65535)
    for i in range(len(seen.cells)):
        columns[seen.table[i]] += np.float32(seen.steps[i] / STEPS_IN_A_COUNT)


@kernel
def _look_up(
    tables: Tables,
    words: tuple[Indices, Indices],
    columns: PairColumns,
    weights: Floats,
    counted: tuple[np.ndarray, Floats],
    out: Floats,
) -> None:
    (a, b), (tables, columns) = words, borrowed((tables, columns))
    # A column with no table looks at the first cell, which is for two gaps and so is 0.
    cells, near, count = np.zeros(len(out), np.uint64), np.zeros(len(a) + 1, np.int64), 0
    for pair in range(len(a)):
        near[count] = pair
        count += tables.of_languages[tables.language[a[pair]], tables.language[b[pair]]] != NONE
    for pair in near[:count]:
        one, other = tables.language[a[pair]], tables.language[b[pair]]
        first, width = tables.start[tables.of_languages[one, other]], tables.size[other]
        for column in range(columns.start[pair], columns.start[pair + 1]):
            cells[np.uint64(column)] = first + _cell(tables.slot, columns, column, width)
    for column in range(len(out) if count else 0):  # Alone in a loop, cache misses overlap.
        out[column, 0] = counted[0][cells[column]]
    for pair in near[:count]:
        one, other = tables.language[a[pair]], tables.language[b[pair]]
        table, own = tables.of_languages[one, other], _steps(weights[pair])
        first, end = np.uint64(columns.start[pair]), np.uint64(columns.start[pair + 1])
        seen = max(counted[1][table] - own * np.int64(end - first) / STEPS_IN_A_COUNT, 0.0)
        for column in range(first, end):
            same = 0
            for again in range(first, end if own else first):
                same += cells[again] == cells[column]
            x, y = tables.slot[columns.upper[column]], tables.slot[columns.lower[column]]
            chance = tables.share[one, np.uint32(x)] * tables.share[other, np.uint32(y)]
            out[column, 0] = (out[column, 0] - own * same) / STEPS_IN_A_COUNT * (chance > 0)
            out[column, 1] = seen * chance
