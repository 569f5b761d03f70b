"""The order in which every back end runs a tape: runs of calls of one plan, which are done together.

Real sentences rarely share a shape, but their calls are of few plans. Calls that read one large weight are
brought together too, so that it comes from memory once.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from contraction import compiled
from contraction.compiled import Ints
from contraction.planning import loops
from contraction.planning.loops import LARGEST, LARGEST_SIZE
from contraction.planning.plan import Plan
from contraction.planning.tape import Tape

# A weight with more uses than this stays in the processor's cache anyway.
_COMMON = 512
# What a row costs beyond its arithmetic, in FLOPs.
_ROW_WORK = 4_000


class Schedule(NamedTuple):
    """`calls[runs[k]:runs[k + 1]]` have one plan, and read only weights and the results of earlier runs."""

    rows: Ints
    calls: Ints
    runs: Ints

    def each_run(self, tape: Tape) -> Iterator[tuple[Plan, Ints]]:
        plans = tape.plan_of[self.calls[self.runs[:-1]]].tolist()
        for plan, (start, stop) in zip(plans, pairwise(self.runs.tolist()), strict=True):
            yield tape.plans[plan], self.calls[start:stop]


def parts(tape: Tape, most_held: float, shares: int = 1) -> list[Ints]:
    """All rows, in `shares` of equal work, each cut further to hold about `most_held` numbers."""
    if len(tape.results) == 1:
        return [np.zeros(1, np.int64)]
    work = tape.work + float(_ROW_WORK)
    share = (np.cumsum(work) - work) * shares // work.sum()
    room = np.cumsum(tape.held, dtype=float) // max(most_held, 1)
    return np.split(np.arange(len(work)), np.flatnonzero(np.diff(share) + np.diff(room)) + 1)


def needed(tape: Tape, rows: Ints) -> Ints:
    """The calls that some rows need, in the tape's order."""
    found, is_found = np.zeros((2, len(tape.plan_of)), np.int64)
    given = len(rows), tape.results[rows], tape.first_input, tape.inputs
    return np.sort(found[: compiled.run(loops.find_needed, *given, is_found, found)])


def in_order(tape: Tape, rows: Ints) -> Schedule:
    """Each call by itself, as it was written. That spares a single evaluation the cost of ordering them."""
    calls = needed(tape, rows)
    return Schedule(rows, calls, np.arange(len(calls) + 1))


class Scheduler:
    """A weight is large if it has `large` numbers, and its further uses would read `saving` more."""

    def __init__(self, tape: Tape, large: int, saving: int = 0) -> None:
        self.tape, self._saving = tape, saving
        # Each call's largest input, if that is a weight.
        self._size = tape.figures[tape.plan_of, LARGEST_SIZE]
        places = tape.first_input[:-1] + tape.figures[tape.plan_of, LARGEST]
        self._weight = np.full(len(places), -1)
        is_large = self._size >= max(large, 1)
        self._weight[is_large] = np.maximum(tape.inputs[places[is_large]], -1)

    def schedule(self, rows: Ints) -> Schedule:
        tape, calls = self.tape, needed(self.tape, rows)
        count, plans, weights, sizes = len(calls), tape.plan_of[calls], self._weight[calls], self._size[calls]
        uses = np.bincount(weights + 1)[weights + 1]
        is_shared = (weights >= 0) & (sizes * (uses - 1) >= self._saving)
        is_rare = is_shared & (uses <= _COMMON)
        keys = np.where(is_shared, weights + 1, 0) * (len(tape.plans) + 1) + np.where(is_rare, 0, plans + 1)
        _, group_of, members = np.unique(keys, return_inverse=True, return_counts=True)
        cost = np.zeros(len(members), np.int64)
        cost[group_of] = sizes * is_rare
        place_of, turns = np.empty(len(tape.plan_of), np.int64), np.empty(count, np.int64)
        place_of[calls] = np.arange(count)
        edges = np.empty(2 * (tape.first_input[calls + 1] - tape.first_input[calls]).sum() + 2, np.int64)
        compiled.run(
            loops.order_calls,
            *(count, calls, place_of, tape.first_input, tape.inputs, group_of, members, cost),
            *np.zeros((6, len(members)), np.int64),
            *np.zeros((5, count), np.int64),
            *(edges, turns),
        )
        keys = turns * len(tape.plans) + plans
        order = np.argsort(keys, kind="stable")
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        return Schedule(rows, calls[order], np.append(starts, count))
