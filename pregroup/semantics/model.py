"""The base of every model, and the extension point for new ones."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from contraction import Network, Operand, spider
from contraction.network import Array
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.block import Diagrams
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.types import Type
from pregroup.semantics.boxes import Box, box_of
from pregroup.semantics.functor import Functor
from pregroup.semantics.weights import Weights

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
    #: The most words of a sentence whose `embedding` is just its words and its closing, so that a batch
    #: need not call it. A class that overrides that or `interpret` has 0, unless it says otherwise.
    plain_words: float = math.inf
    #: True of a copy that reads trained weights, which must reach its networks as they are.
    is_weighted = False
    #: Whether words start at almost nothing, so that their size then is no unit for a step of training.
    starts_empty = False

    @staticmethod
    def random(n: int = 16, s: int = 16, seed: int = 0, **dimensions: int) -> Model:
        """A model with a random float32 tensor for each content word and type.

        A tensor depends only on the seed, the lemma, and the spaces and roles of its wires. One of more than
        four axes is a chain of factors with three. Other atoms take their own keyword, such as `p=8`, or n's
        dimension. A word neither stretches nor shrinks its arguments on average, and sentences of 100 words
        or more are rescaled to stay within float32.
        """
        from pregroup.semantics.random import RandomModel

        return RandomModel({"n": n, "s": s, **dimensions}, seed)

    @staticmethod
    def load(folder: str | os.PathLike[str] | None = None, composition: str | Model | None = None) -> Model:
        """The model of a lexicon folder, or else the default model. `composition` picks another.

        It may be "package.module:Class". A model that was trained from a class of yours needs that, or the
        model that it started from.
        """
        from pregroup.semantics.registry import load_model

        return load_model(folder, composition)

    def encode(
        self,
        sentences: Any,
        *,
        batch_size: int | None = None,
        show_progress_bar: bool | None = None,
        convert_to_numpy: bool = True,
        convert_to_tensor: bool = False,
        normalize_embeddings: bool = False,
        truncate_dim: int | None = None,
        precision: str | None = "float32",
        device: str | None = None,
        prompt: None = None,
        prompt_name: None = None,
        output_value: str = "sentence_embedding",
        **reading: Any,
    ) -> Any:
        """`embed(sentences, self, **reading)`, with the keywords of sentence-transformers' `encode`.

        One sentence gives a vector. Several give an array or, as there, a tensor if `convert_to_tensor`, and
        a list of tensors if not `convert_to_numpy`. `device` is where tensors are put. `truncate_dim` cuts
        vectors before `normalize_embeddings` brings them to length 1. `batch_size` and `show_progress_bar`
        change nothing, and the numbers keep the model's own precision. A prompt or another `output_value`
        is refused.

        >>> Model.random(n=4, s=4).encode(["Cats purr.", "Dogs bark."], normalize_embeddings=True).shape
        (2, 4)
        """
        from pregroup.compiler.encoding import encode

        if prompt or prompt_name or output_value != "sentence_embedding":
            raise PregroupError("encode takes no prompt, and its only output_value is 'sentence_embedding'")
        forms = convert_to_numpy, convert_to_tensor, normalize_embeddings, truncate_dim, precision, device
        return encode(self, sentences, *forms, **reading)

    def parse_options(self, **given: Any) -> dict[str, Any]:
        """The keywords to parse with. A trained model puts its own in the place of those that are None."""
        return given

    def dimension(self, atom: str) -> int:
        """The size of an atom's wires."""
        raise NotImplementedError

    def word(self, box: Box) -> Operand:
        """The tensor of a content word. It is asked for once, and kept."""
        return self.assemble(
            box.blank(), self.shared_parameters(box.blank()) | self.parameters([self.owner(box)])[0]
        )

    def parameters(self, boxes: Sequence[Box]) -> Sequence[dict[str, Array]]:
        """Each word's own arrays, by name. The boxes differ only in their lemmas and tags.

        For example: `[{"vector": self.vector(box.lemma)} for box in boxes]`, or faster, as `Tables`.
        """
        raise PregroupError(
            f"{type(self).__name__} has no words to train or run: it defines neither `word` nor `parameters`"
        )

    def owner(self, box: Box) -> Box:
        """The box whose parameters a word reads. Words with one owner are made, and trained, as one."""
        return box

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

    def word_bytes(self, box: Box) -> int:
        """What a word's parameters will take, if that is known, and may be too much, before they are made."""
        return 0

    def scatter(self, words: Weights, first: int, random: np.random.Generator) -> None:
        """Adds noise to the arrays to train, from number `first` on, if the model's words all start alike."""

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

    def adapted_block(self, diagrams: Diagrams) -> Diagrams:
        """What `adapted` gives, for many diagrams. A class that overrides only that need not mind this."""
        return diagrams

    def interpret(self, diagram: Diagram) -> Network:
        """The sentence's meaning: an operand for each word, then any `closing`, named "meaning".

        The cup (i, j) is index i, as is an open wire i.
        """
        return self.functor.network(diagram)

    def embedding(self, diagram: Diagram) -> Network:
        """The sentence's row in a batch. Override it if `interpret` gives more than a vector."""
        return self.interpret(diagram)

    def admit(self, diagrams: Diagrams, memory_limit: int) -> None:
        """Raise if making one diagram's word tensors would itself pass the memory limit."""

    def boxes(self, diagram: Diagram) -> list[Box]:
        """The content words that a sentence's network reads."""
        return [box for word in self.adapted(diagram).words if (box := box_of(word, diagram.spaces))]

    def unknown_words(self, diagram: Diagram) -> list[str]:
        """The words for which the model backs off."""
        if not self.functor.may_back_off:
            return []
        known, spaces = self.functor.knows, diagram.spaces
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

    @transient
    def functor(self) -> Functor:
        """The model in the one form that compiling, training and storing all read. It keeps the words."""
        return Functor(self)

    def function(self, kind: str, first: str, last: str, legs: int) -> Operand:
        """The meaning of a function node, given the spaces of its first and last legs."""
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


def trim_words(model: Model, memory_limit: float) -> None:
    """Brings the words that a model keeps, with those of any models that it holds, within their share."""
    functors = [model.functor]
    for functor in functors:
        inner = [value.functor for value in vars(functor.model).values() if isinstance(value, Model)]
        functors += [each for each in dict.fromkeys(inner) if each not in functors]
    for functor in functors:
        functor.trim(memory_limit / len(functors))
