"""What evaluation needs to know of a term, whatever the world. It is worked out once for each term."""

from collections.abc import Iterator
from typing import NamedTuple

from pregroup.errors import PregroupError
from pregroup.logic.terms.contexts import is_context
from pregroup.logic.terms.expressions import (
    Application,
    Builtin,
    Constant,
    Junction,
    Lambda,
    Number,
    Term,
    Variable,
    remembered,
    unused,
)
from pregroup.logic.terms.ontology import (
    COMPARISONS,
    NUMERICAL,
    OPERATORS,
    eventuality,
    opened,
    some,
    threshold,
)
from pregroup.logic.worlds.facts import Ids


class Atom(NamedTuple):
    """A predicate of the world and its arguments, of which the first is an eventuality if `eventive`.

    With `rows`, it holds of just those, and has no argument for the eventuality.
    """

    predicate: str
    arguments: tuple[Term, ...]
    eventive: bool
    rows: Ids | None = None


@remembered
def atom_of(term: Term) -> Atom | None:
    match term:
        case Application(Constant(name), arguments):
            return Atom(name, arguments, len(arguments) > 1)
        case Application(Builtin("prop" | "reln"), (Constant(name), *participants)):
            return Atom(name, tuple(participants), False)
    return None


def check_closed(term: Term) -> None:
    if name := min(term.free, default=""):
        raise PregroupError(f"the variable {name} is not bound: put an entity's name in double quotes")


@remembered
def prepared(term: Term) -> Term:
    """A term in normal form, with every set an abstraction, and `prop` and `reln` only of words."""
    return _expanded(term.reduce()) if any(map(_is_abbreviated, term.walk())) else term


@remembered
def has_contexts(term: Term) -> bool:
    return any(map(is_context, term.walk()))


def _is_abbreviated(term: Term) -> bool:
    if not isinstance(term, Application) or atom_of(term):
        return False
    return not threshold(term) or not all(isinstance(argument, Lambda) for argument in term.arguments[-2:])


def _expanded(term: Term) -> Term:
    match term:
        case Application(Builtin("prop" | "reln"), (predicate, *arguments)) if not atom_of(term):
            event = Variable(unused("e", term.free))
            return prepared(some(event, eventuality(event), predicate(event, *arguments)))
        case Application(Builtin(name), arguments) if name == "cardinality" or threshold(term):
            sets = [opened(argument) for argument in arguments[-2:]]
            term = term.function(*arguments[:-2], *sets)
    return term.map(_expanded)


@remembered
def needs(term: Term) -> tuple[list[Atom], bool]:
    """A term's atoms, and whether it speaks of eventualities or numbers."""
    parts = [part for part in term.walk() if isinstance(part, Application)]
    atoms = [atom for atom in map(atom_of, parts) if atom]
    return atoms, any(atom.eventive for atom in atoms) or any(map(is_numeric, parts))


def is_variable(term: Term, name: str) -> bool:
    return isinstance(term, Variable) and term.name == name


def uses(term: Term, name: str) -> Iterator[Application]:
    """The applications that have a free variable as an argument."""
    pending = [term]
    while pending:
        term = pending.pop()
        if name in term.free:
            pending.extend(term.parts)
            if isinstance(term, Application) and any(is_variable(each, name) for each in term.arguments):
                yield term


def is_numeric(use: Application) -> bool:
    if isinstance(use.function, Builtin) and use.function.name in (*OPERATORS, *NUMERICAL):
        return True
    atom = atom_of(use)
    if atom is None or atom.eventive:
        return False
    computed = any(isinstance(argument, Number | Application) for argument in atom.arguments)
    return atom.predicate in ("number", "less", "greater") or (atom.predicate == "equal" and computed)


@remembered
def required(function: Term) -> list[tuple[Atom, frozenset[str]]]:
    """Atoms that must hold of a set's members, each with the variables that the set binds over it."""
    assert isinstance(function, Lambda)
    name, found = function.variable, []
    pending = [(function.body, frozenset([name]))]
    while pending:
        term, hidden = pending.pop()
        if name not in term.free:
            continue
        if isinstance(term, Junction) and term.connective == "and":
            pending.extend((member, hidden) for member in reversed(term.members))
        elif isinstance(term, Lambda):
            pending.append((term.body, hidden | {term.variable}))
        elif (atom := atom_of(term)) and any(is_variable(argument, name) for argument in atom.arguments):
            found.append((atom, hidden))
        elif quantified := threshold(term):
            (measure, sign, limit), restrictor, scope = quantified
            if measure == "count" and isinstance(limit, Number) and not COMPARISONS[sign](0, limit.value):
                pending += [(scope, hidden), (restrictor, hidden)]
    return found
