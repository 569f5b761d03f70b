"""A graph's pieces and the wires between them, and the calls that take in its leaves and its cheap cycles."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from contraction import compiled
from contraction.compiled import Ints
from contraction.planning import loops
from contraction.planning.arrays import ints
from contraction.planning.graph import Graph
from contraction.planning.loops import (
    ARRAYS,
    DEGREE,
    FIRST_SOURCE,
    INDICES,
    LEFT,
    ORDER,
    PARTS,
    PEAK,
    ROW_COLUMNS,
    STATE,
)
from contraction.planning.pairing import FACTOR_COLUMNS, LABEL_COLUMNS, MOST_STEP, pair_rows
from contraction.planning.pieces import Port


class Ends:
    """Tables by end, by call and by row. `take_leaves` in `loops` says what each holds."""

    def __init__(self, graph: Graph) -> None:
        self.catalogue = catalogue = graph.catalogue
        count, templates = len(graph.closings), catalogue.templates.array
        ends = len(graph.partner) + int(templates[graph.closings, ORDER].sum(where=graph.closings >= 0)) + 1
        self.port_at, self.gaps_at, self.across, self.unfed, self.fed, queue, plan_of, first_input = np.empty(
            (8, ends), np.int64
        )
        self.rows = np.empty((count, ROW_COLUMNS), np.int64)
        inputs = np.empty(ends * (1 + catalogue.most_sources), np.int64)
        table = np.full(1 << ends.bit_length(), -1, np.int64)
        sent = np.empty(ends, np.int64)
        calls = compiled.run(
            loops.take_leaves,
            *(count, graph.first_use, graph.template_at, graph.gaps_at, graph.partner, graph.closings),
            *(graph.is_regular, templates, catalogue.port_table.array, catalogue.sources.array),
            *(catalogue.gaps.array, self.rows, self.port_at, self.gaps_at, self.across, self.unfed, self.fed),
            *(sent, queue, table, len(table) - 1, plan_of, first_input, inputs),
        )
        self.plan_of, self.first_input = plan_of[:calls], first_input[: calls + 1]
        self.inputs = inputs[: first_input[calls]]
        catalogue.make_plans(self.plan_of)
        compiled.run(loops.sum_rows, count, self.rows, self.unfed, sent, plan_of, catalogue.figures.array)
        if LEFT in self.rows[:, STATE].tolist():
            self._pair(queue)

    def _pair(self, label_at: Ints) -> None:
        """Adds the calls that finish the cheap rows."""
        catalogue, rows, first_call = self.catalogue, self.rows, len(self.plan_of)
        # A piece that is left gives a factor for each part, and for each end at most.
        pieces = catalogue.port_table.array[self.port_at[self.unfed[:-1].nonzero()[0]]]
        ends, arrays, parts, indices = pieces.sum(axis=0)[[DEGREE, ARRAYS, PARTS, INDICES]].tolist()
        most = ends + parts + len(rows) + 4
        factors, labels, values, row_of, first_step, steps, first_input, inputs = (
            np.empty(size, np.int64)
            for size in (
                *(most * FACTOR_COLUMNS, (indices + 1) * LABEL_COLUMNS, most + arrays),
                *(most, most, most * MOST_STEP, most, 2 * most + arrays),
            )
        )
        calls = compiled.run(
            pair_rows,
            *(len(rows), first_call, rows, self.port_at, self.gaps_at, self.across, self.unfed, self.fed),
            *(
                catalogue.port_table.array,
                catalogue.layouts.array,
                catalogue.sources.array,
                catalogue.gaps.array,
            ),
            *(factors, labels, values, label_at, row_of, first_step, steps, first_input, inputs),
        )
        described, bounds = steps[: first_step[calls]].tobytes(), (8 * first_step[: calls + 1]).tolist()
        plans = ints([catalogue.pair(described[start:stop]) for start, stop in pairwise(bounds)])
        np.add.at(rows[:, : PEAK + 1], row_of[:calls], catalogue.figures.array[plans, : PEAK + 1])
        self.plan_of = np.concatenate([self.plan_of, plans])
        self.first_input = np.concatenate([self.first_input, len(self.inputs) + first_input[1 : calls + 1]])
        self.inputs = np.concatenate([self.inputs, inputs[: first_input[calls]]])

    def port(self, end: int) -> Port:
        return self.catalogue.ports[self.port_at.item(end)]  # type: ignore[return-value]

    def weights_at(self, end: int) -> list[int]:
        """The weights of the piece whose first end this is."""
        port, first_gap, catalogue = self.port_at.item(end), self.gaps_at.item(end), self.catalogue
        start, count = (
            catalogue.port_table.array.item(port, FIRST_SOURCE),
            catalogue.port_table.array.item(port, ARRAYS),
        )
        sources, gap = catalogue.sources.array[start : start + count].tolist(), catalogue.gaps.array.item
        return [gap(first_gap + source) if source >= 0 else ~source for source in sources]
