"""What a grammar's tables make of a word, apart from its place in the sentence."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from pregroup.grammar.reduction.order import Order

FunctionNode: TypeAlias = Literal["identity", "negation", "unit", "merge", "raising"]


@dataclass(frozen=True, eq=False, slots=True)
class Profile:
    """All that typing needs of a word and of its grammar. Equal profiles are one object.

    `atom` is that of a phrase that it heads, and `clause` that of one with a subject.
    `wiring` names the rule that gives it `node`.
    """

    atom: str
    clause: str
    wiring: str
    node: FunctionNode | Literal["word"]
    verb: bool
    noun: str
    sentence: str
    order: Order
    enabled: frozenset[str]
