"""What fills a place in a clause, and how a coordination there repeats the clause."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from pregroup.analysis import Conjunct
from pregroup.texts.circuit import Box, Frame

Boxes = tuple[Box, ...]


class Part(NamedTuple):
    """A conjunct's wires, of which "they" has several, and its own `word`: a preposition, or an adverb."""

    conjunct: Conjunct
    wires: tuple[int, ...]
    word: str = ""


class Choice(NamedTuple):
    parts: tuple[Part, ...]

    @staticmethod
    def of(wires: tuple[int, ...], word: str = "") -> Choice:
        return Choice((Part(Conjunct(0), wires, word),))

    @property
    def wires(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(wire for part in self.parts for wire in part.wires))

    @property
    def word(self) -> str:
        return "/".join(dict.fromkeys(part.word for part in self.parts))

    @property
    def copies(self) -> int:
        """How often it repeats a clause."""
        return sum(len(part.wires) or 1 for part in self.parts)

    @property
    def has_alternatives(self) -> bool:
        return any(part.conjunct.kind == "or" for part in self.parts[1:])

    def negated(self) -> Choice:
        return Choice(tuple(part._replace(conjunct=dual(part.conjunct)) for part in self.parts))

    def spread(self, make: Callable[[Choice], Boxes], together: bool = False) -> Boxes:
        """The boxes of each wire, joined as the conjuncts are. `together` puts like conjuncts in one box."""

        def apart(part: Part) -> Boxes:
            singles: list[tuple[int, ...]] = [(wire,) for wire in part.wires] or [()]
            return tuple(box for wires in singles for box in make(Choice.of(wires, part.word)))

        if not together:
            return joined((part.conjunct, apart(part)) for part in self.parts)
        boxes: Boxes = ()
        for is_denied in (False, True):
            if alike := tuple(part for part in self.parts if bool(part.conjunct.denial) == is_denied):
                own = make(Choice(alike))
                boxes += denied(own) if is_denied else own
        return (Frame("or", (), (boxes,)),) if self.has_alternatives else boxes


def dual(conjunct: Conjunct) -> Conjunct:
    """A conjunct as it is outside a negation that was over it: "not tea or coffee" is neither."""
    return conjunct._replace(kind="and" if conjunct.kind == "or" else "or")


def joined(parts: Iterable[tuple[Conjunct, Boxes]]) -> Boxes:
    """Each conjunct's boxes follow those before it, or stand beside them in a frame "or"."""
    listed = [*parts]
    openers = {conjunct.word for conjunct, _ in listed[1:]}
    brackets: defaultdict[int, list[tuple[Conjunct, list[Boxes]]]] = defaultdict(list)
    for place, (conjunct, boxes) in reversed([*enumerate(listed)]):
        holes = [denied(boxes) if conjunct.denial else boxes]
        for later, own in reversed(brackets.pop(conjunct.word if place else 0, [])):
            holes = [*holes, *own] if later.kind == "or" else [_either(holes) + _either(own)]
        brackets[conjunct.within * (conjunct.within in openers)].append((conjunct, holes))
    return _either(holes) if listed else ()


def denied(boxes: Boxes) -> Boxes:
    match boxes:
        case (Frame("not", (), (inside,)),):
            return inside
    return (Frame("not", (), (boxes,)),) if boxes else ()


def _either(holes: list[Boxes]) -> Boxes:
    holes = [*dict.fromkeys(filter(None, holes))]
    return (Frame("or", (), tuple(holes)),) if len(holes) > 1 else sum(holes, ())
