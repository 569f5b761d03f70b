"""Words whose tensors have other roles or ports, and diagrams in which a model has put such words."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

import numpy as np

from contraction.planning.arrays import numbered, renumbered
from pregroup.grammar.reduction.block import Diagrams, Entry, Key
from pregroup.grammar.reduction.wiring import Node

NO_WORD = Node("word", ())


@lru_cache(10_000)
def word_node(entry: Entry) -> Node:
    return next((node for node in entry.wiring.nodes if node.kind == "word"), NO_WORD)


def rewired(entry: Entry, word: Node) -> Entry:
    nodes = tuple([word if node.kind == "word" else node for node in entry.wiring.nodes])
    return Entry.of(entry.type, entry.wiring._replace(nodes=nodes), entry.spaces)


@lru_cache(10_000)
def renamed(entry: Entry, roles: tuple[str, ...]) -> Entry:
    return rewired(entry, word_node(entry)._replace(roles=roles))


def reworded(diagrams: Diagrams, words: list[Key], uses: np.ndarray) -> Diagrams:
    """The same wires between other words, which may be listed twice or go unused."""
    places, distinct = numbered(words)
    uses, used = renumbered(places[uses])
    return replace(diagrams, words=[*map([*distinct].__getitem__, used.tolist())], uses=uses, given=None)


def with_outer_outputs_first(diagrams: Diagrams) -> Diagrams:
    """For a model whose meanings leave a word by its first output, which then must not come back to it.

    In "works every day", "day" may be `n np.r s.r s`. Its `n` lies under the cup of its own `np.r`.
    The grammar's own order stays, since it is that of the axes of stored dense tensors.
    """
    if all(_outer_first(entry) is entry for _, _, entry in diagrams.words):
        return diagrams
    return reworded(diagrams, [(*key[:2], _outer_first(key[2])) for key in diagrams.words], diagrams.uses)


@lru_cache(10_000)
def _outer_first(entry: Entry) -> Entry:
    node, turns = word_node(entry), [wire.z for wire in entry.type]

    def is_enclosed(port: int) -> bool:
        return port < len(turns) and (-1 in turns[:port] or 1 in turns[port:])

    outputs = tuple(sorted(node.outputs, key=is_enclosed))
    return entry if outputs == node.outputs else rewired(entry, node._replace(outputs=outputs))
