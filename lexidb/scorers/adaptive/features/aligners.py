"""Eight aligners side by side, one a lane, each summing over all alignments of two words.

An alignment's weight is the product of its columns' factors. A factor depends on the basic sounds,
on their contexts, and for a gap on whether it lies before, inside or after the other word. The
factors are the rows of one table; each is the exponential of a sum of trained weights, which
sounds with a feature in common share.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from lexidb.lexicon.arrays import Codes, Floats, Indices
from lexidb.numeric.compiled import inlined, kernel
from lexidb.numeric.vectors import FLOAT_LANES as LANES
from lexidb.numeric.vectors import aligned_floats, borrowed, load, plus_product, splat, store
from lexidb.scorers.adaptive.features.encoding import BASICS, CONTEXTS, POSITIONS
from lexidb.sounds.features import SOUNDS
from lexidb.system.cache import cached

NAMES = [f"aligner {number + 1}" for number in range(LANES)]

# Where each part of the table begins; the first is for two basic sounds.
_LIKENESSES = 3  # Different, the same basic sound, the same segment.
_CONTEXT_PAIRS = 2 * BASICS * BASICS
_GAPS = _CONTEXT_PAIRS + CONTEXTS * CONTEXTS * _LIKENESSES
_GAP_CONTEXTS = _GAPS + 2 * BASICS
_ROWS = _GAP_CONTEXTS + CONTEXTS * 3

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


@cache
def _term_table() -> Codes:
    """The first of `_terms`, which takes as long to work out as a small list takes to score."""
    made_from = Path(__file__).read_bytes(), SOUNDS, BASICS, CONTEXTS, POSITIONS
    table = cached("aligner-terms", made_from, lambda: _terms()[0].tobytes())
    return np.frombuffer(table, np.int32).reshape(_ROWS, -1)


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
    total = weights.take(_term_table().T, axis=0).sum(axis=0)
    return np.exp(np.clip(total, -8, 8), out=aligned_floats(*total.shape))


@inlined
def _step(tokens: Tokens, x: Any, y: Any, down: bool, across: bool, side: int) -> tuple[int, int]:
    """The offsets of the two factors of a column with token x, token y or both.

    A gap's `side` is 0 before the other word, 1 inside it and 2 after it.
    """
    _, basic, context, symbol = tokens
    if down and across:
        like = int(basic[x] == basic[y]) + (symbol[x] == symbol[y])
        p = basic[x] * BASICS + (basic[y] & (BASICS - 1))
        q = _CONTEXT_PAIRS + (context[x] * CONTEXTS + context[y]) * _LIKENESSES + like
        return p * LANES, q * LANES
    token = x if down else y
    return (_GAPS + basic[token]) * LANES, (_GAP_CONTEXTS + context[token] * 3 + side) * LANES


@inlined
def _factor(table: Floats, rows: tuple[int, int]) -> Any:
    return load(table, rows[0]) * load(table, rows[1])


@inlined
def _gap(table: Floats, tokens: Tokens, token: int, side: int) -> Any:
    return _factor(table, _step(tokens, np.uint64(token), np.uint64(0), True, False, side))


@inlined
def _fill(table: Floats, tokens: Tokens, a: int, b: int, sums: Floats) -> int:
    """Sum the alignments of all prefixes of words a and b. Gives the offset of the whole words'.

    Two more rows hold the factors of the second word's gaps.
    """
    x, y = tokens[0][a], tokens[0][b]
    m, n = tokens[0][a + 1] - x, tokens[0][b + 1] - y
    row, left = (n + 1) * LANES, splat(sums, 1)
    inner, final = (m + 1) * row, (m + 2) * row
    store(sums, 0, left)
    for j in range(n):
        left = left * _gap(table, tokens, y + j, 0)
        store(sums, (j + 1) * LANES, left)
        store(sums, inner + j * LANES, _gap(table, tokens, y + j, 1))
        store(sums, final + j * LANES, _gap(table, tokens, y + j, 2))
    for i in range(m):
        above, gaps = i * row, inner if i + 1 < m else final
        diagonal, inside = load(sums, above), _gap(table, tokens, x + i, 1)
        left, after = diagonal * _gap(table, tokens, x + i, 0), _gap(table, tokens, x + i, 2)
        store(sums, above + row, left)
        for j in range(n):
            up = load(sums, above + (j + 1) * LANES)
            rows = _step(tokens, np.uint64(x + i), np.uint64(y + j), True, True, 0)
            total = plus_product(
                diagonal * _factor(table, rows), up, inside if j + 1 < n else after
            )
            left, diagonal = plus_product(total, left, load(sums, gaps + j * LANES)), up
            store(sums, above + row + (j + 1) * LANES, left)
    return m * row + n * LANES


@kernel
def _forward(
    table: Floats, tokens: Tokens, a: Indices, b: Indices, sums: Floats, out: Floats
) -> None:
    table, tokens, sums = borrowed((table, tokens, sums))
    for pair in range(len(a)):
        store(out, pair * LANES, load(sums, _fill(table, tokens, a[pair], b[pair], sums)))


@kernel
def _backward(
    table: Floats, tokens: Tokens, a: Indices, b: Indices, sums: Floats, slopes: Floats, out: Floats
) -> None:
    """Add to `out` the loss's slope at the logarithm of each factor, given that at each sum."""
    table, tokens, sums = borrowed((table, tokens, sums))
    back, start = np.zeros(len(sums), np.float32), tokens[0]
    for pair in range(len(a)):
        store(back, _fill(table, tokens, a[pair], b[pair], sums), load(slopes, pair * LANES))
        x, y = start[a[pair]] - 1, start[b[pair]] - 1
        m, n = start[a[pair] + 1] - 1 - x, start[b[pair] + 1] - 1 - y
        for i in range(m, -1, -1):
            for j in range(n, -1, -1):
                at = (i * (n + 1) + j) * LANES
                for down, across in ((True, True), (True, False), (False, True)):
                    if i >= down and j >= across:
                        side = int(j > 0) + (j == n) if down else int(i > 0) + (i == m)
                        rows = _step(tokens, x + i, y + j, down, across, side)
                        source = at - (down * (n + 1) + across) * LANES
                        flow = load(back, at) * _factor(table, rows)
                        store(back, source, load(back, source) + flow)
                        for row in rows:
                            store(out, row, plus_product(load(out, row), flow, load(sums, source)))
                store(back, at, splat(back, 0))


