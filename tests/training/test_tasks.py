"""Other starts, labelled pairs, complex words and the baselines."""

import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import pregroup
from lexicon import Lexicon
from pregroup import Model, PregroupError
from pregroup.experiments import phrases
from pregroup.io.headings import WithColumns
from pregroup.semantics import Doubled, ansatz
from pregroup.training import baselines, train
from pregroup.training.examples import read_examples

torch = pytest.importorskip("torch")


class Turned(Model):
    """Nouns are real, and other words complex."""

    def dimension(self, atom):
        return 3

    def word(self, box):
        random, shape = np.random.default_rng(list(box.lemma.encode())), [3] * (1 + len(box.inputs))
        return random.normal(size=shape) + (1j * random.normal(size=shape) if box.inputs else 0)


@pytest.fixture
def pairs(clauses):
    return [(a, b, "same" if x == y else f"{x} first") for (a, x), (b, y) in combinations(clauses[::3], 2)]


@pytest.mark.parametrize("name", ["random", "counted", "ansatz", "trained"])
def test_a_shipped_model_trains_and_loads_alone(name, clauses, counted, tmp_path):
    start = {
        "random": lambda: Model.random(n=4, s=4),
        "counted": lambda: Model.load(counted, "copy-object"),
        "ansatz": lambda: ansatz("matrix-product", n=4, rank=2),
        "trained": lambda: train(clauses, epochs=1),
    }[name]()
    sentences = [clause for clause, _ in clauses] + [phrases.transitive("child", "eat", "pie")]
    before = pregroup.embed(sentences, start)
    model = train(clauses, model=start)
    model.save(tmp_path / "model")
    assert model.score(clauses) == 1 and np.array_equal(pregroup.embed(sentences, start), before)
    np.testing.assert_allclose(
        Model.load(tmp_path / "model").probabilities(sentences), model.probabilities(sentences)
    )


def test_a_stored_name_is_never_imported(counted):
    lexicon = Lexicon.load(counted)
    lexicon.settings["composition"] = "this:Model"
    lexicon.save(counted.parent / "named")
    for attempt in (lambda: Model.load(counted.parent / "named"), lambda: train([], lexicon=lexicon)):
        with pytest.raises(PregroupError, match=r"does not have|no model named"):
            attempt()


def test_complex_words_train_resume_and_are_stored(clauses, tmp_path):
    train(clauses, clauses[:5], model=Turned(), epochs=2, checkpoint=tmp_path / "state")
    model = train(clauses, clauses[:5], model=Turned(), checkpoint=tmp_path / "state")
    assert model.history == train(clauses, clauses[:5], model=Turned()).history
    model.save(tmp_path / "model")
    loaded = Model.load(tmp_path / "model", Turned())
    right = [loaded.labels.index(label) for _, label in clauses[:5]]
    loss = -np.log(loaded.probabilities([clause for clause, _ in clauses[:5]])[range(5), right]).mean()
    assert (
        loss == pytest.approx(min(epoch.dev_loss for epoch in model.history)) and loaded.score(clauses) > 0.9
    )


@pytest.mark.parametrize("options", [{}, {"lexicon": True}, {"lexicon": True, "lexical": True}])
def test_labelled_pairs(pairs, counted, options, tmp_path):
    options = options | ({"lexicon": counted} if options else {})
    train(pairs, pairs[:9], epochs=2, checkpoint=tmp_path / "state", **options)
    model = train(pairs, pairs[:9], epochs=15, checkpoint=tmp_path / "state", **options)
    assert model.history == train(pairs, pairs[:9], epochs=15, **options).history
    model.save(tmp_path / "model")
    loaded = Model.load(tmp_path / "model")
    assert loaded.score(pairs) > 0.7 and bool(loaded.lexical) == ("lexical" in options)
    right = [loaded.labels.index(label) for *_, label in pairs[:9]]
    best = max(model.history, key=lambda epoch: (epoch.dev_score, -epoch.dev_loss))
    assert -np.log(loaded.probabilities(pairs[:9])[range(9), right]).mean() == pytest.approx(
        best.dev_loss, 1e-2
    )


def test_the_additive_ansatz_learns_scores(pairs):
    scored = [(a, b, float(label == "same")) for a, b, label in pairs]
    assert train(scored, model="additive").predict(scored) == pytest.approx(
        [row[2] for row in scored], abs=0.45
    )


@pytest.mark.parametrize("sample", ["trained-3", "trained-4", "trained-5"])
def test_the_stored_sample_of_labelled_pairs(sample):
    model = Model.load(Path(__file__).parent.parent / "formats" / sample)
    pair = phrases.transitive("chef", "make", "soup"), phrases.noun("server")
    assert model.probabilities([pair])[0] == pytest.approx([0.0353, 0.9647], abs=1e-4)


def test_the_commands_on_labelled_pairs(cli, tmp_path):
    rows = [
        "Cats purr.,Kittens purr.,alike",
        "Cats purr.,Stocks fell.,apart",
        "Prices fell.,Stocks fell.,alike",
    ]
    table, model = tmp_path / "pairs.csv", tmp_path / "model"
    table.write_text("\n".join(["premise,hypothesis,label", *rows * 2]))
    report = json.loads(cli("train", table, "--test", table, "--out", model, "--json").out)
    assert report["test"] == 1 and report["baselines"]["test"].keys() == {"TF-IDF", "bag of words"}
    assert cli("predict", "--lexicon", model, "--file", table).out.split() == ["alike", "apart", "alike"] * 2
    assert cli("predict", "--lexicon", model, "", "Cats purr.").out == "\n"


