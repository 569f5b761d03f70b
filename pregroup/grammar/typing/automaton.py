"""The rules of typing as a table of numbers, which is filled in as the loops come to need it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

import numpy as np

from contraction import compiled
from contraction.compiled import Ints
from contraction.planning.arrays import Column
from pregroup.analysis.scheme import PUNCTUATION, TokenKind
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.definition.profiles import Profile
from pregroup.grammar.reduction.block import Entry
from pregroup.grammar.typing import loops
from pregroup.grammar.typing.division import Head, entered, taken
from pregroup.grammar.typing.entries import entry_of
from pregroup.grammar.typing.frames import PhraseFrame
from pregroup.grammar.typing.loops import MARKER, PLACE_COLUMNS, RESULTS, SUBJECT, TABLE_COLUMNS
from pregroup.grammar.typing.placement import InnerView, OuterView, changed

_ROWS, _MOST_ASKED, _MOST_THINGS = 2**16, 1_024, 50_000
_MOST_RANK = 2**61


class _Filled(dict[Any, int]):
    """A dictionary that works out what it lacks."""

    def __init__(self, fill: Callable[[Any], int]) -> None:
        self._fill = fill

    def __missing__(self, key: Hashable) -> int:
        value = self[key] = self._fill(key)
        return value


class Automaton:
    """Numbers stand for `things`: frames, entries, views, and moves, which are rules with some arguments.

    Whoever uses the numbers holds the `lock`.
    """

    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self.lock = grammar, threading.Lock()
        self._start()

    @staticmethod
    @lru_cache(8)
    def of(grammar: Grammar) -> Automaton:
        return Automaton(grammar)

    def _start(self) -> None:
        self.things: list[Any] = [None]
        self.numbers = _Filled(self._add_thing)
        #: The row of `places` for a word's kind, outside and inside.
        self.place_of = _Filled(self._add_place)
        self.places, self.facing = Column(PLACE_COLUMNS), Column()
        self.places.append(0)
        self._table, self._filled = np.zeros((_ROWS, TABLE_COLUMNS), np.int64), 0
        self._asked = np.empty(_MOST_ASKED + 1, np.int64)

    def trim(self) -> None:
        """Starts afresh if too much is kept."""
        if len(self.things) + len(self.place_of) + len(self.facing) // 8 > _MOST_THINGS:
            self._start()

    def hand_down(self, heads: Ints, place_at: Ints, words: Ints) -> None:
        """Gives each word its entry. `words` is zero, but for any frames of roots."""
        queue, places, asked = np.empty(len(heads), np.int64), self.places.array, self._asked
        queued = compiled.run(loops.link, len(heads), heads, place_at, places, words, queue)
        while queued:
            if 2 * self._filled > _ROWS:
                self._table[:] = self._filled = 0
            # Until the new rows have results the table counts as full, in case of an interruption.
            table, filled, self._filled = self._table, self._filled, _ROWS
            given = queue, place_at, places, words, table, _ROWS - 1, asked, _MOST_ASKED
            if queued := compiled.run(loops.hand_down, queued, *given):
                rows = asked[1 : asked.item(0) + 1]
                table[rows, RESULTS:] = [self._results(*key) for key in table[rows, :RESULTS].tolist()]
            self._filled = filled + asked.item(0)

    def _results(self, move: int, frame: int, told: int) -> tuple[int, int, int]:
        rule, *arguments = self.things[move]
        return rule(self, self.things[frame], told, *arguments)

    def _opening(
        self, frame: PhraseFrame | None, has: int, word: Profile, inside: InnerView
    ) -> tuple[int, ...]:
        frame, head, use = entered(frame, word, inside, bool(has & SUBJECT), bool(has & MARKER))
        numbers = self.numbers
        return numbers[frame], numbers[Automaton._taking, head], numbers[Automaton._closing, word, use]

    def _taking(self, frame: PhraseFrame, told: int, head: Head) -> tuple[int, ...]:
        (own, rest), has_room = taken(frame, "right" if told % 2 else "left", self.things[told // 2], head)
        return self.numbers[rest], self.numbers[own], has_room

    def _closing(self, frame: PhraseFrame, _: int, word: Profile, use: str) -> tuple[int, ...]:
        type, wiring, leftward = entry_of(frame, word, use)
        entry = Entry.of(type, wiring, self._grammar.order.spaces)
        return self.numbers[entry], len(leftward), self.facing.extend(leftward)

    def _add_thing(self, thing: Hashable) -> int:
        self.things.append(thing)
        return len(self.things) - 1

    def _add_place(self, key: tuple[TokenKind, OuterView, InnerView]) -> int:
        kind, outside, inside = key
        if kind is PUNCTUATION:
            return 0
        opening = self.numbers[Automaton._opening, self._grammar.profile(kind), inside]
        gives = SUBJECT * (outside.role == "subject") | MARKER * (outside.attach == "marker")
        # A rank may be a half. No step reads it, so phrases that differ only in that share their moves.
        rank = int(2 * min(max(outside.rank, -_MOST_RANK), _MOST_RANK))
        return self.places.append((opening, 2 * self.numbers[changed(outside, rank=0)], rank, gives))
