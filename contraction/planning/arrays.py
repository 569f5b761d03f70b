"""Small tools for ragged lists that are kept as flat arrays of integers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import TypeVar

import numpy as np

from contraction.compiled import Ints

_Key = TypeVar("_Key", bound=Hashable)


def ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def bounds_of(lengths: Ints) -> Ints:
    """Where each of some lists starts when they are laid end to end, and then where the last ends."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=bounds[1:])
    return bounds


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges of the given starts and lengths, one after another."""
    bounds = bounds_of(lengths)
    numbers = np.repeat(starts - bounds[:-1], lengths)
    numbers += np.arange(len(numbers))
    return numbers


def owners(bounds: Ints) -> Ints:
    """For each item, the number of its list."""
    return np.repeat(np.arange(len(bounds) - 1), bounds[1:] - bounds[:-1])


def numbered(keys: Iterable[_Key]) -> tuple[Ints, dict[_Key, int]]:
    """Each key's number, counted in the order in which they first occur; and the distinct keys."""
    numbers: dict[_Key, int] = defaultdict(count().__next__)
    return ints(map(numbers.__getitem__, keys)), numbers


def first_places(numbers: Ints) -> Ints:
    """Where each number first occurs, in what `numbered` gave."""
    is_first = np.ones(len(numbers), bool)
    is_first[1:] = numbers[1:] > np.maximum.accumulate(numbers)[:-1]
    return np.flatnonzero(is_first)
