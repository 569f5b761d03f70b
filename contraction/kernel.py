"""The native interpreter of instructions, and their scheduler. Importing this module loads numba."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from numba import njit

from contraction.instructions import ADD, DOT, LINE, PRODUCT, SPREAD
from contraction.network import Array
from contraction.simd import lane_sum, load, multiply_add, put, scalar, splat, store


def _compiled(function: Callable[..., Any]) -> Any:
    """Caches beside this file or else in the user's cache. With neither to write to, compiles each time."""
    options = {"nogil": True, "error_model": "numpy"}
    try:
        return njit(cache=True, **options)(function)
    except RuntimeError:
        return njit(**options)(function)


_inlined = njit(forceinline=True, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)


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
    """Four vectors of c at once, so that their additions overlap. `kept` bytes of each are added to."""
    c0, c1 = load(c, kept, zero), load(c + dc, kept, zero)
    c2, c3 = load(c + 2 * dc, kept, zero), load(c + 3 * dc, kept, zero)
    for _ in range(k):
        c0 = multiply_add(splat(scalar(a, zero)), load(b, size, zero), c0)
        c1 = multiply_add(splat(scalar(a + da, zero)), load(b + db, size, zero), c1)
        c2 = multiply_add(splat(scalar(a + 2 * da, zero)), load(b + 2 * db, size, zero), c2)
        c3 = multiply_add(splat(scalar(a + 3 * da, zero)), load(b + 3 * db, size, zero), c3)
        a += ka
        b += kb
    store(c, size, c0)
    store(c + dc, size, c1)
    store(c + 2 * dc, size, c2)
    store(c + 3 * dc, size, c3)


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
            total = load(c + row * mc + n, adds * size, zero)
            for term in range(k):
                factor = splat(scalar(a + row * ma + term * ka, zero))
                total = multiply_add(factor, load(b + row * mb + term * kb + n, size, zero), total)
            store(c + row * mc + n, size, total)


@_inlined
def _dot(a: int, b: int, c: int, m: int, ma: int, mb: int, mc: int, width: int, adds: int, zero: Any) -> None:
    whole = width & -LINE
    for _ in range(m):
        total = splat(zero)
        for n in range(0, whole, LINE):
            total = multiply_add(load(a + n, LINE, zero), load(b + n, LINE, zero), total)
        if whole < width:
            total = multiply_add(
                load(a + whole, width - whole, zero), load(b + whole, width - whole, zero), total
            )
        put(c, lane_sum(scalar(c, zero) if adds else zero, total))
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
                    one = splat(type(zero)(1))
                    for n in range(0, width, LINE):
                        size = min(width - n, LINE)
                        store(
                            c + n,
                            size,
                            multiply_add(one, load(a + n, size, zero), load(b + n, size, zero)),
                        )
                elif code == PRODUCT:
                    for row in range(m):
                        for n in range(0, width, LINE):
                            size = min(width - n, LINE)
                            total = load(c + row * mc + n, adds * size, zero)
                            for term in range(k):
                                left = load(a + row * ma + term * ka + n, size, zero)
                                total = multiply_add(
                                    left, load(b + row * mb + term * kb + n, size, zero), total
                                )
                            store(c + row * mc + n, size, total)
                else:
                    for row in range(m):
                        number = scalar(c + row * mc, zero) if adds else zero
                        for term in range(k):
                            number += scalar(a + row * ma + term * ka, zero) * scalar(
                                b + row * mb + term * kb, zero
                            )
                        put(c + row * mc, number)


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
