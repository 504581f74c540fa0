"""Blocks of alignment scores: choosing a kernel and an integer width that cannot overflow."""

from abc import ABC, abstractmethod
from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from lexidb.align import kernels
from lexidb.align.encoding import EncodedForms
from lexidb.align.kernels import Batch, Ints
from lexidb.lexicon.arrays import Indices, Scores
from lexidb.numeric.vectors import LANES

_INT16 = np.iinfo(np.int16)


class Aligner(ABC):
    """Scores any words of one encoding against any others, exactly, in integers."""

    def __init__(self, words: EncodedForms, narrow: NDArray[np.bool_], adds: Scores | None = None):
        """`narrow` marks the distinct words that are safe in 16 bits against any other."""
        self.words = words
        self.lengths = words.lengths[words.distinct].astype(np.float64)
        self._longest = int(words.lengths.max())
        self._narrow_count = int(narrow.sum())
        self._adds = (np.zeros(len(narrow)) if adds is None else adds)[words.distinct]
        self._by_length = np.lexsort((words.lengths, ~narrow))
        self._rank = np.argsort(self._by_length)[words.distinct]

    def scores(self, rows: Indices, columns: Indices, unit: float = 1) -> Scores:
        """The alignment scores, divided by `unit`."""
        return self._block(rows, columns, np.broadcast_to(float(unit), len(self._adds)), 0)

    def per_length(self, rows: Indices, columns: Indices, plus: float = 0) -> Scores:
        """`plus` + each alignment score divided by the length of the longer word."""
        return self._block(rows, columns, self.lengths, plus)

    def self_scores(self, unit: float = 1) -> Scores:
        """Each word's score against itself."""
        firsts = np.unique(self.words.distinct, return_index=True)[1]
        blocks = np.array_split(firsts, len(firsts) // (4 * LANES) + 1)
        diagonals = [self.scores(block, block, unit).diagonal().copy() for block in blocks]
        return np.concatenate(diagonals)[self.words.distinct]

    @abstractmethod
    def _run(self, narrow: bool, batch: Batch, out: Ints, stride: int) -> None:
        """Call a kernel, on targets that are all narrow or all not."""

    def _block(self, rows: Indices, columns: Indices, divisors: Scores, plus: float) -> Scores:
        if not (len(rows) and len(columns)):
            return np.zeros((len(rows), len(columns)))
        words = self.words
        queries, row_of = kernels.arrange(rows, words.distinct, len(self._by_length))
        ranks, column_of = kernels.arrange(columns, self._rank, len(self._by_length))
        targets = self._by_length[ranks]
        prefixes = kernels.shared_prefixes(words.letters, words.starts, queries, len(words.symbols))
        shared = (words.letters, words.starts, prefixes, self._longest)
        stride = len(targets) + LANES  # The last block of targets writes all its lanes.
        raw = np.empty((len(queries), stride), np.int32)
        split = bisect_left(ranks, self._narrow_count)
        if split:
            self._run(True, (*shared, targets[:split]), raw.ravel(), stride)
        if split < len(targets):
            self._run(False, (*shared, targets[split:]), raw.ravel()[split:], stride)
        places = (rows, row_of), (columns, column_of)
        out = np.empty((len(rows), len(columns)))
        kernels.spread(raw, *places, self._adds, divisors, float(plus), out)
        return out


class Global(Aligner):
    """Needleman-Wunsch. `scores[a, b]` is symmetric, and `gaps[a]` is for a against a gap."""

    def __init__(self, words: EncodedForms, scores: Indices, gaps: Indices) -> None:
        # Start from deleting both words, and score a match by what it gains over two gaps. No cell
        # is then below 0, or above the sum of the best gains of the target's letters.
        gains = np.maximum(scores - gaps[:, None] - gaps[None, :], 0)
        super().__init__(words, words.sums(gains.max(axis=0)) <= _INT16.max, words.sums(gaps))
        self._tables = _both_widths(gains)

    def _run(self, narrow: bool, batch: Batch, out: Ints, stride: int) -> None:
        kernels.global_gapless(batch, self._tables[narrow], out, stride)


class Local(Aligner):
    """Smith-Waterman, with the scores of `Global`."""

    def __init__(self, words: EncodedForms, scores: Indices, gaps: Indices) -> None:
        table = np.column_stack([scores, gaps])
        # No cell is below 0, or above the best that each of the target's letters can score plus
        # what the query's letters can earn against gaps.
        most = words.sums(table.max(axis=1).clip(0)) + words.sums(gaps.clip(0)).max()
        super().__init__(words, most <= _INT16.max)
        self._tables = _both_widths(table)

    def _run(self, narrow: bool, batch: Batch, out: Ints, stride: int) -> None:
        kernels.local_linear(batch, self._tables[narrow], out, stride)


class Affine(Aligner):
    """A gap of n symbols scores opening + (n - 1) * extension, where opening <= extension <= 0."""

    def __init__(
        self, words: EncodedForms, scores: Indices, opening: int, extension: int, *, local: bool
    ) -> None:
        super().__init__(words, np.zeros(len(words.lengths), np.bool_))
        gaps = np.tile([opening, extension], (len(scores), 1))
        self._table = np.column_stack([scores, gaps]).astype(np.int32)
        self._local = local

    def _run(self, narrow: bool, batch: Batch, out: Ints, stride: int) -> None:
        kernels.affine(batch, self._table, out, stride, self._local)


class CommonSubsequence(Aligner):
    """The length of the longest common subsequence."""

    def __init__(self, words: EncodedForms) -> None:
        super().__init__(words, words.lengths <= 16)
        self._identity = np.eye(len(words.symbols), dtype=np.int16)

    def _run(self, narrow: bool, batch: Batch, out: Ints, stride: int) -> None:
        if narrow:
            kernels.common_subsequence(batch, len(self._identity), out, stride)
        else:
            kernels.global_gapless(batch, self._identity, out, stride)


def _both_widths(table: Indices) -> dict[bool, Ints]:
    """Clipping is harmless: a narrow word meets no higher score, and a lower one never wins."""
    narrow = table.clip(_INT16.min, _INT16.max).astype(np.int16)
    return {True: narrow, False: table.astype(np.int32)}
