"""Stretches of a sentence that are one word, and the tree in which each is."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from pregroup.analysis.phrases.nodes import PART, Node, nodes_of
from pregroup.analysis.phrases.phrase import Mark
from pregroup.analysis.phrases.spelling import spelled_name
from pregroup.syntax.tree import Token, Tree

_PARTS = ("compound", "flat", "case")
_ON_NOUN = {"mark": "case", "nsubj:outer": "nsubj"}


class Sort(IntEnum):
    """What a span is, from the least sure to the surest. Only a `COMMON` noun is still inflected."""

    MODIFIER, HYPHENATED, COMMON, NAME, DATE, TITLE, HEADWORD = range(7)


class Span(NamedTuple):
    """Tokens that are one word, perhaps with a new `relation`, or as the subject of a noun that `defines`."""

    ids: range
    lemma: str
    sort: Sort = Sort.NAME
    tag: str = "PROPN"
    relation: str = ""
    defines: int = 0


class Line:
    """A sentence's tokens with a space between each two, for patterns, and the nodes that are its words."""

    def __init__(self, tree: Tree, asking: bool = False) -> None:
        self.tree, self.asking, (self.top, self.by_id) = tree, asking, nodes_of(tree)
        self.text = " ".join(token.text for token in tree.tokens)
        starts = list(accumulate((len(token.text) + 1 for token in tree.tokens), initial=0))
        self._ids = {start: id for id, start in enumerate(starts, 1)}

    @property
    def words(self) -> list[Node]:
        """Those that are still in the tree."""
        return [node for node in self.by_id.values() if node.head]

    def word(self, id: int) -> str:
        return self.tree.token(id).text if 0 < id <= len(self.tree.tokens) else ""

    def between(self, first: int, last: int) -> str:
        return " ".join(map(self.word, range(first + 1, last)))

    def name(self, ids: range) -> str:
        return spelled_name(" ".join(map(self.word, ids)))

    def nodes(self, ids: range) -> list[Node]:
        return [self.by_id[id] for id in ids if id in self.by_id and self.by_id[id].head]

    def holder(self, id: int) -> Node | None:
        """The node that a token is now a part of or, for the end of a parenthesis, the one before that."""
        if self.word(id) == ")":
            id = max((word for node in self.words for word in node.words if word < id), default=0)
        return next((node for node in self.words if id in node.words), None)

    def matches(self, pattern: re.Pattern[str]) -> Iterator[tuple[str, range, list[Node]]]:
        """Each match that is of whole tokens and has a word, with their ids and their nodes."""
        for found in pattern.finditer(self.text):
            if found.start() in self._ids and found.end() + 1 in self._ids:
                ids = range(self._ids[found.start()], self._ids[found.end() + 1])
                if nodes := self.nodes(ids):
                    yield found[0], ids, nodes


Rule = Callable[[Line], None]


def everywhere(*rules: Callable[[Node, Node], None]) -> tuple[Rule, ...]:
    """Each rule of a word and its head, as one of a sentence."""

    def apply(rule: Callable[[Node, Node], None], line: Line) -> None:
        for node in line.by_id.values():
            if node.head:
                rule(node, node.head)

    return tuple(partial(apply, rule) for rule in rules)


def covering(*ids: int) -> range:
    return range(min(ids), max(ids) + 1)


def head_of(nodes: Sequence[Node]) -> Node:
    """The highest of some words that is more than a part of a name."""
    placed = [node for node in nodes if node.head not in nodes and node.kind not in _PARTS]
    return min(placed or nodes, key=Node.depth)


def _united(line: Line, spans: Iterable[Span]) -> list[Span]:
    """Spans that overlap are one. Its head comes last, so it is like the longest of those that end it."""
    found: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.ids.stop, len(span.ids), span.sort)):
        start = span.ids.start
        while found and found[-1].ids.stop > start:
            start = min(start, found.pop().ids.start)
        if before := line.between(start - 1, span.ids.start):
            span = Span(
                range(start, span.ids.stop), spelled_name(f"{before} {span.lemma}"), span.sort, span.tag
            )
        found.append(span)
    return found


def joined(line: Line, spans: Iterable[Span]) -> Tree:
    """The tree in which one token of each span has its lemma, and the others are that one's parts."""
    tokens = {token.id: token for token in line.tree.tokens}
    for span in _united(line, spans):
        word = _word(span, tokens, head_of(line.nodes(span.ids)).id)
        tokens = {id: _rehung(token, span, word, id in line.by_id) for id, token in tokens.items()}
    return replace(line.tree, tokens=tuple(tokens.values()))


def _word(span: Span, tokens: Mapping[int, Token], id: int) -> Token:
    """The token that stands for a span, in the place of the highest one of the span that it is under."""
    word = place = above = tokens[id]
    while above.head:
        above = tokens[above.head]
        place = above if above.id in span.ids else place
    head = span.defines or place.head
    subject = any(
        each.head == head and each.relation == "nsubj" for each in map(tokens.__getitem__, span.ids)
    )
    relation = (span.relation or ("nsubj" if subject else place.relation)) if head else "root"
    features, misc = word.features * (span.sort < Sort.DATE), f"{Mark.WHOLE}={span.sort.name}|{word.misc}"
    return Token(id, word.text, span.lemma, span.tag, head, relation, features, misc.rstrip("|"))


def _rehung(token: Token, span: Span, word: Token, is_word: bool) -> Token:
    if token.id in span.ids:
        tag, relation = ("PROPN", PART) if is_word else ("PUNCT", "punct")
        return word if token.id == word.id else token._replace(tag=tag, head=word.id, relation=relation)
    if token.id == span.defines:
        return token._replace(head=0, relation="root")
    if token.head in span.ids:
        # What a parser hung on a title as on a clause is now on a noun.
        nominal = token.relation != "mark" or word.relation in ("nmod", "obl")
        relation = _ON_NOUN.get(token.relation, "") if span.sort >= Sort.TITLE and nominal else ""
        return token._replace(head=span.defines or word.id, relation=relation or token.relation)
    return (
        token._replace(head=span.defines, relation="parataxis") if span.defines and not token.head else token
    )
