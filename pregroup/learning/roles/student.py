"""The roles model in PyTorch, over a forest of many sentences at once."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from pregroup.grammar.reduction.wiring import ROLES
from pregroup.learning.cache import Arrays
from pregroup.learning.roles.forest import NOT, Forest
from pregroup.semantics.roles.gates import NEGATION, RELATIVE_CLAUSE, binders, marked

# A name with fewer uses is not learned.
_LEAST_USES = 30
# tanh of the first is .96, and of the second 1.
_OPEN, _WIDE_OPEN = 2.0, 20.0
# Gates that began alike would get like gradients, so each begins by turning over some coordinates.
_TURNED = {
    "VERB subject": (0.0, 0.25),
    "AUX subject": (0.0, 0.25),
    "VERB object": (0.25, 0.5),
    "VERB indirect": (0.25, 0.375),
    "oblique": (0.25, 0.375),
}
# A preposition and an indirect object also turn over a random share of those from here on.
_MARKED_FROM, _MARKED_SHARE = 0.375, 0.11
_NEGATED_SHARE = 0.08
_FIRST_BINDING = 0.55


class Fitted(NamedTuple):
    """The gates' names, and the arrays that the lexicon keeps of them."""

    names: list[str]
    arrays: Arrays


class Student:
    """It leaves out the verbs' senses, which add nothing on average."""

    def __init__(
        self, forest: Forest, vectors: np.ndarray, markers: Collection[str], random: np.random.Generator
    ) -> None:
        self._forest, self._vectors, self._binders = (
            forest,
            torch.tensor(vectors),
            torch.tensor(binders(vectors)),
        )
        uses = np.bincount(np.concatenate([forest.own, forest.slot]), minlength=len(forest.names))
        counts: Counter[str] = Counter()
        for own, count in zip(forest.names, uses.tolist(), strict=True):
            counts.update(dict.fromkeys(own, count))
        common = {name for name, count in counts.items() if count >= _LEAST_USES}
        # The most general gates are there for any grammar's words, whatever this corpus held.
        self._names = names = sorted({*common, *ROLES, *NEGATION, *RELATIVE_CLAUSE})
        self._has = torch.tensor([[name in own for name in names] for own in forest.names]).float()
        self._learned = torch.tensor([[name not in NEGATION] for name in names])
        dimension = vectors.shape[1]
        self._negated = torch.arange(dimension) >= dimension - math.ceil(_NEGATED_SHARE * dimension)
        scattered = {"indirect", *(marked(marker, "object") for marker in markers)}
        first = {
            "offsets": [_first_offsets(name, name in scattered, dimension, random) for name in names],
            "bindings": [np.full(dimension, _FIRST_BINDING * (name in ROLES)) for name in names],
            "shift": 0.1 * random.standard_normal(dimension),
        }
        self.parameters = {
            name: torch.tensor(np.array(each, np.float32), requires_grad=True) for name, each in first.items()
        }

    def __call__(self, sentences: np.ndarray) -> Tensor:
        """Each sentence's vector, at length 1."""
        forest = self._forest
        chosen, owners, parents = forest.of(sentences)
        words, (offsets, bindings, shift) = forest.word[chosen], self._maps()
        offsets, bindings = self._has @ offsets, self._has @ bindings
        own = _take(self._vectors, words) * _take(1 + offsets, forest.own[chosen])
        negations = torch.tensor(np.flatnonzero(words == NOT))
        own = own.index_add(0, negations, shift.expand(len(negations), -1))
        sizes = np.bincount(forest.depth[chosen]).tolist()
        slots, above = forest.slot[chosen][sizes[0] :], words[parents][sizes[0] :]
        gates = torch.addcmul(
            _take(offsets, slots), _take(bindings, slots), _take(self._binders, above)
        ).tanh()
        # From the deepest uses upwards, each phrase passes through its gate and joins its parent.
        starts, phrases = np.cumsum([0, *sizes]), list(own.split(sizes))
        for depth, gate in reversed(list(enumerate(gates.split(sizes[1:]), 1))):
            joins = torch.tensor(parents[starts[depth] : starts[depth + 1]] - starts[depth - 1])
            phrases[depth - 1] = phrases[depth - 1].index_add(0, joins, gate * phrases[depth])
        totals = torch.zeros(len(sentences), len(shift))
        return normalize(totals.index_add(0, torch.tensor(owners[: sizes[0]]), phrases[0]))

    def fitted(self) -> Fitted:
        offsets, bindings, shift = (array.detach().numpy() for array in self._maps())
        signs = np.sign(offsets[self._names.index(NEGATION[0])])
        arrays = {
            "gates/offsets": offsets,
            "gates/bindings": bindings,
            "negation/signs": signs,
            "negation/shift": shift,
        }
        return Fitted(self._names, arrays)

    def _maps(self) -> tuple[Tensor, Tensor, Tensor]:
        """Negation stays a reflection, which undoes itself: only the point that it turns about is learned."""
        own = self.parameters
        offsets = own["offsets"].where(self._learned, _WIDE_OPEN * (1 - 2 * self._negated.float()))
        return offsets, own["bindings"] * self._learned, own["shift"] * self._negated


def _first_offsets(name: str, scattered: bool, dimension: int, random: np.random.Generator) -> np.ndarray:
    places = np.arange(dimension) / dimension
    start, end = _TURNED.get(name, (0, 0))
    turned = (start <= places) & (places < end)
    if scattered:
        turned |= (places >= _MARKED_FROM) & (random.random(dimension) < _MARKED_SHARE)
    return _OPEN * (name in (*ROLES, *RELATIVE_CLAUSE)) - 2 * _OPEN * turned


def _take(table: Tensor, rows: np.ndarray) -> Tensor:
    """As table[rows], with a much quicker gradient."""
    return table.index_select(0, torch.from_numpy(rows))
