"""What earlier releases stored, brought to today's formats as it is read. No other code knows a version.

Version 1 knew a weight by its position in a word's network. The orders here are those of release 0.1, and
hold however a model arranges its factors today.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from contraction import Batch
from contraction.planning.form import describe
from lexicon.keys import plain_letters
from pregroup.errors import PregroupError
from pregroup.fitting.checkpoint import Saved
from pregroup.grammar.definition.corrections import corrected
from pregroup.semantics.affine import AffineModel
from pregroup.semantics.ansatze import Factored
from pregroup.semantics.model import Box
from pregroup.semantics.weights import Weights

_COUNTED = ("vector", "outputs", "inputs")


def of_model(stored: dict[str, Any], weights_of: Callable[[dict[str, Any]], Weights]) -> dict[str, Any]:
    """A trained model's settings. `weights_of` gives its arrays under some settings, with no word adopted."""
    if stored["version"] < 5:
        stored = stored | {"by_tag": [], "queries": False}
    if stored["version"] >= 4:
        return stored
    trained: dict[str, Any] = {"complex": [], "baselines": {}, "shared": {}} | stored
    trained["width"] = 2 if stored.get("width") == 2 or not stored["labels"] else 1
    if "blank" in stored["start"]:
        sizes = stored["start"]["blank"]
        trained["start"] = {
            "ansatz": {"name": "low-rank" if sizes["rank"] else "dense", **sizes, "seed": None}
        }
    if isinstance(stored["grammar"], dict):
        trained["grammar"] = corrected(stored["grammar"])
    words = {Box(lemma, tag, *map(tuple, wires)): own for (lemma, tag, *wires), own in stored["words"]}
    if stored["version"] > 1 and all(plain_letters(box.lemma) == box.lemma for box in words):
        return trained
    weights, restore = weights_of(trained), _restore if stored["version"] == 1 else Weights.restore
    for box, numbers in words.items():
        if (plain := box._replace(lemma=plain_letters(box.lemma))) == box:
            restore(weights, box, numbers)
        elif plain not in words:
            # "Oﬃce" was a word of its own, whose arrays may not fit "office".
            with suppress(PregroupError):
                restore(weights, plain, numbers)
    return trained | {"shared": weights.shared, "words": list(weights.entries.items())}


def of_checkpoint(
    settings: Mapping[str, Any], stored: Mapping[str, NDArray], start: Saved, words: Weights, batch: Batch
) -> Saved | None:
    """A checkpoint of the run that begins at `start`, or None if it is in today's format."""
    if settings["version"] >= 3:
        return None
    arrays = {"/".join(key.split("/")[::-1]).removesuffix("/live"): stored[key] for key in stored}
    rows = settings["rows"] if settings["version"] == 2 else _stacks(words, batch, stored)
    if settings["version"] == 1:  # What it left out is as at the start. A later row replaces an earlier.
        first = start.notes["rows"]
        rows = {f"start.{stack}": names for stack, names in first.items()} | rows
        arrays = {
            f"start.{key}": each for key, each in start.arrays.items() if key.split("/")[0] in first
        } | arrays
    return Saved(len(settings["history"]), arrays, {"history": settings["history"], "rows": rows})


def _restore(model: Weights, box: Box, numbers: Sequence[int]) -> None:
    """Adopt a word, given for each of its arrays the number of its weight, or -1."""
    names = _names(model, box)
    named = {name: number for name, number in zip(names, numbers, strict=True) if number >= 0}
    for name in model.start.shared_parameters(box):
        if name in named:
            model.shared[name] = named.pop(name)
    model.restore(box, named)


def _stacks(model: Weights, batch: Batch, stored: Mapping[str, NDArray]) -> dict[str, list[str]]:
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
