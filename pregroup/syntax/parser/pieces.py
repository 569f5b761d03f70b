"""Words as the network reads them, in training and in use alike."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import NamedTuple

from tokenizers import Tokenizer

SHAPES = 7
# A web address has dozens of pieces, and its first and last few say enough.
_LEADING, _TRAILING = 3, 2

_REMEMBERED_WORDS = 100_000


class EncodedWords(NamedTuple):
    """Pieces and their words' shapes, and each word's first and last piece. Word 0 is the root."""

    pieces: list[int]
    shapes: list[int]
    firsts: list[int]
    lasts: list[int]


class Pieces:
    """An encoder's vocabulary of word pieces."""

    MOST = _LEADING + _TRAILING

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # A user's "[SEP]" is text.
        self.tokenizer = tokenizer
        self._start, self._end = tokenizer.encode("").ids
        self._word = functools.lru_cache(_REMEMBERED_WORDS)(self._split)

    def encode(self, words: Sequence[str]) -> EncodedWords:
        pieces, shapes, firsts, lasts = [self._start], [0], [0], [0]
        for own, shape in map(self._word, words):
            firsts.append(len(pieces))
            pieces += own
            shapes += shape
            lasts.append(len(pieces) - 1)
        return EncodedWords([*pieces, self._end], [*shapes, 0], firsts, lasts)

    def has(self, word: str) -> bool:
        """Whether a word is one piece."""
        return len(self._word(word)[0]) == 1

    def _split(self, word: str) -> tuple[list[int], list[int]]:
        ids = self.tokenizer.encode(" " + word, add_special_tokens=False).ids or [self._end]
        if len(ids) > self.MOST:
            ids = ids[:_LEADING] + ids[-_TRAILING:]
        return ids, [shape_of(word)] + [SHAPES - 1] * (len(ids) - 1)


def shape_of(word: str) -> int:
    """The letter case, which an uncased encoder does not see."""
    if word.islower():
        return 1
    if word.istitle():
        return 2
    if word.isupper():
        return 3
    return 4 if word.lower() != word else 5
