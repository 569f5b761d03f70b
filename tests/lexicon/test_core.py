import numpy as np
import pytest

from lexicon import Lexicon, LexiconError

# Table 1 of Grefenstette and Sadrzadeh (2011), on the basis far, room, scientific, elect.
NOUNS = {
    "table": [6.6, 27, 0, 0],
    "map": [5.6, 7.4, 5.4, 0],
    "result": [7, 0.99, 13, 4.2],
    "location": [5.9, 7.3, 6.1, 0],
}
SHOW = [
    ("show", {"subject": "table", "object": "result"}),
    ("show", {"subject": "map", "object": "location"}),
]


def dense(relation):
    operands = [item for axis, rows in enumerate(relation.arguments, 1) for item in (rows, [0, axis])]
    return np.einsum(relation.weights, [0], *operands, range(1, len(relation.arguments) + 1))


def test_table_2_of_the_paper(tmp_path):
    Lexicon.from_vectors(NOUNS, SHOW).save(tmp_path)
    # The paper misprints room/elect, scientific/far and scientific/room.
    table = [[79.24, 47.41, 119.96, 27.72], [232.66, 80.75, 396.14, 113.4], [31.86, 39.42, 32.94, 0], [0] * 4]
    show = Lexicon.load(tmp_path).relation("show", ("subject", "object"))
    np.testing.assert_allclose(dense(show), table, atol=0.005)


def test_roles_come_in_the_order_asked_and_fewer_may_be_asked():
    lexicon = Lexicon.from_vectors(NOUNS, [*SHOW, ("show", {"subject": "map"}), ("red", {"head": "map"})])
    np.testing.assert_array_equal(
        dense(lexicon.relation("show", ("object", "subject"))),
        dense(lexicon.relation("Show", ("subject", "object"))).T,
    )
    assert lexicon.relation("show", ("subject",)).weights.tolist() == [1, 2]
    for roles in (), ("head",), ("subject", "subject"), ("subject", "object", "indirect"):
        assert lexicon.relation("show", roles) is None
    assert lexicon.relation("hide", ("subject",)) is None
    assert lexicon.vector("show") is None
    assert list(lexicon.words) == list(NOUNS)


def test_the_back_off_is_the_mean_occurrence_or_else_the_mean_noun():
    lexicon = Lexicon.from_vectors(NOUNS, [*[("red", {"head": "map"})] * 3, ("old", {"head": "table"})])
    expected = 0.75 * lexicon.vector("map") + 0.25 * lexicon.vector("table")
    np.testing.assert_allclose(dense(lexicon.typical(("head",))), expected, rtol=1e-6)
    mean = np.mean(list(NOUNS.values()), axis=0)
    np.testing.assert_allclose(dense(lexicon.typical(())), mean, rtol=1e-6)
    np.testing.assert_allclose(dense(lexicon.typical(("subject", "object"))), np.outer(mean, mean), rtol=1e-6)
    assert lexicon.regression("red", ("head",)) is lexicon.typical_regression(("head",)) is None


def test_case_accents_and_apostrophes_find_one_row():
    lexicon = Lexicon.from_vectors({"Café": [1], "o'clock": [2]})
    assert [lexicon.row(word) for word in ("CAFE\u0301", "O’Clock", "cafe")] == [0, 1, None]


@pytest.mark.parametrize(
    ("vectors", "occurrences", "message"),
    [
        ({}, [], "one length"),
        ({"a": [1], "b": [1, 2]}, [], "one length"),
        ({"a": [1], "A": [2]}, [], "letter case"),
        ({"a": [1]}, [("red", {"head": "b"})], "'b', an argument of 'red', has no vector"),
        ({"a": [1]}, [("red", {})], "no arguments"),
    ],
)
def test_mistakes_are_named(vectors, occurrences, message):
    with pytest.raises(LexiconError, match=message):
        Lexicon.from_vectors(vectors, occurrences)


def test_a_lexicon_for_another_model_says_so():
    with pytest.raises(LexiconError, match="made for the model 'trained'"):
        Lexicon({}, {}, {"composition": "trained"}).vectors.any()


@pytest.mark.parametrize(
    "change",
    [
        {"weights/object+subject": np.ones(5)},
        {"arguments/object+subject": np.array([[4, 0, 9], [4, 1, 1]])},
        {"arguments/head": np.array([[0, 0]])},
        {"phrases/head": np.array([[0, 0]]), "coefficients/head": np.ones((1, 7))},
        {"vectors": np.ones((9, 4))},
    ],
)
def test_parts_that_do_not_match_are_refused(change):
    lexicon = Lexicon.from_vectors(NOUNS, SHOW)
    lexicon.arrays |= change
    with pytest.raises(LexiconError, match="damaged"):
        lexicon.relation("show", ("subject",))
