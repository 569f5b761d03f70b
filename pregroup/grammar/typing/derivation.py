"""Handing frames down a block of sentences, until every word has its entry."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np

from contraction import compiled
from contraction.compiled import Ints
from contraction.planning.arrays import ints, numbered
from pregroup.analysis.analysis import resolved
from pregroup.analysis.scheme import UNRULED
from pregroup.analysis.structure import Structure
from pregroup.errors import PregroupError
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.reduction.block import Diagrams, Entry
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.grammar.typing import frames, loops
from pregroup.grammar.typing.automaton import Automaton
from pregroup.grammar.typing.fronting import Fronting
from pregroup.grammar.typing.loops import ENTRY, FRAME, IS_CROWDED, WIRES, WORD_COLUMNS
from pregroup.grammar.typing.placement import Placements
from pregroup.syntax.block import Trees
from pregroup.syntax.tree import Tree

# Typing so many words as machine code saves as much time as tracing one does.
_WORDS_A_WORD = 4


class Derivation:
    """The entries of some trees' words. A sentence that the grammar refuses has none, and one of `errors`."""

    def __init__(self, trees: Trees, grammar: Grammar, goal: Type | None = None) -> None:
        self.grammar = grammar
        self.errors: dict[int, PregroupError] = {}
        #: The structure of the sentences' analysis, which is the derivation's own: fronting moves its words.
        self.sentence = sentence = resolved(trees, grammar.scheme)
        fronting = Fronting(sentence, grammar)
        if "*" not in grammar.relations:
            self._check_rules()
        places = Placements(fronting, grammar, self.errors)
        compiled.count(len(sentence.heads) // _WORDS_A_WORD)
        self._words = np.zeros((len(sentence.heads), WORD_COLUMNS), np.int64)
        automaton = Automaton.of(grammar)
        with automaton.lock:
            automaton.trim()
            keys = zip(sentence.kinds, places.outsides, places.insides)  # noqa: B905
            place_at = self._without_idle([*map(automaton.place_of.__getitem__, keys)])
            if goal and (frame := frames.whole(goal)):
                roots = [root for root in sentence.roots if self._can_have(root, frame)]
                self._words[roots, FRAME] = automaton.numbers[frame]
            automaton.hand_down(ints(sentence.heads), ints(place_at), self._words)
            self._things, self._facing = automaton.things, automaton.facing.array

    @property
    def catch_all(self) -> list[int]:
        """The words that no rule of their own could attach."""
        kinds, rules, heads = self.sentence.kinds, self.sentence.rules, self.sentence.heads
        ids, crowded = (self._words[:, column].nonzero()[0].tolist() for column in (ENTRY, IS_CROWDED))
        return [
            id for id in ids if kinds[id].catch_all and rules[id] is kinds[id].rule and heads[id]
        ] + crowded

    def diagrams(self) -> Diagrams:
        """The entries say which way each wire faces, and that fixes the cups."""
        words, sentence = self._words, self.sentence
        ids, last_wire = words[:, ENTRY].nonzero()[0], words[:, WIRES].cumsum()
        first_token = ints(sentence.trees.first_token)
        partner = np.empty(last_wire.item(-1), np.int64)
        stack, crossed = np.empty_like(partner), np.empty_like(partner)
        count = compiled.run(
            loops.find_cups, words, last_wire, first_token, self._facing, stack, partner, crossed
        )
        entries = [*map(self._things.__getitem__, words[:, ENTRY].tolist())]
        for wire in crossed[:count].tolist():
            _turn(entries, last_wire, wire, partner.item(wire))
        lemmas = _whole(sentence.lemmas, sentence.fixed)
        uses, distinct = numbered(compress(zip(lemmas, sentence.tags, entries), entries))  # noqa: B905
        first_word, rows = ids.searchsorted(first_token, "right"), np.arange(len(sentence.trees))
        origin = _Origin(sentence, self.grammar)
        return Diagrams([*distinct], uses, first_word, partner, origin, ids, rows, None, self.errors)

    def _check_rules(self) -> None:
        sentence = self.sentence
        for id in sentence.downwards() if UNRULED in sentence.rules else ():
            if sentence.rules[id] is UNRULED and sentence.heads[id]:
                relation = sentence.trees.columns.relations[id - 1]
                message = f"the grammar {self.grammar.name!r} has no rule for the relation {relation!r}"
                self.errors.setdefault(sentence.row(id), PregroupError(message))

    def _without_idle(self, place_at: list[int]) -> list[int]:
        """No word is made of a refused sentence, or of the further tokens of a fixed expression."""
        first_token = self.sentence.trees.first_token
        refused = [range(first_token[row] + 1, first_token[row + 1] + 1) for row in self.errors]
        for ids in (*self.sentence.fixed.values(), *refused):
            for id in ids:
                place_at[id] = 0
        return place_at

    def _can_have(self, root: int, frame: frames.PhraseFrame) -> bool:
        """A root does not get the goal's frame if this asks for an argument that the root cannot lack."""
        sentence = self.sentence
        return all(
            role == "head" or (sentence.is_a(root, "verb") and not sentence.argument(root, role))
            for role, *_ in frame.slots
        )


class _Origin:
    def __init__(self, sentence: Structure, grammar: Grammar) -> None:
        self.grammars: Iterable[Grammar | None] = (grammar,)
        self.texts: Sequence[str] = _whole(sentence.texts, sentence.fixed)
        self._trees, self._fixed, self._grammar = sentence.trees, sentence.fixed, grammar

    def tokens(self, row: int, places: list[int]) -> Iterable[tuple[int, ...]]:
        before, fixed = self._trees.first_token[row], self._fixed
        return [
            tuple([each - before for each in (id, *fixed[id])]) if id in fixed else (id - before,)
            for id in places
        ]

    def sentence(self, row: int) -> tuple[str, Tree | None, Grammar | None]:
        tree = self._trees[row]
        return tree.text, tree, self._grammar


def _whole(column: list[str], fixed: dict[int, list[int]]) -> list[str]:
    """A column in which the first word of each fixed expression has the further ones too."""
    whole = column.copy() if fixed else column
    for id, further in fixed.items():
        whole[id] = " ".join([column[each] for each in (id, *further)])
    return whole


def _turn(entries: list[Entry], last_wire: Ints, waiting: int, closing: int) -> None:
    """Where arcs cross, a cup's ends change places. One of them then turns by a double adjoint."""
    for wire, turn in ((waiting, 2), (closing, -2)):
        id = int(last_wire.searchsorted(wire, "right"))
        entry, port = entries[id], wire - last_wire.item(id - 1)
        factors = [*entry.type]
        if turn < 0 or factors[port].z % 2 == 0:
            factors[port] = SimpleType(factors[port].atom, factors[port].z + turn)
            entries[id] = Entry.of(Type(factors), entry.wiring, entry.spaces)
            return
