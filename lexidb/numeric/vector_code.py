"""The code of the operations in `vectors`.

Written out as LLVM vectors, inner loops do not depend on what the auto-vectoriser makes of them,
and they compile for any processor.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from lexidb.jit.compiler import intrinsic
from lexidb.numeric.vectors import FLOAT_LANES, LANES

_INDEX = ir.IntType(32)


class Vector(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        self.floating = dtype == types.float32
        element = ir.FloatType() if self.floating else ir.IntType(dtype.bitwidth)
        self.llvm = ir.VectorType(element, FLOAT_LANES if self.floating else LANES)
        super().__init__(name=f"Vector({dtype})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.llvm)


def _address(context: Any, builder: Any, kind: Any, array: Any, offset: Any) -> Any:
    if kind.layout != "C":
        raise TypeError("Vectors lie in contiguous arrays.")
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [offset]), Vector(kind.dtype).llvm.as_pointer())


def _call(builder: Any, name: str, values: Any) -> Any:
    kind = ir.FunctionType(values[0].type, [value.type for value in values])
    return builder.call(builder.module.declare_intrinsic(name, fnty=kind), values)


@intrinsic
def load(_typing: Any, array: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, *values), align=1)

    return Vector(array.dtype)(array, types.intp), generate


@intrinsic
def store(_typing: Any, array: Any, offset: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        widened = builder.sext(values[2], Vector(array.dtype).llvm)
        builder.store(widened, _address(context, builder, array, *values[:2]), align=1)

    return types.void(array, types.intp, vector), generate


@intrinsic
def splat(_typing: Any, array: Any, value: Any) -> Any:
    vector = Vector(array.dtype)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        scalar = context.cast(builder, values[1], signature.args[1], array.dtype)
        first = builder.insert_element(vector.llvm(None), scalar, _INDEX(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, vector.llvm.count)(None))

    return vector(array, value), generate


@intrinsic
def count_bits(_typing: Any, vector: Any) -> Any:
    name = f"llvm.ctpop.v{LANES}i{vector.dtype.bitwidth}"
    return vector(vector), lambda _context, builder, _, values: _call(builder, name, values)


@intrinsic
def plus_product(_typing: Any, total: Any, a: Any, b: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return _call(builder, f"llvm.fmuladd.v{FLOAT_LANES}f32", [*values[1:], values[0]])

    return total(total, total, total), generate


@intrinsic
def lane_sum(_typing: Any, vector: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        total, step = values[0], FLOAT_LANES
        while step := step // 2:
            others = ir.VectorType(_INDEX, FLOAT_LANES)([i ^ step for i in range(FLOAT_LANES)])
            total = builder.fadd(total, builder.shuffle_vector(total, total, others))
        return builder.extract_element(total, _INDEX(0))

    return types.float32(vector), generate


def _lanewise(integers: Callable[..., Any], floats: Callable[..., Any] | None = None) -> Any:
    @intrinsic
    def apply(_typing: Any, a: Any, b: Any) -> Any:
        build: Any = floats if a.floating else integers
        return a(a, a), lambda _context, builder, _signature, values: build(builder, *values)

    return apply


add = _lanewise(ir.IRBuilder.add, ir.IRBuilder.fadd)
subtract = _lanewise(ir.IRBuilder.sub, ir.IRBuilder.fsub)
multiply = _lanewise(ir.IRBuilder.mul, ir.IRBuilder.fmul)
bit_and = _lanewise(ir.IRBuilder.and_)
bit_or = _lanewise(ir.IRBuilder.or_)
maximum = _lanewise(
    lambda builder, a, b: builder.select(builder.icmp_signed(">", a, b), a, b),
    lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b),
)
