"""The models of the literature against their published formulas."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pregroup
from contraction import MemoryLimitError
from lexicon import Lexicon
from pregroup.semantics import COMPOSITIONS

COUNTING = sorted(set(COMPOSITIONS) - {"affine", "roles", "roles-wide", "topics", "lexical-function"})


def cosine(a, b):
    return np.vdot(a, b) / np.linalg.norm(a) / np.linalg.norm(b)


@pytest.fixture
def meaning(lexicon, trees):
    return lambda name, text: pregroup.compile(trees[text], COMPOSITIONS[name](lexicon)).evaluate()


def test_relational_model(meaning, vectors, counted):
    dog, cat, man, bone = (vectors[noun] for noun in ("dog", "cat", "man", "bone"))
    chased = counted("chase") * np.outer(dog, cat)
    expected = {
        "dogs sleep": counted("sleep") * dog,
        "big dogs": counted("big") * dog,
        "dogs chase cats": chased,
        "cats are chased by dogs": chased,
        "men give dogs bones": counted("give") * np.einsum("i,j,k->ijk", man, bone, dog),
        "big dogs chase cats quickly": (counted("quickly")[:, None] * counted("chase"))
        * np.outer(counted("big") * dog, cat),
        "men say dogs chase cats": counted("say") * man * chased.sum(axis=1),
        "dogs sleep and chase cats": counted("sleep") * chased.sum(axis=1),
    }
    for text, tensor in expected.items():
        assert_allclose(meaning("relational", text), tensor, rtol=1e-6, err_msg=text)


def test_other_models(meaning, vectors, counted):
    dog, chase, cat = (vectors[word] for word in ("dog", "chase", "cat"))
    by_subject, by_object = dog * (counted("chase") @ cat), (dog @ counted("chase")) * cat
    expected = {
        "verb": chase,
        "add": dog + chase + cat,
        "multiply": dog * chase * cat,
        "kronecker": np.outer(chase, chase) * np.outer(dog, cat),
        "copy-subject": by_subject,
        "copy-object": by_object,
        "frobenius-sum": by_subject + by_object,
        "frobenius-product": by_subject * by_object,
        "frobenius-outer": np.outer(by_subject, by_object),
    }
    for name, tensor in expected.items():
        assert_allclose(meaning(name, "the dogs chase a cat"), tensor, rtol=1e-6, err_msg=name)


def test_kintsch_adds_the_neighbour_of_the_verb_nearest_to_its_argument(lexicon, trees, vectors):
    model = COMPOSITIONS["kintsch"](lexicon)
    model.neighbours = 3
    others = [vector for word, vector in vectors.items() if word != "sleep"]
    neighbours = sorted(others, key=lambda vector: -cosine(vector, vectors["sleep"]))[:3]
    chosen = max(neighbours, key=lambda vector: cosine(vector, vectors["dog"]))
    assert_allclose(
        pregroup.embed([trees["dogs sleep"]], model)[0], vectors["dog"] + vectors["sleep"] + chosen
    )


def test_regression_applies_the_fitted_matrix(lexicon, trees, vectors):
    outputs = np.random.default_rng(1).random((2, 5)).astype(np.float32)
    phrases = np.array([[lexicon.row("big"), lexicon.row(noun)] for noun in ("man", "bone")])
    arrays = lexicon.arrays | {"phrases/head": phrases, "coefficients/head": outputs}
    model = COMPOSITIONS["regression"](Lexicon(arrays, lexicon.tables, lexicon.settings))
    matrix = outputs.T @ np.array([vectors["man"], vectors["bone"]])
    assert_allclose(pregroup.compile(trees["big dogs"], model).evaluate(), matrix @ vectors["dog"], rtol=1e-6)


def test_similarity_is_exact_for_equal_arities_and_goes_through_n_otherwise(lexicon, trees, meaning):
    model = COMPOSITIONS["relational"](lexicon)
    for a, b in [("dogs chase cats", "men see bones"), ("men give dogs bones", "cats send men dogs")]:
        dense = cosine(meaning("relational", a), meaning("relational", b))
        assert pregroup.similarity(trees[a], trees[b], model) == pytest.approx(dense, rel=1e-12)
    a, b = "dogs chase cats", "men give dogs bones"
    images = meaning("relational", a).sum(axis=1), meaning("relational", b).sum(axis=(1, 2))
    assert_allclose(pregroup.embed([trees[a], trees[b]], model), images)
    assert pregroup.similarity(trees[a], trees[b], model) == pytest.approx(cosine(*images))


def test_a_tensor_too_large_to_build_is_refused_but_still_compared(trees):
    generator = np.random.default_rng(0)
    vectors = dict(zip(("man", "dog", "bone", "cat"), generator.random((4, 2000)), strict=True))
    frames = {"give": ("dog", "cat", "man"), "send": ("bone", "man", "dog")}
    roles = ("subject", "object", "indirect")
    occurrences = [(verb, dict(zip(roles, nouns, strict=True))) for verb, nouns in frames.items()]
    model = COMPOSITIONS["relational"](Lexicon.from_vectors(vectors, occurrences))
    a, b = trees["men give dogs bones"], trees["cats send men dogs"]
    with pytest.raises(MemoryLimitError, match=r"\(2000, 2000, 2000\)"):
        pregroup.compile(a, model)
    # With one occurrence a verb, each sentence is a Kronecker product, and cosines multiply.
    axes = zip(frames["give"], ("man", "bone", "dog"), frames["send"], ("cat", "dog", "man"), strict=True)
    expected = np.prod([cosine(vectors[p] * vectors[q], vectors[r] * vectors[s]) for p, q, r, s in axes])
    assert pregroup.similarity(a, b, model, memory_limit=2**24) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("name", COUNTING)
def test_every_model_embeds_every_sentence_and_names_unknown_words(name, lexicon, trees, caplog):
    vectors = pregroup.embed(list(trees.values()), COMPOSITIONS[name](lexicon))
    assert vectors.shape == (len(trees), 5)
    assert np.isfinite(vectors).all() and vectors.any(axis=1).all()
    caplog.clear()
    pregroup.compile(trees["wombats juggle cats"], COMPOSITIONS[name](lexicon))
    assert caplog.text.endswith(": 'wombats', 'juggle'\n")


@pytest.mark.parametrize("name", ["copy-subject", "multiply"])
def test_a_long_sentence_is_rescaled_in_its_exact_direction(name, build):
    big, dog = np.array([1e3, 0.999e3]), np.array([1.0, 2.0])
    lexicon = Lexicon.from_vectors({"big": big, "dog": dog}, [("big", {"head": "big"})])
    tree = build("big/ADJ/301/amod " * 300 + "dog/NOUN/0/root")
    vector = pregroup.compile(tree, COMPOSITIONS[name](lexicon)).evaluate()
    assert vector[1] / vector[0] == pytest.approx(2 * 0.999**300)


@pytest.mark.parametrize("name", ["copy-subject", "frobenius-outer"])
def test_a_very_long_sentence_stays_in_range_where_a_word_is_not_its_mean_size(name, build):
    # Each "big" multiplies the first coordinate by ten times its root mean square.
    big = 1e3 * np.eye(100)[0]
    lexicon = Lexicon.from_vectors({"big": big, "dog": np.ones(100)}, [("big", {"head": "big"})])
    tree = build("big/ADJ/401/amod " * 400 + "dog/NOUN/0/root")
    model = COMPOSITIONS[name](lexicon)
    assert_allclose(pregroup.embed([tree], model)[0], np.eye(100)[0])
    assert pregroup.similarity(tree, tree, model) == pytest.approx(1)
