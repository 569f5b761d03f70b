"""Lines that are no whole sentence: headlines, names and lone words."""

import pytest

from pregroup import logic, parsing


@pytest.mark.parametrize(
    "text",
    [
        "Council Plans Cuts To Bus Routes",
        "Council Plans Cuts to Bus Routes",
        "Storm Damages Roofs In The North",
        "Union Backs Deal On Pay",
        "Police Probe Links To Gang",
    ],
)
def test_title_case_changes_nothing(text, pipeline):
    titled, plain = (parsing.tree(each, pipeline=pipeline) for each in (text, text.lower()))
    assert [token[2:] for token in titled.tokens] == [token[2:] for token in plain.tokens]
    assert [token.text for token in titled.tokens] == text.split()
    assert titled.root.id == 2


@pytest.mark.parametrize(
    "text", ["General Motors Company", "Golden Gate Bridge", "Mark Bill Rose", "White House"]
)
def test_a_name_stays_a_name(text, pipeline):
    assert parsing.tree(text, pipeline=pipeline).root.tag == "PROPN"


@pytest.mark.parametrize("length", [198, 199, 200, 450])
def test_a_list_of_names_may_fill_the_network(length, pipeline):
    words = ["Ann", "Bob", "Carol"] * length
    tree = parsing.tree(" ".join(words[:length]), pipeline=pipeline)
    assert [token.text for token in tree.tokens] == words[:length]


@pytest.mark.parametrize(("word", "tag"), [("violin", "NOUN"), ("Tulips", "NOUN"), ("eat", "VERB")])
def test_a_lone_word_has_its_usual_class(word, tag, pipeline):
    assert parsing.tree(word, pipeline=pipeline).root.tag == tag


@pytest.mark.parametrize("stop", [".", "?"])
def test_a_stop_makes_no_order_of_a_noun(stop, pipeline):
    nouns, verbs = ["hammer", "book", "Bomb", "process", "survey"], ["Stop", "listen", "Go", "wait"]
    trees = parsing.trees([word + stop for word in nouns + verbs], pipeline=pipeline)
    assert [str(parsing.parse(tree).type) for tree in trees] == ["n"] * len(nouns) + ["s"] * len(verbs)
    assert parsing.tree("hammer.", goal="s", pipeline=pipeline).root.tag == "VERB"


@pytest.mark.parametrize(("kind", "wider"), [("violin", "instrument"), ("Poodle.", "Dog.")])
def test_a_lone_noun_is_not_made_an_order(kind, wider, pipeline):
    pytest.importorskip("z3")
    assert logic.entails(kind, wider, pipeline=pipeline).label == "entailment"
    assert logic.entails(wider, kind, pipeline=pipeline).label == "neutral"
