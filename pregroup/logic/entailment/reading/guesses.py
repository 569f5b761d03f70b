"""The parser's likely trees of a sentence. A proof must hold for each."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from pregroup import parsing
from pregroup.analysis.coreference.kinds import noun_kind
from pregroup.errors import PregroupError
from pregroup.logic.entailment.english import words
from pregroup.logic.listing import Readings
from pregroup.logic.terms.scales import Scales
from pregroup.logic.translation.marks import KEYS
from pregroup.syntax.pipeline import Pipeline
from pregroup.syntax.tree import Token, Tree

_RIVALS = 5
# A rival has at least this share of the best tree's confidence.
_LEAST_SHARE = 1 / 3


class Guesses:
    """The trees and the readings of one problem's sentences, each worked out once."""

    def __init__(self, scales: Scales, pipeline: Pipeline) -> None:
        self.scales, self.pipeline = scales, pipeline
        self._readings: dict[tuple[Tree, ...], Readings] = {}

    def readings(self, *trees: Tree) -> Readings:
        if trees not in self._readings:
            self._readings[trees] = Readings([*map(_cautious, trees)], self.scales)
        return self._readings[trees]

    def has_term(self, tree: Tree) -> bool:
        try:
            return not self.readings(tree).untreated
        except PregroupError:
            return False

    def best(self, tree: Tree) -> Tree:
        """The parser's tree or, if that has no term, a likely one that has."""
        return tree if self.has_term(tree) else next(iter(self.rivals(tree)), tree)

    def rivals(self, tree: Tree) -> list[Tree]:
        """The other likely trees that have a term. A sentence with marks has none: they would be lost."""
        least = _LEAST_SHARE * (tree.confidence or 0)
        marked = any(token.note(key.capitalize()) for token in tree.tokens for key in KEYS)
        if marked or 1 - (tree.confidence or 0) < least:
            return []
        try:
            found = parsing.alternatives(tree.text, _RIVALS, pipeline=self.pipeline)
        except PregroupError:
            return []
        likely = [each.tree for each in found if each.tree and (each.confidence or 0) >= least]
        others = (
            each for each in likely if len(each.tokens) == len(tree.tokens) and each.tokens != tree.tokens
        )
        return list(filter(self.has_term, others))


def _cautious(tree: Tree) -> Tree:
    """The tree in which "hot dog" is a compound, and "the claim that he won" does not say that he won."""
    tokens = list(tree.tokens)
    for word, after in pairwise(tree.tokens):
        if word.relation == "amod" and word.head == after.id and _is_idiom(word, after, tree):
            tokens[word.id - 1] = word._replace(relation="compound", lemma=word.text, tag="NOUN")
        elif word.lemma in words.CONTENTS and (after.text, after.relation) == ("that", "obj"):
            verb = tree.token(after.head)
            if verb.head == word.id and verb.lemma in words.OBJECT_OPTIONAL:
                tokens[after.id - 1] = after._replace(relation="mark", tag="SCONJ", features="")
                tokens[verb.id - 1] = verb._replace(relation="acl")
    return tree if tuple(tokens) == tree.tokens else replace(tree, tokens=tuple(tokens))


def _is_idiom(adjective: Token, noun: Token, tree: Tree) -> bool:
    plain = not tree.children[adjective.id] and noun_kind(noun.lemma) in ("animal", "thing")
    return plain and words.is_idiom(f"{adjective.text}-{noun.lemma}".lower())
