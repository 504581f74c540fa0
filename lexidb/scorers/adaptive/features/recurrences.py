"""How often a correspondence recurs between two languages: the comparative method's own evidence.

Each two languages of a neighbourhood have a table, with a row or column for each of their sounds.
Two languages of different neighbourhoods have none, and go by their profiles alone.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexidb.align.traceback import NONE, Columns
from lexidb.lexicon.arrays import Codes, Floats, Indices
from lexidb.numeric.compiled import inlined, kernel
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
        return cls(numbers, words.language, np.append(slot, _GAP).astype(np.int32), kept, symbol)


class Sightings(NamedTuple):
    """Columns of likely cognates: the cell of each, and its weight in steps."""

    cells: Indices
    steps: Codes


def sightings(
    tables: Tables, a: Indices, b: Indices, columns: Columns, weights: Floats
) -> Sightings:
    room = int(np.diff(columns.start)[weights > 0].sum())
    found = Sightings(np.empty(room, np.int64), np.empty(room, np.int32))
    count = _sight(tables, a, b, columns, weights, found)
    return Sightings(found.cells[:count], found.steps[:count])


@inlined
def _cell(slot: Codes, columns: Columns, column: int) -> int:
    return slot[columns.upper[column]] * SLOTS + slot[columns.lower[column]]


@inlined
def _steps(weight: np.float32) -> int:
    return int(weight * STEPS_IN_A_COUNT + 0.5)


@kernel
def _sight(
    tables: Tables, a: Indices, b: Indices, columns: Columns, weights: Floats, out: Sightings
) -> int:
    count = 0
    for pair in range(len(a)):
        table = tables.of_languages[tables.language[a[pair]], tables.language[b[pair]]]
        if table != NONE and _steps(weights[pair]):
            for column in range(columns.start[pair], columns.start[pair + 1]):
                out.cells[count] = table * SLOTS * SLOTS + _cell(tables.slot, columns, column)
                out.steps[count], count = _steps(weights[pair]), count + 1
    return count


@dataclass(frozen=True)
class Recurrences:
    counts: np.ndarray
    """A row for each table, with its cells."""
    columns: Floats
    """How many columns each table has counted."""

    @classmethod
    def none(cls, tables: Tables) -> "Recurrences":
        count = tables.of_languages.max() + 1
        return cls(np.zeros((count, SLOTS * SLOTS), np.uint16), np.zeros(count, np.float32))

    def add(self, seen: Sightings) -> None:
        _add(seen, self.counts.reshape(-1), self.columns)

    def elsewhere(
        self, tables: Tables, a: Indices, b: Indices, columns: Columns, weights: Floats
    ) -> Floats:
        """For each column, its count in other pairs of words, and the count that chance gives."""
        out = np.zeros((len(columns.upper), 2), np.float32)
        _look_up(tables, (a, b), columns, weights, (self.counts.reshape(-1), self.columns), out)
        return out


@kernel
def _add(seen: Sightings, counts: np.ndarray, columns: Floats) -> None:
    for i in range(len(seen.cells)):
        counts[seen.cells[i]] = min(counts[seen.cells[i]] + seen.steps[i], 65535)
        columns[seen.cells[i] // (SLOTS * SLOTS)] += seen.steps[i] / STEPS_IN_A_COUNT


@kernel
def _look_up(
    tables: Tables,
    words: tuple[Indices, Indices],
    columns: Columns,
    weights: Floats,
    counted: tuple[np.ndarray, Floats],
    out: Floats,
) -> None:
    counts, (a, b) = counted[0], words
    cells = np.zeros(len(out), np.int64)
    for pair in range(len(weights)):
        table = max(tables.of_languages[tables.language[a[pair]], tables.language[b[pair]]], 0)
        for column in range(columns.start[pair], columns.start[pair + 1]):
            cells[column] = table * SLOTS * SLOTS + _cell(tables.slot, columns, column)
    for column in range(len(out) if len(counts) else 0):  # Alone in a loop, cache misses overlap.
        out[column, 0] = counts[np.uint64(cells[column])]
    for pair in range(len(weights)):
        one, other = tables.language[a[pair]], tables.language[b[pair]]
        table, own = tables.of_languages[one, other], _steps(weights[pair])
        first, end = columns.start[pair], columns.start[pair + 1]
        seen = 0.0 if table == NONE else counted[1][table] - own * (end - first) / STEPS_IN_A_COUNT
        for column in range(first, end):
            steps = out[column, 0]
            for again in range(first, end if own else first):
                steps -= own * (cells[again] == cells[column])
            x, y = tables.slot[columns.upper[column]], tables.slot[columns.lower[column]]
            chance = tables.share[one, np.uint32(x)] * tables.share[other, np.uint32(y)]
            out[column, 0] = steps / STEPS_IN_A_COUNT * (chance > 0 and table != NONE)
            out[column, 1] = max(seen, 0.0) * chance
