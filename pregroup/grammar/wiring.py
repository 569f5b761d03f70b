"""What is inside a word: the nodes that join its wires.

Wires have a direction. One with an even number of adjoints (n, nˡˡ) leaves its word, one with an odd
number (nʳ, sˡ) enters it, and so every cup runs from one node's output to another's input.
"""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from pregroup.grammar.types import Type

NodeKind: TypeAlias = Literal[
    "word", "identity", "merge", "copy", "unit", "discard", "negation", "relative", "cast"
]


class Node(NamedTuple):
    """One node. Its ports are positions in the word's type, or past its end for inner wires.

    | kind     | outputs      | inputs                                          |
    |----------|--------------|-------------------------------------------------|
    | word     | one, usually | any number, each with a role                    |
    | identity | one          | one                                             |
    | merge    | one          | two or more                                     |
    | copy     | two or more  | one                                             |
    | unit     | one          | none: it stands for an argument that is missing |
    | discard  | none         | one                                             |
    | negation | one          | one                                             |
    | relative | noun, gap    | noun, clause                                    |
    | cast     | one          | one, in another space: a clause used as a noun  |

    Only a `word` node has a tensor of its own, and a word has one at most. Its inputs are in the order
    of `ROLES`, not of the sentence, so a passive or a verb-final clause meets the same tensor. All the
    wires of an identity, merge, copy or negation are in one space.
    """

    kind: NodeKind
    outputs: tuple[int, ...]
    inputs: tuple[int, ...] = ()
    roles: tuple[str, ...] = ()


# "head" is what a modifier modifies; "clause" a clausal complement; "other" whatever else.
ROLES = ("head", "subject", "object", "indirect", "clause", "other")


class Wiring(NamedTuple):
    """A word's nodes, the rule that gave them, and the atoms of the wires between them."""

    rule: str
    nodes: tuple[Node, ...]
    inner: tuple[str, ...] = ()


def plain_wiring(type: Type) -> Wiring:
    """The wiring of a word of which only the type is known."""
    outputs = tuple(port for port, factor in enumerate(type) if factor.z % 2 == 0)
    inputs = tuple(port for port, factor in enumerate(type) if factor.z % 2)
    return Wiring("word", (Node("word", outputs, inputs, ("other",) * len(inputs)),))
