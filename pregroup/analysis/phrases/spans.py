"""Stretches of a sentence that are one word to the logic, found in the order of its tokens."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.spelling import predicate_name
from pregroup.syntax.tree import Tree


class Line:
    """A sentence's tokens with a space between each two, for patterns, and the nodes that are its words."""

    def __init__(self, tree: Tree, words: Sequence[Node]) -> None:
        self.tree, self._nodes = tree, {node.id: node for node in words}
        self.text = " ".join(token.text for token in tree.tokens)
        starts = list(accumulate((len(token.text) + 1 for token in tree.tokens), initial=0))
        self._ids = {start: id for id, start in enumerate(starts, 1)}

    @property
    def words(self) -> list[Node]:
        """Those that are still in the tree."""
        return [node for node in self._nodes.values() if node.head]

    def word(self, id: int) -> str:
        return self.tree.token(id).text if 0 < id <= len(self.tree.tokens) else ""

    def between(self, first: int, last: int) -> str:
        return " ".join(map(self.word, range(first + 1, last)))

    def nodes(self, ids: range) -> list[Node]:
        return [self._nodes[id] for id in ids if id in self._nodes and self._nodes[id].head]

    def holder(self, id: int) -> Node | None:
        """The node that a token is now a part of."""
        return next((node for node in self.words if id in node.words), None)

    def matches(self, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], range]]:
        """Each match that is of whole tokens, with their ids."""
        for found in pattern.finditer(self.text):
            if found.start() in self._ids and found.end() + 1 in self._ids:
                yield found, range(self._ids[found.start()], self._ids[found.end() + 1])


def highest(nodes: Sequence[Node]) -> Node:
    return min(nodes, key=Node.depth)


def is_phrase(nodes: Sequence[Node]) -> bool:
    """Whether all of some words but one depend on another of them."""
    return sum(node.head not in nodes for node in nodes) == 1


def merge(nodes: Sequence[Node], name: str, tag: str = "PROPN") -> Node:
    """Make one word of several, in the place of the highest that is more than a part of a name."""
    placed = [node for node in nodes if node.head not in nodes and node.kind not in ("compound", "flat")]
    head = highest(placed or nodes)
    for node in nodes if tag != "VERB" else ():
        node.take("obj", "obl", "iobj", where=lambda child: not child.words)
        if node is not head or not (head.kind == "xcomp" or head.find("cop")):
            node.understood = None
    head.absorb_spent(node for node in nodes if node is not head)
    head.lemma, head.tag, head.whole = predicate_name(name), tag, True
    return head
