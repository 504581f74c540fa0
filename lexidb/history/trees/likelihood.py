"""The likelihood of characters that are present or absent, each gained and lost at its own rate.

With two states, all that a part of the tree says about a character is one number, its *lead*: how
much likelier that part is if the character is present at its top than if nothing is known, less 1.
A branch makes a lead fade by exp(-rate * length), and missing data have a lead of 0. Two parts
that meet are together 1 + odds * lead * lead times as likely as they are apart.
"""

from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import Floats, Indices, Scores
from lexidb.numeric.compiled import inlined, kernel

LANES = 32
"""Characters are worked on so many at a time."""
SHORTEST, LONGEST = 1e-4, 8.0
_AT_ONCE = 16 * LANES
"""A lane's product over so many characters cannot overflow."""
_ONE = np.float32(1)


class Classes(NamedTuple):
    """Runs of characters that evolve alike. Each is a multiple of LANES long."""

    starts: Indices
    rate: Scores
    odds: Scores
    """Of being present."""
    weight: Scores


@kernel
def meet(a: Floats, to_a: float, b: Floats, to_b: float, classes: Classes, out: Floats) -> None:
    """The leads of a node, from those at the far ends of two of its branches."""
    starts, rate, odds, _ = classes
    for own in range(len(rate)):
        fade_a, fade_b = _fading(rate[own], to_a), _fading(rate[own], to_b)
        k, first, end = np.float32(odds[own]), starts[own], starts[own + 1]
        left, right, result = a[first:end], b[first:end], out[first:end]
        for i in range(len(result)):
            u, v = left[i] * fade_a, right[i] * fade_b
            result[i] = (_ONE + u) * (_ONE + v) / (_ONE + k * u * v) - _ONE


@kernel
def gain(a: Floats, b: Floats, length: float, classes: Classes) -> float:
    """The log-likelihood that two parts gain by a branch between them."""
    starts, rate, odds, weight = classes
    products, total = np.zeros(LANES), 0.0
    for own in range(len(rate)):
        k, product = np.float32(odds[own]) * _fading(rate[own], length), 1.0
        for first in range(starts[own], starts[own + 1], _AT_ONCE):
            for lane in range(LANES):
                products[lane] = 1.0
            for at in range(first, min(first + _AT_ONCE, starts[own + 1]), LANES):
                left, right = a[at : at + LANES], b[at : at + LANES]
                for lane in range(len(left)):
                    products[lane] *= _ONE + k * left[lane] * right[lane]
            for lane in range(LANES):
                product *= products[lane]
                if not 1e-150 < product < 1e150:
                    total, product = total + weight[own] * np.log(product), 1.0
        total += weight[own] * np.log(product)
    return total


@kernel
def best_length(a: Floats, b: Floats, length: float, classes: Classes, steps: int) -> float:
    """Of the branch between two parts, by at most so many of Newton's steps from `length`."""
    starts, rate, odds, weight = classes
    slopes, bends = np.zeros(LANES, np.float32), np.zeros(LANES, np.float32)
    for _ in range(steps):
        slope = bend = 0.0
        for own in range(len(rate)):
            k = np.float32(odds[own]) * _fading(rate[own], length)
            for at in range(starts[own], starts[own + 1], LANES):
                left, right = a[at : at + LANES], b[at : at + LANES]
                for lane in range(len(left)):
                    x = k * left[lane] * right[lane]
                    share = _ONE / (_ONE + x)
                    slopes[lane] += x * share
                    bends[lane] += x * share * share
            first = second = 0.0
            for lane in range(LANES):
                first, second = first + slopes[lane], second + bends[lane]
                slopes[lane] = bends[lane] = 0
            slope -= weight[own] * rate[own] * first
            bend += weight[own] * rate[own] ** 2 * second
        step = -slope / bend if bend < 0 else np.sign(slope) * length
        before = length
        length = min(max(length + step, length / 4, SHORTEST), 4 * length + 0.01, LONGEST)
        if abs(length - before) < 0.03 * before:
            break
    return length


@inlined
def _fading(rate: float, length: float) -> np.float32:
    return np.float32(np.exp(-rate * length))
