"""The tape: many networks as one list of calls of small plans, which the networks share.

A network in which every index has two ends, like a sentence, is not planned as a whole. Each piece of
an operand is one call, whose plan is made once for all operands of its form, so a tree costs a walk and
no search. Only cycles are planned together.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from contraction.blocks import blocks
from contraction.form import Form, array_form, describe, network_form
from contraction.network import Array, Indices, Network, Operand, Shape
from contraction.pieces import Piece, Port, absorbing, is_array, outline
from contraction.plan import Plan
from contraction.planner import planned
from contraction.program import Program

# A plan and its inputs: k >= 0 is weight k, and -k is the result of the call k places back.
Call: TypeAlias = tuple[Plan, tuple[int, ...]]
# An axis of an operand, and the weights of its piece.
End: TypeAlias = tuple[Port, tuple[int, ...]]

# A network whose calls may hold more numbers than this is worth planning whole, and running on BLAS.
LARGE = 2**21
WIDEST_NUMBER = 16  # bytes
OUTSIDE = Port(None, 0)
OUTSIDE.others = (0,)


class Tape:
    """`calls[starts[k]:starts[k + 1]]` contract network k, and the last of them gives its result."""

    def __init__(self, memory_limit: int) -> None:
        self.memory_limit = memory_limit
        self.weights: list[Array] = []
        self.calls: list[Call] = []
        self.starts = [0]
        self._numbers: dict[int, int] = {}
        # The operand is kept with its entry, so that no other can take its id.
        self._operands: dict[int, tuple[Sequence[End], Shape, int, Operand]] = {}

    def add(self, network: Network) -> Shape:
        """Appends a network's calls, and returns the shape of its result."""
        calls = self._in_pieces(network) if isinstance(network, Network) else None
        held = sum([plan.peak for plan, _ in calls]) if calls else 0
        if not calls or held > LARGE or held * WIDEST_NUMBER > self.memory_limit:
            calls = [(Program(network, self.memory_limit).plan, self._numbered(describe(network)[1]))]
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

    def _admit(self, operand: Operand) -> tuple[Sequence[End], Shape, int, Operand] | None:
        form, arrays = describe(operand)
        view = outline(form)
        if view is None:
            return None
        weights = self._numbered(arrays)
        if view.is_whole:
            ends = [(port, weights) for port in view.ports]
        else:
            ends = [
                (port, tuple([weights[array] for array in port.piece.arrays]) if port.piece else ())
                for port in view.ports
            ]
        entry = self._operands[id(operand)] = ends, view.shape, view.pieces, operand
        return entry

    def _in_pieces(self, network: Network) -> list[Call] | None:
        """The network's calls, or None if it is irregular or malformed, and so a matter for `Program`."""
        if len(network.operands) != len(network.indices):
            return None
        known = self._operands
        ends: list[End] = []
        sizes: list[int] = []
        wires: list[int] = []
        pieces = 0
        for operand, axes in zip(network.operands, network.indices, strict=True):
            entry = known.get(id(operand)) or self._admit(operand)
            if entry is None or len(entry[1]) != len(axes):
                return None
            ends += entry[0]
            sizes += entry[1]
            pieces += entry[2]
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
        sizes += [sizes[end] for end in partner[inner:]]
        if [sizes[end] for end in partner] != sizes:
            return None
        if network.sizes and not set(network.sizes) <= set(zip(wires, sizes, strict=True)):
            return None
        calls = _tree_calls(ends, partner, pieces) if len(wires) == inner + 1 else None
        return calls or _block_calls(ends, partner, sizes)


def _tree_calls(ends: list[End], partner: list[int], pieces: int) -> list[Call] | None:
    """Walks out from the one output, breadth first. Returns None on finding that this is no tree."""
    outlet = len(ends)
    calls = []
    # The walk starts at a caller outside the network, whose one input is the output.
    queue = [(outlet, OUTSIDE, ())]
    wires = 0
    for place, (start, caller, inputs) in enumerate(queue):
        if place > pieces:
            return None
        for offset in caller.others:
            end = partner[start + offset]
            while True:
                if end == outlet:
                    return None
                wires += 1
                port, weights = ends[end]
                if not port.jump:
                    break
                end = partner[end + port.jump]
            if port.is_vector and place:
                inputs += weights
            else:
                inputs += (place - len(queue),)
                queue.append((end, port, weights))
        if place:
            calls.append((caller.plan, inputs))
    calls.reverse()
    return calls if 2 * wires == len(partner) else None


