"""Runs schedules on the native kernel, which reads the weights where they lie."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import chain
from math import prod
from typing import Any, NamedTuple

import numpy as np

from contraction import compiled
from contraction.backends import numpy as on_numpy
from contraction.backends.instructions import Routine, Selections, routine
from contraction.backends.loops import COLUMNS, LINE
from contraction.backends.selections import selections_of
from contraction.backends.steps import aligned
from contraction.compiled import Ints
from contraction.network import Array
from contraction.planning.arrays import bounds_of, ints, numbered
from contraction.planning.plan import Plan
from contraction.planning.planner import CACHED_PLANS
from contraction.planning.schedule import Schedule, Scheduler
from contraction.planning.tape import LARGE, Tape

ARENA_BYTES = 16 * 2**20  # The results of one part's calls stay within about this.
LANES = 16  # Calls that go through a routine side by side,
LANE_SCRATCH = 512 * 1024  # or fewer if their scratch space would pass this.
SHARED_BYTES = 8 * 1024  # Calls that read the same weight of this size are brought together.
BLAS_FLOPS = 2 * 10**7  # A step that does this much, on far fewer numbers, is a matrix product for BLAS.
THREAD_FLOPS = 10**7  # Less work than this does not repay starting a thread.
WORTH_LOWERING = 3  # In a single evaluation, a plan with fewer calls costs less on NumPy than to lower.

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
        if step.flops > max(BLAS_FLOPS, 8 * max([prod(plan.shapes[value]) for value in step.inputs])):
            return None
    return routine(plan, itemsize, selections) if plan.peak <= LARGE else None


class Native:
    """A tape's plans as instructions. The calls of a plan that has none are handed to NumPy, run by run.

    `once` gives the weights of its only evaluation, if there is to be just one.
    """

    def __init__(
        self, tape: Tape, dtype: np.dtype[Any], memory_limit: int, once: Sequence[Array] | None
    ) -> None:
        self._tape, self._dtype, self._memory_limit = tape, dtype, memory_limit
        calls = np.bincount(tape.plan_of, minlength=len(tape.plans)).tolist()
        # Weights may change between evaluations, so only a single one can go by their values.
        selections = selections_of(tape, once, WORTH_LOWERING) if once else {}
        routines = [
            (
                (not once or count >= WORTH_LOWERING)
                and _lowered(plan, dtype.itemsize, selections.get(number, ()))
            )
            or _NO_ROUTINE
            for number, (plan, count) in enumerate(zip(tape.plans, calls, strict=True))
        ]
        self._instructions = np.concatenate([each.instructions for each in (_NO_ROUTINE, *routines)])
        self._extras, constants = numbered(chain(*[each.constants for each in routines]))
        self._extras += len(tape.weights)
        self._constants = [constant.build(dtype) for constant in constants]
        scratch = ints([each.scratch for each in routines])
        first_instruction = bounds_of(ints([len(each.instructions) for each in routines]))
        first_extra = bounds_of(ints([len(each.constants) for each in routines]))
        lanes = np.clip(LANE_SCRATCH // (scratch + 1), 1, LANES)
        self._scratch_bytes = int((lanes * scratch).max(initial=0))
        self._strides = ints([len(plan.inputs) for plan in tape.plans]) + np.diff(first_extra) + 3
        self._routines = np.column_stack(
            [
                *(first_instruction[:-1], first_instruction[1:], first_extra[:-1], first_extra[1:]),
                *(aligned(tape.sizes * dtype.itemsize), scratch, lanes),
                ints([plan.largest_input for plan in tape.plans]),
            ]
        )
        self._is_lowered = np.diff(first_instruction) > 0
        self._scheduler = Scheduler(tape, True, SHARED_BYTES // dtype.itemsize)
        self._most_threads = max(int(tape.work.sum() // THREAD_FLOPS), 1)
        self._parts: tuple[int, list[Schedule]] = 0, []
        self._kept: tuple[Any, Any, list[_Linked], list[Array]] = None, None, [], []

    def evaluate(self, weights: Sequence[Array], out: Array, threads: int, *, keeps: bool) -> None:
        """Fills `out`. The weights are in C order and of its type, and `keeps` says that they will recur."""
        threads = min(threads, self._most_threads)
        parts, kept = self._parts, self._kept
        if parts[0] != threads:
            most = min(ARENA_BYTES, self._memory_limit / 2 / threads) / self._dtype.itemsize
            parts = self._parts = threads, self._scheduler.parts(most, threads)
        if kept[0] is not weights or kept[1] is not parts:
            # The linker reads each one's address from its object, which a NumPy scalar does not have.
            arrays = [*map(np.asarray, weights), *self._constants]
            objects = ints(map(id, arrays))
            kept = weights, parts, [self._link(schedule, objects) for schedule in parts[1]], arrays
            if keeps:
                self._kept = kept
        jobs = kept[2]
        if threads == 1:
            self._run(jobs, weights, out)
            return
        shares = [jobs[len(jobs) * k // threads : len(jobs) * (k + 1) // threads] for k in range(threads)]
        with ThreadPoolExecutor(threads - 1) as pool:
            helpers = [pool.submit(self._run, share, weights, out) for share in shares[1:]]
            self._run(shares[0], weights, out)
            for helper in helpers:
                helper.result()

    def _link(self, schedule: Schedule, objects: Ints) -> _Linked:
        tape = self._tape
        references = np.empty(self._strides[tape.plan_of[schedule.calls]].sum(), np.int64)
        runs, places = np.empty((len(schedule.runs) - 1, 6), np.int64), np.empty(len(tape.plan_of), np.int64)
        results = tape.results[schedule.rows]
        arena_bytes = compiled.call(
            "contraction.backends.linker:link",
            *(len(runs), schedule.runs, schedule.calls, tape.plan_of, tape.first_input, tape.inputs),
            *(self._routines, self._extras, objects, object.__basicsize__, self._scratch_bytes),
            *(places, runs, references, len(results), results),
        )
        return _Linked(schedule, runs, references, results, places, arena_bytes)

    def _run(self, jobs: list[_Linked], weights: Sequence[Array], out: Array) -> None:
        try:
            buffer = _arenas.pop()
        except IndexError:
            buffer = np.empty(0, np.uint8)
        for job in jobs:
            if len(buffer) < job.arena_bytes + LINE:
                buffer = np.empty(job.arena_bytes * 9 // 8 + LINE, np.uint8)
            arena = buffer[-buffer.ctypes.data % LINE :]
            schedule, start = job.schedule, 0
            plans = self._tape.plan_of[schedule.calls[schedule.runs[:-1]]]
            given = (
                job.runs.ctypes.data,
                job.references.ctypes.data,
                self._instructions.ctypes.data,
                arena.ctypes.data,
            )
            for stop in [*np.flatnonzero(~self._is_lowered[plans]).tolist(), len(plans)]:
                if start < stop:
                    compiled.call(
                        f"contraction.backends.kernel:execute_{self._dtype.char}", start, stop, *given
                    )
                if stop < len(plans):
                    self._on_numpy(
                        job, schedule.calls[schedule.runs[stop] : schedule.runs[stop + 1]], weights, arena
                    )
                start = stop + 1
            rows = out[schedule.rows[0] : schedule.rows[-1] + 1]
            compiled.call(
                "contraction.backends.linker:gather",
                len(rows),
                job.results,
                given[3],
                rows.ctypes.data,
                rows[:1].nbytes,
            )
        if len(buffer) <= 2 * ARENA_BYTES:
            _arenas.append(buffer)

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
