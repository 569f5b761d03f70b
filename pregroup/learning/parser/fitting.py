"""Gradient descent on a parser's network, resumable from its checkpoint."""

from __future__ import annotations

import logging
import time
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional

from lexicon.atomic import replacing_file
from pregroup.learning.parser.examples import IGNORED, Batch, Batcher, Example
from pregroup.learning.parser.network import Network, Outputs

_log = logging.getLogger(__name__)
_VERSION = 1
_HEAD_RATE = 2e-3
_PRETRAINED = ("layers.", "positions", "embedded.")
_LOWER_LAYER_RATE = 0.9
_WARM_UP = 0.05
_TYPE_WEIGHT = 0.5
_SAVE_SECONDS = 180


def fit(
    network: Network, batcher: Batcher, batches: Sequence[list[Example]], rate: float, path: Path
) -> None:
    """One step for each batch, with the rate rising and then falling to zero. It goes on from `path`."""
    trained = {name: weights for name, weights in network.named_parameters() if weights.requires_grad}
    rates = [_rate(name, len(network.layers), rate) for name in trained]
    groups = [{"params": [weights]} for weights in trained.values()]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    done = _restore(path, trained, optimiser)
    lower = _Lower(network)
    words = sum(len(example.words) for batch in batches for example in batch) / len(batches)
    saved, losses = time.monotonic(), []
    network.train()
    for step in range(done, len(batches)):
        torch.manual_seed(step)
        progress = (step + 0.5) / len(batches)
        for group, peak in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = peak * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
        batch = batcher(batches[step])
        loss = _loss(network, network(lower(batch), *batch[1:6]), batch) / words
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 2.0)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if time.monotonic() - saved > _SAVE_SECONDS or step + 1 == len(batches):
            _save(path, trained, optimiser, step + 1)
            _log.info(
                "%s: step %d of %d, loss %.3f", path.stem, step + 1, len(batches), sum(losses) / len(losses)
            )
            saved, losses = time.monotonic(), []
    network.eval()


def load_weights(network: Network, path: Path) -> None:
    """Take the trained weights from a checkpoint."""
    network.load_state_dict(load_file(path), strict=False)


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


def _save(path: Path, trained: dict[str, Tensor], optimiser: torch.optim.Optimizer, steps: int) -> None:
    arrays = {"version": torch.tensor(_VERSION), "steps": torch.tensor(steps)}
    for name, weights in trained.items():
        arrays[name] = weights.data
        arrays |= {f"{name}/{key}": value for key, value in optimiser.state[weights].items()}
    with replacing_file(path) as draft:
        save_file(arrays, draft)


def _restore(path: Path, trained: dict[str, Tensor], optimiser: torch.optim.Optimizer) -> int:
    if not path.exists():
        return 0
    arrays = load_file(path)
    for name, weights in trained.items():
        weights.data.copy_(arrays[name])
        optimiser.state[weights] = {
            key: arrays[f"{name}/{key}"].clone() for key in ("step", "exp_avg", "exp_avg_sq")
        }
    return int(arrays["steps"])
