"""A diagram node by node, for whoever must get at the wires inside its words."""

from __future__ import annotations

from itertools import count, islice
from typing import NamedTuple

from contraction import Operand
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.wiring import Node
from pregroup.semantics.boxes import Box, box_of
from pregroup.semantics.functor import Functor


class Part(NamedTuple):
    """A node of the word at `place`, with the numbers of its wires, and the `spaces` of those in turn."""

    place: int
    node: Node
    box: Box | None
    outputs: tuple[int, ...]
    inputs: tuple[int, ...]
    spaces: tuple[str, ...]

    def operand(self, functor: Functor) -> Operand:
        if self.box:
            return functor.operand(self.box)
        return functor.function(self.node.kind, self.spaces[0], self.spaces[-1], len(self.spaces))


def parts_of(diagram: Diagram) -> list[Part]:
    """The cup (i, j) is wire i, as is an open wire i. The wires inside words are numbered after those."""
    labels = list(range(len(diagram.wires)))
    for left, right in diagram.cups:
        labels[right] = left
    outer, inner, parts = iter(labels), count(len(labels)), []
    for place, word in enumerate(diagram.words):
        wires = [*islice(outer, len(word.type)), *islice(inner, len(word.wiring.inner))]
        spaces = [diagram.space(atom) for atom in (*(wire.atom for wire in word.type), *word.wiring.inner)]
        for node in word.wiring.nodes:
            box = box_of(word, diagram.spaces) if node.kind == "word" else None
            outputs, inputs = (tuple([wires[port] for port in side]) for side in (node.outputs, node.inputs))
            own = tuple([spaces[port] for port in node.outputs + node.inputs])
            parts.append(Part(place, node, box, outputs, inputs, own))
    return parts
