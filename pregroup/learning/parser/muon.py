"""Muon (Jordan et al. 2024): descent on matrices, whose every step has all its singular values near 1."""

from __future__ import annotations

from collections.abc import Iterable

import torch
from torch import Tensor

from pregroup.learning.parser.precision import quick_products

_MOMENTUM = 0.9
# Five rounds of this odd polynomial bring a matrix's singular values near 1.
_ROUNDS, _LINEAR, _CUBIC, _QUINTIC = 5, 3.4445, -4.775, 2.0315
# The size of Adam's usual step, for each weight, so that the two take like rates.
_SIZE = 0.2


class Muon(torch.optim.Optimizer):
    """PyTorch has had its own only since 2.9, and works it in bfloat16 even where that is emulated."""

    def __init__(self, matrices: Iterable[Tensor], rate: float, decay: float) -> None:
        super().__init__(matrices, {"lr": rate, "decay": decay})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for matrix in group["params"]:
                momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
                direction = _levelled(matrix.grad.lerp(momentum.lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM))
                matrix.mul_(1 - group["lr"] * group["decay"])
                matrix.sub_(direction, alpha=group["lr"] * _SIZE * max(matrix.shape) ** 0.5)


def _levelled(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _levelled(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    with quick_products():
        for _ in range(_ROUNDS):
            square = matrix @ matrix.T
            odd = square.addmm(square, square, beta=_CUBIC, alpha=_QUINTIC)
            matrix = matrix.addmm(odd, matrix, beta=_LINEAR)
    return matrix
