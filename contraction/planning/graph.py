"""Many networks as arrays of integers: what a tape is written from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from contraction.compiled import Ints
from contraction.errors import ContractionError, blamed
from contraction.network import Array, Network
from contraction.planning.arrays import bounds_of, first_places, ints, numbered, owners, spans
from contraction.planning.catalogue import Catalogue
from contraction.planning.form import describe
from contraction.planning.loops import GAPS, ORDER
from contraction.planning.template import taken_apart


class Graph(NamedTuple):
    """A row for each network. An end is an axis of one use of an operand, and ends are counted throughout.

    In a regular row every index has two ends, or one end and one place in the output. Any other row may
    have no uses: it is planned whole, from `network(row)`, which also puts names to what is wrong with one.
    A row's closing is a template with no gaps, whose first axes take the output and whose others replace it.
    """

    catalogue: Catalogue
    template_at: Ints  # by use
    gaps_at: Ints  # by use, where the weights for its template start in the catalogue's gaps
    first_use: Ints  # by row, and one more
    partner: Ints  # by end, the other end of its wire, or ~k for axis k of the output
    closings: Ints  # by row, a template or -1
    is_regular: Ints  # by row
    network: Callable[[int], Network]

    def own_weights(self) -> Ints:
        """What fills the gaps of each use in turn."""
        counts = self.catalogue.templates.array[self.template_at, GAPS]
        return self.catalogue.gaps.array[spans(self.gaps_at, counts)]


_UNUSED = Network((), (), ())


def graph_of(networks: Sequence[Network]) -> Graph:
    catalogue, plain = Catalogue(), [network if _is_plain(network) else _UNUSED for network in networks]
    first_use = bounds_of(ints([len(network.operands) for network in plain]))
    operands = [operand for network in plain for operand in network.operands]
    uses, _ = numbered(map(id, operands))
    distinct = []
    for use in first_places(uses).tolist():
        try:
            template, own = taken_apart(operands[use])
        except (ContractionError, RecursionError) as error:
            raise blamed(error, int(np.searchsorted(first_use, use, "right")) - 1) from None
        distinct.append(
            (catalogue.template(template), catalogue.gaps.extend([*map(catalogue.weights.number, own)]))
        )
    template_at, gaps_at = np.array(distinct, np.int64).reshape(-1, 2).T.take(uses, axis=1)

    indices = [axes for network in plain for axes in network.indices]
    orders = ints(map(len, indices))
    is_regular = ints([network is not _UNUSED for network in plain])
    misfits = orders != catalogue.templates.array[template_at, ORDER]
    if misfits.any():
        row = int(owners(first_use)[misfits][0])
        try:
            describe(networks[row])
        except ContractionError as error:
            raise blamed(error, row) from None
    outputs = ints([len(network.output) for network in plain])
    wires, _ = numbered(chain(*indices, *[network.output for network in plain]))
    rows = np.concatenate([owners(bounds_of(orders)[first_use]), owners(bounds_of(outputs))])
    names = np.concatenate([np.arange(orders.sum()), ~spans(0 * outputs, outputs)])
    partner, is_paired = _paired(rows * (len(wires) + 1) + wires)
    # An index that is only in the output has no end.
    is_regular[rows[~is_paired | ((names < 0) & (names[partner] < 0))]] = False
    partner = names[partner][: orders.sum()]
    closings = np.full(len(plain), -1)
    return Graph(
        catalogue, template_at, gaps_at, first_use, partner, closings, is_regular, networks.__getitem__
    )


def _is_plain(network: Network) -> bool:
    """Whether it is a network, and any sizes that it declares are only those of its operands."""
    if not isinstance(network, Network) or len(network.operands) != len(network.indices):
        return False
    if not network.sizes:
        return True
    try:
        shapes = [describe(operand)[0].shape for operand in network.operands]
    except (ContractionError, RecursionError):
        return False
    return set(network.sizes) <= set(zip(chain(*network.indices), chain(*shapes), strict=False))


def _paired(keys: Ints) -> tuple[Ints, Array]:
    """For each key, the place of its twin, and whether it has exactly one."""
    order = np.argsort(keys, kind="stable")
    is_first = np.ones(len(keys) + 1, bool)
    is_first[1:-1] = keys[order[1:]] != keys[order[:-1]]
    starts = np.flatnonzero(is_first)
    pairs = starts[:-1][np.diff(starts) == 2]
    partner = np.arange(len(keys))
    partner[order[pairs]], partner[order[pairs + 1]] = order[pairs + 1], order[pairs]
    return partner, partner != np.arange(len(keys))
