"""The loops that write and order a tape. Each runs as Python or as machine code: see `contraction.compiled`.

So each touches only integers. A value is k for weight k, and ~k for the result of call k.
"""

from __future__ import annotations

from contraction.compiled import Pointer

NOTHING = 2**62  # in the place of a value
CLOSED = -1  # in `unfed`: a piece that vectors have reached on every side, and which makes a scalar
UNPLANNED = -1  # in the place of a plan's figures
TEMPLATE_COLUMNS = 4
FIRST_PORT, ORDER, IS_SPLIT, GAPS = range(TEMPLATE_COLUMNS)
# See `pieces.Port`. PLAN is that of the call that sends a vector out through the port.
PORT_COLUMNS = 13
JUMP, RANK, FOLLOWING, SIZE, DEGREE, ARRAYS, IS_VECTOR, INDEX, PARTS, INDICES = range(10)
PLAN, FIRST_SOURCE, LAYOUT = range(10, PORT_COLUMNS)
# Of a plan: the numbers in its result, its FLOPs, its peak, and which input is largest, and its size.
# A row has the sums of the first three over its calls.
FIGURE_COLUMNS = 5
HELD, WORK, PEAK, LARGEST, LARGEST_SIZE = range(FIGURE_COLUMNS)
# WIDTH is the length of a RESULT that a leaf has sent.
ROW_COLUMNS = 9
STATE, START, STOP, OUTPUTS, RESULT, WIDTH = range(3, ROW_COLUMNS)
# A row's STATE. One that is LEFT has cycles, scalars or several outputs, and may then be PAIRED.
DONE, PAIRED, LEFT, IRREGULAR = range(4)


