"""Vectors of LANES integers, for use inside kernels.

Words are too short to vectorise along, so each lane holds another word. Written out as LLVM
vectors, the inner loops do not depend on what the auto-vectoriser makes of them, and they compile
for any processor. Offsets count elements of a flat, contiguous array and are not checked.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.extending import models, register_model

LANES = 32
intrinsic: Any = extending.intrinsic  # Its own annotations do not fit how intrinsics are called.


class Vector(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(name=f"Vector({dtype})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, _llvm(vector.dtype))


def _llvm(dtype: Any) -> Any:
    return ir.VectorType(ir.IntType(dtype.bitwidth), LANES)


def _address(context: Any, builder: Any, array_type: Any, array: Any, offset: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [offset]), _llvm(array_type.dtype).as_pointer())


@intrinsic
def load(_typing: Any, array: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, *values), align=1)

    return Vector(array.dtype)(array, types.intp), generate


@intrinsic
def store(_typing: Any, array: Any, offset: Any, vector: Any) -> Any:
    """Widens the vector if the array's integers are wider."""

    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        widened = builder.sext(values[2], _llvm(array.dtype))
        builder.store(widened, _address(context, builder, array, *values[:2]), align=1)

    return types.void(array, types.intp, vector), generate


@intrinsic
def splat(_typing: Any, array: Any, value: Any) -> Any:
    """`value` in every lane, with the width of the array's integers."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        scalar = context.cast(builder, values[1], signature.args[1], array.dtype)
        empty = ir.Constant(_llvm(array.dtype), None)
        first = builder.insert_element(empty, scalar, ir.IntType(32)(0))
        return builder.shuffle_vector(first, empty, ir.Constant(_llvm(types.int32), None))

    return Vector(array.dtype)(array, value), generate


@intrinsic
def count_bits(_typing: Any, vector: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        kind, name = values[0].type, f"llvm.ctpop.v{LANES}i{vector.dtype.bitwidth}"
        function = builder.module.declare_intrinsic(name, fnty=ir.FunctionType(kind, [kind]))
        return builder.call(function, values)

    return vector(vector), generate


def _lanewise(operation: Callable[[Any, Any, Any], Any]) -> Any:
    @intrinsic
    def apply(_typing: Any, a: Any, b: Any) -> Any:
        return a(a, a), lambda _context, builder, _signature, values: operation(builder, *values)

    return apply


add = _lanewise(lambda builder, a, b: builder.add(a, b))
subtract = _lanewise(lambda builder, a, b: builder.sub(a, b))
bit_and = _lanewise(lambda builder, a, b: builder.and_(a, b))
bit_or = _lanewise(lambda builder, a, b: builder.or_(a, b))
maximum = _lanewise(lambda builder, a, b: builder.select(builder.icmp_signed(">", a, b), a, b))
