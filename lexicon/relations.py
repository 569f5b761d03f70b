"""Tallies of relational words' occurrences, in memory that the vocabulary bounds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

# A tally keeps this many times the occurrences that it will give, so that latecomers can catch up.
_SLACK = 2


class Tally:
    """For each frame, distinct rows (word, argument, …) and how often each was seen.

    Counts are exact for a word with at most `most` distinct rows in a frame. Of more, the commonest stay.
    """

    def __init__(self, most: int) -> None:
        self._most = most
        self._frames: dict[str, tuple[np.ndarray, np.ndarray]] = {}

    def __bool__(self) -> bool:
        return bool(self._frames)

    def add(self, occurrences: Mapping[str, np.ndarray]) -> None:
        for frame, rows in occurrences.items():
            old_rows, old_counts = self._frames.get(frame, (rows[:0], np.empty(0)))
            merged = distinct(
                np.concatenate([old_rows, rows]), np.concatenate([old_counts, np.ones(len(rows))])
            )
            self._frames[frame] = commonest(*merged, _SLACK * self._most)

    def frames(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        return {frame: commonest(*self._frames[frame], self._most) for frame in sorted(self._frames)}

    def pairs(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """For each role, the distinct (word, argument) pairs of all frames, and their counts."""
        parts = defaultdict(list)
        for frame, (rows, counts) in self._frames.items():
            for column, role in enumerate(frame.split("+"), 1):
                parts[role].append((rows[:, [0, column]], counts))
        return {
            role: distinct(*map(np.concatenate, zip(*parts[role], strict=True))) for role in sorted(parts)
        }


def distinct(rows: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct rows of a table that is not empty, sorted, and the sum of the counts of each."""
    order = np.lexsort(rows.T[::-1])
    rows = rows[order]
    firsts = np.flatnonzero(np.r_[True, (rows[1:] != rows[:-1]).any(axis=1)])
    return rows[firsts], np.add.reduceat(counts[order], firsts)


def commonest(rows: np.ndarray, counts: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Of sorted rows, the `most` commonest for each word in the first column, still sorted."""
    places = places_in_runs(rows[:, 0])
    if not (places >= most).any():
        return rows, counts
    # Rows follow the words' frequency, so ties go by a hash: else only common arguments would stay.
    ties = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        ties = (ties ^ (ties >> np.uint64(29)) ^ column.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
    kept = np.sort(np.lexsort((ties, -counts, rows[:, 0]))[places < most])
    return rows[kept], counts[kept]


def places_in_runs(values: np.ndarray) -> np.ndarray:
    """For sorted values, how many equal ones come before each."""
    return np.arange(len(values)) - np.searchsorted(values, values)
