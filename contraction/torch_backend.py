"""A batch of networks as a PyTorch module."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

try:
    import torch
except ImportError as error:
    raise ImportError('this needs torch: run pip install ".[train]" in your clone of pregroup') from error

from contraction.backends.torch_tape import SHARED_NUMBERS, Linked, TorchTape
from contraction.batch import Batch
from contraction.compiled import Ints
from contraction.errors import ContractionError
from contraction.network import Array, Network, Shape

# Others have no sparse tensors, or only in the newest PyTorch, as Apple's MPS.
_SPARSE_DEVICES = ("cpu", "cuda")


class TorchBatch(torch.nn.Module):
    """`module()` is `batch.evaluate()` with gradients, and `module(rows)` gives some of its rows.

    The parameters are copies of the networks' arrays, or of those in `trainable`. An array that several
    networks use is one weight. Arrays of one shape are the rows of one parameter, as in `nn.Embedding`,
    and as there `sparse` makes gradients hold only the rows that were used, on a CPU or under CUDA. With
    `apart`, a large array is a parameter of its own, which spares each step several copies of it.
    """

    def __init__(
        self,
        batch: Batch | Iterable[Network],
        *,
        trainable: Iterable[Array] | None = None,
        device: torch.device | str | None = None,
        dtype: torch.dtype | None = None,
        sparse: bool = False,
        apart: bool = False,
    ) -> None:
        super().__init__()
        batch = batch if isinstance(batch, Batch) else Batch(batch)
        if not len(batch):
            raise ContractionError("a batch for PyTorch needs at least one network")
        self.sparse, self._apart = sparse, apart
        given, tape = batch.weights if trainable is None else list(trainable), batch.tape
        if not all(array.flags.writeable for array in given):  # Once trained, it need not only select.
            tape = replace(tape, selections=[()] * len(tape.plans))
        self._tape = tape = tape.in_steps()
        if dtype is None:
            dtype = torch.from_numpy(np.empty(0, batch.dtype)).dtype
            dtype = dtype if dtype.is_floating_point or dtype.is_complex else torch.float32

        self._numbers = {id(array): number for number, array in enumerate(tape.weights)}
        wanted = dict.fromkeys([self._numbers[id(array)] for array in given if array in self])
        order = *wanted, *[number for number in range(len(tape.weights)) if number not in wanted]
        self._runner = TorchTape(
            tape, order, lambda at: (at in wanted, self._is_apart(tape.weights[at]) and ~at)
        )
        for place, numbers in enumerate(self._runner.stacks):
            rows = np.stack([tape.weights[number].ravel() for number in numbers])
            try:
                stack = torch.from_numpy(rows).to(device, dtype)
            except TypeError as error:  # MPS has no float64.
                raise ContractionError(
                    f"this batch needs {dtype}, which the device {device} lacks"
                ) from error
            if numbers[0] in wanted:
                self.register_parameter(f"stack{place}", torch.nn.Parameter(stack))
            else:
                self.register_buffer(f"stack{place}", stack, persistent=False)
        self._whole: Linked | None = None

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
        return f"stack{self._runner.stack[self._numbers[id(array)]]}"

    def weight(self, array: Array) -> torch.Tensor:
        """What one of the networks' arrays now holds, as a view of its parameter."""
        stack = getattr(self, self.parameter_of(array))
        return stack[self._runner.row[self._numbers[id(array)]]].view(array.shape)

    def forward(self, rows: Sequence[int] | Array | torch.Tensor | None = None) -> torch.Tensor:
        if rows is None:
            self._whole = self._whole or self._runner.link(np.arange(len(self)))
            return self._runner.run(self._whole, self._load, self.stack0)
        chosen = torch.as_tensor(rows)
        if not chosen.numel():
            return self.stack0.new_zeros((0, *self.shape))
        linked = self._runner.link(np.arange(len(self))[chosen.cpu().numpy()])
        return self._runner.run(linked, self._load, self.stack0)

    def _is_apart(self, array: Array) -> bool:
        return self._apart and array.size >= SHARED_NUMBERS

    def _load(self, number: int, weights: Ints) -> torch.Tensor:
        stack = getattr(self, f"stack{number}")
        if self._is_apart(self._tape.weights[weights[0]]):
            return stack
        places = torch.as_tensor(self._runner.row[weights], device=stack.device)
        sparse = self.sparse and stack.device.type in _SPARSE_DEVICES
        if stack.is_complex():
            return _ComplexRows.apply(stack, places) if sparse else stack.index_select(0, places)
        return torch.nn.functional.embedding(places, stack, sparse=sparse)


class _ComplexRows(torch.autograd.Function):
    """Rows with a sparse gradient, which `embedding` gives only for real numbers."""

    @staticmethod
    def forward(context: Any, stack: torch.Tensor, places: torch.Tensor) -> torch.Tensor:
        context.places, context.shape = places, stack.shape
        return stack.index_select(0, places)

    @staticmethod
    def backward(context: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor, None]:
        values = gradients[0].resolve_conj()
        return torch.sparse_coo_tensor(
            context.places[None], values, context.shape, check_invariants=False
        ), None


def contracted(batch: Batch, tensors: Mapping[int, torch.Tensor], like: torch.Tensor) -> torch.Tensor:
    """`batch.evaluate()`, with `tensors` in the place of the arrays whose ids they are under.

    It has the device and the precision of `like`.
    """
    tape = batch.tape.in_steps()
    dtype = torch.promote_types(like.dtype, torch.complex64) if batch.dtype.kind == "c" else like.dtype
    runner = TorchTape(
        tape, range(len(tape.weights)), lambda at: tape.weights[at].size >= SHARED_NUMBERS and ~at
    )

    def tensor(array: Array) -> torch.Tensor:
        given = tensors.get(id(array))
        return torch.tensor(array, device=like.device).to(dtype) if given is None else given.to(dtype)

    def load(_: int, weights: Ints) -> torch.Tensor:
        return torch.stack([tensor(tape.weights[number]) for number in weights.tolist()])

    return runner.run(runner.link(np.arange(len(batch))), load, like.to(dtype))
