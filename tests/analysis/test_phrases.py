"""Names, dates and quantities, as facts of the analysis."""

import pytest

import pregroup
from pregroup.analysis.phrases import UntreatedError, phrases_of


def phrases(sentence):
    return phrases_of(pregroup.parse(sentence).analysis)


@pytest.mark.parametrize(
    ("words", "tests"),
    [
        ("6–9", ["count≥ 6", "count≤ 9"]),
        ("between two and five", ["count≥ 2", "count≤ 5"]),
        ("<4", ["count< 4"]),
        ("about 200", ["count≥ 180", "count≤ 220"]),
        ("two thirds of the", ["ratio= 2/3"]),
        ("most", ["most"]),
    ],
)
def test_a_quantity_belongs_to_its_noun(words, tests):
    (noun,) = phrases(f"Rita owns {words} goats.").quantities
    assert (noun.lemma, [str(test) for test in noun.quantity.quantifiers]) == ("goat", tests)


@pytest.mark.parametrize("date", ["4 May 1950", "May 4, 1950", "May 4th, 1950"])
def test_a_date_is_spelled_in_one_way(date):
    found = phrases(f"Ann Lee left New York on {date}.")
    assert [each.lemma for each in (*found.names, *found.dates)] == ["ann-lee", "new-york", "4-may-1950"]


def test_what_cannot_be_gathered_is_refused_by_name():
    with pytest.raises(UntreatedError, match="a pairing of two lists"):
        phrases("Ann and Bob like tea and coffee respectively.")
