"""Axioms of degree: what being tall has to do with being taller, and how units compare."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product

from pregroup.analysis.phrases.scales import OTHER_UNITS, UNIT_SIZES, UNITS, Scales
from pregroup.logic.entailment.axioms import Axiom, E, X, Y, always
from pregroup.logic.entailment.english import wordnet
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.knowledge.vocabulary import Vocabulary
from pregroup.logic.entailment.reading.classes import FOR
from pregroup.logic.terms.expressions import Constant, Term, Variable
from pregroup.logic.terms.ontology import TRUE, both, negate, numerical, prop, some
from pregroup.logic.translation.measures import parts


def gradable_axioms(vocabulary: Vocabulary, scales: Scales) -> Iterator[Axiom]:
    graded, measures = {}, {measure.partition(FOR)[0] for measure in vocabulary.measures}
    for name, arities in vocabulary.arities.items():
        if 1 in arities and vocabulary.parts(name.partition(FOR)[0]) & {wordnet.ADJECTIVE, wordnet.ADVERB}:
            described, _, kind = name.partition(FOR)
            adjective = described.rpartition("-")[2]
            graded[name] = (*_scale(adjective, scales, measures), kind)
    for name, (measure, polarity, _) in graded.items():
        if WORDS["weakeners"].isdisjoint(name.split("-")):
            yield from _monotone(name, measure, polarity, vocabulary)
    for (name, (measure, polarity, kind)), (other, scale) in combinations(graded.items(), 2):
        if scale == (measure, -polarity, kind) and vocabulary.can_clash(name, other):
            term = always([X], prop(name, X), negate(prop(other, X)))
            yield Axiom(term, "scale", f"{name} excludes {other}")
    yield from _units(vocabulary)


def _scale(adjective: str, scales: Scales, measures: set[str]) -> tuple[str, int]:
    """An adjective that is in no table is its own measure, or the opposite end of its antonym's."""
    if adjective in scales or adjective in measures:
        return scales.get(adjective, (adjective, 1))
    antonyms = wordnet.antonyms(adjective, wordnet.ADJECTIVE) | wordnet.antonyms(adjective, wordnet.ADVERB)
    opposite = sorted(antonyms & measures)
    return (opposite[0], -1) if opposite else (adjective, 1)


def _at_least(measure: str, polarity: int, thing: Term, standard: Term) -> Term:
    test = numerical("ratio′≥" if polarity > 0 else "ratio′≤", 1)
    return test(parts(measure, standard), parts(measure, thing))


def _monotone(name: str, measure: str, polarity: int, vocabulary: Vocabulary) -> Iterator[Axiom]:
    """What is at least as tall as something tall is tall. Of an adverb, it is the doers that are compared."""
    gloss, other = f"what is at least as {name} as something {name} is {name}", Variable("e1")
    if measure in vocabulary.measures:
        ahead = _at_least(measure, polarity, Y, X)
        yield Axiom(always([X, Y], both(prop(name, X), ahead), prop(name, Y)), "scale", gloss)
    for verb in sorted(vocabulary.eventive):
        if f"{measure}{FOR}{verb}" in vocabulary.measures:
            objects = [Variable(f"z{n}") for n in range(min(vocabulary.arities[verb]) - 1)]
            done = both(Constant(verb)(E, X, *objects), prop(name, E), Constant(verb)(other, Y, *objects))
            ahead = _at_least(f"{measure}{FOR}{verb}", polarity, Y, X)
            term = always([E, other, X, Y, *objects], both(done, ahead), prop(name, other))
            yield Axiom(term, "scale", gloss)


def _units(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """A unit exists, and has one size."""
    pairs = product(vocabulary.measured, vocabulary.atoms)
    nouns = {(atom.predicate, measure) for (measure, thing), atom in pairs if atom.arguments == (thing,)}
    measured = {(unit, scale) for unit, scale in nouns if UNITS.get(unit) == scale or unit in OTHER_UNITS}
    for unit in sorted({unit for unit, _ in measured}):
        yield Axiom(some(X, prop(unit, X), TRUE), "unit", f"there is a {unit}")
    for (unit, measure), (other, same) in combinations_with_replacement(sorted(measured), 2):
        sizes = [UNIT_SIZES.get(unit), UNIT_SIZES.get(other)] if unit != other else [Fraction(1)] * 2
        if measure == same and sizes[0] and sizes[1]:
            ratio = sizes[0] / sizes[1]
            claim = numerical("ratio′=", ratio)(parts(measure, Y), parts(measure, X))
            term = always([X, Y], both(prop(unit, X), prop(other, Y)), claim)
            yield Axiom(term, "unit", f"1 {unit} = {ratio} {other}")
