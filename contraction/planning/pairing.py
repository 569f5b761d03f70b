"""The loops that contract what is left of cheap rows once their leaves are in, greedily, a pair at a time.

A factor is an array or a sum, with a label for each axis. The wires that a spider ties have one label.
Like those of `loops`, they run as Python or as machine code.
"""

from __future__ import annotations

from contraction.compiled import Pointer
from contraction.planning.loops import (
    FIRST_SOURCE,
    FOLLOWING,
    INDEX,
    INDICES,
    LAYOUT,
    LEFT,
    NOTHING,
    OUTPUTS,
    PAIRED,
    PARTS,
    PORT_COLUMNS,
    RANK,
    RESULT,
    ROW_COLUMNS,
    START,
    STATE,
    STOP,
    WIDTH,
)

# A search for the best order takes as long as the kernel does for this many products.
WORTH_SEARCHING = 2_000_000
MOST_AXES = 12
# Of a factor: 0 for an array or else its sum's number, where its values are, and whether it lies between the
# cycles and the output, where it had better wait for a vector. The first three are the output, a pair side by
# side, and what that pair gives.
FACTOR_COLUMNS = 5 + 2 * MOST_AXES
KIND, FIRST_VALUE, VALUES, WAITS, AXES, LABELS = range(6)
OUTPUT, BOTH, JOINED, FIRST_FACTOR = range(0, 4 * FACTOR_COLUMNS, FACTOR_COLUMNS)
LABEL_COLUMNS = 3
SAME_AS, LENGTH, HOLDERS = range(LABEL_COLUMNS)
# A step is its two factors and its result: each is its kind, its axes, and for each axis a name and a length.
MOST_STEP = 3 * (2 + 2 * MOST_AXES)
_WAITING, _LARGE = -2, 2**31


def pair_rows(
    count: int,
    first_call: int,
    # As `take_leaves` has them.
    rows: Pointer,
    port_at: Pointer,
    gaps_at: Pointer,
    across: Pointer,
    unfed: Pointer,
    fed: Pointer,
    ports: Pointer,
    layouts: Pointer,
    sources: Pointer,
    gaps: Pointer,
    # Space for one row.
    factors: Pointer,
    labels: Pointer,
    values: Pointer,
    label_at: Pointer,  # by end
    # By call.
    row_of: Pointer,
    first_step: Pointer,
    steps: Pointer,
    first_input: Pointer,
    inputs: Pointer,
) -> int:
    """Writes the calls of each row that is LEFT, and marks it PAIRED, unless it is costly. Counts them."""
    calls = first_step[0] = first_input[0] = 0
    for number in range(count):
        row, before, work = number * ROW_COLUMNS, calls, 0
        if rows[row + STATE] != LEFT or rows[row + OUTPUTS] > MOST_AXES:
            continue
        mark_waiting(rows[row + START], rows[row + STOP], port_at, across, unfed, fed, ports)
        stop = take_apart(
            row, rows, port_at, gaps_at, unfed, fed, ports, layouts, sources, gaps,
            factors, labels, values, label_at,
        )  # fmt: skip
        stop = tie(stop, row, rows, port_at, across, unfed, fed, ports, factors, labels, values, label_at)
        while stop > FIRST_FACTOR + FACTOR_COLUMNS and work < WORTH_SEARCHING:
            least = least_factor(stop, factors)
            most = best_partner(least, stop, factors, labels)
            size = join(most, least, factors, labels)
            # An array has to be read anyway, so a vector costs it nothing.
            if factors[least + AXES] > 1:
                work += size_of(BOTH, factors, labels)
            elif factors[most + KIND]:
                work += size
            if factors[JOINED + AXES] > MOST_AXES:
                work = WORTH_SEARCHING
                break
            stop -= FACTOR_COLUMNS
            result = JOINED if stop > FIRST_FACTOR + FACTOR_COLUMNS else OUTPUT
            at, given = first_step[calls], first_input[calls]
            for factor in (most, least, result):
                at = describe(factor, at, factors, labels, steps)
                for value in range(
                    factors[factor + FIRST_VALUE], factors[factor + FIRST_VALUE] + factors[factor + VALUES]
                ):
                    inputs[given] = values[value]
                    given += 1
                for axis in range(factors[factor + AXES]):
                    labels[factors[factor + LABELS + axis] + HOLDERS] += 1 if factor == result else -1
            row_of[calls], first_step[calls + 1], first_input[calls + 1] = number, at, given
            factors[JOINED + WAITS] = factors[most + WAITS]
            place = factors[most + FIRST_VALUE]
            move(JOINED, most, factors)
            factors[most + FIRST_VALUE], factors[most + VALUES], values[place] = (
                place,
                1,
                ~(first_call + calls),
            )
            move(stop, least, factors)
            calls += 1
        if calls == before or work >= WORTH_SEARCHING:
            calls = before
        else:
            rows[row + STATE], rows[row + RESULT] = PAIRED, ~(first_call + calls - 1)
    return calls


