"""The tape: many networks as one list of calls of small plans, which the networks share.

A network in which every index has two ends, like a sentence, is not planned as a whole: each piece of an
operand is a call, whose plan is made once for all operands of its form.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from contraction.network import Array, Network, Operand, Shape
from contraction.planning.form import UNKNOWN, describe
from contraction.planning.pieces import End, outline
from contraction.planning.wiring import Call, Wiring
from contraction.program import Program

# An operand's ends, shape and degrees. The operand is kept too, so that no other can take its id.
Entry: TypeAlias = tuple[list[End], Shape, Sequence[int], Operand]

# A network whose calls may hold more numbers than this is worth planning whole, and running on BLAS.
LARGE = 2**21
WIDEST_NUMBER = 16  # bytes


class Tape:
    """`calls[starts[k]:starts[k + 1]]` contract network k, and the last of them gives its result."""

    def __init__(self, memory_limit: int) -> None:
        self.memory_limit = memory_limit
        self.weights: list[Array] = []
        self.calls: list[Call] = []
        self.starts = [0]
        self.held: list[int] = []  # For each network, the most numbers that its calls can hold.
        self._numbers: dict[int, int] = {}
        self._operands: dict[int, Entry] = {}

    def add(self, network: Network) -> Shape:
        """Appends a network's calls, and returns the shape of its result."""
        calls = self._in_pieces(network) if isinstance(network, Network) else None
        held = sum([plan.peak for plan, _ in calls]) if calls else 0
        if not calls or held > LARGE or held * WIDEST_NUMBER > self.memory_limit:
            calls = [(Program(network, self.memory_limit).plan, self._numbered(describe(network)[1]))]
            held = calls[0][0].peak
        self.held.append(held)
        self.calls += calls
        self.starts.append(len(self.calls))
        return calls[-1][0].shape

    def close(self) -> None:
        """Frees what only `add` needs."""
        self._numbers.clear()
        self._operands.clear()

    def _numbered(self, arrays: Sequence[Array]) -> tuple[int, ...]:
        numbers, weights, own = self._numbers, self.weights, []
        for array in arrays:
            number = numbers.setdefault(id(array), len(weights))
            if number == len(weights):
                weights.append(array)
            own.append(number)
        return tuple(own)

    def _admit(self, operand: Operand) -> Entry | None:
        form, arrays = describe(operand)
        view = outline(form)
        if view is None:
            return None
        shape, blank, degrees, pieces = view
        weights, ends = self._numbered(arrays), list(blank)
        for axis, own in pieces:
            ends[axis] = (
                ends[axis][0],
                weights if len(own) == len(weights) else tuple([weights[k] for k in own]),
            )
        entry = self._operands[id(operand)] = ends, shape, degrees, operand
        return entry

    def _in_pieces(self, network: Network) -> list[Call] | None:
        """The network's calls, or None if it is irregular or malformed, and so a matter for `Program`."""
        if len(network.operands) != len(network.indices):
            return None
        known = self._operands
        ends: list[End] = []
        sizes: list[int] = []
        wires: list[int] = []
        degrees: list[int] = []
        for operand, axes in zip(network.operands, network.indices, strict=True):
            entry = known.get(id(operand)) or self._admit(operand)
            if entry is None or len(entry[1]) != len(axes):
                return None
            ends += entry[0]
            sizes += entry[1]
            degrees += entry[2]
            wires += axes
        # The output's ends come last, and `partner` pairs each end with the other end of its wire.
        inner = len(wires)
        wires += network.output
        partner = [0] * len(wires)
        loose: dict[int, int] = {}
        for end, wire in enumerate(wires):
            if wire in loose:
                other = partner[end] = loose.pop(wire)
                partner[other] = end
            else:
                loose[wire] = end
        if loose or 2 * len(set(wires)) != len(wires) or max(partner[inner:], default=0) >= inner:
            return None
        if UNKNOWN in sizes and not _pass_sizes_on(ends, partner, sizes):
            return None
        sizes += [sizes[end] for end in partner[inner:]]
        if [sizes[end] for end in partner] != sizes:
            return None
        if network.sizes and not set(network.sizes) <= set(zip(wires, sizes, strict=True)):
            return None
        return Wiring(ends, partner, degrees).calls()


def _pass_sizes_on(ends: list[End], partner: list[int], sizes: list[int]) -> bool:
    """Gives identities of no stated size the size of their wires. Says whether all now have one."""
    for start in range(len(ends)):
        end = partner[start]
        while end < len(ends) and sizes[end] == UNKNOWN != sizes[start]:
            beyond = end + ends[end][0].jump
            sizes[end] = sizes[beyond] = sizes[start]
            end = partner[beyond]
    return UNKNOWN not in sizes
