"""The loss: sentence vectors, and one linear layer from them to labels or scores."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from contraction.torch_backend import TorchBatch
from pregroup.fitting.loop import as_real
from pregroup.training.features import blocks_of
from pregroup.training.linear import fitted
from pregroup.training.model import Readout

ROWS_AT_ONCE = 256
_PENALTY = 3.0


class Task(torch.nn.Module):
    """`slots` has, for each example, the row or the two rows of `sentences` that it is about.

    Features, and scores, are standardised as they stand at the start, so that one learning rate suits every
    lexicon and every scale of scores. A block of features counts as spreading over `least_spread` at least.
    `lexical` has further features of each example, which do not depend on the weights.
    """

    def __init__(
        self,
        sentences: TorchBatch,
        slots: NDArray,
        targets: NDArray,
        labels: int,
        training: NDArray,
        seed: int,
        least_spread: float,
        lexical: Any = None,
    ) -> None:
        super().__init__()
        self.sentences, self._slots, self._labels, self._lexical = sentences, slots, labels, lexical
        #: Whether the last layer has so many features that it is better solved for, by `fit_layer`.
        self.is_wide = labels > 0 and (slots.shape[1] == 2 or lexical is not None)
        with torch.no_grad():
            parts = [self._blocks(chunk) for chunk in chunks(training, ROWS_AT_ONCE)]
        blocks = [torch.cat(each) for each in zip(*parts, strict=True)]
        features = torch.cat(blocks, 1)
        self._centre = features.mean(dim=0)
        self._spread = torch.cat([self._spread_of(block, least_spread) for block in blocks])
        size = len(self._centre)
        self._mean = 0.0 if labels else float(targets[training].mean())
        self._deviation = 1.0 if labels else float(targets[training].std()) or 1.0
        if labels:
            self._targets = torch.as_tensor(targets, device=features.device)
            start = np.random.default_rng(seed).normal(0, 0.1 / size**0.5, (labels, size))
        else:
            self._targets = features.new_tensor((targets - self._mean) / self._deviation)
            start = np.full((1, 1), 0.5)
        self.matrix = torch.nn.Parameter(features.new_tensor(start))
        self.bias = torch.nn.Parameter(features.new_zeros(1, len(start)))
        if lexical is not None:
            self.lexical = torch.nn.Parameter(features.new_zeros(lexical.shape[1], labels), False)
        self._at_start = (training, features) if self.is_wide else None

    def forward(self, examples: NDArray) -> tuple[torch.Tensor, torch.Tensor]:
        """The mean loss, and each example's logits or standardised score."""
        return self._judged(examples, torch.cat(self._blocks(examples), 1))

    @torch.no_grad()
    def fit_layer(self) -> tuple[float, NDArray]:
        """Solve for the last layer over the words as they start, and give what `assess` would."""
        assert self._at_start
        examples, features = self._at_start
        blocks = [((features - self._centre) / self._spread).cpu().double().numpy()]
        blocks += [] if self._lexical is None else [self._lexical[examples]]
        matrix, bias = fitted(blocks, self._targets[examples].cpu().numpy(), self._labels, _PENALTY)
        self.matrix.copy_(torch.from_numpy(matrix[: len(self._centre)].T))
        self.bias.copy_(torch.from_numpy(bias))
        if self._lexical is not None:
            self.lexical.copy_(torch.from_numpy(matrix[len(self._centre) :]))
        loss, outputs = self._judged(examples, features)
        return float(loss), outputs.cpu().numpy()

    def batches(self, examples: NDArray, size: int) -> Sequence[NDArray]:
        return chunks(examples, size)

    def readout(self) -> Readout:
        """The layer, with the standardisation multiplied in."""
        matrix, bias, centre, spread = (
            part.detach().cpu().double().numpy()
            for part in (self.matrix, self.bias, self._centre, self._spread)
        )
        matrix = matrix / spread
        return Readout(matrix * self._deviation, (bias[0] - matrix @ centre) * self._deviation + self._mean)

    def _judged(self, examples: NDArray, features: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        outputs = (features - self._centre) / self._spread @ self.matrix.T + self.bias
        if self._lexical is not None:
            outputs = outputs + outputs.new_tensor(self._lexical[examples] @ self.lexical.cpu().numpy())
        targets = self._targets[examples]
        if self._labels:
            return functional.cross_entropy(outputs, targets), outputs
        return functional.mse_loss(outputs[:, 0], targets), outputs

    def _spread_of(self, block: torch.Tensor, least: float) -> torch.Tensor:
        """That of an entry or, where several blocks must weigh alike, of the whole block."""
        size = block.shape[1]
        spread = max(float((block - block.mean(dim=0)).square().mean().sqrt()), least / size**0.5)
        return block.new_full((size,), spread * size**0.5 if self.is_wide else spread)

    def _blocks(self, examples: NDArray) -> list[torch.Tensor]:
        units = directions(self.sentences(self._slots[examples].ravel()))
        return blocks_of(units, self._slots.shape[1], self._labels > 0)


def directions(rows: torch.Tensor) -> torch.Tensor:
    vectors = as_real(rows.flatten(1))
    # Divided by its largest entry first, since a long sentence's square may be out of range.
    largest = vectors.detach().abs().amax(dim=1, keepdim=True)
    return functional.normalize(vectors / largest.masked_fill(largest == 0, torch.inf))


def chunks(examples: NDArray, size: int) -> Sequence[NDArray]:
    return [examples[start : start + size] for start in range(0, len(examples), size)]
