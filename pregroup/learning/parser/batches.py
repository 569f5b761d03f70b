"""Examples as tensors, and what a network's scores for them cost."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from pregroup.learning.parser.examples import HEAD, RELATION, TAG, UNLISTED, Example
from pregroup.learning.parser.network import Network, padded
from pregroup.syntax.parser.network import LONGEST
from pregroup.syntax.parser.pieces import Pieces

_SORTED_TOGETHER = 3_000
_TYPE_WEIGHT = 0.5
# A teacher's tree is sound, which its chances for single words are not, so the tree has a share of its own.
_TREE_SHARE = 0.25


def of_like_length(
    examples: Sequence[Example], pieces: Pieces, size: int, draw: random.Random
) -> list[list[Example]]:
    """Batches of about `size` pieces, which keep the examples' order only roughly."""
    groups = []
    for start in range(0, len(examples), _SORTED_TOGETHER):
        near = examples[start : start + _SORTED_TOGETHER]
        sized = sorted(
            ((len(pieces.encode(one.words).pieces), one) for one in near), key=lambda pair: pair[0]
        )
        batches = list(_filled(sized, size))
        draw.shuffle(batches)
        groups += batches
    return groups


def _filled(sized: Iterable[tuple[int, Example]], size: int) -> Iterator[list[Example]]:
    batch: list[Example] = []
    for length, example in sized:
        if length > LONGEST:
            break
        if batch and length * (len(batch) + 1) > size:
            yield batch
            batch = []
        batch.append(example)
    if batch:
        yield batch


def of_one_length(examples: Iterable[Example], size: int) -> list[list[Example]]:
    """Batches of about `size` words that need no padding. Each comes where its first example did."""
    batches: list[list[Example]] = []
    filling: dict[int, list[Example]] = defaultdict(list)
    for example in examples:
        if (length := len(example.types)) <= LONGEST:
            if not filling[length]:
                batches.append(filling[length])
            filling[length].append(example)
            if length * len(filling[length]) >= size:
                del filling[length]
    return batches


def loss_of(network: Network, examples: Sequence[Example]) -> Tensor:
    """The cross entropy of all that the network says of the examples' words."""
    outputs = network(examples)
    choices = padded([example.choices for example in examples]).long()
    chances = padded([example.chances for example in examples]).float()
    chances[:, 0] = 0
    is_known = chances.sum(-1) > 0
    chances = functional.normalize(chances, 1, -1) * (1 - _TREE_SHARE)
    chances[..., 0] += _TREE_SHARE * is_known

    def entropy(scores: Tensor, part: int) -> Tensor:
        return -(
            scores.log_softmax(-1, torch.float32).gather(-1, choices[:, :, part]) * chances[:, :, part]
        ).sum()

    ids = torch.arange(choices.shape[1])
    is_word = ids <= torch.tensor([[len(example.words)] for example in examples])
    impossible = ~is_word[:, None, :] | (ids == ids[:, None])
    heads = outputs.heads[torch.arange(len(examples))[:, None], choices[:, :, HEAD, 0]]
    types = padded([example.types for example in examples], UNLISTED).long()
    starts = np.zeros(is_word.shape, np.float32)
    for row, example in enumerate(examples):
        starts[row, list(example.starts)] = 1
    return (
        entropy(outputs.arcs.masked_fill(impossible, -1e4), HEAD)
        + entropy(network.relations(outputs.dependents, heads), RELATION)
        + entropy(outputs.tags, TAG)
        + _TYPE_WEIGHT
        * functional.cross_entropy(
            outputs.types.flatten(0, 1), types.flatten(), ignore_index=UNLISTED, reduction="sum"
        )
        + functional.binary_cross_entropy_with_logits(
            outputs.starts, torch.from_numpy(starts), (is_word & (ids > 1)).float(), reduction="sum"
        )
    )
