"""The free pregroup: products of atoms and their iterated adjoints."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from pregroup import limits
from pregroup.errors import PregroupError


class SimpleType(NamedTuple):
    """An atom under `z` right adjoints, or `-z` left ones."""

    atom: str
    z: int = 0

    @property
    def marks(self) -> str:
        """The adjoints, as a string of `l` or `r`."""
        return "l" * -self.z + "r" * self.z

    def __str__(self) -> str:
        return ".".join((self.atom, *self.marks))

    def unicode(self) -> str:
        return self.atom + "ˡ" * -self.z + "ʳ" * self.z


class Type(tuple[SimpleType, ...]):
    """A product of simple types: `Type("n.r s n.l")`, `Type("nʳsnˡ")` or `n.r @ s @ n.l`."""

    __slots__ = ()

    def __new__(cls, factors: str | Iterable[SimpleType] = ()) -> Type:
        return super().__new__(cls, _read(factors) if isinstance(factors, str) else factors)

    @property
    def l(self) -> Type:  # noqa: E743
        return Type([SimpleType(atom, z - 1) for atom, z in reversed(self)])

    @property
    def r(self) -> Type:
        return Type([SimpleType(atom, z + 1) for atom, z in reversed(self)])

    def __matmul__(self, other: Type) -> Type:
        return Type((*self, *other))

    def __str__(self) -> str:
        return " ".join(map(str, self)) or "1"

    def __repr__(self) -> str:
        return f"Type({str(self)!r})"

    def unicode(self) -> str:
        return "".join(factor.unicode() for factor in self) or "1"


def _read(text: str) -> list[SimpleType]:
    factors = []
    for atom, marks in re.findall(r"([^\W\dʳˡ][^\Wʳˡ]*)((?:\.[lr]|[ʳˡ])*)", text):
        factors.append(SimpleType(atom, sum(map(marks.count, "rʳ")) - sum(map(marks.count, "lˡ"))))
    if len(factors) > limits.TYPE_LENGTH:
        raise PregroupError(f"a type may have {limits.TYPE_LENGTH} factors at most")
    return factors
