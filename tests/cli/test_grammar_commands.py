import json

import pytest

AMBIGUOUS = ("old=n n.l", "men=n", "with=nʳnnˡ", "hats=n", "--goal", "n")


@pytest.fixture
def toy(tmp_path):
    path = tmp_path / "toy.toml"
    path.write_text('[words]\ndogs = "n"\nbark = ["n", "n.r s"]\n')
    return path


@pytest.fixture
def treebank(tmp_path):
    rows = [
        "1 dogs dog NOUN _ _ 2 nsubj _ _",
        "2 bark bark VERB _ _ 0 root _ _",
        "",
        "1 cats cat NOUN _ _ 0 root _ _",
    ]
    path = tmp_path / "two.conllu"
    path.write_text("\n".join(rows).replace(" ", "\t") + "\n\n")
    return path


def test_reduce_aims_at_a_sentence(cli):
    status, out, err = cli("reduce", "n", "n.r s n.l", "n", "--json")
    assert (status, json.loads(out)["cups"], err) == (0, [[0, 1], [3, 4]], "")
    assert "nʳ s nˡ" in cli("reduce", "n", "n.r s n.l", "n").out


def test_reduce_says_what_is_left_and_exits_1(cli):
    status, out, err = cli("reduce", "n", "n.r s", "extra=n")
    assert status == 1
    assert "extra" in out
    assert err == "pregroup: the types do not reduce to s: left over: n of 'extra'\n"
    assert cli("reduce", "n", "--count")[:2] == (1, "0\n")


def test_reduce_counts_and_lists(cli):
    assert cli("reduce", *AMBIGUOUS, "--count").out == "2\n"
    assert len(set(cli("reduce", *AMBIGUOUS, "--all", "--json").out.splitlines())) == 2
    assert "--all" in cli("reduce", *AMBIGUOUS).err


def test_reduce_under_an_order_and_a_grammar(cli, toy):
    assert cli("reduce", "pi", "n.r s").status == 1
    assert cli("reduce", "pi", "n.r s", "--order", "pi <= n").status == 0
    words = json.loads(cli("reduce", "Dogs bark.", "--grammar", toy, "--json").out)["words"]
    assert [word["type"] for word in words] == [[["n", 0]], [["n", 1], ["s", 0]]]


def test_a_bad_type_gets_one_line(cli):
    assert cli("reduce", "n.x") == (
        1,
        "",
        "pregroup: cannot read the type 'n.x': expected .l or .r at position 2\n",
    )


def test_coverage_sets_grammars_side_by_side(cli, toy, treebank):
    arguments = ("coverage", "--file", treebank, "--grammar", "default", "--grammar", toy)
    status, out, _ = cli(*arguments)
    assert status == 0
    assert ["Reduced", "100.00%", "50.00%"] in [line.split() for line in out.splitlines()]
    assert "lacks an entry" in out and "cats" in out
    assert [json.loads(line)["reduced"] for line in cli(*arguments, "--json").out.splitlines()] == [1, 0.5]


def test_coverage_names_a_sentence_that_it_cannot_read(cli, treebank):
    treebank.write_text(treebank.read_text().replace("2\tnsubj", "9\tnsubj"))
    status, out, err = cli("coverage", "--file", treebank, "--json")
    assert (status, json.loads(out)["reduced"]) == (1, 0.5)
    assert "line 1" in err


def test_coverage_of_an_empty_file(cli, tmp_path):
    (tmp_path / "none.conllu").touch()
    status, out, _ = cli("coverage", "--file", tmp_path / "none.conllu")
    assert (status, out.splitlines()[1].split()) == (0, ["Sentences", "0"])