@pytest.mark.parametrize(
    ("columns", "answer"),
    [("a1,a2,score", 4.5), ("a1,a2,kind", "no"), ("sentence1=a1,sentence2=a2,label=flag", "1")],
)
def test_columns_choose_between_scores_and_labels(tmp_path, columns, answer):
    path = tmp_path / "pairs.tsv"
    path.write_text(
        "a1\ta2\tscore\tkind\tflag\nCats purr.\tDogs bark.\t4.5\tno\t1\nIt is.\tIt was.\t2\tyes\t0\n"
    )
    assert read_examples(WithColumns.of(path, columns))[0][2] == answer


def test_the_baseline_is_that_of_scikit_learn():
    text = pytest.importorskip("sklearn.feature_extraction.text")
    from sklearn.linear_model import LogisticRegression

    random = np.random.default_rng(0)
    words = [[f"w{each}" for each in random.zipf(1.4, 3) % 20] for _ in range(300)]
    labels = [(int(own[2][1:]) + random.integers(2)) % 3 for own in words]
    examples = [(phrases.transitive(*own), label) for own, label in zip(words, labels, strict=True)]
    texts = [[word.text.lower() for word in pregroup.parse(tree).words] for tree, _ in examples]
    vectoriser = text.TfidfVectorizer(analyzer=list)
    theirs = LogisticRegression().fit(vectoriser.fit_transform(texts[:150]), labels[:150])
    expected = theirs.score(vectoriser.transform(texts[150:]), labels[150:])
    assert baselines(examples[:150], examples[150:])["TF-IDF"] == pytest.approx(expected, abs=0.01)


LONG = [(f"The old {noun} sees a big {noun} in the garden.", noun) for noun in ("cat", "dog")] * 50


@pytest.mark.parametrize(
    "options", [{}, {"lexicon": "starter"}, {"lexicon": "starter", "lexical": True}], ids=str
)
def test_what_is_trained_depends_on_the_arguments_alone(options, clauses):
    for examples in clauses[:3], LONG:
        model = train(examples, batch_size=100, **options)
        assert model.start.settings.get("composition") == ("roles" if options else None)
        assert (bool(model.lexical), len(model.history)) == ("lexical" in options, 30)


def test_the_command_trains_what_the_function_does(cli, tmp_path):
    (tmp_path / "long.csv").write_text("\n".join(["sentence,label", *map(",".join, LONG)]))
    assert cli("train", tmp_path / "long.csv", "--out", tmp_path / "model").status == 0
    assert Model.load(tmp_path / "model").history == train(LONG).history


def test_a_last_layer_that_reads_words(tmp_path):
    options = {"lexicon": "starter", "epochs": 1, "checkpoint": tmp_path / "state"}
    train(LONG, lexical=True, **options).save(tmp_path / "model")
    model = Model.load(tmp_path / "model")
    assert model.lexical and model.score(LONG) == 1
    right = [model.labels.index(label) for _, label in LONG[:2]]
    loss = -np.log(model.probabilities([text for text, _ in LONG[:2]])[range(2), right]).mean()
    assert loss == pytest.approx(model.history[0].loss, 1e-2)
    assert model.predict(["The old puppy sees a big puppy in the garden."]) == ["dog"]
    with pytest.raises(PregroupError, match="differs in its lexical:"):
        train(LONG, **options)


def test_losing_to_a_baseline_is_a_warning(clauses, caplog):
    model = train(clauses, clauses, model="additive", epochs=1, learning_rate=1e-9)
    assert model.baselines == {"TF-IDF": 1, "bag of words": 1} and "beside TF-IDF 1.000" in caplog.text


def test_a_large_word_takes_the_same_steps():
    from pregroup.training.optimiser import RowAdam

    start = torch.randn(1, 2**15, generator=torch.Generator().manual_seed(0)) * 30
    alone, stacked = start.clone().requires_grad_(), start.repeat(2, 1).requires_grad_()
    for weight in (alone, stacked):
        optimiser = RowAdam(weight, 0.01, 0.1, fixed=(start > 20).expand_as(weight))
        for _ in range(5):
            (weight - 500).square().sum().backward()
            optimiser.step()
    torch.testing.assert_close(alone[0], stacked[0], rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"model": "spider", "rank": 2}, "has no rank"),
        ({"model": "sprider"}, "no model named"),
        ({"model": Model.random(), "lexicon": "starter"}, "not both"),
        ({"model": Model}, "takes a pregroup.Model"),
        ({"model": Doubled(Model.random())}, "no words to train"),
        ({"model": "dense", "composition": "add"}, "not both"),
    ],
)
def test_mistakes_are_named(clauses, options, cause):
    with pytest.raises(PregroupError, match=cause):
        train(clauses, **options)


@pytest.mark.parametrize("start", [None, Turned()])
def test_a_device_with_no_sparse_gradients_takes_the_same_steps(start, clauses, monkeypatch):
    from pregroup.training.optimiser import RowAdam

    options, step = {"model": start, "batch_size": 2, "epochs": 2, "decay": 0.1}, RowAdam.step
    expected = [epoch.loss for epoch in train(clauses, **options).history]

    def dense_step(self):
        assert self._parameter.grad is None or not self._parameter.grad.is_sparse
        step(self)

    monkeypatch.setattr("contraction.torch_backend._SPARSE_DEVICES", ())
    monkeypatch.setattr(RowAdam, "step", dense_step)
    assert [epoch.loss for epoch in train(clauses, **options).history] == pytest.approx(expected, 1e-4)
