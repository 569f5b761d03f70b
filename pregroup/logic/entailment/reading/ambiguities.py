"""Second readings that no parse shows. Each is a text's trees with marks. A proof must hold for it too."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, takewhile

from pregroup.analysis.coreference import resolve
from pregroup.analysis.coreference.kinds import FITS, name_kind, noun_kind
from pregroup.analysis.coreference.pronouns import PRONOUNS
from pregroup.analysis.phrases.adjustments import SORTS
from pregroup.analysis.phrases.attachments import STAYS
from pregroup.analysis.phrases.attitudes import NOUN_CONTEXTS
from pregroup.analysis.phrases.english import DETERMINERS, INDEFINITE, QUANTIFIED_PRONOUNS
from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.reading.circumstances import noted
from pregroup.logic.entailment.reading.tense import time_of
from pregroup.syntax.tree import Token, Tree


def _as_rules(trees: list[Tree]) -> list[Tree]:
    """ "A driver who speeds is fined" may be about every such driver, and there may be none."""
    found = []
    for tree in trees:
        for noun in tree.children[tree.root.id]:
            if noun.relation.startswith("nsubj") and _may_be_generic(tree, noun) and not noun.note("Force"):
                tree = noted(tree, noun.id, "Force", "all")
        found.append(tree)
    return found


def _may_be_generic(tree: Tree, noun: Token) -> bool:
    own = tree.children[noun.id]
    defined = any(c.relation == "acl:relcl" and _is_timeless(tree, c) for c in own)
    indefinite = any(c.text.lower() in INDEFINITE for c in own)
    return defined and indefinite and noun.id < tree.root.id and _is_timeless(tree, tree.root)


def _is_timeless(tree: Tree, verb: Token) -> bool:
    ongoing = verb.tag == "VERB" and verb.text.endswith("ing") and verb.text != verb.lemma
    return not ongoing and time_of(verb, tree) != "past"


def _with_other_antecedents(trees: list[Tree]) -> list[Tree]:
    """After "Tom met Bob", "he" may be either. No guess is "his" or a rule's "he", for its subject."""
    pronouns = [
        (at, t) for at, tree in enumerate(trees) for t in tree.tokens if t.text.lower() in words.ANAPHORS
    ]
    found, coreference = list(trees), resolve(trees if pronouns else [])
    for at, pronoun in pronouns:
        candidates = coreference.candidates(at, pronoun.id)
        # Translation gives it to the "something" of its own sentence, however the resolver ranks that.
        own = (trees[at].token(each.token) for each in candidates if each.sentence == at)
        if any(word.relation == "nsubj" and word.lemma in QUANTIFIED_PRONOUNS for word in own):
            continue
        first, second, *_ = (*candidates, None, None)
        if not first or not second or first.sentence != second.sentence or pronoun.note("Antecedent"):
            continue
        tree = trees[first.sentence]
        nouns = [tree.token(each.token) for each in (first, second)]
        quantified = any(token.lemma in ("if", "all", "every", "each", "no", "any") for token in tree.tokens)
        owns = pronoun.relation == "nmod:poss" and first.sentence == at
        bound = (quantified or owns) and nouns[0].relation.startswith("nsubj")
        rivals = nouns[0].head == nouns[1].head and not (first.coordination or second.coordination)
        if rivals and not bound and _suits(pronoun, nouns[1]):
            found[at] = noted(found[at], pronoun.id, "Antecedent", f"{second.sentence + 1}.{second.token}")
    return found


def _suits(pronoun: Token, noun: Token) -> bool:
    """A dog may be "she", but that is no rival to a woman."""
    kind = (name_kind(noun.text) or "name") if noun.tag == "PROPN" else noun_kind(noun.lemma)
    fit = FITS["plural" if noun.feature("Number") == "Plur" else kind]
    return bool(getattr(fit, PRONOUNS[pronoun.text.lower()]) > 0.6)


def _with_inner_adjectives(trees: list[Tree]) -> list[Tree]:
    """In "a French history teacher", it may be the history that is French."""
    found = []
    for tree in trees:
        tokens = list(tree.tokens)
        for word in (word for word in tree.tokens if word.relation == "amod"):
            # Nothing reaches past the "former" of "a rich former tennis coach".
            later = (c for c in tree.children[word.head] if word.id < c.id < word.head)
            reached = takewhile(lambda c: c.lemma not in NOUN_CONTEXTS, later)
            inner = (c for c in reached if c.relation == "compound")
            if (noun := next(inner, None)) and _may_describe(word, noun, tree.token(word.head)):
                tokens[word.id - 1] = word._replace(head=noun.id)
                tokens[noun.id - 1] = noun._replace(tag="NOUN")
        found.append(tree if tuple(tokens) == tree.tokens else replace(tree, tokens=tuple(tokens)))
    return found


def _may_describe(adjective: Token, inner: Token, noun: Token) -> bool:
    """A blue baseball cap is blue, and so is a blue plastic bucket. A young tennis player is young."""
    word = adjective.text.lower()
    if word in NOUN_CONTEXTS or word in DETERMINERS or adjective.feature("Degree") in ("Cmp", "Sup"):
        return False
    if word in words.OF_THE_LIVING:
        return noun_kind(inner.lemma) != "thing"
    worn = any(wordnet.is_kind_of(noun.lemma, kind, wordnet.NOUN) for kind in words.WORN)
    made = inner.lemma in words.STUFFS and noun_kind(noun.lemma) == "thing"
    return noun.tag == "NOUN" and not (made or (worn and words.is_colour(word)))


def _as_sorts(trees: list[Tree]) -> list[Tree]:
    """Of "Greek and Roman poets", none need be both."""
    found = []
    for tree in trees:
        for word in (word for word in tree.tokens if word.relation in ("amod", "compound")):
            if tree.token(word.head).feature("Number") == "Plur" and is_list(tree, word):
                tree = noted(tree, word.id, SORTS, "Yes")
        found.append(tree)
    return found


def is_list(tree: Tree, first: Token) -> bool:
    """Whether a word is the first of several that "and" joins."""
    others = (word for word in tree.children[first.id] if word.relation == "conj")
    joins = {word.lemma for other in others for word in tree.children[other.id] if word.relation == "cc"}
    return bool(joins) and joins <= {"and", "&"}


def _with_clauses_of_names(trees: list[Tree]) -> list[Tree]:
    """In "a branch of Acme which makes cars", it may be Acme that does."""
    found = []
    for tree in trees:
        for name, which in pairwise(tree.tokens):
            if name.tag == "PROPN" and which.text == "which" and which.head:
                clause = tree.token(which.head)
                while name.relation.startswith("flat"):
                    name = tree.token(name.head)
                if clause.relation == "acl:relcl" and clause.head <= name.id:
                    tokens = (clause._replace(head=name.id) if t.id == clause.id else t for t in tree.tokens)
                    tree = noted(replace(tree, tokens=tuple(tokens)), clause.id, STAYS, "Yes")
        found.append(tree)
    return found


READINGS: dict[str, Callable[[list[Tree]], list[Tree]]] = {
    "reading of “a”": _as_rules,
    "antecedent of a pronoun": _with_other_antecedents,
    "noun for an adjective": _with_inner_adjectives,
    "reading of “and” before a plural": _as_sorts,
    "noun for a relative clause": _with_clauses_of_names,
}
