import csv
import io
import json

import numpy as np
import pytest
from scipy.stats import spearmanr

import pregroup
from lexicon import Lexicon
from pregroup.errors import PregroupError
from pregroup.experiments import Dataset, evaluate, phrases, read_dataset, statistics

NOUNS = ["cook", "kitchen", "river", "shop", "child", "race"]
VERBS = ["run", "manage", "flow"]


@pytest.fixture
def ratings(tmp_path):
    random = np.random.default_rng(0)
    rows = [
        f"p{rater} run {subject} {object} {verb} {random.integers(1, 8)} {band}"
        for subject in NOUNS[:3]
        for object in [*NOUNS[3:], "unheard"]
        for verb, band in (("manage", "HIGH"), ("flow", "LOW"))
        for rater in range(3)
    ]
    (tmp_path / "set.txt").write_text(
        "\n".join(["participant verb subject object landmark input hilo", *rows])
    )
    return tmp_path / "set.txt"


@pytest.fixture
def vectors():
    return dict(zip(NOUNS + VERBS, np.random.default_rng(1).random((9, 5)), strict=True))


@pytest.fixture
def lexicon(tmp_path, vectors):
    Lexicon.from_vectors(vectors).save(tmp_path / "lexicon")
    return tmp_path / "lexicon"


def test_the_figures_are_those_of_a_plain_calculation(ratings, lexicon, vectors):
    dataset = read_dataset(ratings)
    evaluation = evaluate(ratings, {"multiply": pregroup.Model.load(lexicon, "multiply")})
    scores, result = evaluation.scores["multiply"], evaluation["multiply"]
    for pair, score in zip(dataset.texts, scores, strict=True):
        if "unheard" not in pair[0]:
            a, b = (np.prod([vectors[word] for word in text.split()], axis=0) for text in pair)
            assert score == pytest.approx(a @ b / np.linalg.norm(a) / np.linalg.norm(b), abs=1e-5)
    assert result.unknown == 6
    assert (result.high, result.low) == pytest.approx((scores[::2].mean(), scores[1::2].mean()))
    assert result.rho_rows == pytest.approx(spearmanr(scores.repeat(3), dataset.ratings).statistic)
    assert result.rho_means == pytest.approx(
        spearmanr(scores, dataset.ratings.reshape(-1, 3).mean(1)).statistic
    )
    assert result.intervals["rho_rows"][0] < result.rho_rows < result.intervals["rho_rows"][1]


def test_a_function_meets_each_pair_once_and_is_tested_in_pairs(ratings):
    dataset, calls = read_dataset(ratings), []

    def oracle(pairs):
        calls.append(pairs)
        return dataset.means

    evaluation = evaluate(
        dataset, {"oracle": oracle, "same": lambda _: dataset.means, "odd": lambda _: -dataset.means}
    )
    assert calls == [dataset.texts] and len(dataset.texts) == 24
    tests = {
        (test.model, test.against): test for test in evaluation.comparisons if test.measure == "rho_means"
    }
    assert tests["same", "oracle"][3:] == (0, 0, 0, 1)
    assert tests["odd", "oracle"].difference == pytest.approx(-2) and tests["odd", "oracle"].p < 0.01


def test_map_is_the_mean_over_terms():
    rows = [(term, clause, term == clause[0]) for term in "ab" for clause in ("a1", "a2", "b1")]
    dataset = Dataset.from_rows("toy", rows, ranking=True)
    result = evaluate(dataset, lambda _: [3, 1, 2, 3, 2, 1])["model"]
    assert result.map == pytest.approx(((1 + 2 / 3) / 2 + 1 / 3) / 2) and result.rho_rows is None


def test_a_pair_that_fails_raises_or_is_counted(caplog):
    good = phrases.intransitive("cat", "purr")
    rows = [(good, good, 3, "", "", 2), (good, "x" * 60_000, 1, "", "", 3)]
    dataset, model = Dataset.from_rows("toy", rows), pregroup.Model.random(4, 4)
    with pytest.raises(PregroupError, match="toy, line 3"):
        evaluate(dataset, model)
    evaluation = evaluate(dataset, model, strict=False)
    assert evaluation["model"].failed == 1 and evaluation.scores["model"] == pytest.approx([1, 0])
    assert "line 3" in caplog.text


