"""A tree under construction: columns that can be changed in place."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import islice

from pregroup.syntax.tree import Token, Tree


@dataclass(slots=True)
class Draft:
    """Columns indexed by id. Row 0 stands above the root, and `fine` holds a tagger's own tags."""

    text: list[str]
    lower: list[str]
    lemma: list[str]
    tag: list[str]
    fine: list[str]
    head: list[int]
    relation: list[str]
    features: list[str]
    misc: list[str]
    children: list[list[int]] = field(init=False)

    def __post_init__(self) -> None:
        self.children = [[] for _ in self.head]
        for id, head in enumerate(self.head):
            if id:
                self.children[head].append(id)

    def child(self, id: int, *relations: str, besides: int = 0) -> int:
        """A dependent in one of these relations, or 0."""
        relation = self.relation
        for child in self.children[id]:
            if relation[child] in relations and child != besides:
                return child
        return 0

    def depth(self, id: int) -> int:
        steps = 0
        while id:
            id = self.head[id]
            steps += 1
        return steps

    def descendants(self, id: int) -> list[int]:
        found = list(self.children[id])
        for word in found:
            found += self.children[word]
        return found

    def attach(self, id: int, head: int, relation: str | None = None) -> None:
        """Move a word, with its dependents, under another head."""
        self.children[self.head[id]].remove(id)
        self.children[head].append(id)
        self.head[id] = head
        if relation:
            self.relation[id] = relation

    def promote(self, id: int, demoted: str) -> None:
        """Give a word its head's place and dependents. The head depends on it, as `demoted`."""
        old = self.head[id]
        self.attach(id, self.head[old], self.relation[old])
        for child in self.children[old].copy():
            if self.relation[child] != "fixed":
                self.attach(child, id)
        self.attach(old, id, demoted)

    def tree(self, text: str, confidence: float | None = None) -> Tree:
        rows = zip(
            range(len(self.head)),
            self.text,
            self.lemma,
            self.tag,
            self.head,
            self.relation,
            self.features,
            self.misc,
            strict=True,
        )
        return Tree(
            tuple([tuple.__new__(Token, row) for row in islice(rows, 1, None)]), text, confidence=confidence
        )
