"""The affine model, in which a word adds its vector to those of its arguments and binds each to its role.

Every wire, whatever its atom, carries the same blocks:

| block    | holds                                                                                  |
|----------|----------------------------------------------------------------------------------------|
| constant | 1. It makes addition multilinear: x + y = x·y₀ + x₀·y                                  |
| meaning  | the sum of the words' vectors, and of what their slots add                             |
| head     | the head word alone: its signature, to bind to a role, and its code, for a verb to fit |
| gap      | the head of the noun that a relative clause describes, on its way through that clause  |

Slots read the head and write to the meaning, which is only passed on. So no map is ever applied to its
own result, and a vector grows no faster than the number of its words.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from contraction import Network, Operand, Sum
from contraction.network import Array
from lexicon import Lexicon
from pregroup.grammar.reduction.wiring import ROLES
from pregroup.semantics.additive import (
    COMMON_SHAPES,
    FITTED_ROLES,
    VERBAL,
    AdditiveModel,
    checked_sizes,
    joined,
    unknown_entries,
)
from pregroup.semantics.model import Box
from pregroup.semantics.tables import Tables

_SHAPES = COMMON_SHAPES | {
    "slots/signature": ("rank", "dimension"),
    "slots/gates": (len(ROLES), "rank", "dimension"),
    "slots/biases": (len(ROLES), "rank"),
    "slots/output": ("dimension", "rank"),
}


class AffineModel(AdditiveModel):
    """docs/default-model.md gives its equations."""

    def __init__(self, lexicon: Lexicon) -> None:
        sizes = checked_sizes(lexicon, "affine", "slots/gates", _SHAPES)
        rank, head = sizes["rank"], sizes["rank"] + sizes["code"]
        size = 1 + sizes["dimension"] + 2 * head
        super().__init__(lexicon, size, head)
        arrays = self._arrays
        self._verbs = np.full(len(lexicon.words), -1)
        self._verbs[arrays["verbs/rows"]] = np.arange(sizes["verbs"])
        self._signatures = arrays["slots/signature"]
        self._gates = dict(
            zip(ROLES, zip(arrays["slots/gates"], arrays["slots/biases"], strict=True), strict=True)
        )
        self._gap = slice(size - head, size)
        self._signature = slice(self._head.start, self._head.start + rank)
        self._code = slice(self._signature.stop, self._head.stop)
        self._read = self._reader(self._signature)
        self._write = np.zeros((size, rank), np.float32)
        self._write[self._vector] = arrays["slots/output"]
        # The term that adds all of a phrase but its head to a running total.
        self._headless = self._passing(self._wire(self._vector) + self._wire(self._gap))

    def knows(self, box: Box) -> bool:
        return bool(self._rows(box.lemma))

    def parameters(self, boxes: Sequence[Box]) -> Tables:
        """A word's `vector`, as a wire, and a `gate` for each slot.

        A verb also has, for a subject or an object, the code that `fit`s, and what it then adds `less`.
        """
        roles = boxes[0].roles
        vectors, codes, verbs = self._entries(boxes)
        own = self._wires(self._vector, vectors)
        own[:, 0] = 1
        if "head" not in roles:
            own[:, self._signature] = vectors @ self._signatures.T
            own[:, self._code] = codes
        words = Tables(len(boxes), vector=own)
        lengths = np.sqrt(np.einsum("wd,wd->w", vectors, vectors))[:, None]
        lengths[lengths == 0] = 1
        fitted = np.flatnonzero(verbs >= 0)
        for slot, role in enumerate(roles):
            gates, bias = self._gates[role]
            words.add(f"gate/{slot}", (vectors @ gates.T / lengths + bias).astype(np.float32))
            if len(fitted) and role in FITTED_ROLES:
                fits = self._arrays["verbs/fits"][verbs[fitted], FITTED_ROLES.index(role)]
                words.add(f"less/{slot}", self._wires(self._vector, -vectors[fitted]), fitted)
                words.add(f"fit/{slot}", self._wires(self._code, fits), fitted)
        return words

    def shared_parameters(self, box: Box) -> dict[str, Array]:
        return {"write": self._write} if box.roles else {}

    def wiring(self, box: Box, name: str) -> Array | None:
        """The constant coordinate, and the blocks that a parameter leaves empty."""
        kind = name.partition("/")[0]
        if kind == "gate":
            return None
        fixed = np.ones(self._write.shape if kind == "write" else self._size, bool)
        fixed[self._code if kind == "fit" else self._vector] = False
        if kind == "vector" and "head" not in box.roles:
            fixed[self._head] = False
        return fixed

    def assemble(self, box: Box, arrays: Mapping[str, Array]) -> Operand:
        if not box.inputs and len(box.outputs) == 1:
            return arrays["vector"]
        slots = [self._slot(slot, role, arrays) for slot, role in enumerate(box.roles)]
        return self._chain(arrays["vector"], slots, len(box.outputs))

    def relative(self, noun: str, clause: str) -> Operand:
        """The noun fills the gap, and the clause becomes the noun phrase, under the noun's head again."""
        head, gap = self._reader(self._head), self._reader(self._gap)

        def moving(kept: slice, source: np.ndarray, target: np.ndarray) -> Sum:
            moved = Network((target, source), ((2, 0), (2, 1)), (0, 1))
            return Sum((Network((self._wire(kept),), ((0,),), (0, 0)), moved))

        inward, outward = moving(slice(None), head, gap), moving(slice(self._head.start), gap, head)
        return Network((inward, outward), ((1, 2), (0, 3)), (0, 1, 2, 3))

    def _slot(self, slot: int, role: str, arrays: Mapping[str, Array]) -> Sum:
        """Adds an argument to the total, and binds its head to this word and role.

        A verb also adds more of its own vector, the worse the argument fits it: an expected verb says little.
        """
        binding = arrays["write"], arrays[f"gate/{slot}"], self._read, self._one
        terms = [
            self._total,
            self._whole if role == "head" else self._headless,
            Network(binding, ((0, 3), (3,), (3, 2), (1,)), (0, 1, 2)),
        ]
        if f"fit/{slot}" in arrays:
            factors = arrays[f"less/{slot}"], self._one, arrays[f"fit/{slot}"]
            terms.append(Network(factors, ((0,), (1,), (2,)), (0, 1, 2)))
        return Sum(tuple(terms))

    def _entries(self, boxes: Sequence[Box]) -> tuple[Array, Array, Array]:
        """Each word's vector, its code, and its place among the verbs or -1."""
        arrays, parts = self._arrays, [self._rows(box.lemma) for box in boxes]
        rows = np.array([own[-1] if own else 0 for own in parts])
        is_verbal = [box.tag in VERBAL and bool(own) for box, own in zip(boxes, parts, strict=True)]
        verbs = np.where(is_verbal, self._verbs[rows], -1)
        vectors = self.lexicon.vectors[rows].astype(np.float32)
        codes = arrays["codes"][rows].astype(np.float32) * arrays.get("scales/codes", 1)
        vectors[verbs >= 0] = arrays["verbs/vectors"][verbs[verbs >= 0]] * arrays.get("scale", 1)
        unknown = []
        for place, own in enumerate(parts):
            if not own:
                unknown.append(place)
            elif len(own) > 1:
                vectors[place] += self.lexicon.vectors[own[:-1]].sum(axis=0, dtype=np.float32)
        if unknown:
            vectors[unknown], codes[unknown] = unknown_entries(
                arrays, [boxes[place][:2] for place in unknown]
            )
        return vectors, codes, verbs

    def _rows(self, lemma: str) -> list[int]:
        """A word's row, or those of the parts of a compound such as "well-known"; none if one is unknown."""
        if (row := self.lexicon.row(lemma)) is not None:
            return [row]
        rows = [self.lexicon.row(part) for part in joined(lemma)]
        return [] if None in rows else [row for row in rows if row is not None]
