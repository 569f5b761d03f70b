"""The commands that take sentences, as a user meets them."""

import json
import subprocess
import sys
import time

import numpy as np
import pytest

import pregroup
from lexicon import Lexicon
from pregroup.cli import embed
from pregroup.cli.app import COMMANDS
from pregroup.cli.destinations import guarded
from pregroup.drawing.plans import Outline

GOOD = "1\tDogs\tdog\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tsleep\tsleep\tVERB\t_\t_\t0\troot\t_\t_\n\n"
BAD = "1\tDogs\tdog\tNOUN\t_\t_\t7\tnsubj\t_\t_\n\n"


@pytest.fixture
def treebank(tmp_path):
    path = tmp_path / "three.conllu"
    path.write_text(GOOD + BAD + GOOD)
    return path


def test_explain_shows_every_stage(cli):
    sentence = "Alice quickly gave Bob a red book."
    result, program = cli("explain", sentence), pregroup.compile(sentence)
    assert result.status == 0
    for part in (
        "n.r s n.l n.l",
        "Reduction",
        Outline(program).equation,
        f"{program.flops:,} FLOPs",
        "peak",
        "Vector",
    ):
        assert part in result.out
    assert json.loads(cli("explain", sentence, "--json").out)["vector"] == program.evaluate().tolist()


def test_parse_prints_the_diagram_as_json(cli):
    assert json.loads(cli("parse", "Cats like milk.", "--json").out) == {
        "text": "Cats like milk.",
        "words": [
            {"text": "Cats", "tokens": [1], "type": [["n", 0]]},
            {"text": "like", "tokens": [2], "type": [["n", 1], ["s", 0], ["n", -1]]},
            {"text": "milk", "tokens": [3], "type": [["n", 0]]},
        ],
        "cups": [[0, 1], [3, 4]],
        "open": [2],
    }


def test_similarity_prints_a_bare_number_that_word_order_changes(cli, tmp_path):
    a, b = "the dog bit the man", "the man bit the dog"
    assert float(cli("similarity", a, a).out) == pytest.approx(1)
    assert float(cli("similarity", a, b).out) == pytest.approx(pregroup.similarity(a, b), abs=1e-5)
    assert pregroup.similarity(a, b) < 0.99
    (tmp_path / "pairs.tsv").write_text(f"{a}\t{a}\n{a}\t{b}\n")
    assert (
        cli("similarity", "--file", tmp_path / "pairs.tsv").out == "1.000000\n" + cli("similarity", a, b).out
    )


def test_a_table_of_pairs_gets_one_notice_and_loses_only_its_bad_pairs(cli, tmp_path):
    Lexicon.from_vectors({"dog": [1, 0], "cat": [1, 1]}, composition="add").save(tmp_path / "lexicon")
    rows = [
        "sentence1,sentence2",
        "the dog,the cat",
        "the gnu,the dog",
        f"the dog,{'x' * 2000}",
        "the gnu,the gnu",
    ]
    (tmp_path / "pairs.csv").write_text("\n".join(rows))
    result = cli("similarity", "--file", tmp_path / "pairs.csv", "--lexicon", tmp_path / "lexicon")
    assert [*map(float, result.out.split())] == pytest.approx(
        [0.5**0.5, 0.8**0.5, np.nan, 1], 1e-5, nan_ok=True
    )
    assert result.status == 1 and result.err.count("'gnu'") == 1
    assert "line 4" in result.err and "1 of 4 pairs failed" in result.err


def test_a_pair_past_the_memory_limit_fails_alone(cli, tmp_path):
    (tmp_path / "pairs.tsv").write_text("Alice sleeps.\tAlice gave Bob flowers.\nBob sleeps.\tBob sleeps.\n")
    result = cli(
        "similarity", "--file", tmp_path / "pairs.tsv", "--model", "random", "--memory-limit", 50_000
    )
    assert result.out.split() == ["nan", "1.000000"] and "'gave'" in result.err


def test_conllu_is_known_by_its_content(cli, treebank, tmp_path, monkeypatch):
    expected = cli("embed", "--file", treebank, "--model", "random").out
    (tmp_path / "trees.txt").write_text("\n# sent_id = 1\n" + treebank.read_text())
    with (tmp_path / "trees.txt").open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        result = cli("embed", "--file", "-", "--model", "random")
    assert result.out == expected and "standard input, line 6" in result.err
    (tmp_path / "mixed.txt").write_text("Dogs sleep.\n" + GOOD)
    assert "line 2 is CoNLL-U" in cli("parse", "--file", tmp_path / "mixed.txt").err


