"""Handing frames down a block of sentences, until every word has its entry."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from contraction import compiled
from contraction.compiled import Ints
from contraction.planning.arrays import ints
from pregroup.analysis.analysis import resolved
from pregroup.analysis.scheme import UNRULED
from pregroup.analysis.structure import Structure
from pregroup.errors import PregroupError
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.reduction.block import Diagrams, Entry, Key, diagram_in
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.grammar.typing import frames, loops
from pregroup.grammar.typing.automaton import UNSETTLED, Automaton
from pregroup.grammar.typing.fronting import Fronting
from pregroup.grammar.typing.loops import FRAME, IS_CROWDED, WORD_COLUMNS
from pregroup.grammar.typing.placement import Placements
from pregroup.syntax.block import Trees
from pregroup.syntax.tree import Tree

# Typing so many words as machine code saves as much time as writing one word's tape does.
_WORDS_A_WORD = 4


class Derivation:
    """The entries and cups of some trees. A sentence that is refused has no words, and one of `errors`."""

    def __init__(self, trees: Trees, grammar: Grammar, goal: Type | None = None) -> None:
        self.grammar = grammar
        self.errors: dict[int, PregroupError] = {}
        #: The structure of the sentences' analysis, which is the derivation's own: fronting moves its words.
        self.sentence = sentence = resolved(trees, grammar.scheme)
        fronting = Fronting(sentence, grammar)
        if "*" not in grammar.relations:
            self._check_rules()
        compiled.count(len(sentence.heads) // _WORDS_A_WORD)
        self._words = words = np.zeros(len(sentence.heads) * WORD_COLUMNS, np.int64)
        automaton = Automaton.of(grammar)
        with automaton.lock:
            automaton.trim()
            if goal and (frame := frames.whole(goal)):
                roots = [root for root in sentence.roots if self._can_have(root, frame)]
                words[FRAME::WORD_COLUMNS][roots] = automaton.numbers[frame]
            place_at = self._places(fronting, automaton)
            count, wires = automaton.hand_down(ints(sentence.heads), ints(place_at), words)
            things, facing = automaton.things, automaton.facing.array
        self._lay_out(count, wires, things, facing)

    def diagrams(self) -> Diagrams:
        seen: dict[Key, int] = {}
        number = seen.setdefault
        uses = ints([number(key, len(seen)) for key in self._keys(self._ids.tolist())])
        origin, rows = _Origin(self.sentence, self.grammar), np.arange(len(self._first_word) - 1)
        diagrams = Diagrams(
            [*seen], uses, self._first_word, self._partner, origin, self._ids, rows, None, self.errors
        )
        diagrams.first_wire = self._first_wire
        return diagrams

    def diagram(self) -> Diagram:
        """That of a lone sentence, whose error is raised."""
        for error in self.errors.values():
            raise error
        origin, ids = _Origin(self.sentence, self.grammar), self._ids.tolist()
        return diagram_in(origin, 0, ids, self._keys(ids), self._partner.tolist())

    @property
    def catch_all(self) -> list[int]:
        """The words that no rule of their own could attach."""
        kinds, rules, heads = self.sentence.kinds, self.sentence.rules, self.sentence.heads
        ids, crowded = (
            self._ids.tolist(),
            self._words[IS_CROWDED::WORD_COLUMNS].nonzero()[0].tolist(),
        )
        return [
            id for id in ids if kinds[id].catch_all and rules[id] is kinds[id].rule and heads[id]
        ] + crowded

    def _places(self, fronting: Fronting, automaton: Automaton) -> list[int]:
        """Each word's. A refused sentence has none, nor have the further tokens of a fixed expression."""
        sentence, places, id = self.sentence, Placements(self.sentence, self.grammar), 0
        place_at = [*map(automaton.plain_place.__getitem__, zip(sentence.kinds, sentence.rules))]  # noqa: B905
        for _ in range(place_at.count(UNSETTLED)):
            id = place_at.index(UNSETTLED, id + 1)
            try:
                places.settle(id)
            except PregroupError as error:
                self.errors.setdefault(sentence.row(id), error.with_traceback(None))
        if sentence.notable:
            places.add_constructions(fronting)
        for id in (*places.outsides, *places.insides):
            place_at[id] = automaton.place_of[sentence.kinds[id], places.outside(id), places.inside(id)]
        for ids in (*sentence.fixed.values(), *map(sentence.ids, self.errors)):
            for id in ids:
                place_at[id] = 0
        return place_at

    def _lay_out(self, count: int, wires: int, things: list[Any], facing: Ints) -> None:
        """The entries say which way each wire faces, and that fixes the cups."""
        empty, kind = np.empty, np.int64
        self._first_word = first_word = np.array(self.sentence.trees.first_token, kind)
        self._ids, self._first_wire, self._partner = (
            empty(count, kind),
            empty(count + 1, kind),
            empty(wires, kind),
        )
        numbers, stack = empty(count, kind), empty(wires, kind)
        given = self._words, facing, first_word, self._ids, numbers, self._first_wire, self._partner, stack
        crossed = compiled.run(loops.lay_out, len(first_word) - 1, *given)
        self._entries: list[Entry] = [*map(things.__getitem__, numbers.tolist())]
        for wire in stack[-crossed:].tolist() if crossed else ():
            _turn(self._entries, self._first_wire, self._partner.item(wire), wire)

    def _keys(self, ids: list[int]) -> Iterable[Key]:
        lemmas, tags = self.sentence.lemmas, self.sentence.tags
        return zip(map(lemmas.__getitem__, ids), map(tags.__getitem__, ids), self._entries)  # noqa: B905

    def _check_rules(self) -> None:
        sentence = self.sentence
        for id in sentence.downwards() if UNRULED in sentence.rules else ():
            if sentence.rules[id] is UNRULED and sentence.heads[id]:
                relation = sentence.trees.columns.relations[id - 1]
                message = f"the grammar {self.grammar.name!r} has no rule for the relation {relation!r}"
                self.errors.setdefault(sentence.row(id), PregroupError(message))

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
        self.texts: Sequence[str] = sentence.texts
        self._trees, self._fixed, self._grammar = sentence.trees, sentence.fixed, grammar

    def tokens(self, row: int, places: list[int]) -> Iterable[tuple[int, ...]]:
        before, fixed = self._trees.first_token[row], self._fixed
        return [
            tuple([each - before for each in sorted([id, *fixed[id]])]) if id in fixed else (id - before,)
            for id in places
        ]

    def sentence(self, row: int) -> tuple[str, Tree | None, Grammar | None]:
        tree = self._trees[row]
        return tree.text, tree, self._grammar


def _turn(entries: list[Entry], first_wire: Ints, waiting: int, closing: int) -> None:
    """Where arcs cross, a cup's ends change places. One of them then turns by a double adjoint."""
    for wire, turn in ((waiting, 2), (closing, -2)):
        word = int(first_wire.searchsorted(wire, "right")) - 1
        entry, port = entries[word], wire - first_wire.item(word)
        factors = [*entry.type]
        if turn < 0 or factors[port].z % 2 == 0:
            factors[port] = SimpleType(factors[port].atom, factors[port].z + turn)
            entries[word] = Entry.of(Type(factors), entry.wiring, entry.spaces)
            return
