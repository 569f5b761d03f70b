"""Forms: what is left of an operand when nesting and identities are removed and its numbers forgotten.

Operands of one structure share one `Form` object, so plans are cached by a form's identity.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from contraction.errors import ContractionError
from contraction.network import Array, Indices, Network, Operand, Shape, Sum

UNKNOWN = -1  # The size of an index that has met no array yet.
CACHED_FORMS = 4096
CACHED_ARRAYS = 400  # A network with more is not cached, so that the caches are bounded in size too.

Terms: TypeAlias = "tuple[Form, ...]"


@dataclass(frozen=True, slots=True, eq=False)
class Form:
    """A flat network with indices 0, 1, …. A part is the terms of a sum, or () for an array.

    `arrays` counts the arrays in all the parts. They are always listed depth first.
    """

    parts: tuple[Terms, ...]
    indices: tuple[Indices, ...]
    output: Indices
    sizes: tuple[int, ...]
    arrays: int

    @property
    def shape(self) -> Shape:
        return tuple([self.sizes[index] for index in self.output])


class _Misfit(Exception):
    """An operand that does not fit its indices: its position, and why."""


def describe(operand: Operand) -> tuple[Form, tuple[Array, ...]]:
    """An operand's form and its arrays. A network or a sum remembers them."""
    if not isinstance(operand, (Network, Sum)):
        return array_form(operand.shape), (operand,)
    if operand._description is not None:
        return operand._description
    forms = []
    arrays: list[Array] = []
    for inner in operand.terms if isinstance(operand, Sum) else operand.operands:
        form, own = describe(inner)
        forms.append(form)
        arrays += own
    if isinstance(operand, Sum):
        form = sum_form(tuple(forms))
    else:
        flatten = network_form if len(arrays) <= CACHED_ARRAYS else network_form.__wrapped__
        try:
            form = flatten(tuple(forms), operand.indices, operand.output, operand.sizes)
        except _Misfit as misfit:
            position, reason = misfit.args
            name = repr(operand.names[position]) if position < len(operand.names) else f"operand {position}"
            raise ContractionError(f"{name} {reason}") from None
        except TypeError as error:
            raise ContractionError(
                "a network's indices, output and sizes must be tuples of integers"
            ) from error
    description = form, tuple(arrays)
    object.__setattr__(operand, "_description", description)
    return description


def leaves(operand: Operand, *, within_sums: bool, name: str = "") -> Iterator[tuple[Array | Sum, str]]:
    """The arrays, or else the parts of the operand's form, each under the names that enclose it."""
    if isinstance(operand, Network):
        for position, inner in enumerate(operand.operands):
            own = operand.names[position] if position < len(operand.names) else ""
            joined = f"{name}.{own}" if name and own and own != name else name or own
            yield from leaves(inner, within_sums=within_sums, name=joined)
    elif isinstance(operand, Sum) and (within_sums or len(operand.terms) == 1):
        for term in operand.terms:
            yield from leaves(term, within_sums=within_sums, name=name)
    else:
        yield operand, name


def arrays_in(part: Terms) -> int:
    return sum([term.arrays for term in part]) if part else 1


@lru_cache(CACHED_FORMS)
def array_form(shape: Shape) -> Form:
    axes = tuple(range(len(shape)))
    return Form(((),), (axes,), axes, tuple(shape), 1)


def _is_sum(form: Form) -> bool:
    axes = tuple(range(len(form.sizes)))
    return form.indices == (axes,) and form.output == axes and bool(form.parts[0])


@lru_cache(CACHED_FORMS)
def sum_form(terms: Terms) -> Form:
    if not terms:
        raise ContractionError("a sum needs at least one term")
    if len(terms) == 1:
        return terms[0]
    shapes = [term.shape for term in terms]
    if len(set(map(len, shapes))) > 1 or any(
        len({*axis} - {UNKNOWN}) > 1 for axis in zip(*shapes, strict=True)
    ):
        raise ContractionError(f"the terms of a sum differ in shape: {', '.join(map(str, shapes))}")
    axes = tuple(range(len(shapes[0])))
    sizes = [max(axis) for axis in zip(*shapes, strict=True)]
    # A sum of sums, as a loop of additions makes, is one sum.
    terms = tuple(inner for term in terms for inner in (term.parts[0] if _is_sum(term) else (term,)))
    _spread_sizes((terms,), (axes,), sizes)
    return Form((terms,), (axes,), axes, tuple(sizes), arrays_in(terms))


