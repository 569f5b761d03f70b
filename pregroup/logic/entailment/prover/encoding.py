"""Terms as SMT-LIB, with the meaning that a `World` gives them.

There is one sort, of things and eventualities alike. Predicates are numbered, so no word of the user's
reaches the solver. A measure is a function to the positive reals. A subclass says how sets are counted.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from pregroup.analysis.phrases.spelling import predicate_name
from pregroup.errors import PregroupError
from pregroup.logic.entailment.shapes import conjuncts, intersection, measure_of
from pregroup.logic.terms.expressions import (
    Application,
    Builtin,
    Constant,
    Junction,
    Lambda,
    Number,
    Term,
    Variable,
)
from pregroup.logic.terms.ontology import BUILT_IN, NUMBER_RELATIONS, Threshold, opened, threshold
from pregroup.logic.worlds.demands import Atom, atom_of, needs

Scope: TypeAlias = Mapping[str, str]
"""The solver's name for each variable of the term."""

SYMBOLS = {"=": "=", "<": "<", "≤": "<=", ">": ">", "≥": ">="}
_OPERATORS = {"plus": "+", "minus": "-", "times": "*", "divide": "/"}
_NUMBER_TESTS = {
    "number": "true",
    "whole": "(is_int {0})",
    "even": "(is_int (/ {0} 2.0))",
    "odd": "(is_int (/ (+ {0} 1.0) 2.0))",
}


class Predicate(NamedTuple):
    """If `eventive`, it has an eventuality before its `arity` participants."""

    name: str
    arity: int
    eventive: bool

    @property
    def width(self) -> int:
        return self.arity + self.eventive


def real(value: Fraction | int) -> str:
    size = f"{abs(value.numerator)}.0"
    size = size if value.denominator == 1 else f"(/ {size} {value.denominator}.0)"
    return f"(- {size})" if value < 0 else size


def applied(function: str, arguments: Iterable[str]) -> str:
    return f"({function} {listed})" if (listed := " ".join(arguments)) else function


def declared(variables: Iterable[str]) -> str:
    return f"({' '.join(f'({variable} Thing)' for variable in variables)})"


