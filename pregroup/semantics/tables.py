"""The parameters of many words, stacked."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeGuard

import numpy as np

from contraction.compiled import Ints
from contraction.network import Array
from pregroup.errors import PregroupError


class Tables(Sequence[dict[str, Array]]):
    """What `Model.parameters` gives, without an object for each word: a table for each name, a row a word.

    >>> Tables(2, vector=np.eye(2))[1]
    {'vector': array([0., 1.])}
    """

    def __init__(self, count: int, /, **tables: Array) -> None:
        self._count = count
        #: By name: the table, and the words that have its rows, in rising order, or None if all do.
        self.tables: dict[str, tuple[Array, Ints | None]] = {}
        self._given: dict[int, dict[str, Array]] = {}
        for name, table in tables.items():
            self.add(name, table)

    def add(self, name: str, table: Array, words: Ints | None = None) -> None:
        if len(table) != (count := self._count if words is None else len(words)):
            raise PregroupError(
                f"the table {name!r} needs a row for each of {count} words, and has {len(table)}"
            )
        self.tables[name] = table, None if count == self._count else words

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, word: int) -> dict[str, Array]:  # type: ignore[override]
        """The same dictionary each time, as from a list, so that a subclass can change it."""
        if (word := range(self._count)[word]) not in self._given:
            own = self._given[word] = {}
            for name, (table, words) in self.tables.items():
                row = word if words is None else int(np.searchsorted(words, word))
                if words is None or (row < len(words) and words[row] == word):
                    own[name] = table[row, ...]
        return self._given[word]


def is_stacked(words: Sequence[dict[str, Array]]) -> TypeGuard[Tables]:
    """Whether tables say all of some words, as they may not once a word's dictionary has been given out."""
    return isinstance(words, Tables) and bool(words.tables) and not words._given