@lru_cache(CACHED_FORMS)
def network_form(
    forms: tuple[Form, ...],
    indices: tuple[Indices, ...],
    output: Indices,
    declared: tuple[tuple[int, int], ...] = (),
) -> Form:
    """The form of a network of `forms`. Indices that an identity or a spider joins become one."""
    if len(forms) != len(indices):
        raise ContractionError(f"a network has {len(forms)} operands and indices for {len(indices)}")
    leader = joined_indices(forms, indices)
    number: dict[int, int] = {}
    sizes: list[int] = []

    def place(index: int, size: int, position: int) -> int:
        own = number.setdefault(leader.get(index, index), len(sizes))
        if own == len(sizes):
            sizes.append(size)
        elif sizes[own] == UNKNOWN:
            sizes[own] = size
        elif size != sizes[own] and size != UNKNOWN:
            raise _Misfit(position, f"has an axis of size {size} where its neighbour has {sizes[own]}")
        return own

    for index, size in dict(declared).items():
        if sizes[place(index, UNKNOWN, 0)] not in (UNKNOWN, size):
            raise ContractionError(f"index {index} is declared with size {size}, and joined to another size")
        place(index, size, 0)
    parts: list[Terms] = []
    flat: list[Indices] = []
    for position, (form, wires) in enumerate(zip(forms, indices, strict=True)):
        outer = dict(zip(form.output, wires, strict=True))
        renamed = []
        for index, size in enumerate(form.sizes):
            if index in outer:
                renamed.append(place(outer[index], size, position))
            else:
                renamed.append(len(sizes))
                sizes.append(size)
        parts += form.parts
        flat += [tuple([renamed[index] for index in axes]) for axes in form.indices]
    output = tuple([place(index, UNKNOWN, 0) for index in output])
    _spread_sizes(parts, flat, sizes)
    return Form(tuple(parts), tuple(flat), output, tuple(sizes), sum([form.arrays for form in forms]))


def joined_indices(forms: Sequence[Form], indices: Sequence[Indices]) -> dict[int, int]:
    """For each index that repeated outputs tie to others, the one that stands for them all."""
    parent: dict[int, int] = {}

    def find(index: int) -> int:
        root = index
        while root in parent:
            root = parent[root]
        while index in parent:
            parent[index], index = root, parent[index]
        return root

    for position, (form, wires) in enumerate(zip(forms, indices, strict=True)):
        if len(wires) != len(form.output):
            raise _Misfit(position, f"has {len(form.output)} axes and {len(wires)} indices")
        if len(set(form.output)) < len(wires):
            first: dict[int, int] = {}
            for inner, wire in zip(form.output, wires, strict=True):
                root, other = find(first.setdefault(inner, wire)), find(wire)
                if root != other:
                    parent[other] = root
    return {index: find(index) for index in list(parent)}


def _spread_sizes(parts: Sequence[Terms], indices: Sequence[Indices], sizes: list[int]) -> None:
    """Fills in the sizes that follow from identities inside sums."""
    changed = True
    while changed and UNKNOWN in sizes:
        before = sizes.count(UNKNOWN)
        for terms, axes in zip(parts, indices, strict=True):
            for term in terms:
                inner = list(term.sizes)
                for own, index in zip(term.output, axes, strict=True):
                    inner[own] = max(inner[own], sizes[index])
                _spread_sizes(term.parts, term.indices, inner)
                for own, index in zip(term.output, axes, strict=True):
                    sizes[index] = max(inner[own], sizes[index])
        changed = sizes.count(UNKNOWN) < before
