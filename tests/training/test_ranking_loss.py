"""The ranking loss, and training on what `evaluate` reads."""

import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import pregroup
from pregroup import Model, PregroupError
from pregroup.experiments import Dataset, evaluate, phrases, read_dataset
from pregroup.training import train
from pregroup.training.examples import hold_out, parse_examples

torch = pytest.importorskip("torch")

TERMS = {
    "telescope": "planet star",
    "oven": "bread pie",
    "pump": "water oil",
    "camera": "face scene",
    "saw": "log plank",
}
RELPRON = "".join(
    f"SBJ {term}_N: device_N that {verb}_V {thing}_N\n"
    for term, things in TERMS.items()
    for verb, thing in zip(["take", "handle"], things.split(), strict=True)
)
CLAUSES = [phrases.transitive(a, "see", b) for a, b in product(["cat", "dog"], ["owl", "bee", "ant"])]
PAIRS = [(CLAUSES[0], other, float(at % 3)) for at, other in enumerate(CLAUSES[1:])]


@pytest.fixture
def relpron(tmp_path):
    (tmp_path / "relpron.dev").write_text(RELPRON)
    return tmp_path / "relpron.dev"


def mean_average_precision(path, model):
    return evaluate(path, model, resamples=0).results["model"].map


def test_relpron_is_learned_and_scored_as_evaluate_scores_it(relpron, tmp_path):
    start = train(relpron, epochs=0)
    assert start.score(relpron) == pytest.approx(mean_average_precision(relpron, start))
    assert start.score(relpron) < 0.7
    train(read_dataset(relpron)).save(tmp_path / "model")
    model = Model.load(tmp_path / "model")
    assert (model.measure, model.score(relpron), mean_average_precision(relpron, model)) == ("MAP", 1, 1)


def test_the_loss_of_queries_is_a_cross_entropy(relpron):
    dataset, start = read_dataset(relpron), Model.random(n=4, s=4)
    cosines = torch.tensor(evaluate(dataset, start, resamples=0).scores["model"]).view(len(TERMS), -1)
    losses = [
        torch.nn.functional.cross_entropy(5 * torch.cat([right[None], row[~answers]]), torch.tensor(0))
        for row, answers in zip(cosines, dataset.ratings.reshape(cosines.shape) > 0, strict=True)
        for right in row[answers]
    ]
    (epoch,) = train(dataset, dataset, model=start, epochs=1, learning_rate=1e-9).history
    assert epoch.loss == pytest.approx(np.mean(losses), 1e-3) == epoch.dev_loss


def test_only_the_order_of_scores_counts():
    model = train(PAIRS, loss="ranking")
    cosines = model.predict(PAIRS)
    assert cosines == pytest.approx([pregroup.similarity(a, b, model) for a, b, _ in PAIRS], abs=1e-5)
    assert all(x < y for (x, p), (y, q) in product(zip(cosines, PAIRS, strict=True), repeat=2) if p[2] < q[2])
    assert train([(a, b, 10**score) for a, b, score in PAIRS], loss="ranking").predict(PAIRS) == cosines


def test_a_lexicons_words_take_a_tenth_of_the_step(counted):
    """Adam's first step moves every entry by the rate, in units of its array's size."""
    clauses = [phrases.transitive("chef", "make", thing) for thing in ("soup", "cake", "server")]
    pairs = [(clauses[0], clauses[1], 1), (clauses[0], clauses[2], 0)]
    for options, rate in ({"lexicon": counted, "composition": "add"}, 0.003), ({}, 0.03):
        before, after = (train(pairs, loss="ranking", epochs=n, **options).weights for n in (0, 1))
        steps = [abs(a - b).max() / np.sqrt(np.mean(a**2)) for a, b in zip(before, after, strict=True)]
        assert max(steps) == pytest.approx(rate, 0.01)


def test_a_held_out_query_takes_its_answers_with_it(relpron):
    parts = hold_out(parse_examples(relpron), 0.4, 0)
    own, held = ({example.diagrams[0].text for example in part} for part in parts)
    assert (len(own), len(held), own & held) == (3, 2, set())
    own, held = ({example.diagrams[1].text for example in part} for part in parts)
    assert (len(own), len(held), own & held) == (6, 4, set())


def test_a_run_resumes_only_under_its_own_loss(tmp_path):
    train(PAIRS, loss="ranking", epochs=2, checkpoint=tmp_path)
    resumed = train(PAIRS, loss="ranking", epochs=4, checkpoint=tmp_path)
    assert resumed.history == train(PAIRS, loss="ranking", epochs=4).history
    with pytest.raises(PregroupError, match="differs in its loss"):
        train(PAIRS, checkpoint=tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "participant verb noun landmark input hilo\n"
        "p1 glow fire burn 7 high\np2 glow fire burn 5 high\np1 glow fire beam 1 low\n",
        "participant verb subject object landmark input hilo\n"
        "p1 draw child picture sketch 6 HIGH\np1 draw child picture attract 1 LOW\n",
        "man write book author pen novel 6\nman write book dog chase cat 1\n",
        "sentence1,sentence2,label\nCats purr.,Cats hum.,yes\nCats purr.,Dogs bark.,no\n",
    ],
    ids=["ML2008", "GS2011", "KS2014", "labels"],
)
def test_it_reads_what_evaluate_reads(text, tmp_path):
    (path := tmp_path / "set.txt").write_text(text)
    model = train(path, loss="ranking")
    assert model.score(path) == evaluate(path, model, resamples=0).results["model"].rho_means == 1


def test_the_command(relpron, cli, tmp_path):
    status, out, _ = cli("train", relpron, "--test", relpron, "--out", tmp_path / "model", "--json")
    report = json.loads(out)
    assert (status, report["measure"], report["test"]) == (0, "map", 1)
    (table := tmp_path / "pairs.csv").write_text("a,b,score\nCats purr.,Cats hum.,4\nCats purr.,Dogs bark.,1")
    assert cli("train", table, "--loss", "ranking", "--out", tmp_path / "model").out == "train ρ 1.000\n"
    assert "queries" in cli("train", relpron, "--test", table, "--out", tmp_path / "model").err


def test_what_cannot_be_ranked_is_refused():
    queries = Dataset.from_rows("", PAIRS, ranking=True)
    for arguments, options, cause in [
        ([[(CLAUSES[0], "a"), (CLAUSES[1], "b")]], {"loss": "ranking"}, "needs .sentence, sentence, score"),
        ([PAIRS], {"loss": "hinge"}, "cannot be 'hinge'"),
        ([PAIRS], {"loss": "ranking", "batch_size": 1}, "at least 2"),
        ([queries, PAIRS], {}, "another set of queries"),
    ]:
        with pytest.raises(PregroupError, match=cause):
            train(*arguments, **options)


def test_format_4_opens_with_no_queries_and_no_word_by_tag(tmp_path):
    old = Model.load(Path(__file__).parents[1] / "formats" / "trained-4")
    old.save(tmp_path)
    stored = json.loads((tmp_path / "lexicon.json").read_text())["settings"]["trained"]
    assert (stored["version"], stored["queries"], stored["by_tag"]) == (5, False, [])
    np.testing.assert_array_equal(Model.load(tmp_path).probabilities(PAIRS), old.probabilities(PAIRS))
