"""What release 0.2 stored still opens, and gives the numbers that it gave."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

import pregroup
from pregroup import Diagram, Model, parsing, texts
from pregroup.semantics import ansatz
from pregroup.training import train

STORED = Path(__file__).parent / "formats" / "release-0.2"
NUMBERS = load_file(STORED / "numbers.safetensors")
ANSWERS = json.loads((STORED / "answers.json").read_text("utf-8"))
DIAGRAMS = [
    Diagram.from_json(line)
    for folder in (STORED.with_name("release-0.1"), STORED)
    for line in (folder / "diagrams.jsonl").read_text().splitlines()
]
PAIRS = list(zip(DIAGRAMS[:-2:2], DIAGRAMS[2::2], strict=True))


def pinned(kind):
    return [name.partition("/")[2] for name in NUMBERS if name.startswith(f"{kind}/")]


def stored_model(name):
    if name.startswith("ansatz-"):
        return ansatz(name.removeprefix("ansatz-"), 3, seed=2)
    return Model.load(STORED / name) if (STORED / name).is_dir() else Model.load(STORED / "roles", name)


@pytest.mark.parametrize("name", pinned("vectors"))
def test_a_model_gives_its_vectors_and_cosines(name):
    model, expected = stored_model(name), NUMBERS[f"vectors/{name}"]
    found, scale = pregroup.embed(DIAGRAMS, model), np.abs(expected).max(axis=-1, keepdims=True) + 1e-30
    assert found.dtype == expected.dtype
    np.testing.assert_allclose(found / scale, expected / scale, rtol=0, atol=1e-4)
    cosines = [pregroup.similarity(DIAGRAMS[2], other, model) for other in DIAGRAMS[:8]]
    np.testing.assert_allclose(cosines, NUMBERS[f"cosines/{name}"], atol=1e-5)


@pytest.mark.parametrize("name", pinned("predictions"))
def test_a_trained_model_gives_its_predictions_also_when_saved_again(name, tmp_path):
    Model.load(STORED / f"trained-{name}").save(tmp_path / "again")
    for model in map(Model.load, (STORED / f"trained-{name}", tmp_path / "again")):
        answer = model.probabilities if model.labels else model.predict
        found = answer(PAIRS if name in ("topics", "pairs", "lexical-pairs") else DIAGRAMS)
        np.testing.assert_allclose(found, NUMBERS[f"predictions/{name}"], atol=1e-4)


@pytest.mark.parametrize("name", pinned("resumed"))
def test_a_checkpoint_resumes_to_the_result_of_an_unbroken_run(name, tmp_path):
    pytest.importorskip("torch")
    start = {
        "roles": {"lexicon": STORED / "roles", "lexical": False},
        "lexical": {"lexicon": STORED / "affine", "lexical": True},
        "additive": {"model": "additive", "n": 3},
    }[name]
    examples, epochs = [(each, "cat" if "cat" in each.text else "other") for each in DIAGRAMS[::2]], []
    state = shutil.copytree(STORED / f"checkpoint-{name}", tmp_path / "state")
    model = train(examples, epochs=5, batch_size=8, checkpoint=state, on_epoch=epochs.append, **start)
    assert [epoch.number for epoch in epochs] == [4, 5]
    np.testing.assert_allclose(model.probabilities(DIAGRAMS), NUMBERS[f"resumed/{name}"], atol=2e-3)


def test_a_parser_gives_its_trees_and_confidences():
    for text, (tokens, confidence) in ANSWERS["parser"].items():
        tree = parsing.tree(text, pipeline=STORED / "parser")
        assert [list(token[1:7]) for token in tree.tokens] == tokens
        # int8 products round otherwise on another processor.
        assert tree.confidence == pytest.approx(confidence, abs=0.01)


def test_a_question_model_gives_its_answers():
    pytest.importorskip("torch")
    asked = [(story, question) for story, question, _ in ANSWERS["questions"]]
    assert texts.load(STORED / "questions").predict(asked) == [answer for *_, answer in ANSWERS["questions"]]
