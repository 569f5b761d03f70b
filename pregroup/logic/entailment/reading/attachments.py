"""Moving a modifier to another head that its sentence allows it."""

from __future__ import annotations

from dataclasses import replace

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
        free = partners.get(token.head) in _open_heads(model, other)
        if free and head in _open_heads(tree, token):
            tree = _with(tree, token._replace(head=head, relation=other.relation))
    return tree


def _with(tree: Tree, token: Token) -> Tree:
    return replace(tree, tokens=(*tree.tokens[: token.id - 1], token, *tree.tokens[token.id :]))


def _open_heads(tree: Tree, modifier: Token) -> set[int]:
    """The earlier words that a modifier could hang on without crossing another's arc."""
    first = modifier
    while (children := tree.children[first.id]) and children[0].id < first.id:
        first = children[0]
    heads, at = set(), first.id - 1
    while 0 < at < first.id:
        heads.add(at)
        at = tree.token(at).head
    return heads