@kernel
def _share_out(slopes: Floats, terms: Codes, out: Floats) -> None:
    for row in range(len(terms)):
        for term in terms[row]:
            store(out, term * LANES, load(out, term * LANES) + load(slopes, row * LANES))


def _room(start: Indices, a: Indices, b: Indices) -> Floats:
    cells = (start[a + 1] - start[a] + 3) * (start[b + 1] - start[b] + 1)
    return aligned_floats(cells.max(initial=1) * LANES)


def log_sums(table: Floats, tokens: Tokens, a: Indices, b: Indices) -> Floats:
    """Each aligner's score (columns) for each pair of words (rows)."""
    out = np.empty((len(a), LANES), np.float32)
    _forward(table, tokens, a, b, _room(tokens[0], a, b), out)
    return np.log(np.clip(out, 1e-25, 1e25, out=out), out=out)


def gradient(
    table: Floats, tokens: Tokens, a: Indices, b: Indices, scores: Floats, slopes: Floats
) -> Floats:
    """The loss's slope at the weights, from its slopes at the `log_sums` of these pairs."""
    terms, names = _terms()
    inside = np.abs(scores).max(axis=1) < 50
    a, b, at_sums = a[inside], b[inside], (slopes * np.exp(-scores))[inside]
    at_rows, out = np.zeros_like(table), np.zeros((len(names), LANES), np.float32)
    _backward(table, tokens, a, b, _room(tokens[0], a, b), at_sums, at_rows)
    _share_out(at_rows, terms, out)
    out[0] = 0
    return out
