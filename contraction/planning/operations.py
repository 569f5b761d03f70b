"""One step of a plan as a call of NumPy that stays on BLAS, and the memory that the call needs."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import permutations
from math import prod
from typing import Any, NamedTuple

import numpy as np

from contraction.network import Array, Shape


class Operation(NamedTuple):
    """`spare` counts the numbers that `apply` holds beside its inputs and its result."""

    apply: Callable[..., Any]
    spare: int = 0


@lru_cache(4096)
def operation(equation: str, shapes: tuple[Shape, ...]) -> Operation:
    """How to do a step. The result is always new, and in C order."""
    inputs, output = equation.split("->")
    if "+" in inputs:
        return Operation(operator.add)
    if len(shapes) == 1 and set(inputs) == set(output):
        # With nothing to sum, einsum gives a view.
        return Operation(lambda array: np.array(np.einsum(equation, array), _dtype_of(array), order="C"))
    if len(shapes) == 1:
        return Operation(partial(np.einsum, equation, order="C"))
    left, right = inputs.split(",")
    if {left, right} <= {output, ""}:
        return Operation(operator.mul)
    sizes = dict(zip(left + right, shapes[0] + shapes[1], strict=True))
    summed = "".join(index for index in left if index not in output)
    is_regular = len(set(left + right)) + len(set(left) & set(right)) == len(left + right) and all(
        (index in left and index in right) for index in left + right if index not in output
    )
    if is_regular and summed and right == summed and left.replace(summed, "") == output:
        before, _, after = left.partition(summed)
        return Operation(_absorption(before, after, summed, sizes))
    # Unless both sides bring indices of their own, einsum's single pass is as good as BLAS.
    if not (is_regular and summed and set(left) - set(right) and set(right) - set(left)):
        return Operation(partial(np.einsum, equation, order="C"))
    return _matrix_product(left, right, output, summed, sizes)


def _dtype_of(value: Any) -> Any:
    # A step over objects returns a bare object in place of an array with no axes.
    return getattr(value, "dtype", object)


def _absorption(before: str, after: str, summed: str, sizes: dict[str, int]) -> Callable[..., Any]:
    """Contracts the whole of the right operand with a run of the left one's axes."""
    if len(summed) == 1 and len(before) <= 1 and not after:
        return np.ndarray.dot
    if len(summed) == 1 and len(after) == 1 and not before:
        return lambda matrix, vector: vector.dot(matrix)
    rows, length, columns = (prod(sizes[index] for index in axes) for axes in (before, summed, after))
    shape = tuple(sizes[index] for index in before + after)
    if not shape:
        return lambda left, right: left.ravel().dot(right.ravel())
    if not after:
        return lambda left, right: left.reshape(rows, length).dot(right.ravel()).reshape(shape)
    return lambda left, right: np.matmul(right.ravel(), left.reshape(rows, length, columns)).reshape(shape)


def _matrix_product(left: str, right: str, output: str, summed: str, sizes: dict[str, int]) -> Operation:
    batch = "".join(index for index in output if index in left and index in right)
    rows = "".join(index for index in left if index not in right)
    columns = "".join(index for index in right if index not in left)
    before, run, after = left.partition(summed)
    if before and run and after and not batch and len(left) > len(right):
        return _product_within(before, after, right, output, summed, sizes)
    if output == batch + columns + rows:
        swapped = _matrix_product(right, left, output, summed, sizes)
        return Operation(lambda first, second: swapped.apply(second, first), swapped.spare)
    as_left, left_spare = _as_matrices(left, (batch, rows, summed), sizes)
    as_right, right_spare = _as_matrices(right, (batch, summed, columns), sizes)
    finish, copied = _reordering(batch + rows + columns, output, sizes)
    spare = max(left_spare + right_spare, copied)
    return Operation(lambda first, second: finish(np.matmul(as_left(first), as_right(second))), spare)


def _product_within(
    before: str, after: str, right: str, output: str, summed: str, sizes: dict[str, int]
) -> Operation:
    """Sums over axes in the middle of the left operand, which is read where it lies."""
    own = "".join(index for index in right if index not in summed)
    as_right, spare = _as_matrices(right, ("", own, summed), sizes)
    lengths = [prod(sizes[index] for index in axes) for axes in (before, summed, after)]
    finish, copied = _reordering(before + own + after, output, sizes)
    return Operation(
        lambda first, second: finish(np.matmul(as_right(second), first.reshape(lengths))), max(spare, copied)
    )


def _reordering(made: str, output: str, sizes: dict[str, int]) -> tuple[Callable[[Array], Array], int]:
    """Turns a matrix product into the result, and says how many numbers that copies."""
    shape, axes = [sizes[index] for index in made], [made.index(index) for index in output]
    return lambda product: np.ascontiguousarray(_view(product, shape, axes)), 0 if made == output else prod(
        shape
    )


def _as_matrices(
    axes: str, groups: tuple[str, str, str], sizes: dict[str, int]
) -> tuple[Callable[[Array], Array], int]:
    """Turns an operand into a stack of matrices: a view if BLAS can read one, else a copy of some size."""
    lengths = [prod(sizes[index] for index in group) for group in groups]
    for stored in permutations(range(3)):
        if stored[2] != 0 and "".join(groups[group] for group in stored) == axes:
            shape, back = [lengths[group] for group in stored], [stored.index(group) for group in range(3)]
            return partial(_view, shape=shape, axes=back), 0
    order = [axes.index(index) for index in "".join(groups)]
    return lambda array: np.ascontiguousarray(array.transpose(order)).reshape(lengths), prod(lengths)


def _view(array: Array, shape: list[int], axes: list[int]) -> Array:
    return array.reshape(shape).transpose(axes)
