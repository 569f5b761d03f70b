"""The search for sound trees, as one loop over integers that `contraction.compiled` runs.

Each word has a list of attachments, cheapest first, and starts at the top of it. Where some words'
attachments conflict, any sound tree moves one of those words down its list. So a best-first search that
tries each such move meets the sound trees in order of cost, crossing arcs included. A move holds still the
words whose moves came before it, so no tree is met twice.
"""

from __future__ import annotations

from contraction.compiled import Pointer

# An attachment is one integer: its cost, then its candidate head's place, then its relation.
RELATION_BITS, CANDIDATE_BITS = 10, 2
COST_SHIFT = RELATION_BITS + CANDIDATE_BITS
RELATION_MASK, CANDIDATES = (1 << RELATION_BITS) - 1, 1 << CANDIDATE_BITS
NAT = 1 << 24
# No attachment that costs so much is ever taken.
BARRED = 4_000 * NAT
# The extra cost of a tree whose arcs cross. The network scores each arc alone, and makes too many.
CROSSING = 3 * NAT
# The search gives up when it has made so many nodes since its last tree.
PATIENCE = 2_000
LOST = -1

# The columns of `rules`, which has a row for each relation. A head has one dependent at most in each place.
RULES = 4
PLACE, IS_LEAF, FITS_LEAF, IS_MARK = range(RULES)
PLACES = 4

# A node is its parent's choices, with one word moved to an attachment or else held where it is. Node `i`
# also keeps place `i` of the heap, and node 0 its size and the number of nodes.
NODE = 6
_PARENT, _WORD, _ATTACHMENT, _COST, _STAGE, _HEAP = range(NODE)
_HELD, _NEW, _TOLLED, _GIVEN = -1, 0, 1, 2
# The columns of `work`, which has a row for the root and for each word.
WORK = 6 + PLACES
_HEAD, _RELATION, _IS_HELD, _IS_MOVED, _WALKED, _MOVER, _TAKEN = range(7)


