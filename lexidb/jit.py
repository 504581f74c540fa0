"""How every numba kernel is compiled.

Kernels are serial and release the GIL, so that a thread pool can run them and no result depends on
the number of threads. None uses fastmath: rankings depend on exact ties. A kernel calls only
kernels of its own file, because numba's cache does not notice a change in another. For the same
reason, delete the __pycache__ folders after changing align/vectors.py.
"""

from collections.abc import Callable
from typing import TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., object])


def kernel(function: F) -> F:
    """Compile `function` on first use, and keep the result on disk."""
    try:
        return cast(F, njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:  # Neither the installation nor the home folder can be written to.
        return cast(F, njit(nogil=True, error_model="numpy")(function))
