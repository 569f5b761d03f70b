"""Taking terms apart."""

from pregroup.logic.terms.contexts import MEASURE, extensional
from pregroup.logic.terms.expressions import Lambda, Term, Variable, members_of, remembered, unused
from pregroup.logic.terms.ontology import TRUE, both
from pregroup.logic.worlds.demands import atom_of, has_contexts, prepared


@remembered
def first_order(term: Term) -> Term:
    """A term as the prover takes it: in normal form, and with no contexts."""
    return prepared(extensional(prepared(term))) if has_contexts(term) else prepared(term)


def measure_of(function: Term) -> tuple[str, Term] | None:
    """The measure and the thing measured, if a set is that thing's parts."""
    match function:
        case Lambda(part, body) if (atom := atom_of(body)) and atom.predicate.startswith(MEASURE):
            first, *rest = atom.arguments
            if not atom.eventive and first == Variable(part) and len(rest) == 1 and part not in rest[0].free:
                return atom.predicate.removeprefix(MEASURE), rest[0]
    return None


def intersection(restrictor: Lambda, scope: Lambda) -> Lambda:
    if restrictor.variable == scope.variable:
        return Lambda(scope.variable, both(restrictor.body, scope.body))
    name = Variable(unused("x", restrictor.free | scope.free))
    return Lambda(name.name, both(*(f.body.substitute({f.variable: name}) for f in (restrictor, scope))))


def conjuncts(term: Term) -> tuple[Term, ...]:
    return () if term == TRUE else members_of(term)
