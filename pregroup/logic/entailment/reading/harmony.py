"""Reading the same words in the same way.

A parser takes each sentence alone, so it may hang "in the park" on a noun in the premise and on the verb
in the hypothesis. Each is a reading, but an argument is only tested by keeping to one.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import chain

from pregroup.logic.entailment.reading.attachments import kind_of, on_verbs, reattached
from pregroup.logic.entailment.reading.guesses import Guesses
from pregroup.syntax.tree import Token, Tree, TreeError, spelled

_NOUNS = {"NOUN", "PROPN", "PRON"}
# What a sentence can lose and keep its structure.
_OPTIONAL = {
    "amod",
    "compound",
    "advmod",
    "nmod",
    "obl",
    "acl",
    "advcl",
    "conj",
    "det",
    "nummod",
    "appos",
    "punct",
}
_LINKS = {"and", "or", "is", "are", "not", "a", "the", "while", "without"}
_LEAVES = {"amod", "compound", "advmod", "xcomp"}


def harmonised(first: Tree, second: Tree, guesses: Guesses) -> tuple[Tree, Tree]:
    """Two trees, the shorter changed to agree with the longer where their words allow the same analysis."""
    first, second = _unfolded(first, second, guesses), _unfolded(second, first, guesses)
    first, second = on_verbs(first, second), on_verbs(second, first)
    return (
        _agreeing(first, second, guesses)
        if len(first.tokens) >= len(second.tokens)
        else _agreeing(second, first, guesses)[::-1]
    )


def with_phrases_of(model: Tree, tree: Tree) -> Tree:
    """The tree with the model's analysis of each phrase that is, word for word, a phrase of both."""
    ours, theirs = ([token.text.lower() for token in each.tokens] for each in (tree, model))
    tokens = list(tree.tokens)
    for start, other, size in SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks():
        shift, block = start - other, model.tokens[other : other + size]
        for head in block:
            inside = _under(model, head) if head.tag in _NOUNS else []
            ids = {token.id + shift for token in (head, *inside)}
            whole = inside and all(token in block for token in inside)
            if whole and [at for at in ids if tokens[at - 1].head not in ids] == [head.id + shift]:
                for token in inside:
                    tokens[token.id + shift - 1] = _as(
                        token, tokens[token.id + shift - 1], token.head + shift
                    )
        for token in block:
            own = tokens[token.id + shift - 1]
            leaves = not model.children[token.id] and not tree.children[own.id]
            if leaves and own.head == token.head + shift and model.token(token.head or token.id) in block:
                tokens[own.id - 1] = (
                    _as(token, own, own.head) if {own.relation, token.relation} <= _LEAVES else own
                )
    return replace(tree, tokens=tuple(tokens))


def _under(tree: Tree, head: Token) -> list[Token]:
    found = list(tree.children[head.id])
    for token in found:
        found += tree.children[token.id]
    return found


def _as(model: Token, token: Token, head: int) -> Token:
    return model._replace(id=token.id, text=token.text, head=head, misc=token.misc)


def _unfolded(tree: Tree, model: Tree, guesses: Guesses) -> Tree:
    """ "There is no sailor in white singing" as "no sailor in white is singing", if the model has that verb.

    Without the "is", little tells a parser where the noun phrase ends.
    """
    words = [token.text.lower() for token in tree.tokens]
    if words[:3] not in (["there", "is", "no"], ["there", "are", "no"]):
        return tree
    for before, verb, after in zip(model.tokens, model.tokens[1:], model.tokens[2:], strict=False):
        if verb.text not in ("is", "are") or verb.head != model.root.id:
            continue
        starts = {word.text.lower() for word in (after, model.root) if word.text.endswith(("ing", "ly"))}
        for at in range(4, len(words)):
            gap = words[at - 1 : at + 1] == [before.text.lower(), after.text.lower()]
            if gap or (words[at] in starts and words[at - 1] not in _LINKS):
                trees = guesses.trees(
                    f"No {spelled(tree.tokens[3:at])} {words[1]} {spelled(tree.tokens[at:])}"
                )
                return trees[0] if len(trees) == 1 else tree
    return tree


def _agreeing(longer: Tree, shorter: Tree, guesses: Guesses) -> tuple[Tree, Tree]:
    partners = _partners(longer, shorter)
    models = chain([longer], _lazily(guesses, longer) if len(partners) == len(shorter.tokens) else ())
    with suppress(TreeError):
        for model in models:
            model = reattached(shorter, model, {b: a for a, b in partners.items()}, orphans=True)
            if pruned := _pruned(model, shorter, partners):
                return model, pruned
        longer = reattached(shorter, longer, {b: a for a, b in partners.items()}, orphans=True)
        return longer, reattached(longer, shorter, partners)
    return longer, shorter


def _lazily(guesses: Guesses, tree: Tree) -> Iterator[Tree]:
    yield from guesses.rivals(tree)


def _partners(model: Tree, tree: Tree) -> dict[int, int]:
    """The model's token for each of the tree's that has one: the same word, or one in its place."""
    ours, theirs = ([token.text.lower() for token in each.tokens] for each in (tree, model))
    partners = {}
    for _, start, end, other_start, other_end in SequenceMatcher(
        None, ours, theirs, autojunk=False
    ).get_opcodes():
        # Phrases end with their heads, so they are matched from the end.
        for own, other in zip(range(end, start, -1), range(other_end, other_start, -1), strict=False):
            a, b = tree.token(own), model.token(other)
            if a.text.lower() == b.text.lower() or a.tag == b.tag or {a.tag, b.tag} <= _NOUNS:
                partners[own] = other
    return partners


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
