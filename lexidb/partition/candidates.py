"""The pairs of words, of different languages, that score above the threshold."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexidb.errors import OverLimit
from lexidb.lexicon.arrays import Indices, Scores
from lexidb.system.parallel import Pool

Between = Callable[[Indices, Indices], Scores]
"""The scores of some words against others, by position. They are finite and symmetric."""
Progress = Callable[[str, int, int | None], None]
"""Is told what is being done, how many of its steps are finished, and how many there are."""

MOST_CANDIDATES = 12_000_000
"""Matching this many between two languages stays under 2 GB."""
BLOCK = 1024


class Candidates(NamedTuple):
    a: NDArray[np.int32]
    b: NDArray[np.int32]
    score: Scores

    def where(self, which: Indices | NDArray[np.bool_]) -> "Candidates":
        return Candidates(self.a[which], self.b[which], self.score[which])

    @classmethod
    def joined(cls, parts: Iterable["Candidates"]) -> "Candidates":
        none = cls(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0))
        return cls(*map(np.concatenate, zip(none, *parts, strict=True)))


@dataclass(frozen=True)
class Vocabularies:
    """Words without meanings, and the rules for linking them. It can be sent to a worker."""

    between: Between
    language: Indices
    threshold: float
    room: Indices
    """For each language, how many of its words a set may hold, or one word may link to."""

    def gains(self, words: Indices) -> Scores:
        """score - threshold for each two of `words`, and 0 within a language."""
        gains = np.triu(self.between(words, words) - self.threshold, 1)
        gains[self.language[words, None] == self.language[words]] = 0.0
        return gains + gains.T


@dataclass(frozen=True)
class StagedPool:
    pool: Pool
    progress: Progress | None

    def map(self, what: str, function: Callable[[Any], Any], tasks: list[Any]) -> Iterator[Any]:
        for done, result in enumerate(self.pool(function, tasks), 1):
            if self.progress:
                self.progress(what, done, len(tasks))
            yield result


def candidates(lexicon: Vocabularies, workers: StagedPool) -> Candidates:
    """Every pair above the threshold, with the word of the earlier language as `a`."""
    order = np.argsort(lexicon.language, kind="stable")
    ends = np.searchsorted(lexicon.language[order], lexicon.language[order], side="right")
    last = int(np.searchsorted(ends, len(order)))
    blocks = [
        (order[row : min(row + BLOCK, last)], order[column : column + BLOCK])
        for row in range(0, last, BLOCK)
        for column in range(ends[row], len(order), BLOCK)
    ]
    found, count = [], 0
    for pairs in workers.map("Scoring", partial(_above, lexicon), blocks):
        found.append(pairs)
        count += len(pairs.a)
        if count > MOST_CANDIDATES:
            raise OverLimit(
                f"More than {MOST_CANDIDATES:,} pairs of words score above the threshold, which is "
                "more than induction can hold. Raise the threshold or choose fewer languages."
            )
    return Candidates.joined(found)


def _above(lexicon: Vocabularies, block: tuple[Indices, Indices]) -> Candidates:
    rows, columns = block
    scores = lexicon.between(rows, columns)
    row, column = np.divmod(np.flatnonzero(scores > lexicon.threshold), len(columns))
    pairs = Candidates(
        rows[row].astype(np.int32), columns[column].astype(np.int32), scores[row, column]
    )
    return pairs.where(lexicon.language[pairs.a] < lexicon.language[pairs.b])


def batches(groups: list[Indices], most: int) -> list[Indices]:
    """The words of `groups`, in lots of up to `most`. No group is split, however large."""
    lots: list[list[Indices]] = []
    size = most
    for group in groups:
        if size + len(group) > most:
            lots.append([])
            size = 0
        lots[-1].append(group)
        size += len(group)
    return [np.concatenate(lot) for lot in lots]
