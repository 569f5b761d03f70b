"""Tables, and files that are not what they seem, in each command."""

import csv
import json
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from pregroup.cli.inputs import entries
from pregroup.errors import PregroupError
from pregroup.experiments import evaluate, read_dataset
from pregroup.io.headings import WithColumns
from pregroup.logic.entailment.datasets import read_problems
from pregroup.training.examples import read_examples

FILES = Path(__file__).parent / "files"
SMALL = ("--model", "random:2")
PAIRS = ["Cats purr.,Kittens purr.", "Cats purr.,Prices fell.", "Dogs bark.,Pups bark."]


def records(result):
    return [json.loads(line) for line in result.out.splitlines()]


@pytest.fixture
def saved(tmp_path):
    def save(text, name="table.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def labelled(saved):
    def save(labels, heading="label"):
        rows = [f"{pair},{label}" for pair, label in zip(PAIRS, labels.split("|"), strict=True)]
        return saved("\n".join([f"sentence1,sentence2,{heading}", *rows]))

    return save


@pytest.mark.parametrize(
    ("file", "headings", "column", "first"),
    [
        ("heading_in_data.csv", "`type`, `message`", "message", "See you at noon."),
        (
            "minimal_pairs.jsonl",
            "`sentence_good`, `sentence_bad`",
            "sentence_good",
            "The twins dressed themselves.",
        ),
    ],
)
def test_a_refusal_gives_the_headings_and_the_option(cli, file, headings, column, first):
    status, out, err = cli("embed", "--file", FILES / file)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert headings in err and "--columns sentence=NAME" in err
    result = cli("embed", "--file", FILES / file, "--columns", f"sentence={column}", "--json", *SMALL)
    assert records(result)[0]["text"] == first


@pytest.mark.parametrize(
    "command",
    [["embed", *SMALL], ["parse"], ["rank", "dogs", *SMALL], ["draw"], ["logic"], ["coverage"], ["compile"]],
    ids=lambda command: command[0],
)
def test_json_lines_give_what_text_gives(cli, saved, command):
    text = saved("Dogs bark.\nCats nap.\n", "a.txt")
    table = saved('{"id": 1, "text": "Dogs bark."}\n{"id": 2, "text": "Cats nap."}\n', "a.jsonl")
    assert cli(*command, "--file", table) == (expected := cli(*command, "--file", text))
    assert expected.status == 0 and expected.out


def test_json_lines_of_pairs(cli, tmp_path):
    file = FILES / "nli.jsonl"
    pair = ("A boy is feeding a goat.", "A boy is singing.")
    assert cli("similarity", "--file", file).out.endswith(cli("similarity", *pair).out)
    assert read_dataset(file).ratings.tolist() == [1, 0]
    assert read_examples(file)[1] == (*pair, "neutral", 2)
    pytest.importorskip("z3")
    assert cli("entails", "--file", file).out.split()[:2] == ["entailment", "neutral"]


@pytest.mark.parametrize(
    "text",
    ['{"text": "Dogs bark."}\n', "id,sentence\n1,Dogs bark.\n", "By\tText\tWhen\nAnn\tDogs bark.\tMay\n"],
)
def test_a_table_is_known_on_standard_input(cli, saved, monkeypatch, text):
    with saved(text).open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        assert [record["text"] for record in records(cli("parse", "--file", "-", "--json"))] == ["Dogs bark."]


def test_a_file_in_a_zip_archive_and_a_workbook(cli, tmp_path):
    for name in ("a.zip", "a.xlsx"):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("a.csv", "review,label\nDogs bark.,1\n")
    for path in ("a.zip", "a.zip/a.csv"):
        assert cli("parse", "--file", tmp_path / path).out == cli("parse", "Dogs bark.").out
    for command in (["embed", "--file"], ["entails", "--file"], ["evaluate"], ["text"]):
        status, _, err = cli(*command, tmp_path / "a.xlsx")
        assert (status, err.count("\n")) == (1, 1) and "is a workbook" in err


def test_a_quoted_cell_that_spans_lines_is_told(cli):
    result = cli("embed", "--file", FILES / "stray_quotes.tsv", "--json", *SMALL)
    assert [record["line"] for record in records(result)] == [2, 5]
    assert "a quoted cell spans lines 2 to 4" in result.err


def test_results_name_their_lines_where_rows_are_blank(cli, saved, tmp_path):
    out = tmp_path / "out.csv"
    result = cli("embed", "--file", FILES / "blank_row.csv", "--out", out, *SMALL)
    assert "skipped 1 blank row, on line 3" in result.err
    assert out.read_text().startswith("line,1,2\n")
    lined = np.loadtxt(out, delimiter=",", skiprows=1)
    clean = saved("id,sentence\n1,The dog runs.\n3,The cat sleeps.\n,\n\n")
    assert not cli("embed", "--file", clean, "--out", out, *SMALL).err
    assert lined.tolist() == np.column_stack([[2, 4], np.loadtxt(out, delimiter=",")]).tolist()

    pairs = saved(f"premise,hypothesis\n\n{PAIRS[0]}\n,\n{PAIRS[1]}\n")
    assert "2 blank rows, on lines 2, 4" in cli("similarity", "--file", pairs, "--out", out).err
    assert [row["line"] for row in csv.DictReader(out.read_text().splitlines())] == ["3", "5"]
    assert [record["line"] for record in records(cli("similarity", "--file", pairs, "--json"))] == [3, 5]
    pytest.importorskip("z3")
    assert [record["line"] for record in records(cli("entails", "--file", pairs, "--json"))] == [3, 5]


def test_each_row_is_a_document(cli, saved):
    found = records(cli("text", FILES / "stories.tsv", "--json"))
    assert [record["sentences"] for record in found] == [
        ["Rita met Omar at the dock.", "She waved."],
        ["Hugo called Vera.", "He was late."],
    ]
    assert found[1]["document"].endswith("stories.tsv, line 3")
    table = saved('{"title": "Ann", "lines": ["Ann sings.", "She dances."]}\n', "a.jsonl")
    assert "`title`, `lines`" in cli("text", table).err
    (record,) = records(cli("text", table, "--columns", "lines", "--json"))
    assert record["sentences"] == ["Ann sings.", "She dances."]


def test_a_corpus_may_be_a_table(saved):
    from pregroup.learning.shards import raw_shards

    table = saved('{"url": "a.b", "text": "Dogs bark.\\nCats nap."}\n', "a.jsonl")
    assert list(raw_shards([table], "utf-8")) == list(
        raw_shards([saved("Dogs bark.\nCats nap.", "a.txt")], "utf-8")
    )


def test_minimal_pairs_measure_a_grammar(cli, saved):
    file = FILES / "minimal_pairs.jsonl"
    good = ("coverage", "--file", file, "--columns", "sentence_good", "--ungrammatical")
    bad = saved("The twins dressed herself.\nThat goat bite.\n", "bad.txt")
    assert cli(*good, file, "--ungrammatical-columns", "sentence_bad") == (expected := cli(*good, bad))
    assert "Ungrammatical" in expected.out


@pytest.mark.parametrize("file", ["story.gold_conll", "bracketed.txt"])
def test_annotation_gets_a_notice(cli, file):
    for command in (["text"], ["embed", *SMALL, "--file"]):
        assert "does not look like sentences" in cli(*command, FILES / file).err


@pytest.mark.parametrize(
    ("text", "is_told"),
    [
        ("(S (NP (DT The) (NN dog)) (VP (VBZ barks)))", True),
        ("The/DT dog/NN barks/VBZ ./.", True),
        ("Rita NNP B-NP B-PER\nsang VBD B-VP O\n", True),
        ("<p>Dogs <b>bark</b>.</p>", True),
        ('<?xml version="1.0"?>\nDogs bark.\nCats nap.', True),
        ("dog 0.418 -0.249 0.412", True),
        ("1 Ann left.\n2 Bob came.\n3 He sat.", True),
        ("Ann (born 1934) sang [sic] on 3/4 of the days.", False),
        ("Room 101 costs $250.\nSo do I\nIt is.", False),
        ("dog\ncat\n1984", False),
        ("犬が走る。", False),
    ],
)
def test_only_what_is_no_prose_gets_the_notice(saved, caplog, text, is_told):
    assert len(list(entries(None, [saved(text, "a.txt")], "utf-8"))) == len(text.splitlines())
    assert bool(caplog.text) == is_told


def test_the_second_premise_counts(cli):
    pytest.importorskip("z3")
    assert cli("entails", "--file", FILES / "two_premises.csv").out == "entailment\n"
    named = ("--columns", "premise=premise,premise=premise 2,hypothesis=hypothesis")
    assert cli("entails", "--file", FILES / "two_premises.csv", *named).out == "entailment\n"


@pytest.mark.parametrize(
    "text",
    [
        "Premise 1,Premise 2,Premise 3,Conclusion\nA b.,C d.,,E f.",
        "major premise;minor premise;hypothesis;premise_id\nA b.;C d.;E f.;7",
        "hypothesis,p1,p2\nE f.,A b.,C d.",
        '{"conclusion": "E f.", "premises": ["A b.", "C d. "], "premises-FOL": ["a(b)"]}',
    ],
)
def test_every_premise_is_read(saved, caplog, text):
    assert read_problems(saved(text))[0][1:3] == (("A b.", "C d."), "E f.")
    assert not caplog.text


@pytest.mark.parametrize(
    "heading",
    [
        "sentence1,sentence2,sentence3\n",
        "premise,hypothesis,hypothesis 2\n",
        "premise,premise,hypothesis\n",
        "",
    ],
)
def test_a_third_sentence_is_never_dropped(saved, heading):
    with pytest.raises(PregroupError, match=r"--columns|two columns"):
        read_problems(saved(f"{heading}A b.,C d.,E f.\n"))


@pytest.mark.parametrize(
    ("labels", "meant"),
    [
        ("1|0|-1", ["entailment", "non-entailment", ""]),
        ("1.0|0.0|", ["entailment", "non-entailment", ""]),
        ("TRUE|False|-", ["entailment", "non-entailment", ""]),
        ("True|False|Uncertain", ["entailment", "contradiction", "neutral"]),
        ("yes|no|unknown", ["entailment", "contradiction", "neutral"]),
    ],
)
def test_two_labels_are_entailment_and_anything_else(labelled, caplog, labels, meant):
    assert [problem.label for problem in read_problems(labelled(labels))] == meant
    assert ("anything else" in caplog.text) == ("non-entailment" in meant)


def test_binary_labels_are_scored_and_three_numbers_refused(cli, labelled):
    pytest.importorskip("z3")
    result = cli("entails", "--file", FILES / "binary.tsv")
    assert result.status == 0 and "of 2 " in result.out and "1 as entailment" in result.err
    assert "write them out" in cli("entails", "--file", labelled("0|1|2")).err


@pytest.mark.parametrize(
    "labels",
    [
        "1|0|1",
        "2|1|2",
        "1|-1|1",
        "Yes|no|yes",
        "same|other|same",
        "kept|not kept|kept",
        "entails|neutral|entails",
    ],
)
def test_two_labels_are_ratings(labelled, labels):
    dataset = read_dataset(labelled(labels))
    assert dataset.is_binary and dataset.ratings.tolist() == [1, 0, 1]


def test_labels_that_do_not_say_which_is_alike_are_refused(labelled):
    with pytest.raises(PregroupError, match="'red', 'blue': write 1"):
        read_dataset(labelled("red|blue|red"))
    assert read_dataset(labelled("4.2|0.5|3")).ratings.tolist() == [4.2, 0.5, 3]


def test_two_labels_are_scored_by_auc(cli):
    scores = [0.9, 0.5, 0.5, 0.1]  # of the four pairs of a 1 and a 0, three are in order and one is a tie
    assert evaluate(FILES / "paraphrases.csv", lambda _: scores, resamples=0)["model"].auc == 3.5 / 4
    result = cli("evaluate", FILES / "paraphrases.csv")
    assert result.status == 0 and "AUC" in result.out and "'equivalent' against" in result.err


@pytest.mark.parametrize(
    ("heading", "cells", "answers"),
    [
        ("label", "1|0|2", ["1", "0", "2"]),
        ("Gold label", "1.0|0.0|", ["1", "0"]),
        ("label", "neutral|-|entailment", ["neutral", "entailment"]),
        ("label", "4.2|0|3", [4.2, 0, 3]),
        ("score", "1|0|1", [1, 0, 1]),
    ],
)
def test_the_heading_chooses_between_labels_and_scores(labelled, heading, cells, answers):
    assert [pair.answer for pair in read_examples(labelled(cells, heading))] == answers


def test_columns_can_make_labels_scores(labelled):
    table = WithColumns.of(labelled("1|0|2"), "sentence1=sentence1,sentence2=sentence2,score=label")
    assert [pair.answer for pair in read_examples(table)] == [1, 0, 2]


def test_a_column_headed_label_trains_a_classifier(cli, saved, tmp_path):
    pytest.importorskip("torch")
    model, out = tmp_path / "model", tmp_path / "out.csv"
    for named in ([], ["--columns", "sentence1,sentence2,label"]):
        result = cli("train", FILES / "pair_labels.tsv", "--out", model, "--epochs", 1, "--json", *named)
        assert json.loads(result.out)["measure"] == "accuracy"
    pairs = saved('{"s1": "Cats purr.", "s2": "It rains."}\n\n' * 2, "a.jsonl")
    cli("predict", "--lexicon", model, "--file", pairs, "--out", out)
    rows = list(csv.DictReader(out.read_text().splitlines()))
    assert [(row["line"], row["sentence2"]) for row in rows] == [("1", "It rains."), ("3", "It rains.")]
    assert rows[0]["label"] in ("0", "1")


@pytest.mark.parametrize(
    ("reader", "file", "rows"),
    [
        (read_examples, "pairs/paws_dev.tsv.gz", 8000),
        (read_examples, "judgements/stsb-en-dev.csv", 1500),
        (read_problems, "entailment/snli_dev.jsonl.gz", 9842),
        (read_problems, "entailment/folio_train.jsonl.gz", 1004),
    ],
)
def test_published_files_lose_no_row(data, reader, file, rows):
    assert len(reader(data / file)) == rows


@pytest.mark.parametrize("header", ["id,review,stars", "Tweet ID,Tweet Text,Mood"])
def test_unknown_headings_make_a_table_under_any_name(cli, saved, header):
    text = f'{header}\n1,Cats purr.,4\n2,"Yes,dogs bark.",5\n'
    as_text, as_table = (cli("embed", *SMALL, "--file", saved(text, name)) for name in ("a.txt", "a.csv"))
    assert (as_text.status, as_text.out) == (as_table.status, as_table.out)
    assert "--columns" in as_text.err


@pytest.mark.parametrize(
    ("text", "is_told"),
    [
        ("0;Cats purr.;pos\n1;Dogs bark.;neg", True),
        ('["Cats purr.", "Kittens purr."]\n["Dogs bark.", "Pups bark."]', True),
        ("| id | text |\n|---|---|\n| 1 | Cats purr all day long. |", True),
        ("1\n00:00:01,000 --> 00:00:02,000\nCats purr.\nDogs bark.", True),
        ('It cost 1,000 euros.\n"Go," she said; he went.\nRoses are red,', False),
    ],
)
def test_rows_of_cells_are_not_taken_for_prose_in_silence(saved, caplog, text, is_told):
    assert len(list(entries(None, [str(saved(text, "a.txt"))], "utf-8"))) == text.count("\n") + 1
    assert ("does not look like sentences" in caplog.text) == is_told


def test_three_numbered_classes_of_entailment_are_no_scale(saved):
    rows = [f"{pair},{label}" for label, pair in enumerate(PAIRS)]
    with pytest.raises(PregroupError, match=r"0, 1, 2.*write them out"):
        read_dataset(saved("\n".join(["premise,hypothesis,label", *rows])))
