"""The doubled (CPM) form of any model, in which a word may be a mixture of others."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, product
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from contraction import Network, Operand, Sum
from contraction.conjugation import conjugate
from contraction.network import Indices
from contraction.planning.form import describe
from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.block import Diagrams
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.balance import widened
from pregroup.semantics.model import Box, Model, box_of

Mixtures: TypeAlias = Mapping[str, Mapping[str, float] | Iterable[str]]
_Meaning: TypeAlias = Callable[[Diagram], Network]

# So many readings cost less one by one, as vectors, than matrices do on the wires of a wide model.
_FEW_READINGS = 32


class _Group(NamedTuple):
    """The places of some mixed words, and of the network's operands that depend on them."""

    words: frozenset[int]
    operands: frozenset[int]


class Doubled(Model):
    """Each wire of `model` twice over, so that a phrase's meaning is a density matrix, in double precision.

    A word is |w⟩⟨w|. One of the lemmas in `mixtures` is Σ pₖ |wₖ⟩⟨wₖ| over the lemmas that it is given, with
    equal shares or by their weights.

    >>> pregroup.embed("pet", Doubled(Model.random(n=4), {"pet": {"cat": 2, "dog": 1}})).shape
    (4, 4)
    """

    def __init__(self, model: Model, mixtures: Mixtures | None = None) -> None:
        if not isinstance(model, Model):
            raise PregroupError(f"Doubled takes a model, not {type(model).__name__}")
        self.model, self.batch_size = model, model.batch_size
        given = {word.lower(): _shares(word, parts) for word, parts in (mixtures or {}).items()}
        #: For each mixed lemma, the shares of the model's own words in it.
        self.mixtures: dict[str, dict[str, float]] = {}
        for word in given:
            self._resolve(given, (word,))

    def __repr__(self) -> str:
        return f"<Doubled {self.model!r}, with {len(self.mixtures):,} mixed words>"

    def parse_options(self, **given: Any) -> dict[str, Any]:
        return self.model.parse_options(**given)

    def dimension(self, atom: str) -> int:
        return self.model.dimension(atom)

    def knows(self, box: Box) -> bool:
        parts = self.mixtures.get(box.lemma, (box.lemma,))
        return all(self.model.knows(box._replace(lemma=part)) for part in parts)

    def admit(self, diagrams: Diagrams, memory_limit: int) -> None:
        self.model.admit(diagrams, memory_limit)

    def interpret(self, diagram: Diagram) -> Network:
        """The axes of the model's own meaning, and then those of its conjugate."""
        return widened(self._doubled(diagram, self.model.interpret))

    def embedding(self, diagram: Diagram) -> Network:
        return widened(self._doubled(diagram, self.model.embedding))

    def _resolve(self, given: Mapping[str, dict[str, float]], path: tuple[str, ...]) -> dict[str, float]:
        """A part that is a mixture stands for its own parts. In its own mixture a word is the model's."""
        word = path[-1]
        if word in path[:-1]:
            raise PregroupError(f"the mixtures run in a circle: {' > '.join(path)}")
        if word not in self.mixtures:
            shares: dict[str, float] = {}
            for part, share in given[word].items():
                is_mixed = part in given and part != word
                for leaf, own in (self._resolve(given, (*path, part)) if is_mixed else {part: 1.0}).items():
                    shares[leaf] = shares.get(leaf, 0) + share * own
            self.mixtures[word] = shares
        return self.mixtures[word]

    def _doubled(self, diagram: Diagram, meaning: _Meaning) -> Network:
        """Only the operands that a mixed word changes are summed over, so mixed words' costs add up."""
        senses = {
            place: self.mixtures[word.lemma]
            for place, word in enumerate(diagram.words)
            if word.lemma in self.mixtures and box_of(word, diagram.spaces)
        }
        first = {place: next(iter(own)) for place, own in senses.items()}

        def reading(chosen: Mapping[int, str]) -> Network:
            return meaning(_with_lemmas(diagram, first | dict(chosen)))

        network = reading({})
        changes = {
            place: [_changed(network, reading({place: lemma})) for lemma in list(own)[1:]]
            for place, own in senses.items()
        }
        is_few = len(network.operands) > 1 and 1 < math.prod(map(len, senses.values())) <= _FEW_READINGS
        if is_few or not network.operands or None in chain(*changes.values()):
            # Each reading of the sentence becomes one operand, as it must if they differ in structure.
            return self._doubled(diagram, lambda each: _as_operand(meaning(each)))
        groups = _groups({place: frozenset().union(*filter(None, own)) for place, own in changes.items()})
        mixed = frozenset().union(*[group.operands for group in groups])
        shift = 1 + max(chain(network.output, *network.indices, [index for index, _ in network.sizes], [0]))
        pure = [place for place in range(len(network.operands)) if place not in mixed]
        operands, indices, names = _twice(network, pure, shift)
        for group in groups:
            places, words = sorted(group.operands), sorted(group.words)
            text = ", ".join(diagram.words[place].text for place in words)
            if (count := math.prod([len(senses[place]) for place in words])) > limits.MIXED_READINGS:
                raise PregroupError(
                    f"this model must sum over {count:,} readings of {text[:80]!r} together,"
                    f" and the limit is {limits.MIXED_READINGS:,}"
                )
            ends = _ends(network, places)
            ends += tuple(index + shift for index in ends)
            terms = []
            for choice in product(*[senses[place].items() for place in words]):
                chosen = reading({place: lemma for place, (lemma, _) in zip(words, choice, strict=True)})
                own, joined, _ = _twice(chosen, places, shift)
                share = np.array(math.prod([share for _, share in choice]))
                terms.append(Network((*own, share), (*joined, ()), ends))
            operands.append(Sum(tuple(terms)))
            indices.append(ends)
            names.append(text)
        output = (*network.output, *[index + shift for index in network.output])
        sizes = (*network.sizes, *[(index + shift, size) for index, size in network.sizes])
        return Network(tuple(operands), tuple(indices), output, tuple(names), sizes)


