"""Runs schedules on NumPy. The calls of a run are stacked, and done as one.

Small arrays are copied into the stack. A large one is not: calls stack only if they share it, and then one
matrix product reads it for them all.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from math import prod
from typing import Any

import numpy as np

from contraction.compiled import Ints
from contraction.network import Array, Shape
from contraction.planning.operations import operation
from contraction.planning.plan import Plan
from contraction.planning.planner import STACK_LETTER
from contraction.planning.schedule import Schedule
from contraction.planning.tape import LARGE, WIDEST_NUMBER, Tape

COPIED = 1024  # The most numbers in a matrix or higher tensor that is worth copying into a stack.
FEWEST, MOST = 5, 256  # Calls in a stack.


def most_held(memory_limit: int) -> int:
    """How many numbers the results of one schedule may hold. One stack may hold as many again."""
    return min(4 * LARGE, memory_limit // WIDEST_NUMBER // 2)


def evaluate(
    tape: Tape, schedules: Iterable[Schedule], weights: Sequence[Array], out: Array, memory_limit: int
) -> None:
    """Fills the schedules' rows of `out`. The weights are of its type."""
    # The result of call k is at ~k. A subclass such as numpy.memmap would slow every step.
    values: list[Any] = [*map(np.asarray, weights), *[None] * len(tape.plan_of)]
    for schedule in schedules:
        for plan, calls in schedule.each_run(tape):
            results = run(plan, tape.inputs_of(calls), values.__getitem__, out.dtype, memory_limit)
            for call, result in zip(calls.tolist(), results, strict=True):
                values[~call] = result
        for row, value in zip(schedule.rows.tolist(), tape.results[schedule.rows].tolist(), strict=True):
            out[row, ...] = values[value]
        for call in schedule.calls.tolist():
            values[~call] = None


def run(
    plan: Plan, inputs: Ints, value_of: Callable[[int], Any], dtype: np.dtype[Any], memory_limit: int
) -> Iterator[Any]:
    """The result of the plan on each row of `inputs`."""
    lanes = _lanes(plan, inputs, memory_limit) if len(inputs) >= FEWEST else 1
    for start in range(0, len(inputs), lanes) if lanes >= FEWEST else ():
        columns = inputs[start : start + lanes].T.tolist()
        arrays = [
            value_of(own[0]) if own.count(own[0]) == len(own) else np.array(list(map(value_of, own)), dtype)
            for own in columns
        ]
        result = plan.run(_stacked_einsum, [*arrays, *[constant.build(dtype) for constant in plan.constants]])
        yield from np.broadcast_to(result, (min(lanes, len(inputs) - start), *plan.shape))
    for own in inputs.tolist() if lanes < FEWEST else ():
        yield plan.evaluate(list(map(value_of, own)), dtype)


def _lanes(plan: Plan, inputs: Ints, memory_limit: int) -> int:
    """How many of the calls to stack at a time."""
    differing = [plan.inputs[place] for place in np.flatnonzero((inputs != inputs[0]).any(axis=0))]
    if any(len(shape) > 1 and prod(shape) > COPIED for shape in differing):
        return 1
    return min(MOST, most_held(memory_limit) // (2 * plan.peak + sum(map(prod, differing)) + 1))


def _stacked_einsum(equation: str, *arrays: Any) -> Any:
    return _stacked(equation, tuple(map(np.shape, arrays)))(*arrays)


@lru_cache(4096)
def _stacked(equation: str, shapes: tuple[Shape, ...]) -> Callable[..., Any]:
    """A step in which an array with one axis too many is a stack."""
    given, output = equation.split("->")
    inputs = [
        STACK_LETTER * (len(shape) - len(axes)) + axes
        for axes, shape in zip(given.split(","), shapes, strict=True)
    ]
    output = STACK_LETTER + output if STACK_LETTER in "".join(inputs) else output
    if len(inputs[0]) >= len(inputs[-1]):
        return operation(f"{','.join(inputs)}->{output}", shapes).apply
    swapped = operation(f"{inputs[1]},{inputs[0]}->{output}", shapes[::-1]).apply
    return lambda left, right: swapped(right, left)
