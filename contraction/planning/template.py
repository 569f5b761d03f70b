"""Templates: one description for all the operands that differ only in some of their arrays."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from contraction.network import Array, Indices, Operand
from contraction.planning.form import CACHED_FORMS, Form, describe, network_form


@dataclass(frozen=True, slots=True, eq=False)
class Template:
    """An operand with `gaps` arrays left out. A template and arrays for its gaps stand for an operand.

    `sources` gives each array of `form` as a position among the gaps, which `fixed` follows.
    """

    form: Form
    gaps: int
    fixed: tuple[Array, ...]
    sources: tuple[int, ...]

    @staticmethod
    def around(operand: Operand, left_out: Sequence[Array] = ()) -> Template:
        form, arrays = describe(operand)
        places = {id(array): place for place, array in enumerate(left_out)}
        fixed = {id(array): array for array in arrays if id(array) not in places}
        places.update(zip(fixed, range(len(left_out), len(left_out) + len(fixed)), strict=True))
        sources = tuple([places[id(array)] for array in arrays])
        return Template(form, len(left_out), tuple(fixed.values()), sources)

    @staticmethod
    def network(parts: Sequence[Template], indices: tuple[Indices, ...], output: Indices) -> Template:
        """The template of a network of `parts`, whose gaps are theirs in turn."""
        gaps, gap = sum([part.gaps for part in parts]), 0
        fixed: list[Array] = []
        sources: list[int] = []
        for part in parts:
            shift = gaps + len(fixed) - part.gaps
            sources += [source + (gap if source < part.gaps else shift) for source in part.sources]
            fixed += part.fixed
            gap += part.gaps
        form = network_form(tuple([part.form for part in parts]), indices, output)
        return Template(form, gaps, tuple(fixed), tuple(sources))


def taken_apart(operand: Operand) -> tuple[Template, tuple[Array, ...]]:
    """Any operand as the template that all of its form share, and its arrays."""
    form, arrays = describe(operand)
    return _all_gaps(form), arrays


@lru_cache(CACHED_FORMS)
def _all_gaps(form: Form) -> Template:
    return Template(form, form.arrays, (), tuple(range(form.arrays)))
