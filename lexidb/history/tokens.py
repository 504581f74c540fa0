"""Words as one long row of sounds, in an order that does not depend on names or rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from lexidb.align.traceback import Columns, Rules, trace
from lexidb.history.skeletons import skeleton_of
from lexidb.lexicon.arrays import Codes, Floats, Indices, Words, spread_ranges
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
        cls,
        words: Words,
        symbols: Sequence[str],
        scores: np.ndarray,
        encoded: Sequence[Sequence[int]],
    ) -> "Tokens":
        position = np.argsort(words.rank)
        order, own = position.tolist(), words.by_rank().at(position)
        codes = [encoded[word] for word in order]
        symbol = np.array([*chain.from_iterable(codes), len(symbols)], np.int32)
        start = np.cumsum([0, *map(len, codes)])
        return cls(own, position, symbols, scores.astype(np.float32), symbol, start)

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
        number: dict[tuple[str, ...], int] = {}
        return np.array([number.setdefault(word, len(number)) for word in self.words.sounds])

    @cached_property
    def skeleton(self) -> Indices:
        return np.array(list(map(skeleton_of, self.words.sounds)))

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

    def align(self, a: Indices, b: Indices, scores: Floats, opening: float = 0.0) -> Columns:
        return trace(self.symbol, self.start, a, b, scores, Rules(opening=opening))
