"""Axioms between the words of one problem: from WordNet, from compounds' parts, and from small tables."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, permutations, product

from pregroup.logic.entailment.axioms import Axiom, E, X, always, fact, participants
from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.wordnet import ADJECTIVE, NOUN, VERB
from pregroup.logic.entailment.knowledge.vocabulary import PREPOSITION, Vocabulary
from pregroup.logic.entailment.reading.classes import FOR
from pregroup.logic.terms.expressions import Constant
from pregroup.logic.terms.ontology import TRUE, both, negate, prop, reln


def lexical_axioms(vocabulary: Vocabulary) -> Iterator[Axiom]:
    yield from _inclusions(vocabulary)
    yield from _opposites(vocabulary)
    yield from _pronouns(vocabulary)


def omissions(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """Whoever reads a book reads. As in a world, the indirect object is the first to be left out."""
    for name, arities in vocabulary.arities.items():
        for fewer, more in combinations(sorted(arities), 2):
            # The noun "fish" is not true of whoever fishes.
            if fewer and (fewer > 1 or name in vocabulary.eventive or vocabulary.parts(name) != {NOUN, VERB}):
                yield _implication(vocabulary, (name, more), (name, fewer), "grammar")
        if {2, 3} <= arities and "to" in vocabulary.arities:
            x, y, z = participants(3)
            sent = both(Constant(name)(E, x, z), reln("to", E, y))
            yield Axiom(
                always([E, x, y, z], sent, Constant(name)(E, x, y, z)), "grammar", f"{name} to → {name}"
            )


def _implication(
    vocabulary: Vocabulary, narrow: tuple[str, int], wide: tuple[str, int], source: str
) -> Axiom:
    (name, arity), (other, fewer) = narrow, wide
    things, eventive = participants(arity), name in vocabulary.eventive or other in vocabulary.eventive
    kept = [*things[:1], *things[arity - fewer + 1 :]][:fewer]
    term = always([E] * eventive + things, fact(name, things, eventive), fact(other, kept, eventive))
    return Axiom(term, source, f"{name} → {other}" if name != other else f"{name} may leave out an object")


def _inclusions(vocabulary: Vocabulary) -> Iterator[Axiom]:
    for name, other in permutations(vocabulary.arities, 2):
        parts = vocabulary.parts(name), vocabulary.parts(other)
        shared = sorted(parts[0] & parts[1])
        sources = [
            words.TABLE * words.implies(name, other),
            "spelling" * vocabulary.are_one_word(name, other),
            *(
                _source(word, wider, part)
                for word, wider, part in product(vocabulary.forms(name), vocabulary.forms(other), shared)
            ),
        ]
        if source := next(filter(None, sources), None):
            for arity, fewer in product(vocabulary.arities[name], vocabulary.arities[other]):
                if fewer == arity or (VERB in shared and 0 < fewer < arity):
                    yield _implication(vocabulary, (name, arity), (other, fewer), source)


def _source(name: str, other: str, part: str) -> str | None:
    """Why one predicate implies another, if it does."""
    if words.implies(name, other):
        return words.TABLE
    if FOR in name or FOR in other:
        (adjective, _, kind), (wider, _, same) = name.partition(FOR), other.partition(FOR)
        alike = kind and same and _follows(kind, same, NOUN) and _follows(same, kind, NOUN)
        return "compound" if alike and _follows(adjective, wider, ADJECTIVE) else None
    if name.replace("-", "") == other.replace("-", ""):
        return "spelling"
    if (
        part == PREPOSITION
        or words.are_apart(name, other)
        or (part == VERB and not words.LIGHT_VERBS.isdisjoint((name, other)))
    ):
        return None
    if any(
        wordnet.is_kind_of(word, wider, part)
        for word in _spellings(name, part)
        for wider in _spellings(other, part)
    ):
        return "WordNet"
    if any(wordnet.is_kind_of(name, narrow, part) for narrow in words.narrower(other)):
        return words.TABLE
    # WordNet has no tree of adjectives, but knows that a German is a European.
    if part == ADJECTIVE and wordnet.is_mainly(name, other) and wordnet.is_mainly(other, "inhabitant"):
        return "WordNet"
    return "compound" if (_by_particle if part == VERB else _by_parts)(name, other, part) else None


def _follows(word: str, other: str, part: str) -> bool:
    return word == other or bool(_source(word, other, part))


def _by_particle(name: str, other: str, part: str) -> bool:
    """To walk away is to walk, but to give up is not to give."""
    (verb, _, particle), (wider, _, kept) = name.partition("-"), other.partition("-")
    plain = particle in words.PLAIN_PARTICLES or (particle == "up" and verb in words.COMPLETED)
    return bool(particle and (particle == kept or (plain and not kept))) and _follows(verb, wider, part)


def _by_parts(name: str, other: str, part: str) -> bool:
    """`black-leather-jacket` implies `leather-coat` word by word, and whatever `leather-jacket` does."""
    (*modifiers, head), (*wanted, wider) = name.split("-"), other.split("-")
    if not modifiers:
        return False
    if part == NOUN and modifiers[0] in words.APPOSED and _follows(modifiers[0], other, part):
        return True
    if (words.WEAKENERS & set(modifiers)) - set(wanted) or (
        part == NOUN and words.is_idiom(name) and not wanted
    ):
        return False
    if all(any(_follows(m, w, NOUN) for m in modifiers) for w in wanted) and _follows(head, wider, part):
        return True
    return len(modifiers) > 1 and _follows(name.partition("-")[2], other, part)


def _spellings(name: str, part: str) -> list[str]:
    """How WordNet may have a predicate: as it is, as one word, or in the singular."""
    spellings = (name, name.replace("-", ""), name.removesuffix("s"))
    return [word for word in spellings if wordnet.senses(word, part)][:1]


def _opposites(vocabulary: Vocabulary) -> Iterator[Axiom]:
    for name, other in combinations(vocabulary.arities, 2):
        shared = vocabulary.parts(name) & vocabulary.parts(other)
        found = any(other in wordnet.antonyms(name, part) for part in shared - {VERB})
        listed = words.are_opposed(name, other)
        # A black and white dog is both.
        opposed = (found or listed) and not vocabulary.are_said_together(name, other)
        for arity in vocabulary.arities[name] & vocabulary.arities[other] if opposed else ():
            things = participants(arity)
            term = always(things, fact(name, things, False), negate(fact(other, things, False)))
            yield Axiom(term, words.TABLE if listed else "WordNet", f"{name} excludes {other}")


def _pronouns(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """What "something" and "somebody" range over."""
    if "thing" in vocabulary.arities:
        yield Axiom(always([X], TRUE, prop("thing", X)), "grammar", "everything is a thing")
    nouns = vocabulary.having(NOUN, 1)
    for word, name in product(sorted(words.PEOPLE & vocabulary.arities.keys()), sorted(vocabulary.names)):
        place = name == "it" or any(wordnet.is_mainly(name, kind) for kind in words.IMPERSONAL)
        described = [noun for noun in nouns if vocabulary.are_said_together(name, noun)]
        # If the problem says what the bearer is, that decides.
        if not place and all(noun == "somebody" for noun in described):
            yield Axiom(always([X], prop(name, X), prop(word, X)), "assumption", f"{name} is a person")
