"""Arrays by number. A row of a table gets a number without ever being an object."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

import numpy as np

from contraction.compiled import address
from contraction.network import Array
from contraction.planning.arrays import Column


class Weights(Sequence[Array]):
    """An array has one number however often it is added, and a number always gives the same object."""

    def __init__(self) -> None:
        #: Where each weight's numbers start in memory.
        self.addresses = Column()
        self.nbytes = 0
        self._types: set[np.dtype[Any] | None] = set()
        self._tables: list[Array] = []
        self._first_rows: list[int] = []
        self._arrays: dict[int, Array] = {}
        self._numbers: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self.addresses)

    def __getitem__(self, number: int) -> Array:  # type: ignore[override]
        if (array := self._arrays.get(number)) is None:
            table = bisect_right(self._first_rows, number) - 1
            array = self._arrays[number] = self._tables[table][number - self._first_rows[table], ...]
            self._numbers[id(array)] = number
        return array

    @property
    def dtype(self) -> np.dtype[Any] | None:
        """The type of all the weights, if they have one and each lies in C order."""
        return next(iter(self._types)) if len(self._types) == 1 else None

    def number(self, array: Array) -> int:
        if (number := self._numbers.get(id(array))) is None:
            # A NumPy scalar has no address that lasts.
            is_plain = isinstance(array, np.ndarray) and array.flags.c_contiguous
            number = self._numbers[id(array)] = self.addresses.append(address(array) if is_plain else 0)
            self._arrays[number] = array
            self._types.add(array.dtype if is_plain else None)
            self.nbytes += array.nbytes
        return number

    def add_table(self, table: Array) -> int:
        """Numbers each row, and returns the number of the first."""
        table = np.ascontiguousarray(table)
        start, size = address(table), table.nbytes // max(len(table), 1) or 1
        self._first_rows.append(self.addresses.extend(np.arange(start, start + size * len(table), size)))
        self._tables.append(table)
        self._types.add(table.dtype)
        self.nbytes += table.nbytes
        return self._first_rows[-1]
