"""Lowers a plan to the instructions that the native kernel runs.

A reference of a call is one of its inputs, its result, one of its constants, or its scratch space.
"""

from __future__ import annotations

from collections import Counter
from math import prod
from typing import NamedTuple

import numpy as np

from contraction.backends.loops import COLUMNS
from contraction.backends.steps import Place, Unsuited, aligned, step_instructions
from contraction.network import Array
from contraction.planning.catalogue import PLACING, Selections
from contraction.planning.plan import Constant, Plan, Step

ONE = Constant(())


class Routine(NamedTuple):
    """A plan's instructions, a row each (see `loops.COLUMNS`), and the bytes of their scratch space."""

    instructions: Array
    constants: tuple[Constant, ...]
    scratch: int


def routine(plan: Plan, itemsize: int, selections: Selections = ()) -> Routine | None:
    """The plan's instructions, or None if it is better left to NumPy."""
    if any(0 in shape for shape in plan.shapes):
        return None
    try:
        return _Lowering(plan, itemsize, selections).routine()
    except Unsuited:
        return None


class _Lowering:
    """Gives each of a plan's values a place, and puts those places into the instructions of its steps."""

    def __init__(self, plan: Plan, itemsize: int, selections: Selections) -> None:
        self.plan, self.itemsize, self.selections = plan, itemsize, dict(selections)
        self.constants = (*plan.constants, ONE)
        self.result = Place(len(plan.inputs))
        self.one = Place(len(plan.inputs) + len(self.constants))
        self.free: dict[int, list[Place]] = {}
        self.scratch = 0
        self.numbers: list[int] = []

    def _take(self, size: int) -> Place:
        if self.free.get(size):
            return self.free[size].pop()
        self.scratch += size
        return Place(self.one.reference + 1, self.scratch - size)

    def _release(self, place: Place, size: int) -> None:
        if place.reference > self.one.reference:
            self.free.setdefault(size, []).append(place)

    def routine(self) -> Routine:
        plan, sum_of = self.plan, _sums_in_place(self.plan)
        places = [Place(k) for k in range(self.one.reference) if k != self.result.reference]
        sizes = [aligned(prod(shape) * self.itemsize) for shape in plan.shapes]
        targets = {len(sizes) - 1: self.result}
        for step, dead in zip(plan.steps, plan.last_uses, strict=True):
            value = total = len(places)
            while total in sum_of:
                total = sum_of[total]
            adds = value in sum_of and plan.steps[sum_of[value] - len(sizes)].inputs[1] == value
            places.append(targets.get(total) or targets.setdefault(total, self._take(sizes[value])))
            if step.kind != "add" or step.inputs[0] not in sum_of:
                self._step(step, [places[each] for each in step.inputs], places[-1], adds)
            for value in dead:
                if value not in sum_of:
                    self._release(places[value], sizes[value])
        return Routine(np.array(self.numbers, np.int64).reshape(-1, COLUMNS), self.constants, self.scratch)

    def _step(self, step: Step, sources: list[Place], target: Place, adds: bool) -> None:
        equation, shapes = step.equation, tuple([self.plan.shapes[value] for value in step.inputs])
        selecting = [at for at, value in enumerate(step.inputs) if value in self.selections]
        if selecting and (equation == "a,a->" or (equation, selecting[0]) == ("ab,b->a", 0)):
            vector, start = sources[1 - selecting[0]], self.selections[step.inputs[selecting[0]]]
            sources = [Place(vector.reference, vector.offset + start * self.itemsize)]
            equation, shapes = "a->a", ((prod(step.shape),),)
        elif adds and selecting and (equation, selecting[0]) in PLACING:
            target = Place(
                target.reference, target.offset + self.selections[step.inputs[selecting[0]]] * self.itemsize
            )
            sources, equation, shapes = [sources[1 - selecting[0]]], "a->a", (shapes[1 - selecting[0]],)
        instructions, spare = step_instructions(equation, shapes, adds, self.itemsize)
        places = sources[0], sources[-1], target, self.one, self._take(spare) if spare else self.one
        for head, own, loops in instructions:
            self.numbers += head
            for reference, offset in own:
                self.numbers += places[reference][0], places[reference][1] + offset
            self.numbers += loops
        self._release(places[-1], spare)


def _sums_in_place(plan: Plan) -> dict[int, int]:
    """For both terms of a sum, its value, wherever the second can be added as it is made onto the first."""
    first, sum_of = len(plan.shapes) - len(plan.steps), {}
    uses = Counter([value for step in plan.steps for value in step.inputs])
    for value, step in enumerate(plan.steps, first):
        if step.kind == "add":
            left, right = step.inputs
            if (
                first <= left < right
                and uses[left] == uses[right] == 1
                and plan.steps[right - first].kind != "add"
            ):
                sum_of[left] = sum_of[right] = value
    return sum_of
