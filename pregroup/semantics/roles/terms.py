"""A sentence's vector under the roles model, as the sum of a term for each use of a word."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from contraction.network import Array
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.roles.gates import RELATIVE_CLAUSE
from pregroup.semantics.roles.model import RolesModel
from pregroup.semantics.roles.uses import TOP, Use, uses


class Term(NamedTuple):
    """A word, its part in the sentence, such as "subject of bit", and what it adds to the vector."""

    word: str
    role: str
    vector: Array


def terms(model: RolesModel, diagram: Diagram) -> list[Term]:
    """In the order of the sentence. A head that is shared has a term for each of its roles."""
    found = uses(diagram)
    arrays = [model.parameters([use.box])[0] if use.box else {} for use in found]
    vectors = _own_vectors(model, found, arrays)
    gates: list[Array | float] = []
    for use in found:
        gate = (
            1.0
            if use.parent == TOP
            else gates[use.parent] * _gate(model, found[use.parent], arrays[use.parent], use.role)
        )
        gates.append(gate)
    order = sorted(range(len(found)), key=lambda place: found[place].tokens)
    return [
        Term(found[place].text, _role(found, place), gates[place] * vectors[place])
        for place in order
        if found[place].kind != "relative"
    ]


def _own_vectors(model: RolesModel, found: list[Use], arrays: list[dict[str, Array]]) -> list[Array]:
    """From the last use to the first, so that each has its head's code by the time that it meets its verb."""
    empty = np.zeros(model.dimension("s"))
    wires = [own.get("vector", empty).astype(np.float64) for own in arrays]
    for place, use in reversed(list(enumerate(found))):
        if use.kind == "negation":
            model.blocks(wires[place])[0][:] = model.lexicon.arrays["negation/shift"]
        if use.parent == TOP:
            continue
        code, above = use.share * model.blocks(wires[place])[1], found[use.parent].box
        if use.role == "head":
            model.blocks(wires[use.parent])[1][:] += code
        elif above and (fits := arrays[use.parent].get(f"fits/{above.roles.index(use.role)}")) is not None:
            wires[use.parent] += model.blocks(fits)[1] @ code @ arrays[use.parent]["senses"]
    return [model.blocks(wire)[0] for wire in wires]


def _gate(model: RolesModel, use: Use, arrays: dict[str, Array], role: str) -> Array:
    if use.box:
        return model.blocks(arrays[f"gate/{use.box.roles.index(role)}"])[0]
    return (
        model.lexicon.arrays["negation/signs"]
        if use.kind == "negation"
        else model.gates.slots([RELATIVE_CLAUSE])[0]
    )


def _role(found: list[Use], place: int) -> str:
    def head(of: int) -> int | None:
        return next(
            (k for k in range(of + 1, len(found)) if (found[k].parent, found[k].role) == (of, "head")), None
        )

    modified = place
    while (inner := head(modified)) is not None:
        modified = inner
    if modified != place:
        return f"{'negates' if found[place].kind == 'negation' else 'modifies'} {found[modified].text}"
    use = found[place]
    while use.role == "head":
        use = found[use.parent]
    if use.parent == TOP:
        return "head"
    return (
        "head of a relative clause" if use.role == "relative" else f"{use.role} of {found[use.parent].text}"
    )
