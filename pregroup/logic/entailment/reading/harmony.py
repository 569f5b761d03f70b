"""Reading the same words in the same way.

A parser takes each sentence alone, so it may hang "in the park" on a noun in the premise and on the verb
in the hypothesis. Each is a reading, but an argument is only tested by keeping to one.
"""

from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher

from pregroup.analysis.phrases.english import word_set
from pregroup.logic.entailment.trees import changed, kind_of, open_heads
from pregroup.syntax.tree import Token, Tree, TreeError

_NOUNS = {"NOUN", "PROPN", "PRON"}
_MOVABLE = {"nmod", "obl", "advmod"}
# What a sentence can lose and keep its structure.
_OPTIONAL = word_set("amod compound advmod nmod obl acl advcl conj det nummod appos punct")


def following(model: Tree, tree: Tree) -> Tree:
    """A tree, changed to agree with that of a longer sentence where their words allow the same analysis."""
    partners = _partners(model, tree)
    with suppress(TreeError):
        return _pruned(model, tree, partners) or _reattached(model, tree, partners | _namesakes(model, tree))
    return tree


def with_phrases_of(model: Tree, tree: Tree) -> Tree:
    """The tree with a model's arcs, where both trees hang a word of a common stretch on another of it."""
    ours, theirs = ([_spelling(token) for token in each.tokens] for each in (tree, model))
    for start, other, size in SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks():
        shift, ids = start - other, range(other + 1, other + size + 1)
        pairs = ((model.token(at), tree.token(at + shift)) for at in ids if size > 1)
        inside = [(token, own) for token, own in pairs if token.head in ids and own.head - shift in ids]
        with suppress(TreeError):
            tree = changed(tree, (_as(token, own, token.head + shift) for token, own in inside))
    return tree


def _spelling(token: Token) -> str:
    """The same for "drives to his" and "drove to their"."""
    if token.tag == "PRON" and token.relation == "nmod:poss":
        return "its"
    active = token.feature("VerbForm") in ("Fin", "Inf")
    return token.lemma if active else token.text.lower()


def _as(model: Token, token: Token, head: int) -> Token:
    if model.text.lower() != token.text.lower():
        return token._replace(head=head, relation=model.relation)
    return model._replace(id=token.id, text=token.text, head=head, misc=token.misc)


def _partners(model: Tree, tree: Tree) -> dict[int, int]:
    """The model's token for each of the tree's that has one: the same word, or one in its place."""
    ours, theirs = ([token.text.lower() for token in each.tokens] for each in (tree, model))
    partners = {}
    matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
    for _, start, end, other_start, other_end in matcher.get_opcodes():
        # Phrases end with their heads, so they are matched from the end.
        for own, other in zip(range(end, start, -1), range(other_end, other_start, -1), strict=False):
            a, b = tree.token(own), model.token(other)
            if a.text.lower() == b.text.lower() or a.tag == b.tag or {a.tag, b.tag} <= _NOUNS:
                partners[own] = other
    return partners


def _namesakes(model: Tree, tree: Tree) -> dict[int, int]:
    """The model's token for each lemma that both have once, wherever it stands: the passive moves words."""
    ours, theirs = ([token.lemma for token in each.tokens] for each in (tree, model))
    once = (lemma for lemma in ours if ours.count(lemma) == 1 == theirs.count(lemma))
    return {ours.index(lemma) + 1: theirs.index(lemma) + 1 for lemma in once}


def _pruned(model: Tree, tree: Tree, partners: dict[int, int]) -> Tree | None:
    """The model's analysis, if the tree's words are the model's but for some modifiers and replacements."""
    own = {0: 0} | {other: at for at, other in partners.items()}
    pairs = [(tree.token(a), model.token(b)) for a, b in partners.items()]
    replaced = sum(a.text.lower() != b.text.lower() and a.tag != "DET" for a, b in pairs)
    if len(partners) < len(tree.tokens) or replaced > 2:
        return None
    for token in model.tokens:
        if (token.id in own) != (token.head in own) and (token.id in own or kind_of(token) not in _OPTIONAL):
            return None
    tokens = []
    for token in tree.tokens:
        other = model.token(partners[token.id])
        same = other.text.lower() == token.text.lower()
        if not same and token.tag not in ("NOUN", "PROPN", "ADJ", "DET") and kind_of(token) != kind_of(other):
            return None
        word = other if same else token._replace(relation=other.relation)
        tokens.append(_as(word, token, own[other.head]))
    return replace(tree, tokens=tuple(tokens))


def _reattached(model: Tree, tree: Tree, partners: dict[int, int]) -> Tree:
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
