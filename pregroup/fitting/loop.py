"""The fitting loop."""

from __future__ import annotations

import logging
import math
import time
from collections.abc import Callable, Iterator, Mapping
from statistics import fmean
from typing import Any, TypeAlias

import torch
from numpy.typing import NDArray
from torch import Tensor

from pregroup.errors import PregroupError
from pregroup.fitting.checkpoint import Checkpoint, Saved

log = logging.getLogger(__name__)

SAVE_SECONDS = 180

#: From a step and the number of steps to the share of each learning rate that it takes.
Rate: TypeAlias = Callable[[int, int], float]


def ramp(warm_up: float = 0.0) -> Rate:
    """Rising in a straight line for that share of the steps, and then falling to zero."""

    def rate(step: int, steps: int) -> float:
        progress = (step + 0.5) / steps
        return progress / warm_up if progress < warm_up else (1 - progress) / (1 - warm_up)

    return rate


class Fitting:
    """Descent on named `tensors`, which goes on from its `checkpoint`, if that has been written.

    The checkpoint keeps the tensors, whether or not they are trained, the optimisers' state, and `notes`,
    which may hold any JSON. A resumed run equals an unbroken one if a step depends on nothing else but its
    number. `clip` is the greatest norm of the gradients that are not sparse.

    >>> weight = torch.zeros(1, requires_grad=True)
    >>> fitting = Fitting({"weight": weight}, torch.optim.SGD([weight], lr=0.4))
    >>> for step in fitting.steps(50, ramp(0.1)):
    ...     loss = fitting.descend((weight - 3).square().sum())
    >>> round(weight.item(), 3)
    3.0
    """

    def __init__(
        self,
        tensors: Mapping[str, Tensor],
        *optimisers: torch.optim.Optimizer,
        clip: float | None = None,
        checkpoint: Checkpoint | None = None,
    ) -> None:
        self._tensors, self._optimisers = dict(tensors), optimisers
        self._clip, self._checkpoint = clip, checkpoint
        groups = [(group, each) for each in optimisers for group in each.param_groups]
        self._peaks = [(group, group["lr"]) for group, _ in groups]
        self._states = {tensor: each.state for group, each in groups for tensor in group["params"]}
        #: The steps that have been begun, in this run and those that it resumes.
        self.done = self._saved = 0
        self.notes: dict[str, Any] = {}
        self._losses: list[float] = []
        if checkpoint:
            self.resume(checkpoint)

    def steps(self, count: int, rate: Rate | None = None, seed: int | None = None) -> Iterator[int]:
        """The numbers of the remaining steps. The checkpoint is written every few minutes, and at the end.

        With a `seed`, that and the step's number decide what PyTorch draws in it, as for dropout.
        """
        since = time.monotonic()
        for step in range(self.done, count):
            if seed is not None:
                torch.manual_seed(1_000_003 * seed + step)
            for group, peak in self._peaks:
                group["lr"] = peak * rate(step, count) if rate else peak
            self.done = step + 1
            yield step
            is_due = self.done == count or time.monotonic() - since > SAVE_SECONDS
            if is_due and self._checkpoint and self._saved < self.done:
                name, loss = self._checkpoint.folder.stem, fmean(self._losses or [0])
                self.save()
                log.info("%s: step %d of %d, loss %.3f", name, self.done, count, loss)
                since = time.monotonic()

    def descend(self, loss: Tensor) -> float:
        """Moves the tensors down the gradient of a loss, and gives its value. A step may do so many times."""
        loss.backward()
        if self._clip is not None:
            dense = [each for each in self._states if each.grad is not None and not each.grad.is_sparse]
            torch.nn.utils.clip_grad_norm_(dense, self._clip)
        for optimiser in self._optimisers:
            optimiser.step()
        for tensor in self._states:
            tensor.grad = None
        self._losses.append(loss.item())
        return self._losses[-1]

    def save(self) -> None:
        """Writes any checkpoint now, with the present step as done. A run that has diverged spoils none."""
        if self._checkpoint:
            if not all(map(math.isfinite, self._losses)):
                raise PregroupError(f"the loss overflowed by step {self.done}: lower the learning rate")
            self._checkpoint.write(Saved(self.done, self.arrays(), self.notes))
        self._saved, self._losses = self.done, []

    def arrays(self) -> dict[str, NDArray]:
        """The state as a checkpoint has it."""
        tensors = dict(self._tensors)
        for name, tensor in self._tensors.items():
            kept = self._states.get(tensor, {}).get(tensor, {})
            tensors |= {f"{name}/{part}": torch.as_tensor(value) for part, value in kept.items()}
        return {name: as_real(tensor.detach()).cpu().numpy() for name, tensor in tensors.items()}

    def resume(self, checkpoint: Checkpoint) -> None:
        """Goes on from a checkpoint, if it has been written, and writes it from now on."""
        self._checkpoint = checkpoint
        if not (saved := checkpoint.read()):
            return
        self.done, self._saved, self.notes = saved.steps, saved.steps, dict(saved.notes)
        for name, tensor in self._tensors.items():
            values = as_real(tensor.detach())
            if name not in saved.arrays or saved.arrays[name].shape != values.shape:
                raise checkpoint.differing("dimensions")
            values.copy_(torch.tensor(saved.arrays[name]))
        for key in sorted(saved.arrays.keys() - self._tensors.keys()):
            name, _, part = key.rpartition("/")
            if (tensor := self._tensors.get(name)) is None or tensor not in self._states:
                raise checkpoint.differing("dimensions")
            value = torch.tensor(saved.arrays[key], device=tensor.device)
            is_count = not (value.ndim or value.is_floating_point())  # `SparseAdam` counts in an int.
            self._states[tensor][tensor][part] = value.item() if is_count else value


def as_real(rows: Tensor) -> Tensor:
    """A view in which each complex number is two real ones."""
    return torch.view_as_real(rows.resolve_conj()).flatten(-2) if rows.is_complex() else rows
