"""The base of every model, and the extension point for new ones."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from contraction import Network, Operand, spider
from pregroup.grammar.reduction.diagram import Diagram, Word
from pregroup.grammar.reduction.types import Type
from pregroup.grammar.reduction.wiring import Wiring

Spaces: TypeAlias = tuple[tuple[str, str], ...]


class Box(NamedTuple):
    """A content word as a model meets it: the spaces of its wires, and the role of each input."""

    lemma: str
    tag: str
    outputs: tuple[str, ...]
    inputs: tuple[str, ...]
    roles: tuple[str, ...]


class Model:
    """Gives a diagram its meaning, as a tensor network.

    A new model defines `dimension` and `word`. Function words are Frobenius spiders unless it also
    overrides their methods. Every tensor has its outputs' axes first, then its inputs'.
    """

    #: How many words' tensors are kept, and how many sentences `embed` compiles at a time.
    cached_words = 50_000
    batch_size = 1_024

    @staticmethod
    def random(n: int = 16, s: int = 16, seed: int = 0, **dimensions: int) -> Model:
        """A model with a random float32 tensor for each content word and type."""
        from pregroup.semantics.random import RandomModel

        return RandomModel({"n": n, "s": s, **dimensions}, seed)

    @staticmethod
    def load(folder: str | os.PathLike[str] | None = None, composition: str | None = None) -> Model:
        """The model of a lexicon folder, or of the starter lexicon. `composition` picks another."""
        from pregroup.semantics.registry import load_model

        return load_model(folder, composition)

    def dimension(self, atom: str) -> int:
        """The size of an atom's wires."""
        raise NotImplementedError

    def word(self, box: Box) -> Operand:
        """The tensor of a content word. It is asked for once, and kept."""
        raise NotImplementedError

    def knows(self, box: Box) -> bool:
        """False if `word` has to back off, which the user is then told."""
        return True

    def merge(self, atom: str, inputs: int) -> Operand:
        return spider(inputs + 1, self.dimension(atom))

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

    def interpret(self, diagram: Diagram) -> Network:
        """The sentence's meaning: an operand for each word, and an output for each open wire.

        The cup (i, j) is index i, as is an open wire i.
        """
        if not diagram.words:
            return Network((np.zeros(self.dimension("s"), np.float32),), ((0,),), (0,), (diagram.text,))
        labels = list(range(2 * len(diagram.cups) + len(diagram.open)))
        for left, right in diagram.cups:
            labels[right] = left
        meaning, spaces = self._meaning, diagram.spaces
        operands, indices, names = [], [], []
        start = 0
        for text, _, type, lemma, tag, wiring in diagram.words:
            end = start + len(type)
            operands.append(meaning(lemma, tag, type, wiring, spaces))
            indices.append(tuple(labels[start:end]))
            names.append(text)
            start = end
        return Network(tuple(operands), tuple(indices), diagram.open, tuple(names))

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
            text
            for text, _, type, lemma, tag, wiring in diagram.words
            if not known(lemma, tag, type, wiring, spaces)
        ]

    def _make_function(self, kind: str, first: str, last: str, legs: int) -> Operand:
        match kind:
            case "merge":
                return self.merge(first, legs - 1)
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

    def _make_meaning(self, lemma: str, tag: str, type: Type, wiring: Wiring, spaces: Spaces) -> Operand:
        functions, place, signature, indices, ports = _outline(type, wiring, spaces)
        operands = [self._function(*function) for function in functions]
        if signature:
            operands.insert(place, self._word(Box(lemma, tag, *signature)))
        return operands[0] if indices == (ports,) else Network(tuple(operands), indices, ports)

    def _make_known(self, lemma: str, tag: str, type: Type, wiring: Wiring, spaces: Spaces) -> bool:
        box = box_of(Word(lemma, (), type, lemma, tag, wiring), spaces)
        return box is None or self.knows(box)

    # Programs recognise a recurring word by its operand's identity, so each is made once. The caches
    # are properties so that a subclass need not call __init__.

    @cached_property
    def _word(self) -> Callable[..., Operand]:
        return lru_cache(self.cached_words)(self.word)

    @cached_property
    def _function(self) -> Callable[..., Operand]:
        return lru_cache(self.cached_words)(self._make_function)

    @cached_property
    def _meaning(self) -> Callable[..., Operand]:
        return lru_cache(self.cached_words)(self._make_meaning)

    @cached_property
    def _known(self) -> Callable[..., bool]:
        return lru_cache(self.cached_words)(self._make_known)


def box_of(word: Word, spaces: Spaces = ()) -> Box | None:
    """A word's content, or None if it is wiring alone."""
    signature = _outline(word.type, word.wiring, spaces).signature
    return Box(word.lemma, word.tag, *signature) if signature else None


class _Outline(NamedTuple):
    """What all words of one type and wiring have in common."""

    functions: list[tuple[str, str, str, int]]  # each node but the word's own: kind, two spaces, legs
    place: int  # where the word's own node stands among them
    signature: tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]] | None  # its outputs, inputs, roles
    indices: tuple[tuple[int, ...], ...]
    ports: tuple[int, ...]


@lru_cache(10_000)
def _outline(type: Type, wiring: Wiring, spaces: Spaces) -> _Outline:
    space = dict(spaces)
    atoms = [space.get(atom, atom) for atom in (*(factor.atom for factor in type), *wiring.inner)]
    indices = tuple(node.outputs + node.inputs for node in wiring.nodes)
    functions: list[tuple[str, str, str, int]] = []
    place, signature = 0, None
    for node, ports in zip(wiring.nodes, indices, strict=True):
        own = tuple(atoms[port] for port in ports)
        if node.kind == "word":
            outputs = len(node.outputs)
            place, signature = len(functions), (own[:outputs], own[outputs:], node.roles)
        else:
            functions.append((node.kind, own[0], own[-1], len(own)))
    return _Outline(functions, place, signature, indices, tuple(range(len(type))))
