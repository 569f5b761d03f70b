"""A model whose words have been given weights of their own, for training to change."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from contraction import Network, Operand, Sum
from contraction.form import leaves
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.counting import LexiconModel
from pregroup.semantics.model import Box, Model, box_of


class Tuned(Model):
    """Takes over a new `base` model. Words keep its structure, with `weights` in place of its arrays.

    An array that the base shares between words has one replacement, which unseen words then meet too.
    """

    def __init__(self, base: Model) -> None:
        self.base = base
        self.batch_size = base.batch_size
        self.weights: list[NDArray] = []
        #: For each adopted word, the number of the weight that replaces each of its arrays, or -1.
        self.entries: dict[Box, list[int]] = {}
        self._adopted: dict[Box, Operand] = {}
        self._numbers: dict[int, int] = {}
        self._replaced: list[NDArray] = []  # kept alive, so that no other array takes their ids
        self._base_word = base.word
        base.word = self.word  # type: ignore[method-assign]
        if isinstance(base, LexiconModel):
            # Rescaling would put copies in the place of the weights, so it waits until float64 needs it.
            base.safe_log_size = 300

    def adopt(self, box: Box) -> None:
        """Give a word copies of its arrays, before any sentence has used it."""
        if _untagged(box) in self._adopted:
            return
        word = self._base_word(box)
        for array in arrays_of(word):
            if id(array) not in self._numbers and not is_wiring(array).all():
                self._replace(array, len(self.weights))
                self.weights.append(np.array(array, np.promote_types(array.dtype, np.float32), order="C"))
        self._keep(box, word)

    def restore(self, box: Box, numbers: Sequence[int]) -> None:
        """Adopt a word with `weights` that are there already. They must fit its dimensions."""
        word = self._base_word(box)
        needed = [array.shape for array, number in zip(arrays_of(word), numbers, strict=True) if number >= 0]
        held = [self.weights[number].shape for number in numbers if number >= 0]
        if held != needed:
            raise PregroupError(f"{box.lemma!r} has arrays of the dimensions {held}, and needs {needed}")
        for array, number in zip(arrays_of(word), numbers, strict=True):
            if number >= 0:
                self._replace(array, number)
        self._keep(box, word)

    def trains(self, diagram: Diagram, network: Network) -> bool:
        """Whether a sentence's network holds the weights of all its adopted words."""
        held = {id(array) for array in arrays_of(network)}
        boxes = filter(None, (box_of(word, diagram.spaces) for word in diagram.words))
        words = [self._adopted[box] for box in map(_untagged, boxes) if box in self._adopted]
        return all(id(array) in held for word in words for array in arrays_of(word))

    def word(self, box: Box) -> Operand:
        adopted = self._adopted.get(_untagged(box))
        return _mapped(self._base_word(box), self._replacement) if adopted is None else adopted

    def knows(self, box: Box) -> bool:
        return _untagged(box) in self._adopted or self.base.knows(box)

    def dimension(self, atom: str) -> int:
        return self.base.dimension(atom)

    def interpret(self, diagram: Diagram) -> Network:
        return self.base.interpret(diagram)

    def embedding(self, diagram: Diagram) -> Network:
        return self.base.embedding(diagram)

    def admit(self, diagram: Diagram, memory_limit: int) -> None:
        self.base.admit(diagram, memory_limit)

    def _replace(self, array: NDArray, number: int) -> None:
        self._numbers[id(array)] = number
        self._replaced.append(array)

    def _replacement(self, array: NDArray) -> NDArray:
        return self.weights[self._numbers[id(array)]] if id(array) in self._numbers else array

    def _keep(self, box: Box, word: Operand) -> None:
        self.entries[box] = [self._numbers.get(id(array), -1) for array in arrays_of(word)]
        self._adopted[_untagged(box)] = _mapped(word, self._replacement)


def is_wiring(values: Any) -> Any:
    """Entries of exactly 0 or ±1 select a coordinate or pass one on, and training leaves them alone."""
    return (values == 0) | (abs(values) == 1)


def _untagged(box: Box) -> Box:
    """A tagger's wavering between NOUN and PROPN should not split a word in two."""
    return box._replace(tag="")


def _mapped(operand: Operand, change: Callable[[NDArray], NDArray]) -> Operand:
    if isinstance(operand, Network):
        return replace(operand, operands=tuple(_mapped(inner, change) for inner in operand.operands))
    if isinstance(operand, Sum):
        return Sum(tuple(_mapped(term, change) for term in operand.terms))
    return change(operand)


def arrays_of(operand: Operand) -> list[NDArray]:
    return [array for array, _ in leaves(operand, within_sums=True) if isinstance(array, np.ndarray)]
