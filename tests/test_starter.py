"""The shipped weights, through the parser."""

import runpy
from pathlib import Path

import numpy as np
import pytest

import pregroup
from lexicon import Lexicon
from lexicon.core import unit
from pregroup.inspection import split_similarity
from pregroup.semantics.registry import STARTER

CARD = STARTER / "README.md"
RECIPE = Path(__file__).parents[1] / "scripts" / "default_model.py"


def test_the_shipped_lexicon_is_small_and_has_a_card():
    assert sum(path.stat().st_size for path in STARTER.rglob("*")) <= 45_000_000
    lexicon = Lexicon.load(STARTER)
    assert len(lexicon.words) >= 40_000
    assert all(np.isfinite(array).all() for array in lexicon.arrays.values())
    assert "CC BY-SA 4.0" in CARD.read_text(encoding="utf-8")


def test_the_recipe_has_the_options_of_the_weights():
    recipe, settings = runpy.run_path(str(RECIPE)), Lexicon.load(STARTER).settings
    assert recipe["OPTIONS"].items() <= settings["options"].items()
    assert recipe["FUNCTIONS"].items() <= settings["functions"]["options"].items()


def test_the_weights_have_the_table_of_frames():
    from pregroup.learning.roles.start import listed_frames

    listed, frames = [*listed_frames()], Lexicon.load(STARTER).tables["frames"]
    learned = [line for line in frames if line.endswith("object=-") and line not in listed]
    assert "air VERB on subject=patient on=agent object=-" in learned
    assert frames[len(learned) :][: len(listed)] == listed


