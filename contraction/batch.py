"""Many networks with outputs of one shape, contracted together."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np

from contraction.errors import ContractionError, MemoryLimitError, ShapeMismatchError
from contraction.network import Array, Network, Shape
from contraction.plan import working_dtype
from contraction.program import MEMORY_LIMIT, check_shapes, in_bytes
from contraction.tape import Tape

if TYPE_CHECKING:
    from contraction.native import Native

# What decides between NumPy and the native kernel, in seconds.
PATIENCE = 1.0  # About twice the time to load numba, which is loaded once NumPy has lost this much.
LINKING = 1e-3
LINKING_A_CALL = 1e-6
NUMPY_STEP = 1.2e-6
REREADING_A_NUMBER = 1e-10
# A batch made to be run again goes native from so many steps.
WORTH_KEEPING = 1_000


class Batch:
    """Networks compiled to one tape. An error that a network causes has its position as `row`.

    The tape runs on the native kernel where that repays loading it, and else on NumPy. `once` says that
    the batch will be evaluated only once.
    """

    _lost_to_numpy = 0.0  # Seconds that this process has spent on tapes that the kernel could have run.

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
        if self._goes_native(dtype):
            from contraction.native import Native

            if dtype not in self._natives:
                self._natives[dtype] = Native(self._tape, dtype)
            self._natives[dtype].evaluate(arrays, out, threads or default_threads())
            self._interpret(self._natives[dtype].others, arrays, out)
        else:
            self._interpret(range(len(self)), arrays, out)
            Batch._lost_to_numpy += self._numpy_overhead
        return out

    @cached_property
    def _numpy_overhead(self) -> float:
        """Roughly the seconds that the kernel saves: it has no interpreter, and reads a weight once."""
        reread = self.flops // 2 - sum([weight.size for weight in self.weights])
        return self._steps * NUMPY_STEP + max(reread, 0) * REREADING_A_NUMBER

    def _goes_native(self, dtype: np.dtype[Any]) -> bool:
        if dtype not in (np.float32, np.float64) or not self._steps:
            return False
        if dtype in self._natives or (self._steps >= WORTH_KEEPING and not self._once):
            return True
        lost = self._numpy_overhead
        if lost * self._evaluations < LINKING + LINKING_A_CALL * len(self._tape.calls):
            return False
        return "contraction.kernel" in sys.modules or Batch._lost_to_numpy + lost > PATIENCE

    def _interpret(self, rows: Sequence[int], weights: Sequence[Array], out: Array) -> None:
        if not rows:
            return
        calls, starts, dtype = self._tape.calls, self._tape.starts, out.dtype
        # A subclass such as numpy.memmap would slow every step.
        values = list(map(np.asarray, weights))
        for row in rows:
            for plan, inputs in calls[starts[row] : starts[row + 1]]:
                values.append(plan.evaluate([values[value] for value in inputs], dtype))
            out[row, ...] = values[-1]
            del values[len(weights) :]


def default_threads() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    if asked.isdecimal() and int(asked):
        return int(asked)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
