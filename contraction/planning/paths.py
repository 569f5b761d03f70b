"""The order in which a whole flat network is contracted: leaves first, and a search where it has cycles."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import prod
from operator import itemgetter

from contraction.network import Indices
from contraction.planning.blocks import Block, blocks
from contraction.planning.search import Order, Partial, best_order


def find_order(
    indices: Sequence[Indices], output: Indices, sizes: Sequence[int], cap: float, *, tries_greedy: bool
) -> Order:
    """Steps of one or two operands, one step at least."""
    order: list[tuple[int, ...]] = []
    count = len(indices)

    def join(*operands: int) -> int:
        order.append(operands)
        return count + len(order) - 1

    def product(operands: list[int]) -> int:
        result = operands[0]
        for operand in operands[1:]:
            result = join(result, operand)
        return result

    # Traces, diagonals and sums over an index of one operand come first.
    uses = Counter(chain(output, *map(set, indices)))
    reduced = [tuple([index for index in dict.fromkeys(axes) if uses[index] > 1]) for axes in indices]
    names = [operand if axes == indices[operand] else join(operand) for operand, axes in enumerate(reduced)]

    vectors: dict[int | None, list[int]] = {}
    cut = blocks(reduced, output)
    scaled = _to_scale(cut, output, sizes)
    for block in cut:
        members = [names[operand] for operand in block.operands]
        axes = [reduced[operand] for operand in block.operands]
        for index in block.inlets:
            members.append(product(vectors.pop(index)))
            axes.append((index,))
        if block is scaled is cut[-1] and None in vectors:
            members.append(product(vectors.pop(None)))
            axes.append(())
        if len(members) == 2:
            members.append(join(*members))
        elif len(members) > 2:
            kept = output if block is cut[-1] else () if block.outlet is None else (block.outlet,)
            for step in best_order(*renumbered(axes, kept, sizes), cap):
                members.append(join(*[members[operand] for operand in step]))
        if block is scaled and None in vectors:
            members.append(join(members[-1], product(vectors.pop(None))))
        vectors.setdefault(block.outlet, []).append(members[-1])
    if not order:
        join(0)

    # Leaves first cannot be bettered on a tree whose indices have one size and two ends.
    is_plain = (
        len(set(sizes)) == 1 and set(uses.values()) == {2} and all(len(block.operands) <= 1 for block in cut)
    )
    if tries_greedy and count > 1 and not is_plain:
        return _better_of_greedy(tuple(order), indices, output, sizes, cap)
    return tuple(order)


def _to_scale(cut: Sequence[Block], output: Indices, sizes: Sequence[int]) -> Block:
    """Where the scalars are multiplied in: the block with the smallest result on the way to the output."""
    first = max((at + 1 for at, block in enumerate(cut[:-1]) if block.outlet is None), default=0)
    # The last block comes first, so that it wins a tie.
    results = [(prod([sizes[index] for index in output]), cut[-1])]
    results += [(sizes[block.outlet], block) for block in cut[first:-1] if block.outlet is not None]
    return min(results, key=itemgetter(0))[1]


def _better_of_greedy(
    order: Order, indices: Sequence[Indices], output: Indices, sizes: Sequence[int], cap: float
) -> Order:
    """Greedy search can win by a step that straddles two blocks."""
    ours, greedy = Partial(indices, output, sizes), Partial(indices, output, sizes)
    for step in order:
        ours.join(*step)
    greedy.follow_greedy(until=1)
    return tuple(greedy.order) if greedy.flops < ours.flops and greedy.largest <= cap else order


def renumbered(
    indices: Sequence[Indices], output: Indices, sizes: Sequence[int]
) -> tuple[tuple[Indices, ...], Indices, tuple[int, ...]]:
    """Part of a network with its indices counted from 0, so that equal structures are equal keys."""
    number: dict[int, int] = {}
    inputs = tuple([tuple([number.setdefault(index, len(number)) for index in axes]) for axes in indices])
    return inputs, tuple([number[index] for index in output]), tuple([sizes[index] for index in number])


def linear_path(order: Order, count: int) -> list[tuple[int, ...]]:
    """An order as opt_einsum writes it: by position in a list that loses inputs and gains results."""
    live = list(range(count))
    path = []
    for result, step in enumerate(order, count):
        positions = sorted(bisect_left(live, operand) for operand in step)
        for position in reversed(positions):
            del live[position]
        live.append(result)
        path.append(tuple(positions))
    return path
