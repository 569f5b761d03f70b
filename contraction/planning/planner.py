"""From a form to a plan. A sum is never built if it can first be contracted, term by term, to less."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import inf, prod
from string import ascii_letters
from typing import NamedTuple

from contraction.errors import ContractionError
from contraction.network import Indices, Shape
from contraction.planning.form import (
    CACHED_ARRAYS,
    UNKNOWN,
    Form,
    Terms,
    array_form,
    arrays_in,
    network_form,
    sum_form,
)
from contraction.planning.paths import find_order, renumbered
from contraction.planning.plan import Constant, Plan, Step
from contraction.planning.search import Order

CACHED_PLANS = 1024
STACK_LETTER = ascii_letters[-1]  # No step has it, so that a back end can add an axis.
SUMS_EXPANDED_TOGETHER = 3  # Their terms multiply, so this bounds the size of a plan.


class Layout(NamedTuple):
    """A form made fit for einsum by constants, which follow its parts, and the order to contract it in."""

    constants: tuple[Constant, ...]
    indices: tuple[Indices, ...]
    output: Indices
    sizes: tuple[int, ...]
    order: Order


def plan_within(form: Form, limit: int) -> tuple[Layout, Plan]:
    """The cheapest plan found that holds at most `limit` numbers; failing that, the leanest one."""
    plan = planned if form.arrays <= CACHED_ARRAYS else planned.__wrapped__
    leanest = plan(form, inf, True)
    for share in (2, 4, 16):
        if leanest[1].peak <= limit:
            break
        leanest = min(leanest, plan(form, limit // share, True), key=lambda option: option[1].peak)
    return leanest


@lru_cache(CACHED_PLANS)
def planned(form: Form, cap: float = inf, is_whole: bool = False) -> tuple[Layout, Plan]:
    """The cheapest plan found, preferring one with no intermediate of more than `cap` numbers.

    The plan of a whole network, unlike that of a piece or a term, is also checked against greedy search.
    """
    layout = _lay_out(form, cap, is_whole)
    return layout, _Planner(form, layout, cap).plan()


@lru_cache(CACHED_PLANS)
def one_step(indices: tuple[Indices, Indices], output: Indices, sizes: tuple[int, ...]) -> Plan:
    """The plan for two arrays, neither of which can be made smaller alone."""
    shapes = tuple([tuple([sizes[index] for index in axes]) for axes in indices])
    return Plan(shapes, (), (_einsum(indices, output, sizes)._replace(inputs=(0, 1)),))


def _lay_out(form: Form, cap: float, is_whole: bool) -> Layout:
    if UNKNOWN in form.sizes:
        raise ContractionError("an index meets no array, and the network does not give its size")
    indices, sizes, output = list(form.indices), list(form.sizes), []
    for index in form.output:
        if index in output:
            indices.append((index, len(sizes)))
            sizes.append(sizes[index])
            output.append(len(sizes) - 1)
        else:
            output.append(index)
    indices += [(index,) for index in sorted(set(range(len(sizes))).difference(*indices))]
    indices = indices or [()]
    constants = tuple(
        [Constant(tuple([sizes[index] for index in axes])) for axes in indices[len(form.parts) :]]
    )
    order = find_order(indices, tuple(output), sizes, cap, tries_greedy=is_whole and not any(form.parts))
    return Layout(constants, tuple(indices), tuple(output), tuple(sizes), order)


def input_shapes(form: Form) -> list[Shape]:
    shapes: list[Shape] = []
    for terms, axes in zip(form.parts, form.indices, strict=True):
        if terms:
            shapes += chain.from_iterable(map(input_shapes, terms))
        else:
            shapes.append(tuple([form.sizes[index] for index in axes]))
    return shapes


class _Steps:
    """Steps being written. Until `plan` numbers them, constant k is the value ~k."""

    def __init__(self, inputs: Sequence[Shape]) -> None:
        self.inputs = tuple(inputs)
        self.constants: dict[Constant, int] = {}
        self.steps: list[Step] = []
        self.known: dict[tuple[str, tuple[int, ...]], int] = {}

    def constant(self, constant: Constant) -> int:
        return self.constants.setdefault(constant, ~len(self.constants))

    def add(self, step: Step, inputs: tuple[int, ...]) -> int:
        """The value of `step` on `inputs`. Copies are left out, and no step is done twice."""
        if len(inputs) == 1 and len(set(step.equation.split("->"))) == 1:
            return inputs[0]
        fresh = len(self.inputs) + len(self.steps)
        value = self.known.setdefault((step.equation, inputs), fresh)
        if value == fresh:
            self.steps.append(Step(step[0], inputs, step[2], step[3], step[4]))
        return value

    def splice(self, plan: Plan, inputs: Sequence[int]) -> int:
        values = [*inputs, *map(self.constant, plan.constants)]
        for step in plan.steps:
            values.append(self.add(step, tuple([values[value] for value in step.inputs])))
        return values[-1]

    def plan(self, result: int, shape: Shape) -> Plan:
        steps, first, shift = self.steps, len(self.inputs), len(self.constants)
        if not steps or result != first + len(steps) - 1:
            axes = tuple(range(len(shape)))
            steps.append(_einsum((axes,), axes, shape)._replace(inputs=(result,)))
        if shift:
            number = [*range(first), *range(first + shift, first + shift + len(steps))]
            number += reversed(range(first, first + shift))
            steps = [step._replace(inputs=tuple([number[value] for value in step.inputs])) for step in steps]
        return Plan(self.inputs, tuple(self.constants), tuple(steps))


class _Factor(NamedTuple):
    """An array, or a sum's terms, with the values that it is made of."""

    terms: Terms
    axes: Indices
    values: Sequence[int]


