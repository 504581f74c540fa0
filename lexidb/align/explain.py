"""One alignment with the score of each column, for a person to read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexidb.align.traceback import NONE, Rules, trace
from lexidb.lexicon.arrays import Scores


class Column(NamedTuple):
    """Positions in the two words; None for a gap. No score: it is outside a local alignment."""

    a: int | None
    b: int | None
    score: float | None


def best_alignment(
    a: Sequence[int],
    b: Sequence[int],
    scores: Scores,
    local: bool = False,
    affine: tuple[float, float] | None = None,
) -> list[Column]:
    """The last row and column of `scores` are for the gap, unless `affine` gives its two scores."""
    table, opening = np.array(scores, np.float64), 0.0
    if affine:
        table[-1] = table[:, -1] = affine[1]
        opening = float(affine[0] - affine[1])
    letters, starts = np.array([*a, *b, len(table) - 1]), np.cumsum([0, len(a), len(b)])
    rules = Rules(opening=opening, local=local)
    path = trace(letters, starts, np.array([0]), np.array([1]), table, rules)
    found: list[Column] = []
    gaps_before = (False, False)
    for i, j in zip(path.upper.tolist(), path.lower.tolist(), strict=True):
        gaps = (i == NONE, j == NONE)
        score = float(table[letters[i], letters[j]]) + opening * (any(gaps) and gaps != gaps_before)
        found.append(Column(None if gaps[0] else i, None if gaps[1] else j - len(a), score))
        gaps_before = gaps
    used_a = [column.a for column in found if column.a is not None] or [-1]
    used_b = [column.b for column in found if column.b is not None] or [-1]
    before = _unaligned(range(used_a[0]), range(used_b[0]))
    return before + found + _unaligned(range(used_a[-1] + 1, len(a)), range(used_b[-1] + 1, len(b)))


def _unaligned(a: range, b: range) -> list[Column]:
    return [Column(i, None, None) for i in a] + [Column(None, j, None) for j in b]
