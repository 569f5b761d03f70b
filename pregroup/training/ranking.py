"""The ranking loss: a pair with a higher score should have a higher cosine."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from contraction.torch_backend import TorchBatch
from pregroup.training.model import Readout
from pregroup.training.task import chunks, directions

# Cosines are scaled before the softmax. The usual 20 did worse on held-out pairs of SICK and STS.
_SCALE = 5.0


class Ranking(torch.nn.Module):
    """Stands where a `Task` does. Each pair's loss is that of a softmax between it and those scored lower.

    Pairs are compared within a batch. If there are `queries`, a batch is all the candidates of one query.
    """

    is_wide = False

    def __init__(
        self, sentences: TorchBatch, slots: NDArray, targets: NDArray, queries: NDArray | None
    ) -> None:
        super().__init__()
        self.sentences, self._slots, self._targets, self._queries = sentences, slots, targets, queries

    def forward(self, examples: NDArray) -> tuple[torch.Tensor, torch.Tensor]:
        """The mean loss of the pairs that outscore any, and a column of all the pairs' cosines."""
        rows, places = np.unique(self._slots[examples].ravel(), return_inverse=True)
        units = directions(self.sentences(rows))
        cosines = (units[places[::2]] * units[places[1::2]]).sum(1)
        targets = self._targets[examples]
        higher = np.flatnonzero(targets > targets.min())
        is_rival = targets < targets[higher, None]
        is_rival[np.arange(len(higher)), higher] = True
        logits = _SCALE * cosines
        rivals = torch.where(torch.as_tensor(is_rival, device=logits.device), logits, -torch.inf)
        return (rivals.logsumexp(1) - logits[higher]).sum() / max(len(higher), 1), cosines[:, None]

    def batches(self, examples: NDArray, size: int) -> Sequence[NDArray]:
        if self._queries is None:
            return chunks(examples, size)
        queries = self._queries[examples]
        return [examples[queries == query] for query in dict.fromkeys(queries.tolist())]

    def readout(self) -> Readout:
        """A pair's score is its cosine."""
        return Readout(np.ones((1, 1)), np.zeros(1))
