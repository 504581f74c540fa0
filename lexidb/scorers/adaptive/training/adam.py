"""Gradient descent."""

from collections.abc import Sequence

import numpy as np

from lexidb.lexicon.arrays import Floats
from lexidb.numeric.compiled import kernel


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
