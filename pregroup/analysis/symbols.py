"""Which tokens are true punctuation. A parser also tags signs and emoji so, which mean something."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect
from dataclasses import replace
from functools import lru_cache
from itertools import compress, count
from typing import TypeAlias

from pregroup.syntax.block import Trees
from pregroup.syntax.tree import UNSPACED, Token, Tree

#: By a token's place in its block, its new tag, head and relation.
Symbols: TypeAlias = dict[int, tuple[str, int, str]]

_MARKS = frozenset(["PUNCT", "SYM"])
_PLAIN = frozenset([*".,;:!?\"'()[]", "...", "--", "—", "“", "”", "、", "。"])
# Rules and borders in plain text, and quotation marks as typewriters have them.
_LAYOUT = re.compile(r"[-=*_~+<>|#]{3,}|<<|>>|[|`´]+")
_MEANINGFUL = re.compile(r"[%‰&§]|[:;]'?-?[()\[\]/*]+")
_MINUS = frozenset("-‐‑‒–")
_NUMBER = re.compile(r"[$€£¥.]?\d|[$€£¥]$")


def symbols_of(trees: Trees) -> Symbols:
    """Each mark that is more than punctuation, as a modifier, and each lone "symbol" that is not."""
    texts, _, tags, heads, relations, _, _ = trees.columns
    symbols = {}
    for at in compress(count(), map(_MARKS.__contains__, tags)):
        if tags[at] == "SYM" and _Mark(trees, at).is_in_bare_punctuation():
            symbols[at] = "PUNCT", heads[at], relations[at]
        elif texts[at] not in _PLAIN:
            mark = _Mark(trees, at)
            # The "+" of "10+ people" joins nothing.
            follows_number = relations[at] == "cc" and mark.id > 1 and tags[at - 1] == "NUM"
            if follows_number and mark.is_leaf() and relations[mark.start + heads[at] - 1] != "conj":
                symbols[at] = "SYM", mark.id - 1, "advmod"
            elif tags[at] == "PUNCT" and mark.means():
                symbols[at] = mark.as_symbol()
    return symbols


def with_symbols(tree: Tree, symbols: Symbols | None = None) -> Tree:
    """The tree with its symbols, which may have been found already."""
    symbols = symbols_of(Trees.of([tree])) if symbols is None else symbols
    if not symbols:
        return tree
    tokens = [*tree.tokens]
    for at, (tag, head, relation) in symbols.items():
        tokens[at] = tokens[at]._replace(tag=tag, head=head, relation=relation)
    return replace(tree, tokens=tuple(tokens))


def is_symbol(token: Token) -> bool:
    """A parser may take an emoji for an interjection or a noun."""
    return token.tag == "SYM" or (
        token.tag != "PUNCT" and unicodedata.category(token.text[:1] or " ") == "So"
    )


class _Mark:
    """The token `at` some place, in the sentence from `start` to `stop`."""

    def __init__(self, trees: Trees, at: int) -> None:
        after = bisect(trees.first_token, at)
        self.start, self.stop = trees.first_token[after - 1 : after + 1]
        self.columns, self.at, self.id = trees.columns, at, at - self.start + 1

    def means(self) -> bool:
        texts, at = self.columns.texts, self.at
        if texts[at] in _MINUS:
            opens = self.id == 1 or self._is_spaced(at - 1) or texts[at - 1] in ("(", "[", "=")
            return opens and not self._is_spaced(at) and self._precedes_number()
        if texts[at] in ("<", ">"):
            return self._precedes_number() or not {"<", ">"} <= {*texts[self.start : self.stop]}
        return _always_means(texts[at])

    def as_symbol(self) -> tuple[str, int, str]:
        columns, at = self.columns, self.at
        text, head, relation = columns.texts[at], columns.heads[at], columns.relations[at]
        tag = "X" if any(map(str.isalnum, text)) else "SYM"
        if relation != "punct":
            return tag, head, relation
        is_sign = text.isascii() or unicodedata.category(text[0]) in ("Sm", "Pd")
        if is_sign and self._precedes_number() and self.is_leaf():
            return tag, self.id + 1, "advmod"
        return tag, head, "discourse"

    def is_in_bare_punctuation(self) -> bool:
        return not any(map(_always_means, self.columns.texts[self.start : self.stop]))

    def is_leaf(self) -> bool:
        return self.id not in self.columns.heads[self.start : self.stop]

    def _is_spaced(self, at: int) -> bool:
        return UNSPACED not in self.columns.misc[at].split("|")

    def _precedes_number(self) -> bool:
        return self.at + 1 < self.stop and bool(_NUMBER.match(self.columns.texts[self.at + 1]))


@lru_cache(1_000)
def _always_means(text: str) -> bool:
    if _LAYOUT.fullmatch(text):
        return False
    return bool(_MEANINGFUL.fullmatch(text)) or any(unicodedata.category(each)[0] in "LNS" for each in text)
