"""Gradient descent on a parser's network, resumable from its checkpoint."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.numpy import load_file
from torch import Tensor
from torch.nn import functional

from pregroup.errors import PregroupError
from pregroup.fitting.checkpoint import Checkpoint, Saved
from pregroup.fitting.loop import Fitting, ramp
from pregroup.learning.parser.examples import IGNORED, Batch, Batcher, Example
from pregroup.learning.parser.network import Network, Outputs

_HEAD_RATE = 2e-3
_PRETRAINED = ("layers.", "positions", "embedded.")
_LOWER_LAYER_RATE = 0.9
_WARM_UP = 0.05
_TYPE_WEIGHT = 0.5


def fit(
    network: Network, batcher: Batcher, batches: Sequence[list[Example]], rate: float, path: Path
) -> None:
    """One step for each batch, with the rate rising and then falling to zero. It goes on from `path`."""
    trained = {name: weights for name, weights in network.named_parameters() if weights.requires_grad}
    layers = len(network.layers)
    groups = [{"params": [weights], "lr": _rate(name, layers, rate)} for name, weights in trained.items()]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    fitting, lower = Fitting(trained, optimiser, clip=2.0, checkpoint=_checkpoint(path)), _Lower(network)
    words = sum(len(example.words) for batch in batches for example in batch) / len(batches)
    network.train()
    for step in fitting.steps(len(batches), ramp(_WARM_UP), seed=0):
        batch = batcher(batches[step])
        fitting.descend(_loss(network, network(lower(batch), *batch[1:6]), batch) / words)
    network.eval()


def load_weights(network: Network, path: Path) -> None:
    """Take the trained weights from a checkpoint."""
    if not (saved := _checkpoint(path).read()):
        raise PregroupError(f"the checkpoint {path} is missing: delete {path.parent} to start anew")
    network.load_state_dict({name: torch.tensor(each) for name, each in saved.arrays.items()}, strict=False)


def _checkpoint(path: Path) -> Checkpoint:
    """Version 1 was one file of arrays, which becomes the folder."""
    checkpoint = Checkpoint(path)
    if (first := path.with_suffix(".safetensors")).exists():
        arrays = load_file(first)
        del arrays["version"]
        checkpoint.write(Saved(int(arrays.pop("steps")), arrays, {}))
        first.unlink()
    return checkpoint


def _rate(name: str, layers: int, rate: float) -> float:
    if not name.startswith(_PRETRAINED):
        return _HEAD_RATE
    depth = int(name.split(".")[1]) if name.startswith("layers.") else 0
    return rate * _LOWER_LAYER_RATE ** (layers - 1 - depth)


class _Lower:
    """The states beneath the trained layers. Frozen layers are run once for each sentence."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.known: dict[bytes, Tensor] = {}

    def __call__(self, batch: Batch) -> Tensor:
        if not self.network.frozen:
            return self.network.lower(batch.pieces, batch.mask)
        rows = [pieces[mask.flatten()] for pieces, mask in zip(batch.pieces, batch.mask, strict=True)]
        keys = [row.numpy().tobytes() for row in rows]
        if not all(key in self.known for key in keys):
            for key, row, states in zip(
                keys, rows, self.network.lower(batch.pieces, batch.mask), strict=True
            ):
                self.known[key] = states[: len(row)].half()
        return torch.nn.utils.rnn.pad_sequence([self.known[key] for key in keys], batch_first=True).float()


def _loss(network: Network, outputs: Outputs, batch: Batch) -> Tensor:
    def entropy(scores: Tensor, right: Tensor) -> Tensor:
        return functional.cross_entropy(scores.flatten(0, 1), right.flatten(), reduction="sum")

    padding = batch.heads == IGNORED
    padding[:, 0] = False
    impossible = padding[:, None, :] | torch.eye(padding.shape[1], dtype=torch.bool)
    heads = outputs.heads[torch.arange(len(padding))[:, None], batch.heads.clamp(min=0)]
    known = batch.starts != IGNORED
    return (
        entropy(outputs.arcs.masked_fill(impossible, -1e4), batch.heads)
        + entropy(network.relations(outputs.dependents, heads), batch.relations)
        + entropy(outputs.tags, batch.tags)
        + entropy(outputs.types, batch.types) * _TYPE_WEIGHT
        + functional.binary_cross_entropy_with_logits(
            outputs.starts[known], batch.starts[known].float(), reduction="sum"
        )
    )
