"""Connected components, numbered from 0 in the order of their first members."""

import numpy as np
from numpy.typing import NDArray

from lexidb.lexicon.arrays import Indices
from lexidb.numeric.compiled import kernel
from lexidb.partition.result import numbered


def connected(pairs: NDArray[np.bool_]) -> Indices:
    """Of a symmetric matrix."""
    a, b = pairs.nonzero()
    return linked(a, b, np.ones(len(pairs), np.int64))


def linked(a: np.ndarray, b: np.ndarray, weight: Indices, most: int | None = None) -> Indices:
    """The components that links a-b make, taken in order. None grows past a weight of `most`."""
    parent = np.arange(len(weight))
    most = int(weight.sum()) if most is None else most
    a, b = (np.ascontiguousarray(side, np.int32) for side in (a, b))
    _unite(a, b, parent, +weight, most)
    return numbered(parent)


@kernel
def _unite(a: np.ndarray, b: np.ndarray, parent: Indices, weight: Indices, most: int) -> None:
    for link in range(len(a)):
        one, other = parent[a[link]], parent[b[link]]
        while parent[one] != one:
            parent[one] = parent[parent[one]]
            one = parent[one]
        while parent[other] != other:
            parent[other] = parent[parent[other]]
            other = parent[other]
        if one != other and weight[one] + weight[other] <= most:
            parent[max(one, other)] = min(one, other)
            weight[min(one, other)] += weight[max(one, other)]
    for word in range(len(parent)):
        parent[word] = parent[parent[word]]
