from pathlib import Path

import pytest

from pregroup import Grammar, PregroupError, Type, parsing
from pregroup.parsing.repair import Wishes
from pregroup.syntax.pipeline import own_parser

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
def test_a_goal_steers_a_grammar_whose_atoms_are_finer(text, goal):
    assert parsing.parse(text, goal, AGREEMENT).tree == parsing.parse(text, goal).tree


def test_a_word_of_a_later_sentence_is_hinted_as_it_would_be_alone():
    parser = own_parser()
    line = parser.line(parser.tokeniser("Ann sleeps. Fruit flies like bananas."))
    first, later = parser.hinted(line, {6: "n.r s.r s n.l"})
    (alone,) = parser.hinted(line[1:], {3: "n.r s n.l"})
    assert first is line[0]
    assert (later.scores.arcs == alone.scores.arcs).all()
    assert (later.scores.arcs != line[1].scores.arcs).any()
