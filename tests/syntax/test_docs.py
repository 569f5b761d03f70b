import pytest
import spacy
from spacy.tokens import Doc

from pregroup.errors import PregroupError
from pregroup.syntax.spacy.docs import tree_of


def doc(language, words, heads, labels, **columns):
    return Doc(spacy.blank(language).vocab, words, heads=heads, deps=labels.split(), **columns)


def arcs(tree):
    return [(token.head, token.relation) for token in tree.tokens]


@pytest.mark.parametrize("language", ["en", "xx"])
def test_ud_passes_through(language):
    tree = tree_of(doc(language, ["house", "in", "Paris"], [0, 2, 0], "ROOT case nmod"))
    assert arcs(tree) == [(0, "root"), (3, "case"), (1, "nmod")]


def test_other_schemes_are_refused():
    with pytest.raises(PregroupError, match=r"labels \(oa, sb\)"):
        tree_of(doc("xx", ["Sie", "mag", "Tee"], [1, 1, 1], "sb ROOT oa"))


def test_an_unparsed_doc_is_refused():
    with pytest.raises(PregroupError, match="no dependency parse"):
        tree_of(spacy.blank("en")("Alice sleeps"))


@pytest.mark.filterwarnings("ignore")
def test_a_cycle_is_refused():
    with pytest.raises(PregroupError, match="cycle"):
        tree_of(doc("en", ["a", "b", "c"], [1, 0, 2], "prep pobj ROOT"))


def test_a_span_whose_head_is_outside_it_has_its_own_root():
    whole = doc("en", ["Alice", "likes", "red", "books"], [1, 1, 3, 1], "nsubj ROOT amod dobj")
    assert arcs(tree_of(whole[2:])) == [(2, "amod"), (0, "root")]
    assert tree_of(whole[2:]).text == "red books"


def test_white_space_tokens_are_left_out():
    spaced = doc("en", ["\n", "Alice", " ", "sleeps"], [3, 2, 3, 3], "dep nsubj dep ROOT", spaces=[False] * 4)
    assert arcs(tree_of(spaced)) == [(2, "nsubj"), (0, "root")]
    assert tree_of(spaced).text == "Alice sleeps"


def test_later_sentences_hang_from_the_first():
    two = doc("en", ["Alice", "sleeps", "Bob", "runs"], [1, 1, 3, 3], "nsubj ROOT nsubj ROOT")
    assert arcs(tree_of(two)) == [(2, "nsubj"), (0, "root"), (4, "nsubj"), (2, "parataxis")]


def test_another_language_is_never_put_through_the_rules_for_english():
    with pytest.raises(PregroupError, match=r"labels \(dobj\)"):
        tree_of(doc("nl", ["Zij", "drinkt", "thee"], [1, 1, 1], "nsubj ROOT dobj"))
