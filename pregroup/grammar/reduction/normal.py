"""The normal form: a diagram's nodes as words of their own, with the snakes pulled straight.

Two diagrams have the same normal form exactly when they are the same network of nodes, whatever the order
of their words, and however many identities lie between.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from pregroup.grammar.reduction.diagram import Diagram, Word
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.grammar.reduction.wiring import Node, Wiring

# A leg of a vertex, counting its outputs first. The open wires are the legs of vertex -1.
_End = tuple[int, int]
_OUTSIDE = -1


class _Vertex(NamedTuple):
    kind: str
    lemma: str
    tag: str
    outputs: int
    roles: tuple[str, ...]
    atoms: tuple[str, ...]


def normal_form(diagram: Diagram) -> Diagram:
    vertices, links = _graph(diagram)
    for number, vertex in list(vertices.items()):
        source, target = links.get((number, 1)), links.get((number, 0))
        # A closed loop is a number, and a bare cap is all that its diagram says.
        if (
            vertex.kind == "identity"
            and source
            and target
            and {source[0], target[0]} not in ({number}, {_OUTSIDE})
        ):
            links[source], links[target] = target, source
            del vertices[number]
    order = _reached([links[_OUTSIDE, leg][0] for leg in range(len(diagram.open))], vertices, links)
    islands, left = [], vertices.keys() - {*order}
    while left:
        island = _reached([left.pop()], vertices, links)
        walks = (_reached([start], vertices, links) for start in island)
        islands.append(min((_spelled(walk, vertices, links), walk) for walk in walks))
        left -= {*island}
    order += [number for _, walk in sorted(islands) for number in walk]
    return _diagram(order, vertices, links, diagram)


def _graph(diagram: Diagram) -> tuple[dict[int, _Vertex], dict[_End, _End]]:
    vertices: dict[int, _Vertex] = {}
    ends: dict[int, _End] = {}
    pairs = []
    for word in diagram.words:
        start, size = len(ends), len(word.type)
        atoms = [diagram.space(atom) for atom in (*(atom for atom, _ in word.type), *word.wiring.inner)]
        inner: dict[int, _End] = {}
        for kind, outputs, inputs, roles in word.wiring.nodes:
            name = (word.lemma, word.tag) if kind == "word" else (kind, "X")
            number, ports = len(vertices), outputs + inputs
            vertices[number] = _Vertex(kind, *name, len(outputs), roles, tuple(atoms[port] for port in ports))
            for leg, port in enumerate(ports):
                if port < size:
                    ends[start + port] = number, leg
                elif inner.setdefault(port, (number, leg)) != (number, leg):
                    pairs.append((inner[port], (number, leg)))
    pairs += [(ends[left], ends[right]) for left, right in diagram.cups]
    pairs += [(ends[wire], (_OUTSIDE, leg)) for leg, wire in enumerate(diagram.open)]
    return vertices, dict(pairs) | {second: first for first, second in pairs}


def _reached(starts: Iterable[int], vertices: dict[int, _Vertex], links: dict[_End, _End]) -> list[int]:
    """The vertices in the order of a walk that takes each one's legs in turn, and so needs no numbering."""
    seen: dict[int, None] = {}
    pending = list(starts)[::-1]
    while pending:
        if (number := pending.pop()) != _OUTSIDE and number not in seen:
            seen[number] = None
            pending += [links[number, leg][0] for leg in reversed(range(len(vertices[number].atoms)))]
    return list(seen)


def _spelled(walk: list[int], vertices: dict[int, _Vertex], links: dict[_End, _End]) -> list[tuple]:
    places = {number: place for place, number in enumerate(walk)}
    far = ([links[number, leg] for leg in range(len(vertices[number].atoms))] for number in walk)
    return [
        (vertices[number], [(places[other], leg) for other, leg in ends])
        for number, ends in zip(walk, far, strict=True)
    ]


def _diagram(
    order: list[int], vertices: dict[int, _Vertex], links: dict[_End, _End], source: Diagram
) -> Diagram:
    ends = [(number, leg) for number in order for leg in range(len(vertices[number].atoms))]
    wires, open_types = {end: wire for wire, end in enumerate(ends)}, source.type

    def factor(end: _End) -> SimpleType:
        vertex, (other, leg) = vertices[end[0]], links[end]
        if other == _OUTSIDE:
            return open_types[leg]
        is_fed_from_the_left = wires[other, leg] < wires[end]
        return SimpleType(
            vertex.atoms[end[1]], 0 if end[1] < vertex.outputs else 1 if is_fed_from_the_left else -1
        )

    words = []
    for id, number in enumerate(order, 1):
        kind, lemma, tag, outputs, roles, atoms = vertices[number]
        legs = tuple(range(len(atoms)))
        wiring = Wiring(kind, (Node(kind, legs[:outputs], legs[outputs:], roles),))  # type: ignore[arg-type]
        words.append(Word(lemma, (id,), Type(factor((number, leg)) for leg in legs), lemma, tag, wiring))
    cups = tuple((wire, wires[links[end]]) for end, wire in wires.items() if wire < wires.get(links[end], -1))
    open = tuple(wires[links[_OUTSIDE, leg]] for leg in range(len(source.open)))
    text = " ".join(word.text for word in words)
    return Diagram(text, tuple(words), cups, open, None, source.spaces, source.grammar)