@pytest.mark.parametrize(
    ("sentence", "nearer", "farther"),
    [
        ("The dog bit the man.", "The hound nipped the guy.", "The man bit the dog."),
        ("Ann sold the car to Bob.", "Bob bought the car from Ann.", "Bob sold the car to Ann."),
        ("The show aired on the network.", "The network aired the show.", "The show aired the network."),
        ("A man is running on the road.", "A man is running along the road.", "The road is running a man."),
        (
            "Ann loves Bob and Carol loves Dave.",
            "Ann adores Bob and Carol adores Dave.",
            "Ann loves Dave and Carol loves Bob.",
        ),
        ("Ann gave the boy a dog.", "Ann gave a dog to the boy.", "Ann gave the dog a boy."),
        (
            "We flew from Paris to London.",
            "We travelled to London from Paris.",
            "We flew from London to Paris.",
        ),
        ("The package was lost.", "The pakcage was lost.", "The luggage was lost."),
        ("A woman is slicing a leek.", "A lady cuts vegetables.", "A boy is mending a bicycle."),
        ("Six people died.", "6 persons died.", "Nine people died."),
        ("The dose is 5 mg a day.", "The dosage is five mg a day.", "The dose is 500 mg a day."),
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


@pytest.mark.parametrize(
    ("pattern", "word", "opposite"),
    [
        ("the {} of the firm", "employees", "employers"),
        ("The {} of Bob died.", "child", "parent"),
        ("the {} year", "preceding", "following"),
    ],
)
def test_a_word_that_turns_no_relation_round_is_not_read_as_its_converse(pattern, word, opposite):
    topics = pregroup.Model.load(composition="topics")
    assert pregroup.similarity(pattern.format(word), pattern.format(opposite), topics) < 0.9


@pytest.mark.parametrize(
    ("sentence", "time"),
    [
        ("Ann worked for ten years.", "years"),
        ("The show aired on Monday.", "Monday"),
        ("The town suffered from 1914.", "1914"),
        ("The show aired on Mondays.", "Mondays"),
        ("He starred in the 1990s.", "1990s"),
    ],
)
def test_a_time_is_no_agent(sentence, time):
    roles = dict(split_similarity(sentence, sentence).first)
    assert roles[time].startswith("object of")
    assert dict(split_similarity(*[sentence.replace(time, "NBC")] * 2).first)["NBC"].startswith("agent of")


@pytest.mark.parametrize(
    ("sentence", "word", "role"),
    [
        ("Ann lost to one of the boys.", "one", "agent of lost"),
        ("Ann met with May.", "May", "mutual of met"),
        ("A year consists of twelve months.", "months", "patient of consists"),
        ("The team lost to get a better pick.", "team", "subject of lost"),
    ],
)
def test_a_frame_tells_its_preposition_from_a_time_and_an_infinitive(sentence, word, role):
    assert dict(split_similarity(sentence, sentence).first)[word] == role


@pytest.mark.parametrize(("verb", "marker"), [("looked", "at "), ("searched", ""), ("asked", "")])
def test_what_is_sought_is_no_patient(verb, marker):
    assert pregroup.similarity(f"She {verb} {marker}the dog.", f"She {verb} for the dog.") < 0.99


@pytest.mark.parametrize("composition", ["roles", "topics", "lexical-function", "affine"])
@pytest.mark.parametrize("pattern", ["The {} works every day.", "Four months later, the {} left."])
def test_a_word_whose_wire_comes_back_to_it_passes_the_meaning_on(composition, pattern):
    model = pregroup.Model.load(composition=composition)
    doctor, *others = map(pattern.format, ["doctor", "physician", "goat"])
    assert any(
        len(word.wiring.nodes[0].outputs) > 1 for word in pregroup.parse(doctor, grammar="english").words
    )
    near, far = (pregroup.similarity(doctor, other, model, grammar="english") for other in others)
    assert near > max(far + 0.1, 0.8)


def test_a_doctor_is_among_the_three_nearest_to_its_definition():
    functions = pregroup.Model.load(composition="lexical-function")
    found = pregroup.nearest("a person who treats patients", model=functions, count=3)
    assert "doctor" in [each.word for each in found]


@pytest.mark.parametrize(("word", "digits"), [("two", "2"), ("forty", "40"), ("third", "3rd")])
def test_a_number_is_the_same_in_digits(word, digits):
    pair = (f"She sold her {each} paintings." for each in (word, digits))
    assert pregroup.similarity(*pair) == pytest.approx(1)


def test_a_relational_noun_is_the_same_with_of_and_with_a_possessive():
    assert pregroup.similarity("the employees of the firm", "the firm's employees") > 0.7


@pytest.mark.parametrize(
    "pair",
    [
        ("Ann is the wife of Bob.", "Bob is the husband of Ann."),
        ("Mars is smaller than Earth.", "Earth is larger than Mars."),
        ("Thunder follows lightning.", "Lightning precedes thunder."),
        ("The car was bought from Ann.", "The car was sold by Ann."),
        ("Ann bought the car from Bob.", "Bob sold the car to Ann."),
    ],
)
def test_converses_meet(pair):
    assert pregroup.similarity(*pair) > 0.95


def test_a_frame_s_role_is_explained_as_that_of_its_word():
    split = split_similarity("The team that Ann coached lost to Spain.", "Mars is smaller than Earth.")
    assert {("team", "object of coached"), ("Spain", "agent of lost")} <= set(split.first)
    assert {("Mars", "patient of smaller"), ("Earth", "agent of smaller")} <= set(split.second)


def test_the_wide_model_finds_words_by_a_phrase_s_words():
    wide, topics = (pregroup.Model.load(composition=name) for name in ("roles-wide", "topics"))
    found, expected = (dict(pregroup.nearest("a young dog", model)) for model in (wide, topics))
    assert found == pytest.approx(expected, abs=1e-4)


def test_a_vector_is_the_same_to_the_bit_whatever_the_model_met_before():
    texts = [
        "Alice quickly gave Bob a red book.",
        "The glorbish owl that Zorblat feeds eats well-known mice.",
        "Farmers who sell grain buy tractors and fear frost.",
    ]
    used = pregroup.Model.load()
    pregroup.embed(texts, used)
    for text in texts:
        fresh, later = (pregroup.compile(text, model).evaluate() for model in (pregroup.Model.load(), used))
        assert fresh.tolist() == later.tolist()


def test_the_wide_model_is_the_default_s_words_and_edges_with_identities_between():
    text = "Zorblat did not feed the well-known owl."
    wide, roles, topics = (
        pregroup.embed([text], pregroup.Model.load(composition=name))[0]
        for name in ("roles-wide", "roles", "topics")
    )
    assert wide.shape == (1024,)
    np.testing.assert_allclose(wide[:256], topics, atol=1e-4)
    np.testing.assert_allclose(wide[-160:], (roles - topics)[-160:], atol=1e-4)


def test_an_identity_meets_only_its_own_spelling_and_grows_with_rarity():
    dictionary = pregroup.Model.load().dictionary
    words = "the", "doctor", "physician", "zorblat", "zorblax", "doctor-zorblat"
    found = dictionary.identities([(word, "NOUN") for word in words], 608)
    lengths = np.linalg.norm(found[:4], axis=1)
    assert (np.diff(lengths) > 0).all()
    assert abs(np.triu(unit(found[1:5]) @ unit(found[1:5]).T, 1)).max() < 0.15
    np.testing.assert_allclose(found[5], found[1] + found[3], atol=1e-6)


def test_a_slip_has_its_word_s_identity_and_a_name_has_its_own():
    words = ("receive", "VERB"), ("recieve", "VERB"), ("recieve", "PROPN")
    meant, slip, name = unit(pregroup.Model.load().dictionary.identities(words, 608))
    assert meant @ slip == pytest.approx(1) and abs(meant @ name) < 0.15


def test_the_wide_model_prefers_a_query_s_own_word_more_than_the_default_does():
    def lead(composition):
        model = pregroup.Model.load(composition=composition)
        own, like = (f"A {word} opened the new clinic." for word in ("physician", "doctor"))
        return pregroup.similarity("physician", own, model) - pregroup.similarity("physician", like, model)

    assert lead("roles-wide") > 2 * lead("roles") > 0
