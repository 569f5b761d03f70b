"""Parentheses. Dates of a life are said of its bearer, and the rest is an opaque property of a word."""

import re
from collections.abc import Iterator
from fractions import Fraction

from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.attitudes import CLAUSE_CONTEXTS
from pregroup.analysis.phrases.dates import DATE, date_name
from pregroup.analysis.phrases.nodes import Node, annotate, gap, give_preposition
from pregroup.analysis.phrases.places import is_first_name
from pregroup.analysis.phrases.spans import Line
from pregroup.syntax.tree import Token, spelled

_INTEGRAL = english.INTEGRAL | CLAUSE_CONTEXTS.keys() - {"may", "formerly"}
_HOSTS = ("nsubj", "obj", "iobj", "obl", "nmod", "appos", "conj", "acl", "advcl", "ccomp", "xcomp")
_WHEN = rf"{DATE}|\b[0-9]{{3,4}}\b"
_LIFE = re.compile(
    rf"(?:born (?:on |in )?)?(?P<from>{_WHEN}) ?[-–—] ?(?P<until>{_WHEN})"
    rf"|(?:born|b ?\.) (?:on |in )?(?P<born>{_WHEN})|(?:died|d ?\.) (?:on |in )?(?P<died>{_WHEN})"
)


def set_aside(line: Line) -> list[range]:
    """Take each outermost parenthesis out of the tree, and give those that `put_back` must add.

    What only a comma sets apart stays, and is `set_off`.
    """
    lost = []
    for ids in list(_asides(line)):
        inside = line.nodes(ids)
        if any(node.kind == "root" for node in inside):
            continue
        for node in inside:
            above = next(each for each in node.ancestors() if each.id not in ids)
            for child in [child for child in node.children if child.id not in ids]:
                child.attach(above)
        for node in inside:
            node.detach().spend()
        text = line.between(ids[0], ids[-1])
        if host := _host(line, ids[0]):
            text = _LIFE.sub(lambda found, host=host: _say(found, host), text)  # type: ignore[misc]
        # Neither a footnote's mark nor the sentence's own number says anything.
        marker = ids[0] > 1 and line.word(ids[0]).isalnum()
        if marker or (any(map(str.isalnum, text)) and line.word(ids[0]) != "["):
            lost.append(ids)
    for node in line.words:
        if node.kind in ("acl", "appos", "advmod", "parataxis", "conj"):
            before = line.word(min(node.start.words, default=node.id) - 1)
            node.set_off = before == "," or (before == ":" and node.kind in ("acl", "appos"))
    return lost


def _asides(line: Line) -> Iterator[range]:
    """The outermost parentheses that do not bear on the truth of what is around them."""
    for ids in _bracketed(line):
        opener, quotes = line.word(ids[0] + 1).lower(), not {'"', "“"}.isdisjoint(map(line.word, ids))
        # With quotation marks, or before "is a", "or" only gives another name.
        defines = re.fullmatch("(is|was) (an?|the)", line.between(ids[-1], ids[-1] + 3))
        another = any(node.kind == "det" or is_first_name(node) for node in line.nodes(ids))
        if opener not in _INTEGRAL or (opener == "or" and (quotes or (defines and not another))):
            yield ids


def put_back(line: Line, ids: range) -> Node:
    """Say a parenthesis of the nearest noun or predicate, once the words around it have been grouped."""
    words = line.words
    host = max(words, key=lambda word: max((id for id in word.words if id < ids[0]), default=0))
    while host.head and host.head.head and (host.kind not in _HOSTS or host.value is not None):
        host = host.head
    return annotate(host, spelled(map(line.tree.token, ids[1:-1] or ids[:1])))


def _bracketed(line: Line) -> list[range]:
    found, opened = list[range](), []
    for token in line.tree.tokens:
        # A tokeniser may take "(;" for a face.
        marks = "" if any(map(str.isalnum, token.text)) else token.text
        opened += [token.id] * marks.count("(")
        if ")" in marks and opened:
            ids = range(opened.pop(), token.id + 1)
            found = [*(other for other in found if other[0] not in ids), ids]
        elif marks == "[" and line.word(token.id + 1).isdigit() and line.word(token.id + 2) == "]":
            # A footnote's mark.
            found.append(range(token.id, token.id + 3))
        elif not opened and _marks_item(token, line.word(token.id + 1)):
            found.append(range(token.id, token.id + 2))
    return found


def _marks_item(token: Token, following: str) -> bool:
    """The "1)" or "b." before an item of a list."""
    closed = following == ")" or (following == "." and token.relation == "discourse")
    return closed and bool(re.fullmatch("[0-9]{1,2}|[a-z]|[ivx]+", token.text))


def _host(line: Line, id: int) -> Node | None:
    """The name that comes last before a token."""
    node = next((word for word in reversed(line.words) if word.id < id), None)
    while node and node.head and node.kind in ("flat", "nummod"):
        node = node.head
    return node if node and node.tag == "PROPN" else None


def _say(found: re.Match[str], host: Node) -> str:
    for relation, text in found.groupdict().items():
        if text:
            date = gap(host, "nmod:life")
            date.lemma, date.tag, date.dated = date_name(text), "PROPN", True
            date.value, date.whole = (Fraction(text), False) if text.isdigit() else (None, True)
            give_preposition(date, relation)
    return ""
