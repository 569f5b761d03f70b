"""What a circuit means, where its wires are joined by ⊗ and where they are joined by ⊕."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from contraction import MemoryLimitError, Network, Program
from contraction.network import Array
from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.texts.circuit import Box, Circuit, Frame, Gate, touched

Names = Iterable[int | str] | int | str | None


class Layer(NamedTuple):
    """One map on distinct wires. Layers with the same `key` and as many wires have the same tensor."""

    key: str
    wires: tuple[int, ...]


def layers(boxes: Iterable[Box]) -> Iterator[Layer]:
    """The boxes as plain gates. A frame is a layer on all of its wires before, between and after its holes.

    A wire that a gate has twice is one of its wires, so `like(Bob, Bob)` is the gate "like self" on Bob.
    """
    for box in boxes:
        wires = touched(box)
        key = " ".join([box.word, *box.roles])
        if isinstance(box, Gate) and wires:
            yield Layer(key + " self" * (len(wires) < len(box.wires)), wires)
        elif isinstance(box, Frame) and wires:
            yield Layer(f"{key} 0", wires)
            for number, hole in enumerate(box.holes, 1):
                yield from layers(hole)
                yield Layer(f"{key} {number}", wires)


@dataclass(frozen=True)
class _Semantics:
    dimension: int = 2
    states: Mapping[str, ArrayLike] = field(default_factory=dict, repr=False)
    gates: Mapping[str, ArrayLike] = field(default_factory=dict, repr=False)
    seed: int = 0

    def __post_init__(self) -> None:
        if not (isinstance(self.dimension, int) and self.dimension > 0):
            raise PregroupError(f"a wire's dimension must be a whole number above 0, not {self.dimension!r}")

    def _given(self, table: Mapping[str, ArrayLike], key: str, shape: tuple[int, ...]) -> Array | None:
        if key not in table:
            return None
        array = np.asarray(table[key], float)
        if array.shape != shape:
            raise PregroupError(f"the tensor of {key!r} must have the shape {shape}, not {array.shape}")
        return array

    def _generator(self, key: str, wires: int) -> np.random.Generator:
        return np.random.default_rng([self.seed % 2**64, zlib.crc32(ascii(key).encode()), wires])


def _kept(circuit: Circuit, wires: Names) -> list[int]:
    if wires is None:
        return list(range(len(circuit.wires)))
    return [*map(circuit.wire, [wires] if isinstance(wires, int | str) else wires)]


def _check_room(numbers: int, what: str, memory_limit: int) -> None:
    if 8 * numbers > memory_limit:
        raise MemoryLimitError(f"{what} would take more than the memory limit of {memory_limit:,} bytes")


class TensorProduct(_Semantics):
    """Wires joined by ⊗. A state is a distribution over `dimension` values, and a gate a stochastic map.

    `states` has vectors by noun, and `gates` tensors by word, with an axis for each wire out and then one for
    each wire in. The rest are random, from `seed`.

    >>> circuit = pregroup.parse_text("Ann sleeps. Bob snores.").circuit()
    >>> semantics = TensorProduct(states={"Ann": [1, 0]}, gates={"sleep": [[0, 0], [1, 1]]})
    >>> semantics.evaluate(circuit, "Ann")
    array([0., 1.])
    """

    def state(self, noun: str) -> Array:
        return self._stochastic(self.states, noun, 1, 0)

    def gate(self, key: str, wires: int) -> Array:
        return self._stochastic(self.gates, key, wires, wires)

    def _stochastic(self, table: Mapping[str, ArrayLike], key: str, outputs: int, inputs: int) -> Array:
        shape, summed = (self.dimension,) * (outputs + inputs), tuple(range(outputs))
        if (array := self._given(table, key, shape)) is None:
            # Peaked draws keep a long text from washing every state out.
            array = self._generator(key, inputs).exponential(size=shape) ** 3
            return array / array.sum(summed, keepdims=True)
        if not np.allclose(array.sum(summed), 1):
            raise PregroupError(f"the tensor of {key!r} must sum to 1 over its outputs, for every input")
        return array

    def compile(
        self, circuit: Circuit, wires: Names = None, memory_limit: int = limits.TENSOR_BYTES
    ) -> Program:
        """The program for the joint state of some wires, or of all. The others are summed out.

        Summing a gate's outputs gives 1, so only the past of those wires is contracted, with no error.
        """
        kept = _kept(circuit, wires)
        steps = list(layers(circuit.past(kept).boxes))
        if len(steps) > limits.PRODUCT_GATES:
            raise PregroupError(
                f"⊗ contracts {limits.PRODUCT_GATES:,} gates at most, and these wires need {len(steps):,}"
            )
        _check_room(self.dimension ** len(kept), f"the joint state of {len(kept):,} wires", memory_limit)
        shapes = {(key, len(own)): (self.dimension,) * (2 * len(own)) for key, own in steps}
        size = sum(self.dimension ** len(shape) for shape in shapes.values())
        _check_room(size, f"gates on up to {max((n for _, n in shapes), default=0)} wires", memory_limit)
        if 8 * size > memory_limit // 100:
            # Large gates are made only once a plan from their shapes is known to fit.
            blanks = {key: np.broadcast_to(0.5, shape) for key, shape in shapes.items()}
            Program(self._network(circuit, kept, steps, blanks), memory_limit)
        gates = {key: self.gate(*key) for key in shapes}
        return Program(self._network(circuit, kept, steps, gates), memory_limit)

    def evaluate(
        self, circuit: Circuit, wires: Names = None, memory_limit: int = limits.TENSOR_BYTES
    ) -> Array:
        """The joint state of some wires, with an axis for each."""
        return self.compile(circuit, wires, memory_limit).evaluate()

    def _network(
        self, circuit: Circuit, kept: list[int], steps: list[Layer], gates: Mapping[tuple[str, int], Array]
    ) -> Network:
        used = dict.fromkeys([*kept, *(wire for step in steps for wire in step.wires)])
        if not used:
            raise PregroupError("there is no wire to give the state of")
        ends = {wire: index for index, wire in enumerate(used)}
        parts = [(self.state(circuit.wires[wire]), (ends[wire],), circuit.labels[wire]) for wire in used]
        indices: list[tuple[int, ...]] = [axes for _, axes, _ in parts]
        operands, names, fresh = [part[0] for part in parts], [part[2] for part in parts], len(used)
        for key, wires in steps:
            outputs = range(fresh, fresh := fresh + len(wires))
            operands.append(gates[key, len(wires)])
            indices.append((*outputs, *(ends[wire] for wire in wires)))
            names.append(key)
            ends.update(zip(wires, outputs, strict=True))
        return Network(tuple(operands), tuple(indices), tuple(ends[wire] for wire in kept), tuple(names))


@dataclass(frozen=True)
class DirectSum(_Semantics):
    """Wires joined by ⊕. A state is a vector, and a gate a matrix on its wires' vectors laid end to end.

    `states` has vectors by noun, and `gates` matrices by word. The rest are random, from `seed`. With an
    `activation`, such as `numpy.tanh`, the gates are neural.

    >>> circuit = pregroup.parse_text("Ann follows Bob.").circuit()
    >>> DirectSum(1, states={"Ann": [1], "Bob": [5]}, gates={"follow": [[0, 1], [0, 1]]}).evaluate(circuit)
    array([[5.],
           [5.]])
    """

    activation: Callable[[Array], Array] | None = None

    def state(self, noun: str) -> Array:
        given = self._given(self.states, noun, (self.dimension,))
        return self._generator(noun, 0).normal(size=self.dimension) if given is None else given

    def gate(self, key: str, wires: int) -> Array:
        size = wires * self.dimension
        if (given := self._given(self.gates, key, (size, size))) is not None:
            return given
        # An orthogonal matrix keeps a long text from growing or shrinking the states.
        return np.linalg.qr(self._generator(key, wires).normal(size=(size, size))).Q

    def evaluate(
        self, circuit: Circuit, wires: Names = None, memory_limit: int = limits.TENSOR_BYTES
    ) -> Array:
        """The last state of some wires, or of all, with a row for each."""
        kept = _kept(circuit, wires)
        steps = list(layers(circuit.boxes if wires is None else circuit.past(kept).boxes))
        keys = {(key, len(own)) for key, own in steps}
        size = sum((count * self.dimension) ** 2 for _, count in keys) + len(circuit.wires) * self.dimension
        _check_room(size, f"{len(keys):,} gates on wires of dimension {self.dimension:,}", memory_limit)
        gates = {key: self.gate(*key) for key in keys}
        states = np.array([*map(self.state, circuit.wires)]).reshape(-1, self.dimension)
        programs: dict[int, Program] = {}
        for key, own in steps:
            arrays = gates[key, len(own)], states[list(own)].ravel()
            if len(own) not in programs:
                programs[len(own)] = Program(Network(arrays, ((0, 1), (1,)), (0,)), memory_limit)
            result = programs[len(own)].evaluate(arrays)
            states[list(own)] = (self.activation(result) if self.activation else result).reshape(len(own), -1)
        return states[kept]