def _block_calls(ends: list[End], partner: list[int], sizes: list[int]) -> list[Call] | None:
    """Handles cycles, scalar factors and any number of outputs. A wire is named by its lesser end."""
    inner = len(ends)
    reached = 0

    def wire(end: int) -> int:
        nonlocal reached
        other = partner[end]
        reached += 1
        while other < inner and ends[other][0].jump:
            other = partner[other + ends[other][0].jump]
            reached += 1
        return min(end, other)

    nodes: list[tuple[Piece, tuple[int, ...]]] = []
    indices: list[Indices] = []
    for end, (port, weights) in enumerate(ends):
        if port.piece and port.axis == port.piece.axes[0]:
            nodes.append((port.piece, weights))
            indices.append((wire(end), *[wire(end + offset) for offset in port.others]))
    output = tuple([wire(end) for end in range(inner, len(partner))])
    # A wire that meets no piece is a loop or an identity.
    if not nodes or reached != len(partner) or max(output, default=0) >= inner:
        return None

    writer = _BlockWriter(sizes)
    cut = blocks(indices, output)
    for block in cut:
        kept = output if block is cut[-1] else () if block.outlet is None else (block.outlet,)
        members = [(*nodes[node], indices[node]) for node in block.operands]
        writer.write(members, block.inlets, kept, is_last=block is cut[-1])
    return writer.calls


class _BlockWriter:
    """Writes the calls of a network's blocks. Until a call is written, ~k means the result of call k."""

    def __init__(self, sizes: list[int]) -> None:
        self.sizes = sizes
        self.calls: list[Call] = []
        self.vectors: dict[int, int] = {}
        self.scalars: list[int] = []

    def _call(self, plan: Plan, inputs: Sequence[int]) -> int:
        place = len(self.calls)
        self.calls.append((plan, tuple([value if value >= 0 else ~value - place for value in inputs])))
        return ~place

    def write(
        self,
        members: list[tuple[Piece, tuple[int, ...], Indices]],
        inlets: list[int],
        kept: Indices,
        is_last: bool,
    ) -> None:
        vectors, scalars = self.vectors, self.scalars if is_last else []
        if len(members) == 1 and not scalars:
            piece, weights, axes = members[0]
            if len(axes) == len(inlets) + len(kept):
                plan = absorbing(piece.form, tuple(map(axes.index, kept)))
                self._keep(
                    self._call(plan, [*weights, *[vectors[wire] for wire in axes if wire not in kept]]), kept
                )
                return
        if not members and len(inlets) + len(scalars) == 1:
            return  # The last call gave the result already.
        factors = [factor for member in members for factor in self._shrunk(*member)]
        factors += [
            (array_form((self.sizes[wire],)), (wire,), (vectors[wire],)) for wire in kept if wire in inlets
        ]
        factors += [(array_form(()), (), (scalar,)) for scalar in scalars]
        number: dict[int, int] = {}
        indices = tuple(
            [tuple([number.setdefault(wire, len(number)) for wire in axes]) for _, axes, _ in factors]
        )
        form = network_form(
            tuple([factor[0] for factor in factors]), indices, tuple([number[wire] for wire in kept])
        )
        self._keep(self._call(planned(form)[1], [value for factor in factors for value in factor[2]]), kept)

    def _keep(self, value: int, kept: Indices) -> None:
        if kept:
            self.vectors[kept[0]] = value
        else:
            self.scalars.append(value)

    def _shrunk(
        self, piece: Piece, weights: tuple[int, ...], axes: Indices
    ) -> list[tuple[Form, Indices, Sequence[int]]]:
        """A piece on a cycle, with the vectors that reach it.

        Where it can, it first takes them in and becomes an array, so that few cycles differ in form.
        """
        form, vectors = piece.form, self.vectors
        closed = [wire for wire in axes if wire in vectors]
        # In the order of the piece's own indices, which is the order in memory.
        open_axes = tuple(
            sorted([k for k, wire in enumerate(axes) if wire not in vectors], key=form.output.__getitem__)
        )
        is_spider = any(form.output.count(form.output[axis]) > 1 for axis in open_axes)
        if is_spider or (not closed if is_array(form) else len(open_axes) > 2):
            return [
                (form, axes, weights),
                *[(array_form((self.sizes[wire],)), (wire,), (vectors[wire],)) for wire in closed],
            ]
        plan = absorbing(form, open_axes)
        value = self._call(plan, [*weights, *[vectors[wire] for wire in closed]])
        return [(array_form(plan.shape), tuple([axes[axis] for axis in open_axes]), (value,))]