def search(
    attachments: Pointer,
    rows: int,
    options: int,
    firsts: Pointer,
    candidates: Pointer,
    rules: Pointer,
    bounds: Pointer,
    sentences: int,
    slacks: Pointer,
    nodes: Pointer,
    work: Pointer,
    chosen: Pointer,
    tolls: Pointer,
) -> int:
    """Writes each sentence's next tree to `chosen`, and what it pays to cross, or `LOST`, to `tolls`.

    `attachments` is [option, row] and `candidates` [place, row]. `firsts` has each row's cheapest attachment.
    A sentence's rows start at its bound, with its root's. `nodes` start as zeros, and a lone sentence goes on
    from where they were left. A sentence with a slack below `BARRED` gets a tree only if that is the best,
    and costs less than so much beyond its `firsts`.
    """

    def add(parent: int, word: int, attachment: int, cost: int) -> int:
        nodes[_PARENT] += 1
        node = nodes[_PARENT] * NODE
        nodes[node + _PARENT], nodes[node + _WORD], nodes[node + _ATTACHMENT] = parent, word, attachment
        nodes[node + _COST], nodes[node + _STAGE] = cost, _NEW
        return node

    def cost_at(place: int) -> int:
        return nodes[nodes[place * NODE + _HEAP] + _COST]

    def push(node: int) -> None:
        nodes[_HEAP] += 1
        place = nodes[_HEAP]
        while place > 1 and cost_at(place // 2) > nodes[node + _COST]:
            nodes[place * NODE + _HEAP] = nodes[place // 2 * NODE + _HEAP]
            place //= 2
        nodes[place * NODE + _HEAP] = node

    def pop() -> int:
        top, last = nodes[NODE + _HEAP], nodes[nodes[_HEAP] * NODE + _HEAP]
        nodes[_HEAP] -= 1
        place, child = 1, 2
        while child <= nodes[_HEAP]:
            if child < nodes[_HEAP] and cost_at(child + 1) < cost_at(child):
                child += 1
            if cost_at(child) >= nodes[last + _COST]:
                break
            nodes[place * NODE + _HEAP] = nodes[child * NODE + _HEAP]
            place, child = child, 2 * child
        nodes[place * NODE + _HEAP] = last
        return top

    def enter(node: int, root: int, size: int) -> None:
        """Makes the node's tree the one in `chosen` and `work`."""
        for at in range(size * WORK):
            work[at] = 0
        while node:
            word = nodes[node + _WORD]
            if nodes[node + _ATTACHMENT] == _HELD:
                work[word * WORK + _IS_HELD] = 1
            elif not work[word * WORK + _IS_MOVED]:
                work[word * WORK + _IS_MOVED] = 1
                chosen[root + word] = nodes[node + _ATTACHMENT]
            node = nodes[node + _PARENT]
        for id in range(1, size):
            if not work[id * WORK + _IS_MOVED]:
                chosen[root + id] = firsts[root + id]
            place = (chosen[root + id] >> RELATION_BITS) % CANDIDATES
            work[id * WORK + _HEAD] = candidates[place * rows + root + id]
            work[id * WORK + _RELATION] = chosen[root + id] & RELATION_MASK

    def rule(id: int, column: int) -> int:
        return rules[work[id * WORK + _RELATION] * RULES + column]

    def pair(one: int, other: int) -> int:
        work[_MOVER], work[WORK + _MOVER] = one, other
        return 2

    def conflict(size: int) -> int:
        """Lists as movers some words whose attachments cannot all stand, and counts them."""
        for id in range(1, size):
            head = work[id * WORK + _HEAD]
            if rule(id, PLACE):
                taken = head * WORK + _TAKEN + rule(id, PLACE) - 1
                if work[taken]:
                    return pair(work[taken], id)
                work[taken] = id
            if head and rule(head, IS_LEAF) and not rule(id, FITS_LEAF):
                return pair(id, head)
        for start in range(1, size):
            id = start
            while id and not work[id * WORK + _WALKED]:
                work[id * WORK + _WALKED] = start
                id = work[id * WORK + _HEAD]
            count = 0
            while work[id * WORK + _WALKED] == start:
                work[id * WORK + _WALKED], work[count * WORK + _MOVER] = -1, id
                id, count = work[id * WORK + _HEAD], count + 1
            if count:
                return count
        return 0

    def crossing(size: int) -> int:
        """The same for two words whose arcs cross, punctuation aside. One lies under the other's arc."""
        for id in range(1, size):
            head = work[id * WORK + _HEAD]
            low, high = min(id, head), max(id, head)
            if not rule(id, IS_MARK):
                for other in range(low + 1, high):
                    if not (low <= work[other * WORK + _HEAD] <= high or rule(other, IS_MARK)):
                        return pair(id, other)
        return 0

    def branch(node: int, cost: int, root: int, movers: int) -> int:
        """Adds a node for each mover's next attachment, and gives one that holds them all."""
        for at in range(movers):
            id = work[at * WORK + _MOVER]
            if not work[id * WORK + _IS_HELD]:
                now, following = chosen[root + id], BARRED << COST_SHIFT
                for option in range(options):
                    if now < attachments[option * rows + root + id] < following:
                        following = attachments[option * rows + root + id]
                if following < BARRED << COST_SHIFT:
                    push(add(node, id, following, cost + (following >> COST_SHIFT) - (now >> COST_SHIFT)))
                node = add(node, id, _HELD, cost)
        return node

    for sentence in range(sentences):
        root, size = bounds[sentence], bounds[sentence + 1] - bounds[sentence]
        if sentence:
            nodes[_PARENT] = nodes[_HEAP] = 0
        is_fresh, crossed, most = nodes[_PARENT] == 0, 0, nodes[_PARENT] + 2 * size + PATIENCE
        if is_fresh:
            push(add(0, 0, _HELD, 0))
        tolls[sentence] = LOST
        while nodes[_HEAP] and nodes[_PARENT] < most and tolls[sentence] == LOST:
            if cost_at(1) >= slacks[sentence]:
                break
            node = pop()
            stage, cost, movers, crosses = nodes[node + _STAGE], nodes[node + _COST], 0, 0
            enter(node, root, size)
            if stage & _GIVEN:
                for id in range(1, size):
                    work[movers * WORK + _MOVER] = id
                    movers += 1 - rule(id, IS_MARK)
            elif stage == _NEW:
                movers = conflict(size)
                if not movers:
                    movers = crosses = crossing(size)
            if movers or stage & _GIVEN:
                held = branch(node, cost - CROSSING * (stage & _TOLLED), root, movers)
                if crosses:
                    nodes[held + _COST], nodes[held + _STAGE] = cost + CROSSING, _TOLLED
                    crossed = crossed or held
                    push(held)
            else:
                tolls[sentence], nodes[node + _STAGE] = CROSSING * stage, stage | _GIVEN
                push(node)
        if tolls[sentence] == LOST and is_fresh and crossed and slacks[sentence] >= BARRED:
            enter(crossed, root, size)
            tolls[sentence], nodes[_HEAP] = CROSSING, 0
    return 0
