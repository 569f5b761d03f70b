"""Models that combine a sentence's copy-subject and copy-object vectors (Kartsaklis and Sadrzadeh)."""

from __future__ import annotations

from contraction import Network, Sum
from lexicon import Lexicon
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.counting import CopyObject, CopySubject


class _BothCopies(CopySubject):
    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon)
        self._copy_object = CopyObject(lexicon)

    def both(self, diagram: Diagram) -> tuple[Network, Network]:
        return super().interpret(diagram), self._copy_object.interpret(diagram)


class FrobeniusSum(_BothCopies):
    def interpret(self, diagram: Diagram) -> Network:
        return Network((Sum(self.both(diagram)),), ((0,),), (0,))


class FrobeniusProduct(_BothCopies):
    def interpret(self, diagram: Diagram) -> Network:
        return Network(self.both(diagram), ((0,), (0,)), (0,))


class FrobeniusOuter(_BothCopies):
    """Its image in N sums out the second axis, as the relational model's does."""

    def interpret(self, diagram: Diagram) -> Network:
        return Network(self.both(diagram), ((0,), (1,)), (0, 1))

    def embedding(self, diagram: Diagram) -> Network:
        return Network(self.both(diagram), ((0,), (1,)), (0,))
