"""Short clauses cut from a corpus, and the trees in which each can be said."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from pregroup.analysis import Analysis
from pregroup.syntax.tree import Token, Tree

Form: TypeAlias = Literal["active", "passive", "cleft", "fronted"]

CORE_ROLES = ("subject", "indirect", "object")

_MOST_OBLIQUES = 2
_MODIFIERS = {"amod": "ADJ", "compound": "NOUN"}


class Phrase(NamedTuple):
    """A noun, with the lemma and relation of each word before it that modifies it."""

    noun: str
    modifiers: tuple[tuple[str, str], ...] = ()


class Clause(NamedTuple):
    """`phrases` are in the `roles` "subject", "indirect" and "object", or else after a preposition."""

    verb: str
    roles: tuple[str, ...]
    phrases: tuple[Phrase, ...]
    adverb: str = ""
    negated: bool = False


def clauses(analysis: Analysis) -> Iterator[Clause]:
    """A clause for each verb that has a common noun as its subject, and another in some other role."""
    token = analysis.tree.token

    def lemma(word: int) -> str:
        return token(word).lemma.lower()

    def phrase(noun: int) -> Phrase:
        modifiers = [(lemma(each.word), token(each.word).relation) for each in analysis.modifiers(noun)]
        return Phrase(lemma(noun), tuple(each for each in modifiers if each[1] in _MODIFIERS)[-1:])

    for predicate in analysis.predicates.values():
        arguments = {each.role: each.word for each in predicate.arguments if token(each.word).tag == "NOUN"}
        parts = [(role, arguments[role]) for role in CORE_ROLES if role in arguments]
        obliques = [each for each in predicate.modifiers if each.marker and token(each.word).tag == "NOUN"]
        parts += [(lemma(each.marker), each.word) for each in obliques[:_MOST_OBLIQUES]]
        adverbs = [lemma(each.word) for each in predicate.modifiers if token(each.word).tag == "ADV"]
        if token(predicate.verb).tag == "VERB" and "subject" in arguments and len(parts) > 1:
            roles, nouns = zip(*parts, strict=True)
            manner = next((adverb for adverb in adverbs if adverb.endswith("ly")), "")
            yield Clause(lemma(predicate.verb), roles, tuple(map(phrase, nouns)), manner)


class _Word(NamedTuple):
    """A token that knows its head by name, since its number is not yet known."""

    name: str
    lemma: str
    tag: str
    head: str
    relation: str
    features: str = ""


def tree_of(clause: Clause, form: Form = "active") -> Tree:
    """The clause in lemmas, which is all that the model reads. A passive needs an object."""
    relations = {"subject": "nsubj", "indirect": "iobj", "object": "obj"}
    order = list(range(len(clause.roles)))
    if form == "passive":
        relations |= {"subject": "obl:agent", "object": "nsubj:pass"}
        order.insert(0, order.pop(clause.roles.index("object")))
    phrases = []
    for place in order:
        role = clause.roles[place]
        marker = "by" if relations.get(role) == "obl:agent" else "" if role in relations else role
        phrases.append(_words(clause.phrases[place], str(place), marker, relations.get(role, "obl")))
    first, *rest = phrases
    verb = _Word("verb", clause.verb, "VERB", "", "root", "VerbForm=Fin")
    before = [_Word("", "not", "PART", "verb", "advmod", "Polarity=Neg")] * clause.negated
    before += [_Word("", clause.adverb, "ADV", "verb", "advmod")] * bool(clause.adverb)
    if form == "passive":
        before.insert(0, _Word("", "be", "AUX", "verb", "aux:pass"))
        verb = verb._replace(features="Tense=Past|VerbForm=Part|Voice=Pass")
    elif form == "fronted":
        first = rest.pop() + first
    elif form == "cleft":
        *modifiers, noun = first
        copula = [_Word("", "it", "PRON", noun.name, "expl"), _Word("", "be", "AUX", noun.name, "cop")]
        pronoun = _Word("", "that", "PRON", "verb", "nsubj", "PronType=Rel")
        first = [*copula, *modifiers, noun._replace(head="", relation="root"), pronoun]
        verb = verb._replace(head=noun.name, relation="acl:relcl")
    words = [*first, *before, verb, *(word for phrase in rest for word in phrase)]
    ids = {word.name: id for id, word in enumerate(words, 1)} | {"": 0}
    tokens = [
        Token(id, lemma, lemma, tag, ids[head], relation, features)
        for id, (_, lemma, tag, head, relation, features) in enumerate(words, 1)
    ]
    return Tree(tuple(tokens), " ".join(word.lemma for word in words))


def _words(phrase: Phrase, name: str, marker: str, relation: str) -> list[_Word]:
    return [
        *[_Word("", marker, "ADP", name, "case")] * bool(marker),
        *(_Word("", lemma, _MODIFIERS[kind], name, kind) for lemma, kind in phrase.modifiers),
        _Word(name, phrase.noun, "NOUN", "verb", relation),
    ]
