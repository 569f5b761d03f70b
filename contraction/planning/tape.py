"""The tape: many networks as one list of calls of small plans, which the networks share.

A network in which every index has two ends, like a sentence, is not planned as a whole: each piece of an
operand is a call, whose plan is made once for all operands of its form.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from math import prod

import numpy as np

from contraction.compiled import Ints
from contraction.errors import ContractionError, ShapeMismatchError, blamed
from contraction.network import Array, Shape
from contraction.planning.arrays import bounds_of, ints, numbered
from contraction.planning.cycles import Call, Remainder
from contraction.planning.ends import Ends
from contraction.planning.form import describe
from contraction.planning.graph import Graph
from contraction.planning.loops import NOTHING
from contraction.planning.pieces import absorbing
from contraction.planning.plan import Plan, Step
from contraction.program import Program

# A network whose calls may hold more numbers than this is worth planning whole, and running on BLAS.
LARGE = 2**21
WIDEST_NUMBER = 16  # bytes


@dataclass(frozen=True, eq=False)
class Tape:
    """A value is k for weight k, or ~k for the result of call k. A call follows those that it reads.

    A call that several rows need is there once, and one that no row needs is never run.
    """

    weights: tuple[Array, ...]
    plans: tuple[Plan, ...]
    plan_of: Ints  # by call
    first_input: Ints  # by call, and one more
    inputs: Ints
    results: Ints  # by row
    held: Array  # by row, the numbers in the results of its calls
    work: Array  # by row, the FLOPs of its calls
    shape: Shape | None  # of each row

    def inputs_of(self, calls: Ints) -> Ints:
        """A row of inputs for each of some calls of one plan."""
        arity = len(self.plans[self.plan_of[calls[0]]].inputs)
        return self.inputs[self.first_input[calls, None] + np.arange(arity)]

    def calls_by_plan(self) -> Iterator[tuple[int, Ints]]:
        order = np.argsort(self.plan_of, kind="stable")
        bounds = bounds_of(np.bincount(self.plan_of)).tolist()
        return (
            (plan, order[start:stop]) for plan, (start, stop) in enumerate(pairwise(bounds)) if start < stop
        )

    @cached_property
    def sizes(self) -> Ints:
        """By plan, the numbers in its result."""
        return ints([prod(plan.shape) for plan in self.plans])

    def in_steps(self) -> Tape:
        """The same work as calls of one step each, and with constants as further weights.

        Steps are of fewer kinds than plans, so a back end that pays for each turn takes fewer.
        """
        constants = dict.fromkeys(chain(*[plan.constants for plan in self.plans]))
        number = {constant: place for place, constant in enumerate(constants, len(self.weights))}
        first_step = bounds_of(ints([len(plan.steps) for plan in self.plans])[self.plan_of])

        def renamed(values: Ints) -> Ints:
            return np.where(values < 0, -first_step[np.maximum(-values, 0)], values)

        plans: dict[Plan, int] = {}
        plan_of, operands = np.empty(first_step[-1], np.int64), np.full((first_step[-1], 2), NOTHING)
        for kind, calls in self.calls_by_plan():
            plan = self.plans[kind]
            steps = first_step[calls, None] + np.arange(len(plan.steps))
            own = np.tile(ints(map(number.__getitem__, plan.constants)), (len(calls), 1))
            values = np.hstack([renamed(self.inputs_of(calls)), own, ~steps])
            for step, places in zip(plan.steps, steps.T, strict=True):
                alone = _alone(step._replace(inputs=()), tuple([plan.shapes[value] for value in step.inputs]))
                plan_of[places] = plans.setdefault(alone, len(plans))
                operands[places, : len(step.inputs)] = values[:, step.inputs]
        weights = (*self.weights, *[constant.build(np.dtype(bool)) for constant in constants])
        is_input = operands != NOTHING
        calls_and_inputs = plan_of, bounds_of(is_input.sum(axis=1)), operands[is_input]
        return Tape(
            weights, tuple(plans), *calls_and_inputs, renamed(self.results), self.held, self.work, self.shape
        )


@lru_cache(4096)
def _alone(step: Step, shapes: tuple[Shape, ...]) -> Plan:
    return Plan(shapes, (), (step._replace(inputs=tuple(range(len(shapes)))),))


def write_tape(graph: Graph, memory_limit: int, natively: bool) -> Tape:
    """Leaves first, for all rows together; then what is left on cycles; then irregular and large rows whole.

    An error that a network causes has its position as `row`.
    """
    ends = Ends(graph)
    leaves = ends.take_leaves(natively)
    kinds, plan_of = np.unique(leaves.kinds, return_inverse=True)
    writer = _Writer(ends, [absorbing(*ends.kinds[kind]) for kind in kinds.tolist()], plan_of, leaves.results)
    is_left = np.bincount(ends.row_at, ends.unfed != 0, len(graph.outputs)) > 0
    is_whole = ~ends.is_regular | (~is_left & (graph.outputs != 1))
    for row in np.flatnonzero(is_left & ends.is_regular).tolist():
        rest = Remainder(ends, row, int(graph.outputs[row]), int(leaves.results[row]), writer.calls)
        try:
            is_whole[row] = not rest.take()
        except ContractionError:  # It is raised again below, in the words of the row's own network.
            is_whole[row] = True
        if not is_whole[row]:
            writer.add(row, rest.written, rest.result)
    is_whole |= writer.peak > min(LARGE, memory_limit / WIDEST_NUMBER)
    for row in np.flatnonzero(is_whole).tolist():
        try:
            network = graph.network(row)
            writer.replace(row, Program(network, memory_limit).plan, describe(network)[1])
        except (ContractionError, RecursionError) as error:
            raise blamed(error, row) from None
    return writer.tape(leaves.first_input, leaves.inputs)


class _Writer:
    """Adds calls to those that took in the leaves, and keeps each row's totals."""

    def __init__(self, ends: Ends, plans: list[Plan], plan_of: Ints, results: Ints) -> None:
        self._ends, self._plans, self._plan_of, self._results = ends, plans, plan_of, results
        self._later: list[Call] = []
        self.calls = len(plan_of)
        senders = np.flatnonzero(ends.sent >= 0)
        figures = np.array([_figures(plan) for plan in plans], float).reshape(-1, 3)[
            plan_of[ends.sent[senders]]
        ]
        totals = [np.bincount(ends.row_at[senders], column, len(results)) for column in figures.T]
        self._totals = np.array(totals, float)
        self.peak = self._totals[2]

    def add(self, row: int, calls: list[Call], result: int) -> None:
        self._later += calls
        self.calls += len(calls)
        self._results[row] = result
        self._totals[:, row] += [*map(sum, zip(*[_figures(plan) for plan, _ in calls], strict=True))]

    def replace(self, row: int, plan: Plan, arrays: Sequence[Array]) -> None:
        weights, inputs = self._ends.weights, [self._ends.number_of[id(array)] for array in arrays]
        for array, number in zip(arrays, inputs, strict=True):
            if number == len(weights):
                weights.append(array)
        self._totals[:, row] = 0
        self.add(row, [(plan, inputs)], ~self.calls)

    def tape(self, first_input: Ints, inputs: Ints) -> Tape:
        numbers, distinct = numbered([*self._plans, *[plan for plan, _ in self._later]])
        plan_of = np.concatenate([numbers[self._plan_of], numbers[len(self._plans) :]])
        if self._later:
            later = [own for _, own in self._later]
            first_input = np.concatenate([first_input[:-1], len(inputs) + bounds_of(ints(map(len, later)))])
            inputs = np.concatenate([inputs, ints(chain(*later))])
        weights, plans, results = tuple(self._ends.weights), tuple(distinct), self._results
        shapes = [plans[plan].shape for plan in plan_of[~results[results < 0]].tolist()]
        shapes += [weights[weight].shape for weight in results[results >= 0].tolist()]
        if len(set(shapes)) > 1:
            raise _mismatch([shapes[place] for place in np.argsort(np.argsort(results >= 0, kind="stable"))])
        held, work, _ = self._totals
        return Tape(
            weights, plans, plan_of, first_input, inputs, results, held, work, next(iter(shapes), None)
        )


def _figures(plan: Plan) -> tuple[int, int, int]:
    return prod(plan.shape), plan.flops, plan.peak


def _mismatch(shapes: list[Shape]) -> ContractionError:
    row = next(row for row, shape in enumerate(shapes) if shape != shapes[0])
    message = f"the outputs differ in shape: {shapes[0]} in the first row, and {shapes[row]} in row {row + 1}"
    return blamed(ShapeMismatchError(message), row)
