"""What a finder reads in some words, which of two rival readings stands, and the change that it makes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from pregroup.analysis.phrases.nodes import Node

Changes = Mapping[Node, Mapping[str, Any]]


@dataclass(eq=False)
class Finding:
    """That a `word` stands for some `parts` too, and has the fields of a `meaning`.

    The parts are `spent` if the meaning is all that they say. `others` has new fields for words around it,
    where a head of None takes a word out of the tree. It contains the `inner` findings. An `heir` gets the
    place and the dependents of the parts, which are otherwise the word's.
    """

    word: Node
    meaning: Mapping[str, Any]
    parts: Sequence[Node] = ()
    spent: bool = False
    others: Changes = field(default_factory=dict)
    inner: Sequence[Finding] = ()
    heir: Node | None = None

    @cached_property
    def span(self) -> list[Node]:
        """All its words, in order."""
        inner = (word for each in self.inner for word in each.span)
        return sorted({self.word, *self.parts, *inner}, key=lambda word: word.id)

    @cached_property
    def phrase(self) -> Node:
        """A copy of the word as it will be, for a finder of something larger to read."""
        word = next((each.phrase for each in self.inner if each.word is self.word), self.word)
        top = [word, *(each for each in word.ancestors() if each in self.parts)][-1]
        own = [child for each in (word, *self.parts) for child in each.children if child not in self.span]
        return replace(word, **{"head": top.head, "relation": top.relation, "children": own, **self.meaning})

    @property
    def held(self) -> list[Node]:
        """Its standard and its unit, which leave the tree."""
        said = (self.meaning.get("quantity"), self.meaning.get("degree"))
        return [word for each in said for word in each or () if isinstance(word, Node)]

    @property
    def depth(self) -> int:
        return 1 + max((each.depth for each in self.inner), default=0)

    def apply(self) -> None:
        for each in self.inner:
            each.apply()
        for word in self.held:
            word.detach()
        for word, fields in self.others.items():
            _change(word, fields)
        if self.heir:
            self.heir.succeed(min(self.parts, key=Node.depth))
        (self.word.absorb_spent if self.spent else self.word.absorb)(self.parts)
        if self.heir:
            self.word.hand_over(self.heir)
        _change(self.word, self.meaning)


def _change(word: Node, fields: Mapping[str, Any]) -> None:
    for name, value in fields.items():
        if name != "head":
            setattr(word, name, value)
        else:
            word.attach(value) if value else word.detach()


class Settled(dict[Node, Finding]):
    """Each word's finding. Of two that share a word, the earlier stands, then the longer, then the outer."""

    def __init__(self, rivals: Iterable[Finding]) -> None:
        self.findings: list[Finding] = []
        for found in sorted(rivals, key=lambda found: (found.span[0].id, -len(found.span), -found.depth)):
            if self.keys().isdisjoint(found.span):
                self.findings.append(found)
                self.update(dict.fromkeys(found.span, found))

    def holder(self, word: Node) -> Node:
        """The word that stands for this one."""
        return self[word].word if word in self else word

    def phrase(self, word: Node) -> Node:
        return self[word].phrase if word in self else word

    def of(self, *words: Node) -> list[Finding]:
        return [self[word] for word in words if word in self]
