"""Axioms between ways of putting the same thing: a group of dogs and dogs, in a hat and wearing one."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations, product

from pregroup.analysis.coreference.kinds import noun_kind
from pregroup.logic.entailment.axioms import Axiom, E, X, Y, Z, always, fact
from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.wordnet import NOUN, VERB
from pregroup.logic.entailment.knowledge.vocabulary import Vocabulary
from pregroup.logic.entailment.reading.classes import FOR
from pregroup.logic.terms.expressions import Constant, Term
from pregroup.logic.terms.ontology import TRUE, both, prop, reln, some


def paraphrase_axioms(vocabulary: Vocabulary, scene: bool) -> Iterator[Axiom]:
    yield from _compounds(vocabulary)
    yield from _portions(vocabulary)
    yield from _clothes(vocabulary)
    yield from _materials(vocabulary)
    yield from _outdoors(vocabulary)
    yield from _phrasal(vocabulary)
    yield from _belongings(vocabulary)
    yield from _postures(vocabulary)
    yield from _regions(vocabulary)
    if scene:
        yield from _places(vocabulary)
        yield from _paths(vocabulary)


def _both_ways(first: Term, second: Term, source: str, glosses: tuple[str, str]) -> Iterator[Axiom]:
    variables = [variable for variable in (E, X, Y) if variable.name in first.free]
    yield Axiom(always(variables, first, second), source, " → ".join(glosses))
    yield Axiom(always(variables, second, first), source, " → ".join(glosses[::-1]))


def _passive(verb: str, preposition: str, vocabulary: Vocabulary) -> Term | None:
    """That x is made of y, dressed in y, or the like, if the problem has those words."""
    if verb not in vocabulary.eventive or preposition not in vocabulary.arities:
        return None
    return some(Z, TRUE, some(E, Constant(verb)(E, Z, X), reln(preposition, E, Y)))


def _compounds(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """A compound is what its words say apart: a stone wall is made of stone."""
    known = vocabulary.arities
    for name in vocabulary.having(NOUN, 1):
        for first, _, rest in dict.fromkeys([name.partition("-"), name.rpartition("-")]):
            if (
                (first not in known and first not in vocabulary.names)
                or FOR in name
                or words.is_idiom(name)
                or first in words.WEAKENERS
                or vocabulary.has_inner_adjective(name)
            ):
                continue
            if vocabulary.are_said_together(first, rest) or NOUN not in vocabulary.parts(first):
                apart = both(prop(first, X), prop(rest, X))
                yield from _both_ways(prop(name, X), apart, "compound", (name, f"{first}, {rest}"))
                continue
            links = {word: reln(word, X, Y) for word in words.COMPOUND_LINKS if word in known}
            links |= {
                f"made {word}": made
                for word in ("of", "from")
                if (made := _passive("make", word, vocabulary))
            }
            for word, link in sorted(links.items()) if rest in known else ():
                linked = both(prop(rest, X), some(Y, prop(first, Y), link))
                yield from _both_ways(prop(name, X), linked, "compound", (name, f"{rest} {word} {first}"))


def _portions(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """A piece of meat is meat, and what a group of dogs does, dogs do."""
    for portion in sorted(words.PORTIONS & vocabulary.arities.keys()) if "of" in vocabulary.arities else ():
        for noun in vocabulary.complements(portion, "of"):
            whole = both(prop(portion, X), some(Y, prop(noun, Y), reln("of", X, Y)))
            yield Axiom(always([X], whole, prop(noun, X)), words.TABLE, f"{portion} of {noun} → {noun}")
            if portion == "piece" or (portion == "group" and noun not in vocabulary.singular):
                yield Axiom(always([X], prop(noun, X), whole), words.TABLE, f"{noun} → {portion} of {noun}")


def _clothes(vocabulary: Vocabulary) -> Iterator[Axiom]:
    ways = {
        word: reln(word, X, Y) for word in ("wear", "in", "with") if 2 in vocabulary.arities.get(word, ())
    }
    if dressed := _passive("dress", "in", vocabulary):
        ways["dressed in"] = dressed
    for noun in vocabulary.having(NOUN, 1) if len(ways) > 1 else ():
        head = noun.rpartition("-")[2]
        if any(wordnet.is_kind_of(head, kind, NOUN) for kind in words.WORN) or words.is_colour(noun):
            for (word, way), (other, wanted) in permutations(ways.items(), 2):
                if word != "with" and vocabulary.is_object(noun, word.split()[-1]):
                    term = always([X, Y], both(prop(noun, Y), way), wanted)
                    yield Axiom(term, words.TABLE, f"{word} {noun} → {other} {noun}")


def _outdoors(vocabulary: Vocabulary) -> Iterator[Axiom]:
    for word in sorted({"outside", "outdoors"} & set(vocabulary.having(wordnet.ADVERB, 1))):
        for place, link in product(sorted(words.OPEN_AIR & vocabulary.arities.keys()), ("in", "on")):
            if vocabulary.is_object(place, link):
                there = both(prop(place, Y), reln(link, X, Y))
                yield Axiom(always([X, Y], there, prop(word, X)), words.TABLE, f"{link} {place} → {word}")


def _phrasal(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """A verb and its preposition that mean what one predicate does, such as a passive's `look-at`."""
    for other in (name for name, arities in vocabulary.arities.items() if 2 in arities):
        verb, _, preposition = other.partition("-")
        if verb in vocabulary.eventive and 2 in vocabulary.arities.get(preposition, ()):
            phrase = both(Constant(verb)(E, X), reln(preposition, E, Y))
            glosses = f"{verb} {preposition}", other
            if other in vocabulary.eventive:
                yield from _both_ways(phrase, Constant(other)(E, X, Y), words.TABLE, glosses)
            else:
                yield from _both_ways(some(E, TRUE, phrase), reln(other, X, Y), words.TABLE, glosses)


