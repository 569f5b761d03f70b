"""Links a tape for the native kernel, which reads the weights where they lie."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, pairwise
from math import prod
from typing import Any, NamedTuple

import numpy as np

from contraction.backends import kernel
from contraction.backends.instructions import Routine, aligned, routine
from contraction.backends.loops import LINE
from contraction.network import Array
from contraction.planning.plan import Plan
from contraction.planning.tape import LARGE, Tape

ARENA_BYTES = 64 * 2**20  # The results of one segment's calls stay within this.
LANES = 16  # Calls in one run.
RUN_SCRATCH = 256 * 1024  # The calls of a run are fewer if their scratch space would pass this.
SHARED_BYTES = 8 * 1024  # Calls that read the same weight of this size are brought together.
BLAS_FLOPS = 2 * 10**7  # A step that does this much, on far fewer numbers, is a matrix product for BLAS.
THREAD_FLOPS = 10**7  # Less work than this does not repay starting a thread.
CALL_FLOPS = 400  # What a call costs beyond its arithmetic.


class Segment(NamedTuple):
    """Networks that one thread runs in one arena, which starts with their results.

    `references` holds positions among the weights and constants, or ~k for k bytes into the arena.
    """

    rows: Array
    runs: Array
    references: Array
    arena_bytes: int


def _lowered(plan: Plan, itemsize: int) -> Routine | None:
    for step in plan.steps:
        if step.flops > max(BLAS_FLOPS, 8 * max([prod(plan.shapes[value]) for value in step.inputs])):
            return None
    return routine(plan, itemsize) if plan.peak <= LARGE else None


def _spans(starts: Array, lengths: Array) -> Array:
    """The ranges of the given starts and lengths, one after another."""
    ends = np.cumsum(lengths)
    return np.repeat(starts - ends + lengths, lengths) + np.arange(ends[-1] if len(ends) else 0)


class Native:
    """A tape as arrays of integers. The networks in `others` are left to NumPy."""

    def __init__(self, tape: Tape, dtype: np.dtype[Any]) -> None:
        self.dtype = dtype
        self._arena_bytes = min(ARENA_BYTES, tape.memory_limit)
        plans, inputs = zip(*tape.calls, strict=True)
        number = {plan: position for position, plan in enumerate(dict.fromkeys(plans))}
        lowered = [_lowered(plan, dtype.itemsize) for plan in number]
        routines = [each or Routine(np.empty((0, 17), np.int64), (), 0) for each in lowered]
        self._instructions = np.concatenate([each.instructions for each in routines])
        constants = dict.fromkeys(chain.from_iterable(each.constants for each in routines))
        self._constants = [constant.build(dtype) for constant in constants]
        position = {constant: k for k, constant in enumerate(constants, len(tape.weights))}

        # By routine.
        self._bounds = np.cumsum([0, *[len(each.instructions) for each in routines]])
        self._arity = np.array([len(plan.inputs) for plan in number])
        self._size = np.array([prod(plan.shape) * dtype.itemsize for plan in number])
        self._scratch = np.array([each.scratch for each in routines])
        self._extras = np.array([len(each.constants) for each in routines])
        self._extra = np.array(
            [position[constant] for each in routines for constant in each.constants], np.int64
        )
        flops = np.array([plan.flops + CALL_FLOPS * len(plan.steps) for plan in number], float)
        # By call.
        self._routine = np.fromiter(map(number.__getitem__, plans), np.int64, len(plans))
        self._inputs = np.fromiter(chain.from_iterable(inputs), np.int64)
        self._first_input = np.cumsum(self._arity[self._routine]) - self._arity[self._routine]
        # By network.
        self._starts = np.array(tape.starts)
        is_native = np.array([each is not None for each in lowered])[self._routine]
        is_native = np.logical_and.reduceat(is_native, self._starts[:-1])
        self._rows, self.others = np.flatnonzero(is_native), np.flatnonzero(~is_native).tolist()
        self._work = np.add.reduceat(flops[self._routine], self._starts[:-1])[self._rows]
        self._held = np.add.reduceat(aligned(self._size)[self._routine], self._starts[:-1])[self._rows]

        self._weight_bytes = np.array([weight.size * dtype.itemsize for weight in tape.weights], np.int64)
        self._most_threads = max(int(self._work.sum() // THREAD_FLOPS), 1)
        self._linked: tuple[int, list[Segment]] = 0, []
        self._bound: tuple[Any, Any, list[Array]] = None, None, []
        self._arenas: list[Array] = []

    def _segments(self, threads: int) -> list[Segment]:
        """Cuts the networks into runs of equal work, and those further if their results need it."""
        linked = self._linked
        if linked[0] != threads:
            work = np.cumsum(self._work)
            share = (work - self._work) * threads // work[-1]
            room = np.cumsum(self._held) // max(self._arena_bytes // threads, 1)
            cuts = [0, *np.flatnonzero(np.diff(share) + np.diff(room)) + 1, len(work)]
            linked = self._linked = (
                threads,
                [self._link(self._rows[start:stop]) for start, stop in pairwise(cuts)],
            )
        return linked[1]

    def _link(self, rows: Array) -> Segment:
        lengths = np.diff(self._starts)[rows]
        calls = _spans(self._starts[rows], lengths)
        routines = self._routine[calls]
        arity = self._arity[routines]
        inputs = self._inputs[_spans(self._first_input[calls], arity)]
        reader = np.repeat(np.arange(len(calls)), arity)
        is_result = inputs < 0
        producer = (reader + inputs)[is_result]
        order, group = self._ordered(routines, inputs, reader, producer)

        # The arena: each network's result, then the other calls' results, then scratch space.
        size = aligned(self._size[routines])
        last = np.cumsum(lengths) - 1
        size[last] = 0
        row_bytes = self._size[routines[last[0]]]
        offset = np.empty_like(size)
        offset[order] = aligned(len(rows) * row_bytes) + np.cumsum(size[order]) - size[order]
        offset[last] = np.arange(len(rows)) * row_bytes
        scratch_start = aligned(len(rows) * row_bytes) + size.sum()
        inputs[is_result] = ~offset[producer]

        # Runs: neighbours in the order that share a routine and a group, and do not feed one another.
        first_input = (np.cumsum(arity) - arity)[order]
        routines, arity, steps = routines[order], arity[order], np.arange(len(order))
        is_new = np.ones(len(order), bool)
        is_new[1:] = (np.diff(routines) != 0) | (np.diff(group) != 0)
        scratch = self._scratch[routines]
        lane = (steps - np.maximum.accumulate(steps * is_new)) % np.clip(
            RUN_SCRATCH // (scratch + 1), 1, LANES
        )

        extras = self._extras[routines]
        stride = arity + extras + 2
        start = np.cumsum(stride) - stride
        references = np.empty(stride.sum(), np.int64)
        references[_spans(start, arity)] = inputs[_spans(first_input, arity)]
        references[start + arity] = ~offset[order]
        first_extra = (np.cumsum(self._extras) - self._extras)[routines]
        references[_spans(start + arity + 1, extras)] = self._extra[_spans(first_extra, extras)]
        references[start + stride - 1] = ~(scratch_start + lane * scratch)

        heads = np.flatnonzero(lane == 0)
        own = routines[heads]
        stops = np.append(start[heads[1:]], len(references))
        runs = np.stack(
            [start[heads], stops, stride[heads], self._bounds[own], self._bounds[own + 1]], axis=1
        )
        return Segment(rows, runs, references, int(scratch_start + ((lane + 1) * scratch).max()))

    def _ordered(self, routines: Array, inputs: Array, reader: Array, producer: Array) -> tuple[Array, Array]:
        """An order of the calls, and for each a number shared by those that the scheduler chose together.

        Calls are grouped by their largest weight, so that it is read once, or else by their routine.
        """
        count, weights = len(routines), len(self._weight_bytes)
        is_weight = inputs >= 0
        largest = np.zeros(count, np.int64)
        used = inputs[is_weight]
        np.maximum.at(largest, reader[is_weight], self._weight_bytes[used] * weights + used)
        size, weight = np.divmod(largest, max(weights, 1))
        is_shared = size >= SHARED_BYTES
        _, group, members = np.unique(
            np.where(is_shared, weight, ~routines), return_inverse=True, return_counts=True
        )
        cost = np.empty(len(members))
        cost[group] = np.where(is_shared, size, 1)
        consumer = np.full(count, -1)
        consumer[producer] = reader[~is_weight]
        waiting = np.bincount(reader[~is_weight], minlength=count)
        order, turn = np.empty((2, count), np.int64)
        kernel.schedule(consumer, waiting, group, members, cost, np.zeros((4, count), np.int64), order, turn)
        together = np.lexsort((routines[order], turn))
        return order[together], turn

    def evaluate(self, weights: Sequence[Array], out: Array, threads: int, *, keeps: bool) -> None:
        """Fills the rows of `out` that are not in `others`. Weights are in C order and of `dtype`.

        `keeps` says that these weights will come again, so their addresses are worth remembering.
        """
        if not len(self._rows):
            return
        threads = min(threads, self._most_threads)
        segments = self._segments(threads)
        bound = self._bound
        if bound[0] is not weights or bound[1] is not segments:
            addresses = np.array([array.ctypes.data for array in (*weights, *self._constants)], np.int64)
            resolved = [
                np.where(each.references < 0, each.references, addresses.take(each.references, mode="clip"))
                for each in segments
            ]
            bound = weights, segments, resolved
            if keeps:
                self._bound = bound
        rows = out.reshape(len(out), -1)
        jobs = list(zip(segments, bound[2], strict=True))
        if threads == 1:
            self._run(jobs, rows)
            return
        shares = [jobs[len(jobs) * k // threads : len(jobs) * (k + 1) // threads] for k in range(threads)]
        with ThreadPoolExecutor(threads - 1) as pool:
            helpers = [pool.submit(self._run, share, rows) for share in shares[1:]]
            self._run(shares[0], rows)
            for helper in helpers:
                helper.result()

    def _run(self, jobs: list[tuple[Segment, Array]], out: Array) -> None:
        # Arenas are kept, since a fresh one costs more in page faults than a small batch does in arithmetic.
        try:
            arena = self._arenas.pop()
        except IndexError:
            arena = np.empty(0, np.uint8)
        for segment, references in jobs:
            if len(arena) < segment.arena_bytes + LINE:
                arena = np.empty(segment.arena_bytes + LINE, np.uint8)
            address = arena.ctypes.data
            skip = -address % LINE
            item = self.dtype.itemsize
            kernel.execute(
                segment.runs, references, self._instructions, address + skip, item, self.dtype.type(0)
            )
            count = len(segment.rows)
            out[segment.rows] = arena[skip : skip + count * out[0].nbytes].view(self.dtype).reshape(count, -1)
        self._arenas.append(arena)
