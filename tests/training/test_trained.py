import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import pregroup
from lexicon import Lexicon, LexiconError
from pregroup import Grammar, Model, PregroupError
from pregroup.experiments import phrases
from pregroup.grammar.definition.corrections import as_first_stored
from pregroup.training import train

FORMATS = Path(__file__).parent.parent / "formats"
# The stored samples were trained on these, with n=2 and for 20 epochs.
SAMPLE = [(phrases.transitive("chef", "make", "soup"), "food"), (phrases.noun("server"), "tech")]


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(FORMATS / "trained-1", tmp_path / "model")


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


def test_the_stored_sample_predicts(stored):
    model = Model.load(stored)
    assert model.score(SAMPLE) == 1 and len(model.history) == 20
    assert model.probabilities([SAMPLE[0][0]])[0] == pytest.approx([0.9983, 0.0017], abs=1e-4)
    assert model.predict([]) == []


def test_a_checkpoint_is_no_model_and_a_trained_model_has_one_composition(stored):
    with pytest.raises(PregroupError, match="is a checkpoint of training"):
        Model.load(FORMATS / "checkpoint-1")
    with pytest.raises(PregroupError, match="takes no other"):
        Model.load(stored, "add")


@pytest.mark.parametrize("command", ["embed", "similarity"])
def test_another_grammar_stops_a_command_at_once(command, cli, stored):
    result = cli(command, "Chefs cook.", "Chefs nap.", "--lexicon", stored, "--grammar", "prepositional")
    assert (result.status, result.out, result.err.count("trained with the grammar")) == (1, "", 1)


def test_predict_reads_the_table_that_trained_it(cli, stored, tmp_path):
    (tmp_path / "t.csv").write_text("label,sentence\nfood,The chef makes soup.\ntech,the server\n")
    assert cli("predict", "--lexicon", stored, "--file", tmp_path / "t.csv").out == "food\ntech\n"


def test_a_label_with_one_example_is_pointed_out(torch, caplog):
    train([*SAMPLE, *SAMPLE, (SAMPLE[0][0], "Total")], n=2, epochs=0)
    assert caplog.messages == ["labels with only one example: 'Total'"]


def test_the_stored_checkpoint_resumes(torch, stored, tmp_path):
    later = []
    checkpoint = shutil.copytree(FORMATS / "checkpoint-1", tmp_path / "state")
    model = train(SAMPLE, n=2, epochs=21, checkpoint=checkpoint, on_epoch=later.append)
    assert model.history == (*Model.load(stored).history, *later) and len(later) == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 6}, "newer format version 6"),
        ({"start": {"blank": {"n": 3, "s": 2, "rank": None}}}, "'chef' has arrays of the dimensions"),
        ({"labels": ["food"]}, "labels do not match"),
        ({"words": [[1, 2]]}, "damaged"),
    ],
)
def test_a_model_that_does_not_fit_is_refused_by_name(stored, change, cause):
    manifest = json.loads((stored / "lexicon.json").read_text())
    manifest["settings"]["trained"].update(change)
    (stored / "lexicon.json").write_text(json.dumps(manifest))
    with pytest.raises(PregroupError, match=f"{stored.name}.*{cause}"):
        Model.load(stored)


@pytest.mark.parametrize("version", [3, 4])
def test_only_an_earlier_releases_grammar_is_corrected(version, tmp_path):
    ours, stored = Grammar.default().without("article"), Lexicon.load(FORMATS / f"trained-{version}")
    first = stored.settings["trained"]["grammar"] = json.loads(json.dumps(as_first_stored(ours.tables)))
    stored.save(tmp_path)
    assert first != ours.tables
    assert Model.load(tmp_path).grammar.tables == (ours.tables if version == 3 else first)


def test_a_truncated_model_is_refused(stored):
    (arrays,) = stored.glob("*.safetensors")
    arrays.write_bytes(arrays.read_bytes()[:-9])
    with pytest.raises(LexiconError, match="truncated"):
        Model.load(stored)


