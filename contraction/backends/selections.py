"""Finds the weights that only select: a one-hot vector, or a run of an identity matrix's rows.

Models that keep several blocks on one wire read them so. The kernel copies a slice in place of the product.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np

from contraction.backends.instructions import Selections
from contraction.network import Array
from contraction.planning.tape import Tape


def selections_of(tape: Tape, weights: Sequence[Array], fewest: int) -> dict[int, Selections]:
    """For each plan with `fewest` calls or more, the inputs that are one selecting weight in them all."""
    start_of = cache(lambda weight: _start(weights[weight]))
    found = {}
    for number, calls in tape.calls_by_plan():
        if len(calls) >= fewest:
            inputs = tape.inputs_of(calls)
            first = inputs[0].tolist()
            places = np.flatnonzero((inputs == inputs[0]).all(axis=0) & (inputs[0] >= 0)).tolist()
            found[number] = tuple([(at, start_of(first[at])) for at in places if start_of(first[at]) >= 0])
    return found


def _start(array: Array) -> int:
    """Where the selected slice starts, or -1 if the array does more than select."""
    if array.ndim not in (1, 2) or not array.size:
        return -1
    rows = np.atleast_2d(array)
    start = int(rows[0].argmax())
    is_selection = (rows.diagonal(start) == 1).sum() == len(rows) and np.count_nonzero(rows != 0) == len(rows)
    return start if is_selection else -1
