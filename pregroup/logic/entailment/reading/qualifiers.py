"""Second readings in which a phrase limits its clause, which then does not follow without it."""

from __future__ import annotations

from collections.abc import Iterator

from pregroup.analysis.phrases.english import DEFINITE, INDEFINITE
from pregroup.analysis.phrases.phrase import Mark
from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.reading.attachments import fronted, lemmas_of, noted
from pregroup.logic.entailment.reading.tense import is_dated, time_of
from pregroup.syntax.tree import Token, Tree

LIMITED = "limited"


def as_condition(tree: Tree, said: Token) -> Iterator[Token]:
    """After "In an emergency, the doors open", they need never open, and there need be no emergency."""
    subjects = [word for word in tree.children[said.id] if word.relation.startswith("nsubj")]
    # "In heavy snow, a man shovels a path" tells of one occasion, as a past or a progressive does.
    told = any(lemmas_of(tree, each, "det") & INDEFINITE for each in subjects) or said.text.endswith("ing")
    if not subjects or told or time_of(said, tree) in ("past", ""):
        return
    if phrases := [word for word in _phrases(tree, said) if _is_condition(tree, word)]:
        yield noted(said, Mark.HOLDS_IN, "qualified")
        yield from (noted(noun, Mark.SOUGHT) for noun in phrases if noun.tag == "NOUN")


def _is_condition(tree: Tree, noun: Token) -> bool:
    markers = lemmas_of(tree, noun, "case")
    if lemmas_of(tree, noun, "det") & DEFINITE or lemmas_of(tree, noun, "nmod:poss"):
        return False
    if markers & {"above", "below"}:
        return noun.tag == "NUM" or noun.lemma == "zero" or bool(lemmas_of(tree, noun, "nummod"))
    state = noun.tag == "NOUN" and any(wordnet.is_mainly(noun.lemma, sort) for sort in words.CONDITIONS)
    return state and bool(markers & words.CONDITIONING)


def as_limit(tree: Tree, verb: Token) -> Iterator[Token]:
    """What is banned in Iran or closed to trucks need not be so at all, and nor need profits fall."""
    markers = words.BARRED.get(verb.lemma, frozenset())
    if verb.lemma in words.TRENDS:
        subjects = (word for word in tree.children[verb.id] if word.relation == "nsubj")
        amount = any(wordnet.is_mainly(each.lemma, "abstract-entity") for each in subjects)
        markers = frozenset(("in", "among", "against") if amount else ())
    phrases = [
        word
        for word in _phrases(tree, verb)
        if markers & lemmas_of(tree, word, "case") and not is_dated(word)
    ]
    if phrases and verb.tag == "VERB":
        yield noted(verb, Mark.WITHIN, LIMITED)


def as_hearsay(tree: Tree, said: Token) -> Iterator[Token]:
    """What is so "as far as I know", "as the story goes" or "to my knowledge" is only said to be."""
    if any(_is_source(tree, phrase, said) for phrase in tree.children[said.id]):
        yield noted(said, Mark.HOLDS_IN, "alleged")


def _is_source(tree: Tree, phrase: Token, said: Token) -> bool:
    if phrase.relation == "obl":
        known = phrase.lemma in words.AWARENESS and "to" in lemmas_of(tree, phrase, "case")
        return known and phrase in fronted(tree, said)
    if phrase.lemma == "far":
        return any(_is_source(tree, clause, phrase) for clause in tree.children[phrase.id])
    if phrase.relation != "advcl" or "as" not in lemmas_of(tree, phrase, "mark"):
        return phrase.relation == "advcl" and phrase.text.lower() == "judging"
    # Whoever smiles "as she tells the story" does smile.
    source = {phrase.lemma, *lemmas_of(tree, phrase, "nsubj")}
    return bool(source & words.SOURCES) and lemmas_of(tree, phrase, "obj", "ccomp") <= {"it"}


def _phrases(tree: Tree, said: Token) -> list[Token]:
    return [word for word in tree.children[said.id] if word.relation == "obl"]
