"""Clauses with no predicate, as in "and Bob does too"."""

from collections.abc import Sequence
from copy import deepcopy

from pregroup.analysis.coreference.pronouns import PRONOUNS, THIRD_PERSON
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.phrase import Word

# What a clause with no predicate has of its own, and so does not take from the clause before it.
_NOT_ELIDED = ("nsubj", "csubj", "expl", "conj", "cc", "mark", "advcl", "parataxis", "discourse")


def restore_elided(words: Sequence[Node]) -> None:
    for node in words:
        if (node.kind == "conj" or node.find("cc")) and node.head and node.head.head and is_elided(node):
            _restore(node, node.head)


def is_elided(node: Word) -> bool:
    """Whether a clause is a subject and an auxiliary with no predicate, as in "Bob does not"."""
    auxiliary = node.lemma in ("be", "do") or node.tag == "AUX"
    rest = [child for child in node.children if child.kind not in ("nsubj", "cc", "mark", "aux")]
    bare = all(child.is_leaf() and child.word in english.NEGATIONS | english.ECHOES for child in rest)
    return auxiliary and bare and bool(node.find("nsubj"))


def _is_operator(word: Node) -> bool:
    return word.word in english.NEGATIONS or word.lemma in english.OPERATORS or word.tag == "AUX"


def _restore(clause: Node, earlier: Node) -> None:
    """Give an elided clause a copy of the predicate that it is coordinated with."""
    if is_elided(earlier):
        return
    last, subject = clause.descendants()[-1].id, clause.find("nsubj")[0].id
    own = earlier.find(*_NOT_ELIDED) + earlier.find("advmod", "aux", where=_is_operator)
    # The memo keeps what is around the predicate from being copied with it.
    memo = {id(earlier.spent): earlier.spent} | dict.fromkeys(map(id, (earlier.head, *own)))
    copy = deepcopy(earlier, memo)
    copy.children = [child for child in copy.children if child]
    for word in copy.descendants():
        word.token = word.token._replace(id=last)
        # "Loves his mother, and Bill does too" is read with Bill's mother.
        if word.tag == "PRON" and (word.relation == "nmod:poss" or word.word.endswith(("self", "selves"))):
            word.refers = word.refers or subject * (PRONOUNS.get(word.word) in THIRD_PERSON)
        elif word.understood and any(word.understood.refers in old.words for old in earlier.find("nsubj")):
            word.understood.refers = subject
    for echo in clause.find("advmod", "cc", among=english.ECHOES):
        if echo.word == "neither":
            echo.token, echo.relation = echo.token._replace(text="not"), "advmod"
        else:
            echo.detach().spend()
    copy.conjunct = clause.conjunct
    clause.hand_over(copy)
    clause.attach(copy, "aux")
    copy.attach(earlier, "conj")
