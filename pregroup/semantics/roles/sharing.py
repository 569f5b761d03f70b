"""Giving a shared phrase's head to each of its uses.

No linear map copies a vector. In "Alice sings and dances" the phrase goes to the first verb, and the second
gets the tensor of its head word over again. The gap of a relative clause is filled in the same way. The
network then stays a tree, and a phrase's modifiers are counted once.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import chain, count, islice

from pregroup.grammar.reduction.diagram import Diagram, Word
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.grammar.reduction.wiring import Node, Wiring
from pregroup.semantics.flow import Flow

_SHARING = ("copy", "relative")
# Of a longer list of subjects, later verbs bind these first few. Else the work could grow as a square.
_MOST_HEADS = 4
_ALONE = Wiring("word", (Node("word", (0,)),))


def with_shared_heads(diagram: Diagram) -> Diagram:
    """The diagram, then a word for each further use of a head, which feeds a further wire of the sharer."""
    words = diagram.words
    shared = [
        (index, node) for index, word in enumerate(words) for node in word.wiring.nodes if node[0] in _SHARING
    ]
    if not shared:
        return diagram
    flow = Flow(diagram)
    heads: dict[int, list[list[Word]]] = {}
    for index, node in shared:
        found = [words[place.word] for place in islice(flow.heads(index, node.inputs[0]), _MOST_HEADS)]
        heads.setdefault(index, []).extend([found] * (len(node.outputs) - 1))

    longer, again, starts = list(words), [], flow.starts
    moved: list[int] = []  # The new number of each old wire.
    further: list[int] = []  # The numbers of the new wires.
    for index, uses in heads.items():
        text, tokens, type, lemma, tag, wiring = words[index]
        new_type, wiring, head_types = _opened(type, wiring, tuple(map(len, uses)))
        longer[index] = Word(text, tokens, new_type, lemma, tag, wiring)
        end = starts[index + 1] + len(further)
        moved += range(len(moved) + len(further), end)
        further += range(end, end + len(head_types))
        for head, type in zip(chain(*uses), head_types, strict=True):
            again.append(Word(head.text, head.tokens, type, head.lemma, head.tag, _ALONE))
    end = starts[-1] + len(further)
    moved += range(len(moved) + len(further), end)
    cups = (*[(moved[left], moved[right]) for left, right in diagram.cups], *zip(further, count(end)))
    open = tuple([moved[wire] for wire in diagram.open])
    return Diagram.trusted(
        diagram.text, (*longer, *again), cups, open, diagram.tree, diagram.spaces, diagram.grammar
    )


@lru_cache(10_000)
def _opened(type: Type, wiring: Wiring, heads: tuple[int, ...]) -> tuple[Type, Wiring, list[Type]]:
    """A word in which each further output of a copy, and each gap, is fed by so many new wires instead.

    The types of the words that feed those come last.
    """
    atoms = [*(factor.atom for factor in type), *wiring.inner]
    wires, inner, counts = list(type), list(wiring.inner), iter(heads)
    new_wires, new_inner = count(len(type)), count(len(atoms) + sum(heads))

    def moved(ports: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(port if port < len(type) else port + sum(heads) for port in ports)

    nodes = []
    for old in wiring.nodes:
        node = old._replace(outputs=moved(old.outputs), inputs=moved(old.inputs))
        if node.kind not in _SHARING:
            nodes.append(node)
            continue
        atom = atoms[old.outputs[0]]
        for output in node.outputs[1:]:
            inputs = tuple(islice(new_wires, next(counts)))
            wires += [SimpleType(atom, -1)] * len(inputs)
            nodes.append(Node("merge" if inputs[1:] else "identity" if inputs else "unit", (output,), inputs))
        if node.kind == "copy":
            nodes.append(Node("identity", node.outputs[:1], node.inputs))
        else:
            inner.append(atom)
            gap = next(new_inner)
            nodes += [node._replace(outputs=(node.outputs[0], gap)), Node("discard", (), (gap,))]
    feeders = [_plain(wire.atom) for wire in wires[len(type) :]]
    return Type(wires), Wiring(wiring.rule, tuple(nodes), tuple(inner)), feeders


@lru_cache(1_000)
def _plain(atom: str) -> Type:
    """One object for each atom, since a batch tells words apart quickest by the identity of their types."""
    return Type([SimpleType(atom)])
