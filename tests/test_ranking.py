import json

import numpy as np
import pytest

import pregroup
from lexicon import Lexicon
from pregroup import PregroupError
from pregroup.compiler import ranking as search
from pregroup.experiments import phrases

VECTORS = {"dog": [1, 0, 0], "puppy": [3, 1, 0], "bark": [0, 1, 0], "howl": [1, 1, 0], "tax": [0, 0, 1]}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("lexicon")
    Lexicon.from_vectors(VECTORS | {"nothing": [0, 0, 0]}, composition="add").save(path)
    return path


@pytest.fixture(scope="module")
def model(folder):
    return pregroup.Model.load(folder)


def test_nearest_to_a_word_leaves_it_out(model):
    words, cosines = zip(*pregroup.nearest(" Dog", model, count=2), strict=True)
    assert words == ("puppy", "howl")
    np.testing.assert_allclose(cosines, [3 / 10**0.5, 0.5**0.5])


def test_nearest_to_a_sentence_leaves_out_its_words_in_every_block(model, monkeypatch):
    monkeypatch.setattr(search, "_WORDS_A_BLOCK", 4)
    neighbours = pregroup.nearest(phrases.intransitive("dog", "bark"), model)
    assert [word for word, _ in neighbours] == ["howl", "puppy", "tax", "nothing"]
    assert neighbours[0].similarity == pytest.approx(1)


def test_nearest_says_why_it_cannot_answer(model):
    with pytest.raises(PregroupError, match="no lexicon"):
        pregroup.nearest("dog", pregroup.Model.random())
    with pytest.raises(PregroupError, match="zero"):
        pregroup.nearest("nothing", model)
    with pytest.raises(PregroupError, match="count"):
        pregroup.nearest("dog", model, count=0)


@pytest.mark.parametrize("count", [None, 3])
def test_rank_sorts_by_similarity_across_blocks_with_ties_in_order(model, monkeypatch, count):
    monkeypatch.setattr(model, "batch_size", 2)
    words = ["tax", "howl", "puppy", "howl", "dog"]
    matches = pregroup.rank(phrases.noun("dog"), map(phrases.noun, words), model, count=count)
    assert [(row, text) for row, text, _ in matches] == [(row, words[row]) for row in (4, 2, 1, 3, 0)][:count]
    assert matches[2].similarity == pytest.approx(0.5**0.5)


def test_the_nearest_command(cli, folder):
    assert cli("nearest", "dog", "--count", 1, "--lexicon", folder) == (0, "0.949\tpuppy\n", "")


@pytest.mark.parametrize(
    ("command", "key"), [(["nearest", "dog"], "word"), (["rank", "dog", "puppy"], "text")]
)
def test_the_suffix_of_out_asks_for_json(cli, folder, tmp_path, command, key):
    out = tmp_path / "results.jsonl"
    assert cli(*command, "--count", 1, "--lexicon", folder, "--out", out)[0] == 0
    assert json.loads(out.read_text(encoding="utf-8"))[key] == "puppy"


def test_the_rank_command_names_a_failure_and_ranks_the_rest(cli, folder, tmp_path):
    path = tmp_path / "sentences.txt"
    path.write_text("\ufefftax\r\n\r\n" + "x" * 60_000 + "\r\npuppy\r\n", encoding="utf-8")
    status, out, err = cli("rank", "dog", "--file", path, "--lexicon", folder, "--json")
    records = [json.loads(line) for line in out.splitlines()]
    assert [(record["text"], record["place"][-6:]) for record in records] == [
        ("puppy", "line 4"),
        ("tax", "line 1"),
    ]
    assert status == 1
    assert "line 3" in err


def test_the_word_that_a_phrase_defines_is_nearest():
    assert pregroup.nearest("a doctor for animals", count=1)[0].word.startswith("veterinar")


def test_nearest_is_exact_among_near_ties_and_at_any_scale(tmp_path):
    random = np.random.default_rng(0)
    vectors = 1 + 1e-4 * random.normal(size=(2_000, 30))
    vectors = (vectors * 10.0 ** random.integers(-36, 38, (2_000, 1))).astype(np.float32)
    Lexicon.from_vectors({f"w{row}": each for row, each in enumerate(vectors)}, composition="add").save(
        tmp_path
    )
    units = vectors / np.linalg.norm(vectors.astype(float), axis=1, keepdims=True)
    expected = np.argsort(-units @ units[0])[1:11]
    found = pregroup.nearest("w0", pregroup.Model.load(tmp_path))
    assert [each.word for each in found] == [f"w{row}" for row in expected]
