"""Models in which S = N, and a relational word is the sum of its arguments' Kronecker products."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from contraction import Network, Operand
from lexicon import Lexicon, Relation
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.balance import LONG_SENTENCE, balancing_gain
from pregroup.semantics.model import Box, Model, box_of, transient

# The roles that nouns fill. An argument in any other role, such as a clause, is merged into the result.
NOMINAL_ROLES = ("head", "subject", "object", "indirect")


class LexiconModel(Model):
    """A model whose every wire is in a lexicon's noun space. It computes in float64."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._dimension = lexicon.dimension

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.lexicon!r})"

    @property
    def safe_log_size(self) -> float:
        """A sentence whose words' sizes multiply to more than e to this power, or its inverse, is rescaled.

        That puts copies in the place of trained weights, so for those it waits until float64 needs it.
        """
        return 300 if self.is_weighted else 45

    def dimension(self, atom: str) -> int:
        return self._dimension

    def vector(self, lemma: str) -> NDArray[np.float64]:
        """A word's vector or, for an unknown word, the typical one."""
        vectors = map(self.lexicon.vector, self._terms(lemma))
        return np.sum([self.lexicon.typical_vector if v is None else v for v in vectors], 0, np.float64)

    def knows(self, box: Box) -> bool:
        return all(self.lexicon.vector(term) is not None for term in self._terms(box.lemma))

    def _terms(self, lemma: str) -> list[str]:
        """The words that sum to one. A corpus is counted by its tokens, so it has no "5 million" or "6-9"."""
        is_numeral = lemma[:1].isdigit() and self.lexicon.row(lemma) is None
        return lemma.replace("-", " ").split() if is_numeral else [lemma]


def nominal_roles(box: Box) -> tuple[str, ...]:
    return tuple(role for role in dict.fromkeys(box.roles) if role in NOMINAL_ROLES)


class CopySubject(LexiconModel):
    """subject ⊙ (verb · object): a word's result shares the axis of its first argument."""

    # A word here is megabytes of argument vectors.
    cached_words = 512
    batch_size = 64

    def relation(self, lemma: str, roles: tuple[str, ...]) -> Relation:
        """The argument vectors whose Kronecker products sum to the word."""
        own = [
            self.lexicon.relation(term, roles) or self.lexicon.typical(roles) for term in self._terms(lemma)
        ]
        if len(own) == 1:
            return own[0]
        arguments, weights = zip(*own, strict=True)
        return Relation(tuple(map(np.concatenate, zip(*arguments, strict=True))), np.concatenate(weights))

    def copied(self, roles: tuple[str, ...]) -> str:
        """The role whose axis the result shares."""
        return roles[0]

    def knows(self, box: Box) -> bool:
        roles = nominal_roles(box)
        relations = (self.lexicon.relation(term, roles) for term in self._terms(box.lemma))
        return all(relations) if roles else super().knows(box)

    def parameters(self, boxes: Sequence[Box]) -> list[dict[str, NDArray]]:
        return [self._factors(box) for box in boxes]

    def assemble(self, box: Box, arrays: Mapping[str, NDArray]) -> Operand:
        if "vector" in arrays:
            return spread(box, (arrays["vector"],), ((0,),), {})
        roles = nominal_roles(box)
        axes = {role: axis for axis, role in enumerate(roles, 1) if role != self.copied(roles)}
        occurrence = len(roles) + 1
        indices = tuple((occurrence, axes.get(role, 0)) for role in roles)
        return spread(box, tuple(arrays[role] for role in roles), indices, axes)

    def _factors(self, box: Box) -> dict[str, NDArray]:
        """A vector or, for each of several roles, a row for each occurrence."""
        roles = nominal_roles(box)
        if not roles:
            return {"vector": self.vector(box.lemma)}
        arguments, weights = self.relation(box.lemma, roles)
        factors = [np.asarray(matrix, np.float64) for matrix in arguments]
        if len(roles) == 1:
            return {"vector": weights @ factors[0]}
        factors[0] = factors[0] * weights[:, None]
        return dict(zip(roles, factors, strict=True))

    def interpret(self, diagram: Diagram) -> Network:
        """Exact, except that where a long sentence would leave the range of floats, each word is rescaled."""
        boxes = [box for word in diagram.words if (box := box_of(word, diagram.spaces))]
        if abs(sum(self._log_size(box) for box in boxes)) <= self.safe_log_size:
            return super().interpret(diagram)
        if len(diagram.words) < LONG_SENTENCE:
            return self._rescaled.interpret(diagram)
        # A word's size is only estimated, and over so many words the errors add up.
        gain = balancing_gain(lambda trial: _Rescaled(self, trial).interpret(diagram), len(boxes))
        return _Rescaled(self, gain).interpret(diagram)

    @transient
    def _log_size(self) -> Callable[[Box], float]:
        return lru_cache(Model.cached_words)(lambda box: _log_size(self.functor.operand(box)))

    @transient
    def _rescaled(self) -> Model:
        return _Rescaled(self)


