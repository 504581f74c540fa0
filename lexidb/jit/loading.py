"""Loading a kernel's machine code, which is kept under a hash of all that it was made from."""

import hashlib
import logging
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from types import CodeType
from typing import Any

import llvmlite
import numpy as np
from llvmlite import binding as llvm

from lexidb.jit.calling import Kernel, Operation, Shape, before_compiling
from lexidb.system.cache import cached

ENTRY = "lexidb_entry"
_engines: list[Any] = []
"""Code lives as long as the engine that loaded it."""


def machine_code(kernel: Kernel, shape: Shape) -> int:
    """The address of the kernel's code for arguments of this shape."""
    made_from = _computer(), _fingerprint(kernel), _text(shape)
    code = cached(kernel.function.__name__.strip("_"), made_from, partial(_compile, kernel, shape))
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append(engine)
    return int(engine.get_function_address(ENTRY))


def target() -> Any:
    """This computer, as numba describes it to LLVM."""
    triple, processor, features = _processor()
    machine = llvm.Target.from_triple(triple)
    reloc = {"x86": "static", "ppc": "pic"}.get(machine.name[:3], "default")
    return machine.create_target_machine(processor, features, 3, reloc, "jitdefault", jit=True)


@cache
def _processor() -> tuple[str, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    features = ""
    with suppress(RuntimeError):  # LLVM cannot list them on every system.
        features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def _compile(kernel: Kernel, shape: Shape) -> bytes:
    _explain_the_wait()
    while before_compiling:
        before_compiling.pop()()
    from lexidb.jit.compiler import object_code

    return object_code(kernel, shape, ENTRY, target())


@cache
def _explain_the_wait() -> None:
    logging.getLogger("lexidb").info(
        "Compiling lexidb's arithmetic for this computer. That can take half a minute, once."
    )


@cache
def _computer() -> tuple[object, ...]:
    own = _source("lexidb.jit.calling"), _source("lexidb.jit.compiler")
    return _processor(), llvmlite.__version__, sys.implementation.cache_tag, own


@cache
def _source(module: str) -> str:
    spec = find_spec(module)
    assert spec and spec.origin
    return hashlib.sha256(Path(spec.origin).read_bytes()).hexdigest()


@cache
def _fingerprint(kernel: Kernel) -> str:
    """Changes with the kernel's code, and with any constant, kernel or operation that it uses."""
    function = kernel.function
    used = [function.__globals__.get(name) for name in function.__code__.co_names]
    parts = (function.__code__, kernel.inline, function.__annotations__.get("return"), *used)
    return hashlib.sha256(_text(parts).encode()).hexdigest()


def _text(value: Any) -> str:
    return " ".join(_parts(value))


def _parts(value: Any) -> Iterator[str]:
    if isinstance(value, Kernel):
        yield _fingerprint(value)
    elif isinstance(value, Operation):
        yield from (value.name, _source(value.module))
    elif isinstance(value, CodeType):
        yield from (value.co_code.hex(), _text(value.co_consts), *value.co_names)
    elif isinstance(value, np.ndarray):
        yield repr((value.dtype, value.tolist()))
    elif isinstance(value, tuple):
        yield f"({' '.join(map(_text, value))})"
    elif isinstance(value, type):
        yield from (value.__name__, *getattr(value, "_fields", ()))
    else:
        yield value.__name__ if isinstance(value, type(sys)) else repr(value)