class _Planner:
    """Follows a layout's order. Each node of the order is a list of factors not yet contracted."""

    def __init__(self, form: Form, layout: Layout, cap: float) -> None:
        self.layout, self.cap = layout, cap
        self.steps = _Steps(input_shapes(form))
        self.nodes: list[list[_Factor]] = []
        start = 0
        for terms, axes in zip(form.parts, form.indices, strict=True):
            self.nodes.append([_Factor(terms, axes, range(start, start := start + arrays_in(terms)))])
        for constant, axes in zip(layout.constants, layout.indices[len(form.parts) :], strict=True):
            self.nodes.append([_Factor((), axes, [self.steps.constant(constant)])])
        self.axes = list(layout.indices)
        self.parent: dict[int, int] = {}
        self._find_axes()

    def _size(self, node: int) -> int:
        return prod([self.layout.sizes[index] for index in self.axes[node]])

    def _find_axes(self) -> None:
        """Gives every result its axes, in an order that a matrix product makes with no transposing."""
        uses = Counter(chain(self.layout.output, *self.axes))
        place = {index: position for position, index in enumerate(self.layout.output)}
        for step in self.layout.order:
            inputs = sorted([self.axes[node] for node in step], key=len, reverse=True)
            involved = inputs[0] if len(inputs) == 1 else inputs[0] + inputs[1]
            for index in involved:
                uses[index] -= 1
            kept = [index for index in dict.fromkeys(involved) if uses[index]]
            if len(inputs) == 2 and len(inputs[1]) > 1 and not set(inputs[1]) <= set(inputs[0]):
                if len(kept) == len(set(involved)):
                    kept.sort(key=lambda index: place.get(index, -1))
                kept.sort(key=lambda index: involved.count(index) == 1)
            for index in kept:
                uses[index] += 1
            for node in step:
                self.parent[node] = len(self.axes)
            self.axes.append(tuple(kept))
        self.axes[-1] = self.layout.output

    def plan(self) -> Plan:
        nodes = self.nodes
        for step in self.layout.order:
            waiting = [node for node in step if nodes[node][0].terms]
            if waiting:
                self._settle_sums(waiting)
            factors = [factor for node in step for factor in nodes[node]]
            if waiting:
                factors.sort(key=lambda factor: not factor.terms)
            nodes.append(factors)
            if not factors[0].terms:
                self._contract(len(nodes) - 1)
        if nodes[-1][0].terms:
            self._contract(len(nodes) - 1)
        shape = tuple([self.layout.sizes[index] for index in self.layout.output])
        return self.steps.plan(nodes[-1][0].values[0], shape)

    def _settle_sums(self, waiting: list[int]) -> None:
        """Builds those inputs of a step that gain nothing by staying sums."""
        for node in list(waiting):
            if not self._shrinks_later(node):
                self._contract(node)
                waiting.remove(node)
        if len(waiting) == 2:
            smaller = min(waiting, key=self._size)
            sums = sum(bool(factor.terms) for node in waiting for factor in self.nodes[node])
            if len(self.axes[smaller]) <= 2 or sums > SUMS_EXPANDED_TOGETHER:
                self._contract(smaller)

    def _shrinks_later(self, node: int) -> bool:
        """Whether the steps ahead that meet this node's sums lead to something smaller."""
        if len(self.axes[node]) <= 1:
            return False
        own = {index for factor in self.nodes[node] if factor.terms for index in factor.axes}
        size = self._size(node)
        while node in self.parent and own.intersection(self.axes[node]):
            node = self.parent[node]
            if self._size(node) < size or len(self.axes[node]) <= 1:
                return True
        return False

    def _contract(self, node: int) -> None:
        factors = self.nodes[node]
        if factors[0].terms:
            structure = renumbered([factor.axes for factor in factors], self.axes[node], self.layout.sizes)
            plan = _term_by_term(tuple([factor.terms for factor in factors]), *structure, self.cap)
            value = self.steps.splice(plan, [value for factor in factors for value in factor.values])
        else:
            if len(factors[-1].axes) > len(factors[0].axes):
                factors.reverse()
            structure = renumbered([factor.axes for factor in factors], self.axes[node], self.layout.sizes)
            value = self.steps.add(_einsum(*structure), tuple([factor.values[0] for factor in factors]))
        self.nodes[node] = [_Factor((), self.axes[node], [value])]


