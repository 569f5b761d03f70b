"""The surface reading, and the one that people pick."""

import pytest

from pregroup.logic import readings


def widest(term):
    """The noun of a term's first quantifier."""
    return str(term).partition("prop ")[2].split()[0]


@pytest.mark.parametrize(
    ("sentence", "noun"),
    [
        ("Every student read a book.", "student"),
        ("A guard stands at each door.", "door"),
        ("A flag was raised in every town.", "town"),
        ("A nurse washed every patient.", "nurse"),
        ("A different nurse washed every patient.", "patient"),
        ("Five sailors sat in a boat.", "boat"),
        ("Five sailors own a boat.", "sailor"),
        ("Five sailors each sat in a boat.", "sailor"),
        ("Nine letters were written by two clerks.", "clerk"),
        ("Letters were sent to every clerk.", "clerk"),
        ("Five sailors didn't sit in a boat.", "sailor"),
        ("No guard stands at each door.", "guard"),
        ("A guard stands at each door[scope=guard].", "guard"),
    ],
)
def test_the_preferred_reading_is_one_of_the_readings(sentence, noun):
    found = readings(sentence)
    assert widest(found.preferred) == noun
    assert found.preferred in list(found) and found.surface == found[0]


def test_the_surface_keeps_word_order_where_the_first_reading_does_not():
    found = readings("The king of each country slept.")
    assert [widest(term) for term in (found.surface, found[0], found.preferred)] == [
        "king",
        "country",
        "country",
    ]
