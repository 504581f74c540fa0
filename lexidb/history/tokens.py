"""Words as one long row of sounds, in an order that does not depend on names or rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexidb.align.traceback import NONE, PairColumns, Rules, trace
from lexidb.history.skeletons import skeleton_of_each
from lexidb.lexicon.arrays import Codes, Floats, Indices, Ragged, Scores, Words, spread_ranges
from lexidb.partition.result import numbered
from lexidb.sounds.features import basic_sound


@dataclass(frozen=True)
class Tokens:
    """Words sorted by meaning, language and segments. Languages and meanings go by their ranks."""

    words: Words
    position: Indices
    """Where each word was."""
    symbols: Sequence[str]
    scores: Floats
    """The log-odds that two symbols correspond. The last row and column are for the gap."""
    symbol: Codes
    """Each token's. One more token, the last, is the gap."""
    start: Indices
    """Word i has the tokens from start[i] up to start[i + 1]."""

    @classmethod
    def of(
        cls, words: Words, symbols: Sequence[str], scores: np.ndarray, encoded: Ragged
    ) -> "Tokens":
        position = np.argsort(words.rank)
        own, codes = words.by_rank().at(position), encoded.at(position)
        symbol = np.append(codes.values, np.int32(len(symbols)))
        return cls(own, position, symbols, scores.astype(np.float32), symbol, codes.start)

    def __len__(self) -> int:
        return len(self.position)

    @cached_property
    def length(self) -> Indices:
        return np.diff(self.start)

    @cached_property
    def word_of_token(self) -> Indices:
        return np.repeat(np.arange(len(self)), self.length)

    @cached_property
    def form(self) -> Indices:
        """A number for each word, the same for words with the same sounds."""
        return numbered(self.words.coded.form)

    @cached_property
    def skeleton(self) -> Indices:
        return skeleton_of_each(self.words)

    @cached_property
    def basic(self) -> Indices:
        """A number for each symbol's basic sound, and last one for the gap."""
        names = [*(basic_sound(symbol).symbol for symbol in self.symbols), ""]
        return np.unique(names, return_inverse=True)[1]

    @cached_property
    def is_tone(self) -> np.ndarray:
        """For each symbol, and the gap."""
        return np.array([*(basic_sound(symbol).kind == "tone" for symbol in self.symbols), False])

    def of_words(self, words: Indices) -> Indices:
        """Their tokens."""
        return spread_ranges(self.start[words], self.length[words])

    def likeness(self, columns: PairColumns) -> Scores:
        """The share of each alignment that is the same: half in basic sounds, half in segments."""
        same = (np.eye(len(self.basic)) + (self.basic[:, None] == self.basic)) / 2
        cells = self.symbol.take(columns.upper) * len(same) + self.symbol.take(columns.lower)
        return np.add.reduceat(same.take(cells), columns.start[:-1]) / np.diff(columns.start)

    def align(self, a: Indices, b: Indices, scores: Floats, opening: float = 0.0) -> PairColumns:
        if not opening:
            return trace(self.symbol, self.start, a, b, scores, Rules())
        # Runs of gaps make aligning slow, so each two forms are aligned once.
        keys = self.form[a] * len(self) + self.form[b]
        _, first, which = np.unique(keys, return_index=True, return_inverse=True)
        once = trace(self.symbol, self.start, a[first], b[first], scores, Rules(opening=opening))
        places = spread_ranges(once.start[which], length := np.diff(once.start)[which])
        sides = []
        for words, side in ((a, once.upper[places]), (b, once.lower[places])):
            shift = np.repeat(self.start[words] - self.start[words[first][which]], length)
            sides.append(side + (shift * (side != NONE)).astype(np.int32))
        return PairColumns(np.append(0, np.cumsum(length)), *sides)