def _materials(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """What is made of plastic is plastic."""
    if made := _passive("make", "of", vocabulary):
        for stuff in vocabulary.having(wordnet.ADJECTIVE, 1):
            if vocabulary.is_object(stuff, "of"):
                term = always([X, Y], both(prop(stuff, Y), made), prop(stuff, X))
                yield Axiom(term, words.TABLE, f"made of {stuff} → {stuff}")


def _belongings(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """A man with a beard is one who has it, though a man with a friend need not have him."""
    described = {"with", "have"} <= vocabulary.arities.keys() and False in vocabulary.subjects_of("with")
    for noun in vocabulary.having(NOUN, 1) if described else ():
        if vocabulary.is_object(noun, "with") and noun_kind(noun.rpartition("-")[2]) == "thing":
            near, owned = (both(prop(noun, Y), reln(word, X, Y)) for word in ("with", "have"))
            yield from _both_ways(near, owned, words.TABLE, (f"with {noun}", f"have {noun}"))


def _postures(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """Whoever sits on a bench is on it."""
    verbs = sorted(verb for verb in words.POSTURES & vocabulary.eventive if 1 in vocabulary.arities[verb])
    for verb, place in product(verbs, sorted(words.PLACES & vocabulary.arities.keys())):
        for noun in vocabulary.having(NOUN, 1) if False in vocabulary.subjects_of(place) else ():
            solid = wordnet.is_kind_of(noun.rpartition("-")[2], "physical-entity", NOUN, ever=True)
            if solid and vocabulary.is_object(noun, place):
                there = both(Constant(verb)(E, X), prop(noun, Y), reln(place, E, Y))
                yield Axiom(
                    always([E, X, Y], there, reln(place, X, Y)), words.TABLE, f"{verb} {place} → be {place}"
                )


def _regions(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """What is in Rome is in whatever Rome is in, and to be located somewhere is to be there."""
    if 2 not in vocabulary.arities.get("in", ()):
        return
    placed = [verb for verb in ("locate", "situate") if verb in vocabulary.eventive]
    for verb in placed:
        if there := _passive(verb, "in", vocabulary):
            yield from _both_ways(there, reln("in", X, Y), words.TABLE, (f"{verb}d in", "in"))
    for name in sorted(vocabulary.names):
        inside = vocabulary.complements(name, "in") or any(
            vocabulary.is_object(name, verb) for verb in placed
        )
        if inside and vocabulary.is_object(name, "in"):
            nested = both(prop(name, Y), reln("in", X, Y), reln("in", Y, Z))
            yield Axiom(
                always([Y, X, Z], nested, reln("in", X, Z)), words.TABLE, f"in {name} → in what it is in"
            )


def _paths(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """In one scene, whoever runs through a field runs in it."""
    for word, other in sorted(words.IN_A_SCENE):
        if word != other and all(2 in vocabulary.arities.get(each, ()) for each in (word, other)):
            yield Axiom(always([X, Y], reln(word, X, Y), reln(other, X, Y)), words.TABLE, f"{word} → {other}")


def _places(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """In one scene, whoever does something somewhere is there, and does there whatever else he does."""
    for place in sorted(words.SETTINGS & vocabulary.arities.keys()):
        if vocabulary.subjects_of(place) == {True, False}:
            for verb in (verb for verb in vocabulary.having(VERB) if verb in vocabulary.eventive):
                for arity in sorted(vocabulary.arities[verb] & {1, 2})[:1]:
                    things = [X, Z][:arity]
                    doing, there = fact(verb, things, True), (reln(place, E, Y), reln(place, X, Y))
                    for step, gloss in (
                        (1, f"{verb} {place} → be {place}"),
                        (-1, f"be {place}, {verb} → {verb} {place}"),
                    ):
                        known, claim = there[::step]
                        yield Axiom(always([E, *things, Y], both(doing, known), claim), "assumption", gloss)
