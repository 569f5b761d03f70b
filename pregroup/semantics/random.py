"""Random dense word tensors, for experiments with grammars and for benchmarks."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Mapping
from functools import cache
from numbers import Integral

import numpy as np
from numpy.typing import NDArray

from contraction import MemoryLimitError, Network, Operand, Program
from pregroup.errors import PregroupError
from pregroup.grammar.diagram import Diagram
from pregroup.semantics.model import Box, Model, box_of

DENSE_ORDER = 4
# Below this many words the tensors' scale alone keeps a sentence far inside float32.
LONG_SENTENCE = 100
SAFE_LOG_NORM = 20


class RandomModel(Model):
    """A word's tensor depends only on the seed, its lemma, and its wires' spaces and roles."""

    def __init__(
        self, dimensions: Mapping[str, int], seed: int, dtype: type = np.float32, gain: float = 1.0
    ) -> None:
        for atom, size in dimensions.items():
            if not isinstance(size, Integral) or size < 1:
                raise PregroupError(f"the dimension of {atom} must be a whole number from 1, not {size!r}")
        self._dimensions = {atom: int(size) for atom, size in dimensions.items()}
        self._seed, self._dtype, self._gain = seed, dtype, gain
        self._largest_word_bytes = 4 * max(self._dimensions.values()) ** DENSE_ORDER

    def __repr__(self) -> str:
        sizes = ", ".join(f"{atom}={size}" for atom, size in self._dimensions.items())
        return f"Model.random({sizes}, seed={self._seed})"

    def dimension(self, atom: str) -> int:
        """An atom that was given no dimension has n's."""
        return self._dimensions.get(atom) or self._dimensions["n"]

    def word(self, box: Box) -> Operand:
        name = repr((self._seed, box.lemma, box.outputs, box.inputs, box.roles))
        generator = np.random.default_rng(
            int.from_bytes(hashlib.blake2b(name.encode(), digest_size=16).digest())
        )
        shapes = self._shapes(box)
        gain = self._gain ** (1 / len(shapes))
        cores = [self._tensor(generator, shape, gain) for shape in shapes]
        if len(cores) == 1:
            return cores[0]
        order = len(cores) + 2
        bonds = (0, *range(order, 2 * order - 3), order - 1)
        indices = tuple((bonds[k], k + 1, bonds[k + 1]) for k in range(len(cores)))
        return Network(tuple(cores), indices, tuple(range(order)))

    def cast(self, source: str, target: str) -> Operand:
        return self.word(Box("", "", (target,), (source,), ("cast",)))

    def admit(self, diagram: Diagram, memory_limit: int) -> None:
        if self._largest_word_bytes * len(diagram.words) <= memory_limit:
            return
        total, seen = 0, set()
        for word in diagram.words:
            box = box_of(word, diagram.spaces)
            if box is None or box in seen:
                continue
            seen.add(box)
            shapes = self._shapes(box)
            total += sum(4 * math.prod(shape) for shape in shapes)
            if total > memory_limit:
                raise MemoryLimitError(
                    f"the tensor of {word.text!r}, of shape {max(shapes, key=math.prod)}, brings the "
                    f"sentence to {total:,} bytes, past the memory limit of {memory_limit:,}"
                )

    def interpret(self, diagram: Diagram) -> Network:
        """In a very long sentence all words share a gain, if without it the result would leave float32."""
        if len(diagram.words) >= LONG_SENTENCE:
            exact = Model.interpret(RandomModel(self._dimensions, self._seed, np.float64), diagram)
            log_norm = math.log(np.abs(Program(exact).evaluate()).max() or 1.0)
            if SAFE_LOG_NORM < abs(log_norm) < math.inf:
                words = sum(box_of(word) is not None for word in diagram.words)
                balanced = RandomModel(self._dimensions, self._seed, gain=math.exp(-log_norm / words))
                return Model.interpret(balanced, diagram)
        return super().interpret(diagram)

    def _shapes(self, box: Box) -> list[tuple[int, ...]]:
        """One dense shape or, above DENSE_ORDER, the cores of a tensor train."""
        shape = tuple([self.dimension(atom) for atom in box.outputs + box.inputs])
        if len(shape) <= DENSE_ORDER:
            return [shape]
        bond = shape[0]
        return [*((bond, size, bond) for size in shape[1:-2]), (bond, *shape[-2:])]

    def _tensor(self, generator: np.random.Generator, shape: tuple[int, ...], gain: float) -> NDArray:
        """Uniform entries, scaled so that inputs with entries of about 1 give such an output."""
        tensor = generator.random(shape, dtype=np.float32)
        tensor -= np.float32(0.5)
        tensor *= np.float32(gain * math.sqrt(12 / math.prod(shape[1:])) * _drift(shape[0] if shape else 1))
        return tensor.astype(self._dtype, copy=False)


@cache
def _drift(size: int) -> float:
    """The factor that makes the mean logarithm of a random map's stretch zero, not its mean square one."""
    return math.exp(1 / (2 * size) + 1 / (6 * size**2))
