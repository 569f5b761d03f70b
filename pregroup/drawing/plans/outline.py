"""The outline of a program: its words, its factors, and which steps close which wires."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from functools import cached_property, reduce
from operator import or_

from contraction import Program
from contraction.network import Indices
from contraction.program import in_bytes
from pregroup.drawing.plans.between import Between
from pregroup.drawing.plans.listing import Listing, Step, Tensor, spelled
from pregroup.drawing.plans.operands import Branch, Operands


class Outline:
    """`words` has a tensor for each of `operands.leaves`, and `factors` one for each of the program's arrays.

    `operations` gives, for each step of `words`, the steps of `factors` that it stands for and pays for.
    """

    def __init__(self, program: Program) -> None:
        self.program = program
        self.operands = operands = Operands(program.source, getattr(program, "diagram", None))
        self._leaves = self._gathered([1 << leaf for leaf, _ in operands.arrays])
        met = self._leaves[len(program.array_names) :]
        between = Between(operands, met)
        self._joined = between.leaves
        self.operations: list[list[int]] = [[] for _ in between.steps]
        for number, leaves in enumerate(met):
            self.operations[self._first_with(leaves)].append(number)
        self.words = Listing(
            [Tensor(leaf.name, leaf.indices, operands.shape(leaf.indices)) for leaf in operands.leaves],
            [
                step._replace(flops=sum(program.steps[number].flops for number in own))
                for step, own in zip(between.steps, self.operations, strict=True)
            ],
        )

    @property
    def inner(self) -> dict[int, int]:
        """The leaf that each index of `factors` lies inside, if it is no index of `words`."""
        return self.operands.inside if self.factors else {}

    @property
    def result(self) -> Indices:
        return self.operands.root.indices

    @property
    def summary(self) -> str:
        return f"{self.program.flops:,} FLOPs, {in_bytes(self.program.peak_bytes)} at the peak"

    @cached_property
    def arrays_of(self) -> list[list[int]]:
        """Each leaf's factors."""
        arrays: list[list[int]] = [[] for _ in self.operands.leaves]
        for number, (leaf, _) in enumerate(self.operands.arrays):
            arrays[leaf].append(number)
        return arrays

    def is_factored(self, leaf: int) -> bool:
        """Whether a leaf has arrays, and is more than one whole array."""
        indices = [sorted(self.operands.arrays[array][1]) for array in self.arrays_of[leaf]]
        return indices not in ([], [sorted(self.operands.leaves[leaf].indices)])

    def closing(self, cup: tuple[int, int]) -> set[int]:
        """The steps that join a cup's two ends: one for each time that the model contracts the diagram."""
        ends = zip(*(self.operands.wires.get(wire, ()) for wire in cup), strict=False)
        return {self._first_with(1 << a | 1 << b) for (a, i), (b, j) in ends if i == j}

    @cached_property
    def layout(self) -> list[int | str]:
        """The equation: leaves by their numbers, with the signs between them."""

        def written(part: Branch | int, is_factor: bool) -> list[int | str]:
            if isinstance(part, int):
                return [part]
            several = len(part.parts) > 1
            items: list[int | str] = []
            for inner in part.parts:
                items += ["+" if part.is_sum else ","] * bool(items)
                items += written(inner, not part.is_sum if several else is_factor)
            return ["(", *items, ")"] if part.is_sum and several and is_factor else items

        return written(self.operands.root, False)

    @property
    def equation(self) -> str:
        leaves = self.operands.leaves
        terms = (item if isinstance(item, str) else spelled(leaves[item].indices) for item in self.layout)
        return f"{''.join(terms)}->{spelled(self.result)}"

    @cached_property
    def factors(self) -> Listing:
        program, operands = self.program, self.operands
        own = [indices for _, indices in operands.arrays]
        tensors = [
            Tensor(name, own[number] if number < len(own) else None, array.shape)
            for number, (name, array) in enumerate(zip(self._names(), program.arrays, strict=True))
        ]
        listing = Listing(tensors, [])
        leaves_with, arrays_with = _holders([leaf.indices for leaf in operands.leaves]), _holders(own)
        arrays = self._gathered([1 << number for number in range(len(own))])
        for value, step in enumerate(program.steps, len(tensors)):

            def need(index: int, value: int = value) -> tuple[bool | int, ...]:
                """Of the letters that identities make one, the best is that which later steps will want."""
                later = leaves_with[index] & ~self._leaves[value], arrays_with[index] & ~arrays[value]
                return index in self.result, *map(bool, later), -index

            *terms, output = re.split(r",|\+|->", step.equation)
            offered = defaultdict(list)
            for term, number in zip(terms, step.inputs, strict=True):
                for label, index in zip(term, listing.value(number).indices or (), strict=False):
                    offered[label].append(index)
            is_last = value == len(self._leaves) - 1
            chosen = dict(zip(output, self.result, strict=True)) if is_last else {}
            for label in dict.fromkeys(output + "".join(terms)):
                if label not in chosen:
                    free = [index for index in offered[label] if index not in chosen.values()]
                    leaf = max(self._leaves[value].bit_length() - 1, 0)
                    chosen[label] = max(free, key=need) if free else operands.fresh(leaf)
            *read, indices = (tuple(chosen[label] for label in term) for term in (*terms, output))
            listing.steps.append(Step(step.kind, step.inputs, tuple(read), indices, step.shape, step.flops))
        return listing

    def _names(self) -> list[str]:
        """A word's factors that have one name are told apart by number."""
        leaves = [leaf for leaf, _ in self.operands.arrays]
        named = [
            (name or f"array {number}", leaves[number] if number < len(leaves) else ~number)
            for number, name in enumerate(self.program.array_names)
        ]
        totals = Counter(named)
        seen: Counter[tuple[str, int]] = Counter()
        names = []
        for entry in named:
            seen[entry] += 1
            names.append(f"{entry[0]}.{seen[entry]}" if totals[entry] > 1 else entry[0])
        return names

    def _gathered(self, masks: list[int]) -> list[int]:
        """For each of the program's values, the union of the masks of the arrays that it comes from."""
        masks += [0] * (len(self.program.array_names) - len(masks))
        for step in self.program.steps:
            masks.append(reduce(or_, (masks[value] for value in step.inputs), 0))
        return masks

    def _first_with(self, leaves: int) -> int:
        return next(step for step, joined in enumerate(self._joined) if not leaves & ~joined)


def _holders(tensors: list[Indices]) -> defaultdict[int, int]:
    masks: defaultdict[int, int] = defaultdict(int)
    for number, indices in enumerate(tensors):
        for index in indices:
            masks[index] |= 1 << number
    return masks
