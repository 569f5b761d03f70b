"""The constants of Rasmussen and Schuler's ontology, with their types and ways to build terms from them."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from pregroup.logic.terms.expressions import (
    Application,
    Builtin,
    Constant,
    Lambda,
    Number,
    Term,
    Variable,
    join,
    remembered,
    unused,
)

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}


class Threshold(NamedTuple):
    """A quantifier as a test on `count` |R ∩ S|, `ratio` |R ∩ S| / |R| or `ratio′` |S| / |R|."""

    measure: str
    comparison: str
    bound: Term


# `gen` takes its bound from the world. It and `all` alone hold of an empty restrictor.
QUANTIFIERS = {
    "some": Threshold("count", ">", Number(Fraction(0))),
    "none": Threshold("count", "=", Number(Fraction(0))),
    "two": Threshold("count", "=", Number(Fraction(2))),
    "all": Threshold("ratio", "=", Number(Fraction(1))),
    "gen": Threshold("ratio", "≥", Number(Fraction(3, 4))),
    "most": Threshold("ratio", ">", Number(Fraction(1, 2))),
    "half": Threshold("ratio", "=", Number(Fraction(1, 2))),
    "few": Threshold("ratio", "<", Number(Fraction(1, 2))),
    "several": Threshold("count", "≥", Number(Fraction(3))),
    "many": Threshold("count", "≥", Number(Fraction(3))),
}
NUMERICAL = {
    measure + comparison: (measure, comparison)
    for measure in ("count", "ratio", "ratio′")
    for comparison in COMPARISONS
}


def _power(base: Fraction, exponent: Fraction) -> Fraction | None:
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if exponent.denominator != 1 or (base == 0 and exponent < 0) or (bits - 1) * abs(exponent) > 4096:
        return None
    return base ** int(exponent)


# None is an undefined result, of which every predicate is false.
OPERATORS: dict[str, Callable[[Fraction, Fraction], Fraction | None]] = {
    "plus": operator.add,
    "minus": operator.sub,
    "times": operator.mul,
    "divide": lambda a, b: a / b if b else None,
    "power": _power,
}
NUMBER_PROPERTIES: dict[str, Callable[[Fraction], bool]] = {
    "number": lambda n: True,
    "whole": lambda n: n.denominator == 1,
    "even": lambda n: n % 2 == 0,
    "odd": lambda n: n % 2 == 1,
}
NUMBER_RELATIONS = {"less": "<", "greater": ">"}
# Predicates that hold without the world's saying so, with their arities. A world may add facts to them.
BUILT_IN = frozenset(
    [(name, 1) for name in NUMBER_PROPERTIES]
    + [(name, 2) for name in ("equal", "different", *NUMBER_RELATIONS)]
)

Type: TypeAlias = str | int | tuple["Type", "Type"]
"""`e`, `t`, the number of a type variable, or a function's input and output."""

_SET: Type = ("e", "t")
_QUANTIFIER: Type = (_SET, (_SET, "t"))
SIGNATURES: dict[str, Type] = {
    "true": "t",
    "eventuality": _SET,
    **dict.fromkeys(("holds-in", "fact-in"), ("e", ("t", "t"))),
    "cardinality": (_SET, "e"),
    "prop": (("e", _SET), _SET),
    "reln": (("e", ("e", _SET)), ("e", _SET)),
    **dict.fromkeys(QUANTIFIERS, _QUANTIFIER),
    **dict.fromkeys(NUMERICAL, ("e", _QUANTIFIER)),
    **dict.fromkeys(OPERATORS, ("e", ("e", "e"))),
}

TRUE = Builtin("true")


@remembered
def threshold(term: Term) -> tuple[Threshold, Term, Term] | None:
    """The test, restrictor and nuclear scope of a quantified formula, or None for any other term."""
    if not isinstance(term, Application) or not isinstance(term.function, Builtin):
        return None
    name, arguments = term.function.name, term.arguments
    if name in QUANTIFIERS and len(arguments) == 2:
        return QUANTIFIERS[name], arguments[0], arguments[1]
    if name in NUMERICAL and len(arguments) == 3:
        return Threshold(*NUMERICAL[name], arguments[0]), arguments[1], arguments[2]
    return None


def opened(function: Term) -> Lambda:
    """A function as an abstraction: `prop dog` becomes `λx prop dog x`."""
    if isinstance(function, Lambda):
        return function
    name = unused("x", function.free)
    return Lambda(name, function(Variable(name)))


def both(*terms: Term) -> Term:
    """The conjunction of any number of terms, leaving out `true`."""
    return join("and", *[term for term in terms if term != TRUE] or [TRUE])


def prop(predicate: str, subject: Term) -> Term:
    return Builtin("prop")(Constant(predicate), subject)


def reln(predicate: str, first: Term, second: Term) -> Term:
    return Builtin("reln")(Constant(predicate), first, second)


def eventuality(event: Term) -> Term:
    return Builtin("eventuality")(event)


def predication(predicate: str, participants: Sequence[Term], spare: Variable) -> Term:
    """`prop` or `reln` or, for other numbers of participants, what they abbreviate."""
    if len(participants) in (1, 2):
        return Builtin("prop" if len(participants) == 1 else "reln")(Constant(predicate), *participants)
    return some(spare, eventuality(spare), Constant(predicate)(spare, *participants))


def numerical(name: str, bound: Fraction | int) -> Term:
    """A quantifier such as `count= 3`."""
    return Builtin(name)(Number(Fraction(bound)))


def quantify(quantifier: Term, variable: Variable, restrictor: Term, scope: Term) -> Term:
    return quantifier(Lambda(variable.name, restrictor), Lambda(variable.name, scope))


def some(variable: Variable, restrictor: Term, scope: Term) -> Term:
    return quantify(Builtin("some"), variable, restrictor, scope)


def negate(term: Term) -> Term:
    """Negation, which is a quantifier over a variable that nothing mentions."""
    return quantify(numerical("count=", 0), Variable(unused("x", term.free)), TRUE, term)


def ordered(left: Term, comparison: str, right: Term) -> Term:
    """That one number compares so with another."""
    if comparison in "≤≥":
        return join("or", ordered(left, "<" if comparison == "≤" else ">", right), ordered(left, "=", right))
    return reln({"=": "equal", "<": "less", ">": "greater"}[comparison], left, right)
