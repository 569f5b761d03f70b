"""What fills a place in a clause, and how a coordination there repeats the clause."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from pregroup.analysis import Conjunct
from pregroup.texts.circuit import Box, Frame

Boxes = tuple[Box, ...]


class Choice(NamedTuple):
    """The wires that fill one place, by conjunct. A word such as "they" has several."""

    parts: tuple[tuple[Conjunct, tuple[int, ...]], ...]

    @staticmethod
    def of(wires: tuple[int, ...]) -> Choice:
        return Choice(((Conjunct(0), wires),))

    @property
    def wires(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(wire for _, wires in self.parts for wire in wires))

    @property
    def has_alternatives(self) -> bool:
        return any(conjunct.kind == "or" for conjunct, _ in self.parts[1:])

    def negated(self) -> Choice:
        """The choice as it is outside a negation that was over it: "not tea or coffee" is neither."""
        return Choice(tuple((conjunct._replace(kind="and"), wires) for conjunct, wires in self.parts))

    def spread(self, make: Callable[[tuple[int, ...]], Boxes], together: bool = False) -> Boxes:
        """The boxes of each wire, joined as the conjuncts are. `together` puts like conjuncts in one box."""
        if not together:
            parts = ((each, tuple(box for wire in own for box in make((wire,)))) for each, own in self.parts)
            return joined(parts)
        boxes: Boxes = ()
        for is_denied in (False, True):
            if parts_alike := tuple(part for part in self.parts if bool(part[0].denial) == is_denied):
                own = make(Choice(parts_alike).wires)
                boxes += denied(own) if is_denied else own
        return (Frame("or", (), (boxes,)),) if self.has_alternatives else boxes


def joined(parts: Iterable[tuple[Conjunct, Boxes]]) -> Boxes:
    """Each conjunct's boxes follow those before it, or stand beside them in a frame "or"."""
    holes: list[Boxes] = []
    for conjunct, boxes in parts:
        own = denied(boxes) if conjunct.denial else boxes
        holes = [*holes, own] if conjunct.kind == "or" else [_either(holes) + own]
    return _either(holes)


def denied(boxes: Boxes) -> Boxes:
    match boxes:
        case (Frame("not", (), (inside,)),):
            return inside
    return (Frame("not", (), (boxes,)),) if boxes else ()


def _either(holes: list[Boxes]) -> Boxes:
    holes = [*dict.fromkeys(filter(None, holes))]
    return (Frame("or", (), tuple(holes)),) if len(holes) > 1 else sum(holes, ())
