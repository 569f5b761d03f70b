"""What the sentences of a problem take for granted: that what they name exists, and stays the same."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from pregroup.analysis.coreference.kinds import name_kind
from pregroup.logic.entailment.axioms import Axiom, X, always, inclusion
from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.knowledge.vocabulary import Vocabulary
from pregroup.logic.entailment.reading.construal import EACH_OF_SOME, Mention, Statement
from pregroup.logic.entailment.reading.existence import CASE, UNREAL
from pregroup.logic.entailment.shapes import conjuncts
from pregroup.logic.entailment.trees import is_described
from pregroup.logic.terms.contexts import is_context
from pregroup.logic.terms.expressions import Builtin, Constant, Lambda, Term, Variable
from pregroup.logic.terms.ontology import QUANTIFIERS, TRUE, both, negate, numerical, opened, prop, threshold

_SOURCE = "assumption"
# Unlike our other axioms, these are the speaker's own, so premises can be inconsistent with them.
PRESUPPOSED = "presupposition"
SOURCES = (_SOURCE, PRESUPPOSED)
# It takes an axiom for each pair.
_DISTINCT_NAMES = 15
_ANYTHING = Lambda("x", TRUE)
_SOME = Builtin("some")
_UNIVERSAL = (Builtin("all"), Builtin("gen"))


def names_in(statements: Sequence[Statement]) -> frozenset[str]:
    """The predicates that have one bearer: names and pronouns that are nowhere common words."""
    mentions = [mention for statement in statements for mention in statement.mentions]
    tokens = [token for statement in statements for tree in statement.trees for token in tree.tokens]
    common = {mention.noun for mention in mentions if not (mention.is_name or mention.is_kind)}
    # What is counted is no name, though it has a capital.
    common |= {mention.noun for mention in mentions if mention.is_counted}
    adjectives = (token for token in tokens if token.tag == "ADJ" and token.relation in ("amod", "root"))
    common |= {token.lemma.lower() for token in adjectives}
    return frozenset({mention.noun for mention in mentions} - common - {""})


def _exists(mention: Mention) -> Axiom:
    assert mention.members
    gloss = f"“{mention.phrase.token.text}” refers to something"
    return Axiom(_SOME(mention.members, _ANYTHING), _SOURCE, gloss)


def presuppositions(premises: Sequence[Statement], hypothesis: Statement) -> Iterator[Axiom]:
    """A premise's definites refer, and a description that is repeated has the one referent."""
    for mention in (mention for premise in premises for mention in premise.mentions):
        if mention.is_definite and mention.members:
            yield _exists(mention)
    mentions = [mention for statement in (*premises, hypothesis) for mention in statement.mentions]
    singular = [m for m in mentions if m.is_definite and not m.is_plural and m.quantifier == _SOME]
    nouns, descriptions = Counter(m.noun for m in mentions), Counter(m.members for m in singular)
    for members, mention in {m.members: m for m in singular}.items():
        # Every numeral is a `number`, so there is never just one.
        if members and mention.noun != "number" and 1 < descriptions[members] == nouns[mention.noun]:
            gloss = f"“{mention.phrase.token.text}” is the same one throughout"
            yield Axiom(numerical("count≤", 1)(members, _ANYTHING), PRESUPPOSED, gloss)


def characters(premises: Sequence[Statement], vocabulary: Vocabulary) -> Iterator[Axiom]:
    """In a fable, "someone" is one of the animals.

    That is where the premises keep speaking of several animals as "the fox" and "the hen", have a rule
    about people, and mention no human being whom those could be about.
    """
    mentions = [mention for premise in premises for mention in premise.mentions]
    rules = [m for m in mentions if m.noun in WORDS["people"] and m.quantifier in _UNIVERSAL]
    others = [m for m in mentions if m.noun not in WORDS["people"] | {"thing", ""}]
    uses = Counter(token.lemma for premise in premises for tree in premise.trees for token in tree.tokens)
    cast = {m.noun for m in others if uses[m.phrase.token.lemma] > 1}
    if rules and len(cast) > 1 and all(m.is_definite and wordnet.is_ever(m.noun, "animal") for m in others):
        people = sorted(WORDS["people"] & vocabulary.arities.keys())
        for noun, word in product(sorted({m.noun for m in others}), people):
            yield inclusion(noun, word, _SOURCE, f"the {noun} is someone in a fable")


def contrasted(premises: Sequence[Statement]) -> frozenset[str]:
    """The nouns that premises use with "the" alone. Beside "the tiger", "the cat" is no word for tigers."""
    mentions = [mention for premise in premises for mention in premise.mentions]
    others = {m.noun for m in mentions if m.is_plural or not m.is_definite}
    return frozenset(m.noun for m in mentions) - others


