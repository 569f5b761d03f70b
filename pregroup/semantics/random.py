"""Random dense word tensors, for experiments with grammars and for benchmarks."""

from __future__ import annotations

import hashlib
import math
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np

from contraction import MemoryLimitError, Network, Operand
from contraction.errors import blamed
from contraction.network import Array
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.block import Diagrams
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.balance import LONG_SENTENCE, balancing_gain, widened
from pregroup.semantics.model import Box, Model, box_of, transient
from pregroup.semantics.tables import Tables

DENSE_ORDER = 4

_Core: TypeAlias = tuple[tuple[int, ...], int, Any]  # its shape, size and scale

_STREAM_LOCK = threading.Lock()
_STREAM: Any = np.random.PCG64(0)
_INCREMENT = 0x5851F42D4C957F2D14057B7EF767814F
_STATE: Any = {"bit_generator": "PCG64", "has_uint32": 0, "uinteger": 0, "state": {"inc": _INCREMENT}}
# Words are made together only while that many of the largest would fit in this.
_BYTES_AT_ONCE = 2**25
_SLAB_BYTES, _LINE = 2**23, 64


class RandomModel(Model):
    """A word's tensor depends only on the seed, its lemma, and its wires' spaces and roles."""

    plain_words = LONG_SENTENCE - 1

    def __init__(
        self, dimensions: Mapping[str, int], seed: int, dtype: type = np.float32, gain: float = 1.0
    ) -> None:
        for atom, size in dimensions.items():
            if not isinstance(size, Integral) or size < 1:
                raise PregroupError(f"the dimension of {atom} must be a whole number from 1, not {size!r}")
        if not isinstance(seed, int | np.integer):
            raise PregroupError(f"the seed must be a whole number, not {seed!r}")
        self._dimensions = {atom: int(size) for atom, size in dimensions.items()}
        self._seed, self._dtype, self._gain = int(seed), dtype, gain
        self._largest_word_bytes = 4 * max(self._dimensions.values()) ** DENSE_ORDER
        self.words_at_once = max(_BYTES_AT_ONCE // self._largest_word_bytes, 1)

    def __repr__(self) -> str:
        sizes = ", ".join(f"{atom}={size}" for atom, size in self._dimensions.items())
        return f"Model.random({sizes}, seed={self._seed})"

    def stored_settings(self) -> dict[str, Any]:
        return {"random": {"dimensions": self._dimensions, "seed": self._seed}}

    def dimension(self, atom: str) -> int:
        """An atom that was given no dimension has n's."""
        return self._dimensions.get(atom) or self._dimensions["n"]

    def parameters(self, boxes: Sequence[Box]) -> Tables:
        seed, layout = self._layout(*boxes[0][2:])
        tables = {
            name: self._slab.cut((len(boxes), *shape), scale.dtype)
            for name, (shape, _, scale) in layout.items()
        }
        draws = [
            (tables[name].reshape(len(boxes), -1), size, scale) for name, (_, size, scale) in layout.items()
        ]
        with _STREAM_LOCK:
            for row, box in enumerate(boxes):
                digest = hashlib.blake2b(seed + box.lemma.encode(errors="replace"), digest_size=16).digest()
                # Setting the state costs a fraction of making a generator, which takes as long as a tensor.
                _STATE["state"]["state"] = int.from_bytes(digest)
                _STREAM.state = _STATE
                for table, size, scale in draws:
                    np.multiply(
                        np.ndarray(size, np.int16, _STREAM.random_raw(size // 4 + 1)), scale, table[row]
                    )
        return Tables(len(boxes), **tables)

    def assemble(self, box: Box, arrays: Mapping[str, Array]) -> Operand:
        cores = [arrays[f"core/{place}"] for place in range(len(arrays))]
        if len(cores) == 1:
            return cores[0]
        order = len(cores) + 2
        bonds = (0, *range(order, 2 * order - 3), order - 1)
        indices = tuple((bonds[k], k + 1, bonds[k + 1]) for k in range(len(cores)))
        return Network(tuple(cores), indices, tuple(range(order)))

    def cast(self, source: str, target: str) -> Operand:
        return self.word(Box("", "", (target,), (source,), ("cast",)))

    def admit(self, diagrams: Diagrams, memory_limit: int) -> None:
        for row in (diagrams.lengths > memory_limit // self._largest_word_bytes).nonzero()[0].tolist():
            try:
                self._admit(diagrams[row], memory_limit)
            except MemoryLimitError as error:
                raise blamed(error, row) from None

    def _admit(self, diagram: Diagram, memory_limit: int) -> None:
        total, seen = 0, set()
        for word in diagram.words:
            box = box_of(word, diagram.spaces)
            if box is None or box in seen:
                continue
            seen.add(box)
            shapes = self._shapes(box.outputs + box.inputs)
            total += sum(4 * math.prod(shape) for shape in shapes)
            if total > memory_limit:
                raise MemoryLimitError(
                    f"the tensor of {word.text!r}, of shape {max(shapes, key=math.prod)}, brings the "
                    f"sentence to {total:,} bytes, past the memory limit of {memory_limit:,}"
                )

    def interpret(self, diagram: Diagram) -> Network:
        """In a very long sentence all words share a gain, if without it the result would leave float32."""
        if len(diagram.words) < LONG_SENTENCE:
            return super().interpret(diagram)
        if self.is_weighted:
            return widened(super().interpret(diagram))
        at = partial(RandomModel, self._dimensions, self._seed)
        words = sum(box_of(word) is not None for word in diagram.words)
        gain = balancing_gain(lambda trial: Model.interpret(at(np.float64, trial), diagram), words or 1)
        return Model.interpret(self if gain == 1 else at(gain=gain), diagram)

    def _shapes(self, atoms: tuple[str, ...]) -> list[tuple[int, ...]]:
        """One dense shape or, above DENSE_ORDER, the cores of a tensor train."""
        shape = tuple([self.dimension(atom) for atom in atoms])
        if len(shape) <= DENSE_ORDER:
            return [shape]
        bond = shape[0]
        return [*((bond, size, bond) for size in shape[1:-2]), (bond, *shape[-2:])]

    @transient
    def _slab(self) -> _Slab:
        return _Slab()

    @transient
    def _layout(self) -> Callable[..., tuple[bytes, dict[str, _Core]]]:
        return lru_cache(1_000)(self._make_layout)

    def _make_layout(
        self, outputs: tuple[str, ...], inputs: tuple[str, ...], roles: tuple[str, ...]
    ) -> tuple[bytes, dict[str, _Core]]:
        """The part of a word's seed that is not its lemma, and its cores."""
        shapes = self._shapes(outputs + inputs)
        gain = self._gain ** (1 / len(shapes))
        cores = {
            f"core/{place}": (shape, math.prod(shape), self._dtype(gain * _scale(shape)))
            for place, shape in enumerate(shapes)
        }
        return repr((self._seed, outputs, inputs, roles)).encode(), cores


class _Slab:
    """Cuts tensors from large buffers. Those get huge pages, which are far quicker to touch and to read."""

    def __init__(self) -> None:
        self._free = np.empty(0, np.uint8)
        self._next = 2**16

    def cut(self, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
        size = math.prod(shape) * dtype.itemsize
        if size > len(self._free):
            buffer = np.empty(max(size, self._next) + _LINE, np.uint8)
            self._free, self._next = buffer[-buffer.ctypes.data % _LINE :], min(8 * self._next, _SLAB_BYTES)
        core = np.ndarray(shape, dtype, self._free)
        self._free = self._free[size + -size % _LINE :]
        return core


def _scale(shape: tuple[int, ...]) -> float:
    """What takes uniform 16-bit integers to entries that keep an input of size 1 at about that size."""
    outputs = shape[0] if shape else 1
    # With this the mean logarithm of the stretch is zero, which matters more in a chain than its mean square.
    drift = math.exp(1 / (2 * outputs) + 1 / (6 * outputs**2))
    return drift * math.sqrt(3 / math.prod(shape[1:])) / 2**15
