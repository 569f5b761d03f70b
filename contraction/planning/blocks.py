"""Cuts a network wherever one index is all that joins two sides.

The far side of such an index contracts to a vector, so each block can be planned alone. In a tree every
block is one operand, and only cycles make larger ones.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from contraction.network import Indices


class Block(NamedTuple):
    """Operands that contract to a vector over `outlet`, or to a scalar if that is None.

    `inlets` are the indices over which the vectors of earlier blocks join in.
    """

    operands: list[int]
    inlets: list[int]
    outlet: int | None


def blocks(indices: Sequence[Indices], output: Indices) -> list[Block]:
    """The blocks, each after those it needs.

    Parts that contract to scalars come first. The last block holds the output, and may have no operands.
    """
    holders: dict[int, list[int]] = {index: [] for index in output}
    for operand, axes in enumerate(indices):
        for index in axes:
            holders.setdefault(index, []).append(operand)
    # Hopcroft and Tarjan's search, on a graph with a vertex k for operand k and ~i for index i.
    root = len(indices)
    neighbours = {operand: [~index for index in axes] for operand, axes in enumerate((*indices, output))}
    neighbours.update({~index: operands for index, operands in holders.items()})
    for index in output:
        holders[index].append(root)
    found: list[Block] = []
    fed: set[int] = set()
    seen: dict[int, int] = {}

    def cut(pending: list[int], start: int, outlet: int | None) -> Block:
        vertices = pending[start:]
        del pending[start:]
        operands = [vertex for vertex in vertices if 0 <= vertex < root]
        return Block(operands, [~vertex for vertex in vertices if vertex in fed], outlet)

    def search(start: int) -> Block:
        seen[start] = len(seen)
        pending = [start]
        low = [seen[start]]
        stack = [(start, iter(neighbours[start]), 0)]
        while True:
            for vertex in stack[-1][1]:
                if vertex not in seen:
                    low.append(len(seen))
                    seen[vertex] = len(seen)
                    stack.append((vertex, iter(neighbours[vertex]), len(pending)))
                    pending.append(vertex)
                    break
                if seen[vertex] < low[-1]:
                    low[-1] = seen[vertex]
            else:
                place, reach = stack.pop()[2], low.pop()
                if not stack:
                    return cut(pending, 0, None)
                parent = stack[-1][0]
                if parent < 0 and reach >= seen[parent]:
                    found.append(cut(pending, place, ~parent))
                    fed.add(parent)
                elif reach < low[-1]:
                    low[-1] = reach

    last = search(root)
    joined = found.copy()
    found.clear()
    for operand in range(root):
        if operand not in seen:
            found.append(search(operand))
    return [*found, *joined, last]
