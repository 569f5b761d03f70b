"""Tensors and steps with their indices, and how they are written."""

from __future__ import annotations

from collections.abc import Callable
from string import ascii_lowercase
from typing import NamedTuple

from contraction.network import Indices, Shape

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def letter(index: int) -> str:
    """a to z, then a₁ to z₁, and so on."""
    turn, place = divmod(index, len(ascii_lowercase))
    return ascii_lowercase[place] + str(turn or "").translate(_SUBSCRIPTS)


def spelled(indices: Indices, write: Callable[[int], str] = letter) -> str:
    return "".join(map(write, indices)) or "()"


def shape_text(shape: Shape) -> str:
    return "×".join(map(str, shape)) or "scalar"


class Tensor(NamedTuple):
    """`indices` is None for a constant, such as an identity, which takes those of each step that reads it."""

    name: str
    indices: Indices | None
    shape: Shape


class Step(NamedTuple):
    """An einsum or an addition. `read` is each input's indices in it: its own, but for an identity."""

    kind: str
    inputs: tuple[int, ...]
    read: tuple[Indices, ...]
    indices: Indices
    shape: Shape
    flops: int

    @property
    def summed(self) -> Indices:
        return tuple(
            dict.fromkeys(index for axes in self.read for index in axes if index not in self.indices)
        )


class Listing(NamedTuple):
    """Values are numbered: the tensors, then each step's result."""

    tensors: list[Tensor]
    steps: list[Step]

    def value(self, number: int) -> Tensor | Step:
        return self.tensors[number] if number < len(self.tensors) else self.steps[number - len(self.tensors)]

    def name(self, number: int, steps: str = "step") -> str:
        first = len(self.tensors)
        return self.tensors[number].name if number < first else f"{steps} {number - first + 1}"

    def equation(self, step: Step, write: Callable[[int], str] = letter) -> str:
        """Such as `a, abc → bc`. A value keeps its letters, and `d as a` marks an identity between two."""
        terms = []
        for value, read in zip(step.inputs, step.read, strict=True):
            own = self.value(value).indices
            terms.append(f"{spelled(own, write)} as " * (own != read) if own else "")
            terms[-1] += spelled(read, write)
        return f"{(' + ' if step.kind == 'add' else ', ').join(terms)} → {spelled(step.indices, write)}"
