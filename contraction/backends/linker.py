"""Turns a schedule's values into references for the kernel. Only `contraction.compiled` imports it.

A reference is an address, or ~k for the address k bytes into the arena.
"""

from __future__ import annotations

import numpy as np

from contraction.backends.loops import LINE
from contraction.backends.simd import load, store
from contraction.compiled import Pointer


def link(
    count: int,
    bounds: Pointer,  # of the schedule's runs
    calls: Pointer,
    plan_of: Pointer,
    first_input: Pointer,
    inputs: Pointer,
    routines: Pointer,  # by plan: its instructions and extras, bytes of result and scratch, its lanes,
    # and which input is largest
    extras: Pointer,  # the addresses of the constants that routines read
    addresses: Pointer,  # by weight
    scratch_bytes: int,
    places: Pointer,  # by call, the reference of its result
    runs: Pointer,  # by run: its references, their stride, its instructions, its lanes
    references: Pointer,  # by call: its inputs, result, constants, scratch space, and what to fetch meanwhile
    rows: int,
    results: Pointer,  # by row, a value, which becomes its reference
) -> int:
    """Returns the bytes of the arena, which holds scratch space and then the result of each call."""
    top, written = scratch_bytes, 0
    for run in range(count):
        routine, start = 8 * plan_of[calls[bounds[run]]], written
        for lane in range(bounds[run + 1] - bounds[run]):
            call = calls[bounds[run] + lane]
            for at in range(first_input[call], first_input[call + 1]):
                value = inputs[at]
                references[written] = places[~value] if value < 0 else addresses[value]
                written += 1
            references[written] = places[call] = ~top
            written += 1
            top += routines[routine + 4]
            for at in range(routines[routine + 2], routines[routine + 3]):
                references[written] = extras[at]
                written += 1
            references[written] = ~(lane % routines[routine + 6] * routines[routine + 5])
            written += 2
        runs[6 * run], runs[6 * run + 1] = start, written
        runs[6 * run + 2] = (written - start) // (bounds[run + 1] - bounds[run])
        runs[6 * run + 3], runs[6 * run + 4] = routines[routine], routines[routine + 1]
        runs[6 * run + 5] = routines[routine + 6]
    # Backwards: the last call to read a weight learns which is read two weights later.
    ahead = latest = ~0
    for run in range(count - 1, -1, -1):
        largest, stride = routines[8 * plan_of[calls[bounds[run]]] + 7], runs[6 * run + 2]
        for lane in range(bounds[run + 1] - bounds[run] - 1, -1, -1):
            start = runs[6 * run] + lane * stride
            references[start + stride - 1] = ~0
            if references[start + largest] >= 0 and references[start + largest] != latest:
                references[start + stride - 1], ahead, latest = ahead, latest, references[start + largest]
    for row in range(rows):
        value = results[row]
        results[row] = places[~value] if value < 0 else addresses[value]
    return top


def gather(rows: int, results: Pointer, arena: int, out: int, width: int) -> int:
    """Copies each row's `width` bytes to its place in `out`."""
    zero = np.float32(0)
    for row in range(rows):
        source = results[row] if results[row] >= 0 else arena + ~results[row]
        done = 0
        while done < width:
            size = min(width - done, LINE)
            store(out + row * width + done, size, load(source + done, size, zero))
            done += LINE
    return 0
