"""Making each date, title and name of several phrases one word of a tree, so that it gets one wire."""

from __future__ import annotations

from itertools import dropwhile

from pregroup.analysis.phrases.names import with_names
from pregroup.analysis.phrases.spans import Line, Span, covering, joined
from pregroup.syntax.tree import Token, Tree

_GRAMMATICAL = ("ADP", "DET", "CCONJ", "VERB", "AUX")
_MARKS = ("Entity", "Antecedent")


def with_whole_names(tree: Tree) -> Tree:
    """The other words of "5 May 1990" or "Bank of England" hang flat on one, and all keep their ids."""
    if not any(token.tag == "NUM" or (token.id > 1 and token.text[:1].isupper()) for token in tree.tokens):
        return tree
    spans = []
    for phrase in Line(with_names(tree)).words:
        # The "every" of "every Monday" stays a gate.
        words = [*dropwhile(lambda word: word.text.islower(), map(tree.token, sorted(set(phrase.words))))]
        is_marked = any(word.note(mark) for word in words for mark in _MARKS)
        if (words[1:] if phrase.dated else phrase.tag == "PROPN" and _has_grammar(words)) and not is_marked:
            spans.append(Span(covering(*(word.id for word in words)), tree.token(phrase.id).lemma))
    return joined(Line(tree), spans)


def _has_grammar(name: list[Token]) -> bool:
    """In "Ann Lee of France" a person's name is whole already, and the country is another thing."""
    return any(word.tag in _GRAMMATICAL for word in name) and all(word.relation != "flat" for word in name)
