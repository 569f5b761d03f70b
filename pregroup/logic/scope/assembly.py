"""Building the term of one scoping. Anaphors get their restrictors here, since those depend on it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from pregroup.errors import PregroupError
from pregroup.logic.scope.forms import Bearer, Compound, Description, Region
from pregroup.logic.scope.referents import Sentences
from pregroup.logic.scope.scopings import Scoping
from pregroup.logic.terms.expressions import Lambda, Term, Variable, join, members_of
from pregroup.logic.terms.ontology import TRUE, both, reln, some

# A variable's first letter says what it stands for, and so how it is printed.
_LETTERS = {"e": "e", "n": "nm"}


def assemble(scoping: Scoping) -> Term:
    return _renamed(both(*_Assembler().conjuncts(scoping, ())), {})


@dataclass
class _Built:
    """The sets of a bearer, and the bearers above it: for each, whether it is in that one's restrictor."""

    restrictors: list[Term]
    above: tuple[tuple[Bearer, bool], ...]
    scope: Term = TRUE


class _Assembler:
    def __init__(self) -> None:
        self.built: dict[Bearer, _Built] = {}
        self.restricted: dict[Region, Term] = {}
        self.sentences = Sentences()
        # The variable of an earlier sentence that each anaphor comes to.
        self.same: dict[Bearer, Variable] = {}

    def earlier(self, bearer: Bearer) -> Variable | None:
        return self.same.get(bearer) or (bearer.variable if self.sentences.keep(bearer.variable) else None)

    def conjuncts(self, scoping: Scoping, above: tuple[tuple[Bearer, bool], ...]) -> list[Term]:
        region, bearer, inner = scoping
        if bearer:
            restrictors = []
            for restrictor in inner[:-1]:
                restrictors.append(both(*self.conjuncts(restrictor, (*above, (bearer, True)))))
                self.restricted[restrictor.region] = restrictors[-1]
            built = self.built[bearer] = _Built(restrictors, above)
            scope = self.conjuncts(inner[-1], (*above, (bearer, False)))
            outside = [term for term in scope if region.describes and bearer.variable.name not in term.free]
            built.scope = both(*(term for term in scope if not any(term is other for other in outside)))
            if bearer.existential and len(restrictors) == 1 and bearer in self.same:
                identity = reln("equal", bearer.variable, self.same[bearer])
                described = [part for part in members_of(restrictors[0]) if part != identity]
                whole = both(*described, built.scope)
                return [*outside, whole.substitute({bearer.variable.name: self.same[bearer]})]
            return [*outside, bearer.build(*restrictors, built.scope)]
        formulas, rest = [], iter(inner)
        for part in region.parts:
            if isinstance(part, Compound):
                formulas.append(part.build(*[both(*self.conjuncts(next(rest), above)) for _ in part.regions]))
            else:
                formulas.append(self.describe(part, above) if isinstance(part, Description) else part)
            if region.outer is None:
                self.sentences.add(formulas[-1])
        return self.sentences.conjuncts() if region.outer is None else formulas

    def describe(self, description: Description, above: tuple[tuple[Bearer, bool], ...]) -> Term:
        """The antecedent's sets, with `some` for the bearers above it that the anaphor is not under."""
        variable, antecedent, whole, conjunct, plural = description
        visible = {bearer for bearer, _ in above}
        if whole and antecedent in visible:
            return reln("equal", variable, antecedent.variable)
        if conjunct is None and not plural and (same := self.earlier(antecedent)):
            anaphor = next(bearer for bearer, _ in reversed(above) if bearer.variable == variable)
            if any(part is description for part in anaphor.restrictors[0].parts) and anaphor.existential:
                self.same[anaphor] = same
            return reln("equal", variable, same)
        values: dict[str, Term] = {antecedent.variable.name: variable}
        if antecedent not in self.built and conjunct in self.restricted:
            return self.restricted[conjunct].substitute(values)
        if antecedent not in self.built:
            raise PregroupError(f"the antecedent {antecedent.site} must come before what refers to it")
        built = self.built[antecedent]
        chosen = built.restrictors if conjunct is None else [self.restricted[conjunct]]
        parts = [_either(chosen), built.scope if whole else TRUE]
        for bearer, in_restrictor in reversed(built.above):
            name = bearer.variable.name
            dependent = [part for part in parts if name in part.free]
            if bearer in visible or not dependent:
                continue
            # "Every student bought a book. They read it": the book is the one that this student bought.
            if alias := next((b for b, _ in reversed(above) if bearer in _antecedents(b)), None):
                values[name] = alias.variable
                continue
            if same := self.earlier(bearer):
                values[name] = same
                continue
            outer = self.built[bearer]
            restrictor = both(_either(outer.restrictors), outer.scope if in_restrictor else TRUE)
            parts = [part for part in parts if name not in part.free]
            parts.append(some(bearer.variable, restrictor, both(*dependent)))
        return both(*parts).substitute(values)


def _either(restrictors: list[Term]) -> Term:
    return join("or", *restrictors) if restrictors else TRUE


def _antecedents(bearer: Bearer) -> Iterator[Bearer]:
    while bearer.antecedent:
        bearer = bearer.antecedent
        yield bearer


def _renamed(term: Term, names: dict[str, str], used: frozenset[str] = frozenset()) -> Term:
    """The term with short names: each variable takes the first that no abstraction around it has."""
    if isinstance(term, Variable):
        return Variable(names[term.name])
    if isinstance(term, Lambda):
        letters = _LETTERS.get(term.variable[0], "xyzwuv")
        name = next(
            short for n in count() for letter in letters if (short := f"{letter}{n or ''}") not in used
        )
        return Lambda(name, _renamed(term.body, {**names, term.variable: name}, used | {name}))
    renamed = term.map(lambda part: _renamed(part, names, used))
    return replace(renamed, opens=True) if term.opens else renamed
