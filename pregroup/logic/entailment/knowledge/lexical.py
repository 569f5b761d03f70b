"""Axioms between the words of one problem: from WordNet, from compounds' parts, and from small tables."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise, permutations, product, starmap

from pregroup.analysis.coreference.kinds import FITS, TITLES, name_kind, noun_kind
from pregroup.analysis.coreference.pronouns import PRONOUNS
from pregroup.analysis.phrases.attitudes import VERIDICAL_ADVERBS
from pregroup.analysis.phrases.english import SOON
from pregroup.logic.entailment.axioms import Axiom, E, X, always, fact, inclusion, participants
from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.wordnet import ADJECTIVE, NOUN, TRANSITIVE, VERB
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.knowledge.vocabulary import PREPOSITION, Vocabulary
from pregroup.logic.entailment.reading.ambiguities import PARTLY
from pregroup.logic.entailment.reading.classes import FOR, IN_SOME_RESPECT
from pregroup.logic.entailment.reading.qualifiers import LIMITED
from pregroup.logic.terms.expressions import Constant
from pregroup.logic.terms.ontology import TRUE, both, negate, prop, reln


def lexical_axioms(vocabulary: Vocabulary, contrasted: frozenset[str], scene: bool) -> Iterator[Axiom]:
    """None of the `contrasted` nouns implies another. In a `scene`, a noun is of something to be seen."""
    yield from _inclusions(vocabulary, contrasted, "physical-entity" * scene)
    yield from _collocations(vocabulary)
    yield from _opposites(vocabulary)
    yield from _pronouns(vocabulary)
    for name in vocabulary.arities:
        if f"{name}({PARTLY})" in vocabulary.arities:
            yield inclusion(name, f"{name}({PARTLY})", "grammar", f"{name} → partly {name}")


def omissions(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """Whoever reads a book reads. As in a world, the indirect object is the first to be left out."""
    for name, arities in vocabulary.arities.items():
        for fewer, more in combinations(sorted(arities), 2):
            # The noun "fish" is not true of whoever fishes.
            verb = fewer > 1 or name in vocabulary.eventive or vocabulary.parts(name) != {NOUN, VERB}
            if verb and _may_omit(name, fewer):
                yield _implication(vocabulary, (name, more), (name, fewer), "grammar")
        if {2, 3} <= arities and "to" in vocabulary.arities:
            x, y, z = participants(3)
            sent = both(Constant(name)(E, x, z), reln("to", E, y))
            term = always([E, x, y, z], sent, Constant(name)(E, x, y, z))
            yield Axiom(term, "grammar", f"{name} to → {name}")


def _may_omit(verb: str, left: int) -> bool:
    return left > 1 or (left == 1 and verb in WORDS["object_optional"])


def _implication(
    vocabulary: Vocabulary, narrow: tuple[str, int], wide: tuple[str, int], source: str
) -> Axiom:
    (name, arity), (other, fewer) = narrow, wide
    things, eventive = participants(arity), name in vocabulary.eventive or other in vocabulary.eventive
    kept = [*things[:1], *things[arity - fewer + 1 :]][:fewer]
    term = always([E] * eventive + things, fact(name, things, eventive), fact(other, kept, eventive))
    return Axiom(term, source, f"{name} → {other}" if name != other else f"{name} may leave out an object")


def _inclusions(vocabulary: Vocabulary, contrasted: frozenset[str], sort: str) -> Iterator[Axiom]:
    parts = {name: vocabulary.parts(name) for name in vocabulary.arities if name[0] not in "(“"}
    # Everything is a "thing", whatever senses WordNet gives that word.
    for name, other in (pair for pair in permutations(parts, 2) if pair[0] != "thing"):
        shared = [] if {name, other} <= contrasted else sorted(parts[name] & parts[other])
        for arity, fewer in product(vocabulary.arities[name], vocabulary.arities[other]):
            if fewer == arity or (VERB in shared and fewer < arity and _may_omit(other, fewer)):
                # To run a shop is not to run, and so not to move.
                used = [TRANSITIVE if part == VERB and arity > 1 else part for part in shared]
                source = _source_in(vocabulary, name, other, used, vocabulary.sorts.get(name) or sort)
                if source and not vocabulary.splits_name(name, other):
                    yield _implication(vocabulary, (name, arity), (other, fewer), source)


def _source_in(vocabulary: Vocabulary, name: str, other: str, parts: list[str], sort: str) -> str | None:
    (verb, _, limit), (wider, _, kept) = (each.removesuffix(")").partition("(") for each in (name, other))
    if limit.startswith(LIMITED) and kept == limit:
        # What soars in Europe rises there.
        return _source(verb, wider, VERB)
    if (name, other) in words.IMPLIED:
        return words.TABLE
    if vocabulary.are_one_word(name, other):
        return "spelling"
    if NOUN in parts and _is_selected(name, other, sort):
        return "WordNet"
    forms = product(vocabulary.forms(name), vocabulary.forms(other), parts)
    return next(filter(None, starmap(_source, forms)), None)


def _is_selected(name: str, other: str, sort: str) -> bool:
    """A boa that is worn is a scarf, and a novel that is read a book."""
    head = name.rpartition("-")[2]
    plain = sort and _follows(name, head, NOUN) and (head, other) not in words.APART
    return bool(plain) and wordnet.is_kind_of(head, other, NOUN, among=sort)


@lru_cache(2**14)
def _source(name: str, other: str, part: str) -> str | None:
    """Why one predicate implies another, if it does."""
    if (name, other) in words.IMPLIED or (other in WORDS["likenesses"] and name.startswith(f"{other}-")):
        return words.TABLE
    if part == PREPOSITION and name.removesuffix(f"-{other}") in SOON:
        return "compound"
    if FOR in name or FOR in other:
        (adjective, _, kind), (wider, _, same) = name.partition(FOR), other.partition(FOR)
        alike = kind and same and _follows(kind, same, NOUN) and _follows(same, kind, NOUN)
        return "compound" if alike and _follows(adjective, wider, ADJECTIVE) else None
    # An assistant professor is no professor, and a father-in-law no father.
    first, _, rest = name.partition("-")
    if (first in WORDS["weakeners"] and rest == other) or name == f"{other}-in-law":
        return None
    if name.replace("-", "") == other.replace("-", "") and not any(map(str.isdigit, name)):
        return "spelling"
    verb = part in (VERB, TRANSITIVE)
    if part == PREPOSITION or (name, other) in words.APART or (verb and WORDS["light_verbs"] & {name, other}):
        return None
    # WordNet has red and scarlet as one adjective, but as two nouns.
    if part == ADJECTIVE and words.is_colour(name) and words.is_colour(other):
        return _source(name, other, NOUN)
    if wordnet.is_kind_of(_spelling(name, part), _spelling(other, part), part):
        return "WordNet"
    narrower = (narrow for narrow, wide in words.IMPLIED if wide == other != narrow)
    if any(wordnet.is_kind_of(name, narrow, part) for narrow in narrower):
        return words.TABLE
    # WordNet has no tree of adjectives, but knows that a German is a European.
    if part == ADJECTIVE and wordnet.is_mainly(name, other) and wordnet.is_mainly(other, "inhabitant"):
        return "WordNet"
    return "compound" if (_by_particle if verb else _by_parts)(name, other, part) else None


def _follows(word: str, other: str, part: str) -> bool:
    return word == other or bool(_source(word, other, part))


def _by_particle(name: str, other: str, part: str) -> bool:
    """To walk away is to walk, but to give up is not to give."""
    (verb, _, particle), (wider, _, kept) = name.partition("-"), other.partition("-")
    plain = particle in WORDS["plain_particles"] and verb in WORDS["motions"]
    plain = plain or (particle in ("up", "down") and verb in WORDS["completed"])
    return bool(particle and (particle == kept or (plain and not kept))) and _follows(verb, wider, part)


def _by_parts(name: str, other: str, part: str) -> bool:
    """`black-leather-jacket` implies `leather-coat` word by word, and whatever `leather-jacket` does."""
    (*modifiers, head), (*wanted, wider) = name.split("-"), other.split("-")
    lost = set(modifiers) - set(wanted)
    # Half of a city is no city.
    if name.startswith("part-of-") != other.startswith("part-of-"):
        return False
    # A steel or iron bar is a bar, but need be neither a steel one nor an iron one.
    if lost & {"or", "nor"} and wanted:
        return False
    if not modifiers or lost & WORDS["hedges"] or not "".join([*wanted, head]).isalpha():
        return False
    # A hot dog is no dog, and its seller no dog seller.
    split = [f"{a}-{b}" for a, b in pairwise(modifiers) if a in lost and b in wanted]
    if part == NOUN and any(map(words.is_idiom, split if wanted else [name])):
        return False
    # What is very tall is tall, but what is gluten-free is not free.
    if part != NOUN and not lost <= VERIDICAL_ADVERBS and not words.is_colour(head):
        return False
    rest = iter(modifiers)
    if all(any(_follows(m, w, NOUN) for m in rest) for w in wanted) and _follows(head, wider, part):
        return not words.is_idiom(f"{modifiers[-1]}-{head}") or modifiers[-1] in wanted
    return len(modifiers) > 1 and _follows(name.partition("-")[2], other, part)


def _spelling(name: str, part: str) -> str:
    """How WordNet has a predicate: as it is, as one word, or in the singular."""
    spellings = (name, name.replace("-", ""), name.removesuffix("s"))
    return next((word for word in spellings if wordnet.senses(word, part)), name)


def _collocations(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """An adjective and a noun that WordNet has as one word: a mobile phone is a cellphone."""
    nouns = vocabulary.having(NOUN, 1)
    for adjective, noun in product(vocabulary.having(ADJECTIVE, 1), nouns):
        name = f"{adjective}-{noun}"
        if wordnet.senses(name, NOUN) and vocabulary.are_said_together(adjective, noun):
            described = both(prop(adjective, X), prop(noun, X))
            for other in (other for other in nouns if other != noun):
                if _follows(name, other, NOUN):
                    yield Axiom(always([X], described, prop(other, X)), "WordNet", f"{name} → {other}")
                if _follows(other, name, NOUN) and not vocabulary.has_inner_adjective(other):
                    yield Axiom(always([X], prop(other, X), described), "WordNet", f"{other} → {name}")


def _opposites(vocabulary: Vocabulary) -> Iterator[Axiom]:
    for name, other in combinations(vocabulary.arities, 2):
        shared = vocabulary.parts(name) & vocabulary.parts(other)
        found = any(other in wordnet.antonyms(name, part) for part in shared - {VERB})
        if name.endswith(IN_SOME_RESPECT) and other.endswith(IN_SOME_RESPECT):
            found = other.partition(FOR)[0] in wordnet.antonyms(name.partition(FOR)[0], ADJECTIVE)
        listed = (name, other) in words.OPPOSED or (other, name) in words.OPPOSED
        opposed = (found or listed) and vocabulary.can_clash(name, other)
        for arity in vocabulary.arities[name] & vocabulary.arities[other] if opposed else ():
            things = participants(arity)
            term = always(things, fact(name, things, False), negate(fact(other, things, False)))
            yield Axiom(term, words.TABLE if listed else "WordNet", f"{name} excludes {other}")


def _pronouns(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """What "something" and "somebody" range over."""
    if "thing" in vocabulary.arities:
        yield Axiom(always([X], TRUE, prop("thing", X)), "grammar", "everything is a thing")
    nouns, people = vocabulary.having(NOUN, 1), sorted(WORDS["people"] & vocabulary.arities.keys())
    for word, name in product(people, sorted(vocabulary.names)):
        # If the problem says what the bearer is, that decides.
        heads = {noun.rpartition("-")[2] for noun in nouns if vocabulary.are_said_together(name, noun)}
        impersonal = any(FITS[noun_kind(head)].it == 1 for head in heads - WORDS["people"] - {"thing"})
        if _is_personal(name) and not impersonal:
            yield inclusion(name, word, "assumption", f"{name} is a person")


def _is_personal(name: str) -> bool:
    """An unknown name may be a firm's or a drug's."""
    first = name.partition("-")[0]
    if name in PRONOUNS or first in TITLES:
        return name not in ("it", "they")
    if wordnet.is_mainly(name, "location") and "-" in name:
        return False
    famous = wordnet.is_mainly(name, "person") or wordnet.is_mainly(first, "person")
    return name_kind(first) not in (None, "place") or famous