class Encoding:
    """The formulas of some `first_order` terms, and their declarations. Each of `names` has one bearer."""

    def __init__(self, terms: Iterable[Term], names: Iterable[str]) -> None:
        atoms = [atom for term in terms for atom in needs(term)[0]]
        self._eventive = {predicate_name(atom.predicate) for atom in atoms if atom.eventive}
        self.names = {name: f"n{at}" for at, name in enumerate(sorted(set(names) - self._eventive))}
        self.predicates: dict[Predicate, str] = {}
        self.measures: dict[str, str] = {}
        self.constants: dict[str | Fraction, str] = {}
        self.has_eventualities = self.has_numbers = False
        self.sort = "(declare-sort Thing 0)"
        self.definitions: list[str] = []

    def compare(self, members: Lambda, comparison: str, bound: Fraction, scope: Scope) -> str:
        """That the size of a set compares so with a number."""
        return f"({SYMBOLS[comparison]} {self.count(members, scope)} {real(bound)})"

    def count(self, members: Lambda, scope: Scope) -> str:
        raise NotImplementedError

    def bind(self, quantifier: str, variables: Sequence[str], body: str) -> str:
        """A formula under `exists` or `forall`."""
        return f"({quantifier} {declared(variables)} {body})"

    def laws(self) -> list[str]:
        """What holds in every world, of the symbols used so far."""
        laws = [self.bind("forall", ["x"], f"(> ({symbol} x) 0.0)") for symbol in self.measures.values()]
        if len(self.constants) > 1:
            laws.append(applied("distinct", self.constants.values()))
        laws += [f"(= {own} {self.constants[n]})" for n, own in self.names.items() if n in self.constants]
        for predicate, symbol in self.predicates.items():
            if predicate.eventive and self.has_eventualities:
                variables = [f"x{n}" for n in range(predicate.width)]
                laws.append(self.bind("forall", variables, f"(=> {applied(symbol, variables)} (event x0))"))
        if self.has_numbers:
            alike = "(and (number x0) (number x1) (= (value x0) (value x1)))"
            laws.append(self.bind("forall", ["x0", "x1"], f"(=> {alike} (= x0 x1))"))
            for constant, symbol in self.constants.items():
                value = "" if isinstance(constant, str) else f"(= (value {symbol}) {real(constant)})"
                laws.append(f"(and (number {symbol}) {value})" if value else f"(not (number {symbol}))")
        return laws

    def preamble(self) -> str:
        laws, things = self.laws(), (*self.names.values(), *self.constants.values())
        lines = [
            f"{self.sort} (declare-const anything Thing) (declare-fun event (Thing) Bool)",
            "(declare-fun number (Thing) Bool) (declare-fun value (Thing) Real)",
            *(f"(declare-const {symbol} Thing)" for symbol in things),
            *(f"(declare-fun {symbol} (Thing) Real)" for symbol in self.measures.values()),
            *(f"(declare-fun {symbol} ({' Thing' * p.width}) Bool)" for p, symbol in self.predicates.items()),
        ]
        return "\n".join([*lines, *self.definitions, *(f"(assert {law})" for law in laws)])

    def formula(self, term: Term, scope: Scope) -> str:
        if atom := atom_of(term):
            return self._atom(atom, scope)
        if quantified := threshold(term):
            return self._quantified(term.parts[0], quantified[0], quantified[1:], scope)
        match term:
            case Junction(connective, members):
                return applied(connective, [self.formula(member, scope) for member in members])
            case Builtin("true"):
                return "true"
            case Application(Builtin("eventuality"), (event,)):
                self.has_eventualities = True
                return f"(event {self._thing(event, scope)})"
        raise PregroupError(f"`{term}` is no formula that can be proved")

    def member(self, members: Lambda, thing: str, scope: Scope) -> str:
        # The second entry makes the scope longer even where a variable is shadowed, and so the next name new.
        return self.formula(members.body, {**scope, members.variable: thing, f" {len(scope)}": thing})

    def exists(self, members: Lambda, scope: Scope) -> str:
        if members.variable not in members.body.free:
            return self.formula(members.body, scope)
        # A name's bearer is put in, which leaves the solver less to guess.
        for conjunct in conjuncts(members.body):
            atom = atom_of(conjunct)
            if atom and atom.arguments == (Variable(members.variable),) and atom.predicate in self.names:
                return self.member(members, self.names[atom.predicate], scope)
        variable = f"v{len(scope)}"
        return self.bind("exists", [variable], self.member(members, variable, scope))

    def _quantified(self, name: Term, test: Threshold, sets: Sequence[Term], scope: Scope) -> str:
        (measure, comparison, bound), (restrictor, nuclear) = test, map(opened, sets)
        symbol, guards = SYMBOLS[comparison], list[str]()
        if measure == "ratio′":
            limit = f"(* {self._number(bound, scope, guards)} {self._size(restrictor, scope)})"
            return applied("and", [*guards, f"({symbol} {self._size(nuclear, scope)} {limit})"])
        if measure == "ratio" and comparison in "=≥" and bound == Number(Fraction(1)):
            variable = f"v{len(scope)}"
            claim = f"(=> {self.member(restrictor, variable, scope)} {self.member(nuclear, variable, scope)})"
            claim = self.bind("forall", [variable], claim)
            return claim if name == Builtin("all") else f"(and {claim} {self.exists(restrictor, scope)})"
        common = intersection(restrictor, nuclear)
        if measure == "count" and isinstance(bound, Number):
            if (comparison, bound.value) in ((">", 0), ("≥", 1)):
                return self.exists(common, scope)
            if (comparison, bound.value) in (("=", 0), ("≤", 0), ("<", 1)):
                return f"(not {self.exists(common, scope)})"
            return self.compare(common, comparison, bound.value, scope)
        limit = self._number(bound, scope, guards)
        if measure == "ratio":
            whole = self.count(restrictor, scope)
            limit = f"(* {limit} {whole})"
            guards += [f"(> {whole} 0.0)"] * (name != Builtin("gen"))
        return applied("and", [*guards, f"({symbol} {self.count(common, scope)} {limit})"])

    def _atom(self, atom: Atom, scope: Scope) -> str:
        name, arguments = predicate_name(atom.predicate), atom.arguments
        if not atom.eventive and (name, len(arguments)) in BUILT_IN:
            return self._built_in(name, arguments, scope)
        things = [self._thing(argument, scope) for argument in arguments]
        if name in self.names and len(things) == 1:
            return f"(= {things[0]} {self.names[name]})"
        predicate = Predicate(name, len(things) - atom.eventive, name in self._eventive)
        symbol = self.predicates.setdefault(predicate, f"p{len(self.predicates)}")
        if predicate.eventive and not atom.eventive:
            return self.bind("exists", ["e"], applied(symbol, ["e", *things]))
        return applied(symbol, things)

    def _built_in(self, name: str, arguments: tuple[Term, ...], scope: Scope) -> str:
        guards: list[str] = []
        if name in _NUMBER_TESTS:
            claim = _NUMBER_TESTS[name].format(self._number(arguments[0], scope, guards))
        elif name in NUMBER_RELATIONS or any(isinstance(argument, Application) for argument in arguments):
            operands = [self._number(argument, scope, guards) for argument in arguments]
            claim = applied(NUMBER_RELATIONS.get(name, "="), operands)
        else:
            claim = applied("=", [self._thing(argument, scope) for argument in arguments])
        claim = applied("and", [*guards, claim])
        return f"(not {claim})" if name == "different" else claim

    def _thing(self, term: Term, scope: Scope) -> str:
        match term:
            case Variable(name):
                return scope[name]
            case Constant(name):
                return self.constants.setdefault(predicate_name(name), f"c{len(self.constants)}")
            case Number(value):
                return self.constants.setdefault(value, f"c{len(self.constants)}")
        reason = "only a comparison can take such a number in a proof"
        raise PregroupError(f"`{term}` is worked out, and {reason}")

    def _number(self, term: Term, scope: Scope, guards: list[str]) -> str:
        """A term's value. `guards` gains the conditions for its having one."""
        match term:
            case Number(value):
                return real(value)
            case Variable() | Constant():
                self.has_numbers = True
                guards.append(f"(number {self._thing(term, scope)})")
                return f"(value {self._thing(term, scope)})"
            case Application(Builtin("cardinality"), (members,)):
                return self._size(opened(members), scope)
            case Application(Builtin(name), (_, _) as operands) if name in _OPERATORS:
                left, right = (self._number(operand, scope, guards) for operand in operands)
                guards += [f"(not (= {right} 0.0))"] * (name == "divide")
                return f"({_OPERATORS[name]} {left} {right})"
        raise PregroupError(f"`{term}` is no number that a proof can work with")

    def _size(self, members: Lambda, scope: Scope) -> str:
        if measured := measure_of(members):
            symbol = self.measures.setdefault(predicate_name(measured[0]), f"m{len(self.measures)}")
            return f"({symbol} {self._thing(measured[1], scope)})"
        return self.count(members, scope)
