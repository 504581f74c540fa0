"""What the networks are told of a pair of words. Every feature has a name."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.arrays import Floats


class Features(NamedTuple):
    names: Sequence[str]
    values: Floats
    """A row for each pair, and a column for each name."""


def named(columns: dict[str, np.ndarray]) -> Features:
    return Features(list(columns), np.array(list(columns.values()), np.float32).T)


def joined(*parts: Features) -> Features:
    names = [name for part in parts for name in part.names]
    values = np.empty((len(parts[0].values), len(names)), np.float32)
    return Features(names, np.concatenate([part.values for part in parts], axis=1, out=values))
