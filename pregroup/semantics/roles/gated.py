"""The roles model of a lexicon that release 0.2 learned, in which each slot turns its whole phrase by a gate.

phrase = a ⊙ (v(w) + senses) + Σᵣ tanh(bᵣ + cᵣ ⊙ u(w)) ⊙ xᵣ, where a, b and c are sums of named rows.
A wire holds the constant, that meaning, and the head word's code.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np

from contraction import Network, Operand, Sum
from contraction.network import Array
from lexicon import Lexicon
from pregroup.grammar.reduction.block import Diagrams
from pregroup.semantics.additive import FITTED_ROLES, AdditiveModel, checked_sizes, in_lanes
from pregroup.semantics.model import Box
from pregroup.semantics.roles.entries import NONE, WORD_SHAPES, Dictionary
from pregroup.semantics.roles.sharing import with_shared_heads
from pregroup.semantics.tables import Tables

_SHAPES = WORD_SHAPES | {
    "scales/vectors": (1,),
    "gates/offsets": ("gates", "dimension"),
    "gates/bindings": ("gates", "dimension"),
}

Names: TypeAlias = tuple[str, ...]

RELATIVE_CLAUSE: Names = ("relative clause",)
#: The tags of the words that mark a role, and so have gates of their own.
MARKERS = ("ADP", "SCONJ", "PART")
# What a marker's phrase is, by the spaces of what it modifies and of what it takes.
_ATTACHMENTS: dict[Names, Names] = {("s", "n"): ("oblique",), ("n", "n"): ("noun marker",)}


def own_names(box: Box) -> Names:
    """A noun or a name has none, so that its vector is its row of the lexicon."""
    tag = "NOUN" if box.tag == "PROPN" else box.tag
    if "head" in box.roles:
        return (f"{tag} modifier",)
    return () if tag == "NOUN" else (f"{tag} word",)


def slot_names(box: Box, role: str) -> Names:
    names = role, f"{box.tag} {role}"
    if box.roles == ("subject",):
        return *names, "lone subject"
    if box.tag not in MARKERS or role == "head":
        return names
    return *names, marked(box.lemma, role), *_ATTACHMENTS.get(box.inputs, ())


def marked(lemma: str, role: str) -> str:
    return f"'{lemma}' {role}"


def binders(vectors: np.ndarray) -> np.ndarray:
    """What each word adds to its slots' gates. It is reversed, so that to bind is not to be bound."""
    sizes = np.sqrt(np.einsum("ij,ij->i", vectors, vectors) / vectors.shape[1])
    return vectors[:, ::-1] / np.maximum(sizes, 1e-6)[:, None]


class Gates:
    """`offsets` and `bindings` have a row for each of `names`."""

    def __init__(self, names: Sequence[str], offsets: np.ndarray, bindings: np.ndarray) -> None:
        self._rows = {name: row for row, name in enumerate(names)}
        self._offsets, self._bindings = offsets, bindings

    def own(self, boxes: Sequence[Box]) -> np.ndarray:
        """For each word, the gate on its own vector."""
        return 1 + self._sums(self._offsets, [own_names(box) for box in boxes])

    def slots(self, names: Sequence[Names], binders: np.ndarray | float = 0.0) -> np.ndarray:
        """A gate for each slot. None passes ±1, so a vector grows no faster than its number of words."""
        gates = self._sums(self._bindings, names)
        gates *= binders
        gates += self._sums(self._offsets, names)
        return np.tanh(gates)

    def _sums(self, table: np.ndarray, names: Sequence[Names]) -> np.ndarray:
        distinct = {each: place for place, each in enumerate(dict.fromkeys(names))}
        rows = [[self._rows[name] for name in each if name in self._rows] for each in distinct]
        is_used = np.arange(max(map(len, rows))) < np.array([[len(each)] for each in rows])
        padded = np.zeros(is_used.shape, int)
        padded[is_used] = [row for each in rows for row in each]
        return (table[padded] * is_used[..., None]).sum(1)[[distinct[each] for each in names]]


class OpenGates(Gates):
    """Gates that let every phrase through unchanged."""

    def slots(self, names: Sequence[Names], binders: np.ndarray | float = 0.0) -> np.ndarray:
        return 1 + self._sums(self._offsets, names)


