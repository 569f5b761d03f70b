"""A word's entry: a type and, if the grammar gives them, a lemma, a tag, a wiring and a term."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pregroup.errors import PregroupError
from pregroup.grammar.definition.features import Features, filled
from pregroup.grammar.reduction.order import Order
from pregroup.grammar.reduction.plain import plain_wiring
from pregroup.grammar.reduction.storage import node_of
from pregroup.grammar.reduction.types import Type
from pregroup.grammar.reduction.wiring import Node, Wiring, check_wiring
from pregroup.io.textfiles import tidy

NAMED_WIRINGS = ("caps", "tensor", "negated", "identity", "negation", "merge", "choice", "unit")


class Entry(NamedTuple):
    """What is empty is guessed from the type. `wiring` is one of `NAMED_WIRINGS`, or some nodes.

    An entry `is_rare` if the vocabulary has a commoner analysis of its word.
    """

    type: Type
    lemma: str = ""
    tag: str = ""
    wiring: str | tuple[Node, ...] = ""
    term: str = ""
    is_rare: bool = False

    def retyped(self, type: Type) -> Entry:
        """In another type. Nodes and terms go by the places of wires, so they last only where those do."""
        if [factor.z for factor in type] == [factor.z for factor in self.type]:
            return self._replace(type=type)
        return Entry(type, self.lemma, self.tag, self.wiring if isinstance(self.wiring, str) else "")


def entries_of(written: Iterable[str | Mapping[str, Any]], features: Features) -> Iterator[Entry]:
    """The entries that a file writes as types, or as tables."""
    for each in written:
        table = {"type": each} if isinstance(each, str) else each
        wiring = table.get("wiring", "")
        if not isinstance(wiring, str):
            wiring = tuple(node_of(node, "its wiring") for node in wiring)
        lemma, tag = tidy(table.get("lemma", "")).lower(), table.get("tag", "").upper()
        for type in filled([table["type"]], features):
            yield Entry(Type(type), lemma, tag, wiring, table.get("term", ""))


def wiring_of(entry: Entry, order: Order) -> Wiring:
    """The wiring of an entry that gives one, or gives a term. A term alone takes all the word's inputs."""
    inner: tuple[str, ...] = ()
    if isinstance(entry.wiring, tuple):
        nodes = entry.wiring
    elif entry.wiring in ("", "tensor"):
        nodes = (_tensor(entry.type, range(len(entry.type))),)
    elif entry.wiring == "caps":
        nodes = _caps(entry.type, order)
    elif entry.wiring == "negated":
        word, result = _tensor(entry.type, range(len(entry.type))), (len(entry.type),)
        nodes = word._replace(outputs=result), Node("negation", word.outputs, result)
        inner = tuple(order.space(entry.type[port].atom) for port in word.outputs[:1])
    else:
        first, *others = plain_wiring(entry.type).nodes
        nodes = (first._replace(kind=entry.wiring, roles=()), *others)  # type: ignore[arg-type]
    wiring = Wiring("entry", nodes, inner, term=entry.term)
    if problem := check_wiring(wiring, entry.type, order.spaces):
        hint = ': "caps" passes several wires on' * (entry.wiring == "identity" and len(entry.type) > 2)
        raise PregroupError(f"the wiring of {entry.type} {problem}{hint}")
    return wiring


def _tensor(type: Type, ports: Iterable[int]) -> Node:
    """One tensor on some wires, with the roles that a plain word of this type has."""
    plain = plain_wiring(type).nodes[0]
    roles = dict(zip(plain.inputs, plain.roles, strict=False))
    outputs, inputs = ([port for port in ports if type[port].z % 2 == side] for side in (0, 1))
    inputs.sort(key=[*roles, *inputs].index)
    return Node("word", tuple(outputs), tuple(inputs), tuple(roles.get(port, "other") for port in inputs))


def _caps(type: Type, order: Order) -> tuple[Node, ...]:
    """Each input goes to the nearest output of its own atom, or else its space. A tensor has the rest."""
    free, caps = list(range(len(type))), []
    for source in (port for port, factor in enumerate(type) if factor.z % 2):
        atom, z = type[source]
        targets = [
            (type[port].atom != atom, abs(port - source), port)
            for port in free
            if abs(type[port].z - z) == 1 and order.space(type[port].atom) == order.space(atom)
        ]
        if targets:
            *_, target = min(targets)
            caps.append(Node("identity", (target,), (source,)))
            free = [port for port in free if port not in (source, target)]
    return (_tensor(type, free), *caps) if free else tuple(caps)
