"""Weights for a model that overrides `word` and names no parameters."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from numpy.typing import NDArray

from contraction import Network, Operand, Sum
from contraction.planning.form import describe
from pregroup.semantics.model import Box, Model


class Positional:
    """Every array of a word is a parameter, named by its depth-first position in the word's network.

    An array object that several words hold is one parameter.
    """

    def __init__(self, base: Model) -> None:
        self._base = base
        # The adopted words are kept, so that no other array takes the id of one of theirs.
        self._words: dict[Box, Operand] = {}
        self._numbers: dict[int, int] = {}

    def adopt(self, box: Box, copied: Callable[[NDArray], int]) -> dict[str, int]:
        """The numbers of a word's weights. `copied` makes one for an array that has none yet."""
        arrays = self._arrays(box)
        for array in arrays.values():
            if id(array) not in self._numbers:
                self._numbers[id(array)] = copied(array)
        return {name: self._numbers[id(array)] for name, array in arrays.items()}

    def restore(self, box: Box, numbers: Mapping[str, int]) -> dict[str, NDArray]:
        """Takes up the numbers that `adopt` once gave, and returns the word's arrays by name."""
        arrays = self._arrays(box)
        self._numbers.update({id(array): numbers[name] for name, array in arrays.items() if name in numbers})
        return arrays

    def word(self, box: Box, weights: Sequence[NDArray]) -> Operand:
        """The base's word, with a weight in the place of each array that has one."""

        def trained(operand: Operand) -> Operand:
            if isinstance(operand, Network):
                return replace(operand, operands=tuple(map(trained, operand.operands)))
            if isinstance(operand, Sum):
                return Sum(tuple(map(trained, operand.terms)))
            return weights[self._numbers[id(operand)]] if id(operand) in self._numbers else operand

        return trained(self._words[box] if box in self._words else self._base.word(box))

    def _arrays(self, box: Box) -> dict[str, NDArray]:
        if box not in self._words:
            self._words[box] = self._base.word(box)
        return {str(place): array for place, array in enumerate(describe(self._words[box])[1])}
