"""JSON as a table, compressed files and archives, and files that are not text."""

import bz2
import gzip
import json
import lzma
import zipfile

import pytest
import smart_open

from pregroup.errors import PregroupError
from pregroup.io.headings import SCORED, SENTENCES, WithColumns
from pregroup.io.sheets import Sheet
from pregroup.io.tables import read_table

ROWS = [
    {"id": 1, "Sentence 1": "Cats purr.", "sentence2": 'Zoë said "no".', "score": 4.5, "tags": ["a"]},
    {"score": 1, "sentence2": "It rains.", "Sentence 1": "Dogs\nbark.", "meta": {"by": None}},
]
CELLS = [("Cats purr.", 'Zoë said "no".', "4.5"), ("Dogs bark.", "It rains.", "1")]
LINES = "".join(f"{json.dumps(row)}\n" for row in ROWS)


def read(path, shape=SCORED):
    return [tuple(cells[role] for role in shape) for _, cells in read_table(Sheet(path), shape).records]


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("a.jsonl", LINES, [1, 2]),
        ("a.txt", "\ufeff\n" + LINES.replace("\n", "\r\n\r\n"), [2, 4]),
        ("a.json", json.dumps(ROWS), [1, 1]),
        ("a", json.dumps(ROWS, indent=1), [2, 11]),
    ],
)
def test_json_is_a_table_whose_columns_are_its_keys(tmp_path, name, text, lines):
    (path := tmp_path / name).write_bytes(text.encode())
    assert read(path) == CELLS
    assert [record.line for record in read_table(Sheet(path), SCORED).records] == lines


@pytest.mark.parametrize(
    ("text", "columns", "cells"),
    [
        ('{"pair": {"en": "A dog.", "de": "Ein Hund."}}', "pair.en", ["A dog."]),
        ('{"body": "A dog.", "id": 3}\n{"body": null}\n{"id": 5}', None, ["A dog.", "", ""]),
        ('"A dog."\n"A cat."', None, ["A dog.", "A cat."]),
        ('{"text": 1.50}\n{"text": false}\n{"text": NaN}', None, ["1.50", "false", ""]),
    ],
)
def test_json_values_as_cells(tmp_path, text, columns, cells):
    (path := tmp_path / "a.jsonl").write_text(text)
    assert [cell for (cell,) in read(WithColumns.of(path, columns) if columns else path, SENTENCES)] == cells


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"text": "a"}\n{"text": "b\n{"text": "c"}', "line 2: expected a JSON object"),
        ('["a", "b"]\n["c", "d"]', "line 1: expected a JSON object"),
        ('{"text": "a"}\n7', "line 2: expected a JSON object"),
        ('{"a":' * 5000 + "1" + "}" * 5000, "line 1: expected a JSON object|has the keys"),
        ('{"text": ["A", "dog"]}', "line 1: the sentence is a list"),
        ('{"good": "A dog.", "bad": "Dog a."}', "keys `good`, `bad`.*--columns sentence=NAME"),
        ("{}", "no keys"),
    ],
    ids=range(7),
)
def test_json_that_is_no_table_of_sentences(tmp_path, text, message):
    (path := tmp_path / "a.jsonl").write_text(text)
    with pytest.raises(PregroupError, match=message):
        read(path, SENTENCES)


@pytest.mark.parametrize("suffix", ["gz", "xz", "bz2", "zst"])
def test_a_compressed_table_is_read_or_named_as_damaged(tmp_path, suffix):
    path = tmp_path / f"a.jsonl.{suffix}"
    with smart_open.open(path, "w") as stream:
        stream.write(LINES)
    assert read(path) == CELLS
    for damaged in (path.read_bytes()[:-12], b"not compressed at all"):
        path.write_bytes(damaged)
        with pytest.raises(PregroupError, match="cut short or damaged"):
            read(path)


def test_a_zip_archive_stands_for_its_one_file(tmp_path):
    notes = {"set/": "", "README.txt": "Read me", "__MACOSX/set/._a.jsonl": "\0"}
    assert read(zipped(tmp_path / "one.zip", {**notes, "set/a.jsonl": LINES})) == CELLS
    several = zipped(tmp_path / "two.zip", {"dev.jsonl": "", "train.jsonl": LINES})
    with pytest.raises(PregroupError, match=r"zip archive that holds dev.jsonl, train.jsonl: name one"):
        read(several)
    assert read(several / "train.jsonl") == CELLS


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.XLSX", b"PK\x03\x04", "a workbook: save"),
        ("a.csv", b"PK\x03\x04", "a workbook or a zip archive"),
        ("a.csv", b"\xd0\xcf\x11\xe0\xa1\xb1", "a workbook: save"),
        ("data", b"PAR1\x15", "Parquet"),
        ("a.txt", b"%PDF-1.4\n", "PDF"),
        ("a.tar.gz", gzip.compress(b"a.txt\0"), "archive"),
        ("a.tsv", gzip.compress(b"a"), "compressed"),
        ("a.tsv", lzma.compress(b"a"), "compressed"),
        ("a.xls.bz2", bz2.compress(b"a"), "a workbook"),
    ],
    ids=range(9),
)
def test_a_file_that_is_not_text_is_refused_as_what_it_is(tmp_path, name, content, kind):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(PregroupError, match=f"{name} is .*{kind}"):
        read(tmp_path / name)
