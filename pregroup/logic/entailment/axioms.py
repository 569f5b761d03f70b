"""An axiom, with where it comes from, and ways to write one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pregroup.logic.terms.expressions import Builtin, Constant, Term, Variable
from pregroup.logic.terms.ontology import TRUE, predication, quantify

GIVEN = "given"
E, X, Y, Z = map(Variable, "exyz")


class Axiom(NamedTuple):
    """What a proof may assume: a `term`, its `source`, such as "WordNet", and a `gloss` in a few words.

    >>> from pregroup import logic
    >>> print(*logic.entails(["A poodle barks."], "A dog barks.").axioms)
    WordNet: poodle → dog
    """

    term: Term
    source: str
    gloss: str

    def __str__(self) -> str:
        return f"{self.source}: {self.gloss}"


def always(variables: Sequence[Variable], condition: Term, claim: Term) -> Term:
    """That the claim holds wherever the condition does."""
    term = quantify(Builtin("all"), variables[-1], condition, claim)
    for variable in reversed(variables[:-1]):
        term = quantify(Builtin("all"), variable, TRUE, term)
    return term


def participants(arity: int) -> list[Variable]:
    return [X, Y, Z][:arity] if arity <= 3 else [Variable(f"x{n}") for n in range(arity)]


def fact(name: str, things: Sequence[Variable], eventive: bool) -> Term:
    """That a predicate holds of some things, in the eventuality `E` if `eventive`."""
    return Constant(name)(E, *things) if eventive else predication(name, things, E)
