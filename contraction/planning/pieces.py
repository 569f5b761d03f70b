"""An operand seen from outside: the wires that it only passes on, and its connected pieces."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from contraction.network import Shape
from contraction.planning.form import CACHED_FORMS, UNKNOWN, Form, array_form, arrays_in, network_form
from contraction.planning.plan import Plan
from contraction.planning.planner import planned


class Port:
    """An axis of an operand: one of a piece's `axes`, or else passed on to the axis `jump` further.

    `form` is the piece's.
    """

    def __init__(self, form: Form, axes: Sequence[int], axis: int, jump: int = 0) -> None:
        self.form, self.jump = form, jump
        self.offsets = tuple([other - axes[0] for other in axes])
        self.rank = axis - axes[0]
        self.is_vector = len(axes) == 1 and is_array(form)

    @cached_property
    def plan(self) -> Plan:
        """Gives the vector that leaves here, from the piece's arrays and a vector on each other axis."""
        return absorbing(self.form, (self.offsets.index(self.rank),))


# An axis of an operand, with the weights of the piece whose first axis it is.
End: TypeAlias = tuple[Port, tuple[int, ...]]


def is_array(form: Form) -> bool:
    """Whether a form is one array, with its axes in any order."""
    return form.parts == ((),) and sorted(form.output) == list(form.indices[0]) == list(
        range(len(form.sizes))
    )


class Outline(NamedTuple):
    """`arrays` gives each piece's first axis, and the positions of its arrays among the operand's."""

    shape: Shape
    ends: tuple[End, ...]  # With no weights yet.
    degrees: tuple[int, ...]  # At each piece's first axis, how many it has.
    arrays: tuple[tuple[int, Sequence[int]], ...]


@lru_cache(CACHED_FORMS)
def absorbing(form: Form, open_axes: tuple[int, ...]) -> Plan:
    """The plan that contracts each axis of `form` but `open_axes` with a vector."""
    shape = form.shape
    closed = [axis for axis in range(len(shape)) if axis not in open_axes]
    forms = (form, *[array_form((shape[axis],)) for axis in closed])
    indices = (tuple(range(len(shape))), *[(axis,) for axis in closed])
    return planned(network_form(forms, indices, open_axes))[1]


@lru_cache(CACHED_FORMS)
def outline(form: Form) -> Outline | None:
    """Splits an operand. One with no axes, or with a piece whose size it does not know, has no outline."""
    if not form.output:
        return None
    component = _components(form)
    groups: dict[int, list[int]] = {}
    for axis, index in enumerate(form.output):
        groups.setdefault(component[index], []).append(axis)
    # Scalar factors go with the first axis.
    first = component[form.output[0]]
    owner = [group if group in groups else first for group in component]
    starts = [0, *accumulate(map(arrays_in, form.parts))]
    ports: dict[int, Port] = {}
    arrays: dict[int, Sequence[int]] = {}
    degrees = [0] * len(form.output)
    for group, axes in groups.items():
        indices = [index for index, own in enumerate(owner) if own == group]
        parts = [k for k, own in enumerate(form.indices) if (owner[own[0]] if own else first) == group]
        piece = _restricted(form, parts, indices, axes)
        if not parts and len(axes) == 2 and len(indices) == 1:
            ports.update({axis: Port(piece, axes, axis, jump=sum(axes) - 2 * axis) for axis in axes})
        elif UNKNOWN in piece.sizes:
            return None
        else:
            arrays[axes[0]] = [array for part in parts for array in range(starts[part], starts[part + 1])]
            ports.update({axis: Port(piece, axes, axis) for axis in axes})
            degrees[axes[0]] = len(axes)
    ends = tuple((ports[axis], ()) for axis in range(len(ports)))
    return Outline(form.shape, ends, tuple(degrees), tuple(arrays.items()))


def _components(form: Form) -> list[int]:
    """For each index, the least index that it is connected to."""
    component = list(range(len(form.sizes)))

    def find(index: int) -> int:
        while component[index] != index:
            component[index] = component[component[index]]
            index = component[index]
        return index

    for axes in form.indices:
        roots = [find(index) for index in axes]
        for root in roots:
            component[root] = min(roots)
    return [find(index) for index in range(len(component))]


def _restricted(form: Form, parts: Sequence[int], indices: Sequence[int], axes: Sequence[int]) -> Form:
    """The form of some parts alone, built so that it is the same object in whichever operand they occur."""
    number: dict[int, int] = {}
    for index in (*(index for part in parts for index in form.indices[part]), *indices):
        number.setdefault(index, len(number))
    return _interned(
        tuple(form.parts[part] for part in parts),
        tuple(tuple(number[index] for index in form.indices[part]) for part in parts),
        tuple(number[form.output[axis]] for axis in axes),
        tuple(form.sizes[index] for index in number),
        sum(arrays_in(form.parts[part]) for part in parts),
    )


_interned = lru_cache(CACHED_FORMS)(Form)
