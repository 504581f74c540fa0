"""Vectors for use inside kernels: LANES integers, or FLOAT_LANES floats, as one value.

Words are too short to vectorise along, so each lane holds another word, aligner or sound. Offsets
count the elements of a contiguous array of any shape, and are not checked.
"""

from functools import partial

from lexidb.jit import operation

LANES = 32
FLOAT_LANES = 8

_operation = partial(operation, "lexidb.numeric.vector_code")

load = _operation("load")
"""load(array, offset)"""
store = _operation("store")
"""store(array, offset, vector). It widens the vector if the array's integers are wider."""
splat = _operation("splat")
"""splat(array, value): the value in every lane, with the type of the array's elements."""
add, subtract, multiply, maximum = map(_operation, ("add", "subtract", "multiply", "maximum"))
plus_product = _operation("plus_product")
"""plus_product(total, a, b): total + a * b, for floats."""
lane_sum = _operation("lane_sum")
"""The sum of a vector's floats, always in one order."""
bit_and, bit_or, count_bits = map(_operation, ("bit_and", "bit_or", "count_bits"))
