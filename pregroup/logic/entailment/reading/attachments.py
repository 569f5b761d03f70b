"""Changing a tree: a mark on a word, or a modifier on another head that its sentence allows it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from pregroup.analysis.phrases.english import CONNECTIVE_PHRASES
from pregroup.syntax.tree import Token, Tree

_MOVABLE = {"nmod", "obl", "advmod"}


def kind_of(token: Token) -> str:
    return token.relation.partition(":")[0]


def reattached(model: Tree, tree: Tree, partners: dict[int, int]) -> Tree:
    """The tree with each modifier hung as in the model, where both sentences could have it either way."""
    own = {other: at for at, other in partners.items()}
    for at, partner in sorted(partners.items()):
        token, other = tree.token(at), model.token(partner)
        head = own.get(other.head, 0)
        if head == token.head or not {kind_of(token), kind_of(other)} <= _MOVABLE:
            continue
        free = partners.get(token.head) in open_heads(model, other)
        if free and head in open_heads(tree, token):
            tree = changed(tree, [token._replace(head=head, relation=other.relation)])
    return tree


def changed(tree: Tree, tokens: Iterable[Token]) -> Tree:
    """The tree with some tokens in the places of those with their ids."""
    new = {token.id: token for token in tokens if token != tree.token(token.id)}
    return replace(tree, tokens=tuple(new.get(token.id, token) for token in tree.tokens)) if new else tree


def noted(token: Token, key: str, value: str = "Yes") -> Token:
    return token._replace(misc=f"{token.misc}|{key}={value}".lstrip("|"))


def lemmas_of(tree: Tree, head: Token, *relations: str) -> set[str]:
    return {child.lemma for child in tree.children[head.id] if child.relation in relations}


def subtrees(tree: Tree, heads: Iterable[Token]) -> list[Token]:
    """Some words and all those under them."""
    found = list(heads)
    for token in found:
        found += tree.children[token.id]
    return found


def spelling_of(tree: Tree, phrases: Iterable[Token]) -> str:
    """A name for what some phrases say."""
    found = sorted(set(subtrees(tree, phrases)))
    return "_".join(word.lemma.lower() for word in found if word.lemma.isalnum() and word.tag != "DET")


def fronted(tree: Tree, predicate: Token) -> list[Token]:
    """The phrases before a subject that say where or when, as "in Paris" does and "in fact" does not."""
    own = tree.children[predicate.id]
    start = min((word.id for word in own if word.relation.startswith("nsubj")), default=0)
    found = (w for w in own if w.id < start and (kind_of(w) == "obl" or w.lemma in ("here", "abroad")))
    return [word for word in found if spelling_of(tree, [word]) not in CONNECTIVE_PHRASES]


def open_heads(tree: Tree, modifier: Token) -> set[int]:
    """The earlier words that a modifier could hang on without crossing another's arc."""
    first = modifier
    while (children := tree.children[first.id]) and children[0].id < first.id:
        first = children[0]
    heads, at = set(), first.id - 1
    while 0 < at < first.id:
        heads.add(at)
        at = tree.token(at).head
    return heads
