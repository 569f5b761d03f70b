"""The similarity of sentences: the cosine of their meanings."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from contraction import Network, Program
from pregroup import limits, parsing
from pregroup.compiler import model_or_starter
from pregroup.embedding import embed
from pregroup.grammar.diagram import Diagram
from pregroup.notices import Notices
from pregroup.semantics.model import Model

if TYPE_CHECKING:
    from pregroup.parsing import Goal, GrammarName, Sentence
    from pregroup.syntax.pipeline import Pipeline


def similarity(
    a: Sentence,
    b: Sentence,
    model: Model | None = None,
    *,
    goal: Goal = None,
    grammar: GrammarName = None,
    pipeline: Pipeline = None,
    memory_limit: int = limits.TENSOR_BYTES,
) -> float:
    """The cosine of two sentences' meanings, or 0 if either is zero.

    Tensors of equal order are compared whole, without being built; others by their images in N.
    """
    first, second = (parsing.parse(sentence, goal, grammar, pipeline=pipeline) for sentence in (a, b))
    return float(similarities([(first, second)], model, memory_limit=memory_limit)[0])


def similarities(
    pairs: Iterable[tuple[Diagram, Diagram]],
    model: Model | None = None,
    *,
    memory_limit: int = limits.TENSOR_BYTES,
) -> NDArray[np.float64]:
    """The `similarity` of each pair. A diagram that is in several pairs is contracted once."""
    model, pairs = model_or_starter(model), list(pairs)
    diagrams = {id(diagram): diagram for pair in pairs for diagram in pair}
    whole = _WholeTensors(model, memory_limit)
    exact = [whole.comparable(a, b) for a, b in pairs]
    by_vector = {
        id(diagram): diagram for pair, kept in zip(pairs, exact, strict=True) if not kept for diagram in pair
    }
    Notices.of((diagram for key, diagram in diagrams.items() if key not in by_vector), model).tell()
    vectors = embed(by_vector.values(), model, memory_limit=memory_limit)
    directions = dict(zip(by_vector, map(_direction, vectors), strict=True))
    cosines = [
        whole.cosine(a, b) if kept else directions[id(a)] @ directions[id(b)]
        for (a, b), kept in zip(pairs, exact, strict=True)
    ]
    return np.clip(np.array(cosines, np.float64), -1, 1)


def _direction(vector: NDArray) -> NDArray[np.float64]:
    # Divided by its largest entry first, since its square may be out of range.
    scaled = vector.astype(np.float64).ravel()
    scaled /= np.abs(scaled).max() or 1.0
    return scaled / (np.linalg.norm(scaled) or 1.0)


class _WholeTensors:
    """Inner products of meanings that are more than vectors, each compiled as one network."""

    def __init__(self, model: Model, memory_limit: int) -> None:
        self._model, self._memory_limit = model, memory_limit
        self._orders: dict[int, int] = {}
        self._norms: dict[int, float] = {}

    def comparable(self, a: Diagram, b: Diagram) -> bool:
        only_vectors = type(self._model).embedding is Model.embedding
        return not only_vectors and self._order(a) == self._order(b) > 1

    def cosine(self, a: Diagram, b: Diagram) -> float:
        norms = self._norm(a) * self._norm(b)
        return self._inner(a, b) / norms if norms else 0.0

    def _order(self, diagram: Diagram) -> int:
        if id(diagram) not in self._orders:
            self._orders[id(diagram)] = len(self._model.interpret(diagram).output)
        return self._orders[id(diagram)]

    def _norm(self, diagram: Diagram) -> float:
        if id(diagram) not in self._norms:
            self._norms[id(diagram)] = math.sqrt(max(self._inner(diagram, diagram), 0.0))
        return self._norms[id(diagram)]

    def _inner(self, a: Diagram, b: Diagram) -> float:
        axes = tuple(range(self._order(a)))
        # The float64 operand sets the precision of the whole program.
        operands = (self._model.interpret(a), self._model.interpret(b), np.ones((), np.float64))
        return float(Program(Network(operands, (axes, axes, ()), ()), self._memory_limit).evaluate())
