import json
from pathlib import Path

from pregroup.logic import read_term, readings

WORLD = Path(__file__).parents[1] / "formats" / "world-1.json"
SENTENCE = "Every student read a book"


def test_the_first_reading_is_printed(cli):
    status, out, _ = cli("logic", SENTENCE, "--notation", "ascii")
    assert status == 0 and out.isascii()
    assert read_term(out) == readings(SENTENCE)[0]


def test_all_readings_in_a_world(cli):
    status, out, _ = cli("logic", SENTENCE, "Who read a book?", "--all", "--world", WORLD, "--json")
    statement, question = (json.loads(line)["readings"] for line in out.splitlines())
    assert status == 0
    assert [reading["value"] for reading in statement] == [True, False]
    assert statement[0]["evidence"][0]["members"] == question[0]["answer"] == ["alice", "bob"]


def test_terms_and_settings(cli, tmp_path):
    term = "gen (prop student) (λx reln read x emma)"
    assert (
        "false\n  counterexample for x (prop student x): bob"
        in cli("logic", term, "--term", "--world", WORLD).out
    )
    assert "\ntrue\n" in cli("logic", term, "--term", "--world", WORLD, "--generic", "0.5").out
    (tmp_path / "scales.json").write_text('{"tall": ["height", -1]}')
    assert (
        "\ntrue\n"
        in cli(
            "logic", "Bob is taller than Alice.", "--world", WORLD, "--scales", tmp_path / "scales.json"
        ).out
    )


def test_a_failure_keeps_its_place_and_loses_nothing(cli, tmp_path):
    (tmp_path / "text.txt").write_text("Alice read a book.\nEvery unicorn reads.\nBob read a book.\n")
    status, out, err = cli("logic", "--file", tmp_path / "text.txt", "--world", WORLD, "--json")
    assert status == 1
    assert ["error" in json.loads(line) for line in out.splitlines()] == [False, True, False]
    assert "line 2: the world has no predicate `unicorn`" in err and "1 of 3" in err


def test_lines_can_be_one_article(cli, tmp_path):
    (tmp_path / "text.txt").write_text("Alice owns two dogs.\nThey[antecedent=1.4] bark.\n")
    out = cli("logic", "--file", tmp_path / "text.txt", "--article").out
    assert read_term(out) == readings("Alice owns two dogs. They bark.")[0]
