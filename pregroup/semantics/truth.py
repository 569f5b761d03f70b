"""The truth-theoretic model: N has a basis vector for each entity, and S one for false and one for true."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from contraction import Network, Operand, Sum, spider
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.types import Type
from pregroup.grammar.reduction.wiring import Wiring
from pregroup.semantics.boxes import Spaces
from pregroup.semantics.model import Box, Model

TRUE = np.array([0.0, 1.0])


class TruthModel(Model):
    """A sentence about named entities comes out as (1, 0) if false and (0, 1) if true.

    A common noun is the sum of its members, so a sentence about it counts the cases against and for.
    """

    def __init__(
        self,
        entities: Sequence[str],
        props: Mapping[str, Iterable[str]] | None = None,
        relns: Mapping[str, Iterable[Sequence[str]]] | None = None,
    ) -> None:
        self._entities = {entity.lower(): index for index, entity in enumerate(entities)}
        facts: dict[str, list[Sequence[str]]] = {name: [(name,)] for name in self._entities}
        facts |= {name.lower(): [(member,) for member in members] for name, members in (props or {}).items()}
        facts |= {name.lower(): list(tuples) for name, tuples in (relns or {}).items()}
        for name, tuples in facts.items():
            for entity in (entity for fact in tuples for entity in fact):
                if entity.lower() not in self._entities:
                    raise PregroupError(f"{entity!r}, in {name!r}, is not among the entities")
        self._facts = facts

    def dimension(self, atom: str) -> int:
        return 2 if atom == "s" else len(self._entities)

    def word(self, box: Box) -> Operand:
        if "s" in box.inputs or len(box.outputs) != 1:
            raise PregroupError(f"the truth model has no meaning for {box.lemma!r}, which takes a clause")
        arity = len(box.inputs)
        holds = self._extension(box.lemma, max(arity, 1))
        if box.outputs == ("s",):
            both = np.stack([1 - holds, holds])
            return both if arity else both.sum(axis=1)
        axes = tuple(range(holds.ndim))
        return Network((holds,), (axes,), (0, *axes[:arity]))

    def merge(self, atom: str, inputs: int) -> Operand:
        """Conjunction of clauses, and the sum of entities."""
        if atom == "s":
            return _connective(all, inputs)
        size, ports = self.dimension(atom), tuple(range(inputs))
        sizes = tuple((port, size) for port in ports)
        return Sum(tuple(Network((), (), (kept, *ports), sizes=sizes) for kept in ports))

    def discard(self, atom: str) -> Operand:
        """A relative clause keeps the entities that it is true of."""
        return TRUE if atom == "s" else spider(1, self.dimension(atom))

    def negation(self, atom: str) -> Operand:
        if atom != "s":
            raise PregroupError("the truth model negates only clauses: pregroup.logic has the quantifiers")
        return super().negation(atom)

    def cast(self, source: str, target: str) -> Operand:
        raise PregroupError(f"the truth model has no meaning for a phrase of type {source} used as {target}")

    def _goes_by_words(self, diagram: Diagram) -> bool:
        return False

    def _make_meaning(self, lemma: str, tag: str, type: Type, wiring: Wiring, spaces: Spaces) -> Operand:
        # The wiring of "or" is that of "and", so a twin whose merges are disjunctions gives its meaning.
        model = _Disjunctive(self) if lemma == "or" else self
        return Model._make_meaning(model, lemma, tag, type, wiring, spaces)

    def _extension(self, lemma: str, arity: int) -> NDArray[np.float64]:
        if lemma not in self._facts:
            raise PregroupError(f"the truth model's world says nothing of {lemma!r}")
        holds = np.zeros((len(self._entities),) * arity)
        for fact in self._facts[lemma]:
            if len(fact) < arity:
                raise PregroupError(f"{lemma!r} has {arity} arguments here, but {len(fact)} in the world")
            holds[tuple(self._entities[entity.lower()] for entity in fact[:arity])] = 1
        return holds


class _Disjunctive(TruthModel):
    def __init__(self, model: TruthModel) -> None:
        self._entities, self._facts = model._entities, model._facts

    def merge(self, atom: str, inputs: int) -> Operand:
        return _connective(any, inputs) if atom == "s" else super().merge(atom, inputs)


def _connective(truth: Callable[[Iterable[int]], bool], inputs: int) -> NDArray[np.float64]:
    table = np.zeros((2,) * (inputs + 1))
    for values in product((0, 1), repeat=inputs):
        table[int(truth(values)), *values] = 1
    return table
