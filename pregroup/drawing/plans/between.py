"""The steps between words: the order in which the program's operations first bring words together.

The program may take a word's factors at different times, and passes through caps at no cost. So two
tensors are contracted here once the program has met both and an index joins them. Sets of leaves are
bit masks.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from contraction.network import Indices
from pregroup.drawing.plans.listing import Step
from pregroup.drawing.plans.operands import Branch, Operands


class _Value(NamedTuple):
    number: int
    indices: Indices
    leaves: int


class Between:
    """`steps`, without their costs, and the `leaves` in each. `met` gives those in each operation."""

    def __init__(self, operands: Operands, met: list[int]) -> None:
        self._operands, self._met = operands, list(dict.fromkeys(met))
        self._with_arrays = reduce(or_, met, 0)
        self.steps: list[Step] = []
        self.leaves: list[int] = []
        result = self._value(operands.root)
        if not self.steps:
            self._step("einsum", [result], result.indices)

    def _value(self, part: Branch | int) -> _Value:
        if isinstance(part, int):
            return _Value(part, self._operands.leaves[part].indices, 1 << part)
        values = [self._value(inner) for inner in part.parts]
        if part.is_sum:
            return reduce(lambda total, term: self._step("add", [total, term], part.indices), values)
        return self._product(values, part.indices)

    def _step(self, kind: str, inputs: list[_Value], indices: Indices) -> _Value:
        numbers, read = tuple(value.number for value in inputs), tuple(value.indices for value in inputs)
        self.steps.append(Step(kind, numbers, read, indices, self._operands.shape(indices), 0))
        self.leaves.append(reduce(or_, (value.leaves for value in inputs), 0))
        return _Value(len(self._operands.leaves) + len(self.steps) - 1, indices, self.leaves[-1])

    def _product(self, values: list[_Value], output: Indices) -> _Value:
        uses = Counter([*output, *(index for value in values for index in value.indices)])

        def kept(pair: tuple[_Value, ...]) -> Indices:
            involved = Counter(pair[0].indices + pair[1].indices)
            return tuple(index for index, times in involved.items() if uses[index] > times)

        def contract(pair: tuple[_Value, ...]) -> None:
            pair = tuple(sorted(pair, key=values.index))
            indices = kept(pair) if len(values) > 2 else output
            uses.subtract(pair[0].indices + pair[1].indices)
            uses.update(indices)
            values[values.index(pair[0])] = self._step("einsum", list(pair), indices)
            values.remove(pair[1])

        everything = reduce(or_, (value.leaves for value in values), 0)
        for together in (0, *self._meetings([value.leaves for value in values]), everything):
            while pairs := list(self._ready(values, together)):
                contract(min(pairs, key=lambda pair: len(kept(pair))))
        while len(values) > 1:
            contract((values[0], values[1]))
        return values[0] if values and values[0].indices == output else self._step("einsum", values, output)

    def _meetings(self, groups: list[int]) -> Iterator[int]:
        """Each time that an operation joins groups of leaves, all the leaves that have then met."""
        for leaves in self._met:
            touched = [group for group in groups if group & leaves]
            if len(touched) > 1:
                groups = [group for group in groups if not group & leaves] + [reduce(or_, touched)]
                yield groups[-1]

    def _ready(self, values: list[_Value], together: int) -> Iterator[tuple[_Value, ...]]:
        """The pairs that may be contracted now.

        A word that is only wiring joins in when it lies between two that have met, or a vector reaches it.
        """
        holders = defaultdict(list)
        for value in values:
            for index in value.indices:
                holders[index].append(value)

        def near(value: _Value) -> list[_Value]:
            return [other for index in value.indices for other in holders[index] if other is not value]

        def is_wiring(value: _Value) -> bool:
            return not value.leaves & (self._with_arrays | together)

        met = [value for value in values if value.leaves & together]
        for value in met if together else values:
            for other in near(value):
                if other.leaves & together:
                    yield value, other
                elif is_wiring(other):
                    onward = [each for each in near(other) if each.leaves & together or is_wiring(each)]
                    if len(value.indices) == 1 or (len(met) > 1 and len(onward) > 1):
                        yield value, other
