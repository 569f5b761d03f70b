"""The ansätze in which a word is a product of factors."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from contraction import MemoryLimitError, Network, Operand, Sum
from contraction.errors import blamed
from contraction.network import Indices, Shape
from lexicon import Lexicon
from pregroup.grammar.reduction.block import Diagrams
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.ansatze.noise import drawn
from pregroup.semantics.balance import widened
from pregroup.semantics.model import Box, Model, box_of
from pregroup.semantics.random import DENSE_ORDER
from pregroup.semantics.weights import Weights

#: The spread of a random start about the neutral word, as a share of each array's own size.
NOISE = 0.3

_HIDDEN = 16
# Trained words' gains multiply, so a longer sentence is computed in float64.
_FLOAT32_WORDS = 30

_Floats: TypeAlias = NDArray[np.float32]


class Factored(Model):
    """Words near the neutral word: the pointwise product of its arguments.

    There a sentence is close to a sum over its words, so gradients reach words at any depth. Each factor is
    the sum of an array that all words of a type share and one of the word's own, so a word that training
    never met gets what was learned of its type.
    """

    def __init__(
        self, name: str, n: int, s: int, rank: int | None, seed: int | None, lexicon: Lexicon | None
    ) -> None:
        self.name, self.n, self.s, self.rank, self.seed, self.lexicon = name, n, s, rank, seed, lexicon
        self._shared: dict[str, dict[str, _Floats]] = {}
        self._hidden = {} if self.lexicon is None else self._hidden_layer(self.lexicon.dimension)

    def __repr__(self) -> str:
        return f"ansatz({', '.join(f'{key}={value!r}' for key, value in self.settings.items())})"

    @property
    def settings(self) -> dict[str, Any]:
        """The keywords of `ansatz` that make it again."""
        return {"name": self.name, "n": self.n, "s": self.s, "rank": self.rank, "seed": self.seed}

    def stored_settings(self) -> dict[str, Any]:
        return {"ansatz": self.settings}

    @property
    def plain_words(self) -> float:  # type: ignore[override]
        return _FLOAT32_WORDS if self.n == self.s else 0

    def dimension(self, atom: str) -> int:
        return self.s if atom == "s" else self.n

    def knows(self, box: Box) -> bool:
        return self.seed is not None if self.lexicon is None else self.lexicon.vector(box.lemma) is not None

    def word_bytes(self, box: Box) -> int:
        """What a word and its type's shared arrays take."""
        copies = 1 + _HIDDEN if self._hidden else 2
        return 4 * copies * sum([math.prod(shape) for shape, _ in self._factors(box)])

    def admit(self, diagrams: Diagrams, memory_limit: int) -> None:
        if 4 * (1 + _HIDDEN) * max(self.n, self.s, self.rank or 1) ** DENSE_ORDER <= memory_limit:
            return
        for row, diagram in enumerate(diagrams):
            for word in diagram.words:
                if (box := box_of(word, diagram.spaces)) and (size := self.word_bytes(box)) > memory_limit:
                    message = f"{word.text!r} takes {size:,} bytes, past the memory limit of {memory_limit:,}"
                    raise blamed(MemoryLimitError(message), row)

    def parameters(self, boxes: Sequence[Box]) -> list[dict[str, NDArray]]:
        if self.lexicon is not None:
            return [{"vector": _features(self.lexicon, box.lemma)} for box in boxes]
        halves = self.shared_parameters(boxes[0]).values()
        return [{f"factor/{at}": self._own(box, at, half) for at, half in enumerate(halves)} for box in boxes]

    def shared_parameters(self, box: Box) -> dict[str, NDArray]:
        kind = repr(box[2:])
        if kind not in self._shared:
            neutral = {f"{kind}/{place}": array for place, array in enumerate(self._neutral(box))}
            if self._hidden:
                shared = neutral | self._hidden
                for name, array in neutral.items():
                    size = NOISE * _size(array) / _HIDDEN**0.5
                    shared[f"{name}/map"] = size * drawn(self.seed, name, (_HIDDEN, *array.shape))
            else:
                shared = {name: array / np.float32(2) for name, array in neutral.items()}
            self._shared[kind] = shared
        return dict(self._shared[kind])

    def wiring(self, box: Box, name: str) -> NDArray | None:
        """A pretrained vector stays as it is, or seen and unseen words would drift apart."""
        return np.ones(self._hidden["hidden/values"].shape[1], bool) if name == "vector" else None

    def scatter(self, words: Weights, first: int, random: np.random.Generator) -> None:
        named = ((words.numbers_of(box), self.names(box)) for box in words.entries if self.seed is None)
        order = dict.fromkeys(numbers[name] for numbers, names in named for name in names if name in numbers)
        for weight in (words.arrays[number] for number in order if number >= first):
            weight += NOISE * _size(weight) * random.standard_normal(weight.shape, np.float32)

    def names(self, box: Box) -> list[str]:
        """For each factor, the name of its shared half and then of the word's own.

        A seed draws their noise in this order, and version 1 of the stored format lists them in it.
        """
        places = range(len(self._factors(box)))
        return [each for place in places for each in (f"{box[2:]!r}/{place}", f"factor/{place}")]

    def assemble(self, box: Box, arrays: Mapping[str, NDArray]) -> Operand:
        names = self.names(box)
        parts = tuple(
            Sum((arrays[shared], _made(arrays, f"{shared}/map") if self._hidden else arrays[own]))
            for shared, own in zip(names[::2], names[1::2], strict=True)
        )
        wires = tuple(range(len(box.outputs) + len(box.inputs)))
        return (
            parts[0] if len(parts) == 1 else Network(parts, tuple(at for _, at in self._factors(box)), wires)
        )

    def cast(self, source: str, target: str) -> Operand:
        rows, columns = self.dimension(target), self.dimension(source)
        return super().cast(source, target) if rows == columns else _folding(rows, columns)

    def embedding(self, diagram: Diagram) -> Network:
        """Any phrase is cast into S, so that one batch, and one classifier, serves clauses and nouns."""
        meaning, atoms = self.interpret(diagram), [diagram.space(wire.atom) for wire in diagram.type]
        if len(diagram.words) > _FLOAT32_WORDS:
            meaning = widened(meaning)
        if len(atoms) != 1 or self.dimension(atoms[0]) == self.s:
            return meaning
        return Network((self.functor.function("cast", "s", atoms[0], 2), meaning), ((0, 1), (1,)), (0,))

    def _factors(self, box: Box) -> list[tuple[Shape, Indices]]:
        """Each factor's shape and indices. The wires are numbered first, and then the bonds."""
        sizes = tuple(self.dimension(atom) for atom in box.outputs + box.inputs)
        order, rank = len(sizes), self.rank or sizes[0]
        is_dense = self.name == "dense" or (self.name == "network" and not self.rank)
        if order <= (DENSE_ORDER if is_dense else 1):
            return [(sizes, tuple(range(order)))]
        if self.name == "spider":
            indices: list[Indices] = list(pairwise(range(order)))
        elif self.name == "matrix-product":
            inner = [(order + wire - 1, wire, order + wire) for wire in range(1, order - 1)]
            indices = [(order, 0), *inner, (2 * order - 2, order - 1)]
        else:
            indices = [(order, wire) for wire in range(order)]
        return [(tuple(sizes[index] if index < order else rank for index in own), own) for own in indices]

    def _neutral(self, box: Box) -> list[_Floats]:
        sizes = [self.dimension(atom) for atom in box.outputs + box.inputs]
        shapes = [shape for shape, _ in self._factors(box)]
        if self.name == "spider" and len(sizes) > 1:
            return [_folding(*pair) for pair in pairwise(sizes)]
        rank = shapes[0][0]
        factors = [_folding(sizes[0], rank).T.copy(), *(_folding(rank, size) for size in sizes[1:])]
        if len(shapes) > 1:
            bond = np.eye(rank, dtype=np.float32)[:, None]
            return [a[..., None] * bond if shape[2:] else a for a, shape in zip(factors, shapes, strict=True)]
        rows = reduce(
            lambda a, b: (a[:, :, None] * b[:, None]).reshape(rank, -1), factors[1:], _folding(rank, 1)
        )
        return [rows.reshape(sizes)]

    def _own(self, box: Box, place: int, half: _Floats) -> _Floats:
        if self.seed is None:
            return half.view()  # An array of the word's own that takes no memory.
        return half + NOISE * _size(half) * drawn(self.seed, repr((box.lemma, *box[2:], place)), half.shape)

    def _hidden_layer(self, dimension: int) -> dict[str, _Floats]:
        values, gates = drawn(self.seed, "hidden", (2, _HIDDEN, 1 + dimension))
        gates *= NOISE
        values[:, 0], gates[:, 0] = 0, 1
        return {"hidden/values": values, "hidden/gates": gates}


def _made(arrays: Mapping[str, NDArray], name: str) -> Network:
    """A linear map of the hidden layer. That is a product of two maps of the vector, and so not linear."""
    vector, axes = arrays["vector"], tuple(range(3, 2 + arrays[name].ndim))
    operands = arrays[name], arrays["hidden/values"], vector, arrays["hidden/gates"], vector
    return Network(operands, ((0, *axes), (0, 1), (1,), (0, 2), (2,)), axes)


def _features(lexicon: Lexicon, lemma: str) -> _Floats:
    """A constant 1, then the word's direction."""
    vector = lexicon.vector(lemma)
    vector = lexicon.typical_vector if vector is None else vector
    return np.concatenate([[1], vector / (np.linalg.norm(vector) or 1)]).astype(np.float32)


def _size(array: _Floats) -> np.float32:
    return np.sqrt(np.mean(array**2))


def _folding(rows: int, columns: int) -> _Floats:
    """The identity, wrapped round to fit any shape, and scaled to send ones to ones."""
    period = min(rows, columns)
    meets = np.equal.outer(np.arange(rows) % period, np.arange(columns) % period)
    return (meets / meets.sum(axis=1, keepdims=True)).astype(np.float32)
