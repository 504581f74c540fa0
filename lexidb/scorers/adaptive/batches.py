"""Groups of words whose pairs are scored together."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lexidb.words import Indices

_PAIRS_IN_A_BATCH = 6000


@dataclass(frozen=True)
class Batch:
    """All the pairs within each of some groups. A group is a meaning's words, or some of them."""

    groups: Sequence[Indices]
    """Each group's words, ascending. It has at least two."""
    start: Indices
    """Group i has the pairs from start[i] up to start[i + 1], in the order of `triangle`."""
    a: Indices
    b: Indices

    @classmethod
    def of(cls, groups: Sequence[Indices]) -> "Batch":
        triangles = [triangle(len(group)) for group in groups]
        a, b = (
            np.concatenate([g[t[side]] for g, t in zip(groups, triangles, strict=True)])
            for side in (0, 1)
        )
        return cls(groups, np.cumsum([0, *(len(rows) for rows, _ in triangles)]), a, b)

    def split(self, values: np.ndarray) -> list[np.ndarray]:
        """A value for each pair, group by group."""
        return np.split(values, self.start[1:-1])

    @staticmethod
    def pairs_of(squares: Iterable[np.ndarray]) -> np.ndarray:
        """A value for each pair, from a square matrix for each group."""
        return np.concatenate([square[triangle(len(square))] for square in squares])


@lru_cache(maxsize=128)
def _small_triangle(size: int) -> tuple[Indices, ...]:
    return np.triu_indices(size, 1)


def triangle(size: int) -> tuple[Indices, ...]:
    """The rows and columns above the diagonal, row by row."""
    return _small_triangle(size) if size < 128 else np.triu_indices(size, 1)


def pair_count(words: int) -> int:
    return words * (words - 1) // 2


def batches(groups: Sequence[Indices]) -> Iterator[Batch]:
    """The groups that have pairs, in batches large enough to keep the kernels busy."""
    waiting: list[Indices] = []
    pairs = 0
    for group in groups:
        if len(group) > 1:
            waiting.append(group)
            pairs += pair_count(len(group))
        if pairs >= _PAIRS_IN_A_BATCH:
            yield Batch.of(waiting)
            waiting, pairs = [], 0
    if waiting:
        yield Batch.of(waiting)
