"""Agreement with people's judgements, and its uncertainty.

Each measure takes how many times each unit (an item, or a query) was drawn, so that one function
gives both the figure and its bootstrap distribution.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pregroup.experiments.datasets import Dataset

Array: TypeAlias = NDArray[Any]

# A crowd has more pairs of raters than its agreement needs: past this many, they are sampled evenly.
_RATER_PAIRS = 5_000


class Measure(NamedTuple):
    """A statistic, as a function of the number of times that each of its `units` is counted."""

    units: int
    of: Callable[[Array], float]

    def value(self) -> float:
        return self.of(np.ones(self.units))

    def resampled(self, resamples: int, seed: int) -> Array:
        """Its bootstrap distribution. One seed draws the same units for every model, which pairs them."""
        random = np.random.default_rng(seed)
        draws = (random.integers(self.units, size=self.units) for _ in range(resamples))
        return np.array([self.of(np.bincount(draw, minlength=self.units)) for draw in draws])


def _levels(values: Array) -> Array:
    return np.unique(values, return_inverse=True)[1]


def _centred_ranks(levels: Array, weights: Array) -> Array:
    counts = np.bincount(levels, weights)
    return (np.cumsum(counts) - counts / 2 - counts.sum() / 2)[levels]


def spearman(scores: Array, ratings: Array, items: Array | None = None) -> Measure:
    """Spearman's ρ between each row's rating and its item's score. It is NaN if either is constant."""
    rows = np.arange(len(scores)) if items is None else items
    x_levels, y_levels = _levels(scores)[rows], _levels(ratings)

    def rho(drawn: Array) -> float:
        weights = drawn[rows]
        x, y = _centred_ranks(x_levels, weights), _centred_ranks(y_levels, weights)
        spread = np.sqrt((weights * x) @ x * ((weights * y) @ y))
        return float((weights * x) @ y / spread) if spread else np.nan

    return Measure(len(scores), rho)


def auc(scores: Array, labels: Array, items: Array) -> Measure:
    """The chance that a row labelled 1 scores above one labelled 0. A tie counts as half."""
    levels = _levels(scores)[items]

    def area(drawn: Array) -> float:
        weights = drawn[items]
        ones = weights * labels
        pairs = ones.sum() * (weights - ones).sum()
        return float(0.5 + ones @ _centred_ranks(levels, weights) / pairs) if pairs else np.nan

    return Measure(len(scores), area)


def average_precision(scores: Array, relevant: Array) -> float:
    """Tied candidates share the last of their ranks, so the order of a file earns nothing."""
    at_least_as_high = scores[None, :] >= scores[relevant, None]
    return float(np.mean(at_least_as_high[:, relevant].sum(axis=1) / at_least_as_high.sum(axis=1)))


def measures(dataset: Dataset, scores: Array) -> dict[str, Measure]:
    """The measures that suit the set, for one score an item."""
    if not dataset.ranking:
        return {
            "rho_rows": spearman(scores, dataset.ratings, dataset.items),
            "rho_means": spearman(scores, dataset.means),
        } | ({"auc": auc(scores, dataset.ratings, dataset.items)} if dataset.is_binary else {})
    queries = _levels(np.array([query for query, _ in dataset.texts]))[dataset.items]
    return {"map": mean_average_precision(scores[dataset.items], dataset.ratings > 0, queries)}


def mean_average_precision(scores: Array, relevant: Array, queries: Array) -> Measure:
    """Over the queries that have an answer."""
    precisions = np.array(
        [
            average_precision(scores[queries == query], relevant[queries == query])
            for query in np.unique(queries[relevant])
        ]
    )
    return Measure(len(precisions), lambda drawn: float(drawn @ precisions / drawn.sum()))


def interval(resampled: Array) -> tuple[float, float]:
    """The central 95% of a bootstrap distribution."""
    defined = resampled[~np.isnan(resampled)]
    lower, upper = np.percentile(defined, [2.5, 97.5]) if len(defined) else (np.nan, np.nan)
    return float(lower), float(upper)


def p_value(differences: Array) -> float:
    """The two-sided paired bootstrap test of no difference."""
    defined = differences[~np.isnan(differences)]
    if not len(defined):
        return np.nan
    against = min(np.sum(defined <= 0), np.sum(defined >= 0))
    return float(min(1, 2 * (against + 1) / (len(defined) + 1)))


def pairwise_agreement(dataset: Dataset) -> float | None:
    """The mean ρ between two raters on the items that they share. It is the literature's upper bound."""
    ratings = []
    for rater in np.unique(dataset.raters):
        own = dataset.raters == rater
        items, places = np.unique(dataset.items[own], return_inverse=True)
        means = np.bincount(places, dataset.ratings[own]) / np.bincount(places)
        ratings.append(dict(zip(items.tolist(), means.tolist(), strict=True)))
    pairs = [(a, b) for a, b in combinations(ratings, 2) if not a.keys().isdisjoint(b.keys())]
    pairs = pairs[:: 1 + len(pairs) // _RATER_PAIRS]
    shared = (np.array([(a[item], b[item]) for item in a.keys() & b.keys()]).T for a, b in pairs)
    return _mean_rho(shared)


def agreement_with_others(dataset: Dataset) -> float | None:
    """The mean ρ between one rater and the mean of the others."""
    size, samples = len(dataset.pairs), []
    totals, counts = np.bincount(dataset.items, dataset.ratings), np.bincount(dataset.items)
    for rater in np.unique(dataset.raters):
        own = dataset.raters == rater
        items, ratings = dataset.items[own], dataset.ratings[own]
        others = (counts - np.bincount(items, minlength=size))[items]
        total = (totals - np.bincount(items, ratings, minlength=size))[items]
        shared = others > 0
        samples.append(np.array([total[shared] / others[shared], ratings[shared]]))
    return _mean_rho(samples)


def _mean_rho(samples: Iterable[Array]) -> float | None:
    correlations = [spearman(x, y).value() for x, y in samples if len(x) > 2]
    defined = [rho for rho in correlations if not np.isnan(rho)]
    return float(np.mean(defined)) if defined else None
