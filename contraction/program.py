"""The program for one network: planned, costed and checked against the memory limit before it runs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any

import numpy as np

from contraction.errors import TOO_DEEP, ContractionError, MemoryLimitError
from contraction.limits import MEMORY_LIMIT
from contraction.network import Array, Network, Operand, Shape, Sum
from contraction.planning.form import describe, leaves
from contraction.planning.paths import linear_path
from contraction.planning.plan import Plan, Step, working_dtype
from contraction.planning.planner import Layout, plan_within


@dataclass(frozen=True, eq=False)
class Unbuilt:
    """A sum among a program's operands. `numpy.asarray` builds it."""

    sum: Sum
    shape: Shape

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        axes = tuple(range(len(self.shape)))
        built = Program(Network((self.sum,), (axes,), axes, sizes=tuple(enumerate(self.shape)))).evaluate()
        return np.asarray(built, dtype)


class Program:
    """A network, simplified and planned. Raises `MemoryLimitError` if it needs over `memory_limit` bytes.

    `equation`, `operands`, `names` and `path` state the flat network as opt_einsum takes it; a sum is one
    operand there. `arrays`, `array_names` and `steps` state what runs, with sums taken term by term.
    `source` is the network as it was given.
    """

    def __init__(self, network: Operand, memory_limit: int | None = None) -> None:
        self.source, self._limit = network, MEMORY_LIMIT if memory_limit is None else memory_limit
        self._check()

    def _check(self) -> None:
        if self.peak_bytes > self._limit:
            cause = self._largest_copy() if 2 * self._copied > self.peak_bytes else self._largest_step()
            raise MemoryLimitError(
                f"{cause}: that takes {in_bytes(self.peak_bytes)} at the peak, "
                f"and the memory limit is {in_bytes(self._limit)}"
            )

    @cached_property
    def _weights(self) -> tuple[Array, ...]:
        return describe(self.source)[1]

    @cached_property
    def dtype(self) -> np.dtype[Any]:
        return working_dtype(self._weights)

    @cached_property
    def _copied(self) -> int:
        return copied_bytes(self._weights, self.dtype)

    @cached_property
    def _planned(self) -> tuple[Layout, Plan]:
        try:
            return plan_within(
                describe(self.source)[0], max(self._limit - self._copied, 0) // self.dtype.itemsize
            )
        except RecursionError:
            raise ContractionError(TOO_DEEP) from None

    @property
    def _layout(self) -> Layout:
        return self._planned[0]

    @property
    def plan(self) -> Plan:
        return self._planned[1]

    @property
    def peak_bytes(self) -> int:
        return self.plan.peak * self.dtype.itemsize + self._copied

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.plan.steps

    @property
    def shape(self) -> Shape:
        return self.plan.shape

    @property
    def flops(self) -> int:
        """Counted as opt_einsum does: the product of each step's sizes, doubled if the step sums."""
        return self.plan.flops

    @cached_property
    def arrays(self) -> tuple[Array, ...]:
        """What the steps read: the network's arrays, once for each use, then any constants."""
        return (*self._weights, *[constant.build(self.dtype) for constant in self.plan.constants])

    @cached_property
    def array_names(self) -> tuple[str, ...]:
        own = [name for _, name in leaves(self.source, within_sums=True)]
        return (*own, *[constant.name for constant in self.plan.constants])

    @cached_property
    def network(self) -> Network:
        """The flat network: no nesting but sums, no identities, and no index twice in the output."""
        layout = self._layout
        parts = [*leaves(self.source, within_sums=False)]
        parts += [(constant.build(self.dtype), constant.name) for constant in layout.constants]
        operands, names = zip(*parts, strict=True)
        return Network(operands, layout.indices, layout.output, names, tuple(enumerate(layout.sizes)))

    @cached_property
    def operands(self) -> tuple[Any, ...]:
        sizes = self._layout.sizes
        return tuple(
            Unbuilt(operand, tuple(sizes[index] for index in axes)) if isinstance(operand, Sum) else operand
            for operand, axes in zip(self.network.operands, self.network.indices, strict=True)
        )

    @property
    def names(self) -> tuple[str, ...]:
        return self.network.names

    @cached_property
    def equation(self) -> str:
        from opt_einsum import get_symbol

        number: dict[int, int] = {}
        *inputs, output = (
            "".join(get_symbol(number.setdefault(index, len(number))) for index in axes)
            for axes in (*self._layout.indices, self._layout.output)
        )
        return f"{','.join(inputs)}->{output}"

    @cached_property
    def path(self) -> list[tuple[int, ...]]:
        return linear_path(self._layout.order, len(self._layout.indices))

    def evaluate(self, arrays: Sequence[Array] | None = None) -> Array:
        """The result, as a new array. `arrays` stands in for `self.arrays`."""
        if arrays is None:
            weights, dtype = self._weights, self.dtype
        else:
            arrays = [np.asarray(array) for array in arrays]
            check_shapes(arrays, self.plan.shapes[: -len(self.steps)])
            weights, dtype = tuple(arrays[: len(self._weights)]), working_dtype(arrays)
        distinct = {id(array): array for array in weights}
        converted = {key: np.asarray(array, dtype, order="C") for key, array in distinct.items()}
        return np.asarray(self.plan.evaluate([converted[id(array)] for array in weights], dtype), dtype)

    def run(self, einsum: Callable[..., Any], arrays: Sequence[Any] | None = None) -> Any:
        """Does the steps with `einsum(equation, *values)` and `+`, on `arrays` in place of `self.arrays`."""
        return self.plan.run(einsum, self.arrays if arrays is None else arrays)

    def _largest_step(self) -> str:
        """Says what the largest result is, and which operand it grew from."""
        shapes, weights = self.plan.shapes, len(self._weights)
        first = len(shapes) - len(self.steps)
        sources = list(range(first))
        for step in self.steps:
            nearest = max(step.inputs, key=lambda value: (sources[value] < weights, prod(shapes[value])))
            sources.append(sources[nearest])
        largest = max(range(first, len(shapes)), key=lambda value: prod(shapes[value]))
        source = sources[largest]
        return f"contracting {self._described(source)} makes a tensor of shape {shapes[largest]}"

    def _largest_copy(self) -> str:
        sizes = [copied_bytes([array], self.dtype) for array in self._weights]
        return f"{self._described(sizes.index(max(sizes)))} must be copied to {self.dtype} in C order"

    def _described(self, array: int) -> str:
        name = repr(self.array_names[array]) if self.array_names[array] else f"array {array}"
        return f"{name} of shape {self.plan.shapes[array]}"

    def __str__(self) -> str:
        first = len(self.array_names)
        labels = [name or f"array {value}" for value, name in enumerate(self.array_names)]
        labels += [f"#{position + 1}" for position in range(len(self.steps))]
        rows = [("step", "inputs", "equation", "shape", "FLOPs")]
        for value, step in enumerate(self.steps, first):
            inputs = ", ".join(labels[read] for read in step.inputs)
            shape = "×".join(map(str, step.shape)) or "scalar"
            rows.append((labels[value], inputs, step.equation, shape, f"{step.flops:,}"))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join([*map(str.ljust, row[:-1], widths), row[-1].rjust(widths[-1])]) for row in rows]
        return "\n".join([*lines, f"{self.flops:,} FLOPs, {in_bytes(self.peak_bytes)} at the peak"])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of shape {self.shape}: {len(self.steps)} steps, {self.flops:,} FLOPs>"


def copied_bytes(arrays: Sequence[Array], dtype: np.dtype[Any]) -> int:
    """The size of the copies that a run makes of arrays of another type or order."""
    sizes = {
        id(array): array.size for array in arrays if array.dtype != dtype or not array.flags.c_contiguous
    }
    return sum(sizes.values()) * dtype.itemsize


def check_shapes(arrays: Sequence[Array], shapes: Sequence[Shape]) -> None:
    if len(arrays) != len(shapes):
        raise ContractionError(f"expected {len(shapes)} arrays, and got {len(arrays)}")
    for position, (array, shape) in enumerate(zip(arrays, shapes, strict=True)):
        if array.shape != shape:
            raise ContractionError(f"array {position} has shape {array.shape}, and the plan is for {shape}")


def in_bytes(count: int) -> str:
    """A size for people to read, such as "1.5 MiB"."""
    units = ("bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB")
    power = max(int(count).bit_length() - 1, 0) // 10
    if power >= len(units):
        return f"over 2^{int(count).bit_length() - 1} bytes"
    return f"{count / 1024**power:.4g} {units[power]}"
