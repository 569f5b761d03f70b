"""Many networks with outputs of one shape, contracted together."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np

from contraction import compiled
from contraction.backends import numpy as on_numpy
from contraction.errors import ContractionError, MemoryLimitError
from contraction.limits import MEMORY_LIMIT
from contraction.network import Array, Network, Shape
from contraction.planning.graph import Graph, graph_of
from contraction.planning.plan import working_dtype
from contraction.planning.schedule import Schedule, Scheduler
from contraction.planning.tape import write_tape
from contraction.program import check_shapes, copied_bytes, in_bytes

if TYPE_CHECKING:
    from contraction.backends.native import Native

# A batch of so many steps, which is made to be run again, goes to the kernel from its first evaluation.
WORTH_KEEPING = 1_000
# With fewer operands, a single evaluation on NumPy is over before the kernel's has been linked.
FEWEST_OPERANDS = 100


class Batch:
    """Networks compiled to one tape. An error that a network causes has its position as `row`.

    The tape runs on a native kernel, once the process has had enough work to be worth loading that, and
    until then on NumPy. `once` says that it will be evaluated only once.
    """

    def __init__(
        self, networks: Iterable[Network], memory_limit: int | None = None, *, once: bool = False
    ) -> None:
        self.networks = tuple(networks)
        self._compile(graph_of(self.networks), memory_limit, once)

    def _compile(self, graph: Graph, memory_limit: int | None, once: bool) -> None:
        self._memory_limit = limit = MEMORY_LIMIT if memory_limit is None else memory_limit
        # Rows that only repeat a few operands come to few calls.
        self._once, self._uses = once, min(len(graph.uses), FEWEST_OPERANDS * len(graph.templates))
        self._natively = compiled.is_worthwhile(self._uses) and self._uses >= FEWEST_OPERANDS
        tape = self.tape = write_tape(graph, limit, self._natively)
        #: The distinct arrays of all the networks.
        self.weights: tuple[Array, ...] = tape.weights
        self.dtype = working_dtype(self.weights)
        self.shape: Shape = (0, 0) if tape.shape is None else (len(tape.results), *tape.shape)
        self._copied = copied_bytes(self.weights, self.dtype)
        size = prod(self.shape) * self.dtype.itemsize + self._copied
        if size > limit:
            copies = f", with copies of its weights as {self.dtype} in C order," if self._copied else ""
            raise MemoryLimitError(
                f"a batch's result of shape {self.shape}{copies} takes {in_bytes(size)}, "
                f"and the memory limit is {in_bytes(limit)}"
            )
        self._natives: dict[np.dtype[Any], Native] = {}

    def __len__(self) -> int:
        return self.shape[0]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of shape {self.shape}: {self._steps:,} steps, {self.flops:,} FLOPs>"

    @property
    def flops(self) -> int:
        """Work that several rows share is counted once."""
        return sum([count * plan.flops for plan, count in zip(self.tape.plans, self._calls, strict=True)])

    @cached_property
    def _steps(self) -> int:
        return sum(
            [count * len(plan.steps) for plan, count in zip(self.tape.plans, self._calls, strict=True)]
        )

    @cached_property
    def _calls(self) -> list[int]:
        """By plan."""
        needed = self._scheduler().needed(np.arange(len(self)))
        return np.bincount(self.tape.plan_of[needed], minlength=len(self.tape.plans)).tolist()

    @cached_property
    def _numpy_parts(self) -> list[Schedule]:
        return self._scheduler().parts(on_numpy.most_held(self._memory_limit))

    def _scheduler(self) -> Scheduler:
        return Scheduler(self.tape, self._natively and compiled.is_enabled(), on_numpy.COPIED + 1)

    def __getstate__(self) -> dict[str, Any]:
        # A linked tape holds the addresses of this batch's weights, which a copy must not read.
        return self.__dict__ | {"_natives": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._copied = copied_bytes(self.weights, self.dtype)

    def evaluate(self, weights: Sequence[Array] | None = None, threads: int | None = None) -> Array:
        """Does every contraction, and returns a new array with a row for each network.

        `weights` stands in for `self.weights`. `threads` defaults to OMP_NUM_THREADS, or else every core;
        it applies to the native kernel, and NumPy has BLAS's threads.
        """
        if threads is not None and threads < 1:
            raise ContractionError(f"threads must be 1 or more, not {threads}")
        dtype, arrays = self.dtype, self.weights
        if weights is not None:
            arrays = tuple([np.asarray(array) for array in weights])
            check_shapes(arrays, [weight.shape for weight in self.weights])
            dtype = working_dtype(arrays)
        if weights is not None or self._copied:
            arrays = tuple([np.asarray(array, dtype, order="C") for array in arrays])
        out = np.empty(self.shape, dtype)
        if not out.size:
            return out
        if self._goes_native(dtype):
            from contraction.backends.native import Native

            if self._once or dtype not in self._natives:
                self._natives[dtype] = Native(
                    self.tape, dtype, self._memory_limit, arrays if self._once else None
                )
            self._natives[dtype].evaluate(
                arrays, out, threads or default_threads(), keeps=arrays is self.weights
            )
        else:
            on_numpy.evaluate(self.tape, self._numpy_parts, arrays, out, self._memory_limit)
        return out

    def _goes_native(self, dtype: np.dtype[Any]) -> bool:
        if dtype not in (np.float32, np.float64) or not compiled.is_enabled():
            return False
        if self._once:
            return self._natively
        return compiled.is_worthwhile(self._uses) or self._steps >= WORTH_KEEPING


def default_threads() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    if asked.isdecimal() and int(asked):
        return int(asked)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
