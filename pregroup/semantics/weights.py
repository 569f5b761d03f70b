"""Weights: arrays that stand in for some of a model's own, for training to change and a folder to store."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from contraction import Operand
from contraction.network import Array
from pregroup.errors import PregroupError
from pregroup.semantics.boxes import Box
from pregroup.semantics.words import Words


class Weights(Words):
    """The words of `start`, which stay as they are, with `arrays` in the place of some of their parameters.

    A shared parameter has one replacement, which unseen words then meet too. Words that differ only in their
    tags have one set of weights, since a tagger's wavering should not split a word.
    A word that is adopted `by_tag` is an exception.
    """

    def __init__(self, start: Words) -> None:
        super().__init__(start.model)
        self.start, self.are_tied = start, start.are_tied
        self.arrays: list[Array] = []
        #: For each adopted word, the number of the array that replaces each of its own parameters.
        self.entries: dict[Box, dict[str, int]] = {}
        #: The same for the shared parameters.
        self.shared: dict[str, int] = {}
        # Each adopted word under the tag that it was adopted with, which decided its parameters.
        self._adopted: dict[Box, Box] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_ties"}

    def adopt(self, box: Box, by_tag: bool = False) -> None:
        """Gives a word copies of its parameters, and of those that it shares."""
        if self._key(box) not in self._adopted:
            for name, array in sorted(self.start.shared_parameters(box).items()):
                if name not in self.shared:
                    self.shared[name] = self._copied(array)
            own, ties = self._own(box), self._ties if self.are_tied else {}
            names = list(own) if self.are_tied else sorted(own)
            for array in map(own.__getitem__, names):
                if id(array) not in ties:
                    ties[id(array)] = self._copied(array), array
            self.entries[box] = {name: ties[id(own[name])][0] for name in names}
            self._adopted[self._key(box, by_tag)] = box

    def restore(self, box: Box, numbers: Mapping[str, int], by_tag: bool = False) -> None:
        """Adopts a word with `arrays` that are there already. They, and `shared`, must fit its dimensions."""
        arrays = self.start.shared_parameters(box) | self._own(box)
        shared = {name: self.shared[name] for name in arrays if name in self.shared}
        for name, number in {**shared, **numbers}.items():
            if name not in arrays:
                raise PregroupError(f"{box.lemma!r} has no parameter {name!r} under this model")
            if (held := self.arrays[number].shape) != arrays[name].shape:
                raise PregroupError(
                    f"{box.lemma!r} has arrays of the dimensions {held}, and needs {arrays[name].shape}"
                )
        self.entries[box], self._adopted[self._key(box, by_tag)] = dict(numbers), box
        vars(self).pop("_ties", None)

    def is_by_tag(self, box: Box) -> bool:
        """Whether an adopted word's weights serve its own tag alone."""
        return bool(self._key(box).tag)

    def own_numbers(self, box: Box) -> dict[str, int]:
        """By name, the arrays that are a word's own, if it is adopted."""
        return self.entries.get(self._adopted.get(self._key(box), box), {})

    def numbers_of(self, box: Box) -> dict[str, int]:
        """By name, the arrays that a word reads: shared ones, then its own."""
        shared = {
            name: self.shared[name] for name in self.start.shared_parameters(box) if name in self.shared
        }
        return shared | self.own_numbers(box)

    def names(self) -> list[str]:
        """For each array, a name that depends on neither the order of words nor that of their factors.

        One that no word reads has none.
        """
        names = {number: name for name, number in self.shared.items()}
        for box, numbers in self.entries.items():
            for name, number in numbers.items():
                names.setdefault(number, f"{box.lemma}{box[1 if self.is_by_tag(box) else 2 :]!r}/{name}")
        return [names.get(number, "") for number in range(len(self.arrays))]

    def fixed_entries(self) -> dict[int, Array]:
        """The mask of each array that is partly wiring."""
        named = {number: (box, name) for box in self.entries for name, number in self.numbers_of(box).items()}
        return {number: mask for number in named if (mask := self.wiring(*named[number])) is not None}

    def owner(self, box: Box) -> Box:
        return self.start.owner(self._adopted.get(self._key(box), box))

    def knows(self, box: Box) -> bool:
        return self._key(box) in self._adopted or self.start.knows(box)

    def parameters(self, boxes: Sequence[Box]) -> Sequence[dict[str, Array]]:
        words = self.start.parameters([*map(self.owner, boxes)])
        if not self.are_tied and not any(map(self.own_numbers, boxes)):
            return words
        ties = self._ties if self.are_tied else {}
        return [
            {name: self.arrays[ties[id(each)][0]] if id(each) in ties else each for name, each in own.items()}
            | {name: self.arrays[number] for name, number in self.own_numbers(box).items()}
            for box, own in zip(boxes, words, strict=True)
        ]

    def shared_parameters(self, box: Box) -> dict[str, Array]:
        arrays = self.start.shared_parameters(box)
        return arrays | {name: self.arrays[self.shared[name]] for name in arrays if name in self.shared}

    def structure(self, box: Box) -> Hashable:
        return self.start.structure(box)

    def assemble(self, box: Box, arrays: Mapping[str, Array]) -> Operand:
        return self.start.assemble(box._replace(tag=self.owner(box).tag), arrays)

    def wiring(self, box: Box, name: str) -> Array | None:
        return self.start.wiring(box, name)

    def forget(self) -> None:
        self.start.forget()

    @cached_property
    def _ties(self) -> dict[int, tuple[int, Array]]:
        """By the id of each array of an adopted word: its replacement, and itself, to keep the id."""
        return {
            id(array): (numbers[name], array)
            for box, numbers in self.entries.items()
            for name, array in self._own(box).items()
            if name in numbers
        }

    def _key(self, box: Box, by_tag: bool = False) -> Box:
        owner = self.start.owner(box)
        return owner if by_tag or owner in self._adopted else Box(owner.lemma, "", *owner[2:])

    def _own(self, box: Box) -> dict[str, Array]:
        return self.start.parameters([self.start.owner(box)])[0]

    def _copied(self, array: Array) -> int:
        self.arrays.append(np.array(array, np.promote_types(array.dtype, np.float32), order="C"))
        return len(self.arrays) - 1
