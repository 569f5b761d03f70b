"""Many networks with outputs of one shape, contracted together."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np

from contraction.backends import stacking
from contraction.errors import ContractionError, MemoryLimitError, ShapeMismatchError
from contraction.network import Array, Network, Shape
from contraction.planning.plan import working_dtype
from contraction.planning.tape import Tape
from contraction.program import MEMORY_LIMIT, TOO_DEEP, check_shapes, copied_bytes, in_bytes

if TYPE_CHECKING:
    from contraction.backends.native import Native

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
            except RecursionError:
                raise ContractionError(TOO_DEEP) from None
            except ContractionError as error:
                error.row = row
                raise
            shape = own
        tape.close()
        #: The distinct arrays of all the networks.
        self.weights: tuple[Array, ...] = tuple(tape.weights)
        self.dtype = working_dtype(self.weights)
        self.shape: Shape = (0, 0) if shape is None else (len(tape.starts) - 1, *shape)
        self._copied = copied_bytes(self.weights, self.dtype)
        size = prod(self.shape) * self.dtype.itemsize + self._copied
        if size > tape.memory_limit:
            copies = f", with copies of its weights as {self.dtype} in C order," if self._copied else ""
            raise MemoryLimitError(
                f"a batch's result of shape {self.shape}{copies} takes {in_bytes(size)}, "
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
        self._evaluations += 1
        rows: Sequence[int] = range(len(self))
        if self._goes_native(dtype):
            rows = self._run_natively(arrays, out, threads or default_threads())
        if rows:
            stacking.evaluate(self._tape, rows, arrays, out)
        return out

    def _run_natively(self, arrays: tuple[Array, ...], out: Array, threads: int) -> Sequence[int]:
        """Returns the rows that are left for NumPy."""
        from pickle import UnpicklingError

        from contraction.backends.native import Native

        if out.dtype not in self._natives:
            self._natives[out.dtype] = Native(self._tape, out.dtype)
        try:
            self._natives[out.dtype].evaluate(arrays, out, threads, keeps=arrays is self.weights)
        except (OSError, EOFError, UnpicklingError) as error:
            from contraction.backends.kernel import execute

            logging.getLogger(__name__).warning(
                "running on NumPy, as numba's cache in %s is damaged or full (%s)",
                execute.stats.cache_path,
                error,
            )
            self._once = True
            return range(len(self))
        return self._natives[out.dtype].others

    def _goes_native(self, dtype: np.dtype[Any]) -> bool:
        if self._once or dtype not in (np.float32, np.float64):
            return False
        return self._steps >= WORTH_KEEPING or self._steps * self._evaluations >= WORTH_LOADING


def default_threads() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    if asked.isdecimal() and int(asked):
        return int(asked)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
