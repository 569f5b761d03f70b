"""Explicit 64-byte vectors for numba, read and written at raw addresses.

The kernel's loops have lengths that are known only at run time and are often as small as 4, where LLVM's
own vectoriser does badly. Here a mask selects the lanes that a row's last vector has.
"""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from contraction.backends.loops import LINE

I32 = ir.IntType(32)


class Vector(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Vector({dtype})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        element = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, 8 * LINE // vector.dtype.bitwidth))


def _llvm(builder: Any, name: str, vector: Any, returns: Any, *arguments: Any, **options: Any) -> Any:
    signature = ir.FunctionType(returns, [argument.type for argument in arguments])
    suffix = f"v{vector.count}f{8 * LINE // vector.count}"
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name.format(suffix)}")
    return builder.call(function, arguments, **options)


def _repeated(builder: Any, value: Any, count: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, count)(None), value, I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(I32, count)(None))


def _mask(builder: Any, vector: Any, size: Any) -> Any:
    """Selects the lanes that lie within the first `size` bytes."""
    starts = ir.VectorType(I32, vector.count)(list(range(0, LINE, LINE // vector.count)))
    return builder.icmp_signed("<", starts, _repeated(builder, builder.trunc(size, I32), vector.count))


# In these, `zero` gives the type of the numbers, and addresses and sizes are in bytes.


@intrinsic
def scalar(typing: Any, address: Any, zero: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(builder.inttoptr(arguments[0], arguments[1].type.as_pointer()), align=1)

    return zero(types.int64, zero), generate


@intrinsic
def put(typing: Any, address: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[1], builder.inttoptr(arguments[0], arguments[1].type.as_pointer()), align=1)

    return types.none(types.int64, value), generate


@intrinsic
def prefetch(typing: Any, address: Any) -> Any:
    """Asks for a line to be brought to the second cache. Any address is harmless."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer = builder.inttoptr(arguments[0], cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [pointer.type, I32, I32, I32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [pointer, I32(0), I32(2), I32(1)])

    return types.none(types.int64), generate


@intrinsic
def rolled(typing: Any) -> Any:
    """Keeps LLVM from unrolling the loop that it is in. Strides are variables here, and would spill."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        nothing = ir.InlineAsm(ir.FunctionType(ir.VoidType(), []), "", "", side_effect=True)
        builder.call(nothing, [], attrs=("convergent", "nounwind"))

    return types.none(), generate


@intrinsic
def splat(typing: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _repeated(builder, arguments[0], context.get_value_type(signature.return_type).count)

    return Vector(value)(value), generate


@intrinsic
def load(typing: Any, address: Any, size: Any, zero: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = context.get_value_type(signature.return_type)
        pointer, mask = (
            builder.inttoptr(arguments[0], vector.as_pointer()),
            _mask(builder, vector, arguments[1]),
        )
        return _llvm(builder, "masked.load.{}.p0", vector, vector, pointer, I32(1), mask, vector(None))

    return Vector(zero)(types.int64, types.int64, zero), generate


@intrinsic
def store(typing: Any, address: Any, size: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address, size, value = arguments
        pointer = builder.inttoptr(address, value.type.as_pointer())
        # A masked store takes some processors twenty times as long as a plain one.
        with builder.if_else(builder.icmp_signed("==", size, size.type(LINE))) as (whole, part):
            with whole:
                builder.store(value, pointer, align=1)
            with part:
                mask = _mask(builder, value.type, size)
                _llvm(builder, "masked.store.{}.p0", value.type, ir.VoidType(), value, pointer, I32(1), mask)

    return types.none(types.int64, types.int64, value), generate


@intrinsic
def multiply_add(typing: Any, first: Any, second: Any, addend: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _llvm(builder, "fmuladd.{}", arguments[0].type, arguments[0].type, *arguments)

    return first(first, first, first), generate


@intrinsic
def lane_sum(typing: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = arguments[0].type
        nothing = vector.element(-0.0)
        return _llvm(
            builder,
            "vector.reduce.fadd.{}",
            vector,
            vector.element,
            nothing,
            *arguments,
            fastmath=("reassoc",),
        )

    return value.dtype(value), generate


@intrinsic
def lane_sums(typing: Any, first: Any, second: Any, third: Any, fourth: Any) -> Any:
    """The `lane_sum` of four vectors, which are folded into one another so as to share the additions."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def added(left: Any, right: Any, lanes: list[int], shift: int) -> Any:
            picks = [ir.VectorType(I32, len(lanes))([lane + by for lane in lanes]) for by in (0, shift)]
            return builder.fadd(*[builder.shuffle_vector(left, right, pick) for pick in picks])

        def folded(vector: Any, count: int) -> Any:
            while (half := vector.type.count // 2) >= count:
                vector = added(vector, vector, list(range(half)), half)
            return vector

        def paired(left: Any, right: Any) -> Any:
            """Neighbours' sums, in blocks of four: two from the left and two from the right."""
            count = left.type.count
            blocks = range(0, count, 4)
            return added(left, right, [at + k for at in blocks for k in (0, 2, count, count + 2)], 1)

        halves = [folded(vector, vector.type.count // 2) for vector in arguments]
        sums = folded(paired(paired(*halves[:2]), paired(*halves[2:])), 4)
        lanes = [builder.extract_element(sums, I32(lane)) for lane in range(4)]
        return context.make_tuple(builder, signature.return_type, lanes)

    return types.UniTuple(first.dtype, 4)(first, first, first, first), generate
