"""Gradient descent on cosines, through the model's own network."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize, softplus

from contraction.compiled import Ints
from lexicon import Lexicon
from lexicon.core import unit
from pregroup.fitting.checkpoint import Checkpoint
from pregroup.fitting.loop import Fitting, ramp
from pregroup.learning.cache import Arrays
from pregroup.learning.roles.lessons import Lessons
from pregroup.learning.roles.student import RATES, Student
from pregroup.learning.taped import Taped
from pregroup.semantics.roles.model import RolesModel

#: Some rows, its weight, and its loss on their directions [row, place in the row, coordinate].
Exercise: TypeAlias = tuple[Ints, float, Callable[[Tensor], Tensor]]

STEPS = 450
#: For each kind of lesson, how many a step has, and their weight in its loss.
MIX = {
    "real": (240, 25.0),
    "made": (192, 420.0),
    "contrasts": (80, 12.0),
    "triples": (60, 5.0),
    "rated": (96, 10.0),
    "descriptions": (64, 0.5),
    "queries": (128, 3.0),
}
_WORD_RATE = 0.05
_SPREAD = 0.5  # of made pairs about their kind's mean cosine, beside 1 for the miss of that mean
_NEIGHBOURHOOD, _NEIGHBOURS = 6_000, 6
_RIVALS = 2  # of a query's answer: the sentences that the teacher puts nearest to it
_TEMPERATURE = 0.05
# The temperature of the teacher's chances for a sentence's neighbours, and the weight of their loss.
_SOFTNESS, _CHANCES = 0.07, 0.3


def fit(
    lexicon: Lexicon,
    lessons: Lessons,
    seed: int,
    checkpoint: Checkpoint | None,
    report: Callable[[int, int], None],
) -> Arrays:
    """The arrays of a lexicon that has all its starting ones."""
    student, sentences = Student(lexicon, seed), Taped(lessons.diagrams, RolesModel(lexicon))
    fitting = Fitting(
        student.shared | {"moves": student.moves},
        torch.optim.Adam([{"params": [student.shared[name]], "lr": rate} for name, rate in RATES.items()]),
        torch.optim.SparseAdam([student.moves], _WORD_RATE, (0.9, 0.99), 1e-4),
        checkpoint=checkpoint,
    )
    lessons = lessons._replace(taught=unit(lessons.taught - 0.7 * lessons.taught.mean(axis=0)))
    neighbours = _neighbours(lessons.taught)
    for step in fitting.steps(STEPS, ramp(0.04)):
        exercises = [
            each
            for each in _exercises(lessons, neighbours, np.random.default_rng([seed, step]))
            if each[0].size
        ]
        vectors = normalize(
            sentences(np.concatenate([rows.ravel() for rows, *_ in exercises]), student.model())
        )
        parts = zip(exercises, vectors.split([rows.size for rows, *_ in exercises]), strict=True)
        fitting.descend(
            sum(weight * loss(own.unflatten(0, rows.shape)) for (rows, weight, loss), own in parts)
        )
        report(step + 1, STEPS)
    return student.arrays()


def _exercises(lessons: Lessons, neighbours: Ints, random: np.random.Generator) -> Iterator[Exercise]:
    def drawn(kind: str, rows: Ints) -> Ints:
        return random.permutation(len(rows))[: MIX[kind][0]]

    some = drawn("real", lessons.real)
    some = np.column_stack([some, neighbours[some, random.integers(neighbours.shape[1], size=len(some))]])
    yield lessons.real[some], MIX["real"][1], partial(_from_the_teacher, torch.tensor(lessons.taught[some]))
    some = drawn("made", lessons.kinds)
    misses = partial(_from_the_cosines, torch.tensor(lessons.made.ratings[some]), lessons.kinds[some])
    yield lessons.made.pairs[some], MIX["made"][1], misses
    for kind, triples in ("contrasts", lessons.contrasts), *(("triples", each) for each in lessons.triples):
        yield triples[drawn(kind, triples)], MIX[kind][1], _of_triples
    for pairs, ratings in lessons.rated:
        some = drawn("rated", pairs)
        yield pairs[some], MIX["rated"][1], partial(_of_ranks, torch.tensor(ratings[some]))
    some = drawn("descriptions", lessons.descriptions)
    yield lessons.descriptions[some], MIX["descriptions"][1], _of_retrieval
    queries = lessons.queries[drawn("queries", lessons.queries)]
    rivals = neighbours[lessons.real.searchsorted(queries[:, 1]), :_RIVALS]
    yield np.column_stack([queries, lessons.real[rivals]]), MIX["queries"][1], _of_retrieval


def _from_the_teacher(taught: Tensor, pairs: Tensor) -> Tensor:
    """Neither term asks a sum of words to reach an encoder's level of cosines."""
    others = ~torch.eye(2 * len(pairs), dtype=torch.bool)
    ours, theirs = (
        (each.flatten(0, 1) @ each.flatten(0, 1).T)[others].view(len(others), -1) / _SOFTNESS
        for each in (pairs, taught)
    )
    return _CHANCES * cross_entropy(ours, theirs.softmax(1)) - _correlation(_cosines(pairs), _cosines(taught))


def _from_the_cosines(wanted: Tensor, kinds: Ints, pairs: Tensor) -> Tensor:
    misses, alike = _cosines(pairs) - wanted, torch.tensor(kinds[:, None] == kinds).float()
    means = alike @ misses / alike.sum(1)
    return means.square().mean() + _SPREAD * (misses - means).square().mean()


def _of_triples(triples: Tensor) -> Tensor:
    return softplus(3 * (_distances(triples[:, :2]) - _distances(triples[:, ::2]))).mean()


def _of_ranks(ratings: Tensor, pairs: Tensor) -> Tensor:
    distances, is_nearer = _distances(pairs), ratings[:, None] > ratings
    return softplus(2 * (distances[:, None] - distances))[is_nearer].sum() / is_nearer.sum().clamp(1)


def _of_retrieval(rows: Tensor) -> Tensor:
    """A row is a query, its answer and any rivals. All the other rows' sentences are rivals too."""
    sentences = rows[:, 1:].transpose(0, 1).flatten(0, 1)
    return cross_entropy(rows[:, 0] @ sentences.T / _TEMPERATURE, torch.arange(len(rows)))


def _cosines(pairs: Tensor) -> Tensor:
    return (pairs[:, 0] * pairs[:, 1]).sum(1)


def _distances(pairs: Tensor) -> Tensor:
    """In logarithms, so that long sentences, whose cosines are all near 1, count as much as short ones."""
    return (1.01 - _cosines(pairs)).log()


def _correlation(ours: Tensor, theirs: Tensor) -> Tensor:
    return torch.cosine_similarity(ours - ours.mean(), theirs - theirs.mean(), dim=0)


def _neighbours(directions: np.ndarray) -> Ints:
    """For each sentence, the nearest others among those around it."""
    nearest, count = [], min(_NEIGHBOURS, len(directions) - 1)
    for rows in np.array_split(np.arange(len(directions)), -(-len(directions) // _NEIGHBOURHOOD)):
        block = torch.tensor(directions[rows])
        nearest.append(rows[(block @ block.T).fill_diagonal_(-1).topk(count).indices.numpy()])
    return np.concatenate(nearest)
