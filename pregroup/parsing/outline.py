"""A second parse of a hard sentence, with no parentheses and one word for each name.

Their insides mislead the parser and lower its confidence, though a logical form does not depend on them.
"""

from dataclasses import replace

from pregroup import parsing
from pregroup.analysis.phrases.names import with_names
from pregroup.analysis.phrases.nodes import PART
from pregroup.analysis.phrases.parentheses import asides
from pregroup.analysis.phrases.phrase import Mark
from pregroup.analysis.phrases.spans import Line
from pregroup.syntax.parser.tokeniser import Words
from pregroup.syntax.pipeline import Pipeline
from pregroup.syntax.tree import UNSPACED, Token, Tree

_NAMES = ("NAME", "DATE", "TITLE", "HEADWORD")
# On samples, most terms were wrong for so long a sentence with less confidence, or for such an outline.
_LONG, _LEAST, _LEAST_OF_OUTLINE = 20, 0.2, 0.3
# The parser reads this in the place of a title.
_TITLE = "Hamlet"


def is_doubted(tree: Tree) -> bool:
    return len(tree.tokens) >= _LONG and tree.confidence is not None and tree.confidence < _LEAST


def outlined(tree: Tree, pipeline: Pipeline = None) -> Tree:
    """A doubted tree with the arcs and the confidence of its outline's parse, if that is sure enough."""
    hosts, titles = _hosts(tree) if is_doubted(tree) else ({}, set())
    if not hosts:
        return tree
    kept = [token for token in tree.tokens if token.id not in hosts]
    ends = {hosts.get(token.id, token.id): token for token in tree.tokens}
    texts = [_TITLE if token.id in titles else token.text for token in kept]
    words = Words(texts, [UNSPACED not in ends[token.id].misc for token in kept], True)
    (outline,) = parsing.trees([words], pipeline=pipeline)
    if not isinstance(outline, Tree) or (outline.confidence or 0) < _LEAST_OF_OUTLINE:
        return tree
    ids, found = [0, *(token.id for token in kept)], {}
    for old, new in zip(kept, outline.tokens, strict=True):
        word = old if old.id in titles else new._replace(id=old.id, misc=old.misc)
        found[old.id] = word._replace(head=ids[new.head], relation=new.relation)
    tokens = (found.get(token.id) or _rehung(token, hosts) for token in tree.tokens)
    return replace(tree, tokens=tuple(tokens), confidence=outline.confidence)


def _hosts(tree: Tree) -> tuple[dict[int, int], set[int]]:
    """For each token that is left out, the one that stands for it, and those that stand for titles."""
    named, hosts = with_names(tree), {}
    for token in reversed(named.tokens):
        word = token
        while word.relation == PART or (word is token and _is_inside(named, word)):
            word = named.token(word.head)
        if word is not token and word.note(Mark.WHOLE) in _NAMES:
            hosts[token.id] = word.id
    for ids in asides(Line(tree)):
        if ids[0] > 1:
            before = hosts.get(ids[0] - 1, ids[0] - 1)
            hosts |= dict.fromkeys((*ids, *(id for id in hosts if hosts[id] in ids)), before)
    return hosts, {id for id in hosts.values() if named.token(id).note(Mark.WHOLE) in _NAMES[2:]}


def _is_inside(named: Tree, mark: Token) -> bool:
    """Whether a punctuation mark is within a name, or is one of its quotation marks."""
    if mark.tag != "PUNCT" or not mark.head:
        return False
    ids = [mark.head, *(part.id for part in named.children[mark.head] if part.relation == PART)]
    return min(ids) < mark.id < max(ids) or (mark.text in '"“”' and min(ids) - 1 <= mark.id <= max(ids) + 1)


def _rehung(token: Token, hosts: dict[int, int]) -> Token:
    host = hosts[token.id]
    if hosts.get(token.head, token.head) == host:
        return token
    return token._replace(head=host, relation="punct" if token.tag == "PUNCT" else "flat")
