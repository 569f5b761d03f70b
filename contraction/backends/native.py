"""Runs schedules on the native kernel, which reads the weights where they lie."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from math import prod
from typing import Any, NamedTuple

import numpy as np

from contraction import compiled
from contraction.backends import numpy as on_numpy
from contraction.backends.instructions import Routine, routine
from contraction.backends.loops import COLUMNS, LINE
from contraction.backends.steps import aligned
from contraction.compiled import Ints
from contraction.network import Array
from contraction.planning.arrays import Column
from contraction.planning.catalogue import Selections
from contraction.planning.loops import HELD, LARGEST, LARGEST_SIZE
from contraction.planning.plan import Constant, Plan
from contraction.planning.planner import CACHED_PLANS
from contraction.planning.schedule import Schedule, Scheduler, in_order, parts
from contraction.planning.tape import LARGE, Tape

ARENA_BYTES = 16 * 2**20  # The results of one part's calls stay within about this.
LANES = 16  # Calls that go through a routine side by side,
LANE_SCRATCH = 512 * 1024  # or fewer if their scratch space would pass this.
SHARED_BYTES = 8 * 1024  # Calls that read the same weight of this size are brought together.
BLAS_FLOPS = 2 * 10**7  # A step that does this much, on far fewer numbers, is a matrix product for BLAS.
THREAD_FLOPS = 10**7  # Less work than this does not repay starting a thread.

_NO_ROUTINE = Routine(np.empty((0, COLUMNS), np.int64), (), 0)
# Arenas are kept, since a fresh one costs more in page faults than a small batch does in arithmetic.
_arenas: list[Array] = []


class _Linked(NamedTuple):
    """A schedule for the kernel. See `linker.link`."""

    schedule: Schedule
    runs: Ints
    references: Ints
    results: Ints
    places: Ints
    arena_bytes: int


@lru_cache(4 * CACHED_PLANS)
def _lowered(plan: Plan, itemsize: int, selections: Selections) -> Routine | None:
    for step in plan.steps:
        if step.flops > BLAS_FLOPS and step.flops > 8 * max(prod(plan.shapes[each]) for each in step.inputs):
            return None
    return routine(plan, itemsize, selections) if plan.peak <= LARGE else None


class Routines:
    """A growing list of plans as instructions, in the tables that `linker.link` describes.

    NumPy does the calls of a plan that cannot be lowered.
    """

    def __init__(self, dtype: np.dtype[Any]) -> None:
        self.dtype = dtype
        self.table, self.instructions, self.extras = Column(8), Column(COLUMNS), Column()
        self.scratch_bytes = self.most_extras = 0
        self._constants: dict[Constant, Array] = {}

    def prepare(self, tape: Tape) -> None:
        """Lowers those of a tape's plans that are new."""
        if new := len(tape.plans) - len(self.table):
            self.table.extend(np.full((new, 8), -1))
        for plan in set(tape.plan_of[self.table.array[tape.plan_of, 0] < 0].tolist()):
            own = _lowered(tape.plans[plan], self.dtype.itemsize, tape.selections[plan])
            self._enter(plan, own or _NO_ROUTINE, tape.figures[plan].tolist())

    def _enter(self, plan: int, own: Routine, figures: list[int]) -> None:
        for constant in set(own.constants).difference(self._constants):
            self._constants[constant] = constant.build(self.dtype)
        first = self.instructions.extend(own.instructions)
        extra = self.extras.extend([self._constants[each].ctypes.data for each in own.constants])
        lanes = min(max(LANE_SCRATCH // (own.scratch + 1), 1), LANES)
        sizes = aligned(figures[HELD] * self.dtype.itemsize), own.scratch, lanes, figures[LARGEST]
        self.table.array[plan] = first, len(self.instructions), extra, len(self.extras), *sizes
        self.scratch_bytes = max(self.scratch_bytes, lanes * own.scratch)
        self.most_extras = max(self.most_extras, len(own.constants))


class Native:
    """A tape on the kernel. `once` says that there is to be just one evaluation."""

    def __init__(self, tape: Tape, routines: Routines, memory_limit: int, once: bool) -> None:
        routines.prepare(tape)
        self._tape, self._routines, self._dtype, self._memory_limit = (
            tape,
            routines,
            routines.dtype,
            memory_limit,
        )
        # Fresh pages are dear, and one evaluation does not repay them.
        self._arena_bytes = ARENA_BYTES // 4 if once else ARENA_BYTES
        large = SHARED_BYTES // self._dtype.itemsize
        is_plain = once and (
            len(tape.results) == 1 or tape.figures[tape.plan_of, LARGEST_SIZE].max(initial=0) < large
        )
        self._schedule = partial(in_order, tape) if is_plain else Scheduler(tape, large).schedule
        self._schedules: tuple[int, list[Schedule]] = 0, []
        self._linked: tuple[Any, Any, list[_Linked]] = None, None, []

    def evaluate(self, weights: Sequence[Array], addresses: Ints, out: Array, threads: int) -> None:
        """Fills `out`. The weights are in C order and of its type. Addresses that recur are linked once."""
        if threads > 1:
            threads = min(threads, max(int(self._tape.work.sum(dtype=float) // THREAD_FLOPS), 1))
        schedules, linked = self._schedules, self._linked
        if schedules[0] != threads:
            most = min(self._arena_bytes, self._memory_limit / 2 / threads) / self._dtype.itemsize
            schedules = self._schedules = threads, [*map(self._schedule, parts(self._tape, most, threads))]
        if linked[0] is not addresses or linked[1] is not schedules:
            linked = self._linked = (
                addresses,
                schedules,
                [self._link(each, addresses) for each in schedules[1]],
            )
        jobs = linked[2]
        if threads == 1:
            self._run(jobs, weights, out)
            return
        shares = [jobs[len(jobs) * k // threads : len(jobs) * (k + 1) // threads] for k in range(threads)]
        with ThreadPoolExecutor(threads - 1) as pool:
            helpers = [pool.submit(self._run, share, weights, out) for share in shares[1:]]
            self._run(shares[0], weights, out)
            for helper in helpers:
                helper.result()

    def _link(self, schedule: Schedule, addresses: Ints) -> _Linked:
        tape, routines, calls = self._tape, self._routines, schedule.calls
        inputs = (
            len(tape.inputs)
            if len(calls) == len(tape.plan_of)
            else (tape.first_input[calls + 1] - tape.first_input[calls]).sum()
        )
        references = np.empty(inputs + (3 + routines.most_extras) * len(calls), np.int64)
        runs, places = np.empty((len(schedule.runs) - 1, 6), np.int64), np.empty(len(tape.plan_of), np.int64)
        results = tape.results[schedule.rows]
        arena_bytes = compiled.call(
            "contraction.backends.linker:link",
            *(len(runs), schedule.runs, calls, tape.plan_of, tape.first_input, tape.inputs),
            *(routines.table.array, routines.extras.array, addresses, routines.scratch_bytes),
            *(places, runs, references, len(results), results),
        )
        return _Linked(schedule, runs, references, results, places, arena_bytes)

    def _run(self, jobs: list[_Linked], weights: Sequence[Array], out: Array) -> None:
        try:
            arena = _arenas.pop()
        except IndexError:
            arena = np.empty(0, np.uint8)
        kernel = f"contraction.backends.kernel:execute_{self._dtype.char}"
        for job in jobs:
            if len(arena) < job.arena_bytes:
                arena = np.empty(job.arena_bytes * 9 // 8 + LINE, np.uint8)
                arena = arena[-arena.ctypes.data % LINE :]
            (rows, calls, runs), run = job.schedule, -1
            given = len(job.runs), job.runs, job.references, self._routines.instructions.array, arena
            while (run := compiled.call(kernel, run + 1, *given)) < len(job.runs):
                self._on_numpy(job, calls[runs[run] : runs[run + 1]], weights, arena)
            own = out[rows[0] : rows[-1] + 1]
            compiled.call(
                "contraction.backends.linker:gather", len(own), job.results, arena, own, own[:1].nbytes
            )
        if len(arena) <= 2 * ARENA_BYTES:
            _arenas.append(arena)

    def _on_numpy(self, job: _Linked, calls: Ints, weights: Sequence[Array], arena: Array) -> None:
        tape = self._tape

        def value_of(value: int) -> Array:
            if value >= 0:
                return weights[value]
            return np.ndarray(tape.plans[tape.plan_of[~value]].shape, self._dtype, arena, ~job.places[~value])

        plan = tape.plans[tape.plan_of[calls[0]]]
        results = on_numpy.run(plan, tape.inputs_of(calls), value_of, self._dtype, self._memory_limit)
        for call, result in zip(calls.tolist(), results, strict=True):
            value_of(~call)[...] = result