def surnames(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """Beside "Zaha Hadid" and no other Hadid, "Hadid" is she. Not so "Virginia" beside "West Virginia".

    The longer name must be a person's, by its first name or by what is said of it: Sony Ericsson is not.
    """
    people = [noun for noun in vocabulary.arities if wordnet.is_mainly(noun.rpartition("-")[2], "person")]
    for short in sorted(name for name in vocabulary.names if not wordnet.senses(name, wordnet.NOUN)):
        longer = [name for name in vocabulary.names if name.endswith(f"-{short}")]
        first = longer[0].partition("-")[0] if len(longer) == 1 else ""
        common = any(wordnet.senses(first, part) for part in wordnet.PARTS)
        personal = first and not common and any(vocabulary.are_said_together(longer[0], n) for n in people)
        described = any(is_described(*use) for use in vocabulary.uses(short))
        if not described and (personal or name_kind(first) in ("male", "female")):
            yield inclusion(short, longer[0], _SOURCE, f"{short} is {longer[0]}")


def distinct_names(vocabulary: Vocabulary) -> Iterator[Axiom]:
    """Two names are of two things, unless they share a word or a sense, or both are said of one thing."""
    for name, other in combinations(sorted(vocabulary.names - words.ANAPHORS)[:_DISTINCT_NAMES], 2):
        senses = [set(wordnet.senses(each, wordnet.NOUN)[:1]) for each in (name, other)]
        alike = set(name.split("-")) & set(other.split("-")) or senses[0] & senses[1]
        if not alike and not vocabulary.are_said_together(name, other):
            yield Axiom(always([X], prop(name, X), negate(prop(other, X))), _SOURCE, f"{name} is not {other}")


def commitments(statements: Sequence[Statement], scene: bool) -> Iterator[Axiom]:
    """What a speaker is held to, though it does not follow: "every dog" is of some dogs, and so on."""
    for statement in statements:
        for mention in statement.mentions:
            if mention.members and mention.quantifier in _UNIVERSAL:
                yield _exists(mention)
            elif (members := mention.members) and mention.phrase.token.note(UNREAL) == CASE:
                real = Lambda("x", prop(mention.noun, Variable("x")))
                yield _exists(mention)._replace(term=EACH_OF_SOME(members, real))
        yield from _privatives(statement)
        if statement.as_read:
            yield Axiom(statement.as_read, _SOURCE, "few are under half")
        partial = any(_is_partitive(mention) for mention in statement.mentions if mention.phrase.is_subject)
        for opposite in _opposites(statement.term) if scene and statement.trees and not partial else ():
            if negate(opposite) != statement.term:
                yield Axiom(negate(opposite), _SOURCE, "in one scene, the sentences are of the same things")


def _is_partitive(mention: Mention) -> bool:
    """Whether a phrase makes room for others of its kind, as "some men" does."""
    some = mention.is_plural and mention.phrase.kind == "some" and mention.phrase.token.relation != "nmod"
    return some or not {"of", "another"}.isdisjoint(mention.phrase.words)


def _opposites(term: Term, describes: bool = False) -> Iterator[Term]:
    """For each thing that a term denies of something, that it is so of a thing of that description."""
    members = conjuncts(term)
    for at, member in enumerate(members):
        if not (quantified := threshold(member)):
            continue
        test, restrictor, scope = quantified[0], opened(quantified[1]), opened(quantified[2])
        found = [_SOME(restrictor, scope)] if test == QUANTIFIERS["none"] else []
        if test.measure != "ratio′" and (test.comparison in "≥>" or test == QUANTIFIERS["all"]):
            found += [_SOME(restrictor, Lambda(scope.variable, body)) for body in _opposites(scope.body)]
            others = _opposites(restrictor.body, describes=True)
            found += [_SOME(Lambda(restrictor.variable, body), scope) for body in others]
        yield from (both(*members[:at], each, *members[at + 1 :]) if describes else each for each in found)


def _privatives(statement: Statement) -> Iterator[Axiom]:
    """A former senator is no senator, and a fake gun no gun."""
    adjectives = {word.lemma for tree in statement.trees for word in tree.tokens if word.relation == "amod"}
    privatives = [*map(Constant, WORDS["privatives"] & adjectives)]
    for part in filter(is_context, statement.term.walk()):
        _, context, formula = part.parts
        if context in privatives and len(formula.free) == 1:
            term = always([Variable(min(formula.free))], part, negate(formula))
            yield Axiom(term, _SOURCE, f"a {context} one is not one")
