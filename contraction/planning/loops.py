"""The loops that write and order a tape. Each runs as Python or as machine code: see `contraction.compiled`.

So each calls nothing, and touches only integers. A value is k for weight k, and ~k for the result of call k.
"""

from __future__ import annotations

from contraction.compiled import Pointer

NOTHING = 2**62  # in the place of a value
CLOSED = -1  # in `unfed`: a piece that vectors have reached on every side, and which makes a scalar
# The columns of a table of ports. See `pieces.Port`.
PORT_COLUMNS = 7
JUMP, RANK, FOLLOWING, SIZE, DEGREE, ARRAYS, IS_VECTOR = range(PORT_COLUMNS)


def take_leaves(
    rows: int,
    regular: Pointer,  # the rows to take
    bounds: Pointer,  # by row, its first end
    port_at: Pointer,  # by end
    gaps_at: Pointer,  # by end, where its operand's own weights start in `weights`
    across: Pointer,  # by end, the far end of its wire, or a negative number for an output
    ports: Pointer,
    kind_of: Pointer,  # by port, the kind of call that sends a vector out through it
    first_source: Pointer,  # by port
    sources: Pointer,  # a gap's number, or ~k for `weights[k]`
    weights: Pointer,
    unfed: Pointer,  # at each piece's first end, how many of its ends no vector has reached
    fed: Pointer,  # by end, the value that has reached it
    sent: Pointer,  # by end, the call whose result left by it
    queue: Pointer,
    table: Pointer,  # a hash table of calls, which starts full of -1
    mask: int,
    kinds: Pointer,  # by call
    first_input: Pointer,  # by call
    inputs: Pointer,
    results: Pointer,  # by row
) -> int:
    """Takes in each piece that has one end left, until none has. A call is written once, however many
    networks make it. Returns the number of calls.
    """
    calls = 0
    for place in range(rows):
        row, queued, taken = regular[place], 0, 0
        for end in range(bounds[row], bounds[row + 1]):
            if unfed[end] == 1:
                queue[queued] = end
                queued += 1
        while taken < queued:
            end = outlet = queue[taken]
            taken += 1
            unfed[end] -= 1
            if unfed[end] == CLOSED:
                continue
            port = port_at[end]
            start = stop = first_input[calls]
            for at in range(first_source[port], first_source[port + 1]):
                source = sources[at]
                inputs[stop] = weights[gaps_at[end] + source if source >= 0 else ~source]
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
            if not ports[port * PORT_COLUMNS + IS_VECTOR]:
                kind = slot = kind_of[port_at[outlet]]
                for at in range(start, stop):
                    slot = (slot * 1_000_003 + inputs[at]) & 0x7FFFFFFF
                slot = slot * 0x9E3779B1 >> 24 & mask
                while table[slot] >= 0:
                    if kinds[table[slot]] == kind:
                        shift, at = first_input[table[slot]] - start, start
                        while at < stop and inputs[at + shift] == inputs[at]:
                            at += 1
                        if at == stop:
                            break
                    slot = (slot + 1) & mask
                if table[slot] < 0:
                    table[slot], kinds[calls] = calls, kind
                    calls += 1
                    first_input[calls] = stop
                sent[outlet] = table[slot]
                value = ~table[slot]
            end = across[outlet]
            if end < 0:
                results[row] = value
                continue
            fed[end] = value
            end -= ports[port_at[end] * PORT_COLUMNS + RANK]
            unfed[end] -= 1
            if unfed[end] == 1:
                queue[queued] = end
                queued += 1
    return calls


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
