"""What is inside a word: the nodes that join its wires.

Wires have a direction. One with an even number of adjoints (n, nˡˡ) leaves its word, one with an odd
number (nʳ, sˡ) enters it, and so every cup runs from one node's output to another's input.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from pregroup import limits
from pregroup.grammar.reduction.types import Type

NodeKind: TypeAlias = Literal[
    "word", "identity", "merge", "choice", "copy", "unit", "discard", "negation", "relative", "cast"
]


class Node(NamedTuple):
    """One node. Its ports are positions in the word's type, or past its end for inner wires.

    | kind     | outputs      | inputs                                          |
    |----------|--------------|-------------------------------------------------|
    | word     | one, usually | any number, each with a role                    |
    | identity | one          | one                                             |
    | merge    | one          | two or more                                     |
    | choice   | one          | two or more, which are alternatives             |
    | copy     | two or more  | one                                             |
    | unit     | one          | none: it stands for an argument that is missing |
    | discard  | none         | one                                             |
    | negation | one          | one                                             |
    | relative | noun, gap    | noun, clause                                    |
    | cast     | one          | one, in another space: a clause used as a noun  |

    Only a `word` node has a tensor of its own, and a word has one at most. Its inputs are in the order
    of `ROLES`, not of the sentence, so a passive or a verb-final clause meets the same tensor. All the
    wires of an identity, merge, choice, copy or negation are in one space. A node follows those that feed
    it, except that a relative node's gap feeds the clause that the node reads.
    """

    kind: NodeKind
    outputs: tuple[int, ...]
    inputs: tuple[int, ...] = ()
    roles: tuple[str, ...] = ()


# "head" is what a modifier modifies; "clause" a clausal complement; "other" whatever else.
ROLES = ("head", "subject", "object", "indirect", "clause", "other")


class Wiring(NamedTuple):
    """A word's nodes, the rule that gave them, and the atoms of the wires between them.

    `term` is the lambda term of its word node, if a grammar's entry gives one.
    """

    rule: str
    nodes: tuple[Node, ...]
    inner: tuple[str, ...] = ()
    term: str = ""


# The least and the most outputs, then inputs, of each kind of node.
_MANY = limits.TYPE_LENGTH
_ARITIES = {
    "word": (0, _MANY, 0, _MANY),
    "identity": (1, 1, 1, 1),
    "merge": (1, 1, 2, _MANY),
    "choice": (1, 1, 2, _MANY),
    "copy": (2, _MANY, 1, 1),
    "unit": (1, 1, 0, 0),
    "discard": (0, 0, 1, 1),
    "negation": (1, 1, 1, 1),
    "relative": (2, 2, 2, 2),
    "cast": (1, 1, 1, 1),
}


@lru_cache(maxsize=10_000)
def check_wiring(wiring: Wiring, type: Type, spaces: tuple[tuple[str, str], ...] = ()) -> str | None:
    """What is wrong with a wiring for a word of this type, if anything."""
    atoms = [dict(spaces).get(atom, atom) for atom in (*(atom for atom, _ in type), *wiring.inner)]
    inner = list(range(len(type), len(atoms)))
    for side, parity in (("outputs", 0), ("inputs", 1)):
        wanted = [port for port, factor in enumerate(type) if factor.z % 2 == parity] + inner
        if sorted(port for node in wiring.nodes for port in getattr(node, side)) != wanted:
            return f"must have each of the ports {wanted} once among its nodes' {side}"
    if sum(node.kind == "word" for node in wiring.nodes) > 1:
        return "has more than one word node"
    if wiring.term and all(node.kind != "word" for node in wiring.nodes):
        return "has a term, and no word node to hold it"
    for kind, outputs, inputs, roles in wiring.nodes:
        if kind not in _ARITIES:
            return f"has a node of the unknown kind {kind!r}"
        least_out, most_out, least_in, most_in = _ARITIES[kind]
        if not (least_out <= len(outputs) <= most_out and least_in <= len(inputs) <= most_in):
            return f"has a {kind} node with {len(outputs)} outputs and {len(inputs)} inputs"
        if len(roles) != (len(inputs) if kind == "word" else 0) or not set(roles) <= set(ROLES):
            return f"must give each input of its word node, and no other, a role: {', '.join(ROLES)}"
        joined = outputs + inputs[:1] if kind == "relative" else outputs + inputs
        if kind not in ("word", "cast") and len({atoms[port] for port in joined}) > 1:
            return f"has a {kind} node whose wires are in different spaces"
    return None
