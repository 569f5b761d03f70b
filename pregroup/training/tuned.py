"""A model whose words have been given weights of their own, for training to change."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from contraction import Network, Operand
from contraction.planning.form import describe
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.types import Type
from pregroup.semantics.balance import LONG_SENTENCE, widened
from pregroup.semantics.counting import LexiconModel
from pregroup.semantics.model import Box, Model, box_of, transient
from pregroup.semantics.random import RandomModel
from pregroup.semantics.words import Words
from pregroup.training.positional import Positional


class Tuned(Model):
    """A `base` model, which stays as it is, with `weights` in the place of some of its parameters.

    A shared parameter has one replacement, which unseen words then meet too.
    """

    def __init__(self, base: Model) -> None:
        self.base = base
        self.batch_size, self.words_at_once = base.batch_size, base.words_at_once
        self.weights: list[NDArray] = []
        #: For each adopted word, the number of the weight that replaces each of its own parameters.
        self.entries: dict[Box, dict[str, int]] = {}
        #: The same for the shared parameters.
        self.shared: dict[str, int] = {}
        # Each adopted word under the tag that it was adopted with, which decided its parameters.
        self._adopted: dict[Box, Box] = {}

    def boxes(self, diagram: Diagram) -> list[Box]:
        """The content words that a sentence's network reads."""
        boxes = (box_of(word, diagram.spaces) for word in self.base.adapted(diagram).words)
        return [box for box in boxes if box]

    def key(self, box: Box) -> Box:
        """What words that have one set of weights agree in. A tagger's wavering should not split a word."""
        return self.base._owner(Box(box.lemma, "", box.outputs, box.inputs, box.roles))

    def adopt(self, box: Box) -> None:
        """Give a word copies of its parameters, and of those that it shares."""
        if self.key(box) in self._adopted:
            return
        if not self.base.names_parameters:
            self._keep(box, self._positional.adopt(box, self._copied))
            return
        if type(self.base).parameters is Model.parameters:
            raise PregroupError(
                f"{type(self.base).__name__} has no words to train:"
                " it defines neither `word` nor `parameters`"
            )
        for name, array in sorted(self.base.shared_parameters(box).items()):
            if name not in self.shared:
                self.shared[name] = self._copied(array)
        own = dict(sorted(self.base.parameters([box])[0].items()))
        numbers = {
            key: self._copied(array) for key, array in {id(each): each for each in own.values()}.items()
        }
        self._keep(box, {name: numbers[id(array)] for name, array in own.items()})

    def restore(self, box: Box, numbers: Mapping[str, int]) -> None:
        """Adopt a word with `weights` that are there already. They, and `shared`, must fit its dimensions."""
        if self.base.names_parameters:
            arrays = self.base.shared_parameters(box) | self.base.parameters([box])[0]
        else:
            arrays = self._positional.restore(box, numbers)
        shared = {name: self.shared[name] for name in arrays if name in self.shared}
        for name, number in {**shared, **numbers}.items():
            if name not in arrays:
                raise PregroupError(f"{box.lemma!r} has no parameter {name!r} under this model")
            if (held := self.weights[number].shape) != arrays[name].shape:
                raise PregroupError(
                    f"{box.lemma!r} has arrays of the dimensions {held}, and needs {arrays[name].shape}"
                )
        self._keep(box, dict(numbers))

    def numbers_of(self, box: Box) -> dict[str, int]:
        """By name, the weights that a word reads: shared ones, then its own."""
        names = self.base.shared_parameters(box) if self.base.names_parameters else ()
        shared = {name: self.shared[name] for name in names if name in self.shared}
        return shared | self._own_numbers(box)

    def weight_names(self) -> list[str]:
        """For each weight, a name that depends on neither the order of words nor that of their factors."""
        names = {number: name for name, number in self.shared.items()}
        for box, numbers in self.entries.items():
            for name, number in numbers.items():
                names.setdefault(number, f"{box.lemma}{box[2:]!r}/{name}")
        return [names.get(number, "") for number in range(len(self.weights))]

    def fixed_entries(self) -> dict[int, NDArray]:
        """The mask of each weight that is partly wiring."""
        named = {number: (box, name) for box in self.entries for name, number in self.numbers_of(box).items()}
        masks = {number: self.base.wiring(*named[number]) for number in named if self.base.names_parameters}
        return {number: mask for number, mask in masks.items() if mask is not None}

    def trains(self, diagram: Diagram, network: Network) -> bool:
        """Whether a sentence's network holds the weights of all its adopted words."""
        held = {id(array) for operand in network.operands for array in describe(operand)[1]}
        words = [self._own_numbers(box) for box in self.boxes(diagram)]
        return all(id(self.weights[number]) in held for numbers in words for number in numbers.values())

    def word(self, box: Box) -> Operand:
        return self._twin.word(box)

    def knows(self, box: Box) -> bool:
        return self.key(box) in self._adopted or self.base.knows(box)

    def dimension(self, atom: str) -> int:
        return self.base.dimension(atom)

    def closing(self, type: Type) -> Operand | None:
        return self._twin.closing(type)

    def adapted(self, diagram: Diagram) -> Diagram:
        return self.base.adapted(diagram)

    def interpret(self, diagram: Diagram) -> Network:
        return self._twin.interpret(diagram)

    def embedding(self, diagram: Diagram) -> Network:
        return self._twin.embedding(diagram)

    def admit(self, diagram: Diagram, memory_limit: int) -> None:
        self.base.admit(diagram, memory_limit)

    def _goes_by_words(self, diagram: Diagram) -> bool:
        return self.base._goes_by_words(diagram)

    @property
    def _word_store(self) -> Words:  # type: ignore[override]
        return self._twin._word_store

    @transient
    def _twin(self) -> Model:
        """A copy of the base, as a subclass that reads the weights. Its own methods then meet them."""
        twin: Any = copy.copy(self.base)
        twin.__class__ = _retrained(twin.__class__, self.base.names_parameters)
        twin._tuned = self
        if isinstance(twin, LexiconModel):
            # Rescaling would put copies in the place of the weights, so it waits until float64 needs it.
            twin.safe_log_size = 300
        return twin

    @transient
    def _positional(self) -> Positional:
        positional = Positional(self.base)
        for box, numbers in self.entries.items():
            positional.restore(box, numbers)
        return positional

    def _own_numbers(self, box: Box) -> dict[str, int]:
        return self.entries.get(self._adopted.get(self.key(box), box), {})

    def _copied(self, array: NDArray) -> int:
        self.weights.append(np.array(array, np.promote_types(array.dtype, np.float32), order="C"))
        return len(self.weights) - 1

    def _keep(self, box: Box, numbers: dict[str, int]) -> None:
        self.entries[box], self._adopted[self.key(box)] = numbers, box
        self._forget()

    def _forget(self) -> None:
        """The twin may have kept a word as it was."""
        vars(self).pop("_twin", None)

    def _parameters(self, boxes: Sequence[Box]) -> list[dict[str, NDArray]]:
        words = self.base.parameters([self._adopted.get(self.key(box), box) for box in boxes])
        return [
            own | {name: self.weights[number] for name, number in self._own_numbers(box).items()}
            for box, own in zip(boxes, words, strict=True)
        ]

    def _shared_parameters(self, box: Box) -> dict[str, NDArray]:
        arrays = self.base.shared_parameters(box)
        return arrays | {name: self.weights[self.shared[name]] for name in arrays if name in self.shared}

    def _unnamed_word(self, box: Box) -> Operand:
        return self._positional.word(self._adopted.get(self.key(box), box), self.weights)


@cache
def _retrained(base: type[Model], names_parameters: bool) -> type[Model]:
    """The subclass of `base` whose words are those of its `_tuned`."""
    named = {
        "parameters": lambda self, boxes: self._tuned._parameters(boxes),
        "shared_parameters": lambda self, box: self._tuned._shared_parameters(box),
    }
    unnamed = {"word": lambda self, box: self._tuned._unnamed_word(box)}
    methods: dict[str, Any] = named if names_parameters else unnamed
    if base.interpret is RandomModel.interpret:
        methods["interpret"] = _unbalanced
    return type(base.__name__, (base,), methods)


def _unbalanced(model: Model, diagram: Diagram) -> Network:
    """A random model would draw a very long sentence's words afresh, with a gain, and miss the weights."""
    meaning = Model.interpret(model, diagram)
    return meaning if len(diagram.words) < LONG_SENTENCE else widened(meaning)
