"""A small neural network, and how to fit one. Examples are columns.

Products are computed by a kernel with a fixed order of sums, never by BLAS, whose rounding can
depend on its number of threads.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lexidb.jit import kernel
from lexidb.scorers.adaptive.lanes import Floats, load, plus_product, spread, store

_TILE = 512
"""The examples that pass through the layers together, few enough to stay in the cache."""


@kernel
def _multiply(a: Floats, b: Floats, out: Floats) -> None:
    """out = a @ b in blocks of 4 by 16. A last block that would stick out is moved back."""
    rows, inner = a.shape
    width = b.shape[1]
    for column in range(0, width, 16):
        j = min(column, width - 16)
        for row in range(0, rows, 4):
            i = min(row, rows - 4)
            l0 = l1 = l2 = l3 = r0 = r1 = r2 = r3 = spread(0.0)
            for k in range(inner):
                left, right = load(b, k * width + j), load(b, k * width + j + 8)
                x = spread(a[i, k])
                l0, r0 = plus_product(l0, x, left), plus_product(r0, x, right)
                x = spread(a[i + 1, k])
                l1, r1 = plus_product(l1, x, left), plus_product(r1, x, right)
                x = spread(a[i + 2, k])
                l2, r2 = plus_product(l2, x, left), plus_product(r2, x, right)
                x = spread(a[i + 3, k])
                l3, r3 = plus_product(l3, x, left), plus_product(r3, x, right)
            at = i * width + j
            store(out, at, l0)
            store(out, at + 8, r0)
            store(out, at + width, l1)
            store(out, at + width + 8, r1)
            store(out, at + 2 * width, l2)
            store(out, at + 2 * width + 8, r2)
            store(out, at + 3 * width, l3)
            store(out, at + 3 * width + 8, r3)


def product(a: Floats, b: Floats) -> Floats:
    """The matrix product."""
    rows, width = len(a), b.shape[1]
    out = np.empty((max(rows, 4), max(width, 16)), np.float32)
    _multiply(_padded(a, len(out), len(b)), _padded(b, len(b), out.shape[1]), out)
    return out[:rows, :width]


def _padded(matrix: Floats, rows: int, columns: int) -> Floats:
    if matrix.shape == (rows, columns):
        return np.ascontiguousarray(matrix, np.float32)
    padded = np.zeros((rows, columns), np.float32)
    padded[: len(matrix), : matrix.shape[1]] = matrix
    return padded


def probability(logits: Floats) -> Floats:
    return 1 / (1 + np.exp(-np.clip(logits, -30, 30)))


@dataclass
class Network:
    """Rectified layers, then one logit."""

    weights: list[Floats]
    biases: list[Floats]

    @classmethod
    def random(cls, sizes: Sequence[int], random: np.random.Generator) -> "Network":
        shapes = list(pairwise([*sizes, 1]))
        return cls(
            [random.normal(0, n**-0.5, (m, n)).astype(np.float32) for n, m in shapes],
            [np.zeros((m, 1), np.float32) for _, m in shapes],
        )

    @property
    def arrays(self) -> list[Floats]:
        return [*self.weights, *self.biases]

    def preceded_by(self, scale: Floats, shift: Floats) -> "Network":
        """A copy that first multiplies each feature by its scale and adds its shift."""
        first, *others = self.weights
        bias = self.biases[0] + product(first, shift[:, None])
        return Network(
            [first * scale, *map(np.copy, others)], [bias, *map(np.copy, self.biases[1:])]
        )

    def layers(self, features: Floats) -> list[Floats]:
        """The input, each hidden layer's values and the logits."""
        values = [features]
        for weight, bias in zip(self.weights, self.biases, strict=True):
            value = product(weight, values[-1])
            value += bias
            if len(values) < len(self.weights):
                np.maximum(value, 0, out=value)
            values.append(value)
        return values

    def logits(self, features: Floats) -> Floats:
        out = np.empty(features.shape[1], np.float32)
        for start in range(0, len(out), _TILE):
            out[start : start + _TILE] = self.layers(features[:, start : start + _TILE])[-1][0]
        return out

    def gradients(self, layers: list[Floats], slope: Floats) -> tuple[list[Floats], Floats]:
        """From the loss's slope at the logits, that at `arrays` and at the first layer's sums."""
        weights, biases = [], []
        slope = slope[None]
        for depth in reversed(range(len(self.weights))):
            weights.append(product(layers[depth], slope.T).T)
            biases.append(slope.sum(axis=1, keepdims=True))
            if depth:
                slope = product(self.weights[depth].T, slope) * (layers[depth] > 0)
        return [*reversed(weights), *reversed(biases)], slope


@kernel
def _adam_step(
    array: Floats,
    gradient: Floats,
    mean: Floats,
    square: Floats,
    rate: np.float32,
    kept: np.float32,
) -> None:
    for i in range(len(array)):
        slope = gradient[i] + np.float32(1e-15)  # Subnormal numbers would be slow.
        mean[i] += np.float32(0.1) * (slope - mean[i])
        square[i] += np.float32(0.01) * (slope * slope - square[i])
        array[i] = kept * array[i] - rate * mean[i] / (np.sqrt(square[i]) + np.float32(1e-8))


class Adam:
    """Gradient descent with Adam's step sizes, which fall to nothing over `steps` steps.

    Each array also decays towards zero, at its own rate.
    """

    def __init__(
        self, arrays: list[Floats], decays: Sequence[float], rate: float, steps: int
    ) -> None:
        self._arrays, self._decays, self._rate, self._steps = arrays, decays, rate, steps
        self._means = [np.zeros_like(array) for array in arrays]
        self._squares = [np.zeros_like(array) for array in arrays]
        self._taken = 0

    def step(self, gradients: list[Floats]) -> None:
        rate = self._rate * (1 - self._taken / self._steps)
        self._taken += 1
        unbiased = (1 - 0.99**self._taken) ** 0.5 / (1 - 0.9**self._taken)
        for array, decay, gradient, mean, square in zip(
            self._arrays, self._decays, gradients, self._means, self._squares, strict=True
        ):
            flat = array.reshape(-1), gradient.ravel(), mean.reshape(-1), square.reshape(-1)
            _adam_step(*flat, np.float32(rate * unbiased), np.float32(1 - rate * decay))