def _shares(word: str, parts: Mapping[str, float] | Iterable[str]) -> dict[str, float]:
    pairs = parts.items() if isinstance(parts, Mapping) else [(part, 1.0) for part in parts]
    is_sound = all(
        isinstance(part, str) and isinstance(weight, Real) and 0 <= float(weight) < math.inf
        for part, weight in pairs
    )
    if isinstance(parts, str) or not is_sound or not (total := sum([weight for _, weight in pairs])):
        raise PregroupError(
            f"the mixture of {word!r} should be a list of words, or words with weights of 0 or more"
            f" that are not all 0: it is {parts!r}"
        )
    shares: dict[str, float] = {}
    for part, weight in pairs:
        shares[part.lower()] = shares.get(part.lower(), 0) + weight / total
    return {part: share for part, share in shares.items() if share}


def _with_lemmas(diagram: Diagram, lemmas: Mapping[int, str]) -> Diagram:
    words = [word._replace(lemma=lemmas.get(place, word.lemma)) for place, word in enumerate(diagram.words)]
    rest = diagram.cups, diagram.open, diagram.tree, diagram.spaces, diagram.grammar
    return Diagram.trusted(diagram.text, tuple(words), *rest)


def _as_operand(network: Network) -> Network:
    axes = tuple(range(len(network.output)))
    return Network((network,), (axes,), axes)


def _changed(one: Network, other: Network) -> frozenset[int] | None:
    """The places of the operands that differ, or None if the networks differ in more than that."""
    if (one.indices, one.output, one.sizes) != (other.indices, other.output, other.sizes):
        return None
    pairs = enumerate(zip(one.operands, other.operands, strict=True))
    return frozenset(place for place, (a, b) in pairs if not _is_same(a, b))


def _is_same(a: Operand, b: Operand) -> bool:
    (form, arrays), (other_form, others) = describe(a), describe(b)
    return form is other_form and all(
        x is y or np.array_equal(x, y) for x, y in zip(arrays, others, strict=True)
    )


def _groups(changed: Mapping[int, frozenset[int]]) -> list[_Group]:
    """Words that change the same operand are mixed together."""
    groups: list[_Group] = []
    for word, operands in changed.items():
        group = _Group(frozenset([word]), operands)
        for other in [other for other in groups if other.operands & operands]:
            groups.remove(other)
            group = _Group(group.words | other.words, group.operands | other.operands)
        groups += [group] if operands else []
    return groups


def _ends(network: Network, places: Sequence[int]) -> Indices:
    """The indices by which some operands meet the others, or the output."""
    inside = Counter(chain(*[network.indices[place] for place in places]))
    everywhere = Counter(chain(network.output, *network.indices, [index for index, _ in network.sizes]))
    return tuple(index for index, count in inside.items() if everywhere[index] > count)


def _twice(
    network: Network, places: Sequence[int], shift: int
) -> tuple[list[Operand], list[Indices], list[str]]:
    """Some operands, and then their conjugates on indices of their own."""
    operands, indices = [network.operands[at] for at in places], [network.indices[at] for at in places]
    names = [network.names[at] if at < len(network.names) else "factor" for at in places]
    return (
        [*operands, *map(conjugate, operands)],
        [*indices, *[tuple(index + shift for index in own) for own in indices]],
        [*names, *[f"{name}*" for name in names]],
    )
