"""The formulas of measures, comparisons and ranks."""

from fractions import Fraction

from pregroup.analysis.phrases import Phrase, english
from pregroup.analysis.phrases.phrase import counting
from pregroup.analysis.phrases.scales import UNITS, Scales
from pregroup.logic.terms.expressions import Builtin, Lambda, Number, Term, Variable
from pregroup.logic.terms.ontology import both, numerical, ordered, quantify, reln
from pregroup.logic.translation.templates import quantifier

_PART = Variable("part")


def parts(measure: str, whole: Term) -> Lambda:
    """The set whose size is a thing's measure."""
    return Lambda(_PART.name, reln(f"part-of-{measure}", _PART, whole))


def difference(larger: Term, smaller: Term, extra: Term, comparison: str = "=") -> Term:
    """That one set has `extra` more members than another."""
    size = Builtin("cardinality")
    return ordered(size(larger), comparison, Builtin("plus")(size(smaller), extra))


def compared(node: Phrase, subject: Term, standard: Term | None, unit: Term | None, scales: Scales) -> Term:
    """That `subject` has the degree of a gradable word, given the things that its standard and unit name."""
    degree = node.degree
    assert degree
    measure, polarity = scales.get(node.lemma, (node.lemma, 1))
    theirs = scales.get(degree.other, (degree.other, 1))[0] or measure
    own, amount, comparison = parts(measure, subject), degree.amount, degree.comparison
    if unit and degree.unit:
        one = parts(UNITS.get(degree.unit.lemma, measure), unit)
        if standard is None:
            return both(*(quantifier(test)(one, own) for test in counting(comparison, amount, "ratio′")))
        pair = (own, parts(theirs, standard))[:: polarity if comparison == ">" else -polarity]
        times, size = Builtin("times"), Builtin("cardinality")(one)
        margins = _bounds(degree.margin, amount)
        return both(*(difference(pair[0], pair[1], times(Number(n), size), test) for test, n in margins))
    assert standard
    numbers = any(map(_is_number, (subject, standard)))
    if numbers and node.lemma in english.NUMBER_ORDER and comparison in "<>":
        greater = (comparison == ">") == (english.NUMBER_ORDER[node.lemma] > 0)
        return ordered(subject, ">" if greater else "<", standard)
    tests = [
        (test, n) if polarity > 0 else (english.CONVERSE[test], 1 / n)
        for test, n in _bounds(comparison, amount)
    ]
    return both(*(numerical(f"ratio′{test}", n)(parts(theirs, standard), own) for test, n in tests))


def _is_number(term: Term) -> bool:
    return isinstance(term, Number) or (isinstance(term, Variable) and term.name.startswith("n"))


def ranked(node: Phrase, subject: Term, rival: Variable, rivals: Term, scales: Scales) -> Term:
    """That just so many `rivals` come before the subject as its place in the rank allows."""
    degree = node.degree
    assert degree and degree.place
    if degree.comparison in "<>":
        ahead = compared(node, rival, subject, None, scales)
    elif degree.comparison == "only":
        ahead = reln("different", rival, subject)
    else:
        ahead = reln("precede", *(rival, subject)[:: 1 if degree.comparison == "precede" else -1])
    count = numerical("count<", degree.leaders) if degree.leaders else numerical("count=", degree.place - 1)
    few = degree.among and degree.comparison != "only"
    return quantify(Builtin("few") if few else count, rival, rivals, ahead)


def _bounds(comparison: str, amount: Fraction) -> list[tuple[str, Fraction]]:
    return [(test, bound or Fraction(0)) for test, bound in counting(comparison, amount, "")]
