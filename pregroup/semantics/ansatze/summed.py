"""The additive ansatz, for long sentences from a random start."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from contraction import Operand, Sum
from contraction.network import Array
from lexicon import Lexicon
from pregroup.grammar.reduction.wiring import ROLES
from pregroup.semantics.additive import AdditiveModel
from pregroup.semantics.ansatze.noise import drawn
from pregroup.semantics.model import Box
from pregroup.semantics.tables import Tables
from pregroup.semantics.weights import Weights

#: The spread of a word's entries at a random start.
SPREAD = 0.003


class Summed(AdditiveModel):
    """A word adds its lemma's vector to its arguments, each times a gate that goes with its role.

    A product over many words lets a few of them swamp the rest, and a tensor for each type of each word is
    more than a few thousand sentences can fit. This has neither fault. A sentence's vector keeps the constant
    coordinate, so that its direction still tells how much its words have said.
    """

    starts_empty = True

    def __init__(self, size: int, seed: int | None) -> None:
        # Negation turns a quarter of the coordinates.
        signs = np.where(np.arange(size - 1) % 4, 1, -1).astype(np.float32)
        arrays = {"vectors": signs[None][:0], "negation/signs": signs, "negation/shift": 0 * signs}
        super().__init__(Lexicon(arrays, {"words": []}, {}), size, 0)
        self.seed, self._result = seed, self._reader(slice(0, size))
        self._gates = {f"gate/{role}": self._wire(self._vector) for role in ROLES}

    def __repr__(self) -> str:
        return f"ansatz('additive', n={self._size}, seed={self.seed})"

    @property
    def settings(self) -> dict[str, Any]:
        """The keywords of `ansatz` that make it again."""
        return {"name": "additive", "n": self._size, "seed": self.seed}

    def stored_settings(self) -> dict[str, Any]:
        return {"ansatz": self.settings}

    def scatter(self, words: Weights, first: int, random: np.random.Generator) -> None:
        for weight in words.arrays[first:] if self.seed is None else ():
            weight[1:] += SPREAD * random.standard_normal(len(weight) - 1, np.float32)

    def knows(self, box: Box) -> bool:
        return self.seed is not None

    def parameters(self, boxes: Sequence[Box]) -> Tables:
        vectors = np.tile(self._one, (len(boxes), 1))
        if self.seed is not None:
            vectors[:, 1:] = [SPREAD * drawn(self.seed, box.lemma, (self._size - 1,)) for box in boxes]
        return Tables(len(boxes), vector=vectors)

    def shared_parameters(self, box: Box) -> dict[str, Array]:
        return dict(self._gates)

    def wiring(self, box: Box, name: str) -> Array:
        return self._one == 1

    def assemble(self, box: Box, arrays: Mapping[str, Array]) -> Operand:
        if not box.inputs and len(box.outputs) == 1:
            return arrays["vector"]
        slots = [Sum((self._total, self._passing(arrays[f"gate/{role}"]))) for role in box.roles]
        return self._chain(arrays["vector"], slots, len(box.outputs))

    def relative(self, noun: str, clause: str) -> Operand:
        """The noun plus its clause, whose gap is left empty."""
        return self._chain(None, [self._addition], 2)

    def owner(self, box: Box) -> Box:
        return Box(box.lemma, "", (), (), ())
