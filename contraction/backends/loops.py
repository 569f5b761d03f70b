"""An einsum of two arrays in C order, as the nest of loops that the native kernel does best.

The kernel does `c[m, n] = Σₖ a[m, k, n] · b[m, k, n]` over strided memory. An instruction's code says which
strides are zero or one, and so how it is vectorised. Any further loops are unrolled outside it.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple, TypeAlias

SPREAD = 0  # Along n, a is constant, and b and c are contiguous.
PRODUCT = 1  # Along n, all three are contiguous.
DOT = 2  # There is no n, and a and b are contiguous along k.
STRIDED = 3  # There is no n.
ADD = 4  # c[n] = a[n] + b[n]

# An instruction is a row of integers: its code, n, and whether it adds to c; a reference and an offset for
# each of a, b and c; and the loops m and k.
COLUMNS = 17

LINE = 64  # The bytes in a vector, and in a cache line.

Axes: TypeAlias = tuple[str, str, str]  # The letters of the two operands and the result.
Lengths: TypeAlias = tuple[tuple[str, int], ...]


class Loop(NamedTuple):
    """A loop's length, and the bytes by which it moves a, b and c."""

    size: int = 1
    a: int = 0
    b: int = 0
    c: int = 0


class Nest(NamedTuple):
    """`is_swapped` says that a is the second operand. `cost` is a rough count of cycles."""

    code: int
    is_swapped: bool
    outer_kept: list[Loop]
    outer_summed: list[Loop]
    m: Loop
    k: Loop
    n: int
    cost: int


@lru_cache(4096)
def best_axes(stored: Axes, lengths: Lengths, itemsize: int) -> Axes:
    """The order of axes to work in. Where it is not the stored one, that array is copied."""
    direct = nest_of(stored, lengths, itemsize)
    if direct.code != STRIDED and not direct.outer_kept and not direct.outer_summed:
        return stored
    sizes = dict(lengths)
    small, large = sorted(stored[:2], key=lambda axes: prod([sizes[index] for index in axes]))
    # Everything follows the order of the large operand, with the small one's own indices first or last.
    own = "".join(index for index in small if index not in large)
    orders = [own + large, large + own]

    def cost(working: Axes) -> int:
        moves = (stored[0], working[0]), (stored[1], working[1]), (working[2], stored[2])
        copies = [("", source, target) for source, target in moves if source != target]
        return sum(nest_of(axes, lengths, itemsize).cost for axes in (working, *copies))

    options = [
        dict.fromkeys([axes, *["".join(sorted(set(axes), key=order.index)) for order in orders]])
        for axes in stored
    ]
    return min(product(*options), key=cost)  # type: ignore[arg-type, return-value]


@lru_cache(4096)
def nest_of(axes: Axes, lengths: Lengths, itemsize: int) -> Nest:
    sizes = dict(lengths)
    a, b, c = (_strides(own, sizes, itemsize) for own in axes)
    # Vectors run along the result's last axis, so b is the operand that has it.
    last = next((index for index in reversed(axes[2]) if sizes[index] > 1), None)
    is_swapped = last in a and last not in b
    if is_swapped:
        a, b = b, a
    indices = [index for index in dict.fromkeys(axes[2] + axes[1] + axes[0]) if sizes[index] > 1]
    loops = _fused(
        [Loop(sizes[index], a.get(index, 0), b.get(index, 0), c.get(index, 0)) for index in indices]
    )
    kept = [loop for loop in loops if loop.c]
    summed = sorted(
        (loop for loop in loops if not loop.c), key=lambda loop: (loop.a == loop.b == itemsize, loop.size)
    )
    k = summed.pop() if summed else Loop()
    if kept and kept[-1].b == itemsize and kept[-1].a in (0, itemsize):
        code, n = PRODUCT if kept[-1].a else SPREAD, kept.pop().size
        row = -(-n * itemsize // LINE) * (k.size + 1)
    elif k.a == k.b == itemsize:
        code, n, row = DOT, 1, -(-k.size * itemsize // LINE) + 4
    else:
        code, n, row = STRIDED, 1, 2 * k.size + 2
    kept.sort(key=lambda loop: loop.size)
    m = kept.pop() if kept else Loop()
    cost = prod([loop.size for loop in kept + summed]) * (30 + m.size * row)
    return Nest(code, is_swapped, kept, summed, m, k, n, cost)


def _strides(axes: str, sizes: dict[str, int], itemsize: int) -> dict[str, int]:
    strides = dict.fromkeys(axes, 0)
    stride = itemsize
    for index in reversed(axes):
        strides[index] += stride
        stride *= sizes[index]
    return strides


def _fused(loops: list[Loop]) -> list[Loop]:
    """Joins neighbouring loops that walk through memory as one."""
    fused: list[Loop] = []
    for loop in loops:
        if fused and fused[-1][1:] == tuple([stride * loop.size for stride in loop[1:]]):
            loop = loop._replace(size=loop.size * fused.pop().size)
        fused.append(loop)
    return fused
