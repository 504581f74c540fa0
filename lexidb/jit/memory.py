"""The code of `scratch` and `release`."""

from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from lexidb.jit.compiler import array_at, intrinsic


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


@intrinsic
def scratch(_typing: Any, shape: Any, dtype: Any) -> Any:
    kind = types.Array(dtype.dtype, len(shape), "C")

    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        given = zip(cgutils.unpack_tuple(builder, values[0]), shape, strict=True)
        lengths = [context.cast(builder, length, own, types.intp) for length, own in given]
        item = context.get_data_type(kind.dtype)
        size = context.get_constant(types.intp, context.get_abi_sizeof(item))
        data = _call(builder, "calloc", cgutils.voidptr_t, reduce(builder.mul, lengths), size)
        return array_at(context, builder, kind, builder.bitcast(data, item.as_pointer()), lengths)

    return kind(shape, dtype), generate


@intrinsic
def release(_typing: Any, *arrays: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        for kind, array in zip(arrays, cgutils.unpack_tuple(builder, values[0]), strict=True):
            data = context.make_array(kind)(context, builder, array).data
            _call(builder, "free", ir.VoidType(), builder.bitcast(data, cgutils.voidptr_t))
        return context.get_dummy_value()

    return types.void(types.StarArgTuple.from_types(arrays)), generate
