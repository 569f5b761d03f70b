"""A batch's tape on PyTorch tensors. Each run of the schedule is one batched einsum."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache, lru_cache
from math import prod
from typing import NamedTuple

import numpy as np
import torch

from contraction.compiled import Ints
from contraction.planning.arrays import spans
from contraction.planning.plan import Plan
from contraction.planning.planner import STACK_LETTER
from contraction.planning.schedule import Scheduler
from contraction.planning.tape import Tape

# Copying a weight for each of its uses costs more than a call of its own from this many numbers on.
SHARED_NUMBERS = 2**15
_LEAST_SHARED = 2**10
_MIDDLE_AXIS, _MATRIX_VECTOR = (each.replace("Z", STACK_LETTER) for each in ("abc,Zb->Zac", "Zab,Zb->Za"))


class _Pick(NamedTuple):
    """Rows of the `sources`, stacked end to end: all if `rows` is None. One row serves a whole run."""

    sources: tuple[int, ...]
    rows: Ints | int | None


class Linked(NamedTuple):
    """The sources are numbered: first the `loads` (a stack's number, and rows of it), then the `runs`.

    A run is a batched einsum, or a sum if its equation is empty.
    """

    loads: list[tuple[int, Ints]]
    runs: list[tuple[str, list[_Pick]]]
    result: _Pick


class TorchTape:
    """A tape in single steps, with its weights in `stacks` of one shape and one `kind`, in `order`."""

    def __init__(self, tape: Tape, order: Iterable[int], kind: Callable[[int], Hashable]) -> None:
        self._tape = tape
        self._scheduler = Scheduler(tape, _LEAST_SHARED, SHARED_NUMBERS)
        members: defaultdict[Hashable, list[int]] = defaultdict(list)
        for number in order:
            members[kind(number), tape.weights[number].shape].append(number)
        self.stacks = list(members.values())
        #: For each weight, its stack and its row there.
        self.stack, self.row = np.zeros((2, len(tape.weights)), np.int64)
        for place, numbers in enumerate(self.stacks):
            self.stack[numbers], self.row[numbers] = place, np.arange(len(numbers))

    def link(self, rows: Ints) -> Linked:
        tape, schedule = self._tape, self._scheduler.schedule(rows)
        calls, results = schedule.calls, tape.results[rows]
        starts = tape.first_input[calls]
        values = np.concatenate([tape.inputs[spans(starts, tape.first_input[calls + 1] - starts)], results])
        weights = np.unique(values[values >= 0])
        weights = weights[np.lexsort((self.row[weights], self.stack[weights]))]
        stacks = np.split(weights, np.flatnonzero(np.diff(self.stack[weights])) + 1)
        placed = _Placement(len(tape.weights) + len(tape.plan_of))
        for stack in stacks:
            placed.add(stack)
        runs = []
        for plan, run in schedule.each_run(tape):
            for own in self._arranged(plan, run, placed):
                sides = tape.inputs_of(own).T.tolist()
                # One side at least must bring the run's axis.
                same = [at for at, side in enumerate(sides) if side.count(side[0]) == len(side) > 1]
                single = same[0] if same and len(sides) == 2 else None
                if len(own) == 1 and len(sides) == 2 and _size(plan) >= SHARED_NUMBERS:
                    single = plan.largest_input
                picks = [placed.pick(side, at == single) for at, side in enumerate(sides)]
                runs.append((_batched(plan.steps[0].equation, single), picks))
                placed.add(~own)
        loads = [(int(self.stack[stack[0]]), self.row[stack]) for stack in stacks]
        return Linked(loads, runs, placed.pick(results.tolist(), False))

    def _arranged(self, plan: Plan, calls: Ints, placed: _Placement) -> list[Ints]:
        """A run's calls, in parts and in an order that spare their largest inputs from being copied."""
        if _size(plan) < _LEAST_SHARED:
            return [calls]
        values = self._tape.inputs_of(calls)[:, plan.largest_input]
        order = placed.order(values)
        is_apart = _size(plan) >= SHARED_NUMBERS and (values >= 0).all()
        return np.split(calls[order], np.flatnonzero(np.diff(values[order])) + 1 if is_apart else [])

    def run(self, linked: Linked, load: Callable[[int, Ints], torch.Tensor]) -> torch.Tensor:
        """`load` gives some rows of a stack."""
        shapes = [self._tape.weights[self.stacks[number][0]].shape for number, _ in linked.loads]
        sources = [
            load(number, rows).reshape(len(rows), *shape)
            for (number, rows), shape in zip(linked.loads, shapes, strict=True)
        ]

        @cache
        def rows_of(source: int) -> tuple[torch.Tensor, ...]:
            # Indexing would make a gradient the size of the whole source for each row that is taken.
            return sources[source].unbind() if len(sources[source]) > 1 else (sources[source].squeeze(0),)

        def picked(pick: _Pick) -> torch.Tensor:
            if isinstance(pick.rows, int):
                return rows_of(pick.sources[0])[pick.rows]
            parts = [sources[source] for source in pick.sources]
            whole = parts[0] if len(parts) == 1 else torch.cat(parts)
            return (
                whole
                if pick.rows is None
                else whole.index_select(0, torch.as_tensor(pick.rows, device=whole.device))
            )

        for equation, picks in linked.runs:
            values = [picked(pick) for pick in picks]
            sources.append(_einsum(equation, *values) if equation else values[0] + values[1])
        return picked(linked.result)


class _Placement:
    """Which source holds each value, and in which row. The results of calls count from the end."""

    def __init__(self, values: int) -> None:
        self._source, self._row = np.empty((2, values), np.int64)
        self._lengths: list[int] = []

    def add(self, values: Ints) -> None:
        self._source[values], self._row[values] = len(self._lengths), np.arange(len(values))
        self._lengths.append(len(values))

    def order(self, values: Ints) -> Ints:
        """What sorts values as they lie."""
        return np.lexsort((self._row[values], self._source[values]))

    def pick(self, values: list[int], single: bool) -> _Pick:
        source_of, row_of = self._source.data, self._row.data
        if single:
            return _Pick((source_of[values[0]],), row_of[values[0]])
        starts, total = {}, 0
        for source in sorted({source_of[value] for value in values}):
            starts[source], total = total, total + self._lengths[source]
        rows = [starts[source_of[value]] + row_of[value] for value in values]
        is_whole = len(rows) == total and rows == list(range(total))
        return _Pick(tuple(starts), None if is_whole else np.array(rows))


def _size(plan: Plan) -> int:
    return prod(plan.inputs[plan.largest_input])


def _einsum(equation: str, *values: torch.Tensor) -> torch.Tensor:
    # To sum over a middle axis, einsum would transpose the whole tensor, and then its gradient.
    if equation == _MIDDLE_AXIS and values[0].numel() >= SHARED_NUMBERS:
        return torch.bmm(values[1].expand(len(values[0]), -1, -1), values[0]).transpose(0, 1)
    # BLAS is slow at a stack of matrices times vectors, and slower at their gradient.
    if equation == _MATRIX_VECTOR:
        return (values[0] * values[1][:, None]).sum(-1)
    return torch.einsum(equation, *values)


@lru_cache(4096)
def _batched(equation: str, single: int | None) -> str:
    if "+" in equation:
        return ""
    inputs, output = equation.split("->")
    terms = [term if at == single else STACK_LETTER + term for at, term in enumerate(inputs.split(","))]
    return f"{','.join(terms)}->{STACK_LETTER}{output}"