def mark_waiting(
    start: int, stop: int, port_at: Pointer, across: Pointer, unfed: Pointer, fed: Pointer, ports: Pointer
) -> None:
    """Follows the first output inwards, through the pieces that have only one other end left."""
    end = start
    while end < stop and (across[end] != -1 or fed[end] != NOTHING):
        end += 1
    while 0 <= end < stop and unfed[end - ports[port_at[end] * PORT_COLUMNS + RANK]] == 2:
        inlet = end - ports[port_at[end] * PORT_COLUMNS + RANK]
        unfed[inlet] = _WAITING
        while inlet == end or fed[inlet] != NOTHING:
            inlet += ports[port_at[inlet] * PORT_COLUMNS + FOLLOWING]
        end = across[inlet]


def take_apart(
    row: int,
    rows: Pointer,
    port_at: Pointer,
    gaps_at: Pointer,
    unfed: Pointer,
    fed: Pointer,
    ports: Pointer,
    layouts: Pointer,
    sources: Pointer,
    gaps: Pointer,
    factors: Pointer,
    labels: Pointer,
    values: Pointer,
    label_at: Pointer,
) -> int:
    """Makes factors of the pieces that are left and of their vectors. Returns where they stop, or 0.

    The first label and the first value are spare. `Catalogue.layouts` says what a piece is made of.
    """
    factor, first_label, value = FIRST_FACTOR, LABEL_COLUMNS, 1
    for first in range(rows[row + START], rows[row + STOP]):
        if not unfed[first]:
            continue
        port = port_at[first] * PORT_COLUMNS
        at, source = ports[port + LAYOUT], ports[port + FIRST_SOURCE]
        indices, parts = ports[port + INDICES], ports[port + PARTS]
        for index in range(indices):
            label = first_label + index * LABEL_COLUMNS
            labels[label + SAME_AS], labels[label + LENGTH], labels[label + HOLDERS] = (
                label,
                layouts[at + index],
                0,
            )
        at += indices
        for _ in range(parts):
            kind, arrays, axes = layouts[at], layouts[at + 1], layouts[at + 2]
            if axes > MOST_AXES:
                return 0
            begin(factor, kind, value, arrays, axes, factors)
            factors[factor + WAITS] = 1 if unfed[first] == _WAITING else 0
            for axis in range(axes):
                factors[factor + LABELS + axis] = first_label + layouts[at + 3 + axis] * LABEL_COLUMNS
            for array in range(arrays):
                own = sources[source + array]
                values[value + array] = gaps[gaps_at[first] + own] if own >= 0 else ~own
            # Its result will take the place of its first value, so it has one at least.
            factor, at, source, value = (
                factor + FACTOR_COLUMNS,
                at + 3 + axes,
                source + arrays,
                value + max(arrays, 1),
            )
        end, step = first, 1
        while step:
            label_at[end] = first_label + ports[port_at[end] * PORT_COLUMNS + INDEX] * LABEL_COLUMNS
            if fed[end] != NOTHING:
                begin(factor, 0, value, 1, 1, factors)
                factors[factor + LABELS], values[value] = label_at[end], fed[end]
                factor, value = factor + FACTOR_COLUMNS, value + 1
            step = ports[port_at[end] * PORT_COLUMNS + FOLLOWING]
            end += step
        first_label += indices * LABEL_COLUMNS
    label_at[rows[row + STOP]] = first_label
    return factor


def tie(
    stop: int,
    row: int,
    rows: Pointer,
    port_at: Pointer,
    across: Pointer,
    unfed: Pointer,
    fed: Pointer,
    ports: Pointer,
    factors: Pointer,
    labels: Pointer,
    values: Pointer,
    label_at: Pointer,
) -> int:
    """Gives a wire's ends one label, and counts holders. Returns where the factors stop, or else 0."""
    if not stop:
        return 0
    outputs = 0
    begin(OUTPUT, 0, 0, 0, rows[row + OUTPUTS], factors)
    for end in range(rows[row + START], rows[row + STOP]):
        if fed[end] == NOTHING and unfed[end - ports[port_at[end] * PORT_COLUMNS + RANK]]:
            if across[end] < 0:
                factors[OUTPUT + LABELS + ~across[end]] = label_at[end]
                outputs += 1
            else:
                labels[leader(label_at[end], labels) + SAME_AS] = leader(label_at[across[end]], labels)
    if outputs < rows[row + OUTPUTS]:
        if rows[row + OUTPUTS] > 1:
            return 0
        # The leaves have sent the result already, and what is left only scales it.
        begin(stop, 0, 0, 1, 1, factors)
        labels[SAME_AS] = labels[HOLDERS] = factors[stop + LABELS] = factors[OUTPUT + LABELS] = 0
        labels[LENGTH], values[0] = rows[row + WIDTH], rows[row + RESULT]
        stop += FACTOR_COLUMNS
    for factor in range(FIRST_FACTOR, stop, FACTOR_COLUMNS):
        for at in range(factor + LABELS, factor + LABELS + factors[factor + AXES]):
            factors[at] = leader(factors[at], labels)
            labels[factors[at] + HOLDERS] += 1
    for label in range(LABEL_COLUMNS, label_at[rows[row + STOP]], LABEL_COLUMNS):
        if labels[label + LENGTH] < 1 or not labels[leader(label, labels) + HOLDERS]:
            return 0
    for axis in range(rows[row + OUTPUTS]):
        label = factors[OUTPUT + LABELS + axis] = leader(factors[OUTPUT + LABELS + axis], labels)
        labels[label + HOLDERS] += 1
        if position(label, OUTPUT, factors) < axis:
            return 0
    return stop


