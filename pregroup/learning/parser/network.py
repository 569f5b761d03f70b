"""What both kinds of network share: a biaffine head on the words' states."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers
from torch import Tensor, nn
from torch.nn import functional

from pregroup.errors import PregroupError
from pregroup.learning.parser.examples import Example
from pregroup.learning.parser.graph import Graph
from pregroup.syntax.parser.labels import FARTHEST, Labels
from pregroup.syntax.parser.pieces import Pieces

_MASK_POOL = 1 << 22


def pieces_of(encoder: str) -> Pieces:
    return Pieces(_pretrained(transformers.AutoTokenizer, encoder).backend_tokenizer)


def model_of(encoder: str) -> Any:
    return _pretrained(transformers.AutoModel, encoder, dtype=torch.float32)


def _pretrained(kind: Any, encoder: str, **options: Any) -> Any:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return kind.from_pretrained(encoder, **options)
    except (OSError, ValueError) as error:
        raise PregroupError(f"cannot load the encoder {encoder}: {str(error).splitlines()[0]}") from error


class Outputs(NamedTuple):
    """For each word of each sentence. `arcs[sentence, dependent, head]` has word 0 as the root."""

    arcs: Tensor
    dependents: Tensor
    heads: Tensor
    tags: Tensor
    types: Tensor
    starts: Tensor


class Dropout(nn.Module):
    """Dropout from a random slice of one stored mask: on a CPU, drawing masks costs a tenth of a step."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.pool = (torch.rand(_MASK_POOL) >= rate) / (1 - rate)

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        start = int(torch.randint(_MASK_POOL - values.numel(), ()))
        return values * self.pool[start : start + values.numel()].view(values.shape)


class Network(nn.Module):
    """A subclass adds the head, gives the words' `states`, and says how its weights are learned."""

    kind: str
    # What the states are held within, in a network whose int8 ranges are fixed.
    bound: float | None = None

    def add_head(self, width: int, arc: int, relation: int, labels: Labels) -> None:
        self.arc_scale = arc**-0.25
        self.sizes = [arc, arc, relation, relation, len(labels.tags), len(labels.types), 1]
        self.project = nn.Linear(width, sum(self.sizes))
        self.biaffine = nn.Linear(arc, arc)
        self.distances = nn.Parameter(torch.zeros(2 * FARTHEST + 1))
        self.relate = nn.Linear(relation, len(labels.relations))

    def states(self, examples: Sequence[Example]) -> Tensor:
        raise NotImplementedError

    def optimisers(self, rate: float) -> list[torch.optim.Optimizer]:
        raise NotImplementedError

    def export_states(self, graph: Graph, folder: Path) -> str:
        """Adds to a graph what gives the states, and to a folder what its inputs are made with."""
        raise NotImplementedError

    def trained(self) -> dict[str, Tensor]:
        return {name: weights for name, weights in self.named_parameters() if weights.requires_grad}

    def forward(self, examples: Sequence[Example]) -> Outputs:
        states = self.states(examples)
        seekers, sought, dependents, heads, tags, types, starts = self.project(states).split(self.sizes, -1)
        arcs = self.biaffine(functional.gelu(seekers)) @ functional.gelu(sought).transpose(1, 2)
        arcs = arcs * self.arc_scale + self.distance_bias(states.shape[1])
        return Outputs(arcs, dependents, heads, tags, types, starts[..., 0])

    def distance_bias(self, size: int) -> Tensor:
        places = torch.arange(size)
        return self.distances[(places - places[:, None]).clamp(-FARTHEST, FARTHEST) * (places > 0) + FARTHEST]

    def relations(self, dependents: Tensor, heads: Tensor) -> Tensor:
        return self.relate(functional.relu(dependents + heads))


def padded(rows: Sequence[Any], filler: int = 0) -> Tensor:
    first = np.asarray(rows[0])
    array = np.full((len(rows), max(map(len, rows)), *first.shape[1:]), filler, first.dtype)
    for place, row in enumerate(rows):
        array[place, : len(row)] = row
    return torch.from_numpy(array)
