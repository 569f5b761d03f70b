"""What the syntax of a sentence requires of its pronouns, and forbids them."""

from __future__ import annotations

from collections.abc import Iterator

from pregroup.analysis.coreference.mentions import Phrase
from pregroup.syntax.tree import Token, Tree

_CLAUSES = ("acl", "advcl", "ccomp", "xcomp", "csubj", "parataxis", "conj", "appos", "reparandum")
_COARGUMENTS = ("nsubj", "obj", "iobj", "obl")
# In "Ann took the dog with her", the pronoun may be the subject.
_PLACES = frozenset({"with", "around", "behind", "beside", "near", "before", "above", "below", "beneath"})


def ancestors(tree: Tree, id: int) -> Iterator[Token]:
    """A word, and each of its heads up to the root."""
    while id:
        yield (token := tree.token(id))
        id = token.head


def child(tree: Tree, id: int, *relations: str) -> Token | None:
    return next((token for token in tree.children[id] if token.relation.startswith(relations)), None)


def local_subject(tree: Tree, phrase: Phrase) -> Token | None:
    """The subject of the smallest clause around a phrase that has one, be it shared or controlled."""
    for token in ancestors(tree, phrase.governor):
        subject = next((c for c in reversed(tree.children[token.id]) if c.relation.startswith("nsubj")), None)
        relative = token.relation == "acl:relcl"
        if relative and (not subject or subject.text.lower() in ("who", "which", "that")):
            return tree.token(token.head)
        if subject and subject != phrase.head:
            return subject
        controller = child(tree, token.head, "obj", "iobj") if token.relation == "xcomp" else None
        if controller and tree.token(token.head).lemma != "promise":
            return controller
    return None


def disjoint(tree: Tree, phrase: Phrase) -> set[int]:
    """The words that a phrase which is not reflexive cannot share its referent with.

    They are the other arguments of its verb, its fellow conjuncts, and the nouns that it modifies.
    """
    found = set()
    for token in ancestors(tree, phrase.head.id):
        if token.relation == "appos" and token != phrase.head and token.id == phrase.head.head:
            # "Lopez, her brother" is not her.
            found.add(token.head)
        if token.relation.startswith(_CLAUSES) or not token.head:
            break
        # "The city with its walls" is fine, but "the owner of its walls" is not the city.
        if token != phrase.head and (marker := child(tree, token.id, "case")) and marker.lemma != "of":
            break
        found.add(token.head)
    if phrase.head.relation == "conj":
        found.add(phrase.head.head)
    if phrase.role.startswith(_COARGUMENTS) and tree.token(phrase.governor).relation.startswith("acl"):
        found.add(tree.token(phrase.governor).head)
    preposition = child(tree, phrase.head.id, "case")
    if phrase.role.startswith(_COARGUMENTS) and not (preposition and preposition.lemma in _PLACES):
        found.update(c.id for c in tree.children[phrase.governor] if c.relation.startswith(_COARGUMENTS))
        if not phrase.role.startswith("nsubj") and (subject := local_subject(tree, phrase)):
            governor = tree.token(phrase.governor)
            if governor.relation in ("xcomp", "conj", "acl:relcl"):
                found.add(subject.id)
    return found - {phrase.head.id}
