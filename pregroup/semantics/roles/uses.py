"""A diagram as the roles model reads it: a tree of uses of words, each under the gate of a slot.

The sentence's vector is the sum, over the uses, of the word's own vector times every gate above it. The
learner and `similarity --explain` work on this form, and the model's network computes the same.
"""

from __future__ import annotations

from typing import NamedTuple

from pregroup.grammar.reduction.block import Diagrams
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.additive import OR
from pregroup.semantics.flow import Flow
from pregroup.semantics.model import Box, box_of
from pregroup.semantics.roles.gates import NEGATION, RELATIVE_CLAUSE, Names, slot_names
from pregroup.semantics.roles.sharing import with_shared_heads

#: The parent of a use that is under no gate.
TOP = -1


class Use(NamedTuple):
    """A word, or with no `box` a negation or a relative clause, in the slot `role` of the use `parent`.

    `share` is the part that it has in the head of that slot's phrase: less than 1 if it has conjuncts.
    """

    text: str
    tokens: tuple[int, ...]
    box: Box | None
    kind: str
    parent: int
    role: str
    slot: Names
    share: float


def uses(diagram: Diagram) -> list[Use]:
    """Each after its parent. A phrase that no open wire leads to is left out, as it is by the network."""
    diagram = with_shared_heads(Diagrams.of([diagram]))[0]
    flow, wires = Flow(diagram), diagram.wires
    giving = [flow.port(wire) for wire in diagram.open if wires[wire].z % 2 == 0]
    waiting: list[tuple[tuple[int, int], tuple[int, str, Names], float]]
    waiting = [(end, (TOP, "", ()), 1.0) for end in reversed(giving)]
    found: list[Use] = []
    while waiting:
        end, slot, share = waiting.pop()
        place = flow.source(*end)
        # A node's further outputs are empty phrases.
        if place is None or place.port != place.node.outputs[0]:
            continue
        node, word, here = place.node, diagram.words[place.word], len(found)
        box = box_of(word, diagram.spaces) if node.kind == "word" else None
        if node.kind == "choice":
            found.append(Use("or", word.tokens, OR, node.kind, *slot, 0.0))
        elif node.kind in ("word", "negation", "relative"):
            found.append(Use(word.text, word.tokens, box, node.kind, *slot, share))
        if box:
            inner = [((here, role, slot_names(box, role)), 1.0) for role in box.roles]
        elif node.kind == "negation":
            inner = [((here, "head", NEGATION), 1.0)]
        elif node.kind == "relative":
            inner = [(slot, share), ((here, "relative", RELATIVE_CLAUSE), 1.0)]
        else:
            inner = [(slot, share / len(node.inputs)) for _ in node.inputs]
        waiting += reversed(
            [((place.word, port), *each) for port, each in zip(node.inputs, inner, strict=True)]
        )
    return found
