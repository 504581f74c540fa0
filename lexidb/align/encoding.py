"""Words as flat arrays of symbol numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from lexidb.errors import OverLimit
from lexidb.lexicon.arrays import Indices, Scores
from lexidb.lexicon.records import Segments

MAX_SYMBOLS = 4000
"""Score tables grow with its square."""


@dataclass(frozen=True)
class EncodedForms:
    """Each distinct word once, in alphabetical order. None is empty."""

    symbols: list[str]
    letters: Indices
    starts: Indices
    distinct: Indices
    """For each word that was encoded, which distinct word it is."""

    @cached_property
    def lengths(self) -> Indices:
        return np.diff(self.starts)

    def sums(self, values: Scores | Indices) -> Scores:
        """For each distinct word, the sum of a value that each symbol has."""
        return np.add.reduceat(values[self.letters], self.starts[:-1]).astype(np.float64)

    def words(self) -> list[list[int]]:
        """The words that were encoded, as symbol numbers."""
        letters, starts = self.letters.tolist(), self.starts.tolist()
        return [letters[starts[d] : starts[d + 1]] for d in self.distinct.tolist()]


def encode(words: Sequence[Segments]) -> EncodedForms:
    ordered = sorted(set(words))
    symbols = sorted(set(chain.from_iterable(ordered)))
    if len(symbols) > MAX_SYMBOLS:
        raise OverLimit(
            f"The words have {len(symbols):,} distinct segments, and this scorer takes at most "
            f"{MAX_SYMBOLS:,}. Are they cut into single sounds? The adaptive scorer has no limit."
        )
    number = {symbol: i for i, symbol in enumerate(symbols)}
    place = {word: i for i, word in enumerate(ordered)}
    return EncodedForms(
        symbols,
        np.array([number[symbol] for word in ordered for symbol in word], dtype=np.int64),
        np.cumsum([0, *map(len, ordered)], dtype=np.int64),
        np.array([place[word] for word in words], dtype=np.int64),
    )
