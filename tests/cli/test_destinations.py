"""Where results go: the same rules under every command."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

MODEL = Path(__file__).parents[1] / "formats" / "trained-1"
TREE = "1\t{0}\t{0}\tPROPN\t_\t_\t2\tnsubj\t_\t_\n2\tsleeps\tsleep\tVERB\t_\t_\t0\troot\t_\t_\n\n"
READERS = {
    **{name: ["--file", "in.txt"] for name in ("explain", "parse", "compile", "embed", "coverage", "logic")},
    "similarity": ["--file", "pairs.txt"],
    "rank": ["dogs", "--file", "in.txt"],
    "evaluate": ["--resamples", "0", "pairs.txt"],
    "predict": ["--lexicon", MODEL, "--file", "in.txt"],
    "draw": ["--file", "in.txt"],
}
WRITERS = READERS | {"reduce": ["n", "n.r s"], "nearest": ["dog"]}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text(TREE.format("Alice"))
    Path("pairs.txt").write_text("a dog\ta cat\t3\na dog\ta car\t1\n")


@pytest.mark.parametrize("command", READERS)
def test_no_command_replaces_its_input(command, cli):
    file = Path(READERS[command][-1])
    before = file.read_text()
    result = cli(command, *READERS[command], "--out", file.absolute())
    assert result.status == 1 and "replace the input" in result.err and file.read_text() == before


@pytest.mark.parametrize("command", WRITERS)
def test_a_dash_is_standard_output(command, cli):
    result = cli(command, *WRITERS[command], "--out", "-")
    assert result.status == 0 and result.out and not Path("-").exists()


@pytest.mark.parametrize("command", [name for name in WRITERS if name != "draw"])
def test_a_suffix_asks_for_json(command, cli):
    cli(command, *WRITERS[command], "--out", "out.jsonl")
    assert Path("out.jsonl").read_text() == cli(command, *WRITERS[command], "--json").out
    assert json.loads(Path("out.jsonl").read_text().splitlines()[0])


@pytest.mark.parametrize(
    ("command", "out"),
    [
        ("explain", "o.html"),
        ("parse", "o.svg"),
        ("logic", "o.csv"),
        ("similarity", "o.npy"),
        ("embed", "o.gz"),
    ],
)
def test_text_is_not_written_under_another_formats_name(command, out, cli):
    result = cli(command, *WRITERS[command], "--out", out)
    assert result.status == 1 and "does not write" in result.err and not Path(out).exists()


@pytest.mark.parametrize(("out", "separator"), [("o.csv", ","), ("o.tsv", "\t")])
def test_a_ranking_in_a_table_holds_no_formula(out, separator, cli):
    Path("in.txt").write_text(TREE.format("=cmd,=1"))
    cli("rank", *WRITERS["rank"], "--out", out)
    [[cosine, text]] = csv.reader(Path(out).read_text().splitlines(), delimiter=separator)
    assert abs(float(cosine)) <= 1 and text == "'=cmd,=1 sleeps"


def test_a_place_that_cannot_be_written_is_named(cli):
    assert cli("reduce", "s", "--out", "in.txt/o.txt").err == "pregroup: in.txt/o.txt: Not a directory\n"
    assert "Is a directory" in cli("explain", "--file", "missing.txt", "--html", ".").err
    assert "the same file" in cli("explain", "dogs", "--html", "o.txt", "--out", "o.txt").err


@pytest.mark.skipif(sys.platform == "win32", reason="needs permission bits")
def test_a_private_file_stays_private(cli):
    Path("o.txt").touch(0o600)
    cli("reduce", "s", "--out", "o.txt")
    assert Path("o.txt").stat().st_size and Path("o.txt").stat().st_mode & 0o777 == 0o600


def test_an_ascii_locale_gets_the_same_output(cli):
    locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "COLUMNS": "80"}
    out = subprocess.check_output([sys.executable, "-m", "pregroup", "reduce", "s"], env=os.environ | locale)
    assert not out.isascii() and out.decode() == cli("reduce", "s").out


@pytest.mark.parametrize(
    ("command", "option", "name"),
    [
        *((command, "--out", "o.txt") for command in READERS if command != "evaluate"),
        ("embed", "--out", "o.npy"),
        ("explain", "--html", "o.html"),
    ],
)
def test_a_run_in_which_everything_failed_keeps_the_earlier_output(command, option, name, cli):
    broken = TREE.format("Bob").replace("\t2\t", "\t9\t")
    Path("in.txt").write_text(broken)
    Path("pairs.txt").write_text("sentence1\tsentence2\na dog\t\n")
    Path(name).write_text("earlier")
    assert cli(command, *READERS[command], option, name).status == 1
    assert Path(name).read_text() == "earlier" and not list(Path().glob(".*partial*"))
    if command in ("parse", "embed"):
        Path("in.txt").write_text(broken + TREE.format("Alice"))
        assert cli(command, *READERS[command], option, name).status == 1
        assert Path(name).read_bytes() != b"earlier"
