"""Gates: the diagonal maps by which a word weighs its own vector, and the phrase in each of its slots.

A gate is the sum of the learned rows that have its names, from the general to the particular: the object of
"from" has those of "object", "ADP object", "'from' object" and, under a verb, "oblique". A name that was not
learned adds nothing.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from pregroup.semantics.model import Box
from pregroup.semantics.tensors import library, like

Names: TypeAlias = tuple[str, ...]

RELATIVE_CLAUSE: Names = ("relative clause",)
#: The tags of the words that mark a role, and so have gates of their own.
MARKERS = ("ADP", "SCONJ", "PART")
# What a marker's phrase is, by the spaces of what it modifies and of what it takes.
_ATTACHMENTS: dict[Names, Names] = {("s", "n"): ("oblique",), ("n", "n"): ("noun marker",)}


def own_names(box: Box) -> Names:
    """A noun or a name has none, so that its vector is its row of the lexicon."""
    tag = "NOUN" if box.tag == "PROPN" else box.tag
    if "head" in box.roles:
        return (f"{tag} modifier",)
    return () if tag == "NOUN" else (f"{tag} word",)


def slot_names(box: Box, role: str) -> Names:
    names = role, f"{box.tag} {role}"
    if box.roles == ("subject",):
        return *names, "lone subject"
    if box.tag not in MARKERS or role == "head":
        return names
    return *names, marked(box.lemma, role), *_ATTACHMENTS.get(box.inputs, ())


def marked(lemma: str, role: str) -> str:
    return f"'{lemma}' {role}"


def binders(vectors: np.ndarray) -> np.ndarray:
    """What each word adds to its slots' gates. It is reversed, so that to bind is not to be bound."""
    sizes = np.sqrt(np.einsum("ij,ij->i", vectors, vectors) / vectors.shape[1])
    return vectors[:, ::-1] / np.maximum(sizes, 1e-6)[:, None]


class Gates:
    """`offsets` and `bindings` have a row for each of `names`."""

    def __init__(self, names: Sequence[str], offsets: np.ndarray, bindings: np.ndarray) -> None:
        self._rows = {name: row for row, name in enumerate(names)}
        self._offsets, self._bindings = offsets, bindings

    def own(self, boxes: Sequence[Box]) -> np.ndarray:
        """For each word, the gate on its own vector."""
        return 1 + self._sums(self._offsets, [own_names(box) for box in boxes])

    def slots(self, names: Sequence[Names], binders: np.ndarray | float = 0.0) -> np.ndarray:
        """A gate for each slot. None passes ±1, so a vector grows no faster than its number of words."""
        gates = self._sums(self._bindings, names)
        gates *= like(binders, gates)
        gates += self._sums(self._offsets, names)
        return library(gates).tanh(gates)

    def _sums(self, table: np.ndarray, names: Sequence[Names]) -> np.ndarray:
        distinct = {each: place for place, each in enumerate(dict.fromkeys(names))}
        rows = [[self._rows[name] for name in each if name in self._rows] for each in distinct]
        is_used = np.arange(max(map(len, rows))) < np.array([[len(each)] for each in rows])
        padded = np.zeros(is_used.shape, int)
        padded[is_used] = [row for each in rows for row in each]
        return (table[padded] * like(is_used[..., None], table)).sum(1)[[distinct[each] for each in names]]


class OpenGates(Gates):
    """Gates that let every phrase through unchanged."""

    def slots(self, names: Sequence[Names], binders: np.ndarray | float = 0.0) -> np.ndarray:
        return 1 + self._sums(self._offsets, names)
