"""Words as the fast network reads them, in training and in use alike: each is a sum of a table's rows."""

from __future__ import annotations

import functools
import itertools
import struct
from collections.abc import Sequence
from zlib import crc32

import numpy as np

from pregroup.syntax.parser.pieces import SHAPES, shape_of

HASHED = 8_192
# The stem, what is left of the word, its last two and three letters, and its shape.
ROWS = 5
_SHORTEST_STEM, _LONGEST_STEM, _LONGEST_REST = 3, 24, 4
_DIGITS = str.maketrans("123456789", "0" * 9)
_COMMON = 25_000
_REMEMBERED_WORDS = 100_000
_PACKED = struct.Struct(f"{ROWS}i").pack


def key_of(word: str) -> str:
    key = word.lower()
    return key if key.isalpha() else key.translate(_DIGITS)


class Spellings:
    """The table has a row for no stem and for each of `keys`, commonest first, then endings and shapes.

    A word that is not listed has its longest listed beginning for a stem.
    """

    def __init__(self, keys: Sequence[str]) -> None:
        self.keys = keys
        self._stems = dict(zip(keys, itertools.count(1)))
        self.size = 1 + len(keys) + HASHED + SHAPES
        self._rows = functools.lru_cache(_REMEMBERED_WORDS)(self._spelled)

    def rows(self, sentences: Sequence[Sequence[str]]) -> np.ndarray:
        """[word, sentence, `ROWS`], for sentences of one length. Word 0 is the root."""
        words = itertools.chain([None] * len(sentences), *zip(*sentences, strict=True))
        return np.frombuffer(b"".join(map(self._rows, words)), np.int32).reshape(-1, len(sentences), ROWS)

    def is_common(self, word: str) -> bool:
        return self._stems.get(word, _COMMON) < _COMMON

    def _spelled(self, word: str | None) -> bytes:
        rest = key = key_of(word or "")
        stems, hashed = self._stems, 1 + len(self.keys)
        if stem := stems.get(key, 0):
            rest = ""
        else:
            for cut in range(min(len(key), _LONGEST_STEM), _SHORTEST_STEM - 1, -1):
                if stem := stems.get(key[:cut], 0):
                    rest = key[cut:]
                    break
        return _PACKED(
            stem,
            hashed + crc32(rest[-_LONGEST_REST:].encode(), 1) % HASHED,
            hashed + crc32(key[-2:].encode(), 2) % HASHED,
            hashed + crc32(key[-3:].encode(), 3) % HASHED,
            hashed + HASHED + (0 if word is None else shape_of(word)),
        )
