"""A sentence's vector under any additive model, as the sum of a term for each use of a word.

Such a model only passes a phrase's meaning on, and linearly. So what a node adds is the sentence's own
network with two masks: the node is given its inputs without their meaning, and gives only a meaning.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from contraction import Batch, Network
from contraction.network import Array
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.semantics.additive import AdditiveModel
from pregroup.semantics.flow import Flow, towards_head
from pregroup.semantics.model import Model
from pregroup.semantics.parts import Part, parts_of
from pregroup.semantics.roles.frames import ATTRIBUTE
from pregroup.semantics.roles.functions import GAP
from pregroup.semantics.roles.slots import FRAMED_ROLES

_NODES_AT_ONCE = 64
# A smaller share of a vector than this is left by rounding.
_ROUNDING = 1e-4


class Term(NamedTuple):
    """A word, its part in the sentence, such as "subject of bit", and what it adds to the vector."""

    word: str
    role: str
    vector: Array


def additive(model: Model) -> AdditiveModel:
    """The model, or the one that it was trained from, reading the trained weights."""
    if not isinstance(found := model.functor.model, AdditiveModel):
        raise PregroupError("only an additive model, such as the default, splits a cosine by word and role")
    return found


def terms(model: Model, diagram: Diagram) -> list[Term]:
    """In the order of the sentence. A head that is shared has a term for each of its roles.

    Whatever no word adds, such as the constant coordinate of the additive ansatz, is a last term.
    """
    whole, model = Batch([model.embedding(diagram)]).evaluate()[0], additive(model)
    if not diagram.words:
        return []
    diagram = model.adapted(diagram)
    parts, flow = parts_of(diagram), Flow(diagram)
    readers = {wire: (part, slot) for part in parts for slot, wire in enumerate(part.inputs)}
    found = []
    added = sorted(_added(model, diagram, parts), key=lambda each: diagram.words[each[0].place].tokens)
    for part, vector in added:
        text = "or" if part.node.kind == "choice" else diagram.words[part.place].text
        found.append(Term(text, _role(part, flow, readers), vector))
    rest = whole - sum(term.vector for term in found)
    return found + [Term("…", "the rest", rest)] * bool(abs(rest).max() > _ROUNDING * abs(whole).max())


def _added(model: AdditiveModel, diagram: Diagram, parts: list[Part]) -> Iterator[tuple[Part, Array]]:
    """Each node that adds anything, and what it adds."""
    operands = [part.operand(model.functor) for part in parts]
    operands.append(model.closing(Type(SimpleType(diagram.space(atom), z) for atom, z in diagram.type)))
    result = 1 + max(wire for part in parts for wire in part.outputs + part.inputs)
    indices = [*(part.outputs + part.inputs for part in parts), (*diagram.open, result)]
    meaning, others = (Network((mask,), ((0,),), (0, 0)) for mask in (model.meaning(), 1 - model.meaning()))

    def masked(at: int) -> Network:
        (output, *further), inputs = parts[at].outputs, parts[at].inputs
        own = (~output, *further, *[~wire for wire in inputs])
        cuts = [(wire, ~wire) for wire in (output, *inputs)]
        masks = meaning, *[others] * len(inputs)
        return Network((*operands, *masks), (*indices[:at], own, *indices[at + 1 :], *cuts), (result,))

    giving = [at for at, part in enumerate(parts) if part.outputs and part.node.kind != "identity"]
    for start in range(0, len(giving), _NODES_AT_ONCE):
        some = giving[start : start + _NODES_AT_ONCE]
        vectors = Batch(map(masked, some)).evaluate()
        yield from ((parts[at], vector) for at, vector in zip(some, vectors, strict=True) if np.any(vector))


def _role(part: Part, flow: Flow, readers: dict[int, tuple[Part, int]]) -> str:
    node = part.node
    if (
        node.kind in ("word", "negation")
        and towards_head(node)
        and (head := flow.head(part.place, node.inputs[0]))
    ):
        return f"{'modifies' if part.box else 'negates'} {flow.words[head.word].text}"
    for _ in readers:  # a hand-built diagram may run in a circle
        if not part.outputs or part.outputs[0] not in readers:
            break
        part, slot = readers[part.outputs[0]]
        if part.box and part.box.roles[slot] != "head":
            role, word = part.box.roles[slot].removesuffix(GAP), part.place
            # A frame's role is the framed word's, though a preposition or a copula holds the slot.
            if role in FRAMED_ROLES and towards_head(part.node):
                word = head.word if (head := flow.head(word, part.node.inputs[0])) else word
            return f"{'subject' if role == ATTRIBUTE else role} of {flow.words[word].text}"
        if part.node.kind == "relative" and slot:
            return "head of a relative clause"
    return "head"
