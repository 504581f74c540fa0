"""The similarity measures of Delmestri and Cristianini's Table 1.

Each is AL(S1, S2) divided by a mean of x = AL(S1, S1) and y = AL(S2, S2). The weights m and n are
the lengths of S1 and S2.
"""

from collections.abc import Callable

import numpy as np

from lexidb.lexicon.arrays import Scores

MEANS: dict[str, Callable[[Scores, Scores, Scores, Scores], Scores]] = {
    "sim1": lambda x, y, m, n: (x + y) / 2,  # arithmetic
    "sim2": lambda x, y, m, n: (m * x + n * y) / (m + n),  # weighted arithmetic
    "sim3": lambda x, y, m, n: np.sqrt(x * y),  # geometric
    "sim4": lambda x, y, m, n: x ** (m / (m + n)) * y ** (n / (m + n)),  # weighted geometric
    "sim5": lambda x, y, m, n: 2 / (1 / x + 1 / y),  # harmonic
    "sim6": lambda x, y, m, n: (m + n) / (m / x + n / y),  # weighted harmonic
    "sim7": lambda x, y, m, n: (x + y + np.sqrt(x * y)) / 3,  # Heronian
    "sim8": lambda x, y, m, n: np.sqrt((x**2 + y**2) / 2),  # root mean square
    "sim9": lambda x, y, m, n: (x**2 + y**2) / (x + y),  # contraharmonic
}
MEASURES = ("raw", *MEANS)


def normalise(measure: str, raw: Scores, x: Scores, y: Scores, m: Scores, n: Scores) -> Scores:
    """The measure, for arrays that broadcast together.

    It is 0 where a word's score against itself is not positive, since most of the means are then
    undefined. Rounding makes equal fractions tie, as rankings need.
    """
    if measure == "raw":
        return raw
    mean = MEANS[measure](np.where(x > 0, x, 1), np.where(y > 0, y, 1), m, n)
    return np.where((x > 0) & (y > 0), np.round(raw / mean, 12), 0.0)
