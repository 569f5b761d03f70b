"""Relearn the shipped lexicon. Run again, it goes on from what is in WORK.

PREGROUP_DATA=FOLDER python -m scripts.default_model WORK [--start AFFINE_LEXICON] [--out FOLDER]

Without --start, the affine lexicon that the words start from is learned first.
"""

import argparse
import csv
import gzip
import json
import os
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.sparse import coo_array, csgraph

from lexicon import Lexicon
from pregroup import learning
from pregroup.semantics.registry import STARTER

#: Of ten parts of PAWS and SugarCrepe++: those that are learned from, and those for the report.
LEARNED, REPORTED = range(8), range(8, 10)
OPTIONS = {
    "teacher": "sentence-transformers/all-MiniLM-L6-v2",
    "pipeline": "accurate",
    "vocabulary": 44_000,
    "phrases": 30_000,
}
FUNCTIONS = {"vocabulary": 1_600, "longest": 2_000, "occurrences": 50_000}


def data(name: str) -> Path:
    return Path(os.environ["PREGROUP_DATA"], name)


def _part(key: object) -> int:
    return zlib.crc32(str(key).encode()) % 10


def paws(parts: range) -> list[tuple[str, str, int]]:
    """Pairs that are linked by sentences of the same words are in one part."""
    with gzip.open(data("pairs/paws_dev.tsv.gz"), "rt", encoding="utf-8") as lines:
        rows = [(a, b, int(label)) for _, a, b, label in [*csv.reader(lines, "excel-tab", quoting=3)][1:]]
    bags: dict[frozenset[str], int] = {}
    words = (
        [frozenset(word for word in text.lower().split() if word[3:]) for text in row[:2]] for row in rows
    )
    ends = np.array([[bags.setdefault(bag, len(bags)) for bag in pair] for pair in words])
    links = coo_array((np.ones(len(ends)), ends.T), shape=(len(bags),) * 2)
    groups = csgraph.connected_components(links, directed=False)[1][ends[:, 0]]
    return [row for row, group in zip(rows, groups.tolist(), strict=True) if _part(group) in parts]


def sugarcrepe(parts: range) -> list[dict[str, str]]:
    with gzip.open(data("pairs/sugarcrepe_half.jsonl.gz"), "rt", encoding="utf-8") as lines:
        return [row for row in map(json.loads, lines) if _part(row["image"]) in parts]


def _captions() -> Iterator[tuple[str, str, int]]:
    for row in sugarcrepe(LEARNED):
        yield row["sentence"], row["paraphrase"], 1
        yield from ((row[name], row["foil"], 0) for name in ("sentence", "paraphrase"))


def _inferences() -> Iterator[tuple[str, str, int]]:
    with gzip.open(data("entailment/snli_dev.jsonl.gz"), "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if (label := row["gold_label"]) in ("entailment", "contradiction"):
                yield row["sentence1"], row["sentence2"], int(label == "entailment")


def options(work: Path, start: Path, wordnet: str) -> dict:
    """Those of `learn`, with the pairs written to files."""
    sets = {"paws.csv": paws(LEARNED), "sugarcrepe.csv": _captions(), "snli.csv": _inferences()}
    for name, rows in sets.items():
        with (work / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("sentence1", "sentence2", "score"), *rows])
    return {
        "corpus": [
            *sorted(data("wikipedia").glob("wiki-0[0-3].*")),
            data("treebanks/en_ewt-ud-train.conllu.gz"),
        ],
        "model": "roles",
        "wordnet": wordnet,
        "start": start,
        "pairs": [work / name for name in sets],
        **OPTIONS,
    }


def shipped(roles: Lexicon, functions: Lexicon) -> Lexicon:
    """The arrays of both stages, under the default model's name and with the record of each."""
    record = {name: functions.settings[name] for name in ("corpus", "options", "parser")}
    return Lexicon(functions.arrays, functions.tables, roles.settings | {"functions": record})


def report(stage: str, done: int, total: int | None) -> None:
    print(f"{stage}: {done:,}" + (f" of {total:,}" if total else ""), file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("--start", type=Path)
    parser.add_argument("--out", type=Path, default=STARTER)
    parser.add_argument("--wordnet", default="/usr/share/wordnet")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    running = {"cache": given.work, "jobs": given.jobs, "progress": report}
    if not (start := given.start or given.work / "affine").exists():
        affine = {"model": "affine", "teacher": "sentence-transformers/all-mpnet-base-v2", "dimension": 256}
        learning.learn(data("wikipedia"), start, vocabulary=28_000, **affine, **running)
    roles = learning.learn(out=given.work / "roles", **options(given.work, start, given.wordnet), **running)
    functions = learning.learn(
        data("wikipedia"), model="lexical-function", start=given.work / "roles", **FUNCTIONS, **running
    )
    shipped(roles, functions).save(given.out)


if __name__ == "__main__":
    main()