def test_a_model_keeps_its_grammar_and_refuses_others(torch, clauses, tmp_path):
    default = Grammar.default()
    train(clauses, grammar=default.without(next(iter(default.wiring)))).save(tmp_path / "model")
    model = Model.load(tmp_path / "model")
    assert model.score(clauses) == 1
    with pytest.raises(PregroupError, match=r"trained with the grammar 'default without.*not 'default'"):
        pregroup.embed([clauses[0][0]], model, grammar="default")


def test_a_saved_model_needs_no_other_folder(torch, clauses, counted, tmp_path):
    probes = [clauses[0][0], phrases.transitive("pie", "eat", "wombat")]
    model = train(clauses, lexicon=counted, epochs=2)
    with pytest.raises(PregroupError, match="other than a trained model"):
        model.save(counted)
    model.save(tmp_path / "model")
    expected = model.probabilities(probes)
    counted.rename(tmp_path / "elsewhere")
    np.testing.assert_array_equal(Model.load(tmp_path / "model").probabilities(probes), expected)


def test_a_full_disk_leaves_the_previous_model(stored, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    model = Model.load(stored)
    model.weights[0] = model.weights[0] * 2
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        model.save(stored)
    np.testing.assert_array_equal(Lexicon.load(stored).arrays["weights/0"] * 2, model.weights[0])


def test_the_commands_from_raw_text_and_in_a_process_without_torch(torch, cli, table, tmp_path):
    model, plot = tmp_path / "model", tmp_path / "curve.svg"
    status, out, err = cli("train", table, "--holdout", 0.2, "--test", table, "--out", model, "--plot", plot)
    assert (status, out) == (0, "train accuracy 1.000\ntest accuracy 1.000\n")
    assert "epoch 1: loss" in err and "<svg" in plot.read_text()
    code = (
        "import sys; sys.modules.update(torch=None, sklearn=None); from pregroup.cli.app import main; main()"
    )
    arguments = ["predict", "--lexicon", model, "A stranger makes a cake.", "The child tests the servers."]
    result = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "food\ntech\n")


def test_a_bad_sentence_loses_no_others(torch, cli, table, tmp_path):
    table.write_text(f"{table.read_text()}\n{'x' * 60_000},food\n")
    assert cli("train", table, "--out", tmp_path / "model", "--strict").status == 1
    assert not (tmp_path / "model").exists()
    status, out, err = cli("train", table, "--out", tmp_path / "model", "--json")
    assert (status, json.loads(out)["train"]) == (1, 1) and "line 26" in err and "1 of 25" in err
    status, out, err = cli("predict", "--lexicon", tmp_path / "model", "", "The chef makes a soup.")
    assert (status, out) == (1, "\nfood\n") and "sentence 1" in err


def test_the_commands_on_pairs(torch, cli, tmp_path):
    rows = ["Cats purr.;Kittens purr.;4,5", "Cats purr.;Stocks fell.;1", "Prices fell.;Stocks fell.;4"]
    (tmp_path / "pairs.csv").write_text("\n".join(["Sentence 1;Sentence 2;Score", *rows]))
    assert cli("train", tmp_path / "pairs.csv", "--out", tmp_path / "model", "--epochs", 150).status == 0
    command = ("predict", "--lexicon", tmp_path / "model")
    scores = cli(*command, "--file", tmp_path / "pairs.csv").out.split()
    assert list(map(float, scores)) == pytest.approx([4.5, 1, 4], abs=0.4)
    record = json.loads(cli(*command, "Cats purr.", "Stocks fell.", "--json").out)
    assert record["score"] == pytest.approx(float(scores[1]), abs=1e-3)
    assert "two sentences" in cli(*command, "Cats purr.").err


def test_predictions_in_csv_hold_no_formulas(cli, stored, tmp_path):
    cli("predict", "--lexicon", stored, "=server", "--out", tmp_path / "labels.csv")
    assert (tmp_path / "labels.csv").read_text().startswith('"\'=server","')


def test_without_torch_train_names_the_extra(cli, table, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    status, _, err = cli("train", table, "--out", tmp_path / "model")
    assert status == 1 and '".[train]"' in err


def test_without_torch_only_making_an_encoder_fails(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    encoder = pregroup.training.Encoder
    with pytest.raises(PregroupError, match=r"\[train\]"):
        encoder(Model.random())
