"""A vector for each wire of a circuit, from the vectors of its words."""

from __future__ import annotations

import numpy as np

from contraction.network import Array
from lexicon.core import unit
from pregroup.compiler import embedding
from pregroup.semantics import Model
from pregroup.syntax.tree import Token, Tree
from pregroup.texts.circuit import ROLES, Circuit, Gate, roles_of, touched, walk


def embed(circuit: Circuit, model: Model | None = None) -> Array:
    """A unit vector for each wire: that of its noun, plus that of all that the text says of it.

    This is a ⊕ semantics that needs no training. A gate adds its word's vector to each of its wires, rotated
    by the wire's role, and the vectors of their nouns to one another. A frame adds its word to all it holds.

    >>> embed(pregroup.parse_text("Dogs chase cats.").circuit()).shape
    (2, 256)
    """
    rows = {noun: row for row, noun in enumerate(dict.fromkeys(circuit.wires))}
    said: list[tuple[int, int, int]] = []
    for box, _ in walk(circuit.boxes):
        word, wires = rows.setdefault(box.word, len(rows)), touched(box)
        roles = dict(zip(box.wires, map(ROLES.index, roles_of(box)), strict=True))
        said += [(wire, word, roles.get(wire, 0)) for wire in wires]
        # What a frame holds has already met.
        pairs = (
            (a, b)
            for a in wires
            for b in wires
            if a != b and (isinstance(box, Gate) or a in roles or b in roles)
        )
        said += [(a, rows[circuit.wires[b]], 0) for a, b in pairs]
    vectors = unit(embedding.embed([_tree(word) for word in rows or ["thing"]], model))
    sums = np.zeros((len(circuit.wires), vectors.shape[1]), vectors.dtype)
    for wire, word, role in said:
        sums[wire] += np.roll(vectors[word], role) if role else vectors[word]
    return unit(vectors[[rows[noun] for noun in circuit.wires]] + unit(sums))


def _tree(phrase: str) -> Tree:
    """Some words as a compound noun."""
    words = phrase.split() or ["_"]
    return Tree(
        tuple(
            Token(id, word, word, "NOUN", *((len(words), "compound") if id < len(words) else (0, "root")))
            for id, word in enumerate(words, 1)
        ),
        phrase,
    )
