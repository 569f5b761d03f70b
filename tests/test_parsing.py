import itertools

import pytest

from pregroup import limits, parsing
from pregroup.errors import PregroupError, SetupError
from pregroup.grammar import Grammar
from pregroup.syntax.pipeline import load_pipeline, own_parser

TEXT = "Alice gave Bob a red book."


def test_every_kind_of_input_gives_the_same_diagram():
    diagram = parsing.parse(TEXT)
    doc = load_pipeline()(TEXT)
    assert list(parsing.parse_all([doc, doc[:], parsing.tree(TEXT), diagram])) == [diagram] * 4
    assert parsing.tree(diagram) == parsing.tree(doc)


def test_text_as_people_type_it():
    assert parsing.parse("\ufeff Zoe\u0301  doesn’t\u00a0sleep\r\n") == parsing.parse("Zoé doesn't sleep")


def test_a_failure_keeps_its_place():
    given = PregroupError("line 3")
    results = list(parsing.parse_all(["Alice sleeps", " ", given, None, "a\ud800", "Bob runs"]))
    assert [result.text for result in results[::5]] == ["Alice sleeps", "Bob runs"]
    assert results[2] is given
    for result, cause in zip(results[1:5], ["empty", "line 3", "NoneType", "not text"], strict=True):
        assert cause in str(result)


def test_a_setup_error_stops_the_batch():
    with pytest.raises(SetupError):
        list(parsing.parse_all([SetupError("no model"), TEXT]))


def test_it_streams_in_order():
    endless = (f"Alice has {number} cats" for number in itertools.count())
    texts = [tree.text for tree in itertools.islice(parsing.trees(endless), 300)]
    assert texts == [f"Alice has {number} cats" for number in range(300)]


def test_one_string_is_not_a_batch():
    with pytest.raises(PregroupError, match="a list of sentences"):
        list(parsing.parse_all(TEXT))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a " * limits.SENTENCE_CHARACTERS, "50,000 characters"),
        ("a " * (limits.SENTENCE_WORDS + 1), "2,000 words"),
        ("a, " * limits.SENTENCE_WORDS, "2,000 words"),
        (("(" * 900 + " ") * 50, "2,000 words"),
        ("a" * (limits.WORD_CHARACTERS + 1), "1,000 characters"),
    ],
    ids=range(5),
)
def test_limits_are_enforced_before_parsing(monkeypatch, text, cause):
    monkeypatch.setattr(own_parser(), "line", lambda words: pytest.fail("parsed"))
    with pytest.raises(PregroupError, match=cause):
        parsing.parse(text)


def test_a_thousand_words_parse():
    tree = parsing.tree("Alice saw " + "the friend of " * 333 + "Bob")
    assert (len(tree.tokens), tree.root.text) == (1002, "saw")
    assert parsing.parse(tree).type == parsing.parse("Alice saw Bob").type


def test_trees_and_word_grammars_need_no_pipeline(monkeypatch, tmp_path):
    tree = parsing.tree(TEXT)
    monkeypatch.setattr(parsing, "own_parser", pytest.fail)
    assert str(parsing.parse(tree).type) == "s"
    path = tmp_path / "words.toml"
    path.write_text('atoms = ["n", "s"]\n[words]\nwugs = "n"\nblick = "n.r s"\n')
    for grammar in (path, str(path), Grammar.load(path)):
        assert parsing.parse("wugs blick", grammar=grammar).cups == ((0, 1),)
