"""A diagram as layers that keep the wiring inside its words: caps, spiders, and a box for each tensor."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate

from pregroup.grammar.reduction.diagram import Diagram, Word
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.grammar.reduction.wiring import Node, Wiring
from pregroup.interop.layers import Layer, cup_layers

_BOXES = ("word", "negation", "choice", "cast")


def wired_layers(diagram: Diagram) -> Iterator[Layer]:
    diagram = _single_adjoints(diagram)
    yield from _insides(diagram.words, diagram)
    yield from cup_layers(diagram.wires, diagram.cups, diagram.open)


def lemma_layers(diagram: Diagram) -> Iterator[Layer]:
    """The normal form, laid out so that a box's type depends on its roles, and not on its sentence.

    Naming alone would not do: "bit" and "bitten" have one type, but their subjects are on opposite sides.
    """
    normal = _single_adjoints(diagram.normal_form())
    starts = [0, *accumulate(len(word.type) for word in normal.words)]
    owners = normal.owners
    far = dict(normal.cups) | {right: left for left, right in normal.cups}
    words, order, met = list[Word](), list[int](), set[int]()
    # Each node goes between what feeds it from the left and what feeds it from the right.
    pending = [(at, False) for at in reversed(range(len(normal.words)))]
    while pending:
        at, is_due = pending.pop()
        word, start = normal.words[at], starts[at]
        (node,) = word.wiring.nodes
        left = node.inputs[:1] if len(node.inputs) > 1 or node.roles == ("subject",) else ()
        right = node.inputs[len(left) :]
        if is_due:
            ports, turns = [*left, *node.outputs, *right], dict.fromkeys(left, 1) | dict.fromkeys(right, -1)
            factors = [
                SimpleType(atom, turns.get(port, 0) if start + port in far else z)
                for port, (atom, z) in enumerate(word.type)
            ]
            words.append(_reordered(word, node, ports, factors))
            order += [start + port for port in ports]
        elif at not in met:
            met.add(at)
            before, after = (
                [(owners[far[start + port]], False) for port in side if start + port in far]
                for side in (left, right)
            )
            pending += [*after, (at, True), *before]
    moved = {wire: to for to, wire in enumerate(order)}
    cups = [(min(moved[a], moved[b]), max(moved[a], moved[b])) for a, b in normal.cups]
    yield from _insides(words, normal)
    wires = [factor for word in words for factor in word.type]
    yield from cup_layers(wires, cups, [moved[wire] for wire in normal.open])


def _insides(words: Iterable[Word], diagram: Diagram) -> Iterator[Layer]:
    offset = 0
    for word in words:
        for layer in _inside(word, diagram):
            yield layer._replace(offset=offset + layer.offset)
        offset += len(word.type)


def _single_adjoints(diagram: Diagram) -> Diagram:
    """The same diagram with one atom for each space, and no double adjoints, which no spider could reach."""
    turns = [z and z % 2 * (1 if z > 0 else -1) for _, z in diagram.wires]
    for left, right in diagram.cups:
        turns[left], turns[right] = (-1, 0) if turns[left] else (0, 1)
    factors = (SimpleType(diagram.space(atom), z) for (atom, _), z in zip(diagram.wires, turns, strict=True))
    return replace(
        diagram,
        words=tuple(word._replace(type=Type(next(factors) for _ in word.type)) for word in diagram.words),
    )


def _inside(word: Word, diagram: Diagram) -> Iterator[Layer]:
    """Each node is a state, put where its first wire belongs. Swaps then sort the wires, if need be.

    An inner wire's two ends are sorted past the word's own wires, where a cup joins them.
    """
    size = len(word.type)
    factors = [
        *word.type,
        *(SimpleType(diagram.space(atom), z) for atom in word.wiring.inner for z in (0, 1)),
    ]
    nodes = [
        node._replace(
            outputs=tuple(max(port, 2 * port - size) for port in node.outputs),
            inputs=tuple(port if port < size else 2 * port - size + 1 for port in node.inputs),
        )
        for node in _spiders_and_boxes(word.wiring)
    ]
    live: list[int] = []
    for node in sorted(nodes, key=lambda node: min(node.outputs + node.inputs, default=0)):
        layers, ports = _box(node, word, factors) if node.kind in _BOXES else _spider(node, factors)
        offset = sum(port < min(ports, default=0) for port in live)
        yield from (layer._replace(offset=offset + layer.offset) for layer in layers)
        live[offset:offset] = ports
        for end in range(1, len(live)):
            while end and live[end - 1] > live[end]:
                yield Layer("swap", end - 1, Type((factors[live[end - 1]], factors[live[end]])))
                live[end - 1], live[end], end = live[end], live[end - 1], end - 1
    for port in range(size, len(factors), 2):
        yield Layer("cup", size, Type(factors[port : port + 2]))


def _spiders_and_boxes(wiring: Wiring) -> Iterator[Node]:
    for node in wiring.nodes:
        if node.kind == "relative":
            yield Node("copy", node.outputs, node.inputs[:1])
            yield Node("discard", (), node.inputs[1:])
        else:
            yield node


def _box(node: Node, word: Word, factors: list[SimpleType]) -> tuple[list[Layer], list[int]]:
    ports = sorted(node.outputs + node.inputs)
    own = _reordered(word, node, ports, factors)
    return [Layer("word", 0, own.type, word.text if node.kind == "word" else node.kind.upper(), own)], ports


def _reordered(word: Word, node: Node, ports: list[int], factors: list[SimpleType]) -> Word:
    """One node of a word as a word of its own, with its wires in the order of `ports`."""
    own = node._replace(
        outputs=tuple(map(ports.index, node.outputs)), inputs=tuple(map(ports.index, node.inputs))
    )
    return word._replace(type=Type(factors[port] for port in ports), wiring=Wiring(node.kind, (own,)))


def _spider(node: Node, factors: list[SimpleType]) -> tuple[list[Layer], list[int]]:
    """Nested caps bend the inputs down on either side. An identity is its cap alone."""
    atom = SimpleType(factors[(node.outputs + node.inputs)[0]].atom, 0)
    lefts, rights = (sorted(port for port in node.inputs if factors[port].z == z) for z in (1, -1))
    layers = [Layer("cap", depth, Type((factors[port], atom))) for depth, port in enumerate(lefts)]
    layers += [
        Layer("cap", 2 * len(lefts) + depth, Type((atom, factors[port]))) for depth, port in enumerate(rights)
    ]
    if node.kind != "identity":
        layers.append(Layer("spider", len(lefts), Type((atom,)), legs=(len(node.inputs), len(node.outputs))))
    return layers, [*lefts, *sorted(node.outputs), *rights]
