"""Gradient descent on the gates of a question model, and its answers."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import torch

from contraction import MemoryLimitError
from contraction.network import Array
from pregroup import limits
from pregroup.fitting.loop import Fitting
from pregroup.texts.events import Scene
from pregroup.texts.network import Gates, packed
from pregroup.texts.vocabulary import Encoded, Vocabulary, folded, named

_BATCH, _RATE, _DECAY = 32, 0.02, 0.01
# What a gate pays for changing a register. Registers that are left alone last through a long story.
_CHANGE = 0.02
# Noise in a gate's choices makes it choose outright: one that keeps 0.9 of a register forgets a long story.
_NOISE = 1.5
# While descent leaves more than this share of the examples wrong, it starts afresh with questions that
# follow more links.
_WRONG, _HOPS = 0.005, (2, 3, 4)

log = logging.getLogger(__name__)


def fitted(
    vocabulary: Vocabulary,
    scenes: Sequence[Scene],
    answers: Sequence[str],
    registers: int,
    steps: int,
    seed: int,
) -> dict[str, Array]:
    examples = [*map(vocabulary.encoded, scenes)]
    labels = {folded(label): number for number, label in enumerate(vocabulary.labels)}
    # The labels come first among the choices, and then the wires.
    right = [
        [len(labels) + wire for wire in named(scene, answer)]
        + [labels[key] for key in [folded(answer)] if key in labels]
        for scene, answer in zip(scenes, answers, strict=True)
    ]
    size = _batch_size(examples, registers, training=True)
    generator, results = np.random.default_rng(seed % 2**64), []
    for hops in _HOPS:
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(int(generator.integers(2**63)))
            gates = Gates(vocabulary, registers, hops)
            _descend(gates, examples, right, _batches(len(examples), size, generator), steps)
        chosen = _choices(gates, examples)
        results.append((np.mean([c not in wanted for c, wanted in zip(chosen, right, strict=True)]), gates))
        if results[-1][0] <= _WRONG:
            break
    wrong, gates = min(results, key=lambda result: result[0])
    if wrong > 10 * _WRONG:
        log.warning(
            "the gates answer only %.0f%% of the examples that they were trained on", 100 * (1 - wrong)
        )
    return {name: weight.numpy() for name, weight in gates.state_dict().items()}


def restored(vocabulary: Vocabulary, weights: Mapping[str, Array]) -> Gates:
    with torch.random.fork_rng(devices=[]):
        gates = Gates(
            vocabulary, len(weights["stays.bias"]) // 2, sum(name.startswith("hops.") for name in weights)
        )
    gates.load_state_dict({name: torch.tensor(weight) for name, weight in weights.items()})
    return gates


def answers(gates: Gates, vocabulary: Vocabulary, scenes: Sequence[Scene]) -> list[str]:
    labels = vocabulary.labels
    return [
        labels[choice] if choice < len(labels) else vocabulary.answer(scene, choice - len(labels))
        for scene, choice in zip(scenes, _choices(gates, [*map(vocabulary.encoded, scenes)]), strict=True)
    ]


def _batch_size(examples: Sequence[Encoded], registers: int, training: bool) -> int:
    """As many examples as fit in memory, up to the usual number."""
    wires = 1 + max((len(example.nouns) for example in examples), default=0)
    ports = max((len(own) for example in examples for _, _, own in example.events), default=0)
    events = max((len(example.events) for example in examples), default=0)
    gates = 8 * events * ports**2 * max((registers + 1) ** 2, 32)
    need = 4 * (gates + (registers + 1) * wires * (6 * wires + 2 * training * events * ports))
    if need > limits.TENSOR_BYTES:
        raise MemoryLimitError(
            f"a story of {events:,} events, on up to {ports} wires each, "
            f"would take more than the memory limit of {limits.TENSOR_BYTES:,} bytes"
        )
    return min(_BATCH if training else 8 * _BATCH, max(limits.TENSOR_BYTES // 4 // need, 1))


def _batches(count: int, size: int, generator: np.random.Generator) -> Iterator[Array]:
    while True:
        yield from np.array_split(generator.permutation(count), -(-count // size))


def _descend(
    gates: Gates, examples: Sequence[Encoded], right: list[list[int]], batches: Iterator[Array], steps: int
) -> None:
    optimiser = torch.optim.AdamW(gates.parameters(), _RATE, weight_decay=_DECAY, foreach=True)
    fitting = Fitting(dict(gates.named_parameters()), optimiser, clip=1.0)
    for step, rows in zip(fitting.steps(steps, _rate), batches, strict=False):
        scores, changed = gates(packed([examples[row] for row in rows]), _NOISE * min(2 * step / steps, 1))
        wanted = np.full(scores.shape, -np.inf, np.float32)
        for line, row in zip(wanted, rows, strict=True):
            line[right[row]] = 0
        loss = -(scores.log_softmax(1) + torch.from_numpy(wanted)).logsumexp(1).mean() + _CHANGE * changed
        fitting.descend(loss)


def _rate(step: int, steps: int) -> float:
    return min((step + 1) / (0.1 * steps + 1), 1 - step / steps)


def _choices(gates: Gates, examples: Sequence[Encoded]) -> list[int]:
    size = _batch_size(examples, gates.registers, training=False)
    batches = (packed(examples[start : start + size]) for start in range(0, len(examples), size))
    with torch.no_grad():
        return [choice for batch in batches for choice in gates(batch)[0].argmax(1).tolist()]
