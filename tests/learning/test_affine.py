import random

import numpy as np
import pytest
from scipy.sparse import csr_array

import pregroup
from lexicon.core import unit
from pregroup import PregroupError, learning
from pregroup.learning.affine import evidence, plausibility, regression
from pregroup.learning.affine.classes import CLASSES
from pregroup.learning.affine.teacher import Teacher
from pregroup.learning.affine.text import ROLES, _tagged
from pregroup.learning.cache import Cache, unpack_strings
from pregroup.learning.packed import pack_trees
from pregroup.syntax.conllu import to_conllu

EATEN, DRIVEN = ["apple", "bread", "soup", "cake"], ["car", "bus", "truck", "van"]
VERBS = {
    "eat": ("ate", EATEN),
    "cook": ("cooked", EATEN),
    "drive": ("drove", DRIVEN),
    "park": ("parked", DRIVEN),
}
PEOPLE = ["man", "woman", "girl", "boy"]


def ignore(*progress):
    pass


@pytest.fixture(scope="module")
def clause(tree_of):
    def build(subject, verb, object):
        return tree_of(
            f"The/the/DET/2/det {subject}//NOUN/3/nsubj {VERBS[verb][0]}/{verb}/VERB/0/root "
            f"a//DET/5/det {object}//NOUN/3/obj .//PUNCT/3/punct"
        )

    return build


@pytest.fixture(scope="module")
def meals_and_trips(clause, tmp_path_factory):
    choose = random.Random(0).choice
    trees = [clause(choose(PEOPLE), verb, choose(VERBS[verb][1])) for verb in [*VERBS] * 100]
    path = tmp_path_factory.mktemp("corpus") / "made-up.conllu"
    path.write_text("".join(map(to_conllu, trees)))
    return path


@pytest.fixture
def learn(meals_and_trips, tmp_path):
    def run(out=None, **options):
        options = {"model": "affine", "dimension": 12, "jobs": 1, "cache": tmp_path / "cache"} | options
        return learning.learn(meals_and_trips, out, **options)

    return run


def test_classes_lemmas_and_arguments_are_those_of_the_trees(tree_of):
    active = tree_of("we//PRON/2/nsubj train//VERB/0/root the//DET/4/det Dogs/Dog/NOUN/2/obj")
    passive = tree_of(
        "parts/part/NOUN/5/nsubj:pass of//ADP/3/case train//NOUN/1/nmod were/be/AUX/5/aux:pass "
        "seen/see/VERB/0/root/Tense=Past|VerbForm=Part"
    )
    tagged = _tagged([pack_trees([active]), pack_trees([None, passive])])
    assert "".join(CLASSES[place] for place in tagged["classes"]) == ".OVDN.NINBP."
    lemmas = [unpack_strings(tagged["lemmas"])[key] for key in tagged["keys"]]
    assert [(lemmas[verb], ROLES[role], lemmas[noun]) for verb, role, noun in tagged["arguments"]] == [
        ("train", "subject", "we"),
        ("train", "object", "dog"),
        ("see", "object", "part"),
    ]


def test_a_plausibility_solve_is_least_squares_over_every_corruption():
    generator = np.random.default_rng(0)
    counts = generator.integers(0, 4, (3, 9)).astype(np.float32)
    codes, expected = (
        generator.standard_normal((9, 4), np.float32),
        generator.standard_normal((3, 4), np.float32),
    )
    totals = counts.sum(axis=0)
    solved = plausibility._solve(csr_array(counts), codes, totals, expected)
    for row, seen in enumerate(counts):
        weights = np.sqrt([*seen, *(seen.sum() * totals / totals.sum()), *[plausibility._PULL] * 4])
        inputs, outputs = np.vstack([codes, codes, np.eye(4)]), np.r_[np.ones(9), np.zeros(9), expected[row]]
        best = np.linalg.lstsq(weights[:, None] * inputs, weights * outputs, rcond=None)[0]
        np.testing.assert_allclose(solved[row], best, atol=1e-4)


