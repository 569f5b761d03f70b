"""The loops that type a block's words. Each runs as Python or as machine code: see `contraction.compiled`.

They know no rule. A word hands its frame through a few moves, each of which is looked up in a table.
"""

from __future__ import annotations

from contraction.compiled import Pointer

# Of a word's place: its first move, what its head's move is told of it, its rank, and what it is to its head.
PLACE_COLUMNS = 4
OPENING, OUTSIDE, RANK, GIVES = range(PLACE_COLUMNS)
SUBJECT, MARKER, ROOT = 1, 2, 4
# A move is told a frame and a number, and gives three, of which the first is not 0:
# | opening | SUBJECT, MARKER and ROOT   | the frame | the taking            | the closing           |
# | taking  | OUTSIDE, + 1 on the right  | the rest  | the dependent's frame | whether it had room   |
# | closing | 0                          | the entry | its wires             | their place in facing |
TABLE_COLUMNS = 6
MOVE, GIVEN, TOLD, RESULTS = range(4)
# LEFT and RIGHT are a word's outermost dependents that are still to be taken. INWARD is the next of those,
# and REACH the greatest rank from a word inwards. BEFORE and AFTER order words so that phrases are whole.
WORD_COLUMNS = 14
FRAME, TAKING, CLOSING, HAS, LEFT, RIGHT, INWARD, REACH, BEFORE, AFTER = range(10)
IS_CROWDED, ENTRY, WIRES, FIRST_FACING = range(10, WORD_COLUMNS)
# Figures at the start of `report`. After them come the rows of the table that were begun and have no results.
WAITING, ALL_WORDS, ALL_WIRES, ASKED = range(4)
MOST_ASKED, TABLE_ROWS = 1_024, 2**16


def link(
    count: int, heads: Pointer, place_at: Pointer, places: Pointer, words: Pointer, queue: Pointer
) -> int:
    """Chains each word's dependents, and queues the roots, whose number it returns. Place 0 is no word."""
    roots = last = 0
    for step in range(1 - count, count):
        id = abs(step)
        word, head, place = id * WORD_COLUMNS, heads[id] * WORD_COLUMNS, place_at[id] * PLACE_COLUMNS
        if place and head and (word < head) == (step < 0):
            side = head + (LEFT if step < 0 else RIGHT)
            inward, reach = words[side], places[place + RANK]
            if inward and words[inward * WORD_COLUMNS + REACH] > reach:
                reach = words[inward * WORD_COLUMNS + REACH]
            words[word + INWARD], words[word + REACH], words[side] = inward, reach, id
            words[head + HAS] |= places[place + GIVES]
        elif place and not head and step > 0:
            words[word + HAS] |= ROOT
            words[word + BEFORE], words[last * WORD_COLUMNS + AFTER] = last, id
            queue[roots] = last = id
            roots += 1
    return roots


def look_up(move: int, frame: int, told: int, table: Pointer, report: Pointer) -> int:
    """Where a move's results are in a hash table. A new one is asked for."""
    slot = (((move * 1_000_003 + frame) * 1_009 + told) & 0x7FFFFFFF) * 0x9E3779B1 >> 24
    row = slot % TABLE_ROWS * TABLE_COLUMNS
    while table[row] and (table[row] != move or table[row + GIVEN] != frame or table[row + TOLD] != told):
        row = (row + TABLE_COLUMNS) % (TABLE_ROWS * TABLE_COLUMNS)
    if not table[row] and report[ASKED] < MOST_ASKED:
        table[row], table[row + GIVEN], table[row + TOLD] = move, frame, told
        report[ASKED] += 1
        report[ASKED + report[ASKED]] = row
    return row + RESULTS


