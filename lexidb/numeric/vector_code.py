"""The instructions for the operations in `vectors`, and for +, -, *, & and | on vectors.

Written out as LLVM vectors, inner loops do not depend on what the auto-vectoriser makes of them,
and they compile for any processor.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from lexidb.numeric import vectors
from lexidb.numeric.vectors import FLOAT_LANES, LANES, WIDE

_INDEX = ir.IntType(32)


class Vector(types.Type):
    def __init__(self, dtype: Any, lanes: int = 0) -> None:
        self.dtype, self.floating = dtype, dtype == types.float32
        self.lanes = lanes or (FLOAT_LANES if self.floating else LANES)
        super().__init__(name=f"Vector({dtype}, {self.lanes})")

    @property
    def llvm(self) -> Any:
        element = ir.FloatType() if self.floating else ir.IntType(self.dtype.bitwidth)
        return ir.VectorType(element, self.lanes)


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.llvm)


def _compiles(function: Any, result: Callable[..., Any], *kinds: Any) -> Any:
    """`result` gives the type of the function's result from those of its arguments, or None."""
    type_callable(function)(lambda _context: result)
    return lower_builtin(function, *kinds)


def _alike(a: Any, b: Any) -> Any:
    return a if isinstance(a, Vector) and a == b else None


def _address(context: Any, builder: Any, signature: Any, values: Any, vector: Any) -> Any:
    """Of the vector in the array that is the first argument, at the offset that is the second."""
    if (kind := signature.args[0]).layout != "C":
        raise TypeError("Vectors lie in contiguous arrays.")
    array = cgutils.create_struct_proxy(kind)(context, builder, value=values[0])
    offset = context.cast(builder, values[1], signature.args[1], types.intp)
    for lane in (0, vector.count - 1) if config.BOUNDSCHECK else ():  # type: ignore[attr-defined]
        place = builder.add(offset, offset.type(lane))
        cgutils.do_boundscheck(context, builder, place, array.nitems)
    return builder.bitcast(builder.gep(array.data, [offset]), vector.as_pointer())


def _call(builder: Any, name: str, values: Any) -> Any:
    kind = ir.FunctionType(values[0].type, [value.type for value in values])
    return builder.call(builder.module.declare_intrinsic(name, fnty=kind), values)


@_compiles(
    vectors.load_wide, lambda array, _: Vector(array.dtype, WIDE), types.Array, types.Integer
)
@_compiles(vectors.load, lambda array, _: Vector(array.dtype), types.Array, types.Integer)
def _load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address = _address(context, builder, signature, values, signature.return_type.llvm)
    return builder.load(address, align=1)


@_compiles(vectors.store, lambda _, __, ___: types.void, types.Array, types.Integer, Vector)
def _store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    vector = Vector(signature.args[0].dtype, signature.args[2].lanes).llvm
    address = _address(context, builder, signature, values, vector)
    builder.store(builder.sext(values[2], vector), address, align=1)
    return context.get_dummy_value()


@_compiles(vectors.splat_wide, lambda array, _: Vector(array.dtype, WIDE), types.Array, types.Any)
@_compiles(vectors.splat, lambda array, _: Vector(array.dtype), types.Array, types.Any)
def _splat(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    vector = signature.return_type.llvm
    scalar = context.cast(builder, values[1], signature.args[1], signature.args[0].dtype)
    first = builder.insert_element(vector(None), scalar, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, vector.count)(None))


@_compiles(vectors.maximum, _alike, Vector, Vector)
def _maximum(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
    compare = builder.fcmp_ordered if signature.return_type.floating else builder.icmp_signed
    return builder.select(compare(">", *values), *values)


@_compiles(vectors.where_equal, lambda a, _, __, ___: a, Vector, Vector, Vector, Vector)
def _where_equal(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    return builder.select(builder.fcmp_ordered("==", *values[:2]), *values[2:])


@_compiles(vectors.plus_product, lambda total, _, __: total, Vector, Vector, Vector)
def _plus_product(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
    name = f"llvm.fmuladd.v{signature.return_type.lanes}f32"
    return _call(builder, name, [*values[1:], values[0]])


@_compiles(vectors.lane_sum, lambda _: types.float32, Vector)
def _lane_sum(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    total, step = values[0], FLOAT_LANES
    while step := step // 2:
        others = ir.VectorType(_INDEX, FLOAT_LANES)([i ^ step for i in range(FLOAT_LANES)])
        total = builder.fadd(total, builder.shuffle_vector(total, total, others))
    return builder.extract_element(total, _INDEX(0))


@_compiles(vectors.count_bits, lambda vector: vector, Vector)
def _count_bits(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _call(builder, f"llvm.ctpop.v{LANES}i{signature.return_type.dtype.bitwidth}", values)


@_compiles(vectors.borrowed, lambda value: value, types.Any)
def _borrowed(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    def disowned(kind: Any, value: Any) -> Any:
        if isinstance(kind, types.BaseTuple):
            for place, item in enumerate(kind.types):  # type: ignore[attr-defined]
                own = disowned(item, builder.extract_value(value, place))
                value = builder.insert_value(value, own, place)
        elif isinstance(kind, types.Array):
            array = cgutils.create_struct_proxy(kind)(context, builder, value=value)
            array.meminfo = array.meminfo.type(None)
            value = array._getvalue()  # As in numba's guide to extensions.
        return value

    return disowned(signature.args[0], values[0])


def _lanewise(sign: Any, instruction: str) -> None:
    @_compiles(sign, _alike, Vector, Vector)
    def apply(_context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return getattr(builder, "f" * signature.return_type.floating + instruction)(*values)


for _name in ("add", "sub", "mul", "and_", "or_"):
    _lanewise(getattr(operator, _name), _name)
