"""Kernels: functions that numba compiles once for each computer, and that then run without it.

Importing numba takes longer than a small run, so it is loaded only when the cache lacks a kernel.
A kernel is serial and releases the GIL: threads can share the work, and no result depends on their
number. None uses fastmath, since rankings depend on exact ties.

A kernel takes arrays, numbers and tuples of those. It gives an int, a float or nothing, as its
annotation says. It cannot raise, and numpy cannot allocate in it: it fills its caller's arrays, and
takes working room with `scratch`. It may call any other kernel.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from lexidb.jit.calling import Kernel, Operation

F = TypeVar("F", bound=Callable[..., object])


def kernel(function: F) -> F:
    return cast(F, Kernel(function))


def inlined(function: F) -> F:
    """A kernel that is so small or so hot that its callers each get a copy."""
    return cast(F, Kernel(function, inline=True))


def operation(module: str, name: str) -> Callable[..., Any]:
    """For use in kernels: the numba intrinsic `name` of `module`, which only compiling imports."""
    return Operation(module, name)


scratch = operation("lexidb.jit.memory", "scratch")
"""scratch(shape, dtype): an array of zeros. The shape is a tuple. The kernel must `release` it."""
release = operation("lexidb.jit.memory", "release")
"""release(*arrays): give back what `scratch` gave."""
