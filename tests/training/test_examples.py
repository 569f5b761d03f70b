import logging
import runpy
import sys
from pathlib import Path

import pytest

from pregroup.syntax.conllu import to_conllu

pytest.importorskip("torch")
EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def printed(capsys, caplog):
    caplog.set_level(logging.NOTSET, "pregroup")  # It is put back after a script has changed it.

    def run(name, *arguments):
        runpy.run_path(str(EXAMPLES / f"{name}.py"))["main"](*arguments)
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        (
            "own_training_loop",
            ["paraphrase: 6 of 6", "words.chase VERB s(subject=n,object=n)/core/0", "agrees: True"],
        ),
        ("own_model", ["food tech"]),
        ("nonlinear_boxes", ["right: 9 of 9"]),
        ("classify_pairs", ["entailment\naccuracy 1.00"]),
    ],
)
def test_a_script(printed, name, lines):
    output = printed(name)
    assert [line for line in lines if line not in output] == [], output


def test_only_the_network_ansatz_knows_unseen_words(printed):
    rows = {name: scores for name, _, *scores in map(str.split, printed("compare_ansatze").splitlines()[1:])}
    assert {seen for seen, _ in rows.values()} == {"1.00"}
    assert float(rows.pop("network")[1]) >= 0.85 and {unseen for _, unseen in rows.values()} == {"0.50"}


def test_genres(printed, clauses, tmp_path):
    blocks = [f"# sent_id = {label}-1\n{to_conllu(tree)}" for tree, label in clauses]
    (tmp_path / "genres.conllu").write_text("\n".join(blocks))
    assert printed("classify_genres", *[tmp_path / "genres.conllu"] * 2).split()[::2][:2] == [
        "1.000",
        "1.000",
    ]


def test_a_class_is_named_in_commands_and_never_imported_unasked(cli, table, tmp_path, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    monkeypatch.setattr(sys, "path", list(sys.path))
    named, folder = ("--model", "own_model:Chain"), tmp_path / "chain"
    assert len(cli("embed", "Dogs bark.", *named).out.split()) == 4
    assert cli("train", table, "--out", folder, *named).out == "train accuracy 1.000\n"
    del sys.modules["own_model"]
    refused = cli("predict", "--lexicon", folder, "The chef makes a soup.")
    assert refused.status == 1 and "own_model:Chain" in refused.err and "own_model" not in sys.modules
    assert cli("predict", "--lexicon", folder, "The chef makes a soup.", *named).out == "food\n"
    for name, cause in [("own_model:Lost", "cannot import"), ("own_model:EXAMPLES", "is no pregroup.Model")]:
        assert cause in cli("embed", "Dogs bark.", "--model", name).err
    del sys.modules["own_model"]
