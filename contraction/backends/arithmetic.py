"""The loops that do the kernel's instructions, one for each code in `loops`.

Addresses, strides and widths are in bytes, and `zero` gives the type of the numbers. A loop is a tuple of
its length and the strides of a, b and c.
"""

from __future__ import annotations

from typing import Any, TypeAlias

from numba import njit

from contraction.backends.loops import LINE
from contraction.backends.simd import (
    lane_sum,
    lane_sums,
    load,
    multiply_add,
    put,
    rolled,
    scalar,
    splat,
    store,
)

Loop: TypeAlias = tuple[int, int, int, int]


inlined = njit(forceinline=True, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)


@inlined
def _four_spreads(a: int, b: int, c: int, m: Loop, k: Loop, size: int, adds: int, zero: Any) -> None:
    """Four vectors of c at once, so that their additions overlap."""
    _, da, db, dc = m
    c0 = c1 = c2 = c3 = splat(zero)
    if adds:
        c0, c1 = load(c, size, zero), load(c + dc, size, zero)
        c2, c3 = load(c + 2 * dc, size, zero), load(c + 3 * dc, size, zero)
    for _ in range(k[0]):
        rolled()
        c0 = multiply_add(splat(scalar(a, zero)), load(b, size, zero), c0)
        c1 = multiply_add(splat(scalar(a + da, zero)), load(b + db, size, zero), c1)
        c2 = multiply_add(splat(scalar(a + 2 * da, zero)), load(b + 2 * db, size, zero), c2)
        c3 = multiply_add(splat(scalar(a + 3 * da, zero)), load(b + 3 * db, size, zero), c3)
        a, b = a + k[1], b + k[2]
    store(c, size, c0)
    store(c + dc, size, c1)
    store(c + 2 * dc, size, c2)
    store(c + 3 * dc, size, c3)


@inlined
def _column(a: int, b: int, c: int, m: Loop, k: Loop, size: int, adds: int, zero: Any) -> None:
    """One vector of each row of c."""
    for _ in range(m[0] >> 2):
        rolled()
        if m[1]:
            _four_spreads(a, b, c, m, k, size, adds, zero)
        else:  # Said twice, so that this case compiles to one load of a.
            _four_spreads(a, b, c, (4, 0, m[2], m[3]), k, size, adds, zero)
        a, b, c = a + 4 * m[1], b + 4 * m[2], c + 4 * m[3]
    for _ in range(m[0] & 3):
        total = load(c, size, zero) if adds else splat(zero)
        for term in range(k[0]):
            rolled()
            total = multiply_add(
                splat(scalar(a + term * k[1], zero)), load(b + term * k[2], size, zero), total
            )
        store(c, size, total)
        a, b, c = a + m[1], b + m[2], c + m[3]


