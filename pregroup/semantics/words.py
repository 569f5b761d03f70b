"""The door through which every model comes. Behind it, a word is named arrays and their network.

Only `overrides` asks which methods a subclass of `Model` has, and only when its functor is made.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from contraction import Network, Operand, Sum
from contraction.network import Array
from contraction.planning.form import describe
from pregroup.semantics.boxes import Box

if TYPE_CHECKING:
    from pregroup.semantics.model import Model


class Words:
    """The words of a model that names its parameters. `Model` describes each method."""

    #: Whether an array object that several words hold is one parameter.
    are_tied = False

    def __init__(self, model: Model) -> None:
        self.model = model

    def owner(self, box: Box) -> Box:
        return self.model.owner(box)

    def knows(self, box: Box) -> bool:
        return self.model.knows(box)

    def parameters(self, boxes: Sequence[Box]) -> Sequence[dict[str, Array]]:
        return self.model.parameters(boxes)

    def shared_parameters(self, box: Box) -> dict[str, Array]:
        return self.model.shared_parameters(box.blank())

    def structure(self, box: Box) -> Hashable:
        """What words must agree in, beyond their signature and their arrays' shapes, to share a template."""
        return None

    def assemble(self, box: Box, arrays: Mapping[str, Array]) -> Operand:
        return self.model.assemble(box.blank(), arrays)

    def wiring(self, box: Box, name: str) -> Array | None:
        return self.model.wiring(box, name)

    def forget(self) -> None:
        """Lets go of whatever is kept of words that were made."""


class _Positional(Words):
    """The words of a model that overrides `word`. Every array is a parameter, named by its position."""

    are_tied = True

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._words: dict[Box, Operand] = {}

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_words": {}}

    def owner(self, box: Box) -> Box:
        return box

    def parameters(self, boxes: Sequence[Box]) -> Sequence[dict[str, Array]]:
        return [{str(at): array for at, array in enumerate(describe(self._word(box))[1])} for box in boxes]

    def shared_parameters(self, box: Box) -> dict[str, Array]:
        return {}

    def structure(self, box: Box) -> Hashable:
        return describe(self._word(box))[0]

    def assemble(self, box: Box, arrays: Mapping[str, Array]) -> Operand:
        given = (arrays[str(at)] for at in range(len(arrays)))

        def filled(operand: Operand) -> Operand:
            if isinstance(operand, Network):
                return replace(operand, operands=tuple(map(filled, operand.operands)))
            return Sum(tuple(map(filled, operand.terms))) if isinstance(operand, Sum) else next(given)

        return filled(self._word(box))

    def wiring(self, box: Box, name: str) -> Array | None:
        return None

    def forget(self) -> None:
        self._words.clear()

    def _word(self, box: Box) -> Operand:
        if box not in self._words:
            self._words[box] = self.model.word(box)
        return self._words[box]


def words_of(model: Model) -> Words:
    return _Positional(model) if overrides(model, "word") else Words(model)


def overrides(model: Model, method: str, since: str = "is_weighted") -> bool:
    """Whether a model has another `method` than the nearest of its classes that defines `since`.

    By default that class is `Model` itself.
    """
    base = next(each for each in type(model).__mro__ if since in vars(each))
    return method in vars(model) or getattr(type(model), method) is not getattr(base, method)


def longest_plain(model: Model) -> float:
    """The most words of a sentence whose row is only its words and its closing. It may be 0."""
    is_whole = any(overrides(model, method, "plain_words") for method in ("interpret", "embedding"))
    return 0 if is_whole else model.plain_words
