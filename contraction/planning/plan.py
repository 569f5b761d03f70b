"""Plans: straight-line programs of einsums and additions, which every back end runs."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import prod
from typing import Any, Literal, NamedTuple

import numpy as np

from contraction.network import Array, Shape
from contraction.planning.operations import Operation, operation


class Step(NamedTuple):
    """An einsum of one or two values, or the sum of two of one shape.

    Values are numbered: a plan's arrays first, then the result of each step. The letters of `equation`
    are the step's own.
    """

    kind: Literal["einsum", "add"]
    inputs: tuple[int, ...]
    equation: str
    shape: Shape
    flops: int


class Constant(NamedTuple):
    """An identity matrix, or else ones: what stands for an index that no array has."""

    shape: Shape

    @property
    def name(self) -> str:
        return "identity" if len(self.shape) == 2 else "ones"

    def build(self, dtype: np.dtype[Any]) -> Array:
        return np.eye(self.shape[0], dtype=dtype) if len(self.shape) == 2 else np.ones(self.shape, dtype)


@dataclass(frozen=True, eq=False)
class Plan:
    """Steps over arrays of the shapes `inputs`, then the `constants`. The last step gives the result."""

    inputs: tuple[Shape, ...]
    constants: tuple[Constant, ...]
    steps: tuple[Step, ...]

    def __getstate__(self) -> dict[str, Any]:
        # What is cached holds closures.
        return {"inputs": self.inputs, "constants": self.constants, "steps": self.steps}

    @cached_property
    def shape(self) -> Shape:
        return self.steps[-1].shape

    @cached_property
    def shapes(self) -> tuple[Shape, ...]:
        """The shape of every value."""
        return (
            *self.inputs,
            *[constant.shape for constant in self.constants],
            *[step.shape for step in self.steps],
        )

    @cached_property
    def flops(self) -> int:
        return sum([step.flops for step in self.steps])

    @cached_property
    def last_uses(self) -> list[list[int]]:
        """For each step, the values that no later step reads."""
        last = {value: position for position, step in enumerate(self.steps) for value in step.inputs}
        dead: list[list[int]] = [[] for _ in self.steps]
        for value, position in last.items():
            dead[position].append(value)
        return dead

    @cached_property
    def _operations(self) -> list[Operation]:
        shapes = self.shapes
        return [
            operation(step.equation, tuple([shapes[value] for value in step.inputs])) for step in self.steps
        ]

    @cached_property
    def peak(self) -> int:
        """The most numbers that `evaluate` holds at once, not counting the arrays it is given."""
        sizes = [0] * len(self.inputs) + [prod(shape) for shape in self.shapes[len(self.inputs) :]]
        first = len(sizes) - len(self.steps)
        held = most = sum(sizes[:first])
        for size, call, dead in zip(sizes[first:], self._operations, self.last_uses, strict=True):
            held += size
            most = max(most, held + call.spare)
            for value in dead:
                held -= sizes[value]
        return most

    @cached_property
    def _calls(self) -> list[tuple[Callable[..., Any], tuple[int, ...], list[int]]]:
        return self._paired([call.apply for call in self._operations])

    def _paired(
        self, functions: Iterable[Callable[..., Any]]
    ) -> list[tuple[Callable[..., Any], tuple[int, ...], list[int]]]:
        return list(zip(functions, [step.inputs for step in self.steps], self.last_uses, strict=True))

    def evaluate(self, values: list[Any], dtype: np.dtype[Any]) -> Any:
        """Runs on NumPy. `values` holds the arrays, all of `dtype`, and is used up."""
        if self.constants:
            values += [constant.build(dtype) for constant in self.constants]
        return _walk(self._calls, values)

    def run(self, einsum: Callable[..., Any], arrays: Sequence[Any]) -> Any:
        """Runs on any back end, by `einsum(equation, *values)` and `+`. `arrays` include the constants."""
        functions = [
            operator.add if step.kind == "add" else partial(einsum, step.equation) for step in self.steps
        ]
        return _walk(self._paired(functions), list(arrays))  # type: ignore[arg-type]


def _walk(calls: list[tuple[Callable[..., Any], tuple[int, ...], list[int]]], values: list[Any]) -> Any:
    for function, inputs, dead in calls:
        if len(inputs) == 2:
            values.append(function(values[inputs[0]], values[inputs[1]]))
        else:
            values.append(function(values[inputs[0]]))
        for value in dead:
            values[value] = None
    return values[-1]


def working_dtype(arrays: Iterable[Array]) -> np.dtype[Any]:
    """The type to compute in. Booleans count, and narrow types widen so as not to overflow."""
    dtype = np.result_type(*{array.dtype for array in arrays} or [np.float32])
    if dtype.kind in "biu":
        return np.dtype(np.int64)
    return np.promote_types(dtype, np.float32)
