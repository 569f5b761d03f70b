"""Like steps of many programs, gathered into groups that each run as one batched einsum.

Real sentences rarely share a whole shape, but their steps are of few kinds. So a batch costs a call
for each turn that a kind of step takes, however many programs it has.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import prod
from string import ascii_letters
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from contraction.errors import ContractionError, ShapeMismatchError
from contraction.network import Array, Shape
from contraction.program import Program

Numbers: TypeAlias = NDArray[np.intp]

# Copying a value for each of its uses costs more than a call of its own from this many numbers on.
_SHARED_NUMBERS = 2**15


class Pick(NamedTuple):
    """Rows of the `sources`, stacked end to end. A single row, not in an array, serves a whole group."""

    sources: tuple[int, ...]
    rows: Numbers | int


class Group(NamedTuple):
    """A batched einsum, or a sum if `equation` is empty. Its result is a stack with a row for each step."""

    equation: str
    inputs: tuple[Pick, ...]


class Schedule(NamedTuple):
    """The sources are numbered: first the `loads` (a stack's number, and rows of it), then the `groups`."""

    loads: tuple[tuple[int, Numbers], ...]
    groups: tuple[Group, ...]
    result: Pick


class Graph:
    """The arrays and steps of programs, each kept once however many programs have it."""

    def __init__(self, programs: Iterable[Program]) -> None:
        self.arrays: dict[int, Array] = {}
        self.shape: Shape | None = None
        self._values: dict[object, int] = {}
        self._kinds: dict[tuple[str, tuple[Shape, ...]], int] = {}
        # For each value: its kind of step, its size, and its first and last input. An array has kind -1.
        table: list[tuple[int, int, int, int]] = []
        self._members = [self._add(program, row, table) for row, program in enumerate(programs)]
        if not table:
            raise ContractionError("a batch for PyTorch needs at least one network")
        self._kind, self._size, self._left, self._right = np.array(table).T
        self._equations = list(self._kinds)

    def __len__(self) -> int:
        return len(self._members)

    def _add(self, program: Program, row: int, table: list[tuple[int, int, int, int]]) -> Numbers:
        if self.shape not in (None, program.shape):
            raise ShapeMismatchError(f"network {row} gives shape {program.shape}, and others {self.shape}")
        self.shape, shapes = program.shape, program.plan.shapes
        own = []
        for place, array in enumerate(program.arrays):
            # Each program builds its own constants, and their shape says what they hold.
            key = id(array) if place < len(program.plan.inputs) else array.shape
            own.append(self._values.setdefault(key, len(table)))
            if own[-1] == len(table):
                self.arrays[own[-1]] = array
                table.append((-1, array.size, 0, 0))
        for step in program.steps:
            inputs = tuple([own[value] for value in step.inputs])
            own.append(self._values.setdefault((step.equation, inputs), len(table)))
            if own[-1] == len(table):
                kind = step.equation, tuple([shapes[value] for value in step.inputs])
                number = self._kinds.setdefault(kind, len(self._kinds))
                table.append((number, prod(step.shape), inputs[0], inputs[-1]))
        return np.array(own)

    def schedule(self, programs: Sequence[int], stacks: Numbers, stack_rows: Numbers) -> Schedule:
        """How to run some of the programs, given for each array's value its stack and its row there."""
        needed = np.unique(np.concatenate([self._members[program] for program in programs]))
        placed = _Placement(needed)
        arrays, steps = needed[self._kind[needed] < 0], needed[self._kind[needed] >= 0]
        loads = []
        for run in _runs(arrays, stacks[arrays]):
            loads.append((int(stacks[run[0]]), stack_rows[run]))
            placed.add(run)

        left, right = self._left[steps], self._right[steps]
        shared_left = self._shared(left)
        shared_right = np.where(shared_left < 0, self._shared(right), -1)
        groups = []
        turns = _turns(steps.tolist(), self._kind[steps].tolist(), left.tolist(), right.tolist())
        for run in _runs(steps, shared_right, shared_left, np.array(turns)):
            equation, shapes = self._equations[self._kind[run[0]]]
            sides = (self._left[run], self._right[run])[: len(shapes)]
            # One side at least must bring the group's axis.
            single = next((at for at, side in enumerate(sides) if len(run) > 1 and np.ptp(side) == 0), None)
            picks = tuple(placed.pick(side, at == single) for at, side in enumerate(sides))
            groups.append(Group(_batched(equation, single), picks))
            placed.add(run)
        results = np.array([self._members[program][-1] for program in programs])
        return Schedule(tuple(loads), tuple(groups), placed.pick(results, False))

    def _shared(self, values: Numbers) -> Numbers:
        """Each value that is large and used often enough to have groups of its own, and -1 for the rest."""
        _, places, uses = np.unique(values, return_inverse=True, return_counts=True)
        return np.where(self._size[values] * (uses[places] - 1) >= _SHARED_NUMBERS, values, -1)


class _Placement:
    """Which source holds each value, and in which row."""

    def __init__(self, values: Numbers) -> None:
        self._source, self._row = np.empty((2, values[-1] + 1), np.intp)
        self._lengths: list[int] = []

    def add(self, values: Numbers) -> None:
        self._source[values], self._row[values] = len(self._lengths), np.arange(len(values))
        self._lengths.append(len(values))

    def pick(self, values: Numbers, single: bool) -> Pick:
        if single:
            return Pick((int(self._source[values[0]]),), int(self._row[values[0]]))
        sources, rows = self._source[values].tolist(), self._row[values]
        starts, total = {}, 0
        for source in sorted(set(sources)):
            starts[source], total = total, total + self._lengths[source]
        return Pick(tuple(starts), rows if len(starts) == 1 else rows + [starts[each] for each in sources])


def _turns(steps: list[int], kinds: list[int], left: list[int], right: list[int]) -> list[int]:
    """When each step runs. A turn takes all ready steps of one kind: that with the longest chains waiting.

    Letting the other kinds wait makes their groups larger, and saves a third of the calls of going by depth.
    """
    places = {step: place for place, step in enumerate(steps)}
    readers: list[list[int]] = [[] for _ in steps]
    missing, heights, turns = [0] * len(steps), [0] * len(steps), [0] * len(steps)
    ready: defaultdict[int, list[int]] = defaultdict(list)
    for place in reversed(range(len(steps))):
        for value in {left[place], right[place]}:
            if (maker := places.get(value)) is not None:
                readers[maker].append(place)
                missing[place] += 1
                heights[maker] = max(heights[maker], heights[place] + 1)
        if not missing[place]:
            ready[kinds[place]].append(place)
    turn = 0
    while ready:
        turn += 1
        for place in ready.pop(max(ready, key=lambda kind: max(map(heights.__getitem__, ready[kind])))):
            turns[place] = turn
            for reader in readers[place]:
                missing[reader] -= 1
                if not missing[reader]:
                    ready[kinds[reader]].append(reader)
    return turns


def _runs(values: Numbers, *keys: Numbers) -> list[Numbers]:
    """The values, split where their keys differ and sorted by them, the last key first."""
    order = np.lexsort(keys)
    changes = np.diff(np.stack(keys)[:, order]).any(axis=0)
    return np.split(values[order], np.flatnonzero(changes) + 1)


def _batched(equation: str, single: int | None) -> str:
    if "+" in equation:
        return ""
    axis = next(letter for letter in reversed(ascii_letters) if letter not in equation)
    inputs, output = equation.split("->")
    terms = [term if at == single else axis + term for at, term in enumerate(inputs.split(","))]
    return f"{','.join(terms)}->{axis}{output}"
