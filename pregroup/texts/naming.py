"""Making each date, title and name of several phrases one word of a tree, so that it gets one wire."""

from __future__ import annotations

from dataclasses import replace
from itertools import dropwhile

from pregroup.analysis import analyse
from pregroup.analysis.coreference.binding import ancestors
from pregroup.analysis.phrases import UntreatedError, phrases_of
from pregroup.syntax.tree import Token, Tree

_GRAMMATICAL = ("ADP", "DET", "CCONJ", "VERB", "AUX")
_MARKS = ("Entity", "Antecedent")


def with_whole_names(tree: Tree) -> Tree:
    """The other words of "5 May 1990" or "Bank of England" hang flat on one, and all keep their ids."""
    if not any(token.tag == "NUM" or (token.id > 1 and token.text[:1].isupper()) for token in tree.tokens):
        return tree
    try:
        found = phrases_of(analyse(tree))
    except UntreatedError:
        return tree
    for phrase in found.dates + found.names:
        # The "every" of "every Monday" stays a gate.
        words = [*dropwhile(lambda word: word.text.islower(), map(tree.token, sorted(set(phrase.words))))]
        is_marked = any(word.note(mark) for word in words for mark in _MARKS)
        if (words[1:] if phrase.dated else _has_grammar(words)) and not is_marked:
            tree = _flattened(tree, words)
    return tree


def _has_grammar(name: list[Token]) -> bool:
    """In "Ann Lee of France" a person's name is whole already, and the country is another thing."""
    return any(word.tag in _GRAMMATICAL for word in name) and all(word.relation != "flat" for word in name)


def _flattened(tree: Tree, words: list[Token]) -> Tree:
    top = min(words, key=lambda word: len([*ancestors(tree, word.id)]))
    ids = {word.id for word in words}

    def moved(token: Token) -> Token:
        if token.id == top.id:
            return token._replace(tag="PROPN")
        if token.id in ids and token.tag != "PUNCT":
            return token._replace(tag="PROPN", head=top.id, relation="flat")
        return token._replace(head=top.id) if token.head in ids else token

    return replace(tree, tokens=tuple(map(moved, tree.tokens)))
