"""The truth-theoretic model: N has a basis vector for each entity, and S one for false and one for true."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from contraction import Network, Operand, Sum, spider
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.types import Type
from pregroup.grammar.reduction.wiring import Node
from pregroup.semantics.flow import Flow, Place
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

    def choice(self, atom: str, inputs: int) -> Operand:
        return _connective(any, inputs) if atom == "s" else self.merge(atom, inputs)

    def discard(self, atom: str) -> Operand:
        """A relative clause keeps the entities that it is true of."""
        return TRUE if atom == "s" else spider(1, self.dimension(atom))

    def negation(self, atom: str) -> Operand:
        if atom != "s":
            raise PregroupError("the truth model negates only clauses: pregroup.logic has the quantifiers")
        return super().negation(atom)

    def cast(self, source: str, target: str) -> Operand:
        raise PregroupError(f"the truth model has no meaning for a phrase of type {source} used as {target}")

    def adapted(self, diagram: Diagram) -> Diagram:
        """A stored diagram may have "or" as a merge."""
        for at, word in enumerate(diagram.words):
            for node in word.wiring.nodes if word.lemma == "or" else ():
                if node.kind == "merge":
                    diagram = _rewired(diagram, Place(at, node, 0), node._replace(kind="choice"))
        return diagram

    def interpret(self, diagram: Diagram) -> Network:
        """No vector in N is "Ann or Bob", or "not Bob", so the sentence is said of each conjunct in turn."""
        flow = Flow(diagram)
        root = flow.past_identities(*flow.port(diagram.open[0])) if diagram.type == Type("s") else None
        for top in _arguments(flow, root):
            places = _coordination(flow, top)
            if any(place.node.kind in ("choice", "negation") for place in places):
                return self._distributed(diagram, flow, places, top, {})
        if root and root.node.kind == "negation":
            affirmed = _rewired(diagram, root, root.node._replace(kind="identity"))
            return _applied(self.negation("s"), [self.interpret(affirmed)])
        return super().interpret(diagram)

    def _distributed(
        self, diagram: Diagram, flow: Flow, places: list[Place], place: Place | None, chosen: dict[Place, int]
    ) -> Network:
        """The truth of the sentence, said of the phrase at `place`. `chosen` has the way down to that."""
        if place not in places:
            for each in places:
                others = list(each.node.inputs)
                kept = Node("identity", each.node.outputs, (others.pop(chosen.get(each, 0)),))
                diagram = _rewired(diagram, each, kept, *(Node("discard", (), (port,)) for port in others))
            return self.interpret(diagram)
        kind, _, inputs, _ = place.node
        parts = [
            self._distributed(
                diagram, flow, places, flow.past_identities(place.word, port), chosen | {place: n}
            )
            for n, port in enumerate(inputs)
        ]
        return _applied(
            self.negation("s") if kind == "negation" else getattr(self, kind)("s", len(parts)), parts
        )

    def _extension(self, lemma: str, arity: int) -> NDArray[np.float64]:
        if lemma not in self._facts:
            raise PregroupError(f"the truth model's world says nothing of {lemma!r}")
        holds = np.zeros((len(self._entities),) * arity)
        for fact in self._facts[lemma]:
            if len(fact) < arity:
                raise PregroupError(f"{lemma!r} has {arity} arguments here, but {len(fact)} in the world")
            holds[tuple(self._entities[entity.lower()] for entity in fact[:arity])] = 1
        return holds


def _applied(connective: Operand, parts: list[Network]) -> Network:
    axes = tuple(range(len(parts) + 1))
    return Network((connective, *parts), (axes, *((axis,) for axis in axes[1:])), (0,))


def _arguments(flow: Flow, root: Place | None) -> list[Place | None]:
    """The arguments whose scope is the whole sentence: under a negation or several verbs, only a subject."""
    verb, is_shared = root, False
    while verb and verb.node.kind in ("negation", "merge", "choice"):
        is_shared |= verb.node.kind != "negation"
        verb = flow.past_identities(verb.word, verb.node.inputs[0])
    found = []
    for role, port in zip(verb.node.roles, verb.node.inputs, strict=False) if verb else ():
        source = place = verb and flow.past_identities(verb.word, port)
        while place and place.node.kind == "copy":
            place = flow.past_identities(place.word, place.node.inputs[0])
        if verb == root or (role == "subject" and is_shared == (place != source)):
            found.append(place)
    return found


def _coordination(flow: Flow, top: Place | None) -> list[Place]:
    """The merges, choices and denials at the top of a noun phrase."""
    places, waiting = [], [top]
    for place in waiting:
        if place and place.node.kind in ("merge", "choice", "negation") and place not in places:
            is_quantifier = place.node.kind == "negation" and flow.words[place.word].tag == "DET"
            if not is_quantifier:
                places.append(place)
                waiting += [flow.past_identities(place.word, port) for port in place.node.inputs]
    return places


def _rewired(diagram: Diagram, place: Place, *nodes: Node) -> Diagram:
    words = list(diagram.words)
    wiring = words[place.word].wiring
    own = tuple(new for old in wiring.nodes for new in (nodes if old == place.node else [old]))
    words[place.word] = words[place.word]._replace(wiring=wiring._replace(nodes=own))
    return replace(diagram, words=tuple(words))


def _connective(truth: Callable[[Iterable[int]], bool], inputs: int) -> NDArray[np.float64]:
    table = np.zeros((2,) * (inputs + 1))
    for values in product((0, 1), repeat=inputs):
        table[int(truth(values)), *values] = 1
    return table
