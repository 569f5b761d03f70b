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

# A weight that fewer calls read is not worth looking at.
_FEWEST_USES = 32


def selections_of(tape: Tape, weights: Sequence[Array]) -> dict[int, Selections]:
    """For some plans, the inputs at which every call has the same selecting weight."""
    start_of = cache(lambda weight: _start(weights[weight]))
    found = {}
    for number, calls in tape.calls_by_plan():
        if len(calls) >= _FEWEST_USES:
            first, last = tape.inputs_of(calls[[0, -1]]).tolist()
            starts = tape.first_input[calls]
            found[number] = tuple(
                (place, start_of(weight))
                for place, weight in enumerate(first)
                if 0 <= weight == last[place]
                and start_of(weight) >= 0
                and (tape.inputs[starts + place] == weight).all()
            )
    return found


def _start(array: Array) -> int:
    """Where the selected slice starts, or -1 if the array does more than select."""
    if array.ndim not in (1, 2) or not array.size:
        return -1
    rows = np.atleast_2d(array)
    start = int(rows[0].argmax())
    ones = np.count_nonzero(rows.diagonal(start) == 1)
    return start if ones == len(rows) == np.count_nonzero(rows) else -1
