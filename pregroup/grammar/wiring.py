"""What is inside a word: the nodes that join its wires.

Wires have a direction. One with an even number of adjoints (n, nˡˡ) leaves its word, one with an odd
number (nʳ, sˡ) enters it, and so every cup runs from one node's output to another's input.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from pregroup import limits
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
    wires of an identity, merge, copy or negation are in one space. A node follows those that feed it,
    except that a relative node's gap feeds the clause that the node reads.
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


# The least and the most outputs, then inputs, of each kind of node.
_MANY = limits.TYPE_LENGTH
_ARITIES = {
    "word": (0, _MANY, 0, _MANY),
    "identity": (1, 1, 1, 1),
    "merge": (1, 1, 2, _MANY),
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


@lru_cache(maxsize=10_000)
def plain_wiring(type: Type) -> Wiring:
    """The wiring of a word of which only the type is known.

    A modifier, x·xˡ or xʳ·x, applies a matrix to the value of x and passes on the other wires, so that
    `n.r s s.l n` stores an s×s matrix. Any other word is one tensor over all its wires.
    """
    if relative := _relative_pronoun(type):
        return relative
    outputs = [port for port, factor in enumerate(type) if factor.z % 2 == 0]
    inputs = [port for port, factor in enumerate(type) if factor.z % 2]
    roles: dict[int, str] = {}
    passed = []
    for port, twin in _mirrored(type):
        source, target = (port, twin) if type[port].z % 2 else (twin, port)
        if not roles and target == port and type[port].z == 0:
            roles[source] = "head"
        else:
            passed.append(Node("identity", (target,), (source,)))
            inputs.remove(source)
            outputs.remove(target)
    arguments = [port for port in inputs if port not in roles]
    roles |= _guess_roles(type, arguments, modifier=bool(roles))
    inputs.sort(key=lambda port: ROLES.index(roles[port]))
    word = Node("word", tuple(outputs), tuple(inputs), tuple(roles[port] for port in inputs))
    return Wiring("word", (word, *passed))


def _mirrored(type: Type) -> list[tuple[int, int]]:
    """For the longest x·xˡ or xʳ·x in a type, each port of x with its adjoint's, from the middle outwards."""
    best: list[tuple[int, int]] = []
    for middle in range(1, len(type)):
        for turn in (-1, 1):
            pairs = []
            for before, after in zip(range(middle - 1, -1, -1), range(middle, len(type)), strict=False):
                if type[before].atom != type[after].atom or type[before].z != type[after].z + 1:
                    break
                pairs.append((before, after) if turn < 0 else (after, before))
            # x itself holds the plain atom that is the modifier's result.
            # In a tie the head is on the left, as for the preposition nʳ·n·nˡ.
            if any(type[port].z == 0 for port, _ in pairs) and len(pairs) > len(best):
                best = pairs
    return best


def _guess_roles(type: Type, ports: list[int], modifier: bool) -> dict[int, str]:
    """Roles as in English: the outermost argument on the left is the subject, and on the right the object."""
    before = [port for port in reversed(ports) if type[port].z > 0]
    after = [port for port in ports if type[port].z < 0]
    results = {atom for atom, z in type if z == 0}
    free = ["object", "indirect"] if modifier or not before else ["subject", "object", "indirect"]
    clause = ["clause"]
    roles = {}
    for port in before + after:
        choices = clause if type[port].atom in results and not modifier else free
        roles[port] = choices.pop(0) if choices else "other"
    return roles


def _relative_pronoun(type: Type) -> Wiring | None:
    """The wiring of Sadrzadeh, Clark and Coecke for nʳ·n·sˡ·n and nʳ·n·nˡˡ·sˡ, over any two atoms."""
    depths = tuple(z for _, z in type)
    if depths not in ((1, 0, -1, 0), (1, 0, -2, -1)):
        return None
    clause, gap = (2, 3) if depths[2] == -1 else (3, 2)
    if not type[0].atom == type[1].atom == type[gap].atom != type[clause].atom:
        return None
    return Wiring("relative", (Node("relative", (1, gap), (0, clause)),))