def hand_down(
    count: int,
    heads: Pointer,
    place_at: Pointer,
    places: Pointer,
    words: Pointer,
    queue: Pointer,  # the words that have a frame and no entry
    table: Pointer,
    report: Pointer,
) -> int:
    """Takes the dependents off each phrase from the outside in, going on from the words that were waiting.

    Returns how many rows it asks for. With none, every word has its entry.
    """
    queued = report[WAITING]
    if not queued:
        queued = link(count, heads, place_at, places, words, queue)
        report[ALL_WORDS] = report[ALL_WIRES] = 0
    taken = report[WAITING] = report[ASKED] = 0
    while taken < queued:
        id = queue[taken]
        word, taken = id * WORD_COLUMNS, taken + 1
        while not words[word + ENTRY]:
            left, right = words[word + LEFT] * WORD_COLUMNS, words[word + RIGHT] * WORD_COLUMNS
            # The side that has the greatest rank left goes first.
            side = LEFT if left and (not right or words[left + REACH] >= words[right + REACH]) else RIGHT
            other, frame = words[word + side], words[word + FRAME]
            if not words[word + TAKING]:
                move, told = places[place_at[id] * PLACE_COLUMNS + OPENING], words[word + HAS]
            elif other:
                move, told = (
                    words[word + TAKING],
                    places[place_at[other] * PLACE_COLUMNS + OUTSIDE] + side - LEFT,
                )
            else:
                move, told = words[word + CLOSING], 0

            at = look_up(move, frame, told, table, report)
            first, second, third = table[at], table[at + 1], table[at + 2]
            if not first:
                queue[report[WAITING]] = id
                report[WAITING] += 1
                break
            if not words[word + TAKING]:
                words[word + FRAME], words[word + TAKING], words[word + CLOSING] = first, second, third
            elif other:
                own = other * WORD_COLUMNS
                words[word + FRAME], words[own + FRAME], words[own + IS_CROWDED] = first, second, 1 - third
                words[word + side], queue[queued] = words[own + INWARD], other
                queued += 1
                before = words[word + BEFORE] if side == LEFT else id
                after = words[before * WORD_COLUMNS + AFTER]
                words[own + BEFORE], words[own + AFTER] = before, after
                words[before * WORD_COLUMNS + AFTER] = words[after * WORD_COLUMNS + BEFORE] = other
            else:
                words[word + ENTRY], words[word + WIRES], words[word + FIRST_FACING] = first, second, third
                report[ALL_WORDS] += 1
                report[ALL_WIRES] += second
    return report[ASKED]


def lay_out(
    sentences: int,
    words: Pointer,  # A word's ENTRY gives way to its place among the words.
    facing: Pointer,  # whether each wire of each entry meets a word to the left
    first_word: Pointer,  # by sentence, and one more. It comes in tokens, and leaves in words.
    ids: Pointer,  # by word that has an entry
    entries: Pointer,
    first_wire: Pointer,
    partner: Pointer,  # as in `Diagrams`
    stack: Pointer,
) -> int:
    """Each wire that faces left closes the nearest that is waiting, in the order that keeps phrases whole.

    Where arcs cross, that one may be later in the sentence. It lists those backwards from the end of `stack`,
    which has room for all the wires, and returns their number.
    """
    count = last = first_wire[0] = 0
    for row in range(sentences):
        for id in range(last + 1, first_word[row + 1] + 1):
            if words[id * WORD_COLUMNS + ENTRY]:
                ids[count], entries[count] = id, words[id * WORD_COLUMNS + ENTRY]
                first_wire[count + 1] = first_wire[count] + words[id * WORD_COLUMNS + WIRES]
                words[id * WORD_COLUMNS + ENTRY] = count
                count += 1
        last, first_word[row + 1] = first_word[row + 1], count
    id, row, depth, crossed = words[AFTER], 0, 0, 0
    while id:
        word = id * WORD_COLUMNS
        while words[word + ENTRY] >= first_word[row]:
            row, depth = row + 1, 0
        for port in range(words[word + WIRES]):
            wire = first_wire[words[word + ENTRY]] + port
            if facing[words[word + FIRST_FACING] + port]:
                depth -= 1
                partner[wire], partner[stack[depth]] = stack[depth], wire
                if stack[depth] > wire:
                    crossed += 1
                    stack[first_wire[count] - crossed] = wire
            else:
                stack[depth], partner[wire] = wire, ~depth
                depth += 1
        id = words[word + AFTER]
    return crossed
