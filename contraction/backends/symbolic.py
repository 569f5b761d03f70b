"""The SymPy back end: a network as an indexed sum, exact evaluation, and a plan's cost as a polynomial."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from math import prod
from numbers import Rational
from typing import Any, TypeAlias

import numpy as np
import sympy
from scipy.cluster.hierarchy import DisjointSet

from contraction.errors import ContractionError
from contraction.network import Array, Operand
from contraction.planning.form import Form, describe, leaves, network_form
from contraction.program import Program, check_shapes

# Each is about half a minute of SymPy's time.
EXACT_FLOPS = 5_000_000
SYMBOLIC_FLOPS = 200_000

# For each array, the size of each axis: a symbol or a number.
Shapes: TypeAlias = Sequence[tuple[Any, ...]]
_LETTERS = "ijklmpqruvwabcdefgh"


def bases(operand: Operand, symbol: Callable[[str], Any] = sympy.Symbol) -> list[Any]:
    """An IndexedBase for each use of an array. Different arrays of one name are numbered."""
    uses = list(leaves(operand, within_sums=True))
    names = {id(array): name or "T" for array, name in reversed(uses)}
    shared, taken = Counter(names.values()), set(names.values())
    found = {}
    for key in dict.fromkeys(id(array) for array, _ in uses):
        name = names[key]
        if shared[name] > 1:
            name = next(free for number in count(1) if (free := f"{names[key]}_{number}") not in taken)
            taken.add(name)
        found[key] = sympy.IndexedBase(symbol(name))
    return [found[id(array)] for array, _ in uses]


def formula(operand: Operand, tensors: Sequence[Any] | None = None, shapes: Shapes | None = None) -> Any:
    """An entry of the result, as a sum over indices from 0. Its free indices are t, or t_1, t_2, ….

    `tensors` are as `bases` gives them. The sums run over `shapes`, by default the arrays' own.
    """
    form, arrays = describe(operand)
    free = ["t"] if len(form.output) == 1 else [f"t_{axis + 1}" for axis in range(len(form.output))]
    fresh = (f"{letter}_{lap}" if lap else letter for lap in count() for letter in _LETTERS)
    uses = zip(tensors or bases(operand), shapes or [array.shape for array in arrays], strict=True)
    return _entry(form, [sympy.Symbol(name, integer=True) for name in free], uses, fresh)[0]


def _entry(
    form: Form, free: Sequence[Any], uses: Iterator[tuple[Any, Any]], fresh: Iterator[str]
) -> tuple[Any, list[Any]]:
    """The form's entry at the indices `free`, and the size of each of those."""
    index: dict[int, Any] = {}
    factors = [
        sympy.KroneckerDelta(index.setdefault(own, symbol), symbol)
        for own, symbol in zip(form.output, free, strict=True)
    ]
    summed = [
        own for own in dict.fromkeys([*sum(form.indices, ()), *range(len(form.sizes))]) if own not in index
    ]
    index.update({own: sympy.Symbol(next(fresh), integer=True) for own in summed})
    sizes: list[Any] = list(form.sizes)
    for terms, axes in zip(form.parts, form.indices, strict=True):
        at = [index[own] for own in axes]
        if terms:
            entries = [_entry(_sized(term, form, axes), at, uses, fresh) for term in terms]
            factors.append(sympy.Add(*[entry for entry, _ in entries]))
            shapes = [shape for _, shape in entries]
        else:
            tensor, shape = next(uses)
            factors.append(tensor[at] if at else tensor.label)
            shapes = [shape]
        for shape in shapes:
            for own, size in zip(axes, shape, strict=True):
                sizes[own] = sizes[own] if isinstance(size, int) else size
    product = sympy.Mul(*factors)
    limits = [(index[own], 0, sizes[own] - 1) for own in summed]
    return sympy.Sum(product, *limits) if limits else product, [sizes[own] for own in form.output]


def _sized(term: Form, form: Form, axes: tuple[int, ...]) -> Form:
    """A term of a sum in `form`, with the sizes that only its neighbours know."""
    own = tuple(range(len(axes)))
    return network_form((term,), (own,), own, tuple(enumerate(form.sizes[index] for index in axes)))


def named_shapes(operand: Operand, names: Sequence[str]) -> Shapes:
    """The arrays' shapes, with `names[k]` for the size of every axis that is joined to output k.

    Where two names meet, the earlier in the alphabet serves. A name with several sizes is numbered.
    """
    form, arrays = describe(operand)
    joined = DisjointSet()
    axes: list[list[int]] = []
    outputs = _join(form, joined, axes, count())
    named: dict[int, tuple[str, int]] = {}
    for name, size, output in sorted(zip(names, form.shape, outputs, strict=True)):
        named.setdefault(joined[output], (name, size))
    symbols = {}
    for name, size in named.values():
        sizes = sorted({other for same, other in named.values() if same == name})
        label = name if len(sizes) == 1 else f"{name}_{sizes.index(size) + 1}"
        symbols[name, size] = sympy.Symbol(label, integer=True, positive=True)
    return [
        tuple(
            symbols.get(named.get(joined[axis], ("", 0)), size)
            for axis, size in zip(own, array.shape, strict=True)
        )
        for own, array in zip(axes, arrays, strict=True)
    ]


