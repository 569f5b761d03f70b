"""Entailment on five sets, and the preferred scope, all from raw text.

    python benchmarks/entailment.py [SET …] [--part development] [--limit N] [--errors]

The sets are fracas, sick, med, snli, proofwriter, folio and scope, and their data is in $PREGROUP_DATA.
A third of each is held out, but for FraCaS. SICK is answered with `scene=True`, and the rest by default.
"""

import argparse
import csv
import gzip
import json
import os
import time
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median, quantiles
from typing import TypeVar

from pregroup import PregroupError, logic
from pregroup.logic.entailment.datasets import Example, read_problems, score

FILES = {
    "fracas": "entailment/fracas.xml",
    "sick": "judgements/SICK_train_trial.txt",
    "med": "entailment/MED_half.tsv",
    "snli": "entailment/snli_dev.jsonl.gz",
    "proofwriter": "entailment/proofwriter_dev.json.gz",
    "folio": "entailment/folio_train.jsonl.gz",
    "scope": "scope/preferred_half.tsv",
}
FRACAS_SECTIONS = {1: (1, 80), 2: (81, 113), 5: (197, 219), 6: (220, 250), 9: (334, 346)}
Row = TypeVar("Row")


def path_of(name: str) -> Path:
    return Path(os.environ["PREGROUP_DATA"], FILES[name])


def checksum(*sentences: str) -> int:
    """The same for a pair and its converse, so that both fall in one part."""
    return zlib.crc32("\n".join(sorted(sentences)).encode())


def part_of(rows: Iterable[Row], key: Callable[[Row], int], part: str) -> list[Row]:
    """The rows of a part, in an order that makes the first few a fair sample."""
    ordered = sorted(rows, key=key)
    return [row for row in ordered if part in ("all", "development" if key(row) % 3 else "held-out")]


def problems_of(name: str, part: str) -> list[Example]:
    """Problems that share their premises fall in one part."""
    if name == "proofwriter":
        labels = {"A": "entailment", "B": "contradiction", "C": "neutral"}
        problems = [
            Example(row["id"], (row["context"],), row["question"].partition("? ")[2], labels[row["answer"]])
            for row in json.loads(gzip.decompress(path_of(name).read_bytes()))
        ]
    else:
        problems = [problem for problem in read_problems(path_of(name)) if problem.label]
    if name == "fracas":
        return [problem for problem in problems if section_of(problem)]
    if name in ("sick", "med"):
        return part_of(problems, lambda each: checksum(*each.premises, each.hypothesis), part)
    return part_of(problems, lambda each: checksum(*each.premises), part)


def section_of(problem: Example) -> int | None:
    number = int(problem.place.split()[-1])
    return next((n for n, (first, last) in FRACAS_SECTIONS.items() if first <= number <= last), None)


def entailment(name: str, options: argparse.Namespace) -> None:
    problems, results, times = problems_of(name, options.part)[: options.limit], [], []
    for place, premises, hypothesis, label in problems:
        start = time.process_time()
        try:
            answer = logic.entails(premises, hypothesis, scene=name == "sick").label
        except PregroupError:
            answer = None
        times.append(time.process_time() - start)
        results.append((label, answer))
        if options.errors and answer != label:
            print(f"  {place}, {label}, not {answer}: {' '.join(premises)} ⇒ {hypothesis}")
    for section in FRACAS_SECTIONS if name == "fracas" else ():
        own = [
            pair for pair, problem in zip(results, problems, strict=True) if section_of(problem) == section
        ]
        print(f"  section {section}: {sum(label == answer for label, answer in own)} of {len(own)}")
    print(f"  {score(results)}")
    print(f"  seconds a problem: median {median(times):.3f}, 95% under {quantiles(times, n=20)[-1]:.3f}")


def scope(name: str, options: argparse.Namespace) -> None:
    with path_of(name).open(encoding="utf-8") as file:
        _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    rows, right = part_of(rows, lambda row: checksum(row[0]), options.part)[: options.limit], 0
    for sentence, label in rows:
        try:
            readings = logic.readings(sentence)
            answer = "surface" if readings.preferred == readings.surface else "inverse"
        except PregroupError:
            answer = None
        right += answer == label
        if options.errors and answer != label:
            print(f"  {label}, not {answer}: {sentence}")
    surface = sum(label == "surface" for _, label in rows)
    print(f"  {right / len(rows):.1%} of {len(rows)} (surface: {surface / len(rows):.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", default=list(FILES))
    parser.add_argument("--part", choices=["held-out", "development", "all"], default="held-out")
    parser.add_argument("--limit", type=int, help="take only so many of each part")
    parser.add_argument("--errors", action="store_true", help="list the wrong answers")
    options = parser.parse_args()
    for name in options.sets:
        print(name, flush=True)
        (scope if name == "scope" else entailment)(name, options)


if __name__ == "__main__":
    main()