class GatedRoles(AdditiveModel):
    def __init__(self, lexicon: Lexicon) -> None:
        sizes = checked_sizes(lexicon, "roles", "gates/offsets", _SHAPES)
        size = 1 + sizes["dimension"] + sizes["code"]
        super().__init__(lexicon, in_lanes(size), sizes["code"])
        self.dictionary = Dictionary(lexicon, lexicon.arrays["scales/vectors"])
        self.gates = Gates(
            lexicon.tables["gates"], self._arrays["gates/offsets"], self._arrays["gates/bindings"]
        )

    def knows(self, box: Box) -> bool:
        return self.dictionary.knows(box.lemma)

    def adapted_block(self, diagrams: Diagrams) -> Diagrams:
        return with_shared_heads(super().adapted_block(diagrams))

    def parameters(self, boxes: Sequence[Box]) -> Tables:
        """A word's `vector` and a `gate` for each slot, as wires.

        A verb also has `senses` to turn towards, and for a subject or an object the code that `fits` each.
        """
        roles = boxes[0].roles
        vectors, codes, _, verbs = self.dictionary.entries([(box.lemma, box.tag) for box in boxes])
        own_gates = self.gates.own(boxes)
        own = self._wires(self._vector, own_gates * vectors)
        own[:, 0] = 1
        if "head" not in roles:
            own[:, self._head] = codes
        words = Tables(len(boxes), vector=own)
        binding = binders(vectors) if roles else vectors
        for slot, role in enumerate(roles):
            gates = self._wires(
                self._vector, self.gates.slots([slot_names(box, role) for box in boxes], binding)
            )
            gates[:, self._head] = role == "head"
            words.add(f"gate/{slot}", gates)
        fitted = np.flatnonzero(verbs != NONE)
        if len(fitted) and set(roles) & set(FITTED_ROLES):
            senses = self._arrays["verbs/senses"][verbs[fitted]]
            pulls = self._arrays["verbs/pulls"][verbs[fitted], :, None] * own_gates[fitted, None]
            turns = pulls * self.dictionary.verb_vectors(senses)
            words.add("senses", self._wires(self._vector, turns), fitted)
            for slot, role in enumerate(roles):
                if role in FITTED_ROLES:
                    fits = self._arrays["verbs/fits"][senses, FITTED_ROLES.index(role)]
                    words.add(f"fits/{slot}", self._wires(self._head, fits), fitted)
        return words

    def wiring(self, box: Box, name: str) -> Array | None:
        """The constant coordinate, and the blocks that a parameter leaves empty or only passes on."""
        kind = name.partition("/")[0]
        fixed = np.ones(self._size, bool)
        fixed[self._head if kind == "fits" else self._vector] = False
        if kind == "vector" and "head" not in box.roles:
            fixed[self._head] = False
        rows = self._arrays["verbs/senses"].shape[1]
        return np.tile(fixed, (rows, 1)) if kind in ("senses", "fits") else fixed

    def assemble(self, box: Box, arrays: Mapping[str, Array]) -> Operand:
        if not box.inputs and len(box.outputs) == 1:
            return arrays["vector"]
        slots = []
        for slot in range(len(box.roles)):
            terms = [self._total, self._passing(arrays[f"gate/{slot}"])]
            if f"fits/{slot}" in arrays:
                factors = arrays["senses"], self._one, arrays[f"fits/{slot}"]
                terms.append(Network(factors, ((3, 0), (1,), (3, 2)), (0, 1, 2)))
            slots.append(Sum(tuple(terms)))
        return self._chain(arrays["vector"], slots, len(box.outputs))

    def relative(self, noun: str, clause: str) -> Operand:
        """The noun, and its clause under a gate. The gap is empty here, since `adapted` fills it."""
        gate = self._wire(self._vector, self.gates.slots([RELATIVE_CLAUSE])[0])
        return self._chain(None, [Sum((self._total, self._passing(gate)))], 2)


class GatedTopics(GatedRoles):
    """The same words with every gate open: what a sentence is about, whoever did what."""

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon)
        self.gates = OpenGates([], *np.zeros((2, 0, lexicon.dimension), np.float32))
