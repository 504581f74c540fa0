"""A small neural network. Examples are rows.

Products are computed by a kernel with a fixed order of sums, never by BLAS, whose rounding can
depend on its number of threads.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from lexidb.lexicon.arrays import Floats
from lexidb.numeric.compiled import kernel
from lexidb.numeric.vectors import WIDE, load_wide, maximum, plus_product, splat_wide, store

_PARTS = ("weights", "biases")
_ROWS = 6
"""So many rows' sums fit in the registers of most processors."""


@kernel
def add_product(a: Floats, b: Floats, out: Floats) -> None:
    """out += a @ b, block by block. A last block that would stick out repeats the last row."""
    last, width = len(a) - 1, b.shape[1]
    for i0 in range(0, len(a), _ROWS):
        i1, i2, i3 = min(i0 + 1, last), min(i0 + 2, last), min(i0 + 3, last)
        i4, i5 = min(i0 + 4, last), min(i0 + 5, last)
        for j in range(0, width, WIDE):
            s0, s1 = load_wide(out, i0 * width + j), load_wide(out, i1 * width + j)
            s2, s3 = load_wide(out, i2 * width + j), load_wide(out, i3 * width + j)
            s4, s5 = load_wide(out, i4 * width + j), load_wide(out, i5 * width + j)
            for k in range(len(b)):
                row = load_wide(b, k * width + j)
                s0 = plus_product(s0, splat_wide(b, a[i0, k]), row)
                s1 = plus_product(s1, splat_wide(b, a[i1, k]), row)
                s2 = plus_product(s2, splat_wide(b, a[i2, k]), row)
                s3 = plus_product(s3, splat_wide(b, a[i3, k]), row)
                s4 = plus_product(s4, splat_wide(b, a[i4, k]), row)
                s5 = plus_product(s5, splat_wide(b, a[i5, k]), row)
            for i, total in ((i0, s0), (i1, s1), (i2, s2), (i3, s3), (i4, s4), (i5, s5)):
                store(out, i * width + j, total)


@kernel
def _activate(sums: Floats, bias: Floats, least: float) -> None:
    floor = splat_wide(sums, least)
    for first in range(0, sums.size, len(bias)):
        for j in range(0, len(bias), WIDE):
            store(sums, first + j, maximum(load_wide(sums, first + j) + load_wide(bias, j), floor))


def _padded(array: Floats) -> Floats:
    """With rows that are whole vectors."""
    if not (width := array.shape[-1]) % WIDE:
        return np.ascontiguousarray(array)
    padded = np.zeros((*array.shape[:-1], width + -width % WIDE), np.float32)
    padded[..., :width] = array
    return padded


def _sums(parts: Sequence[Floats], b: Floats) -> Floats:
    """The product of the parts, side by side, and b. It is padded."""
    b, first = _padded(b), 0
    out = np.zeros((len(parts[0]), b.shape[1]), np.float32)
    for part in parts:
        add_product(part, b[first : (first := first + part.shape[1])], out)
    assert first == len(b)
    return out


def product(a: Floats, b: Floats) -> Floats:
    """The matrix product."""
    return _sums([a], b)[:, : b.shape[1]]


def probability(logits: Floats) -> Floats:
    return 1 / (1 + np.exp(-np.clip(logits, -30, 30)))


def plain(array: Floats) -> Any:
    """Rounded, as JSON keeps it."""
    return (np.round(array.astype(np.float64), 4) + 0.0).tolist()


@dataclass
class Network:
    """Rectified layers, then one logit."""

    weights: list[Floats]
    biases: list[Floats]

    @classmethod
    def random(cls, sizes: Sequence[int], random: np.random.Generator) -> "Network":
        shapes = list(pairwise([*sizes, 1]))
        return cls(
            [random.normal(0, n**-0.5, (n, m)).astype(np.float32) for n, m in shapes],
            [np.zeros(m, np.float32) for _, m in shapes],
        )

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Network":
        weights, biases = ([np.array(x, np.float32) for x in data[name]] for name in _PARTS)
        return cls(weights, biases)

    def as_data(self) -> dict[str, Any]:
        return {name: list(map(plain, getattr(self, name))) for name in _PARTS}

    @property
    def arrays(self) -> list[Floats]:
        return [*self.weights, *self.biases]

    def preceded_by(self, scale: Floats, shift: Floats) -> "Network":
        """A copy that first multiplies each feature by its scale and adds its shift."""
        first, *others = self.weights
        bias = self.biases[0] + product(shift[None], first)[0]
        return Network(
            [first * scale[:, None], *map(np.copy, others)], [bias, *map(np.copy, self.biases[1:])]
        )

    def layers(self, *features: Floats) -> list[Floats]:
        """The input, each hidden layer's values and the logits. Features may come side by side."""
        values = [features[0]]
        for weight, bias in zip(self.weights, self.biases, strict=True):
            sums = _sums(values[1:][-1:] or features, weight)
            _activate(sums, _padded(bias), 0.0 if len(values) < len(self.weights) else -np.inf)
            values.append(sums[:, : len(bias)])
        return values

    def logits(self, *features: Floats) -> Floats:
        return self.layers(*features)[-1][:, 0].copy()

    def gradients(self, layers: list[Floats], slope: Floats) -> tuple[list[Floats], Floats]:
        """From the loss's slope at the logits, that at `arrays` and at the first layer's sums."""
        weights, biases = [], []
        slope = slope[:, None]
        for depth in reversed(range(len(self.weights))):
            weights.append(product(layers[depth].T, slope))
            biases.append(slope.sum(axis=0))
            if depth:
                slope = product(slope, self.weights[depth].T) * (layers[depth] > 0)
        return [*reversed(weights), *reversed(biases)], slope
