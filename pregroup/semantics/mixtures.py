"""The baselines of Mitchell and Lapata (2008), which mix the words' vectors and use no tensors."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from contraction import Network, Operand, Sum
from lexicon.core import unit
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.counting import LexiconModel
from pregroup.semantics.flow import Flow
from pregroup.semantics.model import Box, box_of, transient


class Add(LexiconModel):
    """The sum of the content words' vectors."""

    batch_size = 1_024

    def parameters(self, boxes: Sequence[Box]) -> list[dict[str, NDArray]]:
        return [{"vector": self.vector(box.lemma)} for box in boxes]

    def assemble(self, box: Box, arrays: Mapping[str, NDArray]) -> Operand:
        return arrays["vector"]

    def vectors(self, diagram: Diagram) -> list[tuple[str, NDArray]]:
        """The vectors to mix, each with its word."""
        boxes = ((word.text, box_of(word, diagram.spaces)) for word in diagram.words)
        return [(text, np.asarray(self.functor.operand(box))) for text, box in boxes if box]

    def mix(self, names: tuple[str, ...], vectors: tuple[NDArray, ...]) -> Network:
        terms = (Network((v,), ((0,),), (0,), (name,)) for name, v in zip(names, vectors, strict=True))
        return Network((Sum(tuple(terms)),), ((0,),), (0,))

    def interpret(self, diagram: Diagram) -> Network:
        named = self.vectors(diagram) or [(diagram.text, np.zeros(self._dimension))]
        return self.mix(*zip(*named, strict=True))


class Multiply(Add):
    """The pointwise product of the content words' vectors, rescaled only if it would leave float range."""

    def mix(self, names: tuple[str, ...], vectors: tuple[NDArray, ...]) -> Network:
        with np.errstate(divide="ignore"):
            largest = np.log(np.abs(vectors)).sum(axis=0).max()
        if self.safe_log_size < abs(largest) < math.inf:
            vectors = tuple(vector * math.exp(-largest / len(vectors)) for vector in vectors)
        return Network(vectors, ((0,),) * len(vectors), (0,), names)


class VerbOnly(Add):
    """The vector of the sentence's head word alone."""

    def vectors(self, diagram: Diagram) -> list[tuple[str, NDArray]]:
        main = Flow(diagram).main()
        if main is None:
            return super().vectors(diagram)
        word = diagram.words[main.word]
        box = box_of(word, diagram.spaces)
        return [(word.text, np.asarray(self.functor.operand(box)))] if box else []


class Kintsch(Add):
    """Kintsch's predication (2001): the sum, and for each argument of a verb the `kept` words
    nearest to it among the verb's `neighbours`.
    """

    neighbours = 20
    kept = 1

    def vectors(self, diagram: Diagram) -> list[tuple[str, NDArray]]:
        vectors, flow = super().vectors(diagram), Flow(diagram)
        for index, word in enumerate(diagram.words):
            for node in word.wiring.nodes:
                if "subject" in node.roles:
                    heads = filter(None, (flow.head(index, port) for port in node.inputs))
                    vectors += self._predicated(
                        word.lemma, [diagram.words[head.word].lemma for head in heads]
                    )
        return vectors

    def _predicated(self, predicate: str, arguments: list[str]) -> list[tuple[str, NDArray]]:
        nearness = self._directions @ self.vector(predicate).astype(np.float32)
        nearest = np.argsort(-nearness, kind="stable")[: self.neighbours + 1]
        near = nearest[nearest != self.lexicon.row(predicate)][: self.neighbours]
        return [
            (self.lexicon.words[row], np.asarray(self.lexicon.vectors[row], np.float64))
            for argument in arguments
            for row in near[np.argsort(-(self._directions[near] @ self.vector(argument)))[: self.kept]]
        ]

    @transient
    def _directions(self) -> NDArray[np.float32]:
        return unit(np.asarray(self.lexicon.vectors, np.float32))
