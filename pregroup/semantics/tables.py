"""The parameters of many words, stacked."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from contraction.compiled import Ints
from contraction.network import Array


class Tables(Sequence[dict[str, Array]]):
    """What `Model.parameters` gives, without an object for each word: a table for each name, a row a word.

    >>> Tables(2, vector=np.eye(2))[1]
    {'vector': array([0., 1.])}
    """

    def __init__(self, count: int, **tables: Array) -> None:
        self._count = count
        #: By name: the table, and the words that have its rows, in rising order, or None if all do.
        self.tables: dict[str, tuple[Array, Ints | None]] = {
            name: (each, None) for name, each in tables.items()
        }

    def add(self, name: str, table: Array, words: Ints | None = None) -> None:
        self.tables[name] = table, None if len(table) == self._count else words

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, word: int) -> dict[str, Array]:  # type: ignore[override]
        own, word = {}, range(self._count)[word]
        for name, (table, words) in self.tables.items():
            row = word if words is None else int(np.searchsorted(words, word))
            if words is None or (row < len(words) and words[row] == word):
                own[name] = table[row, ...]
        return own