def _join(form: Form, joined: Any, axes: list[list[int]], fresh: Iterator[int]) -> list[int]:
    """Number the form's indices, list its arrays' `axes`, and merge the indices that must have one size."""
    numbers = [next(fresh) for _ in form.sizes]
    for number in numbers:
        joined.add(number)
    for terms, own in zip(form.parts, form.indices, strict=True):
        if not terms:
            axes.append([numbers[index] for index in own])
        for term in terms:
            for index, inner in zip(own, _join(term, joined, axes, fresh), strict=True):
                joined.merge(numbers[index], inner)
    return [numbers[index] for index in form.output]


def cost(program: Program, shapes: Shapes) -> Any:
    """The FLOPs of the program's steps on arrays of `shapes`. Its own shapes give `program.flops`."""
    known: list[tuple[Any, ...]] = [*shapes, *program.plan.shapes[len(shapes) : -len(program.steps)]]
    # Steps share a constant whatever its axes stand for, so each use of one has axes of its own.
    constants = range(len(shapes), len(known))
    joined = DisjointSet()
    letters: list[list[tuple[Any, ...]]] = []
    sizes = {}
    for number, step in enumerate(program.steps):
        *inputs, output = step.equation.replace("+", ",").replace("->", ",").split(",")
        letters.append([(number, letter) for letter in dict.fromkeys("".join(inputs))])
        for key in letters[-1]:
            joined.add(key)
        for value, own in zip(step.inputs, inputs, strict=True):
            for letter, axis in zip(own, known[value], strict=True):
                if isinstance(axis, tuple):
                    joined.merge((number, letter), axis)
                elif value not in constants or (number, letter) not in sizes:
                    sizes[number, letter] = axis
            if value in constants and len(own) == 2:
                joined.merge((number, own[0]), (number, own[1]))
        known.append(tuple((number, letter) for letter in output))
    size_of = {joined[key]: size for key, size in sorted(sizes.items(), key=lambda item: _is_symbol(item[1]))}
    terms = [
        prod(size_of[joined[key]] for key in keys) * (2 if len(step.shape) < len(keys) else 1)
        for step, keys in zip(program.steps, letters, strict=True)
    ]
    return sympy.Add(*terms)


def _is_symbol(size: Any) -> bool:
    return not isinstance(size, int)


def evaluate_exact(program: Program, arrays: Sequence[Any] | None = None) -> Any:
    """The result with no rounding, as a SymPy array. `arrays` stand in for the network's own.

    Entries may be integers, fractions, SymPy expressions or floats, which count at their exact binary value.
    """
    _refuse_above(EXACT_FLOPS, program, "exact")
    own = len(program.plan.inputs)
    given = [np.asarray(array, dtype=object) for array in (program.arrays if arrays is None else arrays)]
    given += [constant.astype(object) for constant in program.arrays[max(own, len(given)) :]]
    check_shapes(given, [array.shape for array in program.arrays])
    exact = np.frompyfunc(_exact, 1, 1)
    result = program.run(_einsum, [np.asarray(exact(array), dtype=object) for array in given])
    result = np.asarray(result, dtype=object)
    return sympy.Array(result.ravel().tolist(), result.shape) if result.ndim else result.item()


def evaluate_symbolic(program: Program, tensors: Sequence[Any]) -> Any:
    """The result in terms of the entries of `tensors`, which are as `bases` gives them."""
    _refuse_above(SYMBOLIC_FLOPS, program, "symbolic")
    arrays = [np.empty(shape, dtype=object) for shape in program.plan.inputs]
    for array, tensor in zip(arrays, tensors, strict=True):
        for place in np.ndindex(array.shape):
            array[place] = tensor[place] if place else tensor.label
    return evaluate_exact(program, arrays)


def _exact(entry: Any) -> Any:
    if isinstance(entry, float | np.floating) and np.isfinite(entry):
        return sympy.Rational(*entry.as_integer_ratio())
    if isinstance(entry, complex | np.complexfloating):
        return _exact(entry.real) + sympy.I * _exact(entry.imag)
    if isinstance(entry, Rational):
        return sympy.Rational(int(entry.numerator), int(entry.denominator))
    if not isinstance(entry, sympy.Expr):
        raise ContractionError(f"the entry {entry!r} has no exact value")
    return entry


def _einsum(equation: str, *values: Any) -> Array:
    return np.einsum(equation, *[np.asarray(value, dtype=object) for value in values])


def _refuse_above(limit: int, program: Program, kind: str) -> None:
    if program.flops > limit:
        raise ContractionError(
            f"{kind} evaluation is limited to {limit:,} FLOPs, and this takes {program.flops:,}: "
            "use smaller dimensions"
        )
