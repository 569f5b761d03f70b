import numpy as np
import pytest
from scipy.stats import spearmanr

from pregroup.experiments import Dataset, statistics


@pytest.mark.parametrize("seed", range(5))
def test_weighted_spearman_is_scipys_on_the_repeated_rows(seed):
    random = np.random.default_rng(seed)
    scores, items = random.random(20).round(1), random.integers(20, size=200)
    ratings, drawn = random.integers(1, 8, size=200), random.integers(4, size=20)
    measure = statistics.spearman(scores, ratings, items)
    assert measure.value() == pytest.approx(spearmanr(scores[items], ratings).statistic)
    rows = np.repeat(np.arange(200), drawn[items])
    assert measure.of(drawn) == pytest.approx(spearmanr(scores[items][rows], ratings[rows]).statistic)


def test_constant_scores_have_no_correlation():
    assert np.isnan(statistics.spearman(np.ones(4), np.arange(4)).value())


def test_the_interval_is_as_wide_as_theory_says():
    random = np.random.default_rng(0)
    lower, upper = statistics.interval(statistics.spearman(*random.random((2, 400))).resampled(1000, 0))
    assert upper - lower == pytest.approx(2 * 1.96 / np.sqrt(400), rel=0.15)


def test_average_precision():
    relevant = np.array([True, False, True, False])
    assert statistics.average_precision(np.array([4, 3, 2, 1]), relevant) == pytest.approx((1 + 2 / 3) / 2)
    assert statistics.average_precision(np.zeros(4), relevant) == 0.5


def test_agreement_between_raters():
    ratings = np.random.default_rng(1).integers(1, 8, size=(4, 12))
    rows = [(f"a{item}", "b", rating, f"rater{rater}") for (rater, item), rating in np.ndenumerate(ratings)]
    expected = [spearmanr(ratings[k], np.delete(ratings, k, 0).mean(0)).statistic for k in range(4)]
    dataset = Dataset.from_rows("toy", rows)
    assert statistics.agreement_with_others(dataset) == pytest.approx(np.mean(expected))
    between = spearmanr(ratings.T).statistic[np.triu_indices(4, 1)]
    assert statistics.pairwise_agreement(dataset) == pytest.approx(between.mean())
