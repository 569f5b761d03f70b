"""Lowers a plan to the instructions that the native kernel runs.

Every instruction is `c[m, n] = Σₖ a[m, k, n] · b[m, k, n]` over strided memory, or an addition. Its code
says which strides are zero or one, and so how it is vectorised. Arrays are in C order.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from contraction.network import Array, Shape
from contraction.plan import Constant, Plan
from contraction.planner import CACHED_PLANS

SPREAD = 0  # Along n, a is constant, and b and c are contiguous.
PRODUCT = 1  # Along n, all three are contiguous.
DOT = 2  # There is no n, and a and b are contiguous along k.
STRIDED = 3  # There is no n.
ADD = 4  # c[n] = a[n] + b[n]

LINE = 64  # bytes
TILE = 32 * 1024  # So many bytes of a large array serve every call in a run before the next are read.
MOST_PER_STEP = 20_000
ONE = Constant(())


class Place(NamedTuple):
    """`offset` bytes into one of a call's references: its inputs, result, constants, then scratch space."""

    reference: int
    offset: int = 0


class Loop(NamedTuple):
    """A loop's length, and the bytes by which it moves a, b and c."""

    size: int = 1
    a: int = 0
    b: int = 0
    c: int = 0


class Routine(NamedTuple):
    """A plan's instructions, a row each (see `_row`), and the bytes of scratch space that they need."""

    instructions: Array
    constants: tuple[Constant, ...]
    scratch: int


class _Unsuited(Exception):
    pass


