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
from lexidb.numeric.vectors import FLOAT_LANES, load, plus_product, splat, store

_PARTS = ("weights", "biases")
_ROWS, _COLUMNS = 4, 2 * FLOAT_LANES


@kernel
def _multiply(a: Floats, b: Floats, out: Floats) -> None:
    """out = a @ b, block by block. A last block that would stick out is moved back."""
    rows, inner = a.shape
    width = b.shape[1]
    for row in range(0, rows, _ROWS):
        i = min(row, rows - _ROWS)
        a0, a1, a2, a3 = a[i], a[i + 1], a[i + 2], a[i + 3]
        for column in range(0, width, _COLUMNS):
            j = min(column, width - _COLUMNS)
            l0 = l1 = l2 = l3 = r0 = r1 = r2 = r3 = splat(out, 0)
            for k in range(inner):
                left, right = load(b, k * width + j), load(b, k * width + j + FLOAT_LANES)
                x0, x1, x2, x3 = splat(b, a0[k]), splat(b, a1[k]), splat(b, a2[k]), splat(b, a3[k])
                l0, r0 = plus_product(l0, x0, left), plus_product(r0, x0, right)
                l1, r1 = plus_product(l1, x1, left), plus_product(r1, x1, right)
                l2, r2 = plus_product(l2, x2, left), plus_product(r2, x2, right)
                l3, r3 = plus_product(l3, x3, left), plus_product(r3, x3, right)
            for down, (left, right) in enumerate(((l0, r0), (l1, r1), (l2, r2), (l3, r3))):
                store(out, (i + down) * width + j, left)
                store(out, (i + down) * width + j + FLOAT_LANES, right)


def product(a: Floats, b: Floats) -> Floats:
    """The matrix product."""
    rows, width = len(a), b.shape[1]
    if rows < _ROWS:
        a = np.concatenate([a, np.zeros((_ROWS - rows, len(b)), np.float32)])
    if width < _COLUMNS:
        b = np.concatenate([b, np.zeros((len(b), _COLUMNS - width), np.float32)], axis=1)
    out = np.empty((len(a), b.shape[1]), np.float32)
    _multiply(a, np.ascontiguousarray(b), out)
    return out[:rows, :width]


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

    def layers(self, features: Floats) -> list[Floats]:
        """The input, each hidden layer's values and the logits."""
        values = [features]
        for weight, bias in zip(self.weights, self.biases, strict=True):
            value = product(values[-1], weight)
            value += bias
            if len(values) < len(self.weights):
                np.maximum(value, 0, out=value)
            values.append(value)
        return values

    def logits(self, features: Floats) -> Floats:
        return self.layers(features)[-1][:, 0].copy()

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
