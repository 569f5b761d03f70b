"""Adam for word tensors."""

from __future__ import annotations

import torch

from pregroup.semantics.tuned import is_wiring

_FIRST, _SECOND, _EPSILON = 0.9, 0.999, 1e-8


class RowAdam:
    """Adam on the rows of one parameter, each of which is a word's array.

    PyTorch's own optimisers lack one or other of three things that words need. A step touches only the
    rows that the batch used, so its cost does not grow with the vocabulary. It is in units of each row's
    size, because counted and learned arrays differ in size by orders of magnitude. And decay pulls
    towards the starting values, not towards zero.
    """

    def __init__(self, parameter: torch.Tensor, rate: float, decay: float = 0, is_words: bool = True) -> None:
        self._parameter, self._rate, self._decay = parameter, rate, decay
        start = parameter.detach()
        self._start = start.clone() if decay else None
        self._free = ~is_wiring(start) if is_words else torch.ones_like(start, dtype=torch.bool)
        squares = (start.square() * self._free).sum(1, keepdim=True) / self._free.sum(1, keepdim=True)
        self._scale = squares.sqrt() if is_words else torch.ones_like(squares)
        self.state = {
            "first": torch.zeros_like(parameter),
            "second": torch.zeros_like(parameter),
            "steps": torch.zeros_like(squares),
        }

    @torch.no_grad()
    def step(self) -> None:
        """Use the parameter's gradient, and clear it."""
        gradient, self._parameter.grad = self._parameter.grad, None
        if gradient is None:
            return
        rows: slice | torch.Tensor = slice(None)
        if gradient.is_sparse:
            gradient = gradient.coalesce()
            rows, gradient = gradient.indices()[0], gradient.values()
        state, scale, values = self.state, self._scale[rows], self._parameter[rows]
        gradient = gradient * scale * self._free[rows]
        steps = state["steps"][rows] + 1
        first = state["first"][rows].lerp_(gradient, 1 - _FIRST)
        second = state["second"][rows].lerp_(gradient.square_(), 1 - _SECOND)
        state["steps"][rows], state["first"][rows], state["second"][rows] = steps, first, second
        if self._start is not None:
            values.lerp_(self._start[rows], self._decay)
        size = (second / (1 - _SECOND**steps)).sqrt_().add_(_EPSILON)
        self._parameter[rows] = values.addcdiv_(
            first * (scale / (1 - _FIRST**steps)), size, value=-self._rate
        )