def test_regression_recovers_an_additive_teacher_on_unseen_phrases():
    generator = np.random.default_rng(0)
    truth = generator.standard_normal((40, 16)) * generator.uniform(0.2, 2, (40, 1))
    start = unit(unit(truth) + 0.25 * generator.standard_normal(truth.shape)).astype(np.float32)
    bags = csr_array(generator.multinomial(4, [1 / 40] * 40, 2_200).astype(np.float32))
    targets, ones = unit(bags @ truth).astype(np.float32), np.ones(40, np.float32)
    fitted = regression.fit_vectors(bags[200:], targets[200:], start, ones, start, ones[:, None], ignore)

    def agreement(vectors):
        return (unit(bags[:200] @ vectors) * targets[:200]).sum(axis=1).mean()

    assert agreement(start) < 0.75
    assert agreement(fitted) > 0.98


def test_a_learned_lexicon_knows_what_fits_a_verb(learn, tmp_path, clause):
    lexicon = learn(tmp_path / "lexicon")
    arrays = lexicon.arrays
    for verb, (_, objects) in VERBS.items():
        wanted = arrays["verbs/fits"][arrays["verbs/rows"].tolist().index(lexicon.row(verb)), 1]
        best = sorted(EATEN + DRIVEN, key=lambda noun: -float(wanted @ arrays["codes"][lexicon.row(noun)]))
        assert set(best[:4]) == set(objects)
    model, meal = pregroup.Model.load(tmp_path / "lexicon"), clause("man", "eat", "soup")
    near, far = clause("boy", "cook", "cake"), clause("boy", "park", "van")
    assert pregroup.similarity(meal, near, model) > pregroup.similarity(meal, far, model)


def test_learning_again_from_the_cache_gives_the_same_lexicon(learn, assert_same):
    assert_same(learn(), learn())


def test_the_teacher_decides_which_words_are_alike(learn, monkeypatch):
    class Rhymer:
        """Hears "cake" as "car", which the corpus gives no reason to."""

        def __init__(self, *arguments):
            pass

        def encode(self, texts):
            def vector(word):
                return np.random.default_rng(list(word.replace("cake", "car").encode())).standard_normal(24)

            return unit(np.array([sum(map(vector, text.split())) for text in texts], np.float32))

    def likeness(lexicon):
        return unit(lexicon.vector("cake")) @ unit(lexicon.vector("car"))

    monkeypatch.setattr(evidence, "Teacher", Rhymer)
    assert likeness(learn(teacher="rhymer")) > likeness(learn()) + 0.5


def test_a_teacher_encodes_each_text_once_and_keeps_the_order(tmp_path, monkeypatch):
    library = pytest.importorskip("sentence_transformers")
    texts = ["a much longer phrase than the others", "dog", "a red car", "dog"]
    teacher = Teacher("sentence-transformers/all-MiniLM-L6-v2", Cache(tmp_path), ignore)
    expected = teacher._encoder.encode(texts, normalize_embeddings=True)
    np.testing.assert_allclose(teacher.encode(texts), expected, atol=1e-3)
    monkeypatch.delattr(library.SentenceTransformer, "encode")
    np.testing.assert_allclose(teacher.encode(texts[::-1]), expected[::-1], atol=1e-3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"language": "none"}, "--language en"),
        ({"occurrences": 5}, "--occurrences is for the counting models"),
        ({"model": "add", "teacher": "any"}, "--model affine"),
    ],
)
def test_an_option_that_would_be_ignored_is_refused(learn, options, message):
    with pytest.raises(PregroupError, match=message):
        learn(**options)


def test_a_corpus_without_verbs_is_refused(tmp_path, tree_of):
    nouns = tmp_path / "nouns.conllu"
    nouns.write_text(to_conllu(tree_of("red//ADJ/2/amod car//NOUN/0/root")) * 5)
    with pytest.raises(PregroupError, match="no verb"):
        learning.learn(nouns, model="affine", jobs=1, cache=tmp_path)
