"""The base of every model, and the extension point for new ones."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeVar

import numpy as np

from contraction import Network, Operand, spider
from contraction.network import Array
from contraction.planning.form import describe
from pregroup.grammar.reduction.diagram import Diagram, Word
from pregroup.grammar.reduction.types import Type
from pregroup.grammar.reduction.wiring import Wiring
from pregroup.io.upward import above
from pregroup.semantics.boxes import Box, Spaces, box_of, frame_of
from pregroup.semantics.words import Words

__all__ = ["Box", "Model", "box_of", "transient"]

_Value = TypeVar("_Value")


class transient(cached_property[_Value]):
    """A model's cache. It is left out of a pickle or a copy, and needs no call of `__init__`."""


class Model:
    """Gives a diagram its meaning, as a tensor network.

    A new model defines `dimension`, and either `word` or else `parameters` and `assemble`. Function words
    are Frobenius spiders unless it also overrides their methods. Every tensor has its outputs' axes first,
    then its inputs'.
    """

    #: The most words that are kept, and the most sentences that `embed` compiles at a time.
    #: The memory limit may allow fewer.
    cached_words = 50_000
    batch_size = 8_192
    #: The most boxes in one call of `parameters`. Raise it only if words are small.
    words_at_once = 1

    @staticmethod
    def random(n: int = 16, s: int = 16, seed: int = 0, **dimensions: int) -> Model:
        """A model with a random float32 tensor for each content word and type."""
        return above("random").RandomModel({"n": n, "s": s, **dimensions}, seed)

    @staticmethod
    def load(folder: str | os.PathLike[str] | None = None, composition: str | Model | None = None) -> Model:
        """The model of a lexicon folder, or else the default model. `composition` picks another.

        It may be "package.module:Class". A model that was trained from a class of yours needs that, or the
        model that it started from.
        """
        return above("registry").load_model(folder, composition)

    def parse_options(self, **given: Any) -> dict[str, Any]:
        """The keywords to parse with. A trained model puts its own in the place of those that are None."""
        return given

    def dimension(self, atom: str) -> int:
        """The size of an atom's wires."""
        raise NotImplementedError

    def word(self, box: Box) -> Operand:
        """The tensor of a content word. It is asked for once, and kept."""
        return self.assembled(box, self.parameters([box])[0])

    def parameters(self, boxes: Sequence[Box]) -> list[dict[str, Array]]:
        """Each word's own arrays, by name. The boxes differ only in their lemmas and tags.

        For example: `[{"vector": self.vector(box.lemma)} for box in boxes]`.
        """
        raise NotImplementedError

    def shared_parameters(self, box: Box) -> dict[str, Array]:
        """The arrays that words of this signature share. A name means one array in the whole model."""
        return {}

    def assemble(self, box: Box, arrays: Mapping[str, Array]) -> Operand:
        """A word's tensor, as a network of its own and shared parameters, just as they are given.

        The box has no lemma or tag. Any other array in the network is wiring, which is never trained.
        For example: `Network((arrays["vector"],), ((0,),), (0,) * len(box.outputs + box.inputs))`.
        """
        raise NotImplementedError

    def wiring(self, box: Box, name: str) -> Array | None:
        """A boolean mask of the entries of a parameter that training must leave alone, if there are any."""
        return None

    def knows(self, box: Box) -> bool:
        """False if `word` has to back off, which the user is then told."""
        return True

    def merge(self, atom: str, inputs: int) -> Operand:
        return spider(inputs + 1, self.dimension(atom))

    def choice(self, atom: str, inputs: int) -> Operand:
        """ "Or". Spiders cannot tell it from "and"."""
        return self.merge(atom, inputs)

    def copy(self, atom: str, outputs: int) -> Operand:
        return spider(outputs + 1, self.dimension(atom))

    def unit(self, atom: str) -> Operand:
        return spider(1, self.dimension(atom))

    def discard(self, atom: str) -> Operand:
        return spider(1, self.dimension(atom))

    def negation(self, atom: str) -> Operand:
        """Reflect each coordinate about their mean. It undoes itself, and in two dimensions is the flip."""
        size = self.dimension(atom)
        return np.float32(2 / size) - np.eye(size, dtype=np.float32)

    def cast(self, source: str, target: str) -> Operand:
        """The map that lets a phrase serve in another space, as when a clause is a subject."""
        rows, columns = self.dimension(target), self.dimension(source)
        return spider(2, rows) if rows == columns else np.eye(rows, columns, dtype=np.float32)

    def relative(self, noun: str, clause: str) -> Operand:
        """A relative pronoun. Its axes are the noun phrase, the gap, the head noun and the clause."""
        return Network(
            (spider(3, self.dimension(noun)), self.discard(clause)), ((0, 1, 2), (3,)), (0, 1, 2, 3)
        )

    def closing(self, type: Type) -> Operand | None:
        """What reads out a sentence of this type. Its first axes take the open wires, and any others are
        the result. With None the open wires are the result.
        """
        return None

    def adapted(self, diagram: Diagram) -> Diagram:
        """The diagram to take the words from. A model may put others, of the same types, in their places.

        It may also add wires at the end of a word's type, which words of one wire each feed, in order, from
        after the sentence. `interpret` gives those as factors of the word that they feed.
        """
        return diagram

    def interpret(self, diagram: Diagram) -> Network:
        """The sentence's meaning: an operand for each word, then any `closing`, named "meaning".

        The cup (i, j) is index i, as is an open wire i.
        """
        if not diagram.words:
            closing = self._closing((("s", 0),))
            shape = (self.dimension("s"),) if closing is None else describe(closing)[0].shape[1:]
            axes = tuple(range(len(shape)))
            return Network((np.zeros(shape, np.float32),), (axes,), axes, (diagram.text,))
        adapted = self.adapted(diagram).words
        further = iter(adapted[len(diagram.words) :])
        labels = list(range(2 * len(diagram.cups) + len(diagram.open)))
        for left, right in diagram.cups:
            labels[right] = left
        spaces, output = diagram.spaces, diagram.open
        operands, indices, names = [], [], []
        start = 0
        for word, own in zip(diagram.words, adapted, strict=False):
            meaning = self._meaning(own, spaces)
            if len(own.type) > len(word.type):
                ports = tuple(range(len(own.type)))
                fed = {(port,): next(further) for port in ports[len(word.type) :]}
                factors = meaning, *(self._meaning(each, spaces) for each in fed.values())
                texts = word.text, *(each.text for each in fed.values())
                meaning = Network(factors, (ports, *fed), ports[: len(word.type)], texts)
            operands.append(meaning)
            indices.append(tuple(labels[start : (start := start + len(word.type))]))
            names.append(word.text)
        if type(self).closing is not Model.closing:
            closing = self._closing(tuple([(diagram.space(atom), z) for atom, z in diagram.type]))
            if closing is not None:
                output = tuple(range(start, start + len(describe(closing)[0].shape) - len(output)))
                operands.append(closing)
                indices.append(diagram.open + output)
                names.append("meaning")
        return Network(tuple(operands), tuple(indices), output, tuple(names))

    def embedding(self, diagram: Diagram) -> Network:
        """The sentence's row in a batch. Override it if `interpret` gives more than a vector."""
        return self.interpret(diagram)

    def admit(self, diagram: Diagram, memory_limit: int) -> None:
        """Raise if making the diagram's word tensors would itself pass the memory limit."""

    def unknown_words(self, diagram: Diagram) -> list[str]:
        """The words for which the model backs off."""
        if self.__class__.knows is Model.knows:
            return []
        known, spaces = self._known, diagram.spaces
        return [
            word.text
            for word in self.adapted(diagram).words
            if (box := box_of(word, spaces)) and not known(box)
        ]

    def __getstate__(self) -> dict[str, Any]:
        kept = vars(self).items()
        return {
            name: value for name, value in kept if not isinstance(getattr(type(self), name, 0), transient)
        }

    @property
    def names_parameters(self) -> bool:
        """Whether words come from `parameters` and `assemble`, and not from an override of `word`."""
        return type(self).word is Model.word and "word" not in vars(self)

    def assembled(self, box: Box, own: Mapping[str, Array]) -> Operand:
        """A word's tensor, given its own parameters."""
        blank = Box("", "", box.outputs, box.inputs, box.roles)
        return self.assemble(blank, {**self.shared_parameters(blank), **own})

    def _owner(self, box: Box) -> Box:
        """The word whose parameters this one reads. Words with one owner are trained as one."""
        return box

    def _goes_by_words(self, diagram: Diagram) -> bool:
        """Whether `embedding` is just the words and the closing, so that a batch need not call it."""
        return type(self).interpret is Model.interpret and type(self).embedding is Model.embedding

    def _make_function(self, kind: str, first: str, last: str, legs: int) -> Operand:
        match kind:
            case "merge":
                return self.merge(first, legs - 1)
            case "choice":
                return self.choice(first, legs - 1)
            case "copy":
                return self.copy(first, legs - 1)
            case "unit":
                return self.unit(first)
            case "discard":
                return self.discard(first)
            case "negation":
                return self.negation(first)
            case "cast":
                return self.cast(last, first)
            case "relative":
                return self.relative(first, last)
        return spider(2, self.dimension(first))

    def _meaning(self, word: Word, spaces: Spaces) -> Operand:
        meanings, key = self._word_store.meanings, (word.lemma, word.tag, word.type, word.wiring, spaces)
        if (meaning := meanings.get(key)) is None:
            meaning = meanings[key] = self._make_meaning(*key)
        return meaning

    def _make_meaning(self, lemma: str, tag: str, type: Type, wiring: Wiring, spaces: Spaces) -> Operand:
        frame = frame_of(type, wiring, spaces)
        return self._word_store.meaning(frame, Box(lemma, tag, *frame.signature) if frame.signature else None)

    # Programs recognise a recurring word by its arrays' identity, so each is made once.

    @transient
    def _word_store(self) -> Words:
        return Words(self)

    @transient
    def _closing(self) -> Callable[[tuple[tuple[str, int], ...]], Operand | None]:
        return lru_cache(1_000)(lambda wires: self.closing(Type(wires)))  # type: ignore[arg-type]

    @transient
    def _known(self) -> Callable[[Box], bool]:
        return lru_cache(Model.cached_words)(self.knows)
