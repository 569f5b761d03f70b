"""Setting models' similarities against people's judgements."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.experiments import statistics
from pregroup.experiments.datasets import Dataset, read_dataset
from pregroup.experiments.results import Comparison, Evaluation, Result
from pregroup.experiments.scoring import Examiner, Scorer
from pregroup.io.textfiles import FilePath
from pregroup.semantics.model import Model
from pregroup.syntax.pipeline import Pipeline

if TYPE_CHECKING:
    from pregroup.grammar import Grammar


def evaluate(
    dataset: Dataset | FilePath,
    models: Mapping[str, Scorer] | Scorer | None = None,
    *,
    grammar: Grammar | FilePath | None = None,
    pipeline: Pipeline = None,
    resamples: int = 1000,
    seed: int = 0,
    strict: bool = True,
) -> Evaluation:
    """Score each distinct pair of a set once with each model, and compare the scores with the ratings.

    `models` maps names to Models, or to functions from a list of (text, text) to as many numbers. One
    given alone is named "model", and None is the default. `resamples=0` leaves out intervals and tests.
    A pair that cannot be scored raises or, if not `strict`, gets a notice and the score 0.
    """
    if not isinstance(dataset, Dataset):
        dataset = read_dataset(dataset)
    if not isinstance(models, Mapping):
        models = {"model": Model.load() if models is None else models}
    if not dataset.pairs or not models:
        raise PregroupError(f"nothing to evaluate: {len(dataset.pairs)} pairs and {len(models)} models")
    if not 0 <= resamples <= limits.RESAMPLES or seed < 0:
        raise PregroupError(f"resamples must be from 0 to {limits.RESAMPLES:,}, and the seed at least 0")

    examiner = Examiner(dataset, grammar, pipeline, strict)
    results, scores, samples = {}, {}, {}
    for name, model in models.items():
        values, unknown = examiner.scores(model)
        scores[name] = np.nan_to_num(values)
        measures = statistics.measures(dataset, scores[name])
        samples[name] = {
            key: measure.resampled(resamples, seed) for key, measure in measures.items() if resamples
        }
        figures: dict[str, Any] = {key: measure.value() for key, measure in measures.items()}
        results[name] = Result(
            name,
            *_band_means(dataset, scores[name][dataset.items]),
            **figures,
            intervals={key: statistics.interval(sample) for key, sample in samples[name].items()},
            unknown=unknown,
            failed=int(np.isnan(values).sum()),
        )
    examiner.notices.tell()
    comparisons = tuple(
        _compare(results[name], results[against], key, samples[name][key] - samples[against][key])
        for against, name in combinations(models, 2)
        for key in samples[name]
    )
    return Evaluation(dataset, results, scores, comparisons, *_humans(dataset))


def _band_means(dataset: Dataset, by_row: NDArray[np.float64]) -> tuple[float | None, float | None]:
    high, low = by_row[dataset.bands == "high"], by_row[dataset.bands == "low"]
    return float(high.mean()) if len(high) else None, float(low.mean()) if len(low) else None


def _compare(result: Result, against: Result, measure: str, differences: NDArray[np.float64]) -> Comparison:
    difference = getattr(result, measure) - getattr(against, measure)
    lower, upper = statistics.interval(differences)
    return Comparison(
        result.model, against.model, measure, difference, lower, upper, statistics.p_value(differences)
    )


def _humans(dataset: Dataset) -> tuple[Result | None, Result | None]:
    high, low = _band_means(dataset, dataset.ratings)
    pairwise, with_others = statistics.pairwise_agreement(dataset), statistics.agreement_with_others(dataset)
    return (
        None if {high, low, pairwise} == {None} else Result("human upper bound", high, low, pairwise),
        None if with_others is None else Result("one human against the rest", rho_rows=with_others),
    )
