"""What release 0.1 stored still opens, and gives the numbers that it gave."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

import pregroup
from pregroup import Diagram, Model
from pregroup.training import train

STORED = Path(__file__).parent / "formats" / "release-0.1"
NUMBERS = load_file(STORED / "numbers.safetensors")
DIAGRAMS = [Diagram.from_json(line) for line in (STORED / "diagrams.jsonl").read_text().splitlines()]


def pinned(kind):
    return [name.partition("/")[2] for name in NUMBERS if name.startswith(f"{kind}/")]


def stored_model(name):
    if name == "random":
        return Model.random(n=3, s=3, seed=1)
    return Model.load(STORED / name) if (STORED / name).is_dir() else Model.load(STORED / "counted", name)


def assert_rows_close(found, expected, tolerance=1e-4):
    assert found.shape == expected.shape and found.dtype == expected.dtype
    scale = np.abs(expected).max(axis=-1, keepdims=True) + 1e-30
    np.testing.assert_allclose(found / scale, expected / scale, rtol=0, atol=tolerance)


# The weights that it shipped are no user's stored work, and have been replaced.
@pytest.mark.parametrize("name", [name for name in pinned("vectors") if name != "starter"])
def test_a_model_gives_its_vectors_and_cosines(name):
    model = stored_model(name)
    assert_rows_close(pregroup.embed(DIAGRAMS, model), NUMBERS[f"vectors/{name}"])
    cosines = [pregroup.similarity(DIAGRAMS[2], other, model) for other in DIAGRAMS[:8]]
    np.testing.assert_allclose(cosines, NUMBERS[f"cosines/{name}"], atol=1e-5)


@pytest.mark.parametrize("name", pinned("predictions"))
def test_a_trained_model_gives_its_predictions_also_when_saved_again(name, tmp_path):
    Model.load(STORED / f"trained-{name}").save(tmp_path / "again")
    for model in map(Model.load, (STORED / f"trained-{name}", tmp_path / "again")):
        pairs = list(zip(DIAGRAMS[:20:2], DIAGRAMS[2::2], strict=False))
        found = model.probabilities(DIAGRAMS) if model.labels else model.predict(pairs)
        np.testing.assert_allclose(found, NUMBERS[f"predictions/{name}"], atol=1e-4)


@pytest.mark.parametrize("name", pinned("resumed"))
def test_a_checkpoint_resumes_to_the_result_of_an_unbroken_run(name, tmp_path):
    pytest.importorskip("torch")
    start = {
        "dense": {"n": 3, "s": 2},
        "low-rank": {"n": 3, "rank": 2},
        "affine": {"lexicon": STORED / "affine"},
        "copy-subject": {"lexicon": STORED / "counted", "composition": name},
    }[name]
    examples = [(each, "cat" if "cat" in each.text else "other") for each in DIAGRAMS[::2]]
    dev, epochs = examples[:5] if name == "affine" else None, []
    state = shutil.copytree(STORED / f"checkpoint-{name}", tmp_path / "state")
    model = train(examples, dev, epochs=5, batch_size=8, checkpoint=state, on_epoch=epochs.append, **start)
    assert [epoch.number for epoch in epochs] == [4, 5]
    np.testing.assert_allclose(model.probabilities(DIAGRAMS), NUMBERS[f"resumed/{name}"], atol=2e-3)


def test_values_have_the_attributes_that_they_had():
    model = Model.random(n=2, s=2)
    token = pregroup.Token(1, "dogs", "dog", "NOUN", 0, "root")
    values = {
        "equation operands names path flops peak_bytes shape steps arrays diagram": pregroup.compile(
            DIAGRAMS[2], model
        ),
        "weights flops diagrams": pregroup.compile_batch(DIAGRAMS[:2], model),
        "text words cups open tree wires type swaps": DIAGRAMS[2],
        "tokens text root children repair line metadata": pregroup.Tree((token,), "dogs"),
        "row text similarity": pregroup.rank(DIAGRAMS[0], DIAGRAMS[:2], model)[0],
        "word similarity": pregroup.nearest(DIAGRAMS[0], stored_model("add"))[0],
    }
    assert [
        name for names, value in values.items() for name in names.split() if not hasattr(value, name)
    ] == []
