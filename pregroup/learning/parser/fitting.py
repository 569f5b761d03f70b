"""Gradient descent on a parser's network, resumable from its checkpoint."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.numpy import load_file

from pregroup.errors import PregroupError
from pregroup.fitting.checkpoint import Checkpoint, Saved
from pregroup.fitting.loop import Fitting, ramp
from pregroup.learning.parser.batches import loss_of
from pregroup.learning.parser.examples import Example
from pregroup.learning.parser.network import Network
from pregroup.learning.parser.precision import quick_products

_WARM_UP = 0.05


def fit(
    network: Network, batches: Sequence[list[Example]], rate: float, path: Path, together: int = 1
) -> None:
    """A step for so many batches `together`, at a rate that rises and falls. It goes on from `path`."""
    fitting = Fitting(network.trained(), *network.optimisers(rate), clip=2.0, checkpoint=_checkpoint(path))
    steps = -(-len(batches) // together)
    words = sum(len(example.words) for batch in batches for example in batch) / steps
    network.train()
    for step in fitting.steps(steps, ramp(_WARM_UP), seed=0):
        own = batches[step * together : (step + 1) * together]
        with quick_products(network.kind == "fast"):
            loss = torch.stack([loss_of(network, batch) for batch in own]).sum()
        fitting.descend(loss / words)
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
