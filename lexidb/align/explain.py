"""One alignment with the score of each column, for a person to read."""

from collections.abc import Sequence
from typing import NamedTuple

from lexidb.words import Scores

_BOTH, _FIRST, _SECOND = range(3)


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
    # For each end and kind of last column: the best total, and the columns as a linked list.
    paths: dict[tuple[int, int, int], tuple[float, tuple]] = {}
    for i in range(len(a) + 1):
        for j in range(len(b) + 1):
            if local or not (i or j):
                paths[i, j, _BOTH] = (0.0, ())
            if local and not (i and j):
                continue
            for kind, k, m in ((_BOTH, i - 1, j - 1), (_FIRST, i - 1, j), (_SECOND, i, j - 1)):
                for before in (kind for kind in range(3) if (k, m, kind) in paths):
                    first, second = (
                        (k if kind != _SECOND else None),
                        (m if kind != _FIRST else None),
                    )
                    score = scores[-1 if first is None else a[k], -1 if second is None else b[m]]
                    score = affine[before == kind] if affine and kind != _BOTH else float(score)
                    total, columns = paths[k, m, before]
                    if total + score > paths.get((i, j, kind), (-float("inf"),))[0] + 1e-9:
                        paths[i, j, kind] = (total + score, (columns, Column(first, second, score)))
    ends = [key for key in paths if local or key[:2] == (len(a), len(b))]
    end = max(ends, key=lambda key: paths[key][0])
    found: list[Column] = []
    link = paths[end][1]
    while link:
        link, column = link
        found.insert(0, column)
    start_a = end[0] - sum(column.a is not None for column in found)
    start_b = end[1] - sum(column.b is not None for column in found)
    before_it = _unaligned(range(start_a), range(start_b))
    return before_it + found + _unaligned(range(end[0], len(a)), range(end[1], len(b)))


def _unaligned(a: range, b: range) -> list[Column]:
    return [Column(i, None, None) for i in a] + [Column(None, j, None) for j in b]
