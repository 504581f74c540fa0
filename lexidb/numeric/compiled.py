"""Kernels: functions that numba compiles once for each computer.

A kernel is serial and releases the GIL: threads can share the work, and no result depends on their
number. None uses fastmath, since rankings depend on exact ties. A kernel may call any other.
numba is imported when the first kernel is called, so that commands without one start quickly.
"""

import hashlib
import logging
import os
import pickle
import shutil
import threading
from collections.abc import Callable
from functools import cache, wraps
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from lexidb.system.cache import cache_folder, is_writable

F = TypeVar("F", bound=Callable[..., object])

before_compiling: list[Callable[[], None]] = []
"""Each is called once, when a kernel is found missing from the cache."""
_unregistered: list[tuple[Any, bool]] = []
_lock = threading.Lock()


def kernel(function: F, inline: bool = False) -> F:
    compiled: Any = None

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            with _lock:
                compiled = compiled or _jit(function, cached=True)
        try:
            return compiled(*arguments)
        except (OSError, EOFError, pickle.UnpicklingError):  # The cache is full or damaged.
            with _lock:
                shutil.rmtree(_folder(function), ignore_errors=True)
                compiled = _jit(function, cached=False)
            return compiled(*arguments)

    _unregistered.append((call, inline))
    return cast(F, call)


def inlined(function: F) -> F:
    """A kernel that is so small or so hot that its callers each get a copy."""
    return kernel(function, inline=True)


def _jit(function: Any, cached: bool) -> Any:
    numba = import_module("numba")
    if numba.config.DISABLE_JIT:
        return np.errstate(all="ignore")(function)  # Compiled code overflows in silence too.
    import_module("lexidb.numeric.vector_code")
    while _unregistered:
        _register(numba, *_unregistered.pop())
    folder = _folder(function)
    if not folder.exists():
        _explain_the_wait()
        while before_compiling:
            before_compiling.pop()()
    # Given a folder that it cannot write to, numba would take one that is not named by the hash.
    cached = cached and is_writable(folder)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, os.fspath(folder)
    try:
        return numba.njit(nogil=True, cache=cached, error_model="numpy")(function)
    finally:
        numba.config.CACHE_DIR = usual


def _register(numba: Any, call: Any, inline: bool) -> None:
    """Let other kernels call it. Its code becomes part of theirs, and needs no cache of its own."""
    options = {"error_model": "numpy", "forceinline": inline}
    numba.extending.overload(call, options, strict=False)(lambda *_: call.__wrapped__)


@cache
def _explain_the_wait() -> None:
    logging.getLogger("lexidb").info(
        "Preparing lexidb for this computer. This takes up to a minute, and happens only once."
    )


def _folder(function: Any) -> Path:
    """numba notices neither a change to a callee in another file nor that bounds are checked."""
    checked = import_module("numba").config.BOUNDSCHECK
    shared = _source(__file__), _source(Path(__file__).with_name("vector_code.py"))
    made_from = repr((checked, shared, _made_from(function))).encode()
    name = function.__name__.strip("_")
    return cache_folder() / f"{name}-{hashlib.sha256(made_from).hexdigest()[:16]}"


def _made_from(value: Any) -> object:
    """A kernel's source, with that of all the kernels, constants and named tuples that it uses."""
    if code := getattr(value := getattr(value, "__wrapped__", value), "__code__", None):
        used = [value.__globals__.get(name) for name in code.co_names]
        fields = [getattr(kind, "_fields", ()) for kind in value.__annotations__.values()]
        return _source(code.co_filename), fields, list(map(_made_from, used))
    if isinstance(value, np.ndarray):
        return value.dtype, value.tolist()
    return value if isinstance(value, int | float | tuple | np.generic) else None


@cache
def _source(path: str | Path) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()
