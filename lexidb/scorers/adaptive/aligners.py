"""Eight aligners side by side, one a lane, each summing over all alignments of two words.

An alignment's weight is the product of its columns' factors. A factor depends on the basic sounds,
on their contexts, and for a gap on whether it lies before, inside or after the other word. The
factors are the rows of one table; each is the exponential of a sum of trained weights, which
sounds with a feature in common share.
"""

from functools import cache

import numpy as np

from lexidb.jit import kernel
from lexidb.scorers.adaptive.encoding import BASICS, CONTEXTS, LONGEST, POSITIONS, Codes
from lexidb.scorers.adaptive.lanes import LANES, Floats, load, plus_product, spread, store, times
from lexidb.sounds.features import SOUNDS
from lexidb.words import Indices

# Where each part of the table begins; the first is for two basic sounds.
_LIKENESSES = 3  # Different, the same basic sound, the same segment.
_CONTEXT_PAIRS = 2 * BASICS * BASICS
_GAPS = _CONTEXT_PAIRS + CONTEXTS * CONTEXTS * _LIKENESSES
_GAP_CONTEXTS = _GAPS + 2 * BASICS
_ROWS = _GAP_CONTEXTS + CONTEXTS * 3
_SIDE = LONGEST + 1

Tokens = tuple[Indices, Codes, Codes, Codes]
"""An `Encoded`'s start, basic, context and symbol."""


