"""Following a diagram's wires back to the words that they come from."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.wiring import Node


class Place(NamedTuple):
    """A node, the position of the word that holds it, and the output by which it was reached."""

    word: int
    node: Node
    port: int


def towards_head(node: Node, conjuncts: int | None = None) -> tuple[int, ...] | None:
    """The inputs by which a node gets the heads of its phrase, or None if it is the head itself."""
    if node.kind == "word" and node.roles[:1] != ("head",):
        return None
    return node.inputs[: conjuncts if node.kind in ("merge", "choice") else 1]


class Flow:
    """Answers, for one diagram, which content word heads the phrase on a wire."""

    def __init__(self, diagram: Diagram) -> None:
        self.words, self._open = diagram.words, diagram.open
        #: The number of each word's first wire, and then that of all the wires.
        self.starts = [0, *accumulate([len(word.type) for word in diagram.words])]
        rights = dict(diagram.cups)
        self._partners = rights | dict(zip(rights.values(), rights, strict=True))

    def port(self, wire: int) -> tuple[int, int]:
        """A wire's word, and its place in that word's type."""
        word = bisect_right(self.starts, wire) - 1
        return word, wire - self.starts[word]

    def source(self, word: int, port: int) -> Place | None:
        """The node that feeds a word's port, in that word or across a cup."""
        type = self.words[word].type
        if port < len(type) and type[port].z % 2:
            if (partner := self._partners.get(self.starts[word] + port)) is None:
                return None
            word, port = self.port(partner)
        for node in self.words[word].wiring.nodes:
            if port in node.outputs:
                return Place(word, node, port)
        return None

    def past_identities(self, word: int, port: int) -> Place | None:
        """The first node that feeds a port and does something."""
        place = self.source(word, port)
        for _ in range(self.starts[-1]):  # a hand-built diagram may run in a circle
            if not place or place.node.kind != "identity":
                break
            place = self.source(place.word, place.node.inputs[0])
        return place

    def main(self, through_merges: bool = True) -> Place | None:
        """The head of the whole sentence."""
        return self.head(*self.port(self._open[0]), through_merges) if self._open else None

    def head(self, word: int, port: int, through_merges: bool = True) -> Place | None:
        """The head of the phrase at a word's port: past its modifiers, and in its first conjunct."""
        return next(self.heads(word, port, conjuncts=int(through_merges)), None)

    def heads(self, word: int, port: int, conjuncts: int | None = None) -> Iterator[Place]:
        """The head of each conjunct of the phrase at a word's port, or of so many of each merge."""
        waiting, seen = [(word, port)], set()
        while waiting:
            if (end := waiting.pop()) in seen:  # a hand-built diagram may run in a circle
                continue
            seen.add(end)
            if place := self.source(*end):
                if (inputs := towards_head(place.node, conjuncts)) is None:
                    yield place
                else:
                    waiting += [(place.word, each) for each in reversed(inputs)]
