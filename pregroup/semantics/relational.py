"""The model of Grefenstette and Sadrzadeh (2011), in which S has an axis for each argument of the verb."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from contraction import Network
from lexicon import Relation
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.counting import CopySubject, LexiconModel
from pregroup.semantics.flow import Flow
from pregroup.semantics.model import Box


class Relational(CopySubject):
    """verb ⊙ (subject ⊗ object).

    The map from S into N sums out every axis but the subject's, which leaves the copy-subject model.
    So the full tensor is that model's network with the main verb's objects kept as outputs.
    """

    def interpret(self, diagram: Diagram) -> Network:
        network = self.embedding(diagram)
        main = Flow(diagram).main(through_merges=False)
        if main is None or main.node.roles[:1] != ("subject",) or len(diagram.open) > 1:
            return network
        wires = network.indices[main.word]
        arguments = zip(main.node.roles, main.node.inputs, strict=True)
        objects = [
            wires[port] for role, port in arguments if role in ("object", "indirect") and port < len(wires)
        ]
        return replace(network, output=(*network.output, *objects))

    def embedding(self, diagram: Diagram) -> Network:
        return super().interpret(diagram)


class Kronecker(Relational):
    """(verb ⊗ verb) ⊙ (subject ⊗ object), from the verb's own vector."""

    def relation(self, lemma: str, roles: tuple[str, ...]) -> Relation:
        return Relation((self.vector(lemma)[None],) * len(roles), np.ones(1))

    def knows(self, box: Box) -> bool:
        return LexiconModel.knows(self, box)