def test_a_table_gives_its_column_of_sentences_and_a_suffix_chooses_json(cli, tmp_path):
    (tmp_path / "table.csv").write_text('id,Sentence\n1,"Yes, dogs sleep."\n')
    (tmp_path / "bare.csv").write_text("Yes, dogs sleep.\n")
    cli(
        "parse",
        "--file",
        tmp_path / "table.csv",
        "--file",
        tmp_path / "bare.csv",
        "--out",
        tmp_path / "o.jsonl",
    )
    texts = [json.loads(line)["text"] for line in (tmp_path / "o.jsonl").read_text().splitlines()]
    assert texts == ["Yes, dogs sleep."] * 2


def test_the_shipped_lexicon_can_be_named(cli, treebank):
    default = cli("embed", "--file", treebank)
    assert all(
        cli("embed", "--file", treebank, "--lexicon", name) == default for name in ("roles", "starter")
    )
    assert cli("embed", "--file", treebank, "--model", "affine") != default


def test_termination_leaves_no_draft(tmp_path):
    command = [sys.executable, "-m", "pregroup", "parse", "--file", "-", "--out", tmp_path / "out.txt"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        while not any(tmp_path.iterdir()) and process.poll() is None:
            time.sleep(0.02)
        process.terminate()
        assert process.wait() != 0 and not any(tmp_path.iterdir())


def test_one_bad_sentence_keeps_its_row_and_is_named(cli, treebank, tmp_path):
    result = cli("embed", "--file", treebank, "--out", tmp_path / "v.npy")
    assert result.status == 1 and "line 4" in result.err and "1 of 3 sentences failed" in result.err
    assert np.isnan(np.load(tmp_path / "v.npy")).all(axis=1).tolist() == [False, True, False]


@pytest.mark.parametrize("command", ["parse", "compile", "explain", "embed"])
def test_json_lines_stay_aligned_with_the_input(command, cli, treebank):
    result = cli(command, "--file", treebank, "--json")
    assert result.status == 1
    assert ["error" in json.loads(line) for line in result.out.splitlines()] == [False, True, False]


def test_a_sentence_past_the_memory_limit_fails_alone(cli):
    result = cli(
        "embed", "Alice sleeps.", "Alice gave Bob flowers.", "--model", "random", "--memory-limit", 50_000
    )
    assert ["nan" in line for line in result.out.splitlines()] == [False, True]
    assert "sentence 2" in result.err and "'gave'" in result.err


def test_strict_stops_and_leaves_the_previous_output_whole(cli, treebank, tmp_path):
    out = tmp_path / "v.npy"
    out.write_bytes(b"before")
    result = cli("embed", "--file", treebank, "--out", out, "--strict")
    assert result.status == 1 and len(result.err.splitlines()) == 1
    assert out.read_bytes() == b"before" and sorted(tmp_path.iterdir()) == [treebank, out]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_full_disk_leaves_the_previous_output_whole(tmp_path):
    import resource

    (tmp_path / "many.conllu").write_text(GOOD * 200)
    (tmp_path / "v.npy").write_bytes(b"before")
    result = subprocess.run(
        [
            sys.executable,
            "-m",
            "pregroup",
            "embed",
            "--file",
            "many.conllu",
            "--out",
            "v.npy",
            "--model",
            "random",
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2_000, 2_000)),
    )
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert (tmp_path / "v.npy").read_bytes() == b"before" and len(list(tmp_path.iterdir())) == 2


def test_worker_processes_give_the_same_rows(cli, treebank, tmp_path, monkeypatch):
    files = ("--file", treebank) * 3
    cli("embed", *files, "--model", "random", "--out", tmp_path / "one.npy")
    monkeypatch.setattr(embed, "TASK_SENTENCES", 2)
    result = cli("embed", *files, "--model", "random", "--out", tmp_path / "two.npy", "--jobs", 2)
    assert "3 of 9" in result.err
    np.testing.assert_allclose(np.load(tmp_path / "two.npy"), np.load(tmp_path / "one.npy"), rtol=1e-5)


def test_an_empty_file_is_no_error(cli, tmp_path):
    (tmp_path / "empty.txt").touch()
    assert cli("embed", "--file", tmp_path / "empty.txt", "--out", tmp_path / "v.npy").status == 0
    assert len(np.load(tmp_path / "v.npy")) == 0
    assert cli("parse", "--file", tmp_path / "empty.txt") == (0, "", "")


def test_an_untidy_sentence_file_gives_the_clean_result(cli, tmp_path):
    (tmp_path / "clean.txt").write_text("The café isn't open.\nDogs sleep.\n", encoding="utf-8")
    untidy = "\ufeffThe\u00a0cafe\u0301  isn’t open.\r\n\r\n \r\nDogs sleep. \r\n"
    (tmp_path / "untidy.txt").write_bytes(untidy.encode())
    assert (
        cli("embed", "--file", tmp_path / "untidy.txt").out
        == cli("embed", "--file", tmp_path / "clean.txt").out
    )


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(encoding, cli, tmp_path):
    (tmp_path / "text.txt").write_text("The café is open.\n", encoding=encoding)
    assert "--encoding" in cli("parse", "--file", tmp_path / "text.txt").err
    assert "café" in cli("parse", "--file", tmp_path / "text.txt", "--encoding", encoding).out


