"""Many networks with outputs of one shape, contracted together."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np

from contraction import stacking
from contraction.errors import ContractionError, MemoryLimitError, ShapeMismatchError
from contraction.network import Array, Network, Shape
from contraction.plan import working_dtype
from contraction.program import MEMORY_LIMIT, check_shapes, in_bytes
from contraction.tape import Tape

if TYPE_CHECKING:
    from contraction.native import Native

# Loading numba takes half a second. That is spent on a batch of so many steps that is made to be run again,
WORTH_KEEPING = 1_000
# and on a smaller one once it has done so many steps.
WORTH_LOADING = 20_000


class Batch:
    """Networks compiled to one tape. An error that a network causes has its position as `row`.

    The tape runs on a native kernel, unless it is small or `once` says that it will be evaluated only once.
    Then it runs on NumPy, and does not wait for numba.
    """

    def __init__(
        self, networks: Iterable[Network], memory_limit: int | None = None, *, once: bool = False
    ) -> None:
        self.networks = tuple(networks)
        tape = self._tape = Tape(MEMORY_LIMIT if memory_limit is None else memory_limit)
        shape: Shape | None = None
        for row, network in enumerate(self.networks):
            try:
                own = tape.add(network)
                if row and own != shape:
                    raise ShapeMismatchError(
                        f"the outputs differ in shape: {shape} in the first row, and {own} in row {row + 1}"
                    )
            except ContractionError as error:
                error.row = row
                raise
            shape = own
        tape.close()
        #: The distinct arrays of all the networks.
        self.weights: tuple[Array, ...] = tuple(tape.weights)
        self.dtype = working_dtype(self.weights)
        self.shape: Shape = (0, 0) if shape is None else (len(tape.starts) - 1, *shape)
        size = prod(self.shape) * self.dtype.itemsize
        if size > tape.memory_limit:
            raise MemoryLimitError(
                f"a batch's result of shape {self.shape} takes {in_bytes(size)}, "
                f"and the memory limit is {in_bytes(tape.memory_limit)}"
            )
        self._once = once
        self._steps = sum([len(plan.steps) for plan, _ in tape.calls])
        self._evaluations = 0
        self._natives: dict[np.dtype[Any], Native] = {}

    def __len__(self) -> int:
        return self.shape[0]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of shape {self.shape}: {self._steps:,} steps, {self.flops:,} FLOPs>"

    @cached_property
    def flops(self) -> int:
        return sum([plan.flops for plan, _ in self._tape.calls])

    @cached_property
    def _is_in_place(self) -> bool:
        """Whether the weights can be read as they are, with no conversion."""
        return all(weight.dtype == self.dtype and weight.flags.c_contiguous for weight in self.weights)

    def evaluate(self, weights: Sequence[Array] | None = None, threads: int | None = None) -> Array:
        """Does every contraction, and returns a new array with a row for each network.

        `weights` stands in for `self.weights`. `threads` defaults to OMP_NUM_THREADS, or else every core.
        """
        if threads is not None and threads < 1:
            raise ContractionError(f"threads must be 1 or more, not {threads}")
        dtype, arrays = self.dtype, self.weights
        if weights is not None:
            check_shapes(weights, [weight.shape for weight in self.weights])
            dtype, arrays = working_dtype(weights), tuple(weights)
        if weights is not None or not self._is_in_place:
            arrays = tuple([np.asarray(array, dtype, order="C") for array in arrays])
        out = np.empty(self.shape, dtype)
        self._evaluations += 1
        rows: Sequence[int] = range(len(self))
        if self._goes_native(dtype):
            from contraction.native import Native

            if dtype not in self._natives:
                self._natives[dtype] = Native(self._tape, dtype)
            self._natives[dtype].evaluate(arrays, out, threads or default_threads())
            rows = self._natives[dtype].others
        if rows:
            stacking.evaluate(self._tape, rows, arrays, out)
        return out

    def _goes_native(self, dtype: np.dtype[Any]) -> bool:
        if self._once or dtype not in (np.float32, np.float64):
            return False
        return self._steps >= WORTH_KEEPING or self._steps * self._evaluations >= WORTH_LOADING


def default_threads() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    if asked.isdecimal() and int(asked):
        return int(asked)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
