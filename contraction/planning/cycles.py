"""The calls for what is left of a costly network once its leaves are in, with a search for their order."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from contraction.planning.ends import Ends
from contraction.planning.form import Form, array_form, network_form
from contraction.planning.loops import NOTHING, START, WIDTH
from contraction.planning.pieces import absorbing, is_array
from contraction.planning.plan import Plan
from contraction.planning.planner import CACHED_PLANS, planned

Call: TypeAlias = tuple[Plan, Sequence[int]]


class _Piece(NamedTuple):
    form: Form
    ends: list[int]
    weights: list[int]


class _Factor(NamedTuple):
    form: Form
    wires: Sequence[int]
    values: Sequence[int]


class Remainder:
    """One row. Its calls go in `written`, and are numbered from `first_call`."""

    def __init__(self, ends: Ends, row: int, first_call: int) -> None:
        start, stop, self._outputs, self._result, self._width = ends.rows[row, START : WIDTH + 1].tolist()
        self.written: list[Call] = []
        self._first_call, self._fed, self._across = first_call, ends.fed.data, ends.across.data
        self._pieces: dict[int, _Piece] = {}
        for first in ends.unfed[start:stop].nonzero()[0].tolist():
            port = ends.port(first := start + first)
            self._pieces[first] = _Piece(
                port.form, [first + each for each in port.offsets], ends.weights_at(first)
            )

    def take(self) -> int | None:
        """Writes the calls and gives their result, unless the row is an outer product."""
        pieces, across = self._pieces, self._across
        holder = {end: first for first, piece in pieces.items() for end in self._loose(piece)}
        kept = sorted([end for end in holder if across[end] < 0], key=lambda end: ~across[end])
        if len(kept) < self._outputs:
            if self._outputs > 1:
                return None
            scalar = self._contract([])
            return self._call(_scaling(self._width), (self._result, scalar))
        # Pieces on the way from the cycles to the output wait, and then each takes in one more vector.
        waiting = []
        while len(kept) == 1 and len(loose := self._loose(pieces[holder[kept[0]]])) == 2:
            inlet = sum(loose) - kept[0]
            waiting.append((pieces.pop(holder[inlet]), inlet, kept))
            kept = [across[inlet]]
        value = self._contract(kept)
        for piece, inlet, kept in reversed(waiting):
            self._fed[inlet] = value
            value = self._take_piece(piece, kept)
        return value

    def _call(self, plan: Plan, inputs: Sequence[int]) -> int:
        self.written.append((plan, inputs))
        return ~(self._first_call + len(self.written) - 1)

    def _loose(self, piece: _Piece) -> list[int]:
        return [end for end in piece.ends if self._fed[end] == NOTHING]

    def _take_piece(self, piece: _Piece, outlets: Sequence[int]) -> int:
        """Contracts a piece with all the vectors that have reached it."""
        plan = absorbing(piece.form, tuple(map(piece.ends.index, outlets)))
        vectors = [self._fed[end] for end in piece.ends]
        return self._call(plan, [*piece.weights, *[vector for vector in vectors if vector != NOTHING]])

    def _contract(self, kept: list[int]) -> int:
        """Contracts all the pieces that are left. A wire's name is its lesser end."""
        pieces, across = self._pieces.values(), self._across
        if len(pieces) == 1 and len(self._loose(piece := next(iter(pieces)))) == len(kept):
            return self._take_piece(piece, kept)
        factors = [factor for piece in pieces for factor in self._factors(piece)]
        number: dict[int, int] = {}
        named = [
            [end if end < 0 or end in kept else min(end, across[end]) for end in each.wires]
            for each in factors
        ]
        indices = tuple([tuple([number.setdefault(wire, len(number)) for wire in own]) for own in named])
        form = network_form(
            tuple([each.form for each in factors]), indices, tuple(map(number.__getitem__, kept))
        )
        return self._call(planned(form)[1], [value for each in factors for value in each.values])

    def _factors(self, piece: _Piece) -> list[_Factor]:
        """A piece, with the vectors that have reached it.

        If no structure is lost, it takes them in and becomes an array, so that few cycles differ in form.
        """
        (form, own, weights), fed = piece, self._fed
        if (axes := _as_array(form, *[fed[end] == NOTHING for end in own])) is not None:
            value = self._take_piece(piece, ends := [own[axis] for axis in axes])
            return [_Factor(array_form(self.written[-1][0].shape), ends, (value,))]
        factors = [_Factor(form, [end if fed[end] == NOTHING else ~end for end in own], weights)]
        for end, size in zip(own, form.shape, strict=True):
            if fed[end] != NOTHING:
                factors.append(_Factor(array_form((size,)), (~end,), (fed[end],)))
        return factors


@lru_cache(4 * CACHED_PLANS)
def _as_array(form: Form, *is_loose: bool) -> list[int] | None:
    """A piece's loose axes, in the order of the array that it had better become, or None if there is none."""
    loose = sorted([axis for axis, kept in enumerate(is_loose) if kept], key=form.output.__getitem__)
    is_spider = any(form.output.count(form.output[axis]) > 1 for axis in loose)
    return loose if not is_spider and (not all(is_loose) if is_array(form) else len(loose) <= 2) else None


@lru_cache(256)
def _scaling(width: int) -> Plan:
    return planned(network_form((array_form((width,)), array_form(())), ((0,), ()), (0,)))[1]
