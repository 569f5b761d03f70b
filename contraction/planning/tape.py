"""The tape: many networks as one list of calls of small plans, which the networks share.

A network in which every index has two ends, like a sentence, is not planned as a whole: each piece of an
operand is a call, whose plan is made once for all operands of its form.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np

from contraction.compiled import Ints
from contraction.errors import ContractionError, ShapeMismatchError, blamed
from contraction.network import Array, Shape
from contraction.planning.arrays import bounds_of, ints
from contraction.planning.catalogue import Selections, figures_of
from contraction.planning.cycles import Call, Remainder
from contraction.planning.ends import Ends
from contraction.planning.form import describe
from contraction.planning.graph import Graph
from contraction.planning.loops import (
    DONE,
    FIGURE_COLUMNS,
    HELD,
    IRREGULAR,
    LEFT,
    NOTHING,
    PAIRED,
    PEAK,
    RESULT,
    STATE,
    WIDTH,
    WORK,
)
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

    weights: Sequence[Array]
    plans: Sequence[Plan]
    selections: Sequence[Selections]  # by plan
    figures: Ints  # by plan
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

    def alone(self, first: Ints) -> Tape:
        """The tape apart from its catalogue, with only the weights and plans that it uses, `first` first."""
        values = np.concatenate([first, self.inputs, self.results])
        used, places = np.unique(values[values >= 0], return_index=True)
        used = used[places.argsort()]
        number = np.zeros(len(self.weights) + 1, np.int64)
        number[used] = np.arange(len(used))
        inputs, results = (np.where(own < 0, own, number[own.clip(0)]) for own in (self.inputs, self.results))
        plans, plan_of = np.unique(self.plan_of, return_inverse=True)
        return replace(
            self,
            weights=tuple(map(self.weights.__getitem__, used.tolist())),
            plans=[self.plans[plan] for plan in plans.tolist()],
            selections=[self.selections[plan] for plan in plans.tolist()],
            figures=self.figures[plans],
            plan_of=plan_of,
            first_input=self.first_input.copy(),
            inputs=inputs,
            results=results,
        )

    def in_steps(self) -> Tape:
        """The same work as calls of one step each, and with constants as further weights.

        Steps are of fewer kinds than plans, so a back end that pays for each turn takes fewer.
        """
        constants = dict.fromkeys(chain(*[plan.constants for plan in self.plans]))
        number = {constant: place for place, constant in enumerate(constants, len(self.weights))}
        first_step = bounds_of(ints([len(plan.steps) for plan in self.plans])[self.plan_of])

        def renamed(values: Ints) -> Ints:
            return np.where(values < 0, -first_step[np.maximum(-values, 0)], values)

        plans: dict[tuple[Plan, Selections], int] = {}
        plan_of, operands = np.empty(first_step[-1], np.int64), np.full((first_step[-1], 2), NOTHING)
        for kind, calls in self.calls_by_plan():
            plan, starts = self.plans[kind], dict(self.selections[kind])
            steps = first_step[calls, None] + np.arange(len(plan.steps))
            own = np.tile(ints(map(number.__getitem__, plan.constants)), (len(calls), 1))
            values = np.hstack([renamed(self.inputs_of(calls)), own, ~steps])
            for step, places in zip(plan.steps, steps.T, strict=True):
                alone = _alone(step._replace(inputs=()), tuple([plan.shapes[value] for value in step.inputs]))
                kept = tuple([(at, starts[each]) for at, each in enumerate(step.inputs) if each in starts])
                plan_of[places] = plans.setdefault((alone, kept), len(plans))
                operands[places, : len(step.inputs)] = values[:, step.inputs]
        weights = (*self.weights, *[constant.build(np.dtype(bool)) for constant in constants])
        is_input = operands != NOTHING
        calls_and_inputs = plan_of, bounds_of(is_input.sum(axis=1)), operands[is_input]
        figures = np.array([figures_of(*key) for key in plans], np.int64).reshape(-1, FIGURE_COLUMNS)
        by_plan = [plan for plan, _ in plans], [own for _, own in plans], figures
        return Tape(
            weights, *by_plan, *calls_and_inputs, renamed(self.results), self.held, self.work, self.shape
        )


@lru_cache(4096)
def _alone(step: Step, shapes: tuple[Shape, ...]) -> Plan:
    return Plan(shapes, (), (step._replace(inputs=tuple(range(len(shapes)))),))


def write_tape(graph: Graph, memory_limit: int) -> Tape:
    """Leaves first, for all rows together; then what is left on cycles; then irregular and large rows whole.

    The tape has its catalogue's numbers. An error that a network causes has its position as `row`.
    """
    ends = Ends(graph)
    writer, rows, most = _Writer(ends), ends.rows, min(LARGE, memory_limit // WIDEST_NUMBER)
    for row in np.flatnonzero((rows[:, STATE] != DONE) | (rows[:, PEAK] > most)).tolist():
        if rows[row, STATE] == PAIRED:
            writer.shapes[row] = graph.catalogue.plans[ends.plan_of.item(~rows.item(row, RESULT))].shape
        elif rows[row, STATE] == LEFT:
            writer.finish(row)
        if rows[row, STATE] == IRREGULAR or rows[row, PEAK] > most:
            try:
                network = graph.network(row)
                writer.replace(row, Program(network, memory_limit).plan, describe(network)[1])
            except (ContractionError, RecursionError) as error:
                raise blamed(error, row) from None
    return writer.tape()


class _Writer:
    """Adds calls to those that took in the leaves, and keeps each row's totals."""

    def __init__(self, ends: Ends) -> None:
        self._ends, self._catalogue, self._rows = ends, ends.catalogue, ends.rows
        self._later: list[Call] = []
        self.shapes: dict[int, Shape] = {}

    def finish(self, row: int) -> None:
        """Writes what its leaves have left of a row, or else marks it as irregular."""
        rest = Remainder(self._ends, row, len(self._ends.plan_of) + len(self._later))
        # An error is raised again later, in the words of the row's own network.
        with suppress(ContractionError):
            if (result := rest.take()) is not None:
                return self._add(row, rest.written, result)
        self._rows[row, STATE] = IRREGULAR

    def replace(self, row: int, plan: Plan, arrays: Sequence[Array]) -> None:
        self._rows[row, : PEAK + 1] = 0
        call = plan, [*map(self._catalogue.weights.number, arrays)]
        self._add(row, [call], ~(len(self._ends.plan_of) + len(self._later)))

    def _add(self, row: int, calls: list[Call], result: int) -> None:
        self._later += calls
        self._rows[row, RESULT] = result
        self._rows[row, : PEAK + 1] += [
            *map(sum, zip(*[figures_of(plan, ()) for plan, _ in calls], strict=True))
        ][: PEAK + 1]
        self.shapes[row] = self._later[~result - len(self._ends.plan_of)][0].shape

    def tape(self) -> Tape:
        catalogue, rows = self._catalogue, self._rows
        plan_of, first_input, inputs = self._ends.plan_of, self._ends.first_input, self._ends.inputs
        if self._later:
            plans, later = zip(*self._later, strict=True)
            plan_of = np.concatenate([plan_of, ints(map(catalogue.plan, plans))])
            first_input = np.concatenate([first_input[:-1], len(inputs) + bounds_of(ints(map(len, later)))])
            inputs = np.concatenate([inputs, ints(chain(*later))])
        shapes = [self.shapes.get(row, (width,)) for row, width in enumerate(rows[:, WIDTH].tolist())]
        if len(set(shapes)) > 1:
            raise _mismatch(shapes)
        by_plan = catalogue.plans, catalogue.selections, catalogue.figures.array
        by_row = rows[:, RESULT].copy(), rows[:, HELD], rows[:, WORK]
        return Tape(
            catalogue.weights, *by_plan, plan_of, first_input, inputs, *by_row, next(iter(shapes), None)
        )


def _mismatch(shapes: list[Shape]) -> ContractionError:
    row = next(row for row, shape in enumerate(shapes) if shape != shapes[0])
    message = f"the outputs differ in shape: {shapes[0]} in the first row, and {shapes[row]} in row {row + 1}"
    return blamed(ShapeMismatchError(message), row)
