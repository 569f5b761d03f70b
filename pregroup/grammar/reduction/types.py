"""The free pregroup: products of atoms and their iterated adjoints."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.io.tex import atom_math

# Superscripts count as letters in Unicode, so an atom has to stop at them. The bar of q̄ is no letter.
_ACCENTS = "\u0300-\u036f"
ATOM = rf"[^\W\d_ʳˡ](?:[^\Wʳˡ]|[{_ACCENTS}])*"
_TOKEN = re.compile(
    rf"(?P<atom>{ATOM})|(?P<marks>[.^][lr]+(?![^\Wʳˡ])|\^\{{[lr]+\}}|[ʳˡ]+)|(?P<unit>1(?!\d))|\S"
)
_COMPACT = re.compile(rf"(?:[^\W_]|[(){_ACCENTS}])+")
_LETTER = re.compile(rf"\D[\d₀-₉{_ACCENTS}]*")
_PRODUCT_SIGNS = "@·⋅⊗"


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
    """A product of simple types: `Type("n.r s n.l")`, `Type("nʳsnˡ")` or `n.r @ s @ n.l`.

    Brackets take adjoints, as in `(n.r s).l`, and `1` is the empty product. A run of letters is one atom,
    except in the compact notation, which has superscripts and neither spaces nor dots.
    """

    __slots__ = ()

    def __new__(cls, factors: str | Iterable[SimpleType] = ()) -> Type:
        if type(factors) is cls:
            return factors
        if isinstance(factors, str):
            return super().__new__(cls, _read(factors))
        if not hasattr(factors, "__iter__"):
            raise PregroupError(f'a type is written as text, such as "n.r s", not as {factors!r}')
        return super().__new__(cls, [one if type(one) is SimpleType else _simple(one) for one in factors])

    @property
    def l(self) -> Type:  # noqa: E743
        return Type([SimpleType(atom, z - 1) for atom, z in reversed(self)])

    @property
    def r(self) -> Type:
        return Type([SimpleType(atom, z + 1) for atom, z in reversed(self)])

    def __matmul__(self, other: Type) -> Type:
        return Type((*self, *Type(other)))

    def __le__(self, other: Type | str) -> bool:  # type: ignore[override]
        """Whether this type reduces to the other, with no order on atoms."""
        from pregroup.grammar.reduction.reducer import reduce

        return reduce([self], other) is not None

    def __ge__(self, other: Type | str) -> bool:  # type: ignore[override]
        return Type(other) <= self

    def __str__(self) -> str:
        return " ".join(map(str, self)) or "1"

    def __repr__(self) -> str:
        return f"Type({str(self)!r})"

    def unicode(self) -> str:
        """The type with superscripts, and with dots between the factors if an atom has several letters."""
        if len(self) == 1 and len(self[0].atom) > 1:
            return str(self)  # "npʳ" would read as n·pʳ
        joint = "" if all(len(atom) == 1 for atom, _ in self) else "·"
        text = joint.join(factor.unicode() for factor in self)
        # With no superscript to tell the notation, adjacent letters would read as one atom.
        if not joint and len(self) > 1 and not any(z for _, z in self):
            return "·".join(text)
        return text or "1"

    def _repr_latex_(self) -> str:
        factors = (atom_math(one.atom) + (f"^{{{one.marks}}}" if one.z else "") for one in self)
        return "$" + (r"\,".join(factors) or "1") + "$"


def _simple(factor: str | tuple[str, int]) -> SimpleType:
    if not isinstance(factor, str):
        return SimpleType(*factor)
    if len(factors := _read(factor)) != 1:
        raise PregroupError(f"{factor!r} is not one simple type: join types with @")
    return factors[0]


def _read(text: str) -> list[SimpleType]:
    text = unicodedata.normalize("NFC", text)
    if len(text) > limits.SENTENCE_CHARACTERS:
        raise PregroupError(f"a type may be {limits.SENTENCE_CHARACTERS:,} characters long at most")
    compact = _COMPACT.fullmatch(text.strip()) and ("ʳ" in text or "ˡ" in text)
    factors: list[SimpleType] = []
    brackets: list[tuple[int, int]] = []  # for each open one, its position and its first factor
    last: int | None = None  # the first factor of what an adjoint would apply to
    applied = 0  # how many adjoints have come in a row

    def mistake(problem: str, position: int) -> PregroupError:
        shown = text if len(text) <= 60 else f"{text[:57]}..."
        return PregroupError(f"cannot read the type {shown!r}: {problem} at position {position + 1}")

    for token in _TOKEN.finditer(text):
        symbol, position = token.group(), token.start()
        applied = applied if token.lastgroup == "marks" else 0
        if token.lastgroup == "atom":
            factors.extend(map(SimpleType, _LETTER.findall(symbol) if compact else [symbol]))
            last = len(factors) - 1
        elif token.lastgroup == "unit":
            last = len(factors)
        elif token.lastgroup == "marks":
            if last is None:
                raise mistake("an adjoint of nothing", position)
            marks = symbol.strip(".^{}")
            applied += len(marks)
            turns = sum(1 if mark in "rʳ" else -1 for mark in marks)
            operand = factors[last:][:: -1 if turns % 2 else 1]
            factors[last:] = [SimpleType(atom, z + turns) for atom, z in operand]
            if max([applied, *(abs(z) for _, z in factors[last:])]) > limits.ADJOINT_DEPTH:
                raise mistake(f"more than {limits.ADJOINT_DEPTH} adjoints", position)
        elif symbol == "(":
            brackets.append((position, len(factors)))
            last = None
        elif symbol == ")" and brackets:
            last = brackets.pop()[1]
        elif symbol in _PRODUCT_SIGNS and last is not None:
            last = None
        else:
            raise mistake("expected .l or .r" if symbol in ".^" else f"unexpected {symbol!r}", position)
        if len(brackets) > limits.TYPE_NESTING:
            raise mistake(f"brackets more than {limits.TYPE_NESTING} deep", position)
        if len(factors) > limits.TYPE_LENGTH:
            raise mistake(f"more than {limits.TYPE_LENGTH} factors", position)
    if brackets:
        raise mistake("a bracket that is never closed", brackets[-1][0])
    if last is None:
        raise mistake("expected an atom, or 1 for the empty type,", len(text))
    return factors
