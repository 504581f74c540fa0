"""Sound correspondences, counted in the list itself: for the family, and for each two languages.

A count c of two sounds in one column is set against the count e that chance would give. With a
gamma prior of strength k around the odds r of the level above, the odds are (c + k) / (e + k / r).
A pair is always judged by the counts of the other meanings, so that it never vouches for itself.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexidb.jit import kernel
from lexidb.scorers.adaptive.batches import Batch
from lexidb.scorers.adaptive.columns import Columns
from lexidb.scorers.adaptive.encoding import Codes, Encoded
from lexidb.scorers.adaptive.lanes import Floats
from lexidb.scorers.adaptive.sample import Sample
from lexidb.words import Indices

GAP_SHARE = 0.15
"""The gap's frequency, as if it were a sound."""
_MOST_CELLS = 12_000_000
FAMILY_PRIOR, PAIR_PRIOR = 3.0, 1.0


@kernel
def _own_counts(
    own: Codes, weights: Floats, cells: Codes, keys: Codes, sums: Floats, out: Floats
) -> None:
    """For each of `cells`, the sum of its weights in `own`. keys and sums make a hash table."""
    mask = len(keys) - 1
    for i in range(len(own)):
        slot = (own[i] * 2654435761 >> 12) & mask
        while keys[slot] != own[i] and keys[slot] >= 0:
            slot = (slot + 1) & mask
        keys[slot] = own[i]
        sums[slot] += weights[i]
    for i in range(len(cells)):
        slot = (cells[i] * 2654435761 >> 12) & mask
        while keys[slot] != cells[i] and keys[slot] >= 0:
            slot = (slot + 1) & mask
        out[i] = sums[slot]


class Tally:
    """Weighted counts in numbered cells, which can be read without one meaning's share."""

    def __init__(self, size: int) -> None:
        self.total = np.zeros(size, np.float32)
        self._shares: dict[int, tuple[Codes, Floats]] = {}

    def add(self, meanings: Sequence[int], start: Indices, cells: Codes, weights: Floats) -> None:
        """Meaning i brings the cells from start[i] up to start[i + 1]."""
        for meaning, begin, end in zip(meanings, start, start[1:], strict=False):
            own, sums = cells[begin:end], weights[begin:end]
            if len(own) > len(self.total):  # Fewer numbers to keep, and smaller rounding errors.
                sums = np.bincount(own, sums, len(self.total)).astype(np.float32)
                own = np.arange(len(sums), dtype=np.int32)
            kept = np.flatnonzero(sums > 0)
            self._shares[meaning] = own[kept], sums[kept]
            np.add.at(self.total, *self._shares[meaning])

    def elsewhere(self, meanings: Sequence[int], start: Indices, cells: Codes) -> Floats:
        own = np.zeros(len(cells), np.float32)
        for meaning, begin, end in zip(meanings, start, start[1:], strict=False):
            if share := self._shares.get(meaning):
                room = 4 << min(len(share[0]), len(self.total)).bit_length()
                keys, sums = np.full(room, -1, np.int32), np.zeros(room, np.float32)
                _own_counts(*share, cells[begin:end], keys, sums, own[begin:end])
        return np.maximum(self.total.take(cells) - own, 0)


def frequencies(counts: np.ndarray) -> Floats:
    """Counts of symbols (the last axis, with the gap last) as smoothed shares."""
    shares = (counts + 0.5) / (counts + 0.5).sum(axis=-1, keepdims=True) * (1 - GAP_SHARE)
    shares[..., -1] = GAP_SHARE
    return shares.astype(np.float32)


def shrunk(count: Floats, expected: Floats, prior: Floats, strength: float) -> Floats:
    return (count + strength) / (expected + strength / prior)


@dataclass(frozen=True)
class Layout:
    """Where the columns of a list are counted, and how often chance would give them."""

    delegate: Codes
    """For each word."""
    trust: Floats
    slot: Codes
    """For each delegate and symbol, its row in that delegate's tables. Rare ones share row 0."""
    slots: int
    family_share: Floats
    share: Floats
    """For each delegate and symbol; 0 for the rare ones."""

    @classmethod
    def of(cls, words: Encoded, sample: Sample) -> "Layout":
        count, symbols = len(sample.delegates), len(words.symbols)
        language = words.language[words.word_of_token]
        own = np.isin(language, sample.delegates)
        cells = sample.delegate[language[own]] * symbols + words.symbol[:-1][own]
        counts = np.bincount(cells, minlength=count * symbols).reshape(count, symbols)
        share = frequencies(counts)
        family_share = frequencies(np.bincount(words.symbol[:-1], minlength=symbols))
        counts[:, -1] = counts.max(initial=0) + 1
        room = int((_MOST_CELLS / (count * (count + 1) / 2 + 1)) ** 0.5)
        slot = np.argsort(np.argsort(-counts, axis=1, kind="stable"), axis=1) + 1
        slot[(slot >= room) | (counts == 0)] = 0
        return cls(
            sample.delegate[words.language].astype(np.int32),
            sample.trust[words.language],
            slot.astype(np.int32),
            int(slot.max(initial=0)) + 1,
            family_share,
            share * (slot > 0),
        )


