"""A tape on PyTorch tensors. Each run of the schedule is one plan on stacks of its calls' inputs."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain, groupby, pairwise, repeat
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np
import torch
from torch import Tensor

from contraction import compiled
from contraction.compiled import Ints
from contraction.network import Shape
from contraction.planning.arrays import spans
from contraction.planning.catalogue import PLACING, Selections
from contraction.planning.loops import LARGEST, LARGEST_SIZE
from contraction.planning.plan import Plan
from contraction.planning.planner import STACK_LETTER
from contraction.planning.schedule import Scheduler
from contraction.planning.tape import Tape

# Copying a weight for each of its uses costs more than a call of its own from this many numbers on.
SHARED_NUMBERS = 2**15
_LEAST_SHARED = 2**10
_LIKE = -1  # the number, in a routine, of the tensor that constants are made like

_Call: TypeAlias = tuple[int, ...]  # its result, and then its inputs


class _Routine(NamedTuple):
    """A plan on stacks: the inputs that it `reads`, and each step's value, function and arguments."""

    reads: list[int]
    steps: list[tuple[int, Callable[..., Tensor], tuple[int, ...]]]
    is_stacked: bool


class _Pick(NamedTuple):
    """Some sources' shares, end to end and then in `order`. With `is_single`, one row serves a whole run."""

    shares: list[tuple[int, int]]
    order: list[int] | None
    is_single: bool


class Linked(NamedTuple):
    """The sources are numbered: first the `loads` (a stack's number, and weights in it), then the `runs`.

    `shares` has, for each source, the rows that each of its readers takes.
    """

    loads: list[tuple[int, Ints]]
    runs: list[tuple[_Routine, dict[int, _Pick], int]]
    result: _Pick
    shares: list[list[Sequence[int]]]


class TorchTape:
    """A tape with its weights in `stacks` of one shape and one `kind`, in `order`."""

    def __init__(self, tape: Tape, order: Iterable[int], kind: Callable[[int], Hashable]) -> None:
        self.tape = tape
        self._scheduler = Scheduler(tape, _LEAST_SHARED, SHARED_NUMBERS)
        self._largest = tape.figures[:, [LARGEST, LARGEST_SIZE]].tolist()
        members: defaultdict[Hashable, list[int]] = defaultdict(list)
        for number in order:
            members[kind(number), tape.weights[number].shape].append(number)
        self.stacks = list(members.values())
        #: For each weight, its stack and its row there.
        self.stack, self.row = np.zeros((2, len(tape.weights)), np.int64)
        for place, numbers in enumerate(self.stacks):
            self.stack[numbers], self.row[numbers] = place, np.arange(len(numbers))

    def link(self, rows: Ints) -> Linked:
        tape, schedule = self.tape, self._scheduler.schedule(rows)
        calls, results = schedule.calls, tape.results[rows]
        compiled.count(len(calls))
        starts = tape.first_input[calls]
        values = np.concatenate([tape.inputs[spans(starts, tape.first_input[calls + 1] - starts)], results])
        weights = np.unique(values[values >= 0])
        weights = weights[np.lexsort((self.row[weights], self.stack[weights]))]
        stacks = np.split(weights, np.flatnonzero(np.diff(self.stack[weights])) + 1)
        placed, runs = _Placement(), []
        for stack in stacks:
            placed.add(stack.tolist())
        inputs, made = iter(values.tolist()), (~calls).tolist()
        kinds = tape.plan_of[calls[schedule.runs[:-1]]].tolist()
        for kind, (start, stop) in zip(kinds, pairwise(schedule.runs.tolist()), strict=True):
            plan, selections, (largest, size) = tape.plans[kind], tape.selections[kind], self._largest[kind]
            run = [*zip(made[start:stop], *[inputs] * len(plan.inputs), strict=False)]
            for part in _arranged(run, 1 + largest, size, placed) if size else [run]:
                own, *sides = zip(*part, strict=True)
                is_single = [side.count(side[0]) == len(own) > 1 for side in sides]
                if len(own) == 1 and size >= SHARED_NUMBERS:
                    is_single[largest] = True
                routine = _routine(plan, selections, tuple(is_single))
                runs.append(
                    (routine, {at: placed.pick(sides[at], is_single[at]) for at in routine.reads}, len(own))
                )
                placed.add(own)
        loads = [(self.stack.item(stack[0]), stack) for stack in stacks]
        return Linked(loads, runs, placed.pick(results.tolist(), False), placed.shares)

    def run(self, linked: Linked, load: Callable[[int, Ints], Tensor], like: Tensor) -> Tensor:
        """`load` gives some weights of a stack, as its rows, with the device and the type of `like`."""
        shares = iter(linked.shares)
        dealt = [
            _dealt(load(stack, own).reshape(len(own), *self.tape.weights[own[0]].shape), next(shares))
            for stack, own in linked.loads
        ]

        def picked(pick: _Pick) -> Tensor:
            parts = [dealt[source][share] for source, share in pick.shares]
            if pick.order:
                return _taken(torch.cat(parts), pick.order)
            return parts[0].squeeze(0) if pick.is_single else parts[0]

        for routine, picks, count in linked.runs:
            values = {at: picked(pick) for at, pick in picks.items()} | {_LIKE: like}
            for at, function, inputs in routine.steps:
                values[at] = function(*[values[each] for each in inputs])
            result = values[at] if routine.is_stacked else values[at].expand(count, *values[at].shape)
            dealt.append(_dealt(result, next(shares)))
        return picked(linked.result)


