"""Dividing text into a grammar's own entries."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from pregroup import limits
from pregroup.grammar.definition.wordlist import WordList

_LETTERS = r"[^\s!-/:-@\[-`{-~¡¿«»…。、]+"
_TOKEN = re.compile(rf"{_LETTERS}(?:['_-]\w+)*|\S")
# An open vocabulary has figures such as 1,000.5, and initials.
_OPEN_TOKEN = re.compile(
    r"(?:[^\W\d_]\.){2,}|[A-Z]\.(?!$)|\w+(?:(?:['&/+-]|(?<=\d)[.,:](?=\d)|\.(?=\w))\w+)*|-+|\S"
)
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
_LONGEST_PIECE = 40


def tokens_of(text: str, words: WordList) -> Iterator[str]:
    """A run of letters is divided only where all its pieces are entries."""
    parts = text.split()
    for number, part in enumerate(parts, 1):
        if words.lists(part):
            yield part
        elif not words.is_open:
            yield from _pieces(part, words) or (
                piece for token in _TOKEN.findall(part) for piece in _at_punctuation(token, words)
            )
        else:
            # Only at the end of the text is the stop after a capital the sentence's.
            for token in _OPEN_TOKEN.findall(part + " " * (number < len(parts))):
                yield from _without_clitic(token, words)


def _at_punctuation(token: str, words: WordList) -> list[str]:
    """Another script's punctuation divides a token, unless an entry has it, as "col·legi" may."""
    runs = groupby(token, lambda mark: not mark.isascii() and unicodedata.category(mark)[0] == "P")
    parts = (part for is_mark, run in runs for part in (run if is_mark else ["".join(run)]))
    return _pieces(token, words) or [piece for part in parts for piece in _pieces(part, words) or [part]]


def _without_clitic(token: str, words: WordList) -> list[str]:
    """Any word may come before an entry such as 's."""
    host, mark, clitic = token.rpartition("'")
    if host and not words.lists(token) and words.lists(mark + clitic):
        return [host, mark + clitic]
    return (not words.entries(token) and _pieces(token, words)) or [token]


def _pieces(token: str, words: WordList) -> list[str]:
    """The fewest entries that spell a token, or none. Entries such as "-lo" and "ri-" are bound forms."""
    if len(token) > limits.WORD_CHARACTERS:
        return []
    # By where the pieces end, and whether the last is a prefix or is otherwise complete without a space.
    best: dict[tuple[int, bool], list[str]] = {(0, True): []}
    for start in range(len(token)):
        for is_free in (True, False):
            if (before := best.get((start, is_free))) is None:
                continue
            for end in range(start + 1, min(start + _LONGEST_PIECE, len(token)) + 1):
                text = token[start:end]
                spellings = [text, text + "-" * (end < len(token))] * is_free + [f"-{text}"] * (start > 0)
                for piece in filter(words.lists, spellings):
                    state = end, piece == f"{text}-" or _is_seam(token, end)
                    if state not in best or len(before) + 1 < len(best[state]):
                        best[state] = [*before, piece]
    return best.get((len(token), True), [])


def _is_seam(token: str, at: int) -> bool:
    """Whether one word may end here and another begin, with no space between."""
    return at == len(token) or any(
        letter in "'-" or unicodedata.name(letter, "").startswith(_UNSPACED_SCRIPTS)
        for letter in token[at - 1 : at + 1]
    )
