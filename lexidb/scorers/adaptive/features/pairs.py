"""The pairs of words that share a meaning, some meanings at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import isqrt

import numpy as np

from lexidb.lexicon.arrays import Indices, pair_count

_PAIRS_IN_A_BATCH = 4000


@dataclass(frozen=True)
class Pairs:
    """All the pairs within each of some meanings that follow each other in an `Encoded`."""

    bounds: Indices
    """Meaning i has the words from bounds[i] up to bounds[i + 1]."""

    def __len__(self) -> int:
        return int(self.start[-1])

    @cached_property
    def start(self) -> Indices:
        """Meaning i has the pairs from start[i] up to start[i + 1], in the order of `triangle`."""
        return np.append(0, np.cumsum(pair_count(np.diff(self.bounds))))

    @property
    def meanings(self) -> list[Indices]:
        return list(map(np.arange, self.bounds, self.bounds[1:]))

    def words(self) -> tuple[Indices, Indices]:
        """The earlier and the later word of each pair."""
        words = np.arange(self.bounds[0], self.bounds[-1])
        later = np.repeat(self.bounds[1:], np.diff(self.bounds)) - words - 1
        shift = words + 1 - (np.cumsum(later) - later)
        return np.repeat(words, later), np.repeat(shift, later) + np.arange(len(self))


def from_squares(squares: Iterable[np.ndarray]) -> np.ndarray:
    """A value for each pair, from a square matrix for each meaning."""
    return np.concatenate([square[triangle(len(square))] for square in squares])


def to_square(values: np.ndarray, diagonal: float) -> np.ndarray:
    """The reverse, for one meaning."""
    size = (1 + isqrt(1 + 8 * len(values))) // 2
    square, (a, b) = np.full((size, size), diagonal, values.dtype), triangle(size)
    square[a, b] = square[b, a] = values
    return square


@lru_cache(maxsize=256)
def _small_triangle(size: int) -> tuple[Indices, ...]:
    return np.triu_indices(size, 1)


def triangle(size: int) -> tuple[Indices, ...]:
    """The rows and columns above the diagonal, row by row."""
    return _small_triangle(size) if size < 128 else Pairs(np.array([0, size])).words()


def batches(bounds: Sequence[int]) -> Iterator[Pairs]:
    """Meanings, as `Pairs.bounds` has them, in batches large enough to keep the kernels busy."""
    first = pairs = 0
    for end, count in enumerate(pair_count(np.diff(bounds)).tolist(), 1):
        pairs += count
        if pairs >= _PAIRS_IN_A_BATCH or (pairs and end == len(bounds) - 1):
            yield Pairs(np.array(bounds[first : end + 1], np.int64))
            first, pairs = end, 0
