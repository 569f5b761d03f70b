"""The gates of the roles model before they are fitted."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection

import numpy as np

from pregroup.grammar.reduction.block import Diagrams
from pregroup.grammar.reduction.wiring import ROLES
from pregroup.learning.cache import Arrays
from pregroup.semantics.boxes import Box, frame_of
from pregroup.semantics.roles.gates import RELATIVE_CLAUSE, marked, own_names, slot_names

# A name with fewer uses is not learned.
_LEAST_USES = 30
# tanh of this is .96.
_OPEN = 2.0
# Gates that began alike would get like gradients, so each begins by turning over some coordinates.
_TURNED = {
    "VERB subject": (0.0, 0.25),
    "AUX subject": (0.0, 0.25),
    "VERB object": (0.25, 0.5),
    "VERB indirect": (0.25, 0.375),
    "oblique": (0.25, 0.375),
}
# A preposition and an indirect object also turn over a random share of those from here on.
_MARKED_FROM, _MARKED_SHARE = 0.375, 0.11
_NEGATED_SHARE = 0.08
_FIRST_BINDING = 0.55


def gate_names(diagrams: Diagrams) -> list[str]:
    """The names that these sentences use enough. The most general are there for any grammar's words."""
    counts: Counter[str] = Counter()
    for (lemma, tag, entry), uses in zip(diagrams.words, np.bincount(diagrams.uses).tolist(), strict=True):
        if signature := frame_of(entry).signature:
            box = Box(lemma, tag, *signature)
            for names in own_names(box), *(slot_names(box, role) for role in box.roles):
                counts.update(dict.fromkeys(names, uses))
    return sorted({*(name for name in counts if counts[name] >= _LEAST_USES), *ROLES, *RELATIVE_CLAUSE})


def first_gates(
    names: list[str], markers: Collection[str], dimension: int, random: np.random.Generator
) -> Arrays:
    """`markers` are the prepositions that begin with gates of their own."""
    scattered = {"indirect", *(marked(marker, "object") for marker in markers)}
    is_negated = np.arange(dimension) >= dimension - math.ceil(_NEGATED_SHARE * dimension)
    arrays = {
        "gates/offsets": [_first_offsets(name, name in scattered, dimension, random) for name in names],
        "gates/bindings": [np.full(dimension, _FIRST_BINDING * (name in ROLES)) for name in names],
        "negation/signs": 1 - 2 * is_negated,
        "negation/shift": 0.1 * random.standard_normal(dimension) * is_negated,
    }
    return {name: np.array(each, np.float32) for name, each in arrays.items()}


def _first_offsets(name: str, scattered: bool, dimension: int, random: np.random.Generator) -> np.ndarray:
    places = np.arange(dimension) / dimension
    start, end = _TURNED.get(name, (0, 0))
    turned = (start <= places) & (places < end)
    if scattered:
        turned |= (places >= _MARKED_FROM) & (random.random(dimension) < _MARKED_SHARE)
    return _OPEN * (name in (*ROLES, *RELATIVE_CLAUSE)) - 2 * _OPEN * turned
