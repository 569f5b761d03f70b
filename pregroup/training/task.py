"""The loss: sentence vectors, and one linear layer from them to labels or scores."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from contraction.torch_backend import TorchBatch
from pregroup.training.model import Readout

_ROWS_AT_ONCE = 256
_LEAST_SPREAD = 0.02


class Task(torch.nn.Module):
    """`slots` has, for each example, the row or the two rows of `sentences` that it is about.

    The layer reads a sentence's direction or a pair's cosine. These, and scores, are standardised as
    they stand at the start, so that one learning rate suits every lexicon and every scale of scores.
    """

    def __init__(
        self,
        sentences: TorchBatch,
        slots: NDArray,
        targets: NDArray,
        labels: int,
        training: NDArray,
        seed: int,
    ) -> None:
        super().__init__()
        self.sentences, self._slots, self._is_labelled = sentences, slots, labels > 0
        with torch.no_grad():
            features = torch.cat([self._features(chunk) for chunk in chunks(training, _ROWS_AT_ONCE)])
        self._centre = features.mean(dim=0)
        size = len(self._centre)
        self._spread = max(float((features - self._centre).square().mean().sqrt()), _LEAST_SPREAD / size**0.5)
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

    def forward(self, examples: NDArray) -> tuple[torch.Tensor, torch.Tensor]:
        """The mean loss, and each example's logits or standardised score."""
        outputs = (self._features(examples) - self._centre) / self._spread @ self.matrix.T + self.bias
        targets = self._targets[examples]
        if self._is_labelled:
            return functional.cross_entropy(outputs, targets), outputs
        return functional.mse_loss(outputs[:, 0], targets), outputs

    def assess(self, examples: NDArray) -> tuple[float, NDArray]:
        """What `forward` gives, for any number of examples and without gradients."""
        with torch.no_grad():
            results = [self(chunk) for chunk in chunks(examples, _ROWS_AT_ONCE)]
        total = sum(float(loss) * len(outputs) for loss, outputs in results)
        return total / len(examples), torch.cat([outputs for _, outputs in results]).cpu().numpy()

    def readout(self) -> Readout:
        """The layer, with the standardisation multiplied in."""
        matrix = self.matrix.detach().cpu().double().numpy() / self._spread
        bias = self.bias.detach().cpu().double().numpy()[0] - matrix @ self._centre.cpu().double().numpy()
        return Readout(matrix * self._deviation, bias * self._deviation + self._mean)

    def _features(self, examples: NDArray) -> torch.Tensor:
        vectors = self.sentences(self._slots[examples].ravel()).flatten(1)
        # Divided by its largest entry first, since a long sentence's square may be out of range.
        largest = vectors.detach().abs().amax(dim=1, keepdim=True)
        directions = functional.normalize(vectors / largest.masked_fill(largest == 0, torch.inf))
        return directions if self._is_labelled else (directions[::2] * directions[1::2]).sum(1, keepdim=True)


def chunks(examples: NDArray, size: int) -> Sequence[NDArray]:
    return [examples[start : start + size] for start in range(0, len(examples), size)]