def take_leaves(
    count: int,
    # Of the graph.
    first_use: Pointer,
    template_at: Pointer,
    first_gap: Pointer,
    partner: Pointer,
    closings: Pointer,
    is_regular: Pointer,
    # Of the catalogue.
    templates: Pointer,
    ports: Pointer,
    sources: Pointer,
    gaps: Pointer,
    # The rest is written here.
    rows: Pointer,
    port_at: Pointer,  # by end
    gaps_at: Pointer,  # by end, where its operand's own weights start in `gaps`
    across: Pointer,  # by end, the far end of its wire, or ~k for axis k of the output
    unfed: Pointer,  # at each piece's first end, how many of its ends no vector has reached
    fed: Pointer,  # by end, the value that has reached it
    sent: Pointer,  # by end, the call whose result left by it, or -1
    queue: Pointer,
    table: Pointer,  # a hash table of calls, which starts full of -1
    mask: int,
    plan_of: Pointer,  # by call
    first_input: Pointer,  # by call
    inputs: Pointer,
) -> int:
    """Lays out each row's ends, and takes in each piece that has one end left, until none has.

    A call is written once, however many networks make it. Returns the number of calls.
    """
    calls = last = wire = first_input[0] = 0
    for number in range(count):
        row, first, closing, outputs = number * ROW_COLUMNS, last, closings[number], 0
        is_sound = is_regular[number]
        for use in range(first_use[number], first_use[number + 1] + (closing >= 0)):
            is_closing = use == first_use[number + 1]
            template = (closing if is_closing else template_at[use]) * TEMPLATE_COLUMNS
            is_sound &= templates[template + IS_SPLIT]
            for axis in range(templates[template + ORDER]):
                port = port_at[last] = templates[template + FIRST_PORT] + axis
                unfed[last], fed[last], sent[last] = ports[port * PORT_COLUMNS + DEGREE], NOTHING, -1
                if is_closing:
                    gaps_at[last], across[last] = 0, ~(axis - outputs)
                else:
                    far = partner[wire]
                    gaps_at[last], across[last] = first_gap[use], far if far < 0 else far - wire + last
                    outputs += far < 0
                    wire += 1
                last += 1
        if closing >= 0:
            order = templates[closing * TEMPLATE_COLUMNS + ORDER]
            is_sound &= order >= outputs
            for end in range(first, last - order if is_sound else first):
                if across[end] < 0:
                    far = across[end] = last - order + ~across[end]
                    across[far] = end
            outputs = order - outputs

        # Wires run on through operands that only pass them. Each must keep its size, and meet some piece.
        for end in range(first, last if is_sound else first):
            port = port_at[end] * PORT_COLUMNS
            far = -1 if ports[port + JUMP] else across[end]
            while far >= 0:
                there = port_at[far] * PORT_COLUMNS
                if ports[there + SIZE] != ports[port + SIZE] and ports[there + SIZE] >= 0:
                    is_sound = 0
                if not ports[there + JUMP]:
                    break
                fed[far] = fed[far + ports[there + JUMP]] = 0
                far = across[end] = across[far + ports[there + JUMP]]
        queued = taken = 0
        for end in range(first, last):
            if unfed[end] == 1:
                queue[queued] = end
                queued += 1
            elif fed[end] == NOTHING and ports[port_at[end] * PORT_COLUMNS + JUMP]:
                is_sound = 0
        rows[row + STATE], rows[row + START], rows[row + STOP] = DONE if is_sound else IRREGULAR, first, last
        rows[row + OUTPUTS], rows[row + RESULT], rows[row + WIDTH] = outputs, NOTHING, 0

        while is_sound and taken < queued:
            end = outlet = queue[taken]
            taken += 1
            unfed[end] -= 1
            if unfed[end] == CLOSED:
                continue
            port = port_at[end] * PORT_COLUMNS
            start = stop = first_input[calls]
            for at in range(ports[port + FIRST_SOURCE], ports[port + FIRST_SOURCE] + ports[port + ARRAYS]):
                source = sources[at]
                inputs[stop] = gaps[gaps_at[end] + source] if source >= 0 else ~source
                stop += 1
            step = 1
            while step:
                if fed[end] == NOTHING:
                    outlet = end
                else:
                    inputs[stop] = fed[end]
                    stop += 1
                step = ports[port_at[end] * PORT_COLUMNS + FOLLOWING]
                end += step
            value = inputs[start]
            if not ports[port + IS_VECTOR]:
                plan = slot = ports[port_at[outlet] * PORT_COLUMNS + PLAN]
                for at in range(start, stop):
                    slot = (slot * 1_000_003 + inputs[at]) & 0x7FFFFFFF
                slot = slot * 0x9E3779B1 >> 24 & mask
                while table[slot] >= 0:
                    if plan_of[table[slot]] == plan:
                        shift, at = first_input[table[slot]] - start, start
                        while at < stop and inputs[at + shift] == inputs[at]:
                            at += 1
                        if at == stop:
                            break
                    slot = (slot + 1) & mask
                if table[slot] < 0:
                    table[slot], plan_of[calls] = calls, plan
                    calls += 1
                    first_input[calls] = stop
                sent[outlet] = table[slot]
                value = ~table[slot]
            end = across[outlet]
            if end < 0:
                rows[row + RESULT], rows[row + WIDTH] = value, ports[port_at[outlet] * PORT_COLUMNS + SIZE]
                continue
            fed[end] = value
            end -= ports[port_at[end] * PORT_COLUMNS + RANK]
            unfed[end] -= 1
            if unfed[end] == 1:
                queue[queued] = end
                queued += 1
    return calls


def sum_rows(
    count: int, rows: Pointer, unfed: Pointer, sent: Pointer, plan_of: Pointer, figures: Pointer
) -> int:
    """Gives each row the figures of its calls, and says whether they finish it."""
    for number in range(count):
        row = number * ROW_COLUMNS
        held = work = peak = left = 0
        for end in range(rows[row + START], rows[row + STOP]):
            left |= unfed[end]
            if sent[end] >= 0:
                plan = plan_of[sent[end]] * FIGURE_COLUMNS
                held, work, peak = (
                    held + figures[plan + HELD],
                    work + figures[plan + WORK],
                    peak + figures[plan + PEAK],
                )
        rows[row + HELD], rows[row + WORK], rows[row + PEAK] = held, work, peak
        if rows[row + STATE] == DONE and (left or rows[row + OUTPUTS] != 1):
            rows[row + STATE] = LEFT if left else IRREGULAR
    return 0


