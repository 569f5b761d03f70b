"""A diagram's dependency arcs, between its words rather than its tree's tokens."""

from __future__ import annotations

from typing import NamedTuple

from pregroup.grammar.reduction.diagram import Diagram


class Arc(NamedTuple):
    """Words are counted from 0. The root is its own head."""

    head: int
    dependent: int
    relation: str


def arcs_of(diagram: Diagram) -> list[Arc]:
    """One arc into each word. Punctuation is no word, so what hangs from it hangs from its head."""
    tree = diagram.tree
    assert tree is not None
    word_of = {token: number for number, word in enumerate(diagram.words) for token in word.tokens}
    arcs = []
    for number, word in enumerate(diagram.words):
        tokens = [tree.token(id) for id in word.tokens]
        top = next(token for token in tokens if token.head not in word.tokens)
        head = top.head
        while head and word_of.get(head, number) == number:
            head = tree.token(head).head
        arcs.append(Arc(word_of.get(head, number), number, top.relation))
    return arcs


def feet(arcs: list[Arc], words: int) -> list[list[Arc]]:
    """The arcs that touch each word, from left to right, in the order in which they do not cross."""
    touching: list[list[tuple[int, int, Arc]]] = [[] for _ in range(words)]
    for arc in arcs:
        for here, there in {(arc.head, arc.dependent), (arc.dependent, arc.head)}:
            touching[here].append(((there > here) - (there < here), -there, arc))
    return [[arc for *_, arc in sorted(ends)] for ends in touching]
