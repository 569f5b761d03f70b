"""Some whole sentences of a CoNLL-U file, read and checked together, a column at a time."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from operator import ne
from typing import Any, NamedTuple, cast

import numpy as np

from contraction.planning.arrays import bounds_of
from lexicon.keys import plain_letters
from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.io.textfiles import plus_columns
from pregroup.syntax.block import Columns, Trees
from pregroup.syntax.conllu.cells import Cells
from pregroup.syntax.conllu.tidying import COLUMNS
from pregroup.syntax.schemes import Row
from pregroup.syntax.tree import UNSPACED, Contraction, Tree, TreeError, spaced, spelled

# Comments, multiword tokens and empty nodes take lines too.
MOST_LINES = 50 * limits.SENTENCE_WORDS
_ID, _FORM, _LEMMA, _UPOS, _XPOS, _FEATS, _HEAD, _DEPREL, _, _MISC = range(len(COLUMNS))
# What an ID or a HEAD may be, other than a whole number.
_BLANK, _COMMENT, _NO_NUMBER, _RANGE, _EMPTY_NODE = range(-5, 0)
_NUMBER = re.compile(r"0|[1-9]\d{,17}|([1-9]\d{,17})-([1-9]\d{,17})|\d+\.[1-9]\d*", re.ASCII)


class ConlluError(PregroupError):
    """A malformed sentence. `line` is the line at fault."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


class Stretch:
    """Lines are counted from 0, and `faults` says what is wrong with some. The text may only be untidy."""

    def __init__(self, text: str, faults: dict[int, str]) -> None:
        self._cells = cells = Cells(text)
        self.faults, self.lines = faults, len(cells.widths)
        every = np.arange(self.lines)
        self._ids = ids = cells.read(cells.column(_ID, every), _number, int)
        is_filled = (ids != _BLANK) | (cells.widths > 1)
        self._is_entry = is_filled & (ids != _COMMENT)
        #: By sentence, its first line and the one after its last.
        self._starts, self._stops = (
            np.diff(is_filled, prepend=False, append=False).nonzero()[0].reshape(-1, 2).T
        )
        #: By word, its line, its sentence and its head.
        self._words = words = (ids >= 0).nonzero()[0]
        self._rows = self._starts.searchsorted(words, "right") - 1
        self._heads = cells.read(cells.column(_HEAD, words), _number, int)
        self._lengths = np.bincount(self._rows, minlength=len(self._starts))
        self._first_word = bounds_of(self._lengths)
        self._positions = np.arange(len(words)) - self._first_word[self._rows]
        self._check_lines()

    @property
    def names_columns(self) -> bool:
        return any(map(plus_columns, self._cells.read(self._cells.column(_ID, self._starts), str)))

    def rows(self, name: str, first: int) -> Iterator[Row]:
        """Each tree as the file labels it, or its error. The stretch starts at line `first` of `name`."""
        trees, starts = self._trees(first), self._starts
        fine_tags, relations = self._strings(_XPOS, str), trees.columns.relations
        faults = {
            starts.searchsorted(at, "right") - 1: (at, fault)
            for at, fault in sorted(self.faults.items())[::-1]
        }
        for row in self._doubtful_rows():
            if row not in faults and (fault := self._tree_fault(trees, row)):
                faults[row] = fault
        for row, (tree, (start, stop)) in enumerate(zip(trees, pairwise(trees.first_token), strict=True)):
            if row in faults:
                line = first + faults[row][0]
                yield ConlluError(f"{name}, line {line}: {faults[row][1]}", line), (), ()
            elif start < stop:
                yield tree, relations[start:stop], fine_tags[start:stop]

    def _check_lines(self) -> None:
        cells, words, heads, strings = self._cells, self._words, self._heads, self._cells.strings

        def note(lines: Any, fault: Callable[[list[str]], str]) -> None:
            for line in lines.tolist():
                self.faults[line] = self.faults.get(line) or fault(cells.line(line))

        def empty(own: list[str]) -> str:
            return f"the {COLUMNS[own.index('') if '' in own else 0]} column is empty: write _"

        # The conllu library's own splitting takes any number of columns, and two spaces in a word for a tab.
        note(
            (self._is_entry & (cells.widths != len(COLUMNS))).nonzero()[0],
            lambda own: f"CoNLL-U has 10 columns with tabs between them, and this has {len(own)}",
        )
        # A cell with spaces at its ends counts too, and so has its stretch tidied.
        is_unclean = np.fromiter(map(ne, strings, [each.strip() or None for each in strings]), bool)
        note((self._is_entry & cells.any_in_line(is_unclean)).nonzero()[0], empty)
        note(
            (self._ids == _NO_NUMBER).nonzero()[0],
            lambda own: f"the ID must be a number, not {own[_ID][:20]!r}",
        )
        whole = cells.widths[words] == len(COLUMNS)
        note(
            words[whole & (heads <= _NO_NUMBER)],
            lambda own: f"the HEAD must be a number, not {own[_HEAD][:20]!r}",
        )
        note(words[whole & (heads < 0)], lambda own: f"the HEAD must be a word's ID or 0, not {own[_HEAD]}")
        note(
            words[(self._ids[words] == 1) & (self._positions > 0)],
            lambda _: "a new sentence starts here, with no blank line before it",
        )

    def _doubtful_rows(self) -> list[int]:
        """The sentences whose words may form no tree."""
        rows, lengths, heads = self._rows, self._lengths, self._heads
        is_wrong = (self._ids[self._words] != self._positions + 1) | (heads > lengths[rows])
        own = np.arange(len(heads))
        above = np.where((heads > 0) & ~is_wrong, own - self._positions + heads - 1, own)
        for _ in range(int(lengths.max(initial=0)).bit_length()):
            above = above[above]
        is_doubtful = np.bincount(rows[heads == 0], minlength=len(lengths)) != 1
        is_doubtful[rows[is_wrong | (heads[above] != 0)]] = True
        is_doubtful |= (lengths > limits.SENTENCE_WORDS) | (self._stops - self._starts > MOST_LINES)
        return is_doubtful.nonzero()[0].tolist()

    def _tree_fault(self, trees: Trees, row: int) -> tuple[int, str] | None:
        start, stop = self._starts.item(row), self._stops.item(row)
        first, last = trees.first_token[row : row + 2]
        lines = self._words[first:last].tolist()
        if len(lines) > limits.SENTENCE_WORDS or stop - start > MOST_LINES:
            return start, f"a sentence may have {limits.SENTENCE_WORDS:,} words at most"
        tokens = [
            each._replace(id=self._ids.item(at))
            for each, at in zip(trees.columns.tokens(first, last), lines, strict=True)
        ]
        try:
            if self._is_entry[start:stop].any():
                Tree(tuple(tokens), "")
        except TreeError as error:
            return lines[error.position] if lines else start, str(error)
        return None

    def _strings(self, place: int, reading: Callable[[str], str]) -> list[str]:
        return self._cells.read(self._cells.column(place, self._words), reading).tolist()

    def _trees(self, first: int) -> Trees:
        cells, words = self._cells, self._words
        lemmas = cells.column(_LEMMA, words)
        if "_" in cells.strings:
            lemmas = np.where(lemmas == cells.strings.index("_"), cells.column(_FORM, words), lemmas)
        relations = cells.read(cells.column(_DEPREL, words), _relation)
        relations[self._heads == 0] = "root"
        columns = Columns(
            self._strings(_FORM, str),
            cells.read(lemmas, plain_letters).tolist(),
            self._strings(_UPOS, _tag),
            self._heads.tolist(),
            relations.tolist(),
            self._strings(_FEATS, _features),
            self._strings(_MISC, _unless_blank),
        )
        comments = (self._ids == _COMMENT).nonzero()[0]
        rest = _Rest(
            columns,
            self._first_word.tolist(),
            cells.joined(comments),
            [0, *comments.searchsorted(self._stops).tolist()],
            self._contractions(columns),
        )
        lines = (self._starts + first).tolist()
        details = {name: getattr(rest, name) for name in ("text", "metadata", "contractions")}
        return Trees(columns, self._lengths.tolist(), line=lines.__getitem__, **details)

    def _contractions(self, columns: Columns) -> dict[int, tuple[Contraction, ...]]:
        """Space each multiword token's words as it is spaced, and give the tokens that they do not spell."""
        is_range = (self._ids == _RANGE) & (self._cells.widths == len(COLUMNS))
        lines, misc, end = is_range.nonzero()[0], cast(list[str], columns.misc), 0
        rows = self._starts.searchsorted(lines, "right") - 1
        cells = (self._cells.read(self._cells.column(place, lines), str) for place in (_ID, _FORM, _MISC))
        bounds = (self._first_word[at].tolist() for at in (rows, rows + 1))
        found: dict[int, tuple[Contraction, ...]] = {}
        for row, start, stop, span, form, own in zip(rows.tolist(), *bounds, *cells, strict=True):
            first, last = map(int, span.split("-"))
            if end < start + first < start + last <= stop:
                start, end = start + first - 1, start + last
                is_contracted = "".join(columns.texts[start:end]) != form
                misc[start : end - 1] = [spaced(each, is_contracted) for each in misc[start : end - 1]]
                misc[end - 1] = spaced(misc[end - 1], UNSPACED not in own + misc[end - 1])
                if is_contracted:
                    found[row] = (*found.get(row, ()), (first, last, form))
        return found


