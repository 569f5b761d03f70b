import json
from pathlib import Path

import pytest

COUNTED = Path(__file__).parents[1] / "formats" / "release-0.1" / "counted"


def uses(cli, *arguments):
    result = cli("inspect", *arguments, "--json")
    assert result.status == 0, result.err
    return [json.loads(line) for line in result.out.splitlines()]


@pytest.mark.parametrize("model", ["roles", "affine"])
def test_a_verbs_slots_have_their_own_nouns(cli, model):
    verb = uses(cli, "write", "--model", model, "--count", 30)[0]
    subjects, objects = (set(slot["nouns"]) for slot in verb["slots"])
    assert verb["type"] == "n.r s n.l" and len(verb["shape"]) == 3 and "gate/1" in verb["factors"]
    assert subjects & {"author", "writer", "poet"} and objects & {"book", "poem", "essay", "novel"}
    assert not objects & {"author", "writer", "poet"}


def test_a_word_is_shown_in_each_common_use_or_with_a_given_type(cli):
    assert {use["type"] for use in uses(cli, "train")} == {"n", "n.r s n.l"}
    (use,) = uses(cli, "train", "--type", "n.r s")
    assert [slot["role"] for slot in use["slots"]] == ["subject"]


def test_wiring_and_back_offs_are_named(cli):
    assert "negation, with no weights" in cli("inspect", "not").out
    assert "read as receive" in cli("inspect", "recieve").out


def test_other_models_show_their_factors(cli):
    verb = uses(cli, "eat", "--model", "random:3")[0]
    assert list(verb["factors"].values()) == [[3, 3, 3]] and verb["slots"][0]["nouns"] == []
    verb = uses(cli, "chase", "--lexicon", COUNTED, "--type", "n.r s n.l")[0]
    assert verb["known"] and all(slot["nouns"] for slot in verb["slots"])


def test_an_explained_cosine_is_the_sum_of_its_shares(cli):
    pair = "The dog bit the man.", "The man did not bite the dog."
    result = json.loads(cli("similarity", *pair, "--explain", "--json").out)
    assert sum(map(sum, result["shares"])) == pytest.approx(result["similarity"], abs=1e-4)
    assert result["first"][0] == {"word": "dog", "role": "subject of bit"}
    assert cli("similarity", *pair, "--explain").out.startswith(cli("similarity", *pair).out)
    assert cli("similarity", pair[0], "...", "--explain").status == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["similarity", "Dogs bark.", "Cats sleep.", "--explain", "--out", "x.csv"], "not a table"),
        (["inspect", "two words"], "takes one word"),
        (["inspect", "eat", "--type", "n.r.("], "type"),
        (
            ["similarity", "Dogs bark.", "Cats sleep.", "--explain", "--model", "multiply"],
            "only an additive model",
        ),
    ],
)
def test_a_mistake_gets_one_line(cli, arguments, message):
    result = cli(*arguments)
    assert result.status == 1 and message in result.err and result.err.count("\n") == 1