def least_factor(stop: int, factors: Pointer) -> int:
    """That with the fewest axes. Of those that wait, a vector alone is taken before the others."""
    best, least = 0, _LARGE
    for factor in range(FIRST_FACTOR, stop, FACTOR_COLUMNS):
        axes = factors[factor + AXES]
        score = axes + MOST_AXES * factors[factor + WAITS] if axes > 1 else axes
        if score < least:
            best, least = factor, score
    return best


def best_partner(least: int, stop: int, factors: Pointer, labels: Pointer) -> int:
    """The neighbour with which a factor gives the smallest result."""
    best, smallest = 0, NOTHING
    for factor in range(FIRST_FACTOR, stop, FACTOR_COLUMNS):
        is_near = False
        for at in range(least + LABELS, least + LABELS + factors[least + AXES]):
            is_near = is_near or position(factors[at], factor, factors) < factors[factor + AXES]
        if factor != least and (is_near or smallest >= 4 * _LARGE):
            score = join(factor, least, factors, labels) + (0 if is_near else 4 * _LARGE)
            score += _LARGE * factors[factor + WAITS] if factors[least + AXES] > 1 else 0
            if score < smallest:
                best, smallest = factor, score
    return best


def join(one: int, other: int, factors: Pointer, labels: Pointer) -> int:
    """Fills BOTH, and JOINED with the labels that some third factor holds. Returns the size of that."""
    begin(BOTH, 0, 0, 0, 0, factors)
    begin(JOINED, 0, 0, 0, 0, factors)
    for factor in (one, other):
        for at in range(factor + LABELS, factor + LABELS + factors[factor + AXES]):
            labels[factors[at] + HOLDERS] -= 1
            if position(factors[at], BOTH, factors) == factors[BOTH + AXES]:
                add_axis(factors[at], BOTH, factors)
    for at in range(BOTH + LABELS, BOTH + LABELS + factors[BOTH + AXES]):
        if labels[factors[at] + HOLDERS]:
            add_axis(factors[at], JOINED, factors)
    for factor in (one, other):
        for at in range(factor + LABELS, factor + LABELS + factors[factor + AXES]):
            labels[factors[at] + HOLDERS] += 1
    return size_of(JOINED, factors, labels)


def describe(factor: int, at: int, factors: Pointer, labels: Pointer, steps: Pointer) -> int:
    """Writes a factor's part of a step, in which a label's name is its place in BOTH."""
    steps[at], steps[at + 1] = factors[factor + KIND], factors[factor + AXES]
    for axis in range(factors[factor + AXES]):
        label = factors[factor + LABELS + axis]
        steps[at + 2 + 2 * axis], steps[at + 3 + 2 * axis] = (
            position(label, BOTH, factors),
            labels[label + LENGTH],
        )
    return at + 2 + 2 * factors[factor + AXES]


def begin(factor: int, kind: int, first_value: int, values: int, axes: int, factors: Pointer) -> None:
    factors[factor + KIND], factors[factor + FIRST_VALUE], factors[factor + VALUES] = (
        kind,
        first_value,
        values,
    )
    factors[factor + WAITS], factors[factor + AXES] = 0, axes


def add_axis(label: int, factor: int, factors: Pointer) -> None:
    factors[factor + LABELS + factors[factor + AXES]] = label
    factors[factor + AXES] += 1


def move(source: int, target: int, factors: Pointer) -> None:
    for column in range(LABELS + factors[source + AXES]):
        factors[target + column] = factors[source + column]


def position(label: int, factor: int, factors: Pointer) -> int:
    """A label's first axis in a factor, or else the number of its axes."""
    axis = 0
    while axis < factors[factor + AXES] and factors[factor + LABELS + axis] != label:
        axis += 1
    return axis


def size_of(factor: int, factors: Pointer, labels: Pointer) -> int:
    size = 1
    for at in range(factor + LABELS, factor + LABELS + factors[factor + AXES]):
        size = min(size * min(labels[factors[at] + LENGTH], _LARGE), _LARGE)
    return size


def leader(label: int, labels: Pointer) -> int:
    while labels[label + SAME_AS] != label:
        labels[label + SAME_AS] = labels[labels[label + SAME_AS] + SAME_AS]
        label = labels[label + SAME_AS]
    return label