class _Rest(NamedTuple):
    """The fields of a tree, other than its tokens, that are worked out when they are asked for."""

    columns: Columns
    first_word: list[int]
    comments: list[str]
    first_comment: list[int]
    contracted: dict[int, tuple[Contraction, ...]]

    def metadata(self, row: int) -> tuple[tuple[str, str], ...]:
        comments = self.comments[self.first_comment[row] : self.first_comment[row + 1]]
        return tuple(
            [(key.strip(), value.strip()) for key, _, value in [each[1:].partition("=") for each in comments]]
        )

    def contractions(self, row: int) -> tuple[Contraction, ...]:
        return self.contracted.get(row, ())

    def text(self, row: int) -> str:
        if text := dict(self.metadata(row)).get("text"):
            return text
        written = [*self.columns.tokens(*self.first_word[row : row + 2])]
        for first, last, form in reversed(self.contractions(row)):
            written[first - 1 : last] = [written[last - 1]._replace(text=form)]
        return spelled(written)


def _unless_blank(cell: str) -> str:
    return "" if cell == "_" else cell


def _features(cell: str) -> str:
    """Like tags and relations, equal ones are one object in every stretch, and so are quick to look up."""
    return sys.intern(_unless_blank(cell))


def _tag(cell: str) -> str:
    return sys.intern("X" if cell == "_" else cell.upper())


def _relation(cell: str) -> str:
    return sys.intern("dep" if cell == "_" else cell.lower())


def _number(cell: str) -> int:
    return _BLANK if not cell else _COMMENT if cell[0] == "#" else _id_value(cell[:50])


@lru_cache(10_000)
def _id_value(cell: str) -> int:
    found = _NUMBER.fullmatch(cell)
    if not found or (found[1] and int(found[1]) > int(found[2])):
        return _NO_NUMBER
    return _RANGE if found[2] else _EMPTY_NODE if "." in cell else int(cell)
