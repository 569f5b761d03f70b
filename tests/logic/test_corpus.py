import random

import numpy as np
import pytest

from pregroup.logic import corpus, readings
from pregroup.logic.corpus import Annotation, Site

# Tables 3 and 4 of Rasmussen and Schuler (2020).
PAIRS = np.array([[24, 6, 35], [6, 128, 140], [47, 192, 10224]])
OUTSCOPED = np.array([[134, 64], [86, 552]])


def annotation(words, *links):
    sites = {word: Site(1, n, word) for n, word in enumerate(words, 1)}
    return Annotation(tuple(sites.values()), frozenset((sites[high], sites[low]) for high, low in links))


def arcs(found):
    return {f"{high.word}>{low.word}" for high, low in found.arcs}


def test_the_published_agreement():
    assert round(corpus.kappa(PAIRS), 3) == 0.409
    assert round(corpus.kappa(PAIRS[:2, :2]), 3) == 0.755
    assert round(corpus.raw_agreement(PAIRS, OUTSCOPED), 3) == 0.951


def test_arcs_are_closed_under_transitivity_and_anaphora():
    found = Annotation.marked(
        "Every farmer owns two horses[scope=farmer]. They[antecedent=horses] have a saddle[scope=They]."
    )
    assert arcs(found) == {"farmer>horses", "farmer>They", "farmer>saddle", "They>saddle"}
    copular = Annotation.marked("The capital[scope=each] of each country is a city.")
    assert arcs(copular) == {"country>capital", "country>city"}


def test_bearers_correspond_by_place_then_order_then_with_dummies():
    matched = corpus.correspondence(annotation("abc"), annotation("xb"))
    assert [tuple(site and site.word for site in pair) for pair in matched] == [
        ("b", "b"),
        ("a", "x"),
        ("c", None),
    ]


def test_distance_and_confusion():
    chain, inverse, unmarked = annotation("abc", "ab", "bc"), annotation("abc", "ba"), annotation("abc")
    assert corpus.distance(chain, chain) == 0
    # Three arcs, and b and c are no longer at the top.
    assert corpus.distance(chain, unmarked) == corpus.distance(unmarked, chain) == 5
    assert corpus.distance(annotation("ab", "ab"), annotation("xyz", "xy")) == 0
    found = corpus.confusion([(chain, inverse)])
    assert found.pairs.tolist() == [[0, 1, 2], [0, 0, 0], [0, 0, 0]]
    assert found.outscoped.tolist() == [[0, 2], [1, 0]]


def test_alpha_agrees_with_nltk():
    agreement = pytest.importorskip("nltk.metrics.agreement")
    rng = random.Random(0)

    def coding(words):
        return annotation(words, *((a, b) for a in words for b in words if a < b and rng.random() < 0.3))

    items = [
        [coding(words) for _ in range(rng.randint(2, 3))] for words in ["abc", "abcd", "xy", "pqrst"] * 3
    ]
    items[0][1] = items[0][0]
    rows = [(coder, item, label) for item, labels in enumerate(items) for coder, label in enumerate(labels)]
    assert corpus.alpha(items) == pytest.approx(
        agreement.AnnotationTask(rows, distance=corpus.distance).alpha()
    )


def test_alpha_by_hand():
    # One of three units disagrees, among values 1, 1, 1, 2, 2, 2: 1 - (1/3) / (3/5).
    assert corpus.alpha([[1, 1], [2, 2, None], [1, 2], [2]], lambda a, b: a != b) == pytest.approx(4 / 9)


def test_levels_of_interaction():
    found = [
        annotation("ab"),
        annotation("abc", "ab"),
        annotation("abc", "ab", "bc"),
        annotation("abcde", "ab", "cd", "de"),
    ]
    assert corpus.interactions(found) == {"0": 1, "2": 1, "3": 1, "4": 0, ">4": 1}


def test_predicted_scopes_are_scored_against_marked_ones():
    texts = {
        "Every student read a book.": "Every student read a book[scope=student].",
        "A dog chased every cat.": "A dog[scope=cat] chased every cat.",
        "Alice doesn't like a dog.": "Alice doesn't like a dog.",
    }
    pairs = [
        (Annotation.predicted(readings(plain)), Annotation.marked(marked)) for plain, marked in texts.items()
    ]
    assert [arcs(predicted) for predicted, _ in pairs] == [{"student>book"}, {"dog>cat"}, {"n't>dog"}]
    assert corpus.scores(pairs) == pytest.approx((1 / 3, 1 / 2, 2 / 5))
