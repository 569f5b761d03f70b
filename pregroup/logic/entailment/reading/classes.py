"""Degrees that depend on a noun or a verb: a small elephant is no small animal, nor a good thief good."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

from pregroup.analysis.phrases.scales import Scales
from pregroup.logic.entailment.english import wordnet
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.shapes import conjuncts, measure_of
from pregroup.logic.entailment.trees import lemmas_of
from pregroup.logic.terms.expressions import Builtin, Junction, Lambda, Number, Term, Variable, join, unused
from pregroup.logic.terms.ontology import both, predication, prop, some, threshold
from pregroup.logic.translation.measures import parts
from pregroup.logic.worlds.demands import Atom, atom_of
from pregroup.syntax.tree import Tree

# "Small for an elephant" is the predicate `small-for-elephant`.
FOR = "-for-"
IN_SOME_RESPECT = f"{FOR}(something)"


def with_classes(terms: Sequence[Term], scales: Scales, trees: Sequence[Tree]) -> list[Term]:
    """The terms with such adjectives renamed.

    One of skill is relative to any noun for a role. One of degree is relative to its noun where the terms
    measure a thing against more than one class, as in "is a small elephant" and "a small animal".
    """
    classes = defaultdict(set)
    # WordNet has "cold" as a noun too, but whoever is cold and young is not young for a cold.
    uses = [(tree, word) for tree in trees for word in tree.tokens]
    adjectives = {word.lemma.lower() for _, word in uses if word.tag == "ADJ"}
    adjectives -= {word.lemma.lower() for tree, word in uses if lemmas_of(tree, word, "det")}
    for term in terms:
        for conjunction in _predicates(term):
            for adjective, noun in _described(conjunction, adjectives).values():
                if adjective in scales:
                    classes[scales[adjective][0]].add(noun)

    described = (pair for t in terms for part in t.walk() for pair in _described(part, adjectives).values())
    sizes = permutations({pair for pair in described if pair[0] in WORDS["relative"]}, 2)
    widened = {a for (a, noun), (b, kind) in sizes if a == b and wordnet.is_kind_of(noun, kind, wordnet.NOUN)}

    def renamed(term: Term, predicates: list[Term]) -> Term:
        predicative = any(term is other for other in predicates)
        members = list(conjuncts(term)) if isinstance(term, Junction) else []
        changed = False
        for at, (adjective, noun) in _described(term, adjectives).items():
            role = wordnet.is_mainly(noun.rpartition("-")[2], "person") and noun not in WORDS["no_roles"]
            graded = predicative and adjective in scales and len(classes[scales[adjective][0]]) > 1
            manner = adjective in WORDS["manners"] and (role or (predicative and noun in WORDS["devotees"]))
            if graded or adjective in widened or manner or (role and adjective in WORDS["skills"]):
                members[at], changed = prop(f"{adjective}{FOR}{noun}", members[at].parts[-1]), True
        return (join("and", *members) if changed else term).map(lambda part: renamed(part, predicates))

    return [renamed(term, list(_predicates(term))) for term in terms]


def _predicates(term: Term) -> Iterator[Term]:
    """The nuclear scopes in a term, and the alternatives in them."""
    for part in term.walk():
        if quantified := threshold(part):
            yield from quantified[2].parts[:1]
        elif isinstance(part, Junction) and part.connective == "or":
            yield from part.members


def _described(term: Term, adjectives: set[str]) -> dict[int, tuple[str, str]]:
    """In a conjunction, the place of each adjective, with that word and the noun that it follows."""
    nouns: dict[Term, str] = {}
    found = {}
    for at, atom in enumerate(map(atom_of, conjuncts(term) if isinstance(term, Junction) else ())):
        if atom and len(atom.arguments) == 1:
            noun = nouns.setdefault(atom.arguments[0], atom.predicate)
            nominal = noun not in adjectives and wordnet.senses(noun.rpartition("-")[2], wordnet.NOUN)
            if noun != atom.predicate and nominal:
                found[at] = atom.predicate, noun
    return found


def with_doings(term: Term) -> Term:
    """A term in which to run faster than Bob is to have more `speed-for-run` than Bob, who runs too."""
    term = term.map(with_doings)
    match term.parts:
        case (Builtin("some"), Lambda(event, doing), Lambda(same, manner)) if event == same:
            verb = atom_of(doing)
            if verb and verb.eventive and isinstance(verb.arguments[1], Variable):
                for scale, thing in filter(None, map(measure_of, manner.walk())):
                    if thing == verb.arguments[1] and FOR not in scale:
                        return some(Variable(event), doing, _of_doing(manner, scale, verb))
    return term


def _of_doing(term: Term, scale: str, verb: Atom) -> Term:
    if (measured := measure_of(term)) and measured[0] == scale:
        return parts(f"{scale}{FOR}{verb.predicate}", measured[1])
    changed = term.map(lambda part: _of_doing(part, scale, verb))
    match term.parts:
        case (Builtin(name), Number(1), standard, _) if name.startswith("ratio′"):
            if (measured := measure_of(standard)) and measured[0] == scale:
                spare = Variable(unused("e", term.free))
                return both(changed, predication(verb.predicate, [measured[1], *verb.arguments[2:]], spare))
    return changed