def find_needed(
    rows: int, results: Pointer, first_input: Pointer, inputs: Pointer, is_found: Pointer, found: Pointer
) -> int:
    """Lists the calls that `results` depend on, and returns their number."""
    count = done = 0
    for row in range(rows):
        if results[row] < 0 and not is_found[~results[row]]:
            is_found[~results[row]], found[count] = 1, ~results[row]
            count += 1
    while done < count:
        for at in range(first_input[found[done]], first_input[found[done] + 1]):
            if inputs[at] < 0 and not is_found[~inputs[at]]:
                is_found[~inputs[at]], found[count] = 1, ~inputs[at]
                count += 1
        done += 1
    return count


def order_calls(
    count: int,
    calls: Pointer,  # rising, and with all that they need. Below, a call is its place among these.
    place_of: Pointer,  # by the tape's number of a call
    first_input: Pointer,
    inputs: Pointer,
    group_of: Pointer,
    left: Pointer,  # by group, its calls that have not run
    cost: Pointer,  # by group, the size of the weight that it reads again if it is split, or 0
    # Zeroed space: by group, by call, and two for each input.
    ready: Pointer,
    newest: Pointer,
    tallest: Pointer,
    complete: Pointer,
    active: Pointer,
    is_active: Pointer,
    waiting: Pointer,
    height: Pointer,
    following: Pointer,
    last_edge: Pointer,
    fresh: Pointer,
    edges: Pointer,
    turns: Pointer,
) -> int:
    """Gives each call a turn, later than those of its inputs. A turn is all the ready calls of one group.

    A group waits until all of it is ready, if any other can run. Else that runs which has the longest chain
    waiting on it or, among those with a cost, the most calls for its cost. Returns the number of turns.
    """
    edge = freshened = 0
    for call in range(count - 1, -1, -1):
        for at in range(first_input[calls[call]], first_input[calls[call] + 1]):
            if inputs[at] < 0:
                maker = place_of[~inputs[at]]
                edge += 2
                edges[edge], edges[edge + 1], last_edge[maker] = call, last_edge[maker], edge
                waiting[call] += 1
                if height[maker] <= height[call]:
                    height[maker] = height[call] + 1
        if not waiting[call]:
            fresh[freshened] = call
            freshened += 1
    done = turn = completed = actives = 0
    while done < count:
        for at in range(freshened):
            call = fresh[at]
            group = group_of[call]
            following[call], newest[group] = newest[group], call
            ready[group] += 1
            if tallest[group] < height[call]:
                tallest[group] = height[call]
            if ready[group] == left[group]:
                complete[completed] = group
                completed += 1
            elif not is_active[group]:
                is_active[group], active[actives] = 1, group
                actives += 1
        chosen = freshened = 0
        if completed:
            completed -= 1
            chosen = complete[completed]
        else:
            best = at = -1
            while at + 1 < actives:
                at += 1
                group = active[at]
                if not ready[group]:
                    actives -= 1
                    is_active[group], active[at] = 0, active[actives]
                    at -= 1
                    continue
                score = (ready[group] << 32) // cost[group] if cost[group] else NOTHING + tallest[group]
                if score > best:
                    chosen, best = group, score
        call = newest[chosen]
        for _ in range(ready[chosen]):
            turns[call], edge = turn, last_edge[call]
            while edge:
                waiting[edges[edge]] -= 1
                if not waiting[edges[edge]]:
                    fresh[freshened] = edges[edge]
                    freshened += 1
                edge = edges[edge + 1]
            call = following[call]
        done += ready[chosen]
        left[chosen] -= ready[chosen]
        ready[chosen] = tallest[chosen] = 0
        turn += 1
    return turn
