"""Names, dates and quantities, as facts of the analysis."""

import copy
import random
import re
from pathlib import Path

import pytest

import pregroup
from pregroup import logic
from pregroup.analysis.phrases import UntreatedError, english, grouping, names, phrases_of, quantifiers
from pregroup.analysis.phrases.scales import SCALES
from pregroup.analysis.phrases.spans import Line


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
        ("at least two and at most four", ["count≥ 2", "count≤ 4"]),
    ],
)
def test_a_quantity_belongs_to_its_noun(words, tests):
    (noun,) = phrases(f"Rita owns {words} goats.").quantities
    assert (noun.lemma, [str(test) for test in noun.quantity.quantifiers]) == ("goat", tests)


@pytest.mark.parametrize("date", ["4 May 1950", "May 4, 1950", "May 4th, 1950"])
def test_a_date_is_spelled_in_one_way(date):
    found = phrases(f"Ann Lee left New York on {date}.")
    assert [each.lemma for each in (*found.names, *found.dates)] == ["ann-lee", "new-york", "4-may-1950"]


def test_a_half_is_a_part_of_its_numeral():
    (amount,) = phrases("Ann ran two and a half miles.").root.find("obj", "obl")
    assert (amount.degree.amount, amount.degree.unit.lemma) == (2.5, "mile")


def test_a_bound_is_a_part_of_a_multiple():
    degree = phrases("Ann is at least twice as tall as Bob.").root.degree
    assert (degree.comparison, degree.amount, degree.standard.lemma) == ("≥", 2, "bob")


def test_what_cannot_be_gathered_is_refused_by_name():
    with pytest.raises(UntreatedError, match="a pairing of two lists"):
        phrases("Ann and Bob like tea and coffee respectively.")


@pytest.fixture(scope="module")
def trees():
    lines = (Path(__file__).parents[1] / "logic" / "sentences.txt").read_text(encoding="utf-8").splitlines()
    sentences = [line.partition(" |")[0] for line in lines if " |" in line and "[" not in line]
    sentences += [
        "It is one of the highest selling beers in Australia.",
        "It lies 5 km north of Austin, Texas and 20-25 km west of Waco.",
        "The city, also called Mumbai or Bombay, grew about 700 years ago.",
        "Ann wrote protocols, notably ZRTP and Zfone, and went even further.",
        "Ann, Bob said, may or may not own any cars.",
        "The car is 5 miles per hour faster than two buses.",
        "It is used as a toy and much more frequently as a tool.",
        "The firm paid $5 to $7 million, allegedly for less than a year.",
        "All but two dogs barked at least twice.",
    ]
    return [pregroup.parse(sentence).tree for sentence in sentences]


@pytest.mark.parametrize("seed", range(4))
def test_finders_and_rules_may_run_in_any_order(trees, seed, monkeypatch):
    def reordered(items):
        return random.Random(seed).sample(items, len(items)) if seed else items[::-1]

    terms, measures = [logic.readings(tree)[0] for tree in trees], grouping.measures
    monkeypatch.setattr(grouping, "measures", lambda *given: reordered(measures(*given)))
    for module, name in ((grouping, "_WORDING"), (grouping, "_ADJUSTMENTS"), (quantifiers, "_READERS")):
        monkeypatch.setattr(module, name, reordered(getattr(module, name)))
    assert [logic.readings(tree)[0] for tree in trees] == terms


def test_finding_changes_no_word(trees):
    def state(line):
        return [[*map(copy.copy, (n.children, n.words, n.spent)), dict(vars(n))] for n in line.by_id.values()]

    lines = [Line(tree) for tree in trees]
    before = list(map(state, lines))
    assert sum(len(grouping.measures(line, SCALES)) for line in lines) > 100
    assert list(map(state, lines)) == before


@pytest.mark.parametrize(
    ("sentence", "predicates"),
    [
        ("The hut is north of Rome or south of Paris.", "hut north-of rome south-of paris"),
        ("Ann left two or three years after the war.", "ann leave two/three-years-after war"),
        ("Ann speaks one of a number of languages.", "ann speak language"),
    ],
)
def test_a_finding_is_one_word_whatever_is_inside_it(sentence, predicates):
    assert logic.readings(sentence)[0].predicates == set(predicates.split())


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
