"""Tensor networks, which nest: an operand is an array, a network, or a sum of networks.

Operands are never changed once built, and compare by identity, so whatever is worked out about
one (its plan, its place in a batch) serves every network that uses it.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, TypeAlias

from numpy.typing import NDArray

Indices: TypeAlias = tuple[int, ...]
Shape: TypeAlias = tuple[int, ...]
Array: TypeAlias = NDArray[Any]


@dataclass(frozen=True, slots=True, eq=False)
class Network:
    """The product of `operands`, summed over every index that is not in `output`.

    An index may join any number of axes, and may repeat in `output`. So `Network((), (), (0, 0))` is
    an identity and `Network((), (), (0, 0, 0))` a spider, of whatever size their neighbours have.
    `sizes` gives (index, size) for an index that may meet no array. `names` labels the operands in
    plans and errors.
    """

    operands: tuple[Operand, ...]
    indices: tuple[Indices, ...]
    output: Indices
    names: tuple[str, ...] = ()
    sizes: tuple[tuple[int, int], ...] = ()
    _description: Any = field(default=None, init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        # A description means something only to the process that made it.
        return Network, (self.operands, self.indices, self.output, self.names, self.sizes)


@dataclass(frozen=True, slots=True, eq=False)
class Sum:
    """The sum of operands of one shape. It is contracted term by term, without being built."""

    terms: tuple[Operand, ...]
    _description: Any = field(default=None, init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Sum, (self.terms,)


Operand: TypeAlias = Array | Network | Sum


def spider(legs: int, size: int | None = None) -> Network:
    """The tensor that is 1 where all its `legs` indices agree and 0 elsewhere. It stores nothing.

    >>> from contraction import Program
    >>> Program(spider(2, 2)).evaluate().tolist()
    [[1.0, 0.0], [0.0, 1.0]]
    """
    return Network((), (), (0,) * legs, sizes=() if size is None else ((0, size),))
