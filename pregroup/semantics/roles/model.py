"""The default model, in which each slot of a word turns the phrase that fills it by a learned diagonal map.

| block of a wire | holds                                                               |
|-----------------|---------------------------------------------------------------------|
| constant        | 1                                                                   |
| meaning         | the word's own vector, and each slot's phrase times the slot's gate |
| code            | the head word alone, for a verb to find which of its senses fits    |
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from contraction import Network, Operand, Sum
from contraction.network import Array
from lexicon import Lexicon
from pregroup.grammar.reduction.block import Diagrams
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.additive import BACK_OFF_TAGS, FITTED_ROLES, AdditiveModel, checked_sizes
from pregroup.semantics.model import Box
from pregroup.semantics.roles.entries import NONE, Dictionary
from pregroup.semantics.roles.gates import RELATIVE_CLAUSE, Gates, OpenGates, binders, slot_names
from pregroup.semantics.roles.sharing import SHARING, with_shared_heads
from pregroup.semantics.tables import Tables
from pregroup.semantics.tensors import like

# The native kernel works on so many numbers at a time.
_LANES = 16
_SHAPES: dict[str, tuple[str | int, ...]] = {
    "vectors": ("words", "dimension"),
    "codes": ("words", "code"),
    "scales/vectors": (1,),
    "scales/codes": ("code",),
    "slips": ("slips",),
    "verbs/rows": ("verbs",),
    "verbs/vectors": ("verbs", "dimension"),
    "verbs/fits": ("verbs", len(FITTED_ROLES), "code"),
    "verbs/senses": ("verbs", "senses"),
    "verbs/pulls": ("verbs", "senses"),
    "gates/offsets": ("gates", "dimension"),
    "gates/bindings": ("gates", "dimension"),
    "negation/signs": ("dimension",),
    "negation/shift": ("dimension",),
    "unknown/vectors": (len(BACK_OFF_TAGS), "dimension"),
    "unknown/codes": (len(BACK_OFF_TAGS), "code"),
    "unknown/spreads": (len(BACK_OFF_TAGS),),
}


class RolesModel(AdditiveModel):
    """docs/starter.md gives its equations."""

    def __init__(self, lexicon: Lexicon) -> None:
        sizes = checked_sizes(lexicon, "roles", "gates/offsets", _SHAPES)
        size = 1 + sizes["dimension"] + sizes["code"]
        super().__init__(lexicon, size + -size % _LANES, sizes["code"])
        self.dictionary = Dictionary(lexicon)
        self.gates = Gates(
            lexicon.tables["gates"], self._arrays["gates/offsets"], self._arrays["gates/bindings"]
        )

    def knows(self, box: Box) -> bool:
        return self.dictionary.knows(box.lemma)

    def adapted(self, diagram: Diagram) -> Diagram:
        shares = any(node.kind in SHARING for word in diagram.words for node in word.wiring.nodes)
        return with_shared_heads(Diagrams.of([diagram]))[0] if shares else diagram

    def adapted_block(self, diagrams: Diagrams) -> Diagrams:
        return with_shared_heads(diagrams)

    def parameters(self, boxes: Sequence[Box]) -> Tables:
        """A word's `vector` and a `gate` for each slot, as wires.

        A verb also has `senses` to turn towards, and for a subject or an object the code that `fits` each.
        """
        roles = boxes[0].roles
        vectors, codes, _, verbs = self.dictionary.entries([(box.lemma, box.tag) for box in boxes])
        own_gates = self.gates.own(boxes)
        own = self._wires(self._vector, own_gates * like(vectors, own_gates))
        own[:, 0] = 1
        if "head" not in roles:
            own[:, self._head] = like(codes, own)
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
            pulls = like(self._arrays["verbs/pulls"][verbs[fitted], :, None], own) * own_gates[fitted, None]
            turns = pulls * like(self.dictionary.verb_vectors(senses), own)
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


class TopicsModel(RolesModel):
    """The same words with every gate open: what a sentence is about, whoever did what."""

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon)
        self.gates = OpenGates([], *np.zeros((2, 0, lexicon.dimension), np.float32))
