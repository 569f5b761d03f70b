"""Runs a tape on NumPy. Calls of one plan that are ready together are stacked, and done as one.

Small arrays are copied into the stack. A large one is not: calls stack only if they share it, and then one
matrix product reads it for them all.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from math import prod
from typing import Any

import numpy as np

from contraction.network import Array, Shape
from contraction.planning.operations import operation
from contraction.planning.plan import Plan
from contraction.planning.planner import STACK_LETTER
from contraction.planning.tape import LARGE, WIDEST_NUMBER, Tape
from contraction.planning.wiring import Call

COPIED = 1024  # The most numbers in a matrix or higher tensor that is worth copying into a stack.
FEWEST, MOST = 5, 256  # Calls in a stack.
# Sorting calls into stacks pays only if they average more steps or more FLOPs than these.
STEPS_A_CALL, FLOPS_A_CALL = 3, 20_000


def evaluate(tape: Tape, rows: Sequence[int], weights: Sequence[Array], out: Array) -> None:
    """Fills those rows of `out`. The weights are of its type."""
    # A subclass such as numpy.memmap would slow every step.
    weights = list(map(np.asarray, weights))
    for part in _parts(tape, rows):
        calls = [call for row in part for call in tape.calls[tape.starts[row] : tape.starts[row + 1]]]
        flops = steps = 0
        for plan, count in Counter([plan for plan, _ in calls]).items():
            flops, steps = flops + count * plan.flops, steps + count * len(plan.steps)
        is_worth_stacking = steps > STEPS_A_CALL * len(calls) or flops > FLOPS_A_CALL * len(calls)
        # The result of call k follows the weights, and a call's inputs count back from its own place.
        values = (_in_stacks if is_worth_stacking else _in_turn)(calls, list(weights), out.dtype)
        place = len(weights) - 1
        for row in part:
            place += tape.starts[row + 1] - tape.starts[row]
            out[row, ...] = values[place]


def _in_turn(calls: list[Call], values: list[Any], dtype: np.dtype[Any]) -> list[Any]:
    for plan, inputs in calls:
        values.append(plan.evaluate([values[value] for value in inputs], dtype))
    return values


def _in_stacks(calls: list[Call], values: list[Any], dtype: np.dtype[Any]) -> list[Any]:
    first = len(values)
    values += [None] * len(calls)
    for plan, places in _stacks(calls, first):
        inputs = [calls[place - first][1] for place in places]
        if len(places) >= FEWEST:
            for place, result in zip(places, _together(plan, places, inputs, values, dtype), strict=True):
                values[place] = result
            continue
        for place, own in zip(places, inputs, strict=True):
            values[place] = plan.evaluate(
                [values[value if value >= 0 else place + value] for value in own], dtype
            )
    return values


def _parts(tape: Tape, rows: Sequence[int]) -> Iterator[Sequence[int]]:
    """Runs of networks whose calls can all be held at once."""
    most = min(4 * LARGE, tape.memory_limit // WIDEST_NUMBER)
    start = held = 0
    for stop, row in enumerate(rows):
        held += tape.held[row]
        if held > most and stop > start:
            yield rows[start:stop]
            start, held = stop, tape.held[row]
    yield rows[start:]


def _stacks(calls: list[Call], first: int) -> Iterator[tuple[Plan, list[int]]]:
    """The calls' places, counted from `first`, in groups that each come after those they need."""
    uncopied = cache(_uncopied)
    heights: list[int] = []
    groups: dict[tuple[Any, ...], list[int]] = {}
    for place, (plan, inputs) in enumerate(calls, first):
        height = 0
        for value in inputs:
            if value < 0 and heights[value] >= height:
                height = heights[value] + 1
        heights.append(height)
        key: tuple[Any, ...] = height, plan
        for position in uncopied(plan):
            key += (inputs[position] if inputs[position] >= 0 else place,)
        groups.setdefault(key, []).append(place)
    for key in sorted(groups, key=lambda key: key[0]):
        for start in range(0, len(groups[key]), MOST):
            yield key[1], groups[key][start : start + MOST]


def _uncopied(plan: Plan) -> tuple[int, ...]:
    """The positions of the inputs that calls must share in order to stack."""
    return tuple(k for k, shape in enumerate(plan.inputs) if len(shape) > 1 and prod(shape) > COPIED)


def _together(
    plan: Plan, places: list[int], inputs: list[tuple[int, ...]], values: list[Any], dtype: np.dtype[Any]
) -> Array:
    arrays = []
    for column in zip(*inputs, strict=True):
        if column[0] >= 0 and column.count(column[0]) == len(column):
            arrays.append(values[column[0]])
        else:
            own = [
                values[value if value >= 0 else place + value]
                for place, value in zip(places, column, strict=True)
            ]
            arrays.append(np.array(own, dtype))
    result = plan.run(_stacked_einsum, [*arrays, *[constant.build(dtype) for constant in plan.constants]])
    return np.broadcast_to(result, (len(places), *plan.shape))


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
