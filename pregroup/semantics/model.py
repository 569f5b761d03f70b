"""The base of every model, and the extension point for new ones."""

from __future__ import annotations

from typing import NamedTuple

from contraction import Network, Operand, spider
from pregroup.grammar.diagram import Diagram


class Box(NamedTuple):
    """A content word as a model meets it. Its tensor has the `outputs`' axes, then the `inputs`'."""

    text: str
    lemma: str
    tag: str
    outputs: tuple[str, ...]
    inputs: tuple[str, ...]
    roles: tuple[str, ...]


class Model:
    """Gives each node of a diagram a tensor. Every tensor has its outputs' axes, then its inputs'."""

    def dimension(self, atom: str) -> int:
        raise NotImplementedError

    def word(self, box: Box) -> Operand:
        raise NotImplementedError

    def merge(self, atom: str, inputs: int) -> Operand:
        return spider(inputs + 1, self.dimension(atom))

    def copy(self, atom: str, outputs: int) -> Operand:
        return spider(outputs + 1, self.dimension(atom))

    def unit(self, atom: str) -> Operand:
        return spider(1, self.dimension(atom))

    def discard(self, atom: str) -> Operand:
        return spider(1, self.dimension(atom))

    def negation(self, atom: str) -> Operand:
        raise NotImplementedError

    def relative(self, noun: str, clause: str) -> Operand:
        """Axes: the noun phrase, the gap, the head noun, the clause."""
        raise NotImplementedError

    def interpret(self, diagram: Diagram) -> Network:
        """The sentence's meaning, with one output for each open wire."""
        raise NotImplementedError
