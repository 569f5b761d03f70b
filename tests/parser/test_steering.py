from pathlib import Path

import pytest

from pregroup import Grammar, PregroupError, Type, parsing
from pregroup.parsing.repair import Wishes

AGREEMENT = Path(__file__).parents[2] / "examples" / "agreement.toml"


@pytest.mark.parametrize(
    ("name", "ids"), [(2, [2]), ("2", [4]), ("Buffalo", [1]), ("BUFFALO", [1, 2]), ("n’t", [3]), (0, [])]
)
def test_a_type_goes_to_the_words_that_are_named(name, ids):
    wishes = Wishes(Grammar.default(), None, {name: Type("n")})
    assert list(wishes.by_id(["Buffalo", "buffalo", "n't", "2"])) == ids


def test_a_type_that_is_no_text_is_refused():
    with pytest.raises(PregroupError, match="written as text"):
        parsing.parse("Ann sleeps", types={"Ann": 3})


@pytest.mark.parametrize("goal", ["s", "n"])
@pytest.mark.parametrize("text", ["dog walks", "Cats like milk."])
def test_a_goal_steers_a_grammar_whose_atoms_are_finer(text, goal, pipeline):
    assert (
        parsing.parse(text, goal, AGREEMENT, pipeline=pipeline).tree
        == parsing.parse(text, goal, pipeline=pipeline).tree
    )


def test_a_word_of_a_later_sentence_is_named_by_its_id_in_the_line(pipeline):
    tree = parsing.parse(
        "Ann sleeps. Fruit flies like bananas.", types={6: "n.r s.r s n.l"}, pipeline=pipeline
    ).tree
    assert [token.relation for token in tree.tokens[3:7]] == ["compound", "nsubj", "parataxis", "obj"]


@pytest.mark.parametrize("text", ["Time flies like an arrow", "Fruit flies like a banana"])
def test_a_type_is_heeded_where_the_network_is_sure_of_another(text, pipeline):
    tree = parsing.tree(text, types={"flies": "n"}, pipeline=pipeline)
    assert (tree.tokens[0].relation, tree.tokens[1].tag) == ("compound", "NOUN")
    assert tree.forced
    assert 0 < tree.confidence <= (1 - parsing.tree(text, pipeline=pipeline).confidence) / 2
