"""The shipped weights, through the parser."""

import re

import numpy as np
import pytest

import pregroup
from lexicon import Lexicon
from pregroup.learning.settings import Settings
from pregroup.semantics.registry import SHIPPED, STARTER

CARD = STARTER / "README.md"


@pytest.mark.parametrize("folder", SHIPPED.values(), ids=SHIPPED)
def test_a_shipped_lexicon_is_small_and_has_a_card(folder):
    assert sum(path.stat().st_size for path in folder.iterdir() if path.is_file()) <= 25_000_000
    lexicon = Lexicon.load(folder)
    assert len(lexicon.words) >= 20_000
    assert all(np.isfinite(array).all() for array in lexicon.arrays.values())
    assert "CC BY-SA 3.0" in CARD.read_text(encoding="utf-8")


@pytest.mark.parametrize("folder", SHIPPED.values(), ids=SHIPPED)
def test_the_recipe_on_the_card_has_the_options_of_the_weights(folder):
    settings = Lexicon.load(folder).settings
    recorded = Settings(model=settings["composition"], **settings["options"])
    commands = re.findall(r"^pregroup learn (.*?) --out", CARD.read_text(encoding="utf-8"), re.M | re.S)
    (command,) = (command for command in commands if f"--model {recorded.model}" in command)
    # A lexicon records a folder's name, and not its path.
    written = dict(re.findall(r"--(\w+) (?:/\S+/)?([\w/-]+)", command))
    assert recorded == Settings(
        **{name: int(text) if text.isdigit() else text for name, text in written.items()}
    )


@pytest.mark.parametrize(
    ("sentence", "nearer", "farther"),
    [
        ("The dog bit the man.", "The hound nipped the guy.", "The man bit the dog."),
        ("Ann gave the boy a dog.", "Ann gave a dog to the boy.", "Ann gave the dog a boy."),
        (
            "We flew from Paris to London.",
            "We travelled to London from Paris.",
            "We flew from London to Paris.",
        ),
        ("The package was lost.", "The pakcage was lost.", "The luggage was lost."),
        ("A woman is slicing a leek.", "A lady cuts vegetables.", "A boy is mending a bicycle."),
        ("The shop is open.", "The store is open.", "The shop is not open."),
        ("The soldier fired the gun.", "The soldier shot the gun.", "The soldier dismissed the gun."),
        (
            "After weeks of heavy rain, the river burst its banks and flooded the villages in the valley.",
            "Storms that lasted a month left several towns along the river under water.",
            "After weeks of hard talks, the union accepted the offer and ended the strike in the factory.",
        ),
    ],
)
def test_similarities_are_in_a_sensible_order(sentence, nearer, farther):
    assert pregroup.similarity(sentence, nearer) > pregroup.similarity(sentence, farther) + 0.02


@pytest.mark.parametrize("composition", ["add", "multiply"])
def test_counting_models_can_use_its_vectors(composition):
    model = pregroup.Model.load(composition=composition)
    assert pregroup.similarity("Dogs chase cats.", "Cats chase dogs.", model) == pytest.approx(1)
