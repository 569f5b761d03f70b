"""Moving a modifier to another head that its sentence allows it."""

from __future__ import annotations

from dataclasses import replace

from pregroup.logic.entailment.english import wordnet
from pregroup.syntax.tree import Token, Tree

_MOVABLE = {"nmod", "obl", "advmod"}


def kind_of(token: Token) -> str:
    return token.relation.partition(":")[0]


def on_verbs(tree: Tree, other: Tree) -> Tree:
    """The tree with a noun's prepositional phrase moved to the verb before it, where the two trees differ.

    This matches words in any order, as an active and its passive need.
    """
    for token in tree.tokens:
        verbs = (
            [tree.token(at) for at in sorted(_open_heads(tree, token), reverse=True)]
            if token.relation == "nmod"
            else []
        )
        verb = next((word for word in verbs if word.tag == "VERB"), None)
        if verb is None or (preposition := _preposition(tree, token)) in ("", "of"):
            continue
        if (
            preposition == "by"
            and _lacks_agent(tree, verb)
            and wordnet.is_mainly(token.lemma.lower(), "organism")
        ):
            tree = _with(tree, token._replace(head=verb.id, relation="obl:agent"))
            continue
        for twin in other.tokens:
            if (twin.lemma, _preposition(other, twin)) == (token.lemma, preposition) and twin.head:
                elsewhere = other.token(twin.head).lemma != tree.token(token.head).lemma
                heads = {other.token(at).lemma for at in _open_heads(other, twin)}
                if elsewhere and verb.lemma in heads and _before(tree, token) != _before(other, twin):
                    tree = _with(tree, token._replace(head=verb.id, relation="obl"))
    return tree


def _preposition(tree: Tree, noun: Token) -> str:
    return " ".join(word.text.lower() for word in tree.children[noun.id] if word.relation == "case")


def _before(tree: Tree, modifier: Token) -> str:
    """The word before a modifier's phrase."""
    return tree.token(max(_open_heads(tree, modifier), default=modifier.id)).lemma


def _lacks_agent(tree: Tree, verb: Token) -> bool:
    relations = {word.relation for word in tree.children[verb.id]}
    return "aux:pass" in relations and "obl:agent" not in relations


def reattached(model: Tree, tree: Tree, partners: dict[int, int], orphans: bool = False) -> Tree:
    """The tree with each modifier hung as in the model, where both sentences could have it either way.

    With `orphans`, those are moved instead whose head the model lacks.
    """
    own = {other: at for at, other in partners.items()}
    for at, partner in sorted(partners.items()):
        token, other = tree.token(at), model.token(partner)
        head = own.get(other.head, 0)
        # So in "old country songs", if the model has "old songs".
        early = orphans and head and kind_of(token) == kind_of(other) == "amod" and token.head not in partners
        if early and tree.token(token.head).relation == "compound" and tree.token(token.head).head == head:
            tree = _with(tree, token._replace(head=head))
        if head == token.head or not {kind_of(token), kind_of(other)} <= _MOVABLE:
            continue
        free = (
            token.head not in partners if orphans else partners.get(token.head) in _open_heads(model, other)
        )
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
