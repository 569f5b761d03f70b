"""Short clauses cut from a corpus, and the trees in which each can be said."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from pregroup.analysis import Analysis
from pregroup.syntax.tree import Token, Tree

Form: TypeAlias = Literal["active", "passive", "cleft", "fronted", "nominal", "relative"]

CORE_ROLES = ("subject", "indirect", "object")

_MOST_OBLIQUES = 2
_MODIFIERS = {"amod": "ADJ", "compound": "NOUN"}
# The preposition and the relation of each core role, and where a form has others.
_MARKING = {"subject": ("", "nsubj"), "indirect": ("", "iobj"), "object": ("", "obj")}
_FORMS = {
    "passive": {"subject": ("by", "obl:agent"), "object": ("", "nsubj:pass")},
    "nominal": {"subject": ("by", "obl"), "indirect": ("to", "obl"), "object": ("of", "obl")},
}


class Phrase(NamedTuple):
    """A noun, with the lemma and relation of each word before it that modifies it."""

    noun: str
    modifiers: tuple[tuple[str, str], ...] = ()
    tag: str = "NOUN"


class Clause(NamedTuple):
    """`phrases` are in the `roles` "subject", "indirect" and "object", or else after a preposition."""

    verb: str
    roles: tuple[str, ...]
    phrases: tuple[Phrase, ...]
    adverb: str = ""
    negated: bool = False
    particle: str = ""
    #: A verb that takes the clause as its infinitive, as in "fail to".
    matrix: str = ""

    def bare(self) -> Clause:
        """The verb and the heads of its first two phrases."""
        return Clause(
            self.verb, self.roles[:2], tuple(each._replace(modifiers=()) for each in self.phrases[:2])
        )


def clauses(analysis: Analysis, tag: str = "NOUN") -> Iterator[Clause]:
    """A clause for each verb that has a noun of this tag as its subject, and another in some other role."""
    token = analysis.tree.token

    def lemma(word: int) -> str:
        return token(word).lemma.lower()

    def phrase(noun: int) -> Phrase:
        modifiers = [(lemma(each.word), token(each.word).relation) for each in analysis.modifiers(noun)]
        kept = tuple(each for each in modifiers if each[1] in _MODIFIERS)[-1:]
        return Phrase(lemma(noun), kept, tag)

    for predicate in analysis.predicates.values():
        arguments = {each.role: each.word for each in predicate.arguments if token(each.word).tag == tag}
        parts = [(role, arguments[role]) for role in CORE_ROLES if role in arguments]
        obliques = [each for each in predicate.modifiers if each.marker and token(each.word).tag == tag]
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


def word_tree(word: str, tag: str) -> Tree:
    return Tree((Token(1, word, word, tag, 0, "root"),), word)


def tree_of(clause: Clause, form: Form = "active", conjunct: Clause | None = None) -> Tree:
    """The clause in lemmas, which is all that the model reads. A passive needs an object.

    A relative clause describes the first of its phrases, and in a nominal the verb is a noun.
    """
    words = _clause(clause, form, "")
    if conjunct:
        words.append(_Word("", "and", "CCONJ", "+verb", "cc"))
        second = _clause(conjunct, form, "+")
        words += [word if word.head else word._replace(head="verb", relation="conj") for word in second]
    ids = {word.name: id for id, word in enumerate(words, 1)} | {"": 0}
    tokens = [
        Token(id, lemma, lemma, tag, ids[head], relation, features)
        for id, (_, lemma, tag, head, relation, features) in enumerate(words, 1)
    ]
    return Tree(tuple(tokens), " ".join(word.lemma for word in words))


def _clause(clause: Clause, form: Form, prefix: str) -> list[_Word]:
    """Each name begins with `prefix`."""
    name, order = f"{prefix}verb", list(range(len(clause.roles)))
    marking = _MARKING | _FORMS.get(form, {})
    if form == "passive":
        order.insert(0, order.pop(clause.roles.index("object")))
    first, *rest = (
        _words(clause.phrases[place], f"{prefix}{place}", name, *marking.get(role, (role, "obl")))
        for place in order
        for role in [clause.roles[place]]
    )
    verb = _Word(name, clause.verb, "VERB", "", "root", "VerbForm=Fin")
    before = [_Word("", "not", "PART", name, "advmod", "Polarity=Neg")] * clause.negated
    before += [_Word("", clause.adverb, "ADV", name, "advmod")] * bool(clause.adverb)
    rest.insert(0, [_Word("", clause.particle, "ADP", name, "compound:prt")] * bool(clause.particle))
    if form == "passive":
        before.insert(0, _Word("", "be", "AUX", name, "aux:pass"))
        verb = verb._replace(features="Tense=Past|VerbForm=Part|Voice=Pass")
    elif form == "fronted":
        first = rest.pop() + first
    elif form == "nominal":
        rest, first, before = [*rest, first], [], []
        rest = [
            [word._replace(relation=word.relation.replace("obl", "nmod")) for word in each] for each in rest
        ]
        verb = verb._replace(tag="NOUN", features="")
    elif form in ("cleft", "relative"):
        *modifiers, noun = first
        copula = [_Word("", "it", "PRON", noun.name, "expl"), _Word("", "be", "AUX", noun.name, "cop")]
        pronoun = _Word("", "that", "PRON", name, noun.relation, "PronType=Rel")
        first = [*copula * (form == "cleft"), *modifiers, noun._replace(head="", relation="root"), pronoun]
        verb = verb._replace(head=noun.name, relation="acl:relcl")
        if noun.relation != "nsubj":
            first += rest.pop(1)
    elif clause.matrix:
        first = [word._replace(head="matrix") if word.head == name else word for word in first]
        first += verb._replace(name="matrix", lemma=clause.matrix), _Word("", "to", "PART", name, "mark")
        verb = verb._replace(head="matrix", relation="xcomp", features="VerbForm=Inf")
    return [*first, *before, verb, *(word for phrase in rest for word in phrase)]


def _words(phrase: Phrase, name: str, head: str, marker: str, relation: str) -> list[_Word]:
    return [
        *[_Word("", marker, "ADP", name, "case")] * bool(marker),
        *(_Word("", lemma, _MODIFIERS[kind], name, kind) for lemma, kind in phrase.modifiers),
        _Word(name, phrase.noun, phrase.tag, head, relation),
    ]
