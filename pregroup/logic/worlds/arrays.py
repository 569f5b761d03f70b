"""Arrays over the variables of a formula, and truth values kept as products of them."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from contraction import MemoryLimitError, Network, Program
from contraction.network import Indices, Shape
from contraction.planning.plan import Plan
from pregroup.logic.terms.ontology import COMPARISONS

# Under 2**24, so a count along one axis is exact in float32.
BLOCK_CELLS = 2**23
_COUNTED = np.dtype(np.float32)


class Array(NamedTuple):
    """Values over some variables, which are numbered from the outermost and kept in that order."""

    axes: tuple[int, ...]
    values: NDArray[Any]

    def over(self, axes: Sequence[int]) -> NDArray[Any]:
        """The values, shaped to broadcast over more variables."""
        if len(axes) == len(self.axes) or not self.axes:
            return self.values
        return self.values[(*(slice(None) if axis in self.axes else None for axis in axes), ...)]


class TooLargeError(Exception):
    """An array would not fit in a block, so the binder of `axis` must take its values in `pieces`."""

    def __init__(self, sizes: dict[int, int], cells: float) -> None:
        self.axis = min(axis for axis, size in sizes.items() if size > 1)
        # The other axes often narrow along with this one, hence the root.
        self.pieces = int(min(sizes[self.axis], 1 + max(1, (cells / BLOCK_CELLS) ** 0.5)))


def scalar(value: Any) -> Array:
    return Array((), np.array(value))


def sizes_of(arrays: Iterable[Array]) -> dict[int, int]:
    sizes: dict[int, int] = {}
    for axes, values in arrays:
        sizes.update(zip(axes, values.shape, strict=True))
    return dict(sorted(sizes.items()))


def _is_exact(*arrays: Array) -> bool:
    """Whether any array holds Python's numbers, and not the machine's."""
    return "O" in [array.values.dtype.kind for array in arrays]


class Truth(NamedTuple):
    """Where all of `factors` hold, but not all of `excluded` (if there are any)."""

    factors: tuple[Array, ...] = ()
    excluded: tuple[Array, ...] = ()


@lru_cache(maxsize=1024)
def _plan(axes: tuple[Indices, ...], shapes: tuple[Shape, ...], output: Indices) -> Plan:
    """The plan of a count, made from shapes alone, so that the cache keeps no arrays."""
    operands = tuple(np.broadcast_to(np.zeros((), _COUNTED), shape) for shape in shapes)
    return Program(Network(operands, axes, output), memory_limit=64 * BLOCK_CELLS).plan


class Algebra:
    """Operations on arrays that stay within a block, and that count the cells they touch."""

    def __init__(self) -> None:
        self.cells = 0.0

    @staticmethod
    def fits(cells: int) -> bool:
        return cells <= BLOCK_CELLS

    def reserve(self, sizes: dict[int, int], cost: int = 1) -> None:
        cells = prod(sizes.values())
        if cells > BLOCK_CELLS:
            raise TooLargeError(sizes, min(cells, 2**200))
        self.cells += cells * cost

    def apply(self, function: Callable[..., Any], *arrays: Array) -> Array:
        sizes = sizes_of(arrays)
        self.reserve(sizes, 2_000 if _is_exact(*arrays) else 1)
        axes = tuple(sizes)
        result = function(*[array.over(axes) for array in arrays])
        # NumPy unwraps a result without axes, and a large integer must not be wrapped as a machine's.
        return Array(axes, np.asarray(result, object if type(result) is int else None))

    def product(self, factors: Sequence[Array]) -> Array:
        result = factors[0] if factors else scalar(True)
        for factor in factors[1:]:
            result = self.apply(np.logical_and, result, factor)
        return result

    def flattened(self, truth: Truth) -> tuple[Array, ...]:
        """The truth value as a plain product."""
        if not truth.excluded:
            return truth.factors
        return (*truth.factors, self.apply(np.logical_not, self.product(truth.excluded)))

    def both(self, truths: Sequence[Truth]) -> Truth:
        if len(truths) < 2:
            return truths[0] if truths else Truth()
        # Only one negated product can stay unbuilt, so that is the one over most variables.
        *others, widest = sorted(truths, key=lambda t: len(sizes_of(t.excluded)) if t.excluded else -1)
        factors = [factor for other in others for factor in self.flattened(other)]
        return Truth((*factors, *widest.factors), widest.excluded)

    def negate(self, truth: Truth) -> Truth:
        if truth.excluded and not truth.factors:
            return Truth(truth.excluded)
        negated = Truth((), self.flattened(truth) or (scalar(True),))
        if len(sizes_of(negated.excluded)) == max(len(factor.axes) for factor in negated.excluded):
            return Truth(self.flattened(negated))
        return negated

    def count(self, factors: Sequence[Array], axis: int, size: int) -> Array:
        """For how many of the `size` values of one variable all the factors hold: one contraction."""
        if len(factors) == 1 and factors[0].axes == (axis,):
            return scalar(np.count_nonzero(factors[0].values))
        merged: dict[tuple[int, ...], NDArray[Any]] = {}
        for axes, values in factors:
            # A restrictor that its variable's range was narrowed to is true throughout.
            if axes != (axis,) or not values.all():
                merged[axes] = merged[axes] & values if axes in merged else values
        sizes = sizes_of(factors)
        repeats = 1 if any(axis in axes for axes in merged) else size
        output = {other: length for other, length in sizes.items() if other != axis}
        self.reserve(output)
        if not merged:
            return scalar(repeats)
        try:
            plan = _plan(tuple(merged), tuple([values.shape for values in merged.values()]), tuple(output))
        except MemoryLimitError:
            raise TooLargeError(sizes, BLOCK_CELLS) from None
        self.cells += plan.flops / 100
        operands = [np.asarray(values, _COUNTED) for values in merged.values()]
        counts = np.asarray(plan.evaluate(operands, _COUNTED), np.int64)
        return Array(tuple(output), counts if repeats == 1 else np.asarray(counts * repeats))

    def compare(self, left: Array, comparison: str, right: Array) -> Array:
        """An exact comparison, which is false where either side is undefined."""
        test = COMPARISONS[comparison]
        if not _is_exact(left, right):
            return self.apply(test, left, right)
        # Fractions are slow, so each is compared once, to rank it, and the ranks are compared instead.
        self.cells += 2_000 * (left.values.size + right.values.size)
        sides = [side.values.reshape(-1).tolist() for side in (left, right)]
        rank: dict[Any, float] = {v: n for n, v in enumerate(sorted({*sides[0], *sides[1]} - {None}))}
        rank[None] = np.nan
        ranked = [
            Array(side.axes, np.array([rank[value] for value in values]).reshape(side.values.shape))
            for side, values in zip((left, right), sides, strict=True)
        ]
        return self.apply(test, *ranked)

    def operate(self, operator: Callable[[Fraction, Fraction], Any], left: Array, right: Array) -> Array:
        """Exact arithmetic, in which None is undefined."""

        def defined(a: Any, b: Any) -> Fraction | None:
            result = None if a is None or b is None else operator(Fraction(a), Fraction(b))
            too_long = result and max(result.numerator.bit_length(), result.denominator.bit_length()) > 8192
            return None if too_long else result

        exact = [Array(side.axes, side.values.astype(object)) for side in (left, right)]
        return self.apply(lambda a, b: np.array(np.frompyfunc(defined, 2, 1)(a, b), object), *exact)

    def compare_ratio(self, part: Array, comparison: str, bound: Array, whole: Array) -> Array:
        """Whether `part` compares so with `bound` times `whole`, without dividing or rounding."""
        ratio = bound.values.item() if not bound.axes else None
        if ratio is not None and not _is_exact(part, whole):
            test, (above, below) = COMPARISONS[comparison], ratio.as_integer_ratio()
            if max(abs(above), below) < 2**31:
                if whole.axes:
                    return self.apply(lambda a, b: test(a * below, b * above), part, whole)
                counts = part.values if below == 1 else part.values * below
                return Array(part.axes, np.asarray(test(counts, whole.values.item() * above)))
        return self.compare(part, comparison, self.operate(Fraction.__mul__, bound, whole))
