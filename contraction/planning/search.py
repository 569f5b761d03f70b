"""Finds the order of contraction within one block, in a bounded number of trials.

Sets of operands and of indices are bit masks. FLOPs are counted as opt_einsum counts them: the product
of a step's sizes, doubled if it sums.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf, prod
from typing import TypeAlias

from contraction.network import Indices

# Each step names the operands it joins, and its result takes the next free number.
Order: TypeAlias = tuple[tuple[int, ...], ...]

TRIALS = 400_000  # Pairs that one exact search may look at: some tens of milliseconds.
ALWAYS_EXACT = 9  # So many operands never need more.
NEVER_EXACT = 60
UNPRUNED = 7  # Up to here, a greedy bound takes longer to find than it saves.


@lru_cache(4096)
def best_order(indices: tuple[Indices, ...], output: Indices, sizes: tuple[int, ...], cap: float) -> Order:
    """The cheapest order found, preferring one with no intermediate of more than `cap` numbers."""
    if len(indices) <= 2:
        return ((0, 1),) if len(indices) == 2 else ()
    whole = Partial(indices, output, sizes)
    absorbed = Partial(indices, output, sizes)
    absorbed.absorb_vectors(only_leaves=True)
    if len(absorbed.live) == 1:
        return tuple(absorbed.order)
    if whole.finish_exactly(cap):
        return tuple(whole.order)
    absorbed.absorb_vectors(only_leaves=False)
    if not absorbed.finish_exactly(cap):
        absorbed.follow_greedy(until=ALWAYS_EXACT)
        if not absorbed.finish_exactly(cap):
            absorbed.follow_greedy(until=1)
    whole.follow_greedy(until=1)
    return tuple(min(absorbed, whole, key=lambda partial: (partial.largest > cap, partial.flops)).order)


def _mask(members: Iterable[int]) -> int:
    return sum([1 << member for member in set(members)])


def _members(mask: int) -> list[int]:
    members = []
    while mask:
        lowest = mask & -mask
        members.append(lowest.bit_length() - 1)
        mask ^= lowest
    return members


class Partial:
    """A contraction under way: the steps so far, and the indices of the operands that are left."""

    def __init__(self, indices: Sequence[Indices], output: Indices, sizes: Sequence[int]) -> None:
        self.live = {operand: tuple(dict.fromkeys(axes)) for operand, axes in enumerate(indices)}
        self.output, self.sizes, self.count = output, sizes, len(indices)
        self.holders: dict[int, set[int]] = {index: {-1} for index in output}
        for operand, axes in self.live.items():
            for index in axes:
                self.holders.setdefault(index, set()).add(operand)
        self.order: list[tuple[int, ...]] = []
        self.flops = self.largest = 0

    def size(self, axes: Iterable[int]) -> int:
        return prod([self.sizes[index] for index in axes])

    def join(self, *operands: int) -> int:
        result = self.count + len(self.order)
        involved = {index: None for operand in operands for index in self.live.pop(operand)}
        kept = []
        for index in involved:
            holders = self.holders[index]
            holders.difference_update(operands)
            if holders:
                holders.add(result)
                kept.append(index)
        self.live[result] = tuple(kept)
        self.order.append(operands)
        self.flops += self.size(involved) * (2 if len(kept) < len(involved) else 1)
        if len(self.live) > 1:
            self.largest = max(self.largest, self.size(kept))
        return result

    def absorb_vectors(self, *, only_leaves: bool) -> None:
        """Multiplies vectors into their neighbours: the longest first, then in the order of the axes."""
        vectors = [operand for operand, axes in self.live.items() if len(axes) == 1]
        for vector in sorted(
            vectors, key=lambda operand: (-self.size(self.live[operand]), self.live[operand])
        ):
            if vector in self.live:
                holders = self.holders[self.live[vector][0]] - {vector}
                if holders - {-1} and (len(holders) == 1 or not only_leaves):
                    self.join(
                        min(holders - {-1}, key=lambda other: (self.size(self.live[other]), other)), vector
                    )

    def follow_greedy(self, until: int) -> None:
        """Takes the steps of opt_einsum's greedy path until so many operands are left."""
        from opt_einsum.paths import ssa_greedy_optimize

        if len(self.live) <= until:
            return
        names = list(self.live)
        inputs = [frozenset(axes) for axes in self.live.values()]
        for step in ssa_greedy_optimize(inputs, frozenset(self.output), dict(enumerate(self.sizes))):  # type: ignore[arg-type]
            if len(self.live) <= until:
                break
            names.append(self.join(*[names[operand] for operand in step]))

    def finish_exactly(self, cap: float) -> bool:
        """Finishes by the cheapest steps that keep within `cap`, unless finding them takes too long."""
        if len(self.live) > NEVER_EXACT:
            return False
        names = list(self.live)
        axes = list(self.live.values())
        bound = inf
        if len(axes) > UNPRUNED:
            rival = Partial(axes, self.output, self.sizes)
            rival.follow_greedy(until=1)
            bound = inf if rival.largest > cap else rival.flops
        splits = _cheapest_splits(axes, self.output, self.sizes, cap, bound)
        if splits is None:
            return False

        def build(subset: int) -> int:
            if subset not in splits:
                return names[subset.bit_length() - 1]
            return self.join(build(splits[subset]), build(subset ^ splits[subset]))

        everything = (1 << len(names)) - 1
        if everything in splits:
            build(everything)
        else:
            self.follow_greedy(until=1)
        return True


def _cheapest_splits(
    indices: Sequence[Indices], output: Indices, sizes: Sequence[int], cap: float, bound: float
) -> dict[int, int] | None:
    """Dynamic programming over connected sets of operands: one half of each set's best split.

    Sets that cost more than `bound` are left out. Returns None when the trials run out.
    """
    holders = [0] * len(sizes)
    for operand, axes in enumerate(indices):
        for index in axes:
            holders[index] |= 1 << operand
    open_legs = _mask(output)
    volumes: dict[int, int] = {}

    def volume(legs: int) -> int:
        if legs not in volumes:
            volumes[legs] = prod([sizes[index] for index in _members(legs)])
        return volumes[legs]

    count = len(indices)
    levels: list[dict[int, tuple[int, int]]] = [
        {},
        {1 << k: (_mask(axes), 0) for k, axes in enumerate(indices)},
    ]
    splits: dict[int, int] = {}
    trials = 0
    for total in range(2, count + 1):
        level: dict[int, tuple[int, int]] = {}
        for smaller in range(1, total // 2 + 1):
            partners = levels[total - smaller]
            for left, (left_legs, left_cost) in levels[smaller].items():
                trials += len(partners)
                if trials > TRIALS:
                    return None
                for right in [right for right in partners if not left & right]:
                    right_legs, right_cost = partners[right]
                    shared = left_legs & right_legs
                    # Outer products wait for the end, except with a scalar.
                    if not shared and left_legs and right_legs and total < count:
                        continue
                    trials += 10  # Costing a pair takes so much longer than looking at it.
                    both, legs = left | right, left_legs | right_legs
                    work = volume(legs)
                    cost = left_cost + right_cost + work
                    if cost > bound:
                        continue
                    kept = legs
                    for index in _members(shared & ~open_legs):
                        if not holders[index] & ~both:
                            kept ^= 1 << index
                    if kept != legs:
                        cost += work
                    if cost > bound or (both in level and level[both][1] <= cost):
                        continue
                    if total == count or volume(kept) <= cap:
                        level[both], splits[both] = (kept, cost), right
        levels.append(level)
    return splits
