"""Lowers one step, of any plan, to the kernel's instructions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple, TypeVar

from contraction.backends.loops import ADD, LINE, Axes, Lengths, Loop, best_axes, nest_of
from contraction.network import Array, Shape

TILE = 16 * 1024  # So many bytes of a large array serve every call in a run before the next are read.
FEWEST_TERMS = (
    8  # In a tile. Each is a stream through memory, and with fewer the result is written more often.
)
MOST_PER_STEP = 20_000

Size = TypeVar("Size", int, Array)


class Place(NamedTuple):
    """`offset` bytes past a reference."""

    reference: int
    offset: int = 0


class Instruction(NamedTuple):
    """A row of `loops.COLUMNS`, in three parts."""

    head: tuple[int, int, bool]
    places: Sequence[Place]
    loops: tuple[int, ...]


class Unsuited(Exception):
    """A step of too many instructions."""


# The references of a step: its two inputs, its result, the number 1, and space for transposed copies.
_FIRST, _SECOND, _RESULT, _ONE, _SPARE = map(Place, range(5))


def aligned(size: Size) -> Size:
    return -(-size // LINE) * LINE


@lru_cache(1024)
def step_instructions(
    equation: str, shapes: tuple[Shape, ...], adds: bool, itemsize: int
) -> tuple[list[Instruction], int]:
    """The instructions, and their spare bytes. With `adds` the result is added to what is there.

    They work on transposed copies of the operands or the result, where that lets the loops be vectors.
    """
    inputs, output = equation.split("->")
    if "+" in inputs:
        return [Instruction((ADD, prod(shapes[0]), False), (_FIRST, _SECOND, _RESULT), Loop() + Loop())], 0
    first, _, second = inputs.partition(",")
    sizes = dict(zip(first + second, sum(shapes, ()), strict=True))
    lengths, stored = tuple(sizes.items()), (first, second, output)
    working = best_axes(stored, lengths, itemsize)
    given = [_FIRST, _SECOND if len(shapes) == 2 else _ONE, _RESULT]
    places, spare = list(given), 0
    for k, axes in enumerate(working):
        if axes != stored[k]:
            places[k] = _SPARE._replace(offset=spare)
            spare += aligned(prod([sizes[index] for index in axes]) * itemsize)
    nests = [
        ((_ONE, given[k], places[k]), ("", stored[k], working[k]), False)
        for k in (0, 1)
        if places[k] != given[k]
    ]
    nests.append(((places[0], places[1], places[2]), working, adds and places[2] == _RESULT))
    if places[2] != _RESULT:
        nests.append(((_ONE, places[2], _RESULT), ("", working[2], output), adds))
    return [each for nest in nests for each in _unrolled(*nest, lengths, itemsize)], spare


def _unrolled(
    places: Sequence[Place], axes: Axes, adds: bool, lengths: Lengths, itemsize: int
) -> list[Instruction]:
    nest, instructions = nest_of(axes, lengths, itemsize), []
    if nest.is_swapped:
        places = places[1], places[0], places[2]
    outer = nest.outer_kept + nest.outer_summed
    for counters in product(*[range(loop.size) for loop in outer]):
        moved = places
        for counter, loop in zip(counters, outer, strict=True):
            moved = _moved(moved, loop, counter)
        has_begun = adds or any(counters[len(nest.outer_kept) :])
        for tile, m, k, continues in _tiles(moved, nest.m, nest.k, nest.n * itemsize):
            instructions.append(Instruction((nest.code, nest.n, continues or has_begun), tile, m + k))
        if len(instructions) > MOST_PER_STEP:
            raise Unsuited
    return instructions


def _moved(places: Sequence[Place], loop: Loop, count: int) -> list[Place]:
    return [
        Place(place.reference, place.offset + count * stride)
        for place, stride in zip(places, loop[1:], strict=True)
    ]


def _tiles(
    places: Sequence[Place], m: Loop, k: Loop, width: int
) -> Iterator[tuple[Sequence[Place], Loop, Loop, bool]]:
    """Cuts the loops m and k so that each part reads about a tile of b. Later parts of k add to c."""
    terms = min(k.size, max(TILE // width, FEWEST_TERMS)) if k.b else k.size
    rows = max(TILE // (terms * width) // 4 * 4, 1 if width >= 4 * LINE else 4) if m.b else m.size
    for row in range(0, m.size, rows):
        for term in range(0, k.size, terms):
            yield (
                _moved(_moved(places, m, row), k, term),
                m._replace(size=min(rows, m.size - row)),
                k._replace(size=min(terms, k.size - term)),
                term > 0,
            )
