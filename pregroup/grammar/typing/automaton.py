"""The rules of typing as a table of numbers, which is filled in as the loops come to need it."""

from __future__ import annotations

import threading
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

import numpy as np

from contraction import compiled
from contraction.compiled import Ints
from contraction.planning.arrays import Column, Memo
from pregroup.analysis.scheme import PUNCTUATION, Rule, TokenKind
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.definition.profiles import Profile
from pregroup.grammar.reduction.block import Entry
from pregroup.grammar.typing import loops
from pregroup.grammar.typing.division import Head, entered, taken
from pregroup.grammar.typing.entries import entry_of
from pregroup.grammar.typing.frames import PhraseFrame
from pregroup.grammar.typing.loops import (
    ALL_WIRES,
    ALL_WORDS,
    ASKED,
    MARKER,
    MOST_ASKED,
    PLACE_COLUMNS,
    RESULTS,
    ROOT,
    SUBJECT,
    TABLE_COLUMNS,
    TABLE_ROWS,
)
from pregroup.grammar.typing.placement import InnerView, OuterView, changed, plain_inside, plain_outside

#: In the place of an argument that needs a look.
UNSETTLED = -1
_MOST_THINGS, _MOST_FILLED = 50_000, TABLE_ROWS // 2
_MOST_RANK = 2**61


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
        self.numbers = Memo(self._add_thing)
        #: The row of `places` for a word's kind, outside and inside; and for its kind and its rule alone.
        self.place_of, self.plain_place = Memo(self._add_place), Memo(self._plain_place)
        self.places, self.facing = Column(PLACE_COLUMNS), Column()
        self.places.append(0)
        self._table, self._filled = np.zeros(TABLE_ROWS * TABLE_COLUMNS, np.int64), 0
        self._report = np.zeros(ASKED + 1 + MOST_ASKED, np.int64)

    def trim(self) -> None:
        """Starts afresh if too much is kept."""
        if len(self.things) + len(self.place_of) + len(self.facing) // 8 > _MOST_THINGS:
            self._start()

    def hand_down(self, heads: Ints, place_at: Ints, words: Ints) -> list[int]:
        """Gives each word its entry, and counts them and their wires. Roots may have frames in `words`."""
        table, report, things = self._table, self._report, self.things
        given = heads, place_at, self.places.array, words, np.empty(len(heads), np.int64), table, report
        try:
            while asked := compiled.run(loops.hand_down, len(heads), *given):
                cells = table.data
                for row in report[ASKED + 1 : ASKED + 1 + asked].tolist():
                    move, frame, told = cells[row : row + RESULTS]
                    rule, *arguments = things[move]
                    results = rule(self, things[frame], told, *arguments)
                    cells[row + RESULTS], cells[row + RESULTS + 1], cells[row + RESULTS + 2] = results
                if self._filled > _MOST_FILLED:
                    table[:] = self._filled = 0
                else:
                    self._filled += asked
        except BaseException:
            self._start()  # An interruption leaves rows with no results.
            raise
        return report[ALL_WORDS : ALL_WIRES + 1].tolist()

    def _opening(
        self, frame: PhraseFrame | None, has: int, word: Profile, inside: InnerView
    ) -> tuple[int, ...]:
        inside = changed(inside, use="root") if has & ROOT else inside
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

    def _plain_place(self, key: tuple[TokenKind, Rule]) -> int:
        kind, rule = key
        outside = plain_outside(rule)
        return UNSETTLED if outside is None else self.place_of[kind, outside, plain_inside(rule)]

    def _add_place(self, key: tuple[TokenKind, OuterView, InnerView]) -> int:
        kind, outside, inside = key
        if kind is PUNCTUATION:
            return 0
        opening = self.numbers[Automaton._opening, self._grammar.profile(kind), inside]
        gives = SUBJECT * (outside.role == "subject") | MARKER * (outside.attach == "marker")
        # A rank may be a half. No step reads it, so phrases that differ only in that share their moves.
        rank = int(2 * min(max(outside.rank, -_MOST_RANK), _MOST_RANK))
        return self.places.append((opening, 2 * self.numbers[changed(outside, rank=0)], rank, gives))
