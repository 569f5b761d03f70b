"""The native interpreter of instructions. Only `contraction.compiled` imports it: it loads numba."""

from __future__ import annotations

from typing import Any

import numpy as np

from contraction.backends.arithmetic import Loop, add, dot, inlined, product, spread, strided
from contraction.backends.loops import ADD, COLUMNS, DOT, LINE, PRODUCT, SPREAD
from contraction.backends.simd import prefetch
from contraction.compiled import Pointer


@inlined
def _execute(
    first: int, last: int, runs: Any, references: Any, instructions: Any, arena: int, zero: Any, item: int
) -> int:
    """Does each instruction of a run's routine for a few of its calls, then the next instruction.

    `linker.link` describes `runs` and `references`, and `loops.COLUMNS` an instruction.
    Returns the first run that has no instructions, or else `last`.
    """
    for number in range(first, last):
        run = 6 * number
        if runs[run + 3] == runs[run + 4]:
            return number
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
                    if at == runs[run + 3]:
                        _fetch(references[call + stride - 1])
                    is_cold = (
                        call == start
                        or references[call + instructions[row + 5]]
                        != references[call - stride + instructions[row + 5]]
                    )
                    call += stride
                    if code == SPREAD:
                        spread(a, b, c, m, k, width, adds, is_cold, zero)
                    elif code == DOT:
                        dot(a, b, c, m, k[0] * item, adds, zero)
                    elif code == ADD:
                        add(a, b, c, width, zero)
                    elif code == PRODUCT:
                        product(a, b, c, m, k, width, adds, zero)
                    else:
                        strided(a, b, c, m, k, adds, zero)
            start = stop
    return last


@inlined
def _fetch(weight: int) -> None:
    """Asks for the start of a weight that is about to be read."""
    if weight >= 0:
        for line in range(16):
            prefetch(weight + line * LINE)


@inlined
def _loop(instructions: Any, at: int) -> Loop:
    return instructions[at], instructions[at + 1], instructions[at + 2], instructions[at + 3]


@inlined
def _address(references: Any, call: int, instructions: Any, at: int, arena: int) -> int:
    reference = references[call + instructions[at]]
    return (reference if reference >= 0 else arena + ~reference) + instructions[at + 1]


def execute_f(
    first: int, last: int, runs: Pointer, references: Pointer, instructions: Pointer, arena: int
) -> int:
    return _execute(first, last, runs, references, instructions, arena, np.float32(0), 4)


def execute_d(
    first: int, last: int, runs: Pointer, references: Pointer, instructions: Pointer, arena: int
) -> int:
    return _execute(first, last, runs, references, instructions, arena, np.float64(0), 8)
