"""The gates, by gradient descent on cosines.

Made pairs should have the cosine of their kind, and real sentences' cosines should go with the teacher's.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from lexicon import Lexicon
from lexicon.core import unit
from pregroup.compiler import Batch
from pregroup.fitting.loop import Fitting, ramp
from pregroup.grammar.reduction.block import Diagrams
from pregroup.learning.roles.start import first_gates, gate_names
from pregroup.learning.taped import Taped
from pregroup.semantics.roles.model import RolesModel, TopicsModel

STEPS = 200
_REAL_PAIRS, _MADE_PAIRS = 96, 192
_RATES = {"gates/offsets": 0.05, "gates/bindings": 0.03, "negation/shift": 0.005}
# The weights in the loss, beside 1 for the miss of a kind's mean cosine.
_SPREAD = 0.5  # of pairs about their kind's mean
_NEIGHBOURS, _STRANGERS = 0.025, 0.04  # of the correlations with the teacher, on near pairs and on all
_NEIGHBOURHOOD = 6_000


class Lessons(NamedTuple):
    """The first `diagrams` are real, with a row each in `taught`. The made pairs follow, in order.

    `kinds` and `cosines` have a row for each made pair.
    `markers` are the prepositions that some pair has swapped.
    """

    diagrams: Diagrams
    taught: np.ndarray
    kinds: np.ndarray
    cosines: np.ndarray
    markers: set[str]


def fit(lexicon: Lexicon, lessons: Lessons, seed: int, report: Callable[[int, int], None]) -> None:
    """Adds the gates to a lexicon that has all else."""
    random = np.random.default_rng(seed)
    names = lexicon.tables["gates"] = gate_names(lessons.diagrams)
    lexicon.arrays |= first_gates(names, lessons.markers, lexicon.dimension, random)
    # These share their memory with the lexicon's arrays.
    learned = {name: torch.from_numpy(lexicon.arrays[name]).requires_grad_() for name in _RATES}
    # Negation stays a reflection, which undoes itself: only the point that it turns about is learned.
    learned["negation/shift"].register_hook(torch.tensor(lexicon.arrays["negation/signs"] < 0).mul)
    student = RolesModel(Lexicon(lexicon.arrays | learned, lexicon.tables, {}))
    sentences = Taped(lessons.diagrams, RolesModel(lexicon))
    groups = [{"params": [learned[name]], "lr": rate} for name, rate in _RATES.items()]
    fitting = Fitting(learned, torch.optim.Adam(groups))
    taught = unit(lessons.taught - lessons.taught.mean(axis=0))
    # Pairs that are near by the teacher alone would teach only that all sentences are alike.
    sums = unit(Batch(lessons.diagrams.take(np.arange(len(taught))), TopicsModel(lexicon)).evaluate())
    neighbours = np.concatenate([_neighbours(taught), _neighbours(sums)])
    others = ~torch.eye(2 * _REAL_PAIRS, dtype=torch.bool)
    for step in fitting.steps(STEPS, ramp()):
        real = neighbours[random.integers(len(neighbours), size=_REAL_PAIRS)].T.ravel()
        made = random.integers(len(lessons.kinds), size=_MADE_PAIRS)
        firsts = len(taught) + 2 * made
        vectors = normalize(sentences(np.concatenate([real, firsts, firsts + 1]), student))
        of_real, first, second = vectors.split([len(real), len(made), len(made)])
        misses = (first * second).sum(1) - torch.tensor(lessons.cosines[made])
        alike = torch.tensor(lessons.kinds[made, None] == lessons.kinds[made]).float()
        means = alike @ misses / alike.sum(1)
        ours, theirs = of_real @ of_real.T, torch.tensor(taught[real] @ taught[real].T)
        loss = (
            means.square().mean()
            + _SPREAD * (misses - means).square().mean()
            - _NEIGHBOURS * _correlation(ours.diagonal(_REAL_PAIRS), theirs.diagonal(_REAL_PAIRS))
            - _STRANGERS * _correlation(ours[others], theirs[others])
        )
        fitting.descend(loss)
        report(step + 1, STEPS)


def _neighbours(directions: np.ndarray) -> np.ndarray:
    """Each sentence with the nearest other, among those around it in the corpus."""
    nearest = []
    for start in range(0, len(directions), _NEIGHBOURHOOD):
        block = directions[start : start + _NEIGHBOURHOOD]
        cosines = block @ block.T
        np.fill_diagonal(cosines, -1)
        nearest.append(start + cosines.argmax(axis=1))
    return np.column_stack([np.arange(len(directions)), np.concatenate(nearest)])


def _correlation(ours: Tensor, theirs: Tensor) -> Tensor:
    """Unlike a squared error, it does not ask a sum of words to reach an encoder's level of cosines."""
    return torch.cosine_similarity(ours - ours.mean(), theirs - theirs.mean(), dim=0)
