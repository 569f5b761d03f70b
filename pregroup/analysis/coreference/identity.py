"""The "it" that says who or what something is, as in "Who rang? It was the postman"."""

from __future__ import annotations

from collections.abc import Sequence

from pregroup.analysis.coreference.binding import child
from pregroup.analysis.coreference.mentions import Phrase
from pregroup.syntax.tree import Tree

_ASKING = frozenset({"who", "whom", "what", "which"})
_OF_THINGS = frozenset({"what", "which", "something"})
_UNNAMED = frozenset({"someone", "somebody", "something"})


def identifies(trees: Sequence[Tree], predicate: Phrase) -> bool:
    """Whether the subject "it" of a predicate stands for that predicate, and for nothing before it."""
    sentence, fit = predicate.mention.sentence, predicate.fit
    tree = trees[sentence]
    if predicate.pronoun or predicate.head.tag not in ("NOUN", "PROPN"):
        return False
    asked = _open_word(trees[sentence - 1]) if sentence else ""
    if asked in _OF_THINGS or (asked and (fit.he or fit.she or fit.they)):
        return True
    # A firm may be "a leader" or "the largest employer", but hardly "the postman" or "my sister".
    is_plain = predicate.form == "definite" and len(predicate.words) == 1
    is_plain &= not child(tree, predicate.head.id, "acl")
    is_person = bool(fit.he or fit.she) and not fit.it
    return is_person and (is_plain or predicate.form == "name" or not (fit.he and fit.she))


def _open_word(tree: Tree) -> str:
    """The word that leaves open who or what took part, if any. "What is a quark?" has none."""
    is_question = any(token.text == "?" for token in tree.tokens[-2:])
    for token in tree.children[tree.root.id]:
        if token.relation.startswith("nsubj") and token.text.lower() in _UNNAMED:
            return token.text.lower()
        if is_question and token.relation.startswith(("nsubj", "obj", "obl")):
            word = child(tree, token.id, "det") or token
            if word.text.lower() in _ASKING and tree.root.tag == "VERB":
                return word.text.lower()
    return "who" if is_question and tree.root.text.lower() == "who" else ""
