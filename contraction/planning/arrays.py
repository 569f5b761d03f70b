"""Small tools for ragged lists that are kept as flat arrays of integers."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from contraction.compiled import Ints
from contraction.network import Array

_Key = TypeVar("_Key", bound=Hashable)


def ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def bounds_of(lengths: Ints) -> Ints:
    """Where each of some lists starts when they are laid end to end, and then where the last ends."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    lengths.cumsum(out=bounds[1:])
    return bounds


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges of the given starts and lengths, one after another."""
    bounds = bounds_of(lengths)
    numbers = (starts - bounds[:-1]).repeat(lengths)
    numbers += np.arange(len(numbers))
    return numbers


def owners(bounds: Ints) -> Ints:
    """For each item, the number of its list."""
    return np.repeat(np.arange(len(bounds) - 1), bounds[1:] - bounds[:-1])


def numbered(keys: Iterable[_Key]) -> tuple[Ints, dict[_Key, int]]:
    """Each key's number, counted in the order in which they first occur; and the distinct keys."""
    numbers: dict[_Key, int] = defaultdict(count().__next__)
    return ints(map(numbers.__getitem__, keys)), numbers


def renumbered(numbers: Ints) -> tuple[Ints, Ints]:
    """What `numbered` gives, for numbers that are not negative."""
    first = np.full(numbers.max(initial=-1) + 1, len(numbers))
    first[numbers[::-1]] = np.arange(len(numbers) - 1, -1, -1)
    distinct = first.argsort()[: np.count_nonzero(first < len(numbers))]
    first[distinct] = np.arange(len(distinct))
    return first[numbers], distinct


def first_places(numbers: Ints) -> Ints:
    """Where each number first occurs, in what `numbered` gave."""
    is_first = np.ones(len(numbers), bool)
    is_first[1:] = numbers[1:] > np.maximum.accumulate(numbers)[:-1]
    return np.flatnonzero(is_first)


class Memo(dict[Any, Any]):
    """A dictionary that works out what it lacks, and is quicker than `lru_cache`. Past `most`, it forgets."""

    def __init__(self, fill: Callable[[Any], Any], most: float = math.inf) -> None:
        self._fill, self._most = fill, most

    def __missing__(self, key: Hashable) -> Any:
        if len(self) > self._most:
            self.clear()
        value = self[key] = self._fill(key)
        return value


class Column:
    """Integers, or rows of so many, that are only added to. `array` has spare room after them."""

    def __init__(self, *width: int) -> None:
        self.array: Ints = np.zeros((64, *width), np.int64)
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def append(self, row: ArrayLike) -> int:
        """Returns its place."""
        place = self._grow(1)
        self.array[place] = row
        return place

    def extend(self, rows: Sequence[Any] | Array) -> int:
        """Returns the place of the first."""
        first = self._grow(len(rows))
        if len(rows):
            self.array[first : self._length] = rows
        return first

    def _grow(self, count: int) -> int:
        first, self._length = self._length, self._length + count
        if self._length > len(self.array):
            old, self.array = self.array, np.zeros((2 * self._length, *self.array.shape[1:]), np.int64)
            self.array[:first] = old[:first]
        return first
