"""How every numba kernel is compiled.

Kernels are serial and release the GIL, so that a thread pool can run them and no result depends on
the number of threads. None uses fastmath: rankings depend on exact ties. A kernel calls only
kernels of its own file, because numba's cache does not notice a change in another. For the same
reason, delete the __pycache__ folders after changing align/vectors.py.
"""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event

F = TypeVar("F", bound=Callable[..., object])


def kernel(function: F) -> F:
    """Compile `function` on first use, and keep the result on disk."""
    try:
        return cast(F, njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:  # Neither the installation nor the home folder can be written to.
        return cast(F, njit(nogil=True, error_model="numpy")(function))


class _CompilationNotice(event.Listener):
    """Explains the wait, once. numba sends this event only for code that is not in its cache."""

    def __init__(self) -> None:
        self._given = False

    def on_start(self, started: Any) -> None:
        if not self._given and started.data["dispatcher"].__module__.startswith("lexidb."):
            self._given = True
            logging.getLogger("lexidb").info("Compiling for this computer. That is done only once.")

    def on_end(self, ended: Any) -> None:
        """Nothing to say."""


event.register("numba:compile", _CompilationNotice())
