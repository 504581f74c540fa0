"""From a kernel to object code that needs nothing of numba or Python when it runs."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from itertools import count
from types import FunctionType
from typing import Any, cast

import numpy as np
from llvmlite import binding as llvm
from numba import extending, from_dtype, njit, types

from lexidb.jit.calling import Kernel, Operation, Shape

intrinsic: Any = extending.intrinsic  # Its own annotations do not fit how intrinsics are called.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
_OPTIONS |= {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_FRAME = types.CPointer(types.int64)


def object_code(kernel: Kernel, shape: Shape, name: str, target: Any) -> bytes:
    """Code whose one public function, `name`, calls the kernel with the arguments in a frame."""
    body, unpack = njit(inline="always", **_OPTIONS)(_resolved(kernel)), _unpacker(shape)
    result = kernel.function.__annotations__["return"]
    signature = {None: types.void, int: types.int64, float: types.float64}[result](_FRAME)
    # numba cannot inline a call with *arguments, so they are spelled out.
    spelled = ", ".join(f"given[{place}]" for place in range(len(shape) - 1))
    names = {"body": body, "unpack": unpack}
    exec(f"def entry(frame): given = unpack(frame); return body({spelled})", names)
    entry: Any = njit(signature, **_OPTIONS)(names["entry"])
    module = llvm.parse_assembly(entry.inspect_llvm(signature.args))
    mangled = entry.overloads[signature.args].fndesc.mangled_name
    for function in module.functions:
        if not function.is_declaration:
            function.linkage = "external" if function.name == mangled else "internal"
        elif function.name.startswith(("numba", "NRT", "Py", "_Py")):
            raise TypeError(f"The kernel {kernel.function.__name__} needs {function.name}.")
    module.get_function(mangled).name = name
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, llvm.create_pass_builder(target, llvm.create_pipeline_tuning_options()))
    return bytes(target.emit_object(module))


def _resolved(kernel: Kernel) -> FunctionType:
    """The kernel's function, in which the kernels and operations that it names are numba's."""
    function = kernel.function
    names = dict(function.__globals__)
    for name in function.__code__.co_names:
        if isinstance(used := names.get(name), Kernel):
            names[name] = _dispatcher(used)
        elif isinstance(used, Operation):
            names[name] = getattr(import_module(used.module), used.name)
    return FunctionType(function.__code__, names)


@cache
def _dispatcher(kernel: Kernel) -> Any:
    dispatcher: Any = njit(forceinline=kernel.inline, **_OPTIONS)(_resolved(kernel))
    template = dispatcher.get_call_template
    # Otherwise it is compiled again for each constant that it is called with.
    dispatcher.get_call_template = lambda given, named: template(
        tuple(map(types.unliteral, given)), named
    )
    return dispatcher


def _numba_type(shape: Shape) -> Any:
    if isinstance(shape, np.dtype):
        return from_dtype(shape)
    if isinstance(shape[0], np.dtype):
        return types.Array(from_dtype(shape[0]), shape[1], "C" if shape[2] else "A")
    return types.BaseTuple.from_types(list(map(_numba_type, shape[1:])), shape[0])


def _unpacker(shape: Shape) -> Any:
    arguments = _numba_type(shape)

    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        places = (context.get_constant(types.intp, place) for place in count())
        words = (builder.load(builder.gep(values[0], [place]), align=1) for place in places)
        return _value(context, builder, arguments, words)

    return intrinsic(lambda _typing, frame: (arguments(frame), generate))


def _value(context: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    if isinstance(kind, types.BaseTuple):
        items = [_value(context, builder, own, words) for own in cast(Any, kind)]
        return context.make_tuple(builder, kind, items)
    if isinstance(kind, types.Array):
        address, shape = next(words), [next(words) for _ in range(kind.ndim)]
        strides = None if kind.layout == "C" else [next(words) for _ in shape]
        data = builder.inttoptr(address, context.get_data_type(kind.dtype).as_pointer())
        return array_at(context, builder, kind, data, shape, strides)
    if isinstance(kind, types.Float):
        double = builder.bitcast(next(words), context.get_value_type(types.float64))
        return context.cast(builder, double, types.float64, kind)
    return context.cast(builder, next(words), types.int64, kind)


def array_at(
    context: Any, builder: Any, kind: Any, data: Any, shape: list[Any], strides: Any = None
) -> Any:
    """An array over memory that numba does not own. With no strides it is contiguous."""
    size = context.get_constant(types.intp, context.get_abi_sizeof(data.type.pointee))
    if strides is None:
        strides = [size]
        for length in shape[:0:-1]:
            strides.insert(0, builder.mul(strides[0], length))
    array = context.make_array(kind)(context, builder)
    context.populate_array(
        array, data=data, shape=shape, strides=strides, itemsize=size, meminfo=None
    )
    return array._getvalue()
