"""Which tokens are true punctuation. A parser also tags signs and emoji so, which mean something."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace

from pregroup.syntax.tree import Token, Tree

_PLAIN = frozenset([*".,;:!?\"'()[]", "...", "--", "—", "“", "”", "、", "。"])
# Rules and borders in plain text, and quotation marks as typewriters have them.
_LAYOUT = re.compile(r"[-=*_~+<>|#]{3,}|<<|>>|[|`´]+")
_MEANINGFUL = re.compile(r"[%‰&§]|[:;]'?-?[()\[\]/*]+")
_MINUS = re.compile(r"[-‐‑‒–]")
_NUMBER = re.compile(r"[$€£¥.]?\d|[$€£¥]$")


def with_symbols(tree: Tree) -> Tree:
    """The tree, with each mark that is more than punctuation made a modifier."""
    doubtful = [token for token in tree.tokens if token.tag in ("PUNCT", "SYM") and token.text not in _PLAIN]
    symbols = {
        each.id: _as_symbol(tree, each) for each in doubtful if each.tag == "PUNCT" and _means(tree, each)
    }
    for sign in doubtful:
        # The "+" of "10+ people" joins nothing.
        if sign.relation == "cc" and sign.id > 1 and tree.token(sign.head).relation != "conj":
            number = tree.token(sign.id - 1)
            if number.tag == "NUM" and not tree.children[sign.id]:
                symbols[sign.id] = sign._replace(tag="SYM", head=number.id, relation="advmod")
    if not symbols:
        return tree
    return replace(tree, tokens=tuple([symbols.get(token.id, token) for token in tree.tokens]))


def is_symbol(token: Token) -> bool:
    """A parser may take an emoji for an interjection or a noun."""
    return token.tag == "SYM" or (
        token.tag != "PUNCT" and unicodedata.category(token.text[:1] or " ") == "So"
    )


def _means(tree: Tree, mark: Token) -> bool:
    text = mark.text
    if _MINUS.fullmatch(text):
        before = tree.token(mark.id - 1) if mark.id > 1 else None
        opens = not before or _is_spaced(before) or before.text in ("(", "[", "=")
        return opens and not _is_spaced(mark) and _precedes_number(tree, mark)
    if text in ("<", ">"):
        return _precedes_number(tree, mark) or not {"<", ">"} <= {token.text for token in tree.tokens}
    if _LAYOUT.fullmatch(text):
        return False
    return bool(_MEANINGFUL.fullmatch(text)) or any(unicodedata.category(each)[0] in "LNS" for each in text)


def _as_symbol(tree: Tree, mark: Token) -> Token:
    symbol = mark._replace(tag="X" if any(map(str.isalnum, mark.text)) else "SYM")
    if mark.relation != "punct":
        return symbol
    is_sign = mark.text.isascii() or unicodedata.category(mark.text[0]) in ("Sm", "Pd")
    if is_sign and _precedes_number(tree, mark) and not tree.children[mark.id]:
        return symbol._replace(head=mark.id + 1, relation="advmod")
    return symbol._replace(relation="discourse")


def _is_spaced(token: Token) -> bool:
    return token.note("SpaceAfter") != "No"


def _precedes_number(tree: Tree, mark: Token) -> bool:
    return mark.id < len(tree.tokens) and bool(_NUMBER.match(tree.token(mark.id + 1).text))
