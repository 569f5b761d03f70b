"""The diagram: typed words, and the cups that reduce them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pregroup.grammar.types import SimpleType, Type
from pregroup.grammar.wiring import Wiring
from pregroup.syntax.tree import Tree


class Word(NamedTuple):
    """A typed word. `tokens` are the tree's ids, `lemma` is in lower case, and `tag` is a UD tag."""

    text: str
    tokens: tuple[int, ...]
    type: Type
    lemma: str
    tag: str
    wiring: Wiring


@dataclass(frozen=True)
class Diagram:
    """Words whose wires, counted from 0 and left to right, are each in one cup or open.

    A cup (i, j), i < j, joins xᶻ to xᶻ⁺¹. One that crosses another, or an open wire, stands for a swap.
    A sentence of punctuation alone has no words and no wires.
    """

    text: str
    words: tuple[Word, ...]
    cups: tuple[tuple[int, int], ...]
    open: tuple[int, ...]
    tree: Tree | None = field(default=None, compare=False, repr=False)

    @property
    def wires(self) -> tuple[SimpleType, ...]:
        return tuple(factor for word in self.words for factor in word.type)

    @property
    def type(self) -> Type:
        """What the words reduce to."""
        wires = self.wires
        return Type(wires[wire] for wire in self.open)

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "words": [
                {"text": word.text, "tokens": list(word.tokens), "type": [list(wire) for wire in word.type]}
                for word in self.words
            ],
            "cups": [list(cup) for cup in self.cups],
            "open": list(self.open),
        }
