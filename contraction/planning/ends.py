"""A graph's pieces and the wires between them, and the calls that take in its leaves."""

from __future__ import annotations

from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from contraction import compiled
from contraction.compiled import Ints
from contraction.network import Array
from contraction.planning import loops
from contraction.planning.arrays import bounds_of, first_places, ints, numbered, owners, spans
from contraction.planning.form import CACHED_FORMS, UNKNOWN, Form
from contraction.planning.graph import Graph
from contraction.planning.loops import ARRAYS, DEGREE, JUMP, NOTHING, PORT_COLUMNS, SIZE
from contraction.planning.pieces import Port, outline


class Leaves(NamedTuple):
    """The calls so far, as in a tape but that a call's kind is a place in `Ends.kinds`."""

    kinds: Ints
    first_input: Ints
    inputs: Ints
    results: Ints  # by row, the vector that has reached its output, or NOTHING


class Ends:
    """Tables by end, for all rows. `take_leaves` in `loops` says what each holds."""

    def __init__(self, graph: Graph) -> None:
        template_of, numbers = numbered(graph.templates)
        templates = list(numbers)
        listed = [*chain(*graph.arrays), *chain(*[template.fixed for template in templates])]
        self.weight_numbers, self.number_of = numbered(map(id, listed))
        self.weights: list[Array] = list(map(listed.__getitem__, first_places(self.weight_numbers).tolist()))
        first_gap = bounds_of(ints([template.gaps for template in templates])[template_of])
        first_fixed = first_gap[-1] + bounds_of(ints([len(template.fixed) for template in templates]))

        views = [_view(template.form, template.gaps, template.sources) for template in templates]
        self.ports: list[Port] = [port for view in views for port in view.ports]
        self.table = np.concatenate([np.empty((0, PORT_COLUMNS), np.int64), *[view.table for view in views]])
        self.kind_of, kinds = numbered([port.kind for port in self.ports])
        self.kinds = list(kinds)
        self.first_source = bounds_of(self.table[:, ARRAYS])
        self.sources = ints(chain(*[view.sources for view in views]))
        fixed = np.repeat(first_fixed[:-1], [len(view.sources) for view in views])
        self.sources -= fixed * (self.sources < 0)

        first_port = bounds_of(ints([len(view.ports) for view in views]))
        used = template_of[graph.uses]
        orders = np.diff(first_port)[used]
        self.port_at = spans(first_port[used], orders)
        self.gaps_at = np.repeat(first_gap[graph.uses], orders)
        self.bounds = bounds_of(orders)[graph.first_use]
        self.row_at = owners(self.bounds)
        self.is_regular = graph.is_regular.copy()
        self.is_regular[owners(graph.first_use)[~np.array([view.is_whole for view in views], bool)[used]]] = (
            False
        )
        self.across = self._followed(graph.partner)
        self.unfed = self.table[:, DEGREE][self.port_at]
        self.fed = np.full(len(self.port_at), NOTHING, np.int64)
        self.sent = np.full(len(self.port_at), -1, np.int64)

    def _followed(self, partner: Ints) -> Ints:
        """The far end of each piece's wires, through any operands that pass them on.

        A row is irregular if a wire changes its size, or meets no piece.
        """
        jumps, sizes = self.table[:, JUMP][self.port_at], self.table[:, SIZE][self.port_at]
        across, is_unmet = partner.copy(), jumps != 0
        walking = np.flatnonzero(~is_unmet & (partner >= 0) & self.is_regular[self.row_at])
        while len(walking):
            far = across[walking]
            self.is_regular[self.row_at[far[(sizes[far] != sizes[walking]) & (sizes[far] != UNKNOWN)]]] = (
                False
            )
            passing = np.flatnonzero(jumps[far])
            walking, far = walking[passing], far[passing]
            beyond = far + jumps[far]
            is_unmet[far] = is_unmet[beyond] = False
            across[walking] = partner[beyond]
            walking = walking[partner[beyond] >= 0]
        self.is_regular[self.row_at[is_unmet]] = False
        return across

    def take_leaves(self, natively: bool) -> Leaves:
        regular, ends = np.flatnonzero(self.is_regular), len(self.port_at)
        pieces = int(np.count_nonzero(self.unfed))
        table = np.full(1 << (2 * pieces).bit_length(), -1, np.int64)
        kinds, first_input = np.zeros((2, pieces + 1), np.int64)
        inputs = np.empty(ends + self.table[:, ARRAYS][self.port_at].sum() + 1, np.int64)
        results = np.full(len(self.is_regular), NOTHING, np.int64)
        calls = compiled.run(
            loops.take_leaves,
            natively,
            *(len(regular), regular, self.bounds, self.port_at, self.gaps_at, self.across),
            *(self.table.ravel(), self.kind_of, self.first_source, self.sources, self.weight_numbers),
            *(self.unfed, self.fed, self.sent, np.empty(pieces, np.int64), table, len(table) - 1),
            *(kinds, first_input, inputs, results),
        )
        return Leaves(kinds[:calls], first_input[: calls + 1], inputs[: first_input[calls]], results)

    def weights_at(self, end: int) -> list[int]:
        """The weights of the piece whose first end this is."""
        port, first_gap, numbers = self.port_at[end], int(self.gaps_at[end]), self.weight_numbers.data
        sources = self.sources.data[self.first_source[port] : self.first_source[port + 1]]
        return [numbers[first_gap + source if source >= 0 else ~source] for source in sources]


class _View(NamedTuple):
    """A template's ports, and the arrays of each piece in turn: a gap, or ~k for fixed array k."""

    ports: tuple[Port, ...]
    table: Ints
    sources: tuple[int, ...]
    is_whole: bool  # False if the operand cannot be split, and its ports only fill its places.


@lru_cache(CACHED_FORMS)
def _view(form: Form, gaps: int, sources: tuple[int, ...]) -> _View:
    ports = outline(form)
    if ports is None:
        axes = range(len(form.output))
        blanks = tuple([Port(form, (axis,), axis, ()) for axis in axes])
        return _View(blanks, np.zeros((len(axes), PORT_COLUMNS), np.int64), (), False)
    own = [sources[array] for port in ports for array in port.arrays]
    table = np.array([port.columns() for port in ports], np.int64)
    return _View(ports, table, tuple([source if source < gaps else ~(source - gaps) for source in own]), True)
