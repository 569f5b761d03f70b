"""The learned rows for a word's class and for each of its slots.

A slot's gates are the sum of the rows that have its names, from the general to the particular: the object of
"from" has those of "any", "marker" and "'from'". A name that was not learned adds nothing.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from contraction.network import Array
from contraction.planning.arrays import Memo, numbered
from pregroup.semantics.model import Box
from pregroup.semantics.roles.frames import ATTRIBUTE
from pregroup.semantics.tensors import library

Names: TypeAlias = tuple[str, ...]

TAGS = ("NOUN", "PROPN", "PRON", "VERB", "AUX", "ADJ", "DET", "NUM", "ADV", "PART", "ADP", "SCONJ", "CCONJ")
#: By tag, a word's class. Symbols and the like make one more.
CLASSES = {tag: place for place, tag in enumerate(TAGS)} | dict.fromkeys(("SYM", "INTJ", "PUNCT"), len(TAGS))
#: The tags of the words that mark a role, and so have rows of their own.
MARKERS = ("ADP", "SCONJ", "PART")
ANY = "any"
#: The roles that a frame gives.
FRAMED_ROLES = ("agent", "patient", "mutual")
#: The roles that no preposition names.
MEANING_ROLES = (*FRAMED_ROLES, ATTRIBUTE, "clause", "other")
_DEFAULTS = {"subject": "agent", "object": "patient", "indirect": "to"}
_ATTRIBUTIVE = ("ADJ", "NOUN", "PROPN", "NUM", "VERB")


def slot_names(box: Box, role: str) -> Names:
    if role == "head":
        own = (f"'{box.lemma}' head",) if box.tag in MARKERS else ()
        return ANY, ATTRIBUTE if box.tag in _ATTRIBUTIVE else role, f"{box.tag} head", *own
    if role == "object" and box.roles[0] == "head" and box.tag in MARKERS:
        return ANY, "marker", f"'{box.lemma}'", "marker " + " ".join(box.inputs)
    if (role := _DEFAULTS.get(role, role)) not in MEANING_ROLES:
        return ANY, "marker", f"'{role}'"
    if box.tag == "AUX" and role == ATTRIBUTE:
        return ANY, role, "copula"
    return (ANY, role, "lone") if box.roles == ("subject",) else (ANY, role)


def is_heard(boxes: Sequence[Box]) -> np.ndarray:
    """0 for a word that only marks a role, as "to" does in "lost to", and 1 for the others."""
    marks = boxes[0].roles[:1] == ("head",) and boxes[0].roles[-1] in FRAMED_ROLES
    return np.array([not (marks and box.tag in (*MARKERS, "AUX")) for box in boxes], np.float32)


class Slots:
    """A name's row is its bond and its mark, of `edge` numbers each, and then its shorter tie."""

    def __init__(self, names: Sequence[str], rows: Array, edge: int) -> None:
        self._places, self._rows, self._edge = {name: place for place, name in enumerate(names)}, rows, edge
        self._sums = Memo(self._sum, 10_000)

    def __reduce__(self) -> tuple[type, tuple[list[str], Array, int]]:
        return Slots, ([*self._places], self._rows, self._edge)

    def gates(self, boxes: Sequence[Box], role: str) -> tuple[Array, Array, Array]:
        """The bonds, marks and ties, for boxes of one signature."""
        places, kinds = numbered([(box.lemma if box.tag in MARKERS else "", box.tag) for box in boxes])
        sums = [self._sums[kind, boxes[0][2:], role] for kind in kinds]
        rows, edge = library(self._rows).stack(sums), self._edge
        return rows[places, :edge], rows[places, edge : 2 * edge], rows[places, 2 * edge :]

    def forget(self) -> None:
        """For a learner that has changed the rows."""
        self._sums.clear()

    def _sum(self, key: tuple) -> Array:
        names = slot_names(Box(*key[0], *key[1]), key[2])
        return self._rows[np.array([self._places[name] for name in names if name in self._places], int)].sum(
            0
        )
