"""Calling machine code. All the arguments go to it in one frame of 64-bit words."""

import ctypes
import struct
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import update_wrapper
from importlib import import_module
from typing import Any

import numpy as np

Shape = Any
"""The type of an argument: a dtype for a number; (dtype, dimensions, whether contiguous) for an
array; for a tuple, its class and then the shapes of its items."""

_RESULTS: dict[Any, Any] = {None: ctypes.c_int64, int: ctypes.c_int64, float: ctypes.c_double}
_NUMBERS = {bool: np.dtype(np.bool_), int: np.dtype(np.int64), float: np.dtype(np.float64)}
_AS_FLOAT, _AS_WORD = struct.Struct("d"), struct.Struct("q")
_DATA, _address_at = object.__basicsize__, ctypes.c_void_p.from_address
"""In numpy's C interface an array's first field is its address. `array.ctypes` is much slower."""
_loading = threading.Lock()
before_compiling: list[Callable[[], None]] = []
"""Each is called once, when a kernel is found missing from the cache."""


@dataclass(frozen=True)
class Operation:
    module: str
    name: str

    def __call__(self, *arguments: Any) -> Any:
        raise TypeError(f"Only a kernel can call {self.name}.")


class Kernel:
    def __init__(self, function: Callable[..., Any], inline: bool = False) -> None:
        update_wrapper(self, function)
        self.function, self.inline = function, inline
        self._entries: dict[Shape, Callable[[bytes], Any]] = {}

    def __call__(self, *arguments: Any) -> Any:
        words: list[int] = []
        shape = _lay_out(arguments, words)
        entry = self._entries.get(shape) or self._load(shape)
        return entry(struct.pack(f"{len(words)}q", *words))

    def _load(self, shape: Shape) -> Callable[[bytes], Any]:
        with _loading:
            if shape not in self._entries:
                code = import_module("lexidb.jit.loading").machine_code(self, shape)
                self._entries[shape] = self._entry(code)
        return self._entries[shape]

    def _entry(self, address: int) -> Callable[[bytes], Any]:
        """By numba's convention, a function takes places for its result and for an exception."""
        returns = self.function.__annotations__["return"]
        native = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * 2, ctypes.c_char_p)(address)

        def entry(frame: bytes) -> Any:
            places = (_RESULTS[returns] * 2)()
            if native(places, ctypes.byref(places, 8), frame) > 0:
                raise RuntimeError(f"The kernel {self.function.__name__} failed.")
            return places[0] if returns else None

        return entry


def _lay_out(values: tuple[Any, ...], words: list[int]) -> Shape:
    """Add to the frame each number's bits, and each array's address, shape and perhaps strides."""
    shapes: list[Shape] = [type(values)]
    for value in values:
        if isinstance(value, np.ndarray):
            contiguous = value.flags.c_contiguous
            words.append(_address_at(id(value) + _DATA).value or 0)
            words += value.shape if contiguous else value.shape + value.strides
            shapes.append((value.dtype, value.ndim, contiguous))
        elif isinstance(value, tuple):
            shapes.append(_lay_out(value, words))
        else:
            dtype = value.dtype if isinstance(value, np.generic) else _NUMBERS[type(value)]
            floating = dtype.kind == "f"
            words.append(_AS_WORD.unpack(_AS_FLOAT.pack(value))[0] if floating else int(value))
            shapes.append(dtype)
    return tuple(shapes)
