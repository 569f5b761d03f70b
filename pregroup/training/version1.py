"""Version 1 of trained models and checkpoints, which knew a weight by its position in a word's network.

The orders here are those of release 0.1. They hold however a model arranges its factors today.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from contraction import Batch
from contraction.planning.form import describe
from pregroup.semantics.affine import AffineModel
from pregroup.semantics.ansatze import Factored
from pregroup.semantics.model import Box
from pregroup.semantics.weights import Weights

_COUNTED = ("vector", "outputs", "inputs")


def restore(model: Weights, box: Box, numbers: Sequence[int]) -> None:
    """Adopt a word, given for each of its arrays the number of its weight, or -1."""
    names = _names(model, box)
    named = {name: number for name, number in zip(names, numbers, strict=True) if number >= 0}
    for name in model.start.shared_parameters(box):
        if name in named:
            model.shared[name] = named.pop(name)
    model.restore(box, named)


def stacks(model: Weights, batch: Batch, stored: Mapping[str, NDArray]) -> dict[str, list[str]]:
    """The names of the rows of a checkpoint's stacks: weights of one shape, in the order they were met."""
    owners = {id(model.arrays[number]): box for box, own in model.entries.items() for number in own.values()}
    arrays = (array for network in batch.networks for word in network.operands for array in describe(word)[1])
    names, rows = model.names(), {}
    for box in dict.fromkeys(owners[id(array)] for array in arrays if id(array) in owners):
        numbers = model.numbers_of(box)
        for number in (numbers[name] for name in _names(model, box) if name in numbers):
            weight = model.arrays[number]
            if not np.isin(weight, (-1, 0, 1)).all():  # Such an array was taken for wiring.
                rows[names[number]] = weight.shape
    prefix = "live/sentences.stack"
    places = sorted(int(name.removeprefix(prefix)) for name in stored if name.startswith(prefix))
    return {
        f"sentences.stack{place}": [name for name in rows if rows[name] == shape]
        for place, shape in zip(places, dict.fromkeys(rows.values()), strict=False)
    }


def _names(words: Weights, box: Box) -> list[str]:
    """The name of each array of a word, depth first. That of wiring is empty."""
    base, own = words.model, words.start.parameters([box])[0]
    if words.are_tied:
        return list(own)
    if isinstance(base, Factored):
        return base.names(box)
    if isinstance(base, AffineModel):
        names = []
        for slot in range(len(box.roles)):
            names += ["", "", "", "write", f"gate/{slot}", "", ""]
            names += [f"less/{slot}", "", f"fit/{slot}"] * (f"fit/{slot}" in own)
        return [*names, *[""] * abs(len(box.outputs) - 1), "vector"]
    return [name for name in dict.fromkeys((*_COUNTED, *box.roles)) if name in own]
