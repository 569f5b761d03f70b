"""Random networks, and their values by plain einsum."""

import numpy as np
import pytest

from contraction import Network, Sum, spider


def dense(operand, shape):
    """The oracle: builds every operand whole, and contracts with one call of numpy.einsum."""
    if isinstance(operand, Sum):
        return sum(dense(term, shape) for term in operand.terms)
    if not isinstance(operand, Network):
        return np.asarray(operand, np.float64)
    sizes = dict(operand.sizes)
    number = {index: position for position, index in enumerate(sizes)}
    arguments = [np.ones(()), []]
    for inner, axes in zip(operand.operands, operand.indices, strict=True):
        arguments += [dense(inner, [sizes[index] for index in axes]), [number[index] for index in axes]]
    for index, size in sizes.items():
        arguments += [np.ones(size), [number[index]]]
    output = list(range(len(sizes), len(sizes) + len(shape)))
    for index, fresh in zip(operand.output, output, strict=True):
        arguments += [np.eye(sizes[index]), [number[index], fresh]]
    return np.einsum(*arguments, output, optimize=("greedy", 10**7))


class Networks:
    """Makes networks that state all their sizes, so the oracle need infer none."""

    def __init__(self, seed, dtype=np.float64, sizes=(1, 2, 3, 4), sums=True):
        self.random, self.dtype, self.sizes, self.sums = np.random.default_rng(seed), dtype, sizes, sums

    def size(self):
        return int(self.random.choice(self.sizes))

    def array(self, shape):
        return np.asarray(self.random.normal(size=shape) / np.sqrt(np.prod(shape[1:])), self.dtype)

    def operand(self, shape, depth):
        choice = self.random.random()
        if depth == 0 or choice < 0.5:
            return self.array(shape)
        if choice < 0.75 and self.sums:
            return Sum(tuple(self.operand(shape, depth - 1) for _ in range(self.random.integers(1, 4))))
        return self.tangle(shape, depth - 1, most=3)

    def tangle(self, shape, depth=2, most=6):
        """Anything goes: traces, hyper indices, repeated outputs, and indices that meet no array."""
        sizes, output = [], []
        for size in shape:
            if size in sizes and self.random.random() < 0.3:
                output.append(sizes.index(size))
            else:
                output.append(len(sizes))
                sizes.append(size)
        sizes += [self.size() for _ in range(self.random.integers(0, most))]
        indices = tuple(
            tuple(self.random.integers(0, len(sizes), self.random.integers(0, 4)).tolist()) if sizes else ()
            for _ in range(self.random.integers(0, most + 1))
        )
        operands = tuple(self.operand(tuple(sizes[index] for index in axes), depth) for axes in indices)
        return Network(operands, indices, tuple(output), sizes=tuple(enumerate(sizes)))

    def tree(self, size, words, cycles=0, depth=2):
        """Shaped like a sentence: every index has two ends. Each extra edge closes a cycle."""
        sizes, indices = [size], [[0]]
        for word in range(1, words + cycles):
            roomy = [axes for axes in indices if len(axes) < 4]
            if word < words:
                indices.append([])
                ends = [roomy[self.random.integers(len(roomy))], indices[-1]]
            else:
                ends = [roomy[k] for k in self.random.permutation(len(roomy))[:2]] if len(roomy) > 1 else []
            for axes in ends:
                axes.insert(self.random.integers(len(axes) + 1), len(sizes))
            sizes += [self.size()] if ends else []
        operands = tuple(self.operand(tuple(sizes[index] for index in axes), depth) for axes in indices)
        return Network(operands, tuple(map(tuple, indices)), (0,), sizes=tuple(enumerate(sizes)))

    def wired(self, size, outputs, words):
        """Ends paired at random, so with loops and separate parts. Some words pass wires on or copy them."""
        orders = self.random.integers(1, 5, words).tolist()
        orders += [1] * ((sum(orders) + outputs) % 2)
        wires = iter((self.random.permutation(sum(orders) + outputs) // 2).tolist())
        indices = tuple(tuple(next(wires) for _ in range(order)) for order in orders)
        operands = [self.operand((size,) * order, self.random.integers(3)) for order in orders]
        for word, order in enumerate(orders):
            if order > 1 and self.random.random() < 0.3:
                passed = (order, order, *range(order - 2))
                inner = self.array((size,) * (order - 2))
                sizes = tuple((index, size) for index in set(passed))
                operands[word] = (
                    Network((inner,), (passed[2:],), passed, sizes=sizes) if order > 2 else spider(2, size)
                )
        sizes = tuple((wire, size) for wire in range((sum(orders) + outputs) // 2))
        return Network(tuple(operands), indices, tuple(wires), sizes=sizes)

    @staticmethod
    def value(network):
        sizes = dict(network.sizes)
        return dense(network, [sizes[index] for index in network.output])


@pytest.fixture
def networks():
    return Networks
