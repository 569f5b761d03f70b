"""An operand seen from outside: the wires that it only passes on, and its connected pieces."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from contraction.planning.form import (
    CACHED_FORMS,
    UNKNOWN,
    Form,
    Terms,
    array_form,
    arrays_in,
    network_form,
    sum_form,
)
from contraction.planning.plan import Plan
from contraction.planning.planner import one_step, planned


class Port:
    """An axis of an operand: one of a piece's `axes`, or else passed on to the axis `jump` further.

    `form` is the piece's. At its first axis, `arrays` gives the positions of its arrays among the operand's.
    """

    def __init__(
        self, form: Form, axes: Sequence[int], axis: int, arrays: Sequence[int], jump: int = 0
    ) -> None:
        self.form, self.jump, self.axis = form, jump, axes.index(axis)
        self.offsets = tuple([other - axes[0] for other in axes])
        self.arrays = () if self.axis else arrays
        #: The arguments of `absorbing` for the vector that leaves here.
        self.kind = form, (self.axis,)
        rank, degree, index = self.offsets[self.axis], len(axes), form.output[self.axis]
        following = self.offsets[self.axis + 1] - rank if self.axis + 1 < degree else 0
        #: Its row in a table of ports, whose columns `loops` names.
        self.columns = (
            jump,
            rank,
            following,
            form.sizes[index],
            0 if self.axis or jump else degree,
            len(self.arrays),
            degree == 1 and is_array(form),
            index,
            len(form.parts),
            len(form.sizes),
        )


def is_array(form: Form) -> bool:
    """Whether a form is one array, with its axes in any order."""
    return form.parts == ((),) and sorted(form.output) == list(form.indices[0]) == list(
        range(len(form.sizes))
    )


@lru_cache(CACHED_FORMS)
def absorbing(form: Form, open_axes: tuple[int, ...]) -> Plan:
    """The plan that contracts each axis of `form` but `open_axes` with a vector."""
    shape = form.shape
    closed = [axis for axis in range(len(shape)) if axis not in open_axes]
    forms = (form, *[array_form((shape[axis],)) for axis in closed])
    indices = (tuple(range(len(shape))), *[(axis,) for axis in closed])
    return planned(network_form(forms, indices, open_axes))[1]


def paired(step: list[int], sums: Sequence[Terms]) -> Plan:
    """The plan of a step that `pairing` has described."""
    forms, indices, sizes = [], [], dict[int, int]()
    while step:
        kind, stop = step[0], 2 + 2 * step[1]
        axes, shape, step = tuple(step[2:stop:2]), tuple(step[3:stop:2]), step[stop:]
        forms.append(sum_form(sums[kind]) if kind else array_form(shape))
        indices.append(axes)
        sizes.update(zip(axes, shape, strict=True))
    one, other, output = indices
    lone = {*one} ^ {*other}
    if (
        any(forms[0].parts + forms[1].parts)
        or len({*one}) + len({*other}) < len(one + other)
        or lone - {*output}
    ):
        return planned(network_form((forms[0], forms[1]), (one, other), output, tuple(sizes.items())))[1]
    return one_step((one, other), output, tuple([sizes[index] for index in range(len(sizes))]))


@lru_cache(CACHED_FORMS)
def outline(form: Form) -> tuple[Port, ...] | None:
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
    for group, axes in groups.items():
        indices = [index for index, own in enumerate(owner) if own == group]
        parts = [k for k, own in enumerate(form.indices) if (owner[own[0]] if own else first) == group]
        piece = _restricted(form, parts, indices, axes)
        if not parts and len(axes) == 2 and len(indices) == 1:
            ports.update({axis: Port(piece, axes, axis, (), sum(axes) - 2 * axis) for axis in axes})
        elif UNKNOWN in piece.sizes:
            return None
        else:
            arrays = [array for part in parts for array in range(starts[part], starts[part + 1])]
            ports.update({axis: Port(piece, axes, axis, arrays) for axis in axes})
    return tuple([ports[axis] for axis in range(len(ports))])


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