class _Placement:
    """Which source holds each value, and in which row; and what has been picked of each source."""

    def __init__(self) -> None:
        self.places: dict[int, tuple[int, int]] = {}
        self.shares: list[list[Sequence[int]]] = []

    def add(self, values: Sequence[int]) -> None:
        self.places.update(zip(values, zip(repeat(len(self.shares)), range(len(values))), strict=True))
        self.shares.append([])

    def pick(self, values: Sequence[int], is_single: bool) -> _Pick:
        sources, rows = zip(*map(self.places.__getitem__, values[:1] if is_single else values), strict=True)
        if sources.count(sources[0]) == len(sources):
            return _Pick([self._share(sources[0], rows)], None, is_single)
        order = sorted(range(len(rows)), key=sources.__getitem__)
        groups = groupby(order, sources.__getitem__)
        shares = [self._share(source, [rows[at] for at in own]) for source, own in groups]
        return _Pick(shares, sorted(range(len(rows)), key=order.__getitem__), False)

    def _share(self, source: int, rows: Sequence[int]) -> tuple[int, int]:
        self.shares[source].append(rows)
        return source, len(self.shares[source]) - 1


def _arranged(calls: list[_Call], largest: int, size: int, placed: _Placement) -> list[list[_Call]]:
    """A run's calls, in parts and in an order that spare their largest inputs from being copied."""
    calls.sort(key=lambda call: placed.places[call[largest]])
    is_apart = size >= SHARED_NUMBERS and all(call[largest] >= 0 for call in calls)
    return [[*own] for _, own in groupby(calls, lambda call: call[largest])] if is_apart else [calls]


def _dealt(source: Tensor, shares: list[Sequence[int]]) -> Sequence[Tensor]:
    """Indexing for each reader in turn would give each a gradient of the size of the whole source."""
    if source.shape[0] == 1:
        return [source.expand(len(rows), *source.shape[1:]) if rows[1:] else source for rows in shares]
    whole = _taken(source, [*chain(*shares)])
    return whole.split_with_sizes([*map(len, shares)]) if shares[1:] else [whole]


def _taken(source: Tensor, rows: list[int]) -> Tensor:
    if len(rows) == source.shape[0] and rows == [*range(len(rows))]:
        return source
    return source.index_select(0, torch.from_numpy(np.array(rows, np.int64)).to(source.device))


@lru_cache(4096)
def _routine(plan: Plan, selections: Selections, is_single: tuple[bool, ...]) -> _Routine:
    steps: list[tuple[int, Callable[..., Tensor], tuple[int, ...]]] = []
    letters, starts = ["" if each else STACK_LETTER for each in is_single], dict(selections)
    for at, constant in enumerate(plan.constants, len(letters)):
        letters.append("")
        steps.append((at, torch.from_numpy(constant.build(np.dtype(bool))).to, (_LIKE,)))
    for at, step in enumerate(plan.steps, len(letters)):
        letters.append(max([letters[each] for each in step.inputs]))
        if step.kind == "add":
            steps.append((at, operator.add, step.inputs))
        elif step.equation in ("a,a->", "ab,b->a") and (start := starts.get(step.inputs[0])) is not None:
            places = slice(start, start + step.shape[0]) if step.shape else start
            letters[-1] = letters[step.inputs[1]]
            steps.append((at, operator.itemgetter((..., places)), step.inputs[1:]))
        elif placing := [
            side for each, side in PLACING if each == step.equation and step.inputs[side] in starts
        ]:
            start, vector = starts[step.inputs[placing[0]]], step.inputs[1 - placing[0]]
            margins = start, step.shape[0] - start - plan.shapes[vector][0]
            letters[-1] = letters[vector]
            steps.append((at, partial(torch.nn.functional.pad, pad=margins), (vector,)))
        else:
            inputs, output = step.equation.split("->")
            terms = [letters[each] + term for each, term in zip(step.inputs, inputs.split(","), strict=True)]
            steps.append((at, _einsum(terms, letters[-1] + output, plan.shapes[step.inputs[0]]), step.inputs))
    reads = sorted({each for _, _, inputs in steps for each in inputs if 0 <= each < len(is_single)})
    return _Routine(reads, steps, bool(letters[-1]))


def _einsum(terms: list[str], output: str, shape: Shape) -> Callable[..., Tensor]:
    """`shape` is that of the first operand, unstacked. `torch.einsum` takes many small steps of its own."""
    left, right = terms[0], terms[-1]
    equation = f"{','.join(terms)}->{output}"
    match equation.replace(STACK_LETTER, "Z"):
        case "Za,Za->Za" | "a,Za->Za" | "Za,a->Za":
            return operator.mul
        case "Za,Z->Za" | "a,Z->Za":
            return lambda vectors, scales: vectors * scales.unsqueeze(1)
        case "abc,Zb->Zac":  # einsum would transpose the whole cube, and then its gradient.
            return lambda cube, vectors: torch.bmm(vectors.expand(len(cube), -1, -1), cube).transpose(0, 1)
    is_absorbed = len(terms) == 2 == len(right) and left[:1] == right[0] == STACK_LETTER
    is_absorbed = is_absorbed and left.replace(right[1], "", 1) == output != left and right[1] not in output
    if is_absorbed and (len(shape) < 3 or prod(shape) < _LEAST_SHARED):
        # BLAS is slow at a stack of matrices or small tensors times vectors, and slower at their gradient.
        axis = left.find(right[1])
        spread = [-1, *[size if at == axis else 1 for at, size in enumerate(shape, 1)]]
        return lambda tensors, vectors: (tensors * vectors.view(spread)).sum(axis)
    return partial(torch.einsum, equation)