def aligned(size: int) -> int:
    return -(-size // LINE) * LINE


@lru_cache(CACHED_PLANS)
def routine(plan: Plan, itemsize: int) -> Routine | None:
    """The plan's instructions, or None if it is better left to NumPy."""
    if any(0 in shape for shape in plan.shapes):
        return None
    try:
        return _Lowering(plan, itemsize).routine()
    except _Unsuited:
        return None


class _Lowering:
    def __init__(self, plan: Plan, itemsize: int) -> None:
        self.plan, self.itemsize = plan, itemsize
        self.constants = (*plan.constants, ONE)
        self.result = Place(len(plan.inputs))
        self.one = Place(len(plan.inputs) + len(self.constants))
        self.free: dict[int, list[Place]] = {}
        self.scratch = 0
        self.rows: list[tuple[int, ...]] = []

    def _take(self, shape: Shape) -> Place:
        size = aligned(prod(shape) * self.itemsize)
        if self.free.get(size):
            return self.free[size].pop()
        self.scratch += size
        return Place(self.one.reference + 1, self.scratch - size)

    def _release(self, place: Place, shape: Shape) -> None:
        if place.reference > self.one.reference:
            self.free.setdefault(aligned(prod(shape) * self.itemsize), []).append(place)

    def routine(self) -> Routine:
        plan = self.plan
        places = [Place(k) for k in range(self.one.reference) if k != self.result.reference]
        for step, dead in zip(plan.steps, plan.last_uses, strict=True):
            target = self.result if len(places) == len(plan.shapes) - 1 else self._take(step.shape)
            sources = [places[value] for value in step.inputs]
            if step.kind == "add":
                self.rows.append(_row(ADD, (*sources, target), Loop(), Loop(), prod(step.shape), False))
            else:
                inputs, output = step.equation.split("->")
                axes = inputs.split(",")
                lengths = [size for value in step.inputs for size in plan.shapes[value]]
                self._einsum(sources, axes, target, output, dict(zip("".join(axes), lengths, strict=True)))
            places.append(target)
            for value in dead:
                self._release(places[value], plan.shapes[value])
        return Routine(np.array(self.rows, np.int64), self.constants, self.scratch)

    def _einsum(
        self, sources: list[Place], axes: list[str], target: Place, output: str, sizes: dict[str, int]
    ) -> None:
        if len(sources) == 1:
            sources, axes = [*sources, self.one], [*axes, ""]
        # Vectors run along the result's last axis, so b is the operand that has it.
        last = next((index for index in reversed(output) if sizes[index] > 1), "?")
        if last not in axes[1]:
            sources, axes = sources[::-1], axes[::-1]
        is_reused = any(index in output and index not in axes[1] for index in axes[0])
        if is_reused and last not in axes[0] and self._strides(axes[1], sizes).get(last, 0) > self.itemsize:
            turned = "".join(dict.fromkeys(axes[1].replace(last, "") + last))
            shape = tuple([sizes[index] for index in turned])
            copy = self._take(shape)
            self._nest((self.one, sources[1], copy), ("", axes[1], turned), sizes)
            self._nest((sources[0], copy, target), (axes[0], turned, output), sizes)
            self._release(copy, shape)
        else:
            self._nest((*sources, target), (*axes, output), sizes)

    def _strides(self, axes: str, sizes: dict[str, int]) -> dict[str, int]:
        strides = dict.fromkeys(axes, 0)
        stride = self.itemsize
        for index in reversed(axes):
            strides[index] += stride
            stride *= sizes[index]
        return strides

    def _nest(self, places: Sequence[Place], axes: Sequence[str], sizes: dict[str, int]) -> None:
        """Writes the instructions of one nest of loops: up to three loops inside each, the rest unrolled."""
        item = self.itemsize
        strides = [self._strides(own, sizes) for own in axes]
        indices = [index for index in dict.fromkeys(axes[2] + axes[1] + axes[0]) if sizes[index] > 1]
        loops = _fused([Loop(sizes[index], *[own.get(index, 0) for own in strides]) for index in indices])
        kept = [loop for loop in loops if loop.c]
        summed = sorted(
            (loop for loop in loops if not loop.c), key=lambda loop: (loop.a == loop.b == item, loop.size)
        )
        k = summed.pop() if summed else Loop()
        if kept and kept[-1].b == item and kept[-1].a in (0, item):
            code, n = PRODUCT if kept[-1].a else SPREAD, kept.pop().size
        else:
            code, n = DOT if k.a == k.b == item else STRIDED, 1
        kept.sort(key=lambda loop: loop.size)
        m = kept.pop() if kept else Loop()
        outer = kept + summed
        written = len(self.rows)
        for counters in product(*[range(loop.size) for loop in outer]):
            moved = places
            for counter, loop in zip(counters, outer, strict=True):
                moved = _moved(moved, loop, counter)
            for tile, rows, terms, adds in _tiles(moved, m, k, n * item):
                self.rows.append(_row(code, tile, rows, terms, n, adds or any(counters[len(kept) :])))
            if len(self.rows) - written > MOST_PER_STEP:
                raise _Unsuited


def _fused(loops: list[Loop]) -> list[Loop]:
    """Joins neighbouring loops that walk through memory as one."""
    fused: list[Loop] = []
    for loop in loops:
        if fused and fused[-1][1:] == tuple([stride * loop.size for stride in loop[1:]]):
            loop = loop._replace(size=loop.size * fused.pop().size)
        fused.append(loop)
    return fused


def _moved(places: Sequence[Place], loop: Loop, count: int) -> list[Place]:
    return [
        Place(place.reference, place.offset + count * stride)
        for place, stride in zip(places, loop[1:], strict=True)
    ]


def _tiles(
    places: Sequence[Place], m: Loop, k: Loop, width: int
) -> Iterator[tuple[Sequence[Place], Loop, Loop, bool]]:
    """Cuts the loops m and k so that each part reads about a tile of b. Later parts of k add to c."""
    terms = min(k.size, max(TILE // width, 8)) if k.b else k.size
    rows = max(TILE // (terms * width) // 4 * 4, 1 if width >= 4 * LINE else 4) if m.b else m.size
    for row in range(0, m.size, rows):
        for term in range(0, k.size, terms):
            yield (
                _moved(_moved(places, m, row), k, term),
                m._replace(size=min(rows, m.size - row)),
                k._replace(size=min(terms, k.size - term)),
                term > 0,
            )


def _row(code: int, places: Sequence[Place], m: Loop, k: Loop, n: int, adds: bool) -> tuple[int, ...]:
    a, b, c = places
    return (code, *a, *b, *c, *m, k.size, k.a, k.b, n, adds)
