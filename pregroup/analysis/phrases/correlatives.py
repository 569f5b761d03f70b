""" "Either … or", "neither … nor" and "both … and" are brackets, which a parser often fails to match."""

from contextlib import suppress
from dataclasses import replace

from pregroup.analysis.coreference.binding import ancestors
from pregroup.analysis.phrases import english
from pregroup.syntax.tree import Token, Tree, TreeError

_CLOSERS = {"either": "or", "neither": "nor", "both": "and"}


def with_brackets(tree: Tree) -> Tree:
    """The tree in which the conjunct after each closing word joins the phrase after its opening word."""
    opened: list[Token] = []
    for token in tree.tokens:
        word = token.text.lower()
        if word in _CLOSERS and _opens(tree, token):
            opened.append(token)
        elif word in (_CLOSERS[each.text.lower()] for each in opened) and token.relation == "cc":
            at = max(n for n, each in enumerate(opened) if _CLOSERS[each.text.lower()] == word)
            if _closes(tree, token, opened[at]):
                with suppress(TreeError):
                    tree = _joined(tree, tree.token(opened[at].id), tree.token(token.id))
                del opened[at:]
    return tree


def _opens(tree: Tree, word: Token) -> bool:
    """Not so in "both dogs bark and bite", "either of them", or "they both sing and dance"."""
    if not word.head or word.head < word.id or tree.children[word.id]:
        return False
    earlier = tree.tokens[: word.id]
    plural = any(each.feature("Number") == "Plur" or each.relation == "conj" for each in earlier)
    nominal = word.relation == "det" or word.tag == "PRON" or (word.text.lower() == "both" and plural)
    return word.relation == "cc:preconj" or tree.token(word.id + 1).text in english.INDEFINITE or not nominal


def _closes(tree: Tree, conjunction: Token, opener: Token) -> bool:
    """One that follows a comma is preferred to an earlier one, if no other bracket opens between them."""
    if tree.token(conjunction.id - 1).text == ",":
        return True
    for later in tree.tokens[conjunction.id :]:
        if later.text.lower() in (opener.text.lower(), "then"):
            break
        if later.text == conjunction.text and tree.token(later.id - 1).text == ",":
            return conjunction.text != "or"
    return True


def _joined(tree: Tree, opener: Token, conjunction: Token) -> Tree:
    first, second = tree.token(opener.head), tree.token(conjunction.head)
    while first.relation in ("amod", "compound", "advmod") and first.id < first.head < conjunction.id:
        first = tree.token(first.head)
    tokens = list(tree.tokens)
    if opener.relation == "det":
        tokens[opener.id - 1] = opener._replace(relation="cc:preconj", tag="CCONJ")
    # A clause cannot be the second half of what starts inside another.
    fits = _is_clause(tree, first) or not _is_clause(tree, second)
    deeper = first in ancestors(tree, second.id) and (second.tag == first.tag or _is_clause(tree, first))
    beside = first.relation == "conj" and first.head == second.head
    if second.relation == "conj" and second.id > conjunction.id > first.id and fits and (deeper or beside):
        tokens[second.id - 1] = second._replace(head=first.id)
    return tree if tuple(tokens) == tree.tokens else replace(tree, tokens=tuple(tokens))


def _is_clause(tree: Tree, head: Token) -> bool:
    return head.tag == "VERB" or any(child.relation in ("cop", "nsubj") for child in tree.children[head.id])