@inlined
def _narrow(a: int, b: int, c: int, m: Loop, k: Loop, lines: int, adds: int, zero: Any) -> None:
    """Rows of one or two vectors, with b read in the order of memory, which the processor can foresee."""
    one, terms = splat(type(zero)(1)), 4 // lines
    for _ in range(m[0]):
        c0 = c1 = c2 = c3 = splat(zero)
        if adds:
            c0, c1 = load(c, LINE, zero), load(c + LINE, LINE, zero) if lines == 2 else c1
        own, at = a, b
        for _ in range(k[0] // terms):
            rolled()
            c0 = multiply_add(splat(scalar(own, zero)), load(at, LINE, zero), c0)
            c1 = multiply_add(splat(scalar(own + 1 // lines * k[1], zero)), load(at + LINE, LINE, zero), c1)
            c2 = multiply_add(
                splat(scalar(own + 2 // lines * k[1], zero)), load(at + 2 * LINE, LINE, zero), c2
            )
            c3 = multiply_add(
                splat(scalar(own + 3 // lines * k[1], zero)), load(at + 3 * LINE, LINE, zero), c3
            )
            own, at = own + terms * k[1], at + 4 * LINE
        c0, c1 = multiply_add(one, c0, c2), multiply_add(one, c1, c3)
        if lines == 2:
            store(c + LINE, LINE, c1)
        store(c, LINE, c0 if lines == 2 else multiply_add(one, c0, c1))
        a, b, c = a + m[1], b + m[2], c + m[3]


@inlined
def spread(a: int, b: int, c: int, m: Loop, k: Loop, width: int, adds: int, is_cold: bool, zero: Any) -> None:
    if k[2] == width and not k[0] & 3:
        if width == LINE and (is_cold or m[0] < 4):
            _narrow(a, b, c, m, k, 1, adds, zero)
            return
        if width == 2 * LINE:
            _narrow(a, b, c, m, k, 2, adds, zero)
            return
    wide, whole = width & -(4 * LINE), width & -LINE
    along = (4, 0, LINE, LINE)
    for row in range(m[0] if wide else 0):
        for group in range(wide // (4 * LINE)):
            rolled()
            n = group * 4 * LINE
            _four_spreads(a + row * m[1], b + row * m[2] + n, c + row * m[3] + n, along, k, LINE, adds, zero)
    for line in range(wide // LINE, whole // LINE):
        _column(a, b + line * LINE, c + line * LINE, m, k, LINE, adds, zero)
    if whole < width:
        _column(a, b + whole, c + whole, m, k, width - whole, adds, zero)


@inlined
def _four_dots(a: int, b: int, m: Loop, size: int, totals: Any, zero: Any) -> Any:
    _, da, db, _ = m
    return (
        multiply_add(load(a, size, zero), load(b, size, zero), totals[0]),
        multiply_add(load(a + da, size, zero), load(b + db, size, zero), totals[1]),
        multiply_add(load(a + 2 * da, size, zero), load(b + 2 * db, size, zero), totals[2]),
        multiply_add(load(a + 3 * da, size, zero), load(b + 3 * db, size, zero), totals[3]),
    )


@inlined
def dot(a: int, b: int, c: int, m: Loop, width: int, adds: int, zero: Any) -> None:
    """Four rows at once, and then the others."""
    whole, rest, nothing = width & -LINE, width & (LINE - 1), splat(zero)
    for _ in range(m[0] >> 2):
        totals = nothing, nothing, nothing, nothing
        for line in range(whole // LINE):
            rolled()
            totals = _four_dots(a + line * LINE, b + line * LINE, m, LINE, totals, zero)
        if rest:
            totals = _four_dots(a + whole, b + whole, m, rest, totals, zero)
        sums = lane_sums(totals[0], totals[1], totals[2], totals[3])
        for row in range(4):
            put(c + row * m[3], sums[row] + scalar(c + row * m[3], zero) if adds else sums[row])
        a, b, c = a + 4 * m[1], b + 4 * m[2], c + 4 * m[3]
    for _ in range(m[0] & 3):
        total = (
            multiply_add(load(a + whole, rest, zero), load(b + whole, rest, zero), nothing)
            if rest
            else nothing
        )
        for line in range(whole // LINE):
            total = multiply_add(load(a + line * LINE, LINE, zero), load(b + line * LINE, LINE, zero), total)
        put(c, lane_sum(total) + scalar(c, zero) if adds else lane_sum(total))
        a, b, c = a + m[1], b + m[2], c + m[3]


@inlined
def _multiplied(a: int, b: int, c: int, k: Loop, size: int, adds: int, zero: Any) -> None:
    total = load(c, size, zero) if adds else splat(zero)
    for term in range(k[0]):
        rolled()
        total = multiply_add(load(a + term * k[1], size, zero), load(b + term * k[2], size, zero), total)
    store(c, size, total)


@inlined
def product(a: int, b: int, c: int, m: Loop, k: Loop, width: int, adds: int, zero: Any) -> None:
    whole = width & -LINE
    for _ in range(m[0]):
        for line in range(whole // LINE):
            if k[0] == 1:  # Said twice, so that the commonest case compiles without the inner loop.
                _multiplied(a + line * LINE, b + line * LINE, c + line * LINE, (1, 0, 0, 0), LINE, adds, zero)
            else:
                _multiplied(a + line * LINE, b + line * LINE, c + line * LINE, k, LINE, adds, zero)
        if whole < width:
            _multiplied(a + whole, b + whole, c + whole, k, width - whole, adds, zero)
        a, b, c = a + m[1], b + m[2], c + m[3]


@inlined
def strided(a: int, b: int, c: int, m: Loop, k: Loop, adds: int, zero: Any) -> None:
    for _ in range(m[0]):
        total = scalar(c, zero) if adds else zero
        for term in range(k[0]):
            rolled()
            total += scalar(a + term * k[1], zero) * scalar(b + term * k[2], zero)
        put(c, total)
        a, b, c = a + m[1], b + m[2], c + m[3]


@inlined
def add(a: int, b: int, c: int, width: int, zero: Any) -> None:
    one = splat(type(zero)(1))
    whole, rest = width & -LINE, width & (LINE - 1)
    for line in range(whole // LINE):
        n = line * LINE
        store(c + n, LINE, multiply_add(one, load(a + n, LINE, zero), load(b + n, LINE, zero)))
    if rest:
        store(c + whole, rest, multiply_add(one, load(a + whole, rest, zero), load(b + whole, rest, zero)))
