"""The baselines of Mitchell and Lapata (2008), which mix the words' vectors and use no tensors."""

from __future__ import annotations

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from contraction import Network, Operand, Sum
from pregroup.grammar.diagram import Diagram
from pregroup.semantics.counting import SAFE_LOG_SIZE, LexiconModel
from pregroup.semantics.flow import Flow
from pregroup.semantics.model import Box, box_of


class Add(LexiconModel):
    """The sum of the content words' vectors."""

    def word(self, box: Box) -> Operand:
        return self.vector(box.lemma)

    def vectors(self, diagram: Diagram) -> list[NDArray]:
        return [self._word(box) for word in diagram.words if (box := box_of(word, diagram.spaces))]

    def mix(self, vectors: list[NDArray]) -> Operand:
        return Sum(tuple(vectors))

    def interpret(self, diagram: Diagram) -> Network:
        vectors = self.vectors(diagram) or [np.zeros(self._dimension)]
        return Network((self.mix(vectors),), ((0,),), (0,), (diagram.text,))


class Multiply(Add):
    """The pointwise product of the content words' vectors, rescaled only if it would leave float range."""

    def mix(self, vectors: list[NDArray]) -> Operand:
        with np.errstate(divide="ignore"):
            largest = np.log(np.abs(vectors)).sum(axis=0).max()
        if SAFE_LOG_SIZE < abs(largest) < math.inf:
            vectors = [vector * math.exp(-largest / len(vectors)) for vector in vectors]
        return Network(tuple(vectors), ((0,),) * len(vectors), (0,))


class VerbOnly(Add):
    """The vector of the sentence's head word alone."""

    def vectors(self, diagram: Diagram) -> list[NDArray]:
        main = Flow(diagram).main()
        return [self.vector(diagram.words[main.word].lemma)] if main else super().vectors(diagram)


class Kintsch(Add):
    """Kintsch's predication (2001): the sum, and for each argument of a verb the `kept` words
    nearest to it among the verb's `neighbours`.
    """

    neighbours = 20
    kept = 1

    def vectors(self, diagram: Diagram) -> list[NDArray]:
        vectors, flow = super().vectors(diagram), Flow(diagram)
        for index, word in enumerate(diagram.words):
            for node in word.wiring.nodes:
                if "subject" in node.roles:
                    heads = filter(None, (flow.head(index, port) for port in node.inputs))
                    vectors += self._predicated(
                        word.lemma, [diagram.words[head.word].lemma for head in heads]
                    )
        return vectors

    def _predicated(self, predicate: str, arguments: list[str]) -> list[NDArray]:
        nearness = self._directions @ self.vector(predicate).astype(np.float32)
        nearest = np.argsort(-nearness, kind="stable")[: self.neighbours + 1]
        near = nearest[nearest != self.lexicon.row(predicate)][: self.neighbours]
        return [
            np.asarray(self.lexicon.vectors[row], np.float64)
            for argument in arguments
            for row in near[np.argsort(-(self._directions[near] @ self.vector(argument)))[: self.kept]]
        ]

    @cached_property
    def _directions(self) -> NDArray[np.float32]:
        vectors = np.asarray(self.lexicon.vectors, np.float32)
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), np.finfo(np.float32).tiny)
