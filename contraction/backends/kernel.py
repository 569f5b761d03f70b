"""The native interpreter of instructions. Only `contraction.compiled` imports it: it loads numba.

Addresses, strides and widths are in bytes, and `zero` gives the type of the numbers. A loop is a tuple of
its length and the strides of a, b and c.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numba import njit

from contraction.backends.instructions import COLUMNS
from contraction.backends.loops import ADD, DOT, LINE, PRODUCT, SPREAD
from contraction.backends.simd import lane_sum, load, multiply_add, put, scalar, splat, store
from contraction.compiled import Pointer

Loop: TypeAlias = tuple[int, int, int, int]


_inlined = njit(forceinline=True, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)


@_inlined
def _four_spreads(a: int, b: int, c: int, m: Loop, k: Loop, size: int, adds: int, zero: Any) -> None:
    """Four vectors of c at once, so that their additions overlap."""
    _, da, db, dc = m
    c0 = c1 = c2 = c3 = splat(zero)
    if adds:
        c0, c1 = load(c, size, zero), load(c + dc, size, zero)
        c2, c3 = load(c + 2 * dc, size, zero), load(c + 3 * dc, size, zero)
    for _ in range(k[0]):
        c0 = multiply_add(splat(scalar(a, zero)), load(b, size, zero), c0)
        c1 = multiply_add(splat(scalar(a + da, zero)), load(b + db, size, zero), c1)
        c2 = multiply_add(splat(scalar(a + 2 * da, zero)), load(b + 2 * db, size, zero), c2)
        c3 = multiply_add(splat(scalar(a + 3 * da, zero)), load(b + 3 * db, size, zero), c3)
        a, b = a + k[1], b + k[2]
    store(c, size, c0)
    store(c + dc, size, c1)
    store(c + 2 * dc, size, c2)
    store(c + 3 * dc, size, c3)


@_inlined
def _column(a: int, b: int, c: int, m: Loop, k: Loop, size: int, adds: int, zero: Any) -> None:
    """One vector of each row of c."""
    for _ in range(m[0] >> 2):
        _four_spreads(a, b, c, m, k, size, adds, zero)
        a, b, c = a + 4 * m[1], b + 4 * m[2], c + 4 * m[3]
    for _ in range(m[0] & 3):
        total = load(c, size, zero) if adds else splat(zero)
        for term in range(k[0]):
            total = multiply_add(
                splat(scalar(a + term * k[1], zero)), load(b + term * k[2], size, zero), total
            )
        store(c, size, total)
        a, b, c = a + m[1], b + m[2], c + m[3]


@_inlined
def _spread(a: int, b: int, c: int, m: Loop, k: Loop, width: int, adds: int, zero: Any) -> None:
    wide, whole = width & -(4 * LINE), width & -LINE
    if wide:
        along = (4, 0, LINE, LINE)
        for row in range(m[0]):
            for n in range(0, wide, 4 * LINE):
                _four_spreads(
                    a + row * m[1], b + row * m[2] + n, c + row * m[3] + n, along, k, LINE, adds, zero
                )
    for n in range(wide, whole, LINE):
        _column(a, b + n, c + n, m, k, LINE, adds, zero)
    if whole < width:
        _column(a, b + whole, c + whole, m, k, width - whole, adds, zero)


@_inlined
def _dot(a: int, b: int, c: int, m: Loop, width: int, adds: int, zero: Any) -> None:
    """Two rows at once. An odd last row is done twice over."""
    whole, rest = width & -LINE, width & (LINE - 1)
    for row in range(0, m[0], 2):
        _, da, db, dc = m if row + 1 < m[0] else (0, 0, 0, 0)
        c0 = c1 = splat(zero)
        for n in range(whole // LINE):
            at = n * LINE
            c0 = multiply_add(load(a + at, LINE, zero), load(b + at, LINE, zero), c0)
            c1 = multiply_add(load(a + da + at, LINE, zero), load(b + db + at, LINE, zero), c1)
        if rest:
            c0 = multiply_add(load(a + whole, rest, zero), load(b + whole, rest, zero), c0)
            c1 = multiply_add(load(a + da + whole, rest, zero), load(b + db + whole, rest, zero), c1)
        first, second = lane_sum(c0), lane_sum(c1)
        if adds:
            first, second = first + scalar(c, zero), second + scalar(c + dc, zero)
        put(c, first)
        put(c + dc, second)
        a, b, c = a + 2 * da, b + 2 * db, c + 2 * dc


@_inlined
def _product(a: int, b: int, c: int, m: Loop, k: Loop, width: int, adds: int, zero: Any) -> None:
    for _ in range(m[0]):
        for n in range(0, width, LINE):
            size = min(width - n, LINE)
            total = load(c + n, size, zero) if adds else splat(zero)
            for term in range(k[0]):
                total = multiply_add(
                    load(a + term * k[1] + n, size, zero), load(b + term * k[2] + n, size, zero), total
                )
            store(c + n, size, total)
        a, b, c = a + m[1], b + m[2], c + m[3]


@_inlined
def _strided(a: int, b: int, c: int, m: Loop, k: Loop, adds: int, zero: Any) -> None:
    for _ in range(m[0]):
        total = scalar(c, zero) if adds else zero
        for term in range(k[0]):
            total += scalar(a + term * k[1], zero) * scalar(b + term * k[2], zero)
        put(c, total)
        a, b, c = a + m[1], b + m[2], c + m[3]


@_inlined
def _add(a: int, b: int, c: int, width: int, zero: Any) -> None:
    one = splat(type(zero)(1))
    for n in range(0, width, LINE):
        size = min(width - n, LINE)
        store(c + n, size, multiply_add(one, load(a + n, size, zero), load(b + n, size, zero)))


@_inlined
def _execute(
    first: int, last: int, runs: Any, references: Any, instructions: Any, arena: int, zero: Any, item: int
) -> None:
    """Does each instruction of a run's routine for a few of its calls, then the next instruction."""
    for run in range(first, last):
        run *= 6
        stride, lanes = runs[run + 2], runs[run + 5]
        start = runs[run]
        while start < runs[run + 1]:
            stop = min(start + lanes * stride, runs[run + 1])
            for at in range(runs[run + 3], runs[run + 4]):
                row = at * COLUMNS
                code, width, adds = instructions[row], instructions[row + 1] * item, instructions[row + 2]
                m, k = _loop(instructions, row + 9), _loop(instructions, row + 13)
                call = start
                while call < stop:
                    a = _address(references, call, instructions, row + 3, arena)
                    b = _address(references, call, instructions, row + 5, arena)
                    c = _address(references, call, instructions, row + 7, arena)
                    call += stride
                    if code == SPREAD:
                        _spread(a, b, c, m, k, width, adds, zero)
                    elif code == DOT:
                        _dot(a, b, c, m, k[0] * item, adds, zero)
                    elif code == ADD:
                        _add(a, b, c, width, zero)
                    elif code == PRODUCT:
                        _product(a, b, c, m, k, width, adds, zero)
                    else:
                        _strided(a, b, c, m, k, adds, zero)
            start = stop


@_inlined
def _loop(instructions: Any, at: int) -> Loop:
    return instructions[at], instructions[at + 1], instructions[at + 2], instructions[at + 3]


@_inlined
def _address(references: Any, call: int, instructions: Any, at: int, arena: int) -> int:
    reference = references[call + instructions[at]]
    return (reference if reference >= 0 else arena + ~reference) + instructions[at + 1]


def execute_f(
    first: int, last: int, runs: Pointer, references: Pointer, instructions: Pointer, arena: int
) -> int:
    _execute(first, last, runs, references, instructions, arena, np.float32(0), 4)
    return 0


def execute_d(
    first: int, last: int, runs: Pointer, references: Pointer, instructions: Pointer, arena: int
) -> int:
    _execute(first, last, runs, references, instructions, arena, np.float64(0), 8)
    return 0
