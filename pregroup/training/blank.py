"""Where training from scratch begins: words that only pass their arguments on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from contraction import Network, Operand, Sum
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.model import Box, Model
from pregroup.semantics.random import DENSE_ORDER

# Trained words' gains multiply, so a longer sentence gets one float64 operand, which promotes the rest.
_FLOAT32_WORDS = 30
_WIDENING = np.ones((), np.float64)


class Blank(Model):
    """A noun is a vector of ones, and any other word the pointwise product of its arguments.

    Near this point a sentence is close to a sum over its words, so gradients reach words at any depth.
    Each array is the sum of one that all words of a type share and one of the word's own. A word that
    training never met thus gets what was learned of its type.
    With a `rank`, a word with several wires is a sum of that many outer products.
    """

    def __init__(self, n: int, s: int, rank: int | None) -> None:
        self.n, self.s, self.rank = n, s, rank
        self._shared: dict[str, list[NDArray[np.float32]]] = {}

    def dimension(self, atom: str) -> int:
        return self.s if atom == "s" else self.n

    def knows(self, box: Box) -> bool:
        return False

    def shapes(self, box: Box) -> list[tuple[int, ...]]:
        """The shape of the dense tensor, or of each wire's factor."""
        sizes = tuple(self.dimension(atom) for atom in box.outputs + box.inputs)
        if len(sizes) <= (1 if self.rank else DENSE_ORDER):
            return [sizes]
        return [(self.rank or sizes[0], size) for size in sizes]

    def parameters(self, boxes: Sequence[Box]) -> list[dict[str, NDArray]]:
        halves = self.shared_parameters(boxes[0]).values()
        # A view is an array of the word's own that takes no memory.
        return [{f"factor/{place}": half.view() for place, half in enumerate(halves)} for _ in boxes]

    def shared_parameters(self, box: Box) -> dict[str, NDArray]:
        kind = repr(box[2:])
        if kind not in self._shared:
            self._shared[kind] = [array / np.float32(2) for array in self._neutral(box)]
        return {f"{kind}/{place}": half for place, half in enumerate(self._shared[kind])}

    def names(self, box: Box) -> list[str]:
        """For each factor, the name of its shared half and then of the word's own.

        A seed draws their noise in this order, and version 1 of the stored format lists them in it.
        """
        shared = enumerate(self.shared_parameters(box))
        return [each for place, name in shared for each in (name, f"factor/{place}")]

    def assemble(self, box: Box, arrays: Mapping[str, NDArray]) -> Operand:
        halves = [arrays[name] for name in self.names(box)]
        parts = tuple(map(Sum, zip(halves[::2], halves[1::2], strict=True)))
        wires = tuple(range(len(box.outputs) + len(box.inputs)))
        return parts[0] if len(parts) == 1 else Network(parts, tuple((len(wires), at) for at in wires), wires)

    def cast(self, source: str, target: str) -> Operand:
        rows, columns = self.dimension(target), self.dimension(source)
        return super().cast(source, target) if rows == columns else _folding(rows, columns)

    def embedding(self, diagram: Diagram) -> Network:
        """Any phrase is cast into S, so that one batch, and one classifier, serves clauses and nouns."""
        meaning, atoms = self.interpret(diagram), [diagram.space(wire.atom) for wire in diagram.type]
        if len(diagram.words) > _FLOAT32_WORDS:
            axes = tuple(range(len(atoms)))
            meaning = Network((meaning, _WIDENING), (axes, ()), axes)
        if len(atoms) != 1 or self.dimension(atoms[0]) == self.s:
            return meaning
        return Network((self._word_store.function("cast", "s", atoms[0], 2), meaning), ((0, 1), (1,)), (0,))

    def _neutral(self, box: Box) -> list[NDArray[np.float32]]:
        sizes, shapes = [self.dimension(atom) for atom in box.outputs + box.inputs], self.shapes(box)
        rank = shapes[0][0]
        factors = [_folding(sizes[0], rank).T.copy(), *(_folding(rank, size) for size in sizes[1:])]
        if len(shapes) > 1:
            return factors
        rows = reduce(
            lambda a, b: (a[:, :, None] * b[:, None]).reshape(rank, -1), factors[1:], _folding(rank, 1)
        )
        return [rows.reshape(sizes)]


def _folding(rows: int, columns: int) -> NDArray[np.float32]:
    """The identity, wrapped round to fit any shape, and scaled to send ones to ones."""
    period = min(rows, columns)
    meets = np.equal.outer(np.arange(rows) % period, np.arange(columns) % period)
    return (meets / meets.sum(axis=1, keepdims=True)).astype(np.float32)
