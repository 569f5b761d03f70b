import pytest

import pregroup
from pregroup.semantics import TruthModel

FALSE, TRUE = [1, 0], [0, 1]
MODEL = TruthModel(["dog", "cat", "man"], props={"sleep": ["cat"]}, relns={"chase": [("dog", "cat")]})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("dogs sleep", FALSE),
        ("cats sleep", TRUE),
        ("dogs do not sleep", TRUE),
        ("dogs chase cats", TRUE),
        ("cats chase dogs", FALSE),
        ("cats are chased by dogs", TRUE),
        ("dogs sleep and cats sleep", FALSE),
        ("dogs sleep or cats sleep", TRUE),
        ("dogs sleep and chase cats", FALSE),
        ("dogs and cats sleep", [1, 1]),
        ("dogs that chase cats", [1, 0, 0]),
    ],
)
def test_truth_values(text, value, trees):
    assert pregroup.compile(trees[text], MODEL).evaluate().tolist() == value


def test_a_word_outside_the_world_is_named(trees):
    with pytest.raises(pregroup.PregroupError, match="'see'"):
        pregroup.compile(trees["men see bones"], MODEL)
