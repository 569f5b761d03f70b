"""Text with tabs as a table of numbers: one for each distinct string."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from contraction import compiled
from contraction.compiled import Bytes, Ints, Pointer
from contraction.planning.arrays import bounds_of, ints, numbered

_TAB, _NEWLINE = b"\t\n"
# Splitting so many characters as machine code saves as much time as writing one word's tape does.
_CHARACTERS_A_WORD = 1_000
_composed = partial(unicodedata.normalize, "NFC")


class Cells:
    """The cells of some lines, each of which has its ending. Accents are composed."""

    def __init__(self, text: str) -> None:
        compiled.count(len(text) // _CHARACTERS_A_WORD)
        distinct, self._numbers, first_cell = (_by_bytes if compiled.is_on() else _by_strings)(text)
        self.strings = distinct if text.isascii() else [*map(_composed, distinct)]
        self._starts, self.widths = first_cell[:-1], np.diff(first_cell)

    def line(self, line: int) -> list[str]:
        start = self._starts.item(line)
        return [
            *map(self.strings.__getitem__, self._numbers[start : start + self.widths.item(line)].tolist())
        ]

    def joined(self, lines: Ints) -> list[str]:
        """Some lines whole. Few should have tabs."""
        texts = [*map(self.strings.__getitem__, self.column(0, lines).tolist())]
        for at in (self.widths[lines] > 1).nonzero()[0].tolist():
            texts[at] = "\t".join(self.line(lines.item(at)))
        return texts

    def column(self, place: int, lines: Ints) -> Ints:
        """The numbers of some lines' cells. A line that is too short has some other."""
        return self._numbers.take(self._starts[lines] + place, mode="clip")

    def read(self, numbers: Ints, reading: Callable[[str], Any], kind: type = object) -> NDArray:
        """What a function makes of some cells. It meets each string once."""
        used = np.bincount(numbers).nonzero()[0]
        values: NDArray = np.empty(len(self.strings), kind)
        values[used] = np.fromiter(map(reading, map(self.strings.__getitem__, used.tolist())), kind)
        return values[numbers]

    def any_in_line(self, is_marked: NDArray) -> NDArray:
        """By line, whether it has any of the strings that are marked."""
        return np.logical_or.reduceat(is_marked[self._numbers], self._starts)


def _by_strings(text: str) -> tuple[list[str], Ints, Ints]:
    numbers, distinct = numbered(text[:-1].replace("\n", "\t").split("\t"))
    return [*distinct], numbers, bounds_of(ints([line.count("\t") + 1 for line in text[:-1].split("\n")]))


def _by_bytes(text: str) -> tuple[list[str], Ints, Ints]:
    data = np.frombuffer(bytearray(text, "utf-8", "surrogatepass"), np.uint8)
    most = int(np.count_nonzero(data <= _NEWLINE))
    numbers, first_cell, starts = np.empty((3, most + 1), np.int64)
    table = np.zeros(1 << (most + most // 4).bit_length(), np.int64)
    lines = compiled.run(number_cells, len(data), data, table, len(table) - 1, numbers, first_cell, starts)
    numbers = numbers[: first_cell[lines]]
    distinct = str(data.data[: starts[numbers.max() + 1] - 1], "utf-8", "surrogatepass").split("\n")
    return distinct, numbers, first_cell[: lines + 1]


def number_cells(
    size: int,
    data: Bytes,  # The distinct cells are moved to its start, a line each.
    table: Pointer,  # a hash table of their numbers plus one, which starts empty
    mask: int,
    numbers: Pointer,  # by cell
    first_cell: Pointer,  # by line, and one more
    starts: Pointer,  # by distinct cell, and one more
) -> int:
    """Returns the number of lines."""
    at = cells = lines = distinct = first_cell[0] = starts[0] = 0
    while at < size:
        start, slot = at, 0
        while data[at] != _TAB and data[at] != _NEWLINE:
            slot = (slot * 131 + data[at]) & 0x7FFFFFFF
            at += 1
        length, slot = at - start, slot * 0x9E3779B1 >> 24 & mask
        if data[at] == _NEWLINE:
            lines += 1
            first_cell[lines] = cells + 1
        while table[slot]:
            known, same = starts[table[slot] - 1], 0
            if starts[table[slot]] - known == length + 1:
                while same < length and data[known + same] == data[start + same]:
                    same += 1
                if same == length:
                    break
            slot = (slot + 1) & mask
        if not table[slot]:
            known = starts[distinct]
            for step in range(length):
                data[known + step] = data[start + step]
            data[known + length] = _NEWLINE
            distinct = table[slot] = distinct + 1
            starts[distinct] = known + length + 1
        numbers[cells] = table[slot] - 1
        cells += 1
        at += 1
    return lines
