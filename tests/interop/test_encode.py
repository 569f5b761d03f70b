"""`Model.encode` against sentence-transformers itself, and our step in scikit-learn's pipelines."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

import pregroup
from pregroup import Model, PregroupError
from pregroup.syntax.pipeline import load_pipeline

TEXTS = ["Cats purr.", "The old dog chased a cat.", "Ann writes programs."]
FOOD = ["The chef cooks a meal.", "A man bakes bread.", "She fried an egg.", "We ate soup for dinner."]
TECH = ["Ann debugs the software.", "The server crashed.", "He wrote a compiler.", "The laptop runs Linux."]


class Complex(Model):
    def dimension(self, atom):
        return 3

    def word(self, box):
        shape = (3,) * len(box.outputs + box.inputs)
        return np.random.default_rng([*box.lemma.encode()]).normal(size=(*shape, 2)) @ [1, 1j]


@pytest.fixture(scope="module")
def peer():
    """A `SentenceTransformer` that looks our vectors up, so that only its conventions are its own."""
    transformers, torch = pytest.importorskip("sentence_transformers"), pytest.importorskip("torch")
    vectors = dict(zip(TEXTS, pregroup.embed(TEXTS), strict=True))

    class Lookup(torch.nn.Module):
        def preprocess(self, texts, **_):
            return {"sentence_embedding": torch.tensor(np.array([vectors[text] for text in texts]))}

        tokenize = preprocess

        def forward(self, features, **_):
            return features

    return transformers.SentenceTransformer(modules=[Lookup()], device="cpu")


@pytest.mark.parametrize("given", [TEXTS, TEXTS[0], TEXTS[:1], tuple(TEXTS), np.array(TEXTS)], ids=repr)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"batch_size": 2, "show_progress_bar": False, "precision": "float32"},
        {"normalize_embeddings": True},
        {"normalize_embeddings": True, "truncate_dim": 7},
        {"convert_to_tensor": True, "device": "cpu"},
        {"convert_to_numpy": False},
        {"prompt": None, "prompt_name": None, "output_value": "sentence_embedding"},
    ],
    ids=str,
)
def test_encode_gives_what_sentence_transformers_would(peer, given, options):
    ours, theirs = Model.load().encode(given, **options), peer.encode(given, **options)
    assert (
        type(ours) is type(theirs) and type(ours[0]) is type(theirs[0]) and ours[0].dtype == theirs[0].dtype
    )
    np.testing.assert_allclose(np.stack(list(ours)), np.stack(list(theirs)), 1e-4, 1e-5)


def test_sentence_transformers_mines_paraphrases_with_it():
    util = pytest.importorskip("sentence_transformers.util")
    score, *pair = util.paraphrase_mining(Model.load(), [*TEXTS, "A cat was chased by the old dog."])[0]
    assert sorted(pair) == [1, 3] and score == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("option", ["prompt", "prompt_name", "output_value"])
def test_a_prompt_and_token_vectors_are_refused(option):
    with pytest.raises(PregroupError, match="takes no prompt"):
        Model.random().encode(TEXTS, **{option: "token_embeddings"})


def test_one_sentence_in_any_form_gives_a_vector():
    words = [
        {"text": "Cats", "lemma": "cat", "upos": "NOUN", "head": 2, "deprel": "nsubj"},
        {"text": "purr", "upos": "VERB", "head": 0, "deprel": "root"},
    ]
    for sentence in words, load_pipeline("fast")("Cats purr"):
        np.testing.assert_allclose(Model.load().encode(sentence), pregroup.embed("Cats purr"), atol=1e-6)


def test_encode_is_embed():
    model = Model.random(n=3, s=2)
    np.testing.assert_array_equal(model.encode(TEXTS), pregroup.embed(TEXTS, model))
    assert model.encode(pregroup.parse(TEXTS[0])).shape == (2,) and model.encode([]).shape == (0, 2)
    assert model.encode("old dogs", goal="n").shape == (3,)
    rows = Complex().encode(TEXTS)
    np.testing.assert_allclose(
        Complex().encode(TEXTS, normalize_embeddings=True), rows / np.linalg.norm(rows, axis=1, keepdims=True)
    )
    for options in {"precision": "int8"}, {"truncate_dim": 0}:
        with pytest.raises(PregroupError, match=next(iter(options))):
            model.encode(TEXTS, **options)


@pytest.fixture
def vectorizer():
    pytest.importorskip("sklearn")
    from pregroup.interop.sklearn import PregroupVectorizer

    return PregroupVectorizer


@pytest.fixture
def search(vectorizer):
    from sklearn.linear_model import RidgeClassifier
    from sklearn.model_selection import GridSearchCV
    from sklearn.pipeline import Pipeline

    steps = Pipeline([("vectors", vectorizer(normalize=True)), ("classes", RidgeClassifier())])
    grid = [{"vectors__model": [Model.random(n=2, s=2)]}, {"vectors__composition": ["topics"]}]
    return GridSearchCV(steps, grid, cv=4, error_score="raise").fit(FOOD + TECH, ["food"] * 4 + ["tech"] * 4)


def test_six_examples_teach_two_topics(search):
    assert search.best_score_ > 0.8


def test_a_grid_search_picks_the_model_that_knows_the_words(search):
    assert search.best_params_ == {"vectors__composition": "topics"}
    kept = pickle.loads(pickle.dumps(search.best_estimator_))  # noqa: S301
    assert list(kept.predict(["They roast a chicken.", "The database is slow."])) == ["food", "tech"]


def test_the_vectorizer_gives_our_vectors_as_real_rows(vectorizer):
    from sklearn.compose import ColumnTransformer

    expected, column = pregroup.embed(TEXTS), np.array(TEXTS)[:, None]
    np.testing.assert_array_equal(vectorizer().transform(TEXTS), expected)
    for chosen in 0, [0]:
        table = ColumnTransformer([("text", vectorizer(), chosen)])
        np.testing.assert_array_equal(table.fit_transform(column), expected)
        assert len(table.get_feature_names_out()) == expected.shape[1]
    np.testing.assert_array_equal(
        vectorizer(Complex()).transform(TEXTS)[:, 1::2], Complex().encode(TEXTS).imag
    )
    for wrong, cause in (TEXTS[0], "one string"), (np.hstack([column, column]), "one column"):
        with pytest.raises(PregroupError, match=cause):
            vectorizer().transform(wrong)
    with pytest.raises(PregroupError, match="no model named"):
        vectorizer(composition="role").fit(TEXTS)


def test_encode_needs_neither_peer():
    code = (
        "import sys, pregroup, pregroup.interop; from pregroup.experiments.phrases import noun;"
        "pregroup.Model.random().encode([noun('cat')]); print({'sklearn', 'torch'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_vectorizer_loads_a_named_model_once_a_fit_and_does_not_pickle_it(vectorizer, monkeypatch):
    load, loads = Model.load, []
    monkeypatch.setattr(Model, "load", lambda *given: loads.append(given[1]) or load(*given))
    step = vectorizer(composition="topics").fit(TEXTS)
    first = step.transform(TEXTS)
    step.fit(TEXTS).transform(TEXTS)
    assert not np.allclose(step.set_params(composition="roles").transform(TEXTS), first)
    assert loads == ["topics", "topics", "roles"] and len(pickle.dumps(step)) < 1_000
