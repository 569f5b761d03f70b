"""A graph's pieces and the wires between them, and the calls that take in its leaves."""

from __future__ import annotations

import numpy as np

from contraction import compiled
from contraction.planning import loops
from contraction.planning.graph import Graph
from contraction.planning.loops import ARRAYS, FIRST_SOURCE, ORDER, ROW_COLUMNS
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
