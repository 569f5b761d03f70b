"""Adam for word tensors."""

from __future__ import annotations

import math
from typing import Any

import torch
from torch.optim.adam import adam

from pregroup.fitting.loop import as_real

_FIRST, _SECOND, _EPSILON = 0.9, 0.999, 1e-8


class RowAdam:
    """Adam on the rows of one parameter, each of which is a word's array.

    PyTorch's own optimisers lack one or other of three things that words need. A step touches only the
    rows that the batch used, so its cost does not grow with the vocabulary. It is in units of each row's
    size, because counted and learned arrays differ in size by orders of magnitude. And decay pulls
    towards the starting values, not towards zero. Entries that are `fixed` never move.
    A complex entry counts as two real ones.

    It is no subclass of `torch.optim.Optimizer`, whose first use takes 1.4 s to import a compiler.
    """

    def __init__(
        self,
        parameter: torch.Tensor,
        rate: float,
        decay: float = 0,
        is_words: bool = True,
        fixed: torch.Tensor | None = None,
    ) -> None:
        self._parameter, self._decay, self._fixed = parameter, decay, fixed
        self.param_groups: list[dict[str, Any]] = [{"params": [parameter], "lr": rate}]
        self._is_words = is_words
        start = self._values = as_real(parameter.detach())
        self._start = start.clone() if decay else None
        if fixed is None:
            squares = start.square().mean(1, True)
        else:
            squares = start.masked_fill(fixed, 0).square().sum(1, True) / (~fixed).sum(1, True)
        # A row of zeros has no size of its own.
        self._scale = torch.where((squares > 0) & is_words, squares.sqrt(), 1)
        first, second, steps = map(torch.zeros_like, (start, start, squares))
        self.state = {parameter: {"first": first, "second": second, "steps": steps}}

    def step(self) -> None:
        """Use the parameter's gradient, and clear it. A sparse one has each row once, in order."""
        gradient, self._parameter.grad = self._parameter.grad, None
        if gradient is None:
            return
        rows, count = None, gradient.shape[0]
        is_uniform = count == 1 or not (gradient.is_sparse or self._is_words)
        if gradient.is_sparse:
            rows, gradient = gradient._indices()[0], gradient._values()
            rows = None if rows.shape[0] == count else rows
        elif not is_uniform:  # The device has no sparse gradients.
            rows = (gradient != 0).any(1).nonzero()[:, 0]
            gradient = gradient.index_select(0, rows)
        gradient = as_real(gradient.contiguous())
        if is_uniform and self._values.is_cpu:
            self._fused_step(gradient)
            return

        def used(whole: torch.Tensor) -> torch.Tensor:
            return whole if rows is None else whole.index_select(0, rows)

        changing = self._values, *self.state[self._parameter].values()
        values, first, second, steps = parts = [used(whole) for whole in changing]
        scale = used(self._scale)
        gradient = gradient * scale  # Not in place: two halves of a sum may have been given one gradient.
        if self._fixed is not None:
            gradient.masked_fill_(used(self._fixed), 0)
        steps += 1
        first.lerp_(gradient, 1 - _FIRST)
        second.lerp_(gradient.square_(), 1 - _SECOND)
        if self._start is not None:
            values.lerp_(used(self._start), self._decay)
        # Each is minus Adam's correction for a moment's start at 0.
        early_first, early_second = (torch.expm1(steps * math.log(each)) for each in (_FIRST, _SECOND))
        size = torch.div(second, early_second.neg_(), out=gradient).sqrt_().add_(_EPSILON)
        values.addcdiv_(first, size.mul_(early_first.div_(scale)), value=self.param_groups[0]["lr"])
        if rows is not None:
            for whole, part in zip(changing, parts, strict=True):
                whole.index_copy_(0, rows, part)

    def _fused_step(self, gradient: torch.Tensor) -> None:
        """The same step where all rows have one scale and one count, by PyTorch's Adam, in one pass."""
        (first, second, steps), scale = self.state[self._parameter].values(), self._scale[0, 0].item()
        if self._fixed is not None:
            gradient.masked_fill_(self._fixed, 0)
        if self._start is not None:
            self._values.lerp_(self._start, self._decay)
        adam(
            *([self._values], [gradient], [first], [second], [], [steps[0, 0].to(torch.float32, copy=True)]),
            fused=True,
            lr=self.param_groups[0]["lr"] * scale,
            beta1=_FIRST,
            beta2=_SECOND,
            weight_decay=0.0,
            eps=_EPSILON,
            amsgrad=False,
            maximize=False,
            grad_scale=None if scale == 1 else torch.tensor(1 / scale),
        )
        steps += 1
