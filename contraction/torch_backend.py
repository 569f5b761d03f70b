"""A batch of networks as a PyTorch module."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
import torch

from contraction.backends.grouping import Graph, Pick, Schedule
from contraction.batch import Batch
from contraction.errors import ContractionError
from contraction.network import Array, Network, Shape
from contraction.planning.plan import working_dtype
from contraction.program import Program

__all__ = ["TorchBatch"]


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
        networks = batch.networks if isinstance(batch, Batch) else batch
        programs = [Program(network, memory_limit) for network in networks]
        if trainable is None:
            trainable = (array for each in programs for array in each.arrays[: len(each.plan.inputs)])
        wanted = {key: place for place, key in enumerate(dict.fromkeys(map(id, trainable)))}
        self.sparse = sparse
        self._graph = Graph(programs)
        arrays = self._graph.arrays
        if dtype is None:
            dtype = torch.from_numpy(np.empty(0, working_dtype(arrays.values()))).dtype
            dtype = dtype if dtype.is_floating_point or dtype.is_complex else torch.float32

        members: defaultdict[tuple[bool, Shape], list[int]] = defaultdict(list)
        for value, array in sorted(arrays.items(), key=lambda item: wanted.get(id(item[1]), -1)):
            members[id(array) in wanted, array.shape].append(value)
        self._shapes = [shape for _, shape in members]
        self._values = {id(array): value for value, array in arrays.items()}
        self._stack, self._row = np.zeros((2, max(arrays) + 1), np.intp)
        for number, ((is_wanted, _), values) in enumerate(members.items()):
            self._stack[values], self._row[values] = number, np.arange(len(values))
            stack = torch.from_numpy(np.stack([arrays[value].ravel() for value in values])).to(device, dtype)
            if is_wanted:
                self.register_parameter(f"stack{number}", torch.nn.Parameter(stack))
            else:
                self.register_buffer(f"stack{number}", stack, persistent=False)
        self._whole: Schedule | None = None

    def __len__(self) -> int:
        return len(self._graph)

    @property
    def shape(self) -> Shape:
        """The shape of one row of the result."""
        return self._graph.shape or ()

    def extra_repr(self) -> str:
        return f"{len(self)} networks of shape {self.shape}"

    def __contains__(self, array: Array) -> bool:
        return id(array) in self._values

    def weight(self, array: Array) -> torch.Tensor:
        """What one of the networks' arrays now holds, as a view of its parameter."""
        if array not in self:
            raise ContractionError("that array is not one of the batch's: weights are known by identity")
        value = self._values[id(array)]
        return getattr(self, f"stack{self._stack[value]}")[self._row[value]].view(array.shape)

    def parameter_of(self, array: Array) -> str:
        """The name of the parameter that holds an array. Its rows are in the order of `trainable`."""
        return f"stack{self._stack[self._values[id(array)]]}"

    def forward(self, rows: Sequence[int] | Array | torch.Tensor | None = None) -> torch.Tensor:
        if rows is None:
            self._whole = self._whole or self._graph.schedule(range(len(self)), self._stack, self._row)
            return self._run(self._whole)
        chosen = torch.as_tensor(rows)
        if not chosen.numel():
            return self.stack0.new_zeros((0, *self.shape))
        if chosen.dtype == torch.bool:
            chosen = chosen.nonzero()[:, 0]
        return self._run(self._graph.schedule(chosen.tolist(), self._stack, self._row))

    def _run(self, schedule: Schedule) -> torch.Tensor:
        device = self.stack0.device
        sources = []
        for number, rows in schedule.loads:
            places, stack = torch.as_tensor(rows, device=device), getattr(self, f"stack{number}")
            loaded = torch.nn.functional.embedding(places, stack, sparse=self.sparse)
            sources.append(loaded.view(len(rows), *self._shapes[number]))

        # Indexing would make a gradient the size of the whole source for each row that is taken.
        rows_of = cache(lambda source: sources[source].unbind())

        def picked(pick: Pick) -> torch.Tensor:
            if isinstance(pick.rows, int):
                return rows_of(pick.sources[0])[pick.rows]
            parts = [sources[source] for source in pick.sources]
            whole = parts[0] if len(parts) == 1 else torch.cat(parts)
            if whole.shape[0] == len(pick.rows) and pick.rows.tolist() == list(range(len(pick.rows))):
                return whole
            return whole.index_select(0, torch.as_tensor(pick.rows, device=device))

        for equation, picks in schedule.groups:
            values = [picked(pick) for pick in picks]
            sources.append(torch.einsum(equation, *values) if equation else values[0] + values[1])
        return picked(schedule.result)
