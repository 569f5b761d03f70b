"""The terms of function words, from `templates.toml`."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from pregroup.analysis.phrases import Quantifier
from pregroup.analysis.phrases.attitudes import Signature
from pregroup.logic.terms.contexts import FACT_IN, HOLDS_IN
from pregroup.logic.terms.expressions import Builtin, Constant, Lambda, Term, Variable, members_of
from pregroup.logic.terms.ontology import both, numerical, some
from pregroup.logic.terms.reader import read_term

_TEMPLATES = tomllib.loads(files(__package__).joinpath("templates.toml").read_text("utf-8"))


@cache
def _template(table: str, name: str) -> Term:
    return read_term(re.sub(r"¬(\w|\([^()]*\))", r"count= 0 (λy true) (λy \1)", _TEMPLATES[table][name]))


def meaning(table: str, name: str, *arguments: Term) -> Term:
    """A template, filled in."""
    term, values = _template(table, name), {}
    for argument in arguments:
        assert isinstance(term, Lambda)
        values[term.variable], term = argument, term.body
    # Only a set or a quantifier is applied to anything, and reduction walks the whole term.
    return _tidied(term.substitute(values).reduce()) if table == "phrases" else term.substitute(values)


def _tidied(term: Term) -> Term:
    """With no `true` in a conjunction."""
    return both(*members_of(term.map(_tidied)))


def quantifier(test: Quantifier) -> Term:
    return Builtin(test.name) if test.bound is None else numerical(test.name, test.bound)


def in_context(word: str, formula: Term) -> Term:
    return (FACT_IN if word == "always" else HOLDS_IN)(Constant(word), formula)


def held(content: Term, signature: Signature, formula: Term) -> Term:
    """That a formula holds in a content, and in fact too if the word above it says so."""
    return (FACT_IN if signature.asserted else HOLDS_IN)(content, formula)


def governed(content: Variable, said: Term, formula: Term, signature: Signature, denied: bool) -> Term:
    """That something is `said` of a content in which a formula holds, and what follows for the formula.

    Where a negation will be put over this, the result is such that its negation has what follows then.

    >>> e, said, formula = Variable("e"), read_term("reln fail x e"), read_term("prop win x")
    >>> print(governed(e, said, formula, Signature(False, True), denied=True))
    some (λe reln fail x e) (λe holds-in e (prop win x)) ∨ count= 0 (λy true) (λy prop win x)
    """
    attitude = some(content, said, held(content, signature, formula))
    if denied and signature.denied is not None:
        return meaning("implications", "denied +" if signature.denied else "denied -", attitude, formula)
    if signature.asserted is False:
        return meaning("implications", "asserted -", attitude, formula)
    return attitude
