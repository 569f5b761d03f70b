"""The dependency tree, in the Universal Dependencies scheme whatever its source."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple


class Token(NamedTuple):
    """One syntactic word. `features` and `misc` are CoNLL-U's `Name=Value|…` columns, or empty."""

    id: int
    text: str
    lemma: str
    tag: str
    head: int
    relation: str
    features: str = ""
    misc: str = ""

    def feature(self, name: str) -> str | None:
        """The value of a morphological feature, if the token has it."""
        return _value(self.features, name)

    def note(self, name: str) -> str | None:
        """The value of an entry in the MISC column, if the token has it."""
        return _value(self.misc, name)


def _value(column: str, name: str) -> str | None:
    _, found, rest = f"|{column}".partition(f"|{name}=")
    return rest.partition("|")[0] if found else None


@dataclass(frozen=True)
class Tree:
    """A sentence's tokens, with ids from 1. The root's head is 0.

    `repair` says what the grammar changed in the parser's analysis, and is empty if nothing.
    `line` is where the sentence starts in its file, and `metadata` its CoNLL-U comments.
    """

    tokens: tuple[Token, ...]
    text: str
    repair: str = field(default="", compare=False)
    line: int | None = field(default=None, compare=False)
    metadata: tuple[tuple[str, str], ...] = field(default=(), compare=False)

    @cached_property
    def children(self) -> list[list[Token]]:
        """The dependents of each token, by its id and in order. Those of 0 are the root alone."""
        children: list[list[Token]] = [[] for _ in range(len(self.tokens) + 1)]
        for token in self.tokens:
            children[token.head].append(token)
        return children

    @property
    def root(self) -> Token:
        return self.children[0][0]

    def token(self, id: int) -> Token:
        return self.tokens[id - 1]
