"""Following a diagram's wires back to the words that they come from."""

from __future__ import annotations

from typing import NamedTuple

from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.wiring import Node


class Place(NamedTuple):
    """A node, and the position of the word that holds it."""

    word: int
    node: Node


class Flow:
    """Answers, for one diagram, which content word heads the phrase on a wire."""

    def __init__(self, diagram: Diagram) -> None:
        ports = [(index, port) for index, word in enumerate(diagram.words) for port in range(len(word.type))]
        self._open = [ports[wire] for wire in diagram.open]
        self._partners = {ports[a]: ports[b] for cup in diagram.cups for a, b in (cup, cup[::-1])}
        self._makers = {
            (index, port): Place(index, node)
            for index, word in enumerate(diagram.words)
            for node in word.wiring.nodes
            for port in node.outputs
        }

    def main(self, through_merges: bool = True) -> Place | None:
        """The head of the whole sentence."""
        return self.head(*self._open[0], through_merges) if self._open else None

    def head(self, word: int, port: int, through_merges: bool = True) -> Place | None:
        """The head of the phrase at a word's port: past its modifiers, and in its first conjunct."""
        for _ in range(len(self._makers)):  # a hand-built diagram may run in a circle
            place = self._makers.get((word, port)) or self._makers.get(
                self._partners.get((word, port), (-1, 0))
            )
            if place is None:
                return None
            word, node = place
            if node.kind == "word" and node.roles[:1] != ("head",):
                return place
            if not node.inputs or (node.kind == "merge" and not through_merges):
                return None
            port = node.inputs[0]
        return None
