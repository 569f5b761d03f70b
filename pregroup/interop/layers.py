"""A diagram as a stack of layers, each one box at an offset: the form that DisCoPy and lambeq share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Literal, NamedTuple

from pregroup.errors import PregroupError
from pregroup.grammar.reduction.diagram import Diagram, Word
from pregroup.grammar.reduction.types import SimpleType, Type


class Layer(NamedTuple):
    """A box with `offset` wires to its left. `type` is what a word or cap makes, or a cup or swap takes.

    A spider has one atom as its type, and `legs` in and out. A word's box holds the tensor of `word`.
    """

    kind: Literal["word", "cup", "swap", "cap", "spider"]
    offset: int
    type: Type
    text: str = ""
    word: Word | None = None
    legs: tuple[int, int] = (0, 0)


def layers_of(diagram: Diagram) -> Iterator[Layer]:
    offset = 0
    for word in diagram.words:
        yield Layer("word", offset, word.type, word.text)
        offset += len(word.type)
    yield from cup_layers(diagram.wires, diagram.cups, diagram.open)


def cup_layers(
    wires: Sequence[SimpleType], cups: Iterable[tuple[int, int]], open: Sequence[int]
) -> Iterator[Layer]:
    """The cups from the shortest, each after one swap for every wire that it crosses.

    Two ends that stand in the wrong order for a cup are swapped too.
    """
    live = list(range(len(wires)))
    for left, right in sorted(cups, key=lambda cup: (cup[1] - cup[0], cup)):
        start, stop = live.index(left), live.index(right)
        for offset in range(stop - 1, start, -1):
            yield Layer("swap", offset, Type((wires[live[offset]], wires[right])))
        if wires[left].z > wires[right].z:
            yield Layer("swap", start, Type((wires[left], wires[right])))
            left, right = right, left
        yield Layer("cup", start, Type((wires[left], wires[right])))
        del live[stop], live[start]
    for place, wire in enumerate(open):
        for offset in range(live.index(wire) - 1, place - 1, -1):
            yield Layer("swap", offset, Type((wires[live[offset]], wires[wire])))
            live[offset], live[offset + 1] = wire, live[offset]


def diagram_of(layers: Iterable[Layer]) -> Diagram:
    """Follow each wire through the swaps and caps, to the cup or the output where it ends."""
    words: list[tuple[Layer, list[int]]] = []
    live: list[int] = []
    # Every live wire has a far end: a word's wire, or the other side of a cap.
    far: dict[int, int] = {}
    fresh = count()
    for layer in layers:
        at = layer.offset
        if layer.kind == "word":
            ends, near = ([next(fresh) for _ in layer.type] for _ in range(2))
            words.insert(_place(words, [far[wire] for wire in live[at:]], at), (layer, ends))
            far.update(zip(ends + near, near + ends, strict=True))
            live[at:at] = near
        elif layer.kind == "swap":
            live[at], live[at + 1] = live[at + 1], live[at]
        else:
            if layer.kind == "cap":
                live[at:at] = left, right = next(fresh), next(fresh)
            else:
                left, right = far[live[at]], far[live.pop(at + 1)]
                if right == live.pop(at):
                    raise PregroupError("the diagram has a closed loop, which belongs to no word")
            far[left], far[right] = right, left
    number = {end: place for place, end in enumerate(end for _, ends in words for end in ends)}
    if any(far[wire] not in number for wire in live):
        raise PregroupError("the diagram has an output that belongs to no word")
    outputs = [number[far[wire]] for wire in live]
    if outputs != sorted(outputs):
        raise PregroupError("the diagram swaps its outputs, which must be in the order of the words")
    cups = [[place, number[far[end]]] for end, place in number.items() if place < number.get(far[end], -1)]
    entries = [
        {"text": word.text, "tokens": [id], "type": [list(factor) for factor in word.type]}
        for id, (word, _) in enumerate(words, 1)
    ]
    text = " ".join(word.text for word, _ in words)
    return Diagram.from_dict({"text": text, "words": entries, "cups": cups, "open": outputs})


def _place(words: list[tuple[Layer, list[int]]], to_the_right: list[int], offset: int) -> int:
    """Where a word stands in the sentence, for layers that do not bring the words from left to right."""
    if not to_the_right:
        return len(words)
    later = set(to_the_right)
    owners = (place for place, (_, ends) in enumerate(words) if later.intersection(ends))
    return next(owners, len(words)) if offset else 0
