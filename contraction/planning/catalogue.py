"""What tapes are written from: weights, templates and plans, each worked out once and known by a number.

Whoever keeps a catalogue between batches pays for an operand's structure only the first time.
"""

from __future__ import annotations

from functools import lru_cache
from math import prod
from typing import Any, TypeAlias

import numpy as np

from contraction.compiled import Ints
from contraction.network import Array
from contraction.planning.arrays import Column
from contraction.planning.form import Form, Terms, arrays_in
from contraction.planning.loops import FIGURE_COLUMNS, PORT_COLUMNS, TEMPLATE_COLUMNS, UNPLANNED
from contraction.planning.pieces import Port, absorbing, outline, paired
from contraction.planning.plan import Plan
from contraction.planning.template import Template
from contraction.planning.weights import Weights

#: A plan's inputs that only select coordinates, each with the first that it selects.
Selections: TypeAlias = tuple[tuple[int, int], ...]
#: The steps, each with the place of its selection, that put a vector among zeros.
PLACING = (("ab,a->b", 0), ("a,ab->b", 1))

# Sums of figures must fit in 64 bits, and no larger plan could run.
_LARGEST_FIGURE = 2**48


class Catalogue:
    """`loops` names the columns of its tables. A port's plan is made when a call first needs it."""

    def __init__(self) -> None:
        self.weights = Weights()
        #: The numbers of the weights that fill templates' gaps, a run for each operand.
        self.gaps = Column()
        self.templates = Column(TEMPLATE_COLUMNS)
        self.ports: list[Port | None] = []
        self.port_table = Column(PORT_COLUMNS)
        #: The arrays of each piece: the number of a gap, or ~k for weight k.
        self.sources = Column()
        #: For each form of a piece: the sizes of its indices, and for each part its kind, how many arrays and
        #: axes it has, and its indices. A kind is a place among `sums`.
        self.layouts = Column()
        self.sums: list[Terms] = [()]
        self.most_sources = 0
        self.plans: list[Any] = []
        self.selections: list[Selections] = []
        self.figures = Column(FIGURE_COLUMNS)
        #: For a back end to keep what it has made of the plans.
        self.lowered: Any = None
        self._template_numbers: dict[Template, int] = {}
        self._plan_numbers: dict[tuple[object, Selections], int] = {}
        self._unplanned: dict[int, tuple[Form, tuple[int, ...]]] = {}
        self._layouts: dict[Form, int] = {}
        self._pairs: dict[bytes, int] = {}
        self._selected: dict[int, int] = {}

    def template(self, template: Template) -> int:
        """A template's number."""
        if (number := self._template_numbers.get(template)) is None:
            ports, order = outline(template.form), len(template.form.output)
            row = len(self.ports), order, ports is not None, template.gaps
            number = self._template_numbers[template] = self.templates.append(row)
            self.ports += ports or [None] * order
            self.port_table.extend(self._rows(template, ports) if ports else np.zeros((order, PORT_COLUMNS)))
        return number

    def plan(self, plan: Plan) -> int:
        """A plan's number."""
        if (number := self._plan_numbers.get((plan, ()))) is None:
            number = self._new_plan(plan, ())
            self.plans[number], self.figures.array[number] = plan, figures_of(plan, ())
        return number

    def pair(self, step: bytes) -> int:
        """The number of the plan for a step that `pairing` has described."""
        if (number := self._pairs.get(step)) is None:
            number = self._pairs[step] = self.plan(paired(memoryview(step).cast("q").tolist(), self.sums))
        return number

    def make_plans(self, numbers: Ints) -> None:
        """Plans those of some ports' calls that have no plan yet."""
        for number in set(numbers[self.figures.array[numbers, 0] == UNPLANNED].tolist()):
            plan = self.plans[number] = absorbing(*self._unplanned[number])
            self.figures.array[number] = figures_of(plan, self.selections[number])

    def _rows(self, template: Template, ports: tuple[Port, ...]) -> list[tuple[int, ...]]:
        fixed = [self.weights.number(array) for array in template.fixed]
        for number, array in zip(fixed, template.fixed, strict=True):
            if number not in self._selected:
                self._selected[number] = _selected(array)
        sources = [*range(template.gaps), *[~number for number in fixed]]
        pieces = [[sources[template.sources[array]] for array in port.arrays] for port in ports]
        first = self.sources.extend([source for piece in pieces for source in piece])
        self.most_sources = max(self.most_sources, *map(len, pieces))
        # A piece's arrays are listed at its first port.
        selected, rows = self._selected, list[tuple[int, ...]]()
        selections = [
            tuple([(at, selected[~each]) for at, each in enumerate(piece) if selected.get(~each, -1) >= 0])
            for piece in pieces
        ]
        for place, port in enumerate(ports):
            key = port.kind, selections[place - port.offsets[port.axis]]
            if (plan := self._plan_numbers.get(key)) is None:
                plan = self._new_plan(*key)
                self._unplanned[plan] = port.kind
            rows.append((*port.columns, plan, first, self._layout(port.form)))
            first += len(pieces[place])
        return rows

    def _layout(self, form: Form) -> int:
        if form not in self._layouts:
            layout = [*form.sizes]
            for terms, axes in zip(form.parts, form.indices, strict=True):
                self.sums += [terms] * (terms not in self.sums)
                layout += self.sums.index(terms), arrays_in(terms), len(axes), *axes
            self._layouts[form] = self.layouts.extend(layout)
        return self._layouts[form]

    def _new_plan(self, key: object, selections: Selections) -> int:
        self.plans.append(None)
        self.selections.append(selections)
        number = self._plan_numbers[key, selections] = self.figures.append(UNPLANNED)
        return number


@lru_cache(4096)
def figures_of(plan: Plan, selections: Selections) -> tuple[int, ...]:
    """A plan's row of figures. An input that selects is never read, and so is not its largest."""
    selecting = dict(selections)
    sizes = [0 if at in selecting else prod(shape) for at, shape in enumerate(plan.inputs)] or [0]
    figures = prod(plan.shape), plan.flops, plan.peak, sizes.index(max(sizes)), max(sizes)
    return tuple([min(figure, _LARGEST_FIGURE) for figure in figures])


def _selected(array: Array) -> int:
    """Where a one-hot vector, or a run of an identity matrix's rows, starts. For any other array it is -1.

    Models that keep several blocks on one wire read them so. An array that can be changed is not trusted.
    """
    if array.ndim not in (1, 2) or not array.size or array.flags.writeable:
        return -1
    rows = np.atleast_2d(array)
    start = int(rows[0].argmax())
    is_selection = (rows.diagonal(start) == 1).sum() == len(rows) and np.count_nonzero(rows) == len(rows)
    return start if is_selection else -1