@cache
def _terms() -> tuple[Codes, list[tuple[object, ...]]]:
    """For each row of the table the weights that it adds up, and what each weight stands for."""
    rows: dict[int, list[tuple[object, ...]]] = {}
    for spelled in (0, 1):
        for i, a in enumerate(SOUNDS):
            x = i + spelled * BASICS
            rows[_GAPS + x] = [("gap", a.kind), ("gap of", a.group), ("gap of", a.symbol, spelled)]
            for j, b in enumerate(SOUNDS[: i + 1]):
                kinds = tuple(sorted((a.kind, b.kind)))
                rows[x * BASICS + j] = rows[(j + spelled * BASICS) * BASICS + i] = [
                    ("kinds", *kinds, a.group == b.group, a == b),
                    ("groups", *sorted((a.group, b.group))),
                    ("places", *sorted((a.place, b.place)), kinds),
                    ("manners", *sorted((a.manner, b.manner)), kinds),
                    ("same", kinds, a.place == b.place, a.manner == b.manner, a.voice == b.voice),
                    ("letters", i, j)
                    if spelled and len(a.symbol + b.symbol) == 2 and (a.symbol + b.symbol).isascii()
                    else ("none",),
                ]
    for c in range(CONTEXTS):
        level, place = divmod(c, POSITIONS)
        for side in range(3):
            terms = [("side", side), ("side of", place, side), ("side at", level, side)]
            rows[_GAP_CONTEXTS + c * 3 + side] = list(terms)
        for d in range(CONTEXTS):
            for like in range(_LIKENESSES):
                rows[_CONTEXT_PAIRS + (c * CONTEXTS + d) * _LIKENESSES + like] = [
                    ("like", like),
                    ("positions", *sorted((place, d % POSITIONS)), like > 0),
                    ("surprises", *sorted((level, d // POSITIONS)), like),
                ]
    numbers: dict[tuple[object, ...], int] = {("none",): 0}
    table = np.zeros((_ROWS, 6), np.int32)
    for row, names in rows.items():
        table[row, : len(names)] = [numbers.setdefault(name, len(numbers)) for name in names]
    return table, list(numbers)


def first_weights(random: np.random.Generator) -> Floats:
    """Where training starts: aligners that like like sounds, and differ in what ends may cost."""
    names = _terms()[1]
    weights = np.zeros((len(names), LANES), np.float32)
    for row, name in zip(weights, names, strict=True):
        if name[0] == "kinds":
            _, kind_a, kind_b, same_group, same = name
            liking = -1.2 + 1.5 * bool(same_group) + 0.7 * bool(same)
            row[:] = -3 if kind_a != kind_b else liking * (1 if kind_a == "consonant" else 0.5)
        elif name[0] == "side":
            row[:] = -1.5 if name[1] == 1 else random.uniform(-1.8, -0.2, LANES)
    weights[1:] += random.normal(0, 0.05, weights[1:].shape)
    return weights


def factors(weights: Floats) -> Floats:
    total = weights.take(_terms()[0].T, axis=0).sum(axis=0)
    return np.exp(np.clip(total, -8, 8))


@kernel
def _fill(table: Floats, tokens: Tokens, a: int, b: int, sums: Floats, rows: Codes) -> int:
    """Sum the alignments of all prefixes of words a and b. Gives the offset of the whole words'.

    `rows[i, j]` gets the table's rows for the three ways into that cell, two rows for each.
    """
    start, basic, context, symbol = tokens
    m, n = start[a + 1] - start[a], start[b + 1] - start[b]
    for i in range(m + 1):
        x = start[a] + max(i - 1, 0)
        for j in range(n + 1):
            y = start[b] + max(j - 1, 0)
            at = (i * _SIDE + j) * LANES
            total = spread(0.0 if i or j else 1.0)
            if i and j:
                like = (basic[x] == basic[y]) + (symbol[x] == symbol[y])
                p = basic[x] * BASICS + (basic[y] & (BASICS - 1))
                q = _CONTEXT_PAIRS + (context[x] * CONTEXTS + context[y]) * _LIKENESSES + like
                factor = times(load(table, p * LANES), load(table, q * LANES))
                total = times(factor, load(sums, at - (_SIDE + 1) * LANES))
                rows[i, j, 0], rows[i, j, 1] = p, q
            if i:
                p, q = _GAPS + basic[x], _GAP_CONTEXTS + context[x] * 3 + (j > 0) + (j == n)
                factor = times(load(table, p * LANES), load(table, q * LANES))
                total = plus_product(total, factor, load(sums, at - _SIDE * LANES))
                rows[i, j, 2], rows[i, j, 3] = p, q
            if j:
                p, q = _GAPS + basic[y], _GAP_CONTEXTS + context[y] * 3 + (i > 0) + (i == m)
                factor = times(load(table, p * LANES), load(table, q * LANES))
                total = plus_product(total, factor, load(sums, at - LANES))
                rows[i, j, 4], rows[i, j, 5] = p, q
            store(sums, at, total)
    return (m * _SIDE + n) * LANES


@kernel
def _forward(
    table: Floats, tokens: Tokens, a: Indices, b: Indices, sums: Floats, rows: Codes, out: Floats
) -> None:
    for pair in range(len(a)):
        store(out, pair * LANES, load(sums, _fill(table, tokens, a[pair], b[pair], sums, rows)))


@kernel
def _backward(
    table: Floats, tokens: Tokens, a: Indices, b: Indices, slopes: Floats, out: Floats
) -> None:
    """Add to `out` the loss's slope at the logarithm of each factor, given that at each sum."""
    sums = np.empty(_SIDE * _SIDE * LANES, np.float32)
    back = np.zeros(_SIDE * _SIDE * LANES, np.float32)
    rows = np.empty((_SIDE, _SIDE, 6), np.int32)
    for pair in range(len(a)):
        end = _fill(table, tokens, a[pair], b[pair], sums, rows)
        store(back, end, load(slopes, pair * LANES))
        for i in range(end // LANES // _SIDE, -1, -1):
            for j in range(end // LANES % _SIDE, -1, -1):
                at = (i * _SIDE + j) * LANES
                for way, (down, across) in enumerate(((1, 1), (1, 0), (0, 1))):
                    if i >= down and j >= across:
                        p, q = rows[i, j, 2 * way] * LANES, rows[i, j, 2 * way + 1] * LANES
                        source = at - (down * _SIDE + across) * LANES
                        flow = times(load(back, at), times(load(table, p), load(table, q)))
                        store(back, source, plus_product(load(back, source), flow, spread(1.0)))
                        store(out, p, plus_product(load(out, p), flow, load(sums, source)))
                        store(out, q, plus_product(load(out, q), flow, load(sums, source)))
                store(back, at, spread(0.0))


@kernel
def _share_out(slopes: Floats, terms: Codes, out: Floats) -> None:
    for row in range(len(terms)):
        for term in terms[row]:
            at = term * LANES
            store(out, at, plus_product(load(out, at), load(slopes, row * LANES), spread(1.0)))


def log_sums(table: Floats, tokens: Tokens, a: Indices, b: Indices) -> Floats:
    """Each aligner's score (rows) for each pair of words (columns)."""
    out = np.empty((len(a), LANES), np.float32)
    sums = np.empty(_SIDE * _SIDE * LANES, np.float32)
    _forward(table, tokens, a, b, sums, np.empty((_SIDE, _SIDE, 6), np.int32), out)
    return np.log(np.clip(out, 1e-25, 1e25)).T


def gradient(
    table: Floats, tokens: Tokens, a: Indices, b: Indices, scores: Floats, slopes: Floats
) -> Floats:
    """The loss's slope at the weights, from its slopes at the `log_sums` of these pairs."""
    terms, names = _terms()
    inside = np.abs(scores).max(axis=0) < 50
    at_sums = np.ascontiguousarray((slopes * np.exp(-scores)).T[inside])
    at_rows, out = np.zeros_like(table), np.zeros((len(names), LANES), np.float32)
    _backward(table, tokens, a[inside], b[inside], at_sums, at_rows)
    _share_out(at_rows, terms, out)
    out[0] = 0
    return out
