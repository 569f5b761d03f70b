"""Names, dates and quantities, as facts of the analysis."""

import re
from pathlib import Path

import pytest

import pregroup
from pregroup import logic
from pregroup.analysis.phrases import UntreatedError, adjustments, english, names, phrases_of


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


def test_the_adjustments_may_run_in_any_order(monkeypatch):
    lines = (Path(__file__).parents[1] / "logic" / "sentences.txt").read_text(encoding="utf-8").splitlines()
    sentences = [line.partition(" |")[0] for line in lines if " |" in line and "[" not in line]
    sentences.append("It is one of the highest selling beers in Australia.")
    trees = [pregroup.parse(sentence).tree for sentence in sentences]
    terms = [logic.readings(tree)[0] for tree in trees]
    monkeypatch.setattr(adjustments, "_RULES", adjustments._RULES[::-1])
    assert [logic.readings(tree)[0] for tree in trees] == terms


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Jean-Paul Sartre joined a New York-based firm.", "jean-paul-sartre new-york-based"),
        ('Ann sang "May 4 in Rome" on May 4, 1950.', "may-4-in-rome 4-may-1950"),
        (
            "The Bank of Trinidad and Tobago shut in the mid-19th century.",
            "bank-of-trinidad-and-tobago mid-19th-century",
        ),
    ],
)
def test_spans_that_overlap_are_one_word_whichever_is_found_first(sentence, expected, monkeypatch):
    tree = pregroup.parse(sentence).tree
    found = names.with_names(tree)
    assert [
        token.lemma for token in found.tokens if token.note("Span") and token.relation != "flat:part"
    ] == expected.split()
    monkeypatch.setattr(names, "_SPELLED", names._SPELLED[::-1])
    monkeypatch.setattr(names, "_MADE", names._MADE[::-1])
    assert names.with_names(tree) == found


def test_each_list_of_words_that_a_rule_names_is_in_the_table():
    sources = [path.read_text(encoding="utf-8") for path in Path(pregroup.__file__).parent.rglob("*.py")]
    names = set(re.findall(r"(?<![\w.])english\.([A-Z_]+)\b", "".join(sources)))
    assert "NEGATIONS" in names and [name for name in names if not hasattr(english, name)] == []
    assert not hasattr(english, "UNLISTED")
