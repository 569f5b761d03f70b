"""The similarity of sentences: the cosine of their meanings."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from contraction import Network, Program
from contraction.conjugation import conjugate
from pregroup import limits, parsing
from pregroup.compiler import model_or_starter
from pregroup.compiler.embedding import aligned, embed_block, embed_diagrams
from pregroup.errors import USER_ERRORS, PregroupError, SetupError
from pregroup.grammar.reduction.block import Diagrams
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.model import Model
from pregroup.semantics.notices import Notices
from pregroup.syntax.parser.foreign import one_notice

if TYPE_CHECKING:
    from pregroup.parsing import Goal, GrammarName, Sentence
    from pregroup.syntax.pipeline import Pipeline

Pair: TypeAlias = tuple[Diagram, Diagram]


@one_notice()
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
    Of complex meanings it is the real part of ⟨a|b⟩ over their lengths.
    """
    model = model_or_starter(model)
    reading = model.parse_options(goal=goal, grammar=grammar, pipeline=pipeline)
    first, second = (parsing.parse(sentence, **reading) for sentence in (a, b))
    return float(similarities([(first, second)], model, memory_limit=memory_limit)[0])


def similarities(
    pairs: Iterable[Pair],
    model: Model | None = None,
    *,
    memory_limit: int = limits.TENSOR_BYTES,
) -> NDArray[np.float64]:
    """The `similarity` of each pair. A diagram that is in several pairs is contracted once."""
    model, pairs = model_or_starter(model), list(pairs)
    cosines = _cosines(pairs, model, memory_limit)
    notices_of(pairs, model).tell()
    return cosines


def similarities_to(
    query: Diagram, blocks: Iterable[Diagrams], model: Model, memory_limit: int
) -> Iterator[tuple[Diagrams, NDArray[np.float64]]]:
    """Each block, with the `similarity` of its sentences to one."""
    notices, asked = Notices(), None
    for block in blocks:
        if model.functor.has_rows_of_its_own:
            pairs = [(query, diagram) for diagram in block]
            notices.add(notices_of(pairs, model))
            yield block, _cosines(pairs, model, memory_limit)
            continue
        asked = asked or embed_block([query], model, memory_limit, strict=True)
        one, others = aligned([asked, embed_block(block, model, memory_limit, strict=True)])
        notices.add(one.notices)
        notices.add(others.notices)
        yield block, np.einsum("ij,j", directions(others.vectors), directions(one.vectors)[0]).clip(-1, 1)
    notices.tell()


def similarities_or_errors(
    pairs: Sequence[Pair], model: Model, memory_limit: int
) -> list[float | ValueError]:
    """As `similarities`, without notices, and with its error in the place of a pair that fails.

    The pairs are one batch. If that fails it is halved, until the culprits stand alone.
    """
    try:
        return _cosines(pairs, model, memory_limit).tolist()
    except SetupError:
        raise
    except USER_ERRORS as error:
        if len(pairs) < 2:
            return [error] * len(pairs)
    halves = pairs[: len(pairs) // 2], pairs[len(pairs) // 2 :]
    return [result for half in halves for result in similarities_or_errors(half, model, memory_limit)]


def notices_of(pairs: Iterable[Pair], model: Model) -> Notices:
    return Notices.of(_distinct(pairs).values(), model)


def directions(vectors: NDArray) -> NDArray[np.float64]:
    """Each row, flattened, at length 1. A zero row stays zero.

    A complex number becomes two real ones, so the dot product of two rows is the real part of ⟨a|b⟩.
    """
    rows = np.array(vectors, np.complex128 if np.iscomplexobj(vectors) else np.float64, order="C")
    rows = rows.reshape(len(vectors), math.prod(vectors.shape[1:])).view(np.float64)
    # By the largest entry first, since a long sentence's square may be out of range.
    for order in (np.inf, 2):
        lengths = np.linalg.norm(rows, order, axis=1, keepdims=True)
        rows /= np.where(lengths > 0, lengths, 1)
    return rows


def _distinct(pairs: Iterable[Pair]) -> dict[int, Diagram]:
    return {id(diagram): diagram for pair in pairs for diagram in pair}


def _cosines(pairs: Sequence[Pair], model: Model, memory_limit: int) -> NDArray[np.float64]:
    whole = _WholeTensors(model, memory_limit)
    exact = [whole.comparable(a, b) for a, b in pairs]
    by_vector = _distinct(pair for pair, kept in zip(pairs, exact, strict=True) if not kept)
    vectors, _ = embed_diagrams(by_vector.values(), model, memory_limit)
    unit = dict(zip(by_vector, directions(vectors), strict=True))
    cosines = [
        whole.cosine(a, b) if kept else unit[id(a)] @ unit[id(b)]
        for (a, b), kept in zip(pairs, exact, strict=True)
    ]
    return np.clip(np.array(cosines, np.float64), -1, 1)


class _WholeTensors:
    """Inner products of meanings that are more than vectors, each compiled as one network."""

    def __init__(self, model: Model, memory_limit: int) -> None:
        self._model, self._memory_limit = model, memory_limit
        self._orders: dict[int, int] = {}
        self._norms: dict[int, float] = {}

    def comparable(self, a: Diagram, b: Diagram) -> bool:
        return self._model.functor.has_rows_of_its_own and self._order(a) == self._order(b) > 1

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
        operands = (conjugate(self._model.interpret(a)), self._model.interpret(b), np.ones((), np.float64))
        with np.errstate(over="ignore", invalid="ignore"):
            inner = float(
                Program(Network(operands, (axes, axes, ()), ()), self._memory_limit).evaluate().real
            )
        if not math.isfinite(inner):
            raise PregroupError(f"the inner product of {a.text!r} and {b.text!r} overflows float64")
        return inner
