"""Taking terms apart."""

from __future__ import annotations

from pregroup.logic.terms.contexts import extensional
from pregroup.logic.terms.expressions import Junction, Lambda, Term, Variable, remembered, unused
from pregroup.logic.terms.ontology import TRUE, both
from pregroup.logic.worlds.demands import atom_of, has_contexts, prepared

MEASURE = "part-of-"


@remembered
def first_order(term: Term) -> Term:
    """A term as the prover takes it: in normal form, and with no contexts."""
    return prepared(extensional(prepared(term))) if has_contexts(term) else prepared(term)


def measure_of(function: Term) -> tuple[str, Term] | None:
    """The measure and the thing measured, if a set is that thing's parts."""
    match function:
        case Lambda(part, body) if (atom := atom_of(body)) and atom.predicate.startswith(MEASURE):
            if not atom.eventive and len(atom.arguments) == 2 and atom.arguments[0] == Variable(part):
                return (
                    None
                    if part in atom.arguments[1].free
                    else (atom.predicate[len(MEASURE) :], atom.arguments[1])
                )
    return None


def intersection(restrictor: Lambda, scope: Lambda) -> Lambda:
    if restrictor.variable == scope.variable:
        return Lambda(scope.variable, both(restrictor.body, scope.body))
    name = Variable(unused("x", restrictor.free | scope.free))
    return Lambda(name.name, both(*(f.body.substitute({f.variable: name}) for f in (restrictor, scope))))


def conjuncts(term: Term) -> tuple[Term, ...]:
    if isinstance(term, Junction) and term.connective == "and":
        return term.members
    return () if term == TRUE else (term,)