class CopyObject(CopySubject):
    """(subject · verb) ⊙ object: a verb's result shares the axis of its object."""

    def copied(self, roles: tuple[str, ...]) -> str:
        return "object" if "object" in roles and "head" not in roles else roles[0]


class Regression(CopySubject):
    """A word is a matrix fitted to the vectors of its phrases (Baroni and Zamparelli 2010).

    With several arguments the matrix takes the object, and the others are merged into the result.
    """

    def knows(self, box: Box) -> bool:
        roles = _fitted_role(box)
        return self.lexicon.regression(box.lemma, roles) is not None if roles else super().knows(box)

    def assemble(self, box: Box, arrays: Mapping[str, NDArray]) -> Operand:
        if "outputs" not in arrays:
            return super().assemble(box, arrays)
        factors = arrays["outputs"], arrays["inputs"]
        return spread(box, factors, ((2, 0), (2, 1)), {_fitted_role(box)[0]: 1})

    def _factors(self, box: Box) -> dict[str, NDArray]:
        roles = _fitted_role(box)
        fitted = self.lexicon.regression(box.lemma, roles) or self.lexicon.typical_regression(roles)
        if not fitted:
            return super()._factors(box)
        return {name: np.asarray(matrix, np.float64) for name, matrix in fitted[0]._asdict().items()}


def _fitted_role(box: Box) -> tuple[str, ...]:
    roles = nominal_roles(box)
    return ("object",) if "object" in roles else roles[:1]


def spread(
    box: Box, factors: tuple[NDArray, ...], indices: tuple[tuple[int, ...], ...], axes: dict[str, int]
) -> Network:
    """Give `factors` a box's wires: each role in `axes` has that index, and all other wires index 0."""
    unused = dict(axes)
    return Network(
        factors, indices, (0,) * len(box.outputs) + tuple(unused.pop(role, 0) for role in box.roles)
    )


def _log_size(word: Operand) -> float:
    """Roughly, the logarithm of the size of a word's result when its arguments' entries are about 1."""
    factors = word.operands if isinstance(word, Network) else (word,)
    arrays = [factor for factor in factors if isinstance(factor, np.ndarray)]
    if len(arrays) == 1:
        size = np.sqrt(np.mean(np.abs(arrays[0]) ** 2))
    else:
        size = np.prod([np.linalg.norm(np.atleast_2d(array), axis=1) for array in arrays], axis=0).sum()
        size /= math.sqrt(arrays[0].shape[-1]) if arrays else 1
    return math.log(size or 1.0)


class _Rescaled(Model):
    """A model's words, each divided by its size and multiplied by `gain`."""

    def __init__(self, model: CopySubject, gain: float = 1.0) -> None:
        self._model, self._gain = model, gain
        self.cached_words = model.cached_words
        self.functor.lock = model.functor.lock  # Each asks the other for words, so two could deadlock.

    def dimension(self, atom: str) -> int:
        return self._model.dimension(atom)

    def word(self, box: Box) -> Operand:
        word, scale = self._model.functor.operand(box), self._gain * math.exp(-self._model._log_size(box))
        if not isinstance(word, Network):
            return word * scale if isinstance(word, np.ndarray) else word
        first, *rest = word.operands
        return Network((np.asarray(first) * scale, *rest), word.indices, word.output)

    def function(self, kind: str, first: str, last: str, legs: int) -> Operand:
        return self._model.functor.function(kind, first, last, legs)
