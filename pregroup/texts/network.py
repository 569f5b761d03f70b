"""The learned gates: a linear ⊕ semantics, run on many circuits at once.

A wire carries its own name and a few registers, each of which is a mixture of the story's wires. A gate
sets each register of each of its wires to a mixture of what its wires carry: it keeps it, clears it, points
it at an argument, or copies into it. The weights of that mixture are all that is learned of a word, so a
gate does the same whoever it is about, and however late in the story it comes.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from pregroup.texts.vocabulary import Encoded, Pattern, Vocabulary

_HIDDEN = 32
# At the start a register mostly keeps its value or takes an argument's name, and seldom a copy.
_KEEP, _COPY = 1.0, -3.0
# What depends on a particular noun is learned more slowly than what holds of any.
_SLOWLY = 0.2


class Packed(NamedTuple):
    """Some scenes side by side, with as many wires each and as many ports to each event.

    A port that is only padding is on its scene's last wire, which is padding too. `layers` has the patterns
    and the wires of each layer's events, with the questions first.
    """

    nouns: Tensor
    real: Tensor
    features: Tensor
    present: Tensor
    layers: list[tuple[Tensor, Tensor]]


def packed(scenes: Sequence[Encoded]) -> Packed:
    size = 1 + max(len(scene.nouns) for scene in scenes)
    ports = max(1, *(len(wires) for scene in scenes for _, _, wires in scene.events))
    patterns: dict[Pattern, int] = {}
    rows = np.array(
        [
            (layer, patterns.setdefault(pattern, len(patterns)), number * size, *wires)
            + (size - 1,) * (ports - len(wires))
            for number, scene in enumerate(scenes)
            for layer, pattern, wires in scene.events
        ]
    )
    rows = rows[np.argsort(rows[:, 0], kind="stable")]
    layers = [
        (torch.from_numpy(part[:, 1].copy()), torch.from_numpy(part[:, 3:] + part[:, 2:3]))
        for part in np.split(rows, np.flatnonzero(np.diff(rows[:, 0])) + 1)
    ]
    longest = max((len(port) for pattern in patterns for port in pattern), default=0)
    features = np.zeros((len(patterns), ports, max(longest, 1)), np.int64)
    for row, pattern in zip(features, patterns, strict=True):
        for slots, port in zip(row, pattern, strict=False):
            slots[: len(port)] = port
    return Packed(
        torch.tensor([scene.nouns + [0] * (size - len(scene.nouns)) for scene in scenes]),
        torch.arange(size) < torch.tensor([len(scene.nouns) for scene in scenes])[:, None],
        torch.from_numpy(features),
        torch.arange(ports) < torch.tensor([*map(len, patterns)])[:, None],
        layers,
    )


class Gates(nn.Module):
    def __init__(self, vocabulary: Vocabulary, registers: int, hops: int) -> None:
        super().__init__()
        features, nouns, labels = map(len, (vocabulary.features, vocabulary.nouns, vocabulary.labels))
        self.registers = registers
        # A port's words say how it takes, how it gives, and what it asks.
        self.words = nn.Embedding(features + 1, 3 * _HIDDEN, padding_idx=0)
        self.moves = nn.Linear(_HIDDEN, registers * (registers + 1))
        self.stays = nn.Linear(_HIDDEN, 2 * registers)
        self.hops = nn.ModuleList(nn.Linear(2 * registers * _HIDDEN, _HIDDEN, False) for _ in range(hops))
        self.owns = nn.ModuleList(nn.Linear(_HIDDEN, _HIDDEN, False) for _ in range(hops))
        self.steers = nn.ModuleList(nn.Linear(_HIDDEN, _HIDDEN) for _ in range(hops))
        self.picks = nn.Linear(_HIDDEN, 2, False)
        self.answers = nn.Sequential(nn.Linear(_HIDDEN, _HIDDEN), nn.ReLU(), nn.Linear(_HIDDEN, labels + 1))
        self.suggests = nn.Embedding(nouns + 1, labels + 1, padding_idx=0)
        self.mentions = torch.zeros(nouns + 1, labels + 1)
        for noun, label in vocabulary.mentions():
            self.mentions[noun, label] = 1
        with torch.no_grad():
            self.words.weight.mul_(0.3)
            self.suggests.weight.zero_()

    def matrices(self, words: Tensor, present: Tensor, noise: float) -> tuple[Tensor, Tensor]:
        """Each pattern's gate, from its wires' names and registers to their registers, and its changes."""
        taking, giving, _ = words.chunk(3, 2)
        (count, ports), k = present.shape, self.registers
        pairs = torch.relu(taking[:, :, None] + giving[:, None])
        moves = self.moves(pairs).view(count, ports, ports, k, k + 1) + _COPY * (torch.arange(k + 1) > 0)
        moves = moves.masked_fill(~present[:, None, :, None, None], -torch.inf).transpose(2, 3)
        stays = self.stays(torch.relu(taking)).view(count, ports, k, 2) + torch.tensor([_KEEP, -1.0])
        scores = torch.cat([stays, moves.flatten(3)], 3)
        weights = (scores + noise * torch.randn_like(scores) if noise else scores).softmax(3).flatten(1, 2)
        # Keeping is the identity, so the gate is given as the change that it makes.
        own = torch.block_diag(*[torch.eye(k + 1)[1:]] * ports)
        changed = (1 - weights[..., :1]) * present.repeat_interleave(k, 1)[..., None]
        return weights[..., 2:] * (changed > 0) - changed * own, changed[..., 0]

    def forward(self, batch: Packed, noise: float = 0) -> tuple[Tensor, Tensor]:
        """For each question, a score for each label and then each wire; and how much the gates change."""
        (count, size), k = batch.nouns.shape, self.registers
        words = self.words(batch.features).sum(2)
        gates, changed = self.matrices(words, batch.present, noise)
        (asking, asked), *story = batch.layers
        states = torch.zeros(count * size, k + 1, size)
        states[:, 0] = torch.eye(size).repeat(count, 1)
        for patterns, wires in story:
            carried = states.index_select(0, wires.ravel()).view(len(wires), -1, size)
            change = (gates.index_select(0, patterns) @ carried).view(-1, k, size)
            states = states.index_add(0, wires.ravel(), nn.functional.pad(change, (0, 0, 1, 0)))
        marks = words[asking, :, -_HIDDEN:].flatten(0, 1)
        marked = torch.zeros(count * size, _HIDDEN).index_add(0, asked.ravel(), marks)
        links = states[:, 1:].view(count, size, k, size)
        return self._scores(marked.view(count, size, -1), links, batch), changed.mean()

    def _scores(self, marks: Tensor, links: Tensor, batch: Packed) -> Tensor:
        """The question marks its wires, and the marks spread along the registers in both directions."""
        count, size = batch.nouns.shape
        both = torch.cat([links, links.transpose(1, 3)], 2).flatten(1, 2)
        for hop, own, steer in zip(self.hops, self.owns, self.steers, strict=True):
            heard = hop((both @ marks).view(count, size, -1)) + own(marks)
            marks = marks + torch.relu(heard * (1 + torch.tanh(steer(marks.sum(1, keepdim=True)))))
        picked, suggesting = self.picks(marks).unbind(2)
        # A label gains from the marks on the nouns that it mentions, and on any that it has learned to.
        mentioned, suggested = self.mentions[batch.nouns], _SLOWLY * self.suggests(batch.nouns)
        gains = picked[:, None] @ mentioned + suggesting[:, None] @ suggested
        scores = self.answers(marks.sum(1)) + gains[:, 0]
        # The last score is for answering with a wire at all.
        return torch.cat([scores[:, :-1], (scores[:, -1:] + picked).masked_fill(~batch.real, -1e9)], 1)
