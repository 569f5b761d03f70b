import numpy as np
import pytest
from scipy.sparse import csr_array

from lexicon import Lexicon, regression
from lexicon.reductions import nmf
from lexicon.spaces import count_space, imported_space, levelled

COUNTS = np.random.default_rng(0).poisson(0.8, (40, 25))
COUNTS[7] = COUNTS[:, 3] = 0


def unit(rows):
    return np.nan_to_num(rows / np.linalg.norm(rows, axis=1, keepdims=True))


@pytest.fixture
def formulas():
    with np.errstate(all="ignore"):
        given_word = COUNTS / COUNTS.sum(axis=1, keepdims=True)
        ratio = np.nan_to_num(given_word / (COUNTS.sum(axis=0) / COUNTS.sum()))
        tfidf = np.nan_to_num(given_word * np.log(len(COUNTS) / (COUNTS > 0).sum(axis=0)))
        yield {"count": COUNTS, "ratio": ratio, "ppmi": np.log(ratio).clip(0), "tfidf": tfidf}


@pytest.mark.parametrize("weighting", ["count", "ratio", "ppmi", "tfidf"])
def test_weights_follow_their_formulas(weighting, formulas):
    space = count_space(csr_array(COUNTS), weighting, "none", 300)
    np.testing.assert_allclose(space.vectors, formulas[weighting], atol=1e-5)


@pytest.mark.parametrize("dimension", [4, 20, 300])
def test_svd_gives_the_cosines_of_the_best_low_rank_matrix(dimension, formulas):
    left, strengths, _ = np.linalg.svd(unit(formulas["ppmi"]), full_matrices=False)
    expected = np.delete(unit((left * strengths)[:, :dimension]), 7, axis=0)
    vectors = count_space(csr_array(COUNTS), "ppmi", "svd", dimension).vectors
    assert vectors.shape == (40, min(dimension, 25))
    assert not vectors[7].any()
    vectors = np.delete(vectors, 7, axis=0)
    np.testing.assert_allclose(vectors @ vectors.T, expected @ expected.T, atol=2e-3)


def test_levelling_keeps_inner_products_and_turns_the_first_axis_into_ones():
    space = count_space(csr_array(COUNTS), "ppmi", "svd", 9)
    before, after = space.vectors, levelled(space).vectors
    np.testing.assert_allclose(after @ after.T, before @ before.T, atol=1e-5)
    np.testing.assert_allclose(after.sum(axis=1) / 3, before[:, 0], atol=1e-5)
    np.testing.assert_allclose(levelled(space).project(csr_array(COUNTS)), after, atol=1e-5)


def test_nmf_recovers_planted_topics():
    random = np.random.default_rng(1)
    topics = np.kron(np.eye(3), np.ones(8)) * random.uniform(0.5, 1, 24)
    weights = random.uniform(size=(60, 3)) * (random.uniform(size=(60, 3)) < 0.5)
    matrix = csr_array((weights @ topics).astype(np.float32))
    found = nmf(matrix, 3, random)(matrix)
    assert found.min() >= 0
    assert (unit(weights.T) @ unit(found.T).T).max(axis=1).min() > 0.99


@pytest.mark.parametrize("reduction", ["none", "svd", "nmf"])
def test_a_phrase_with_a_words_contexts_gets_its_vector(reduction):
    space = count_space(csr_array(COUNTS), "ppmi", reduction, 5)
    np.testing.assert_allclose(space.project(csr_array(COUNTS[5:9] * 3)), space.vectors[5:9], atol=1e-4)


def test_a_phrase_in_an_imported_space_is_the_weighted_sum_of_its_contexts(formulas):
    vectors = 2 * unit(np.random.default_rng(2).normal(size=(40, 6)))
    phrases = imported_space(vectors, csr_array(COUNTS)).project(csr_array(COUNTS[:3]))
    np.testing.assert_allclose(phrases, 2 * unit(formulas["ppmi"][:3] @ vectors[:25]), atol=1e-5)


@pytest.mark.parametrize("size", [2, 12])
def test_the_stored_factors_are_the_ridge_solution(size):
    random = np.random.default_rng(size)
    vectors, targets = random.normal(size=(15, 5)).astype(np.float32), random.normal(size=(2 * size, 5))
    phrases = np.array([(word, argument) for word in (1, 4) for argument in range(size)])
    table, coefficients = regression.fit(phrases, targets, vectors, ridge=0.3)
    arrays = {"vectors": vectors, "phrases/head": table, "coefficients/head": coefficients}
    lexicon = Lexicon(arrays, {"words": list("abcdefghijklmno")}, {})
    fits = {0: lexicon.typical_regression(("head",)), size: lexicon.regression("e", ("head",))}
    for first, ((outputs, inputs),) in fits.items():
        x, y = vectors[phrases[first:, 1]], targets[first:]
        expected = y.T @ x @ np.linalg.inv(x.T @ x + 0.3 * (x**2).sum(axis=1).mean() * np.eye(5))
        np.testing.assert_allclose(outputs.T @ inputs, expected, atol=1e-5)
    assert lexicon.regression("a", ("head",)) is lexicon.regression("e", ("head", "object")) is None


def test_phrases_are_chosen_for_wanted_words_then_by_count():
    pairs = {
        "head": (np.array([[0, 1], [0, 2], [1, 0], [1, 2]]), np.array([9, 3, 2, 1])),
        "object": (np.array([[2, 0]]), np.array([5])),
    }
    chosen = regression.choose_phrases(pairs, 3, np.array([False, True, False]))
    assert {role: rows.tolist() for role, rows in chosen.items()} == {
        "head": [[0, 1], [1, 0]],
        "object": [[2, 0]],
    }