@lru_cache(CACHED_PLANS)
def _einsum(indices: tuple[Indices, ...], output: Indices, sizes: tuple[int, ...]) -> Step:
    if len(sizes) >= len(ascii_letters):
        raise ContractionError(f"one step would join {len(sizes)} indices, which is too many for einsum")
    *inputs, result = ("".join([ascii_letters[index] for index in axes]) for axes in (*indices, output))
    flops = prod(sizes) * (2 if len(output) < len(sizes) else 1)
    return Step(
        "einsum", (), f"{','.join(inputs)}->{result}", tuple([sizes[index] for index in output]), flops
    )


@lru_cache(CACHED_PLANS)
def _term_by_term(
    parts: tuple[Terms, ...],
    indices: tuple[Indices, ...],
    output: Indices,
    sizes: tuple[int, ...],
    cap: float,
) -> Plan:
    """Contracts each term of the first part with all the other parts, and adds up the results."""
    others = [
        sum_form(terms) if terms else array_form(tuple([sizes[index] for index in axes]))
        for terms, axes in zip(parts[1:], indices[1:], strict=True)
    ]
    steps = _Steps([shape for form in (*parts[0], *others) for shape in input_shapes(form)])
    shared = range(arrays_in(parts[0]), len(steps.inputs))
    shape = tuple([sizes[index] for index in output])
    axes = ascii_letters[: len(shape)]
    addition = Step("add", (), f"{axes}+{axes}->{axes}", shape, prod(shape))
    total = start = 0
    for position, term in enumerate(parts[0]):
        plan = planned(network_form((term, *others), indices, output, tuple(enumerate(sizes))), cap)[1]
        result = steps.splice(plan, [*range(start, start := start + term.arrays), *shared])
        total = steps.add(addition, (total, result)) if position else result
    return steps.plan(total, shape)
