"""Many networks with outputs of one shape, contracted together."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np

from contraction import compiled
from contraction.backends import numpy as on_numpy
from contraction.compiled import Ints
from contraction.errors import ContractionError, MemoryLimitError
from contraction.limits import MEMORY_LIMIT
from contraction.network import Array, Network, Shape
from contraction.planning.arrays import ints
from contraction.planning.catalogue import Catalogue
from contraction.planning.graph import Graph, graph_of
from contraction.planning.plan import working_dtype
from contraction.planning.schedule import Schedule, Scheduler, needed, parts
from contraction.planning.tape import Tape, write_tape
from contraction.program import check_shapes, copied_bytes, in_bytes

if TYPE_CHECKING:
    from contraction.backends.native import Native

_NATIVE_TYPES = (np.dtype(np.float32), np.dtype(np.float64))


class Batch:
    """Networks compiled to one tape. An error that a network causes has its position as `row`.

    The tape runs on a native kernel, once the process has had enough work to be worth loading that, and
    until then on NumPy.
    """

    def __init__(self, networks: Iterable[Network], memory_limit: int | None = None) -> None:
        self.networks = tuple(networks)
        graph, limit = graph_of(self.networks), MEMORY_LIMIT if memory_limit is None else memory_limit
        self._keep(written(graph, limit).alone(graph.own_weights()), limit)

    def _keep(self, tape: Tape, memory_limit: int) -> None:
        self.tape, self._memory_limit = tape, memory_limit
        #: The distinct arrays of all the networks.
        self.weights: tuple[Array, ...] = tuple(tape.weights)
        self.dtype = working_dtype(self.weights)
        self._copied = copied_bytes(self.weights, self.dtype)
        self.shape = _checked_shape(tape, self.dtype, self._copied, memory_limit)
        self._natives: dict[tuple[np.dtype[Any], bool], Native] = {}
        self._addresses: Ints | None = None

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
        calls = needed(self.tape, np.arange(len(self)))
        return np.bincount(self.tape.plan_of[calls], minlength=len(self.tape.plans)).tolist()

    @cached_property
    def _numpy_parts(self) -> list[Schedule]:
        schedule = Scheduler(self.tape, on_numpy.COPIED + 1).schedule
        return [*map(schedule, parts(self.tape, on_numpy.most_held(self._memory_limit)))]

    def __getstate__(self) -> dict[str, Any]:
        # A linked tape holds the addresses of this batch's weights, which a copy must not read.
        return self.__dict__ | {"_natives": {}, "_addresses": None}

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
        compiled.count(self._steps)
        if weights is None:
            return self._evaluate(self.weights, self.dtype, threads or default_threads())
        arrays = tuple([np.asarray(array) for array in weights])
        check_shapes(arrays, [weight.shape for weight in self.weights])
        return self._evaluate(arrays, working_dtype(arrays), threads or default_threads())

    def _evaluate(
        self, arrays: tuple[Array, ...], dtype: np.dtype[Any], threads: int, once: bool = False
    ) -> Array:
        is_own, out = arrays is self.weights, np.empty(self.shape, dtype)
        addresses = self._addresses if is_own else None
        if addresses is None:
            given, arrays = arrays, tuple([np.asarray(array, dtype, order="C") for array in arrays])
        if not out.size:
            return out
        if not (compiled.is_on() and dtype in _NATIVE_TYPES):
            on_numpy.evaluate(self.tape, self._numpy_parts, arrays, out, self._memory_limit)
            return out
        from contraction.backends.native import Native, Routines

        if addresses is None:
            addresses = ints([array.ctypes.data for array in arrays])
            if is_own and not self._copied and all(isinstance(array, np.ndarray) for array in given):
                self._addresses = addresses
        if (dtype, is_own) not in self._natives:
            # Other weights need not select as the batch's own do.
            tape = self.tape if is_own else replace(self.tape, selections=[()] * len(self.tape.plans))
            self._natives[dtype, is_own] = Native(tape, Routines(dtype), self._memory_limit, once)
        self._natives[dtype, is_own].evaluate(arrays, addresses, out, threads)
        return out


def written(graph: Graph, memory_limit: int) -> Tape:
    compiled.count(len(graph.template_at))
    return write_tape(graph, memory_limit)


def evaluate_once(tape: Tape, catalogue: Catalogue, memory_limit: int) -> Array:
    """The rows of a tape that `written` gave, on one thread. Its catalogue keeps the kernel's routines."""
    weights, dtype = catalogue.weights, catalogue.weights.dtype
    if not (compiled.is_on() and dtype is not None and dtype in _NATIVE_TYPES):
        batch = Batch.__new__(Batch)
        batch._keep(tape.alone(tape.results), memory_limit)
        return batch._evaluate(batch.weights, batch.dtype, 1, once=True)
    from contraction.backends.native import Native, Routines

    out = np.empty(_checked_shape(tape, dtype, 0, memory_limit), dtype)
    if out.size:
        catalogue.lowered = catalogue.lowered or Routines(dtype)
        Native(tape, catalogue.lowered, memory_limit, True).evaluate(weights, weights.addresses.array, out, 1)
    return out


def _checked_shape(tape: Tape, dtype: np.dtype[Any], copied: int, limit: int) -> Shape:
    shape = (0, 0) if tape.shape is None else (len(tape.results), *tape.shape)
    if (size := prod(shape) * dtype.itemsize + copied) > limit:
        copies = f", with copies of its weights as {dtype} in C order," if copied else ""
        raise MemoryLimitError(
            f"a batch's result of shape {shape}{copies} takes {in_bytes(size)}, "
            f"and the memory limit is {in_bytes(limit)}"
        )
    return shape


def default_threads() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    if asked.isdecimal() and int(asked):
        return int(asked)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