@dataclass(frozen=True)
class Cells:
    """Where one batch's pairs and columns are counted."""

    meanings: list[int]
    table: Codes
    """For each pair, the table of its two delegates."""
    column_start: Indices
    """For each group, its first column."""
    family: Codes
    pair: Codes
    pair_chance: Floats


def locate(words: Encoded, layout: Layout, batch: Batch, columns: Columns) -> Cells:
    symbols = len(words.symbols)
    x, y = words.symbol.take(columns.upper), words.symbol.take(columns.lower)
    one, other = layout.delegate[batch.a], layout.delegate[batch.b]
    low, high = np.minimum(one, other), np.maximum(one, other)
    table = high * (high + 1) // 2 + low
    family = np.minimum(x, y) * symbols + np.maximum(x, y)
    if (one > other).any():
        turned = columns.spread(one > other)
        x, y = np.where(turned, y, x), np.where(turned, x, y)
    x += columns.spread(low * symbols)
    y += columns.spread(high * symbols)
    row, column = layout.slot.take(x), layout.slot.take(y)
    return Cells(
        [int(words.meaning[group[0]]) for group in batch.groups],
        table,
        columns.start[batch.start],
        family,
        (columns.spread(table * layout.slots) + row) * layout.slots + column,
        layout.share.take(x) * layout.share.take(y),
    )


class Recurring(NamedTuple):
    """Correspondences of a symbol in one delegate and a symbol in a later one."""

    delegate_a: Indices
    delegate_b: Indices
    symbol_a: Indices
    symbol_b: Indices
    counts: Floats
    odds: Floats
    family_odds: Floats


class Correspondences:
    def __init__(self, layout: Layout, general_odds: Floats) -> None:
        self.layout, self.general_odds = layout, general_odds
        count = len(layout.slot)
        tables = count * (count + 1) // 2
        self.family, self.family_columns = Tally(general_odds.size), Tally(1)
        self.pair, self.pair_columns = Tally(tables * layout.slots**2), Tally(tables)
        # Two different symbols can meet in either order.
        chance = np.outer(layout.family_share, layout.family_share)
        self.family_chance = chance * (2 - np.eye(len(chance), dtype=np.float32))

    def add(
        self, batch: Batch, columns: Columns, cells: Cells, weights: Floats, in_family: Floats
    ) -> None:
        """Count each pair's columns, with one weight for its languages and one for the family."""
        meanings, width = cells.meanings, np.diff(columns.start).astype(np.float32)
        self.family.add(meanings, cells.column_start, cells.family, columns.spread(in_family))
        self.family_columns.add(meanings, batch.start, cells.table * 0, in_family * width)
        in_pair = columns.spread(weights) * (cells.pair_chance > 0)
        self.pair.add(meanings, cells.column_start, cells.pair, in_pair)
        self.pair_columns.add(meanings, batch.start, cells.table, weights * width)

    def judge(self, batch: Batch, columns: Columns, cells: Cells) -> tuple[Floats, ...]:
        """Each column's odds in the family and for its languages, and its count for the latter."""
        meanings = cells.meanings
        seen = self.family_columns.elsewhere(meanings, batch.start, cells.table * 0)
        family = shrunk(
            self.family.elsewhere(meanings, cells.column_start, cells.family),
            columns.spread(seen) * self.family_chance.take(cells.family),
            self.general_odds.take(cells.family),
            FAMILY_PRIOR,
        )
        trust = self.layout.trust[batch.a] * self.layout.trust[batch.b]
        seen = self.pair_columns.elsewhere(meanings, batch.start, cells.table) * trust
        count = self.pair.elsewhere(meanings, cells.column_start, cells.pair)
        count *= columns.spread(trust)
        pair = shrunk(count, columns.spread(seen) * cells.pair_chance, family, PAIR_PRIOR)
        return family, pair, count, seen

    def recurring(self, least: float) -> Recurring:
        """The cells of all language pairs that have at least this count."""
        layout = self.layout
        cells = np.flatnonzero(self.pair.total >= least)
        table, slots = np.divmod(cells, layout.slots**2)
        high, low = (side[table] for side in np.tril_indices(len(layout.slot)))
        symbol_in = np.zeros((len(layout.slot), layout.slots), np.int64)
        np.put_along_axis(symbol_in, layout.slot, np.arange(layout.slot.shape[1])[None], axis=1)
        x, y = symbol_in[low, slots // layout.slots], symbol_in[high, slots % layout.slots]
        count, family = self.pair.total[cells], self.family_odds()[x, y]
        expected = self.pair_columns.total[table] * layout.share[low, x] * layout.share[high, y]
        odds = shrunk(count, expected, family, PAIR_PRIOR)
        return Recurring(low, high, x, y, count, odds, family)

    def family_odds(self) -> Floats:
        counts = self.family.total.reshape(self.general_odds.shape)
        expected = self.family_columns.total[0] * self.family_chance
        return shrunk(counts + np.triu(counts, 1).T, expected, self.general_odds, FAMILY_PRIOR)
