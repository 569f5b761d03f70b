"""Lowers a plan to the instructions that the native kernel runs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np

from contraction.backends.loops import ADD, LINE, Axes, Lengths, Loop, best_axes, nest_of
from contraction.network import Array, Shape
from contraction.planning.plan import Constant, Plan, Step

TILE = 16 * 1024  # So many bytes of a large array serve every call in a run before the next are read.
FEWEST_TERMS = (
    8  # In a tile. Each is a stream through memory, and with fewer the result is written more often.
)
MOST_PER_STEP = 20_000
ONE = Constant(())

Size = TypeVar("Size", int, Array)
#: Inputs whose product with a vector is a slice of that vector, each with the start of the slice.
Selections: TypeAlias = tuple[tuple[int, int], ...]


class Place(NamedTuple):
    """`offset` bytes into a call's reference: one of its inputs, result, constants, then scratch space."""

    reference: int
    offset: int = 0


class Routine(NamedTuple):
    """A plan's instructions, a row each (see `loops.COLUMNS`), and the bytes of their scratch space."""

    instructions: Array
    constants: tuple[Constant, ...]
    scratch: int


class _Unsuited(Exception):
    pass


def aligned(size: Size) -> Size:
    return -(-size // LINE) * LINE


def routine(plan: Plan, itemsize: int, selections: Selections = ()) -> Routine | None:
    """The plan's instructions, or None if it is better left to NumPy."""
    if any(0 in shape for shape in plan.shapes):
        return None
    try:
        return _Lowering(plan, itemsize, selections).routine()
    except _Unsuited:
        return None


class _Lowering:
    def __init__(self, plan: Plan, itemsize: int, selections: Selections) -> None:
        self.plan, self.itemsize, self.selections = plan, itemsize, dict(selections)
        self.constants = (*plan.constants, ONE)
        self.result = Place(len(plan.inputs))
        self.one = Place(len(plan.inputs) + len(self.constants))
        self.free: dict[int, list[Place]] = {}
        self.scratch = 0
        self.rows: list[tuple[int, ...]] = []

    def _take(self, shape: Shape) -> Place:
        size = aligned(prod(shape) * self.itemsize)
        if self.free.get(size):
            return self.free[size].pop()
        self.scratch += size
        return Place(self.one.reference + 1, self.scratch - size)

    def _release(self, place: Place, shape: Shape) -> None:
        if place.reference > self.one.reference:
            self.free.setdefault(aligned(prod(shape) * self.itemsize), []).append(place)

    def routine(self) -> Routine:
        plan = self.plan
        places = [Place(k) for k in range(self.one.reference) if k != self.result.reference]
        sum_of = _sums_in_place(plan)
        targets = {len(plan.shapes) - 1: self.result}
        for step, dead in zip(plan.steps, plan.last_uses, strict=True):
            value = total = len(places)
            while total in sum_of:
                total = sum_of[total]
            adds = value in sum_of and plan.steps[sum_of[value] - len(plan.shapes)].inputs[1] == value
            target = targets[total] = targets.get(total) or self._take(step.shape)
            sources = [places[value] for value in step.inputs]
            if step.kind != "add":
                self._step(step, sources, target, adds)
            elif step.inputs[0] not in sum_of:
                self._row(ADD, (*sources, target), Loop(), Loop(), prod(step.shape), False)
            places.append(target)
            for value in dead:
                if value not in sum_of:
                    self._release(places[value], plan.shapes[value])
        return Routine(np.array(self.rows, np.int64), self.constants, self.scratch)

    def _step(self, step: Step, sources: list[Place], target: Place, adds: bool) -> None:
        selecting = [at for at, value in enumerate(step.inputs) if value in self.selections]
        if selecting and (step.equation == "a,a->" or (step.equation, selecting[0]) == ("ab,b->a", 0)):
            vector, start = sources[1 - selecting[0]], self.selections[step.inputs[selecting[0]]]
            part = Place(vector.reference, vector.offset + start * self.itemsize)
            self._einsum([part], ["a"], target, "a", {"a": prod(step.shape)}, adds)
            return
        inputs, output = step.equation.split("->")
        axes = inputs.split(",")
        lengths = [size for value in step.inputs for size in self.plan.shapes[value]]
        self._einsum(sources, axes, target, output, dict(zip("".join(axes), lengths, strict=True)), adds)

    def _einsum(
        self,
        sources: list[Place],
        axes: list[str],
        target: Place,
        output: str,
        sizes: dict[str, int],
        adds: bool,
    ) -> None:
        """Works on transposed copies of the operands or the result, where that lets the loops be vectors."""
        if len(sources) == 1:
            sources, axes = [*sources, self.one], [*axes, ""]
        lengths = tuple(sizes.items())
        stored = (axes[0], axes[1], output)
        working = best_axes(stored, lengths, self.itemsize)
        given = [*sources, target]
        places = [
            place if used == own else self._take(tuple([sizes[index] for index in used]))
            for place, own, used in zip(given, stored, working, strict=True)
        ]
        for k in (0, 1):
            if places[k] != given[k]:
                self._write((self.one, given[k], places[k]), ("", stored[k], working[k]), lengths, False)
        self._write(places, working, lengths, adds and places[2] == target)
        if places[2] != target:
            self._write((self.one, places[2], target), ("", working[2], output), lengths, adds)
        for place, own, used in zip(places, stored, working, strict=True):
            if used != own:
                self._release(place, tuple([sizes[index] for index in used]))

    def _write(self, places: Sequence[Place], axes: Axes, lengths: Lengths, adds: bool) -> None:
        nest = nest_of(axes, lengths, self.itemsize)
        if nest.is_swapped:
            places = places[1], places[0], places[2]
        outer = nest.outer_kept + nest.outer_summed
        written = len(self.rows)
        for counters in product(*[range(loop.size) for loop in outer]):
            moved = places
            for counter, loop in zip(counters, outer, strict=True):
                moved = _moved(moved, loop, counter)
            has_begun = adds or any(counters[len(nest.outer_kept) :])
            for tile, m, k, continues in _tiles(moved, nest.m, nest.k, nest.n * self.itemsize):
                self._row(nest.code, tile, m, k, nest.n, continues or has_begun)
            if len(self.rows) - written > MOST_PER_STEP:
                raise _Unsuited

    def _row(self, code: int, places: Sequence[Place], m: Loop, k: Loop, n: int, adds: bool) -> None:
        a, b, c = places
        self.rows.append((code, n, adds, *a, *b, *c, *m, *k))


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


def _moved(places: Sequence[Place], loop: Loop, count: int) -> list[Place]:
    return [
        Place(place.reference, place.offset + count * stride)
        for place, stride in zip(places, loop[1:], strict=True)
    ]


def _tiles(
    places: Sequence[Place], m: Loop, k: Loop, width: int
) -> Iterator[tuple[Sequence[Place], Loop, Loop, bool]]:
    """Cuts the loops m and k so that each part reads about a tile of b. Later parts of k add to c."""
    terms = min(k.size, max(TILE // width, FEWEST_TERMS)) if k.b else k.size
    rows = max(TILE // (terms * width) // 4 * 4, 1 if width >= 4 * LINE else 4) if m.b else m.size
    for row in range(0, m.size, rows):
        for term in range(0, k.size, terms):
            yield (
                _moved(_moved(places, m, row), k, term),
                m._replace(size=min(rows, m.size - row)),
                k._replace(size=min(terms, k.size - term)),
                term > 0,
            )
