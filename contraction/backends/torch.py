"""A batch of networks as a PyTorch module. Each run of the schedule is one batched einsum."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import torch

from contraction import compiled
from contraction.batch import Batch
from contraction.compiled import Ints
from contraction.errors import ContractionError
from contraction.network import Array, Network, Shape
from contraction.planning.arrays import spans
from contraction.planning.planner import STACK_LETTER
from contraction.planning.schedule import Scheduler

# Copying a weight for each of its uses costs more than a call of its own from this many numbers on.
_SHARED_NUMBERS = 2**15
_LEAST_SHARED = 2**10


class _Pick(NamedTuple):
    """Rows of the `sources`, stacked end to end: all if `rows` is None. One row serves a whole run."""

    sources: tuple[int, ...]
    rows: Ints | int | None


class _Linked(NamedTuple):
    """The sources are numbered: first the `loads` (a stack's number, and rows of it), then the `runs`.

    A run is a batched einsum, or a sum if its equation is empty.
    """

    loads: list[tuple[int, Ints]]
    runs: list[tuple[str, list[_Pick]]]
    result: _Pick


class TorchBatch(torch.nn.Module):
    """`module()` is `batch.evaluate()` with gradients, and `module(rows)` gives some of its rows.

    The parameters are copies of the networks' arrays, or of those in `trainable`. An array that several
    networks use is one weight. Arrays of one shape are the rows of one parameter, as in `nn.Embedding`,
    and as there `sparse` makes gradients hold only the rows that were used.
    """

    def __init__(
        self,
        batch: Batch | Iterable[Network],
        *,
        trainable: Iterable[Array] | None = None,
        device: torch.device | str | None = None,
        dtype: torch.dtype | None = None,
        sparse: bool = False,
        memory_limit: int | None = None,
    ) -> None:
        super().__init__()
        if not isinstance(batch, Batch):
            batch = Batch(batch, memory_limit)
        elif memory_limit is not None:
            Batch(batch.networks, memory_limit)  # It raises if they do not fit.
        if not len(batch):
            raise ContractionError("a batch for PyTorch needs at least one network")
        self.sparse = sparse
        self._tape = tape = batch.tape.in_steps()
        self._scheduler = Scheduler(tape, compiled.is_worthwhile(0), _LEAST_SHARED, _SHARED_NUMBERS)
        if dtype is None:
            dtype = torch.from_numpy(np.empty(0, batch.dtype)).dtype
            dtype = dtype if dtype.is_floating_point or dtype.is_complex else torch.float32

        self._numbers = {id(array): number for number, array in enumerate(tape.weights)}
        given = batch.weights if trainable is None else trainable
        wanted = dict.fromkeys([self._numbers[id(array)] for array in given if array in self])
        members: defaultdict[tuple[bool, Shape], list[int]] = defaultdict(list)
        for number in (*wanted, *[number for number in range(len(tape.weights)) if number not in wanted]):
            members[number in wanted, tape.weights[number].shape].append(number)
        self._shapes = [shape for _, shape in members]
        self._stack, self._row = np.zeros((2, len(tape.weights)), np.int64)
        for place, ((is_wanted, _), numbers) in enumerate(members.items()):
            self._stack[numbers], self._row[numbers] = place, np.arange(len(numbers))
            rows = np.stack([tape.weights[number].ravel() for number in numbers])
            stack = torch.from_numpy(rows).to(device, dtype)
            if is_wanted:
                self.register_parameter(f"stack{place}", torch.nn.Parameter(stack))
            else:
                self.register_buffer(f"stack{place}", stack, persistent=False)
        self._whole: _Linked | None = None

    def __len__(self) -> int:
        return len(self._tape.results)

    @property
    def shape(self) -> Shape:
        """The shape of one row of the result."""
        return self._tape.shape or ()

    def extra_repr(self) -> str:
        return f"{len(self)} networks of shape {self.shape}"

    def __contains__(self, array: Array) -> bool:
        return id(array) in self._numbers

    def parameter_of(self, array: Array) -> str:
        """The name of the parameter that holds an array. Its rows are in the order of `trainable`."""
        if array not in self:
            raise ContractionError("that array is not one of the batch's: weights are known by identity")
        return f"stack{self._stack[self._numbers[id(array)]]}"

    def weight(self, array: Array) -> torch.Tensor:
        """What one of the networks' arrays now holds, as a view of its parameter."""
        return getattr(self, self.parameter_of(array))[self._row[self._numbers[id(array)]]].view(array.shape)

    def forward(self, rows: Sequence[int] | Array | torch.Tensor | None = None) -> torch.Tensor:
        if rows is None:
            self._whole = self._whole or self._link(np.arange(len(self)))
            return self._run(self._whole)
        chosen = torch.as_tensor(rows)
        if not chosen.numel():
            return self.stack0.new_zeros((0, *self.shape))
        return self._run(self._link(np.arange(len(self))[chosen.cpu().numpy()]))

    def _link(self, rows: Ints) -> _Linked:
        tape, schedule = self._tape, self._scheduler.schedule(rows)
        calls, results = schedule.calls, tape.results[rows]
        starts = tape.first_input[calls]
        values = np.concatenate([tape.inputs[spans(starts, tape.first_input[calls + 1] - starts)], results])
        weights = np.unique(values[values >= 0])
        weights = weights[np.argsort(self._stack[weights], kind="stable")]
        stacks = np.split(weights, np.flatnonzero(np.diff(self._stack[weights])) + 1)
        placed = _Placement(len(tape.weights) + len(tape.plan_of))
        for stack in stacks:
            placed.add(stack)
        runs = []
        for plan, own in schedule.each_run(tape):
            sides = tape.inputs_of(own).T.tolist()
            # One side at least must bring the run's axis.
            same = [at for at, side in enumerate(sides) if side.count(side[0]) == len(side) > 1]
            single = same[0] if same and len(sides) == 2 else None
            picks = [placed.pick(side, at == single) for at, side in enumerate(sides)]
            runs.append((_batched(plan.steps[0].equation, single), picks))
            placed.add(~own)
        loads = [(int(self._stack[stack[0]]), self._row[stack]) for stack in stacks]
        return _Linked(loads, runs, placed.pick(results.tolist(), False))

    def _run(self, linked: _Linked) -> torch.Tensor:
        device = self.stack0.device
        sources = []
        for number, rows in linked.loads:
            places, stack = torch.as_tensor(rows, device=device), getattr(self, f"stack{number}")
            loaded = torch.nn.functional.embedding(places, stack, sparse=self.sparse)
            sources.append(loaded.view(len(rows), *self._shapes[number]))

        # Indexing would make a gradient the size of the whole source for each row that is taken.
        rows_of = cache(lambda source: sources[source].unbind())

        def picked(pick: _Pick) -> torch.Tensor:
            if isinstance(pick.rows, int):
                return rows_of(pick.sources[0])[pick.rows]
            parts = [sources[source] for source in pick.sources]
            whole = parts[0] if len(parts) == 1 else torch.cat(parts)
            return (
                whole
                if pick.rows is None
                else whole.index_select(0, torch.as_tensor(pick.rows, device=device))
            )

        for equation, picks in linked.runs:
            values = [picked(pick) for pick in picks]
            sources.append(torch.einsum(equation, *values) if equation else values[0] + values[1])
        return picked(linked.result)


class _Placement:
    """Which source holds each value, and in which row. The results of calls count from the end."""

    def __init__(self, values: int) -> None:
        self._source, self._row = np.empty((2, values), np.int64)
        self._lengths: list[int] = []

    def add(self, values: Ints) -> None:
        self._source[values], self._row[values] = len(self._lengths), np.arange(len(values))
        self._lengths.append(len(values))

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


@lru_cache(4096)
def _batched(equation: str, single: int | None) -> str:
    if "+" in equation:
        return ""
    inputs, output = equation.split("->")
    terms = [term if at == single else STACK_LETTER + term for at, term in enumerate(inputs.split(","))]
    return f"{','.join(terms)}->{STACK_LETTER}{output}"
