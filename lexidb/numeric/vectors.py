"""Vectors for use inside kernels: LANES integers, or FLOAT_LANES or WIDE floats, as one value.

Words are too short to vectorise along, so each lane holds another word, aligner or sound. Offsets
count the elements of a contiguous array of any shape. These bodies say what each operation does,
and run under NUMBA_DISABLE_JIT. Compiled kernels have the instructions in `vector_code` instead.
"""

from math import prod
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")

LANES = 32
FLOAT_LANES = 8
WIDE = 16


def aligned_floats(*shape: int) -> np.ndarray:
    """Zeros for a kernel, placed so that no vector lies across two lines of the cache."""
    room = np.zeros(prod(shape) + WIDE, np.float32)
    return room[-room.ctypes.data // room.itemsize % WIDE :][: prod(shape)].reshape(shape)


def _lanes(array: np.ndarray) -> int:
    return FLOAT_LANES if array.dtype == np.float32 else LANES


def load(array: np.ndarray, offset: Any) -> Any:
    return array.reshape(-1)[offset : offset + _lanes(array)].copy()


def store(array: np.ndarray, offset: Any, vector: Any) -> None:
    """It widens the vector if the array's integers are wider."""
    array.reshape(-1)[offset : offset + len(vector)] = vector


def splat(array: np.ndarray, value: Any) -> Any:
    """The value in every lane, with the type of the array's elements."""
    return np.full(_lanes(array), value, array.dtype)


def load_wide(array: np.ndarray, offset: Any) -> Any:
    return array.reshape(-1)[offset : offset + WIDE].copy()


def splat_wide(array: np.ndarray, value: Any) -> Any:
    return np.full(WIDE, value, array.dtype)


def maximum(a: Any, b: Any) -> Any:
    return np.where(a > b, a, b)


def where_equal(a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """For floats."""
    return np.where(a == b, then, otherwise)


def plus_product(total: Any, a: Any, b: Any) -> Any:
    """For floats. Most processors round only once."""
    return (total + a.astype(np.float64) * b).astype(np.float32)


def lane_sum(vector: Any) -> Any:
    """The sum of a vector's floats, always in one order."""
    while half := len(vector) // 2:
        vector = vector[:half] + vector[half:]
    return vector[0]


def count_bits(vector: Any) -> Any:
    return np.bitwise_count(vector.view(f"u{vector.itemsize}")).astype(vector.dtype)


def borrowed(arguments: T) -> T:
    """A kernel's own arguments, with no count of references kept for their arrays.

    The caller keeps them alive. In a hot loop, counting each row that is taken can double the time.
    """
    return arguments
