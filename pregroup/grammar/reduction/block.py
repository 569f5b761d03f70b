"""Many diagrams as columns of integers. A `Diagram` is made only when one is looked at."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING, Protocol, TypeAlias

import numpy as np

from contraction.compiled import Ints
from contraction.planning.arrays import bounds_of, first_places, ints, numbered, owners, renumbered, spans
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.diagram import Diagram, Word
from pregroup.grammar.reduction.types import Type
from pregroup.grammar.reduction.wiring import Wiring

if TYPE_CHECKING:
    from pregroup.grammar.definition.grammar import Grammar
    from pregroup.syntax.tree import Tree

Spaces: TypeAlias = tuple[tuple[str, str], ...]
#: A type, with each atom's space in its place.
Wires: TypeAlias = tuple[tuple[str, int], ...]

NO_WORDS = Diagram("", (), (), ())
_TYPE, _WIRING, _LEMMA, _TAG = map(attrgetter, ("type", "wiring", "lemma", "tag"))


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """A type and a wiring, under a grammar's spaces. Equal ones are one object, and quick to look up."""

    type: Type
    wiring: Wiring
    spaces: Spaces
    wires: Wires

    @staticmethod
    @lru_cache(20_000)
    def of(type: Type, wiring: Wiring, spaces: Spaces) -> Entry:
        space = dict(spaces)
        return Entry(type, wiring, spaces, tuple([(space.get(atom, atom), z) for atom, z in type]))


#: A lemma, a tag and an entry.
Key: TypeAlias = tuple[str, str, Entry]


class Origin(Protocol):
    """What no contraction needs of a block, and so is looked up only when it is asked for."""

    #: The grammars that made the sentences.
    grammars: Iterable[Grammar | None]

    #: By word.
    texts: Sequence[str]

    def tokens(self, row: int, places: list[int]) -> Iterable[tuple[int, ...]]:
        """Those of some words of a sentence."""

    def sentence(self, row: int) -> tuple[str, Tree | None, Grammar | None]: ...


@dataclass(eq=False)
class Diagrams(Sequence[Diagram]):
    """Words and wires are counted through all the sentences. One that failed has no words, and an error."""

    words: Sequence[Key]  # the distinct ones, in the order of first use
    uses: Ints  # by word, its place among those
    first_word: Ints  # by sentence, and one more
    partner: Ints  # by wire, the other end of its cup, or ~k if it is the sentence's open wire k
    origin: Origin
    places: Ints  # by word, its place in the origin
    rows: Ints  # by sentence, likewise
    given: Sequence[Diagram] | None = None  # by the origin's row, the diagrams themselves, if they exist
    errors: Mapping[int, PregroupError] = field(default_factory=dict)  # by the origin's row

    @staticmethod
    def of(diagrams: Iterable[Diagram | PregroupError]) -> Diagrams:
        if isinstance(diagrams, Diagrams):
            return diagrams
        items = list(diagrams)
        errors = {row: item for row, item in enumerate(items) if not isinstance(item, Diagram)}
        origin = _Listed([item if isinstance(item, Diagram) else NO_WORDS for item in items])
        listed, words = origin.diagrams, origin.words
        spaces = [diagram.spaces for diagram in listed for _ in diagram.words]
        # Hashing a type and a wiring is slow, and the grammar gives the same objects again and again.
        kinds, _ = numbered(
            zip(map(id, map(_TYPE, words)), map(id, map(_WIRING, words)), spaces, strict=True)
        )
        entries = [
            Entry.of(words[at].type, words[at].wiring, spaces[at]) for at in first_places(kinds).tolist()
        ]
        keys = zip(
            map(_LEMMA, words), map(_TAG, words), map(entries.__getitem__, kinds.tolist()), strict=True
        )
        uses, distinct = numbered(keys)
        opened, cupped = (ints(map(len, map(attrgetter(name), listed))) for name in ("open", "cups"))
        first_wire = bounds_of(opened + 2 * cupped)
        cups = ints(chain.from_iterable(chain.from_iterable([diagram.cups for diagram in listed])))
        cups += np.repeat(first_wire[:-1], 2 * cupped)
        open = ints(chain.from_iterable([diagram.open for diagram in listed])) + np.repeat(
            first_wire[:-1], opened
        )
        partner = np.empty(first_wire[-1], np.int64)
        partner[cups[::2]], partner[cups[1::2]], partner[open] = (
            cups[1::2],
            cups[::2],
            ~spans(0 * opened, opened),
        )
        first_word = bounds_of(ints([len(diagram.words) for diagram in listed]))
        places, rows = np.arange(len(words)), np.arange(len(listed))
        return Diagrams(list(distinct), uses, first_word, partner, origin, places, rows, listed, errors)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, row: int) -> Diagram:  # type: ignore[override]
        if self.given is not None:
            return self.given[self.rows[row]]
        row = range(len(self.rows))[row]
        start, stop = self.first_word[row : row + 2].tolist()
        keys = map(self.words.__getitem__, self.uses[start:stop].tolist())
        first = self.first_wire.item(start)
        partner = self.partner[first : self.first_wire.item(stop)].tolist()
        return diagram_in(
            self.origin, self.rows.item(row), self.places[start:stop].tolist(), keys, partner, first
        )

    def text(self, row: int) -> str:
        return self.origin.sentence(self.rows.item(row))[0]

    @cached_property
    def lengths(self) -> Ints:
        """By sentence, its number of words."""
        return self.first_word[1:] - self.first_word[:-1]

    @cached_property
    def first_wire(self) -> Ints:
        """By word, and one more."""
        return bounds_of(ints([len(entry.wires) for _, _, entry in self.words])[self.uses])

    @property
    def wordless(self) -> list[int]:
        """The rows that have no words."""
        return [row for row, length in enumerate(self.lengths.tolist()) if not length]

    def texts_of(self, words: Ints) -> list[str]:
        return [*map(self.origin.texts.__getitem__, self.places[words].tolist())]

    def types(self) -> list[Wires]:
        """By sentence, its open wires."""
        wires, first_wire = (self.partner < 0).nonzero()[0], self.first_wire
        at = first_wire[1:].searchsorted(wires, "right")
        rows = self.first_word[1:].searchsorted(at, "right")
        columns = rows, ~self.partner[wires], self.uses[at], wires - first_wire[at]
        types: list[Wires] = [()] * len(self)
        for row, _, use, port in sorted(zip(*[column.tolist() for column in columns], strict=True)):
            types[row] += (self.words[use][2].wires[port],)
        return types

    def take(self, rows: Ints) -> Diagrams:
        """Some of the sentences, in the order that they have here."""
        if len(rows) == len(self):
            return self
        lengths = self.lengths[rows]
        first_word = bounds_of(lengths)
        if first_word[-1] == len(self.uses):
            return replace(self, first_word=first_word, rows=self.rows[rows])
        kept, starts = spans(self.first_word[rows], lengths), self.first_wire[self.first_word]
        wires = spans(starts[rows], starts[rows + 1] - starts[rows])
        partner = self.partner[wires]
        partner = np.where(partner < 0, partner, partner - wires + np.arange(len(wires)))
        uses, distinct = renumbered(self.uses[kept])
        words = [*map(self.words.__getitem__, distinct.tolist())]
        return replace(
            self,
            words=words,
            uses=uses,
            first_word=first_word,
            partner=partner,
            places=self.places[kept],
            rows=self.rows[rows],
        )

    def first_rows(self) -> Ints:
        """For each distinct word, the first sentence that has it."""
        return owners(self.first_word)[first_places(self.uses)]