def test_a_pair_that_a_model_refuses_loses_no_other():
    clause, noun = phrases.intransitive("cat", "purr"), phrases.noun("cat")
    dataset = Dataset.from_rows("toy", [(clause, clause, 3), (clause, noun, 1), (noun, noun, 2)])
    evaluation = evaluate(dataset, pregroup.Model.random(n=4, s=3), strict=False, resamples=0)
    assert evaluation.scores["model"] == pytest.approx([1, 0, 1])


def test_a_function_must_give_one_number_a_pair(ratings):
    with pytest.raises(PregroupError, match="one number a pair"):
        evaluate(ratings, lambda pairs: [1, 2])


def test_names_stay_text(tmp_path):
    name = "=<b>$\\frac$\x1b[31m"
    dataset = Dataset.from_rows(name, [("a", "b", 1), ("a", "c", 2)])
    evaluation = evaluate(dataset, {name: lambda _: [2, 1], "flat": lambda _: [0, 0]}, resamples=10)
    assert "<b>" not in evaluation._repr_html_() and "&lt;b&gt;" in evaluation._repr_html_()
    assert "\x1b" not in str(evaluation)
    first = next(csv.DictReader(io.StringIO(evaluation.to_csv())))
    assert (
        first["model"].startswith("'=") and first["dataset"].startswith("'=") and first["rho_rows"] == "-1.0"
    )
    assert json.loads(evaluation.to_json().splitlines()[1])["rho_rows"] is None
    evaluation.plot(tmp_path / "plot.svg")
    assert "<b>" not in (tmp_path / "plot.svg").read_text().split("<!--")[0]


def test_the_plot_has_the_high_and_the_low_items(ratings):
    (axes,) = evaluate(ratings, lambda pairs: ["manage" in b for _, b in pairs], resamples=0).plot().axes
    assert [label.get_text() for label in axes.get_xticklabels()] == ["High", "Low"]
    drawn = {(round(x), y) for line in axes.lines for x, y in line.get_xydata()}
    assert drawn == {(1, 1), (2, 0)}


def test_the_command_in_each_format(cli, ratings, lexicon, tmp_path):
    command = ("evaluate", ratings, "--lexicon", lexicon, "--model", "add,multiply", "--resamples", 20)
    records = [json.loads(line) for line in cli(*command, "--json").out.splitlines()]
    assert [record["kind"] for record in records] == ["model"] * 2 + ["humans"] * 2 + ["comparison"] * 2
    status, out, _ = cli(*command, "--plot", tmp_path / "plot.png")
    assert status == 0 and f"{records[1]['rho_rows']:.3f}" in out and "human upper bound" in out
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
    cli(*command, "--out", tmp_path / "results.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "results.csv").read_text())))
    assert float(rows[0]["rho_means"]) == records[0]["rho_means"]


def test_the_command_ends_with_a_count_of_failures(cli, tmp_path):
    (tmp_path / "pairs.csv").write_text(f"a,b,score\nCats purr,Dogs bark,3\nCats purr,{'x' * 60_000},1\n")
    status, out, err = cli("evaluate", tmp_path / "pairs.csv", "--model", "random:4")
    assert status == 1 and "Failed" in out and "line 3" in err and "1 of 2 pairs failed" in err
    assert cli("evaluate", tmp_path / "pairs.csv", "--model", "random:4", "--strict")[:2] == (1, "")


def test_an_empty_sentence_fails_alone(cli, tmp_path):
    (tmp_path / "pairs.csv").write_text("a,b,score\nCats purr,Dogs bark,3\n,Cats purr,1\n")
    status, _, err = cli("evaluate", tmp_path / "pairs.csv", "--model", "random:4")
    assert status == 1 and "line 3: the sentence is empty" in err and "1 of 2 pairs failed" in err


def test_the_auc_of_a_resample_counts_its_pairs():
    random = np.random.default_rng(0)
    scores, items = random.integers(5, size=20), random.integers(20, size=60)
    labels, drawn = random.integers(2, size=60), random.integers(3, size=20)
    rows = np.repeat(np.arange(60), drawn[items])
    ones, zeros = (scores[items[rows]][labels[rows] == label] for label in (1, 0))
    expected = np.mean([(one > zero) + (one == zero) / 2 for one in ones for zero in zeros])
    assert statistics.auc(scores, labels, items).of(drawn) == pytest.approx(expected)
