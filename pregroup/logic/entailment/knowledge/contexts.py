"""Axioms inside contexts: a poodle is a dog in what is possible, wanted or believed too."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pregroup.logic.entailment.axioms import Axiom, always, inclusion
from pregroup.logic.entailment.reading.existence import UNREAL
from pregroup.logic.entailment.shapes import conjuncts
from pregroup.logic.terms.contexts import HOLDS_IN, is_context
from pregroup.logic.terms.expressions import Constant, Term, Variable
from pregroup.logic.terms.ontology import QUANTIFIERS, TRUE, negate, opened, threshold
from pregroup.logic.worlds.demands import atom_of

# The contexts around a word, from the outermost in. None is anyone's belief or wish.
_Path = tuple[Constant | None, ...]


def _words(term: Term, path: _Path = ()) -> Iterator[tuple[_Path, str]]:
    if atom := atom_of(term):
        # What is a fact in a context, or is possible, is also spoken of outside it.
        yield from ((path[:depth], atom.predicate) for depth in range(len(path) + 1))
        yield from ((path[depth:], atom.predicate) for depth in range(1, len(path)))
    if is_context(term):
        path = (*path, term.parts[1] if isinstance(term.parts[1], Constant) else None)
    for part in term.parts:
        yield from _words(part, path)


def classifications(premises: Sequence[Term], terms: Sequence[Term]) -> Iterator[Axiom]:
    """If every law is a rule, whoever criticises a law criticises a rule, though it be only proposed."""
    doubtful = {word for term in terms for path, word in _words(term) if path == (Constant(UNREAL),)}
    for rule in (member for premise in premises if doubtful for member in conjuncts(premise)):
        test, *sets = threshold(rule) or (None,)
        nouns = [atom_of(conjuncts(opened(each).body)[0]) for each in sets if opened(each).body != TRUE]
        names = [noun.predicate for noun in nouns if noun and len(noun.arguments) == 1]
        if test == QUANTIFIERS["all"] and len(names) == 2 and len(conjuncts(opened(sets[0]).body)) == 1:
            axiom = inclusion(names[0], names[1], "grammar", "a supposed {} is a supposed {}".format(*names))
            yield axiom._replace(term=_throughout(Constant(UNREAL), axiom.term))


def _throughout(context: Term, term: Term) -> Term:
    """That it cannot fail there, which says more than that it can hold."""
    return negate(HOLDS_IN(context, negate(term)))


def in_contexts(axioms: Sequence[Axiom], terms: Sequence[Term]) -> Iterator[Axiom]:
    """Each axiom again for every context in which the terms have all its words."""
    found = defaultdict(set)
    for path, word in (pair for term in terms for pair in _words(term)):
        found[path].add(word)
    found.pop((), None)
    for axiom in axioms if found else ():
        needed = {word for _, word in _words(axiom.term)}
        for path in (path for path, known in found.items() if needed <= known):
            term = axiom.term
            for depth, context in enumerate(reversed(path)):
                anyone = Variable(f"c{depth}")
                term = _throughout(context or anyone, term)
                term = term if context else always([anyone], TRUE, term)
            yield axiom._replace(term=term)
