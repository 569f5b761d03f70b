import json

import numpy as np
import pytest

from pregroup import parse_text, texts
from pregroup.syntax.conllu import to_conllu

STORY = "Mary went to the kitchen. She slept."


@pytest.fixture
def corpus(tmp_path):
    first, second = map(to_conllu, parse_text(STORY).trees)
    path = tmp_path / "corpus.conllu"
    path.write_text(f"# newdoc id = one\n{first}{second}# newdoc id = two\n{second}")
    return path


def test_entities_and_circuit(cli):
    text = parse_text(STORY)
    assert cli("text", STORY).out == f"# text 1\n{text}\n\n{text.circuit()}\n"
    assert str(text) == "Mary: Mary (1.1), She (2.1)\nkitchen: kitchen (1.5)"


def test_a_document_for_each_newdoc_and_each_file(cli, corpus, tmp_path):
    (tmp_path / "story.txt").write_text("Mary went to\nthe kitchen.\n\nShe slept.\n# newdoc\nShe slept.\n")
    result = cli("text", corpus, "--file", tmp_path / "story.txt", "--json")
    rows = [*map(json.loads, result.out.splitlines())]
    assert [row["document"] for row in rows[:3]] == ["one", "two", str(tmp_path / "story.txt")]
    assert [row["entities"][0]["mentions"] for row in rows] == [[[0, 1], [1, 1]], [[0, 1]]] * 2
    assert texts.Circuit.from_dict(rows[0]["circuit"]) == parse_text(STORY).circuit()


def test_a_malformed_document_fails_alone(cli, corpus):
    corpus.write_text(corpus.read_text().replace("# newdoc id = two\n", "# newdoc id = two\n1\tbroken\n"))
    result = cli("text", corpus)
    assert result.status == 1 and "sleep(Mary)" in result.out and "# two" not in result.out
    assert "two: " in result.err and "10 columns" in result.err


def test_figures(cli, corpus, tmp_path):
    assert parse_text(STORY).circuit().draw().text() in cli("text", STORY, "--draw").out
    assert cli("text", corpus, "--out", tmp_path / "a.svg").status == 0
    assert (tmp_path / "a.svg").read_text().count(">sleep<") == 2


def test_vectors(cli, corpus, tmp_path):
    assert cli("text", corpus, "--out", tmp_path / "a.npy").status == 0
    rows = np.load(tmp_path / "a.npy")
    np.testing.assert_allclose(rows[:2], texts.embed(parse_text(STORY).circuit()), atol=1e-6)
    lines = [line.split("\t") for line in cli("text", corpus, "--embed").out.splitlines()]
    assert [line[:2] for line in lines] == [["one", "Mary"], ["one", "kitchen"], ["two", "she"]]
    np.testing.assert_allclose(np.array([line[2:] for line in lines], float), rows, atol=1e-6)


@pytest.mark.parametrize(
    "arguments, message",
    [
        ([], "give a text"),
        ([""], "empty"),
        (["missing.txt"], "No such file"),
        ([STORY, "--ask", "Who slept?"], "go together"),
        ([STORY, "--draw", "--embed"], "choose one"),
    ],
)
def test_mistakes_get_one_line(cli, arguments, message):
    result = cli("text", *arguments)
    assert result.status == 1 and message in result.err and result.err.count("\n") == 1


def test_the_input_is_not_replaced(cli, tmp_path):
    (path := tmp_path / "story.txt").write_text(STORY)
    assert "would replace the input" in cli("text", path, "--out", path).err
    assert path.read_text() == STORY