def diagram_in(
    origin: Origin, row: int, places: list[int], keys: Iterable[Key], partner: list[int], first: int = 0
) -> Diagram:
    """One sentence of a block, whose wires start at `first`."""
    (text, tree, grammar), texts = origin.sentence(row), origin.texts
    words, cups, open = [], [], []
    new, entry = tuple.__new__, None  # twice as fast as Word(...)
    for place, tokens, (lemma, tag, entry) in zip(places, origin.tokens(row, places), keys):  # noqa: B905
        words.append(new(Word, (texts[place], tokens, entry.type, lemma, tag, entry.wiring)))
    for wire, far in enumerate(partner, first):
        if far > wire:
            cups.append((wire - first, far - first))
        elif far < 0:
            open.append(wire - first)
    if len(open) > 1:
        open.sort(key=partner.__getitem__, reverse=True)
    spaces = entry.spaces if entry else grammar.order.spaces if grammar else ()
    return Diagram.trusted(text, tuple(words), tuple(cups), tuple(open), tree, spaces, grammar)


#: Some sentences' diagrams or errors, as a block unless they had to be looked at.
Typed: TypeAlias = Diagrams | list[Diagram | PregroupError]


def results(typed: Typed) -> Iterator[Diagram | PregroupError]:
    if not isinstance(typed, Diagrams):
        return iter(typed)
    return (typed.errors.get(source) or typed[row] for row, source in enumerate(typed.rows.tolist()))


class _Listed:
    def __init__(self, diagrams: list[Diagram]) -> None:
        self.diagrams = diagrams
        self.words = list(chain.from_iterable([diagram.words for diagram in diagrams]))
        self.texts: Sequence[str] = [word.text for word in self.words]
        self.grammars: Iterable[Grammar | None] = {diagram.grammar for diagram in diagrams}

    def tokens(self, row: int, places: list[int]) -> Iterable[tuple[int, ...]]:
        return [self.words[place].tokens for place in places]

    def sentence(self, row: int) -> tuple[str, Tree | None, Grammar | None]:
        diagram = self.diagrams[row]
        return diagram.text, diagram.tree, diagram.grammar