@pytest.mark.parametrize(
    "arguments",
    [
        ["parse"],
        ["parse", "--file", "missing.txt"],
        ["parse", "Dogs sleep.", "--goal", "n.("],
        ["parse", "Dogs sleep.", "--type", "sleep"],
        ["parse", "--no-such-flag"],
        ["parse", "--file", __file__, "--encoding", "hex"],
        ["embed", "Dogs sleep.", "--model", "magic"],
        ["embed", "Dogs sleep.", "--model", "random:x"],
        ["embed", "Dogs sleep.", "--model", "random:" + "9" * 5000],
        ["embed", "Dogs sleep.", "--lexicon", "missing"],
        ["similarity", "only one"],
        ["frobnicate"],
    ],
)
def test_a_mistake_gets_one_line(arguments, cli):
    result = cli(*arguments)
    assert result.status != 0 and not result.out and len(result.err.splitlines()) == 1


@pytest.mark.parametrize("command", ["explain", "parse", "compile", "embed"])
def test_escape_codes_and_markup_do_not_reach_the_terminal(command, cli):
    result = cli(command, "Alice likes \x1b[31mzorgle [bold]things")
    assert result.status == 0 and "\x1b" not in result.out + result.err


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command, cli):
    assert f"pregroup {command} " in cli(command, "--help").out.partition("Example")[2]


def test_version(cli):
    assert cli("--version").out.startswith("pregroup 0.")


def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "many.conllu").write_text(GOOD * 3000)
    command = [sys.executable, "-m", "pregroup", "parse", "--json", "--file", tmp_path / "many.conllu"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_an_interrupt_is_quiet(cli, monkeypatch):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(pregroup.parsing, "parse_all", interrupt)
    result = cli("parse", "Dogs sleep.")
    assert result.status == 130 and not result.err.strip()


def test_importing_loads_nothing_heavy():
    code = "import sys; from pregroup import *; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"spacy", "numba", "sympy", "torch", "matplotlib", "scipy", "typer", "rich"}


def test_an_empty_cell_fails_alone(cli, tmp_path):
    table = tmp_path / "table.csv"
    table.write_text("sentence,sentence1,sentence2\ndogs,a dog,a cat\n,a dog,\ncats,a cat,a cat\n")
    for command in ("embed", "similarity"):
        result = cli(command, "--file", table)
        assert ["nan" in line for line in result.out.splitlines()] == [False, True, False]
        assert result.status == 1 and "line 3" in result.err


def test_a_table_with_no_column_of_sentences_gets_a_notice(cli, tmp_path):
    (tmp_path / "table.csv").write_text("id,review\n1,dogs\n")
    assert "column 2 as `sentence`" in cli("parse", "--file", tmp_path / "table.csv").err


@pytest.mark.parametrize("suffix", [".gz", ".xz", ".bz2"])
def test_a_damaged_archive_is_named(suffix, cli, tmp_path):
    (tmp_path / f"text{suffix}").write_text("Not compressed at all.")
    assert f"text{suffix} is cut short or damaged" in cli("parse", "--file", tmp_path / f"text{suffix}").err


@pytest.mark.parametrize("command", ["explain", "parse", "compile", "embed", "draw", "coverage", "logic"])
def test_every_command_counts_failures_or_stops_at_the_first(command, cli, treebank):
    lenient, strict = (cli(command, *("--file", treebank) * 2, *flag) for flag in ([], ["--strict"]))
    assert lenient.status == strict.status == 1
    assert lenient.err.count("line 4") == 2 and "2 of 6 sentences failed" in lenient.err
    assert strict.err.count("line 4") == 1 and "failed" not in strict.err


@pytest.mark.parametrize(
    ("module", "extra", "arguments"),
    [
        ("distributed", "cluster", ["embed", "dogs", "--scheduler", "unused"]),
        (
            "sentence_transformers",
            "teacher",
            [
                "learn",
                "three.conllu",
                "--out",
                "new",
                "--cache",
                "cache",
                "--model",
                "affine",
                "--teacher",
                "x",
            ],
        ),
    ],
)
def test_a_missing_extra_names_its_install_command(module, extra, arguments, cli, treebank, monkeypatch):
    monkeypatch.chdir(treebank.parent)
    treebank.write_text(GOOD * 5)
    monkeypatch.setitem(sys.modules, module, None)
    result = cli(*arguments)
    assert result.status == 1 and f'pip install ".[{extra}]"' in result.err


def test_a_new_command_needs_no_out():
    seen = []
    guarded(lambda word: seen.append(word))(word="dog")
    assert seen == ["dog"]
