"""The calls that contract a network in which every index has two ends.

Leaves are taken in one after another, each by a plan that its piece already has, so a tree needs no
search. Only what is left on cycles is planned together.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from contraction.network import Indices, Shape
from contraction.planning.blocks import blocks
from contraction.planning.form import Form, array_form, network_form
from contraction.planning.pieces import End, Port, absorbing, is_array
from contraction.planning.plan import Plan
from contraction.planning.planner import planned

# A plan and its inputs: k >= 0 is weight k, and -k is the result of the call k places back.
Call: TypeAlias = tuple[Plan, tuple[int, ...]]
_OUTLET: End = Port(array_form(()), (0,), 0), ()


class _Factor(NamedTuple):
    form: Form
    wires: Indices
    values: Sequence[int]


class Wiring:
    """`partner` pairs each end with the other end of its wire. The output's ends follow those in `ends`.

    A piece is known by its first end, at which `unfed` counts its ends that no vector has reached yet.
    Until a call that reads it is written, the result of call k is the value ~k.
    """

    def __init__(self, ends: list[End], partner: list[int], unfed: list[int]) -> None:
        self.outlets = range(len(ends), len(partner))
        # Ends that only pass a wire on, and that no walk along a wire has met.
        self.unmet = len(ends) - sum(unfed)
        self.ends, self.unfed = ends + [_OUTLET] * len(self.outlets), unfed + [0] * len(self.outlets)
        self.partner = partner
        self.fed: list[int | None] = [None] * len(partner)
        self.written: list[Call] = []
        self.scalars: list[int] = []

    def calls(self) -> list[Call] | None:
        """The last call gives the result. None for an outer product, or a wire that meets no piece."""
        self._take_leaves()
        sources = [self._across(end) for end in self.outlets if self.fed[end] is None]
        if len(self.outlets) > 1 and (len(sources) < len(self.outlets) or max(sources) in self.outlets):
            return None
        result = self.fed[-1] if self.outlets else None
        if max(self.unfed, default=0) > 0:
            made = self._take_rest([first for first, count in enumerate(self.unfed) if count > 0], sources)
            result = made if sources else result
        if self.unmet or (result is None and (self.outlets or not self.scalars)):
            return None
        if result is None:
            result = self.scalars.pop()
        shape = (
            self.written[~result][0].shape
            if result < 0
            else self.ends[self._across(self.outlets[0])][0].form.shape
        )
        for scalar in self.scalars:
            result = self._call(_scaling(shape), (result, scalar))
        if result >= 0:
            self._call(absorbing(array_form(shape), (0,)), (result,))
        return self.written

    def _across(self, end: int) -> int:
        """The far end of a wire, through any operands that pass it on."""
        end = self.partner[end]
        while jump := self.ends[end][0].jump:
            end = self.partner[end + jump]
            self.unmet -= 1
        return end

    def _call(self, plan: Plan, inputs: Sequence[int]) -> int:
        place = len(self.written)
        self.written.append((plan, tuple([value if value >= 0 else ~value - place for value in inputs])))
        return ~place

    def _take_leaves(self) -> None:
        # Nearly every word passes through this loop, so `_call` and `_across` are written out in it.
        ends, partner, unfed, fed, written = self.ends, self.partner, self.unfed, self.fed, self.written
        leaves = [first for first, count in enumerate(unfed) if count == 1]
        jumps = 0
        for first in leaves:
            port, inputs = ends[first]
            if not unfed[first]:
                vectors = [fed[first + offset] for offset in port.offsets]
                self.scalars.append(self._call(absorbing(port.form, ()), [*inputs, *vectors]))  # type: ignore[list-item]
                continue
            unfed[first], outlet = 0, first
            if port.is_vector:
                value = inputs[0]
            else:
                place = len(written)
                for offset in port.offsets:
                    vector = fed[first + offset]
                    if vector is None:
                        outlet += offset
                    else:
                        inputs += (vector if vector >= 0 else ~vector - place,)
                written.append((ends[outlet][0].plan, inputs))
                value = ~place
            end = partner[outlet]
            port = ends[end][0]
            while port.jump:
                jumps += 2
                end = partner[end + port.jump]
                port = ends[end][0]
            fed[end] = value
            end -= port.rank
            unfed[end] -= 1
            if unfed[end] == 1:
                leaves.append(end)
        self.unmet -= jumps

    def _take_rest(self, rest: list[int], sources: list[int]) -> int | None:
        """Contracts the pieces on cycles and from there to the output. A wire's name is its lesser end."""
        loose = [self._loose(first) for first in rest]
        across = {end: self._across(end) for own in loose for end in own}
        if len(rest) == 1 and len(across) == len(sources):
            return self._take_piece(rest[0], sources)
        wires = {end: min(end, other) for end, other in across.items()}
        result = None
        *earlier, last = blocks([tuple([wires[end] for end in own]) for own in loose], tuple(sources))
        if len(sources) > 1 and not set(sources).isdisjoint(last.inlets):
            return None
        for block in (*earlier, last) if last.operands else earlier:
            members = [rest[operand] for operand in block.operands]
            kept = sources if block is last else [] if block.outlet is None else [block.outlet]
            own = [end for first in members for end in self._loose(first)]
            outlets = [wire if wire in own else across[wire] for wire in kept]
            if len(members) == 1 and len(own) == len(kept):
                value = self._take_piece(members[0], outlets)
            else:
                value = self._take_cycle(members, wires, kept)
            if not kept:
                self.scalars.append(value)
            elif kept == sources:
                result = value
            else:
                self.fed[across[outlets[0]]] = value
        return result

    def _loose(self, first: int) -> list[int]:
        return [first + offset for offset in self.ends[first][0].offsets if self.fed[first + offset] is None]

    def _take_piece(self, first: int, outlets: Sequence[int]) -> int:
        """Contracts a piece with all the vectors that have reached it."""
        port, weights = self.ends[first]
        plan = absorbing(port.form, tuple([port.offsets.index(end - first) for end in outlets]))
        vectors = [self.fed[first + offset] for offset in port.offsets]
        return self._call(plan, [*weights, *[vector for vector in vectors if vector is not None]])

    def _take_cycle(self, members: list[int], wires: dict[int, int], kept: Sequence[int]) -> int:
        factors = [factor for first in members for factor in self._factors(first, wires)]
        number: dict[int, int] = {}
        indices = tuple(
            [tuple([number.setdefault(wire, len(number)) for wire in each.wires]) for each in factors]
        )
        form = network_form(
            tuple([each.form for each in factors]), indices, tuple([number[wire] for wire in kept])
        )
        return self._call(planned(form)[1], [value for each in factors for value in each.values])

    def _factors(self, first: int, wires: dict[int, int]) -> list[_Factor]:
        """A piece on a cycle, with the vectors that have reached it.

        If no structure is lost, it takes them in and becomes an array, so that few cycles differ in form.
        """
        port, weights = self.ends[first]
        form, own = port.form, [first + offset for offset in port.offsets]
        loose = sorted((form.output[axis], end) for axis, end in enumerate(own) if self.fed[end] is None)
        is_spider = any(form.output.count(index) > 1 for index, _ in loose)
        if not is_spider and (len(loose) < len(own) if is_array(form) else len(loose) <= 2):
            value = self._take_piece(first, [end for _, end in loose])
            shape = self.written[-1][0].shape
            return [_Factor(array_form(shape), tuple([wires[end] for _, end in loose]), (value,))]
        names = tuple([wires[end] if self.fed[end] is None else ~end for end in own])
        factors = [_Factor(form, names, weights)]
        for end, size in zip(own, form.shape, strict=True):
            if (vector := self.fed[end]) is not None:
                factors.append(_Factor(array_form((size,)), (~end,), (vector,)))
        return factors


@lru_cache(256)
def _scaling(shape: Shape) -> Plan:
    axes = tuple(range(len(shape)))
    return planned(network_form((array_form(shape), array_form(())), (axes, ()), axes))[1]
