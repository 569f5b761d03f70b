"""An axiom, with where it comes from, and ways to write one."""

from collections.abc import Sequence
from typing import NamedTuple

from pregroup.logic.terms.expressions import Builtin, Constant, Term, Variable
from pregroup.logic.terms.ontology import TRUE, predication, prop, quantify

GIVEN = "given"
E, X, Y, Z = map(Variable, "exyz")


class Axiom(NamedTuple):
    """What a proof may assume: a `term`, its `source`, such as "WordNet", and a `gloss` in a few words.

    Besides a user's own axioms, there are those of these sources:

    WordNet             A poodle is a dog, and nothing is both empty and full.
    compound, spelling  An apple pie is a pie, but a sea horse is no horse.
    table               What is beside is near, and a wall made of stone is a stone wall. See english/.
    grammar             Whoever reads a book reads, for the verbs of `object_optional` in words.toml.
    scale, unit         What is at least as tall as something tall is tall. A foot is 12 inches.
    assumption          A premise's "the" refers to something. Different names, up to 15, name different
                        things. A person's name is a person's, unless the problem says otherwise. In a fable
                        with only animals, they count as "someone".
    presupposition      A repeated description with "the" has one referent.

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


def inclusion(narrow: str, wide: str, source: str, gloss: str) -> Axiom:
    """That whatever has one property has another."""
    return Axiom(always([X], prop(narrow, X), prop(wide, X)), source, gloss)
