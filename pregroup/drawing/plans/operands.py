"""A model's network, read against its diagram: which operand is which word, and which index which wire."""

from __future__ import annotations

from collections import defaultdict
from itertools import chain, count
from typing import NamedTuple

from contraction import Network, Operand, Sum
from contraction.network import Indices, Shape
from pregroup.grammar import Diagram
from pregroup.semantics.wordwise import is_wordwise


class Leaf(NamedTuple):
    """A word's operand, or one that the model adds, such as the map that reads the meaning out."""

    name: str
    operand: Operand
    indices: Indices
    word: int | None


class Branch(NamedTuple):
    """The product of its parts, or their sum. A part that is a number is that leaf."""

    is_sum: bool
    parts: list[Branch | int]
    indices: Indices


class Identity(NamedTuple):
    """The tensor that is 1 where its indices agree."""

    indices: Indices


class Formula(NamedTuple):
    """The inside of a leaf: a product or a sum. A part that is a number is that array."""

    is_sum: bool
    parts: list[Formula | Identity | int]


class Operands:
    """The network down to its named operands, and then each of those down to its arrays.

    Indices are numbered as they are met, so those between words come before those inside them.
    """

    def __init__(self, source: Operand, diagram: Diagram | None) -> None:
        self._diagram = diagram
        self._unmatched = [
            (word.text, number)
            for number, word in enumerate(diagram.words if diagram else ())
            if any(node.kind == "word" for node in word.wiring.nodes)
        ]
        self.leaves: list[Leaf] = []
        #: The indices of each wire that the model uses. A model may contract the diagram more than once.
        self.wires: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self._numbers: dict[object, int] = defaultdict(count().__next__)
        self._sizes: dict[int, int] = {}
        self._equal: dict[int, list[int]] = defaultdict(list)
        if not isinstance(source, Network) or len(set(source.output)) < len(source.output):
            axes = tuple(range(_order(source)))
            source = Network((source,), (axes,), axes)
        self.root = self._product(source, {label: object() for label in source.output})
        #: Each array, in the program's order, with its leaf and its indices.
        self.arrays: list[tuple[int, Indices]] = []
        #: The leaf that each other index lies inside.
        self.inside: dict[int, int] = {}
        self.formulas = [
            self._open(leaf.operand, leaf.indices, number) for number, leaf in enumerate(self.leaves)
        ]
        self._spread_sizes()

    def shape(self, indices: Indices) -> Shape:
        return tuple(self._sizes[index] for index in indices)

    @property
    def is_bag(self) -> bool:
        """Whether the model only mixes vectors, and so has no use for the wires."""
        return not self.wires and all(len(leaf.indices) == 1 for leaf in self.leaves)

    def fresh(self, leaf: int) -> int:
        """One more index inside a leaf."""
        self.inside[index := self._numbers[object()]] = leaf
        return index

    def _product(self, network: Network, outer: dict[int, object]) -> Branch:
        keys = defaultdict(object, outer)
        words, wires = self._words_in(network), count()
        parts: list[Branch | int] = []
        for place, (operand, labels) in enumerate(zip(network.operands, network.indices, strict=True)):
            name, word = network.names[place] if place < len(network.names) else "", words.get(place)
            parts.append(self._part(operand, [keys[label] for label in labels], name, word))
            wires = count() if word == 0 else wires
            for label in labels if word is not None else ():
                self.wires[next(wires)].append((len(self.leaves) - 1, self._numbers[keys[label]]))
        self._sizes.update({self._numbers[keys[label]]: size for label, size in network.sizes})
        return Branch(False, parts, tuple(self._numbers[keys[label]] for label in network.output))

    def _words_in(self, network: Network) -> dict[int, int]:
        """The word at each place, if the words come first. A doubled model has them again, starred."""
        if not (self._diagram and is_wordwise(network, self._diagram)):
            return {}
        size, names = len(self._diagram.words), network.names
        starred = tuple(f"{name}*" for name in names[:size])
        starts = [0, *(at for at in range(size, len(names)) if names[at : at + size] == starred)]
        return {start + word: word for start in starts for word in range(size)}

    def _part(self, operand: Operand, keys: list[object], name: str, word: int | None) -> Branch | int:
        if not name and _has_names(operand):
            if isinstance(operand, Sum):
                terms = [self._part(term, keys, "", None) for term in operand.terms]
                return Branch(True, terms, tuple(self._numbers[key] for key in keys))
            if isinstance(operand, Network) and len(set(operand.output)) == len(keys):
                return self._product(operand, dict(zip(operand.output, keys, strict=True)))
        if word is None:
            # A bag of vectors names its words, and leaves the function words out.
            match = next((entry for entry in self._unmatched if entry[0] == name), None)
            if match and not self.wires:
                self._unmatched.remove(match)
                word = match[1]
        indices = tuple(self._numbers[key] for key in keys)
        self.leaves.append(Leaf(name or f"operand {len(self.leaves) + 1}", operand, indices, word))
        return len(self.leaves) - 1

    def _open(self, operand: Operand, indices: Indices, leaf: int) -> Formula | int:
        if isinstance(operand, Sum):
            return Formula(True, [self._open(term, indices, leaf) for term in operand.terms])
        if not isinstance(operand, Network):
            self.arrays.append((leaf, indices))
            self._sizes.update(zip(indices, operand.shape, strict=True))
            return len(self.arrays) - 1
        joined: dict[int, list[int]] = defaultdict(list)
        for label, index in zip(operand.output, indices, strict=True):
            joined[label].append(index)
        parts: list[Formula | Identity | int] = [
            Identity(tuple(same)) for same in joined.values() if same[1:]
        ]
        for same in joined.values():
            for index in same:
                self._equal[index] += same
        own = {label: same[0] for label, same in joined.items()}
        for label in chain(*operand.indices):
            if label not in own:
                own[label] = self.fresh(leaf)
        self._sizes.update({own[label]: size for label, size in operand.sizes if label in own})
        for inner, labels in zip(operand.operands, operand.indices, strict=True):
            parts.append(self._open(inner, tuple(own[label] for label in labels), leaf))
        return Formula(False, parts)

    def _spread_sizes(self) -> None:
        known = list(self._sizes)
        for index in known:
            for other in self._equal[index]:
                if other not in self._sizes:
                    self._sizes[other] = self._sizes[index]
                    known.append(other)


def _has_names(operand: Operand) -> bool:
    if isinstance(operand, Network):
        return any(operand.names) or any(map(_has_names, operand.operands))
    return isinstance(operand, Sum) and any(map(_has_names, operand.terms))


def _order(operand: Operand) -> int:
    if isinstance(operand, Sum):
        return _order(operand.terms[0])
    return len(operand.output if isinstance(operand, Network) else operand.shape)
