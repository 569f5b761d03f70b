"""The native interpreter of instructions. Importing this module loads numba.

The loops' lengths are known only at run time and are often as small as 4, where LLVM's own vectoriser
does badly. So the arithmetic is written on explicit 64-byte vectors, with a mask for the last of a row.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from contraction.instructions import ADD, DOT, LINE, PRODUCT, SPREAD
from contraction.network import Array

I32, I64 = ir.IntType(32), ir.IntType(64)


def _compiled(function: Callable[..., Any]) -> Any:
    """Caches beside this file or else in the user's cache. With neither to write to, compiles each time."""
    options = {"nogil": True, "error_model": "numpy"}
    try:
        return njit(cache=True, **options)(function)
    except RuntimeError:
        return njit(**options)(function)


_inlined = njit(forceinline=True, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)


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
def _scalar(typing: Any, address: Any, zero: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(builder.inttoptr(arguments[0], arguments[1].type.as_pointer()), align=1)

    return zero(types.int64, zero), generate


@intrinsic
def _put(typing: Any, address: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[1], builder.inttoptr(arguments[0], arguments[1].type.as_pointer()), align=1)

    return types.none(types.int64, value), generate


@intrinsic
def _splat(typing: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _repeated(builder, arguments[0], context.get_value_type(signature.return_type).count)

    return Vector(value)(value), generate


@intrinsic
def _load(typing: Any, address: Any, size: Any, zero: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = context.get_value_type(signature.return_type)
        pointer, mask = (
            builder.inttoptr(arguments[0], vector.as_pointer()),
            _mask(builder, vector, arguments[1]),
        )
        return _llvm(builder, "masked.load.{}.p0", vector, vector, pointer, I32(1), mask, vector(None))

    return Vector(zero)(types.int64, types.int64, zero), generate


@intrinsic
def _store(typing: Any, address: Any, size: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = arguments[2].type
        pointer, mask = (
            builder.inttoptr(arguments[0], vector.as_pointer()),
            _mask(builder, vector, arguments[1]),
        )
        _llvm(builder, "masked.store.{}.p0", vector, ir.VoidType(), arguments[2], pointer, I32(1), mask)

    return types.none(types.int64, types.int64, value), generate


@intrinsic
def _multiply_add(typing: Any, first: Any, second: Any, addend: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _llvm(builder, "fmuladd.{}", arguments[0].type, arguments[0].type, *arguments)

    return first(first, first, first), generate


@intrinsic
def _total(typing: Any, start: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        number, vector = (argument.type for argument in arguments)
        return _llvm(builder, "vector.reduce.fadd.{}", vector, number, *arguments, fastmath=("reassoc",))

    return value.dtype(value.dtype, value), generate


@_inlined
def _four_spreads(
    a: int,
    b: int,
    c: int,
    da: int,
    db: int,
    dc: int,
    k: int,
    ka: int,
    kb: int,
    size: int,
    kept: int,
    zero: Any,
) -> None:
    """Four vectors of c at once, so that their chains of additions overlap. `kept` bytes of c are added to."""
    c0, c1 = _load(c, kept, zero), _load(c + dc, kept, zero)
    c2, c3 = _load(c + 2 * dc, kept, zero), _load(c + 3 * dc, kept, zero)
    for _ in range(k):
        c0 = _multiply_add(_splat(_scalar(a, zero)), _load(b, size, zero), c0)
        c1 = _multiply_add(_splat(_scalar(a + da, zero)), _load(b + db, size, zero), c1)
        c2 = _multiply_add(_splat(_scalar(a + 2 * da, zero)), _load(b + 2 * db, size, zero), c2)
        c3 = _multiply_add(_splat(_scalar(a + 3 * da, zero)), _load(b + 3 * db, size, zero), c3)
        a += ka
        b += kb
    _store(c, size, c0)
    _store(c + dc, size, c1)
    _store(c + 2 * dc, size, c2)
    _store(c + 3 * dc, size, c3)


@_inlined
def _spread(
    a: int,
    b: int,
    c: int,
    m: int,
    ma: int,
    mb: int,
    mc: int,
    k: int,
    ka: int,
    kb: int,
    width: int,
    adds: int,
    zero: Any,
) -> None:
    wide = width & -(4 * LINE)
    if wide:
        for row in range(m):
            for n in range(0, wide, 4 * LINE):
                _four_spreads(
                    a + row * ma,
                    b + row * mb + n,
                    c + row * mc + n,
                    0,
                    LINE,
                    LINE,
                    k,
                    ka,
                    kb,
                    LINE,
                    adds * LINE,
                    zero,
                )
    for n in range(wide, width, LINE):
        size = min(width - n, LINE)
        for row in range(0, m & -4, 4):
            _four_spreads(
                a + row * ma,
                b + row * mb + n,
                c + row * mc + n,
                ma,
                mb,
                mc,
                k,
                ka,
                kb,
                size,
                adds * size,
                zero,
            )
        for row in range(m & -4, m):
            total = _load(c + row * mc + n, adds * size, zero)
            for term in range(k):
                factor = _splat(_scalar(a + row * ma + term * ka, zero))
                total = _multiply_add(factor, _load(b + row * mb + term * kb + n, size, zero), total)
            _store(c + row * mc + n, size, total)


@_inlined
def _dot(a: int, b: int, c: int, m: int, ma: int, mb: int, mc: int, width: int, adds: int, zero: Any) -> None:
    whole = width & -LINE
    for _ in range(m):
        total = _splat(zero)
        for n in range(0, whole, LINE):
            total = _multiply_add(_load(a + n, LINE, zero), _load(b + n, LINE, zero), total)
        if whole < width:
            total = _multiply_add(
                _load(a + whole, width - whole, zero), _load(b + whole, width - whole, zero), total
            )
        _put(c, _total(_scalar(c, zero) if adds else zero, total))
        a += ma
        b += mb
        c += mc


@_compiled
def execute(runs: Array, references: Array, instructions: Array, arena: int, item: int, zero: Any) -> None:
    """Does runs of calls of one routine: each instruction for every call, then the next instruction.

    A reference is an address, or ~k for the address k bytes into the arena.
    """
    for run in range(len(runs)):
        first, last, start, stop, stride = (
            runs[run, 0],
            runs[run, 1],
            runs[run, 2],
            runs[run, 3],
            runs[run, 4],
        )
        for at in range(first, last):
            code, m, k = instructions[at, 0], instructions[at, 7], instructions[at, 11]
            ma, mb, mc = instructions[at, 8], instructions[at, 9], instructions[at, 10]
            ka, kb = instructions[at, 12], instructions[at, 13]
            width, adds = instructions[at, 14] * item, instructions[at, 15]
            call = start
            while call < stop:
                a = references[call + instructions[at, 1]]
                b = references[call + instructions[at, 3]]
                c = references[call + instructions[at, 5]]
                a = (a if a >= 0 else arena + ~a) + instructions[at, 2]
                b = (b if b >= 0 else arena + ~b) + instructions[at, 4]
                c = arena + ~c + instructions[at, 6]
                call += stride
                if code == SPREAD:
                    _spread(a, b, c, m, ma, mb, mc, k, ka, kb, width, adds, zero)
                elif code == DOT:
                    _dot(a, b, c, m, ma, mb, mc, k * item, adds, zero)
                elif code == ADD:
                    one = _splat(type(zero)(1))
                    for n in range(0, width, LINE):
                        size = min(width - n, LINE)
                        _store(
                            c + n,
                            size,
                            _multiply_add(one, _load(a + n, size, zero), _load(b + n, size, zero)),
                        )
                elif code == PRODUCT:
                    for row in range(m):
                        for n in range(0, width, LINE):
                            size = min(width - n, LINE)
                            total = _load(c + row * mc + n, adds * size, zero)
                            for term in range(k):
                                left = _load(a + row * ma + term * ka + n, size, zero)
                                total = _multiply_add(
                                    left, _load(b + row * mb + term * kb + n, size, zero), total
                                )
                            _store(c + row * mc + n, size, total)
                else:
                    for row in range(m):
                        number = _scalar(c + row * mc, zero) if adds else zero
                        for term in range(k):
                            number += _scalar(a + row * ma + term * ka, zero) * _scalar(
                                b + row * mb + term * kb, zero
                            )
                        _put(c + row * mc, number)


@_compiled
def schedule(
    consumer: Array,
    waiting: Array,
    group: Array,
    left: Array,
    cost: Array,
    lists: Array,
    order: Array,
    turn: Array,
) -> None:
    """Fills `order` so that calls follow their inputs, and each group's calls come together if they can.

    `waiting` counts each call's unfinished inputs, `left` each group's calls, and `cost` is what a group
    pays for being split. `lists` is zeroed space of four rows, each as long as `order`. Calls that
    get the same `turn` do not depend on one another.
    """
    following, newest, ready, complete = lists[0], lists[1], lists[2], lists[3]
    done = told = stacked = 0
    fresh = len(order)  # Counts down through the calls that need no inputs.
    while done < len(order):
        # Queue whatever has become ready, with its group.
        while fresh or told < done:
            if fresh:
                fresh -= 1
                call = fresh
            else:
                call = consumer[order[told]]
                told += 1
                if call < 0:
                    continue
                waiting[call] -= 1
            if waiting[call] == 0:
                own = group[call]
                following[call], newest[own] = newest[own], call
                ready[own] += 1
                if ready[own] == left[own]:
                    complete[stacked] = own
                    stacked += 1
        chosen, best = 0, 0.0
        if stacked:
            stacked -= 1
            chosen = complete[stacked]
        else:
            for own in range(len(left)):
                if ready[own] > best * cost[own]:
                    chosen, best = own, ready[own] / cost[own]
        call = newest[chosen]
        for _ in range(ready[chosen]):
            order[done], turn[done] = call, told
            done += 1
            call = following[call]
        left[chosen] -= ready[chosen]
        ready[chosen] = 0
