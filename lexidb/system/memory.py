"""Sparing the work of Python's garbage collector, and of the system's allocator."""

import ctypes
import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def collector_paused() -> Iterator[None]:
    """Word lists are many objects and no cycles, so looking for cycles only slows a job."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def keep_freed_memory() -> None:
    """Once it has freed a block this large, glibc keeps smaller ones for the next array, rather
    than having the system clear new pages for each. Elsewhere this does nothing.
    """
    bytes(31 << 20)


def give_back_freed_memory() -> None:
    """What glibc has kept is of no use to larger arrays. Elsewhere this does nothing."""
    with suppress(AttributeError, OSError, TypeError):
        ctypes.CDLL(None).malloc_trim(0)
