"""Gradient descent on cosines, through the model's own network."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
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
from pregroup.learning.roles.aliases import Aliases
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
    "crossings": (48, 1.5),
    "triples": (60, 4.0),
    "rated": (96, 7.0),
    "descriptions": (64, 1.0),
    "definitions": (16, 3.0),  # runs
    "queries": (128, 3.0),
}
_WORD_RATE = 0.05
_SPREAD = 0.5  # of made pairs about their kind's mean cosine, beside 1 for the miss of that mean
_NEIGHBOURHOOD, _NEIGHBOURS = 6_000, 6
_RIVALS = 2  # of a query's answer: the sentences that the teacher puts nearest to it
_RUN = 8  # of neighbouring definitions, which are one another's hard rivals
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
    neighbours, aliases = _neighbours(lessons.taught), Aliases(lessons.diagrams.take(lessons.real), lexicon)
    for step in fitting.steps(STEPS, ramp(0.04)):
        random = np.random.default_rng([seed, step])
        fitting.descend(
            _loss(_exercises(lessons, neighbours, random), sentences, student.model())
            + _loss(_with_aliases(lessons, random), sentences, student.model(aliases.drawn(random)))
        )
        report(step + 1, STEPS)
    return student.arrays()


def _loss(exercises: Iterable[Exercise], sentences: Taped, model: RolesModel) -> Tensor | int:
    if not (given := [each for each in exercises if each[0].size]):
        return 0
    vectors = normalize(sentences(np.concatenate([rows.ravel() for rows, *_ in given]), model))
    parts = zip(given, vectors.split([rows.size for rows, *_ in given]), strict=True)
    return sum(weight * loss(own.unflatten(0, rows.shape)) for (rows, weight, loss), own in parts)


def _drawn(kind: str, count: int, random: np.random.Generator) -> Ints:
    return random.permutation(count)[: MIX[kind][0]]


def _exercises(lessons: Lessons, neighbours: Ints, random: np.random.Generator) -> Iterator[Exercise]:
    some = _drawn("real", len(lessons.real), random)
    some = np.column_stack([some, neighbours[some, random.integers(neighbours.shape[1], size=len(some))]])
    yield lessons.real[some], MIX["real"][1], partial(_from_the_teacher, torch.tensor(lessons.taught[some]))
    some = _drawn("made", len(lessons.kinds), random)
    misses = partial(_from_the_cosines, torch.tensor(lessons.made.ratings[some]), lessons.kinds[some])
    yield lessons.made.pairs[some], MIX["made"][1], misses
    for kind, loss in ("contrasts", _of_triples), ("descriptions", _of_retrieval):
        rows = getattr(lessons, kind)
        yield rows[_drawn(kind, len(rows), random)], MIX[kind][1], loss
    runs = _drawn("definitions", len(lessons.definitions) // _RUN, random)
    some = (_RUN * runs[:, None] + np.arange(_RUN)).ravel()
    yield lessons.definitions[some], MIX["definitions"][1], _of_retrieval
    queries = lessons.queries[_drawn("queries", len(lessons.queries), random)]
    rivals = neighbours[lessons.real.searchsorted(queries[:, 1]), :_RIVALS]
    yield np.column_stack([queries, lessons.real[rivals]]), MIX["queries"][1], _of_retrieval


def _with_aliases(lessons: Lessons, random: np.random.Generator) -> Iterator[Exercise]:
    some = _drawn("crossings", len(lessons.crossings), random)
    yield lessons.crossings[some], MIX["crossings"][1], _of_triples
    for triples, (pairs, ratings) in zip(lessons.triples, lessons.rated, strict=True):
        yield triples[_drawn("triples", len(triples), random)], MIX["triples"][1], _of_triples
        some = _drawn("rated", len(pairs), random)
        yield pairs[some], MIX["rated"][1], partial(_of_ranks, torch.tensor(ratings[some]))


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
