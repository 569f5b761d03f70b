"""The calls for what is left of a network once its leaves are in: cycles, scalars, and several outputs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from contraction.network import Indices, Shape
from contraction.planning.blocks import blocks
from contraction.planning.ends import Ends
from contraction.planning.form import Form, array_form, network_form
from contraction.planning.loops import CLOSED, NOTHING, RESULT, START
from contraction.planning.pieces import absorbing, is_array
from contraction.planning.plan import Plan
from contraction.planning.planner import planned

Call: TypeAlias = tuple[Plan, Sequence[int]]


class _Piece(NamedTuple):
    form: Form
    ends: list[int]
    weights: list[int]


class _Factor(NamedTuple):
    form: Form
    wires: Indices
    values: Sequence[int]


class Remainder:
    """One row. Its calls go in `written`, and are numbered from `first_call`.

    `result` begins as the vector that a leaf has sent to the output, or NOTHING.
    """

    def __init__(self, ends: Ends, row: int, first_call: int) -> None:
        start, stop, outputs, result = ends.rows[row, START : RESULT + 1].tolist()
        self.written: list[Call] = []
        self.result = result
        self._outputs, self._first_call = outputs, first_call
        self._fed, self._across = ends.fed.data, ends.across.data
        self._scalars: list[int] = []
        self._rest: list[_Piece] = []
        self._shape: Shape = ()
        unfed = ends.unfed.data
        for end in range(start, stop):
            if outputs == 1 and self._across[end] < 0 and not (port := ends.port(end)).jump:
                self._shape = (port.form.shape[port.axis],)
            if unfed[end]:
                port = ends.port(end)
                piece = _Piece(port.form, [end + offset for offset in port.offsets], ends.weights_at(end))
                if unfed[end] == CLOSED:
                    self._scalars.append(self._take_piece(piece, ()))
                else:
                    self._rest.append(piece)

    def take(self) -> bool:
        """Writes the calls, unless the row is an outer product, which is better planned whole."""
        if self._outputs > 1 and self.result != NOTHING:
            return False
        if self._rest and not self._take_rest():
            return False
        if not self._outputs:
            self.result = self._scalars.pop()
        elif self._outputs > 1:
            self._shape = self.written[~self.result - self._first_call][0].shape
        for scalar in self._scalars:
            self.result = self._call(_scaling(self._shape), (self.result, scalar))
        return True

    def _call(self, plan: Plan, inputs: Sequence[int]) -> int:
        self.written.append((plan, inputs))
        return ~(self._first_call + len(self.written) - 1)

    def _loose(self, piece: _Piece) -> list[int]:
        return [end for end in piece.ends if self._fed[end] == NOTHING]

    def _take_rest(self) -> bool:
        """Contracts the pieces on cycles and from there to the output. A wire's name is its lesser end."""
        rest, across = self._rest, self._across
        loose = [self._loose(piece) for piece in rest]
        wires = {end: end if across[end] < 0 else min(end, across[end]) for own in loose for end in own}
        sources = sorted([end for end in wires if across[end] < 0], key=lambda end: ~across[end])
        *earlier, last = blocks([tuple([wires[end] for end in own]) for own in loose], tuple(sources))
        if len(sources) > 1 and not set(sources).isdisjoint(last.inlets):
            return False
        for block in (*earlier, last) if last.operands else earlier:
            members = [rest[operand] for operand in block.operands]
            kept = sources if block is last else [] if block.outlet is None else [block.outlet]
            own = [end for piece in members for end in self._loose(piece)]
            outlets = [wire if wire in own else across[wire] for wire in kept]
            if len(members) == 1 and len(own) == len(kept):
                value = self._take_piece(members[0], outlets)
            else:
                value = self._take_cycle(members, wires, kept)
            if not kept:
                self._scalars.append(value)
            elif kept == sources:
                self.result = value
            else:
                self._fed[across[outlets[0]]] = value
        return True

    def _take_piece(self, piece: _Piece, outlets: Sequence[int]) -> int:
        """Contracts a piece with all the vectors that have reached it."""
        plan = absorbing(piece.form, tuple(map(piece.ends.index, outlets)))
        vectors = [self._fed[end] for end in piece.ends]
        return self._call(plan, [*piece.weights, *[vector for vector in vectors if vector != NOTHING]])

    def _take_cycle(self, members: list[_Piece], wires: dict[int, int], kept: Sequence[int]) -> int:
        factors = [factor for piece in members for factor in self._factors(piece, wires)]
        number: dict[int, int] = {}
        indices = tuple(
            [tuple([number.setdefault(wire, len(number)) for wire in each.wires]) for each in factors]
        )
        form = network_form(
            tuple([each.form for each in factors]), indices, tuple([number[wire] for wire in kept])
        )
        return self._call(planned(form)[1], [value for each in factors for value in each.values])

    def _factors(self, piece: _Piece, wires: dict[int, int]) -> list[_Factor]:
        """A piece on a cycle, with the vectors that have reached it.

        If no structure is lost, it takes them in and becomes an array, so that few cycles differ in form.
        """
        (form, own, weights), fed = piece, self._fed
        loose = sorted((form.output[axis], end) for axis, end in enumerate(own) if fed[end] == NOTHING)
        is_spider = any(form.output.count(index) > 1 for index, _ in loose)
        if not is_spider and (len(loose) < len(own) if is_array(form) else len(loose) <= 2):
            value = self._take_piece(piece, [end for _, end in loose])
            shape = self.written[-1][0].shape
            return [_Factor(array_form(shape), tuple([wires[end] for _, end in loose]), (value,))]
        names = tuple([wires[end] if fed[end] == NOTHING else ~end for end in own])
        factors = [_Factor(form, names, weights)]
        for end, size in zip(own, form.shape, strict=True):
            if fed[end] != NOTHING:
                factors.append(_Factor(array_form((size,)), (~end,), (fed[end],)))
        return factors


@lru_cache(256)
def _scaling(shape: Shape) -> Plan:
    axes = tuple(range(len(shape)))
    return planned(network_form((array_form(shape), array_form(())), (axes, ()), axes))[1]
