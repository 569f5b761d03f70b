"""Entailment on FraCaS, SICK and MED, and the preferred scope, all from raw text.

    python benchmarks/entailment.py [fracas] [sick] [med] [scope] [--part development] [--limit N] [--errors]

A third of SICK, MED and the scope set is held out: no rule was chosen with those sentences in view.
All of FraCaS was. The data is in $PREGROUP_DATA.
"""

import argparse
import csv
import os
import time
import zlib
from pathlib import Path
from statistics import median, quantiles

from pregroup import PregroupError, logic
from pregroup.logic.entailment.datasets import Example, read_problems, score

FILES = {
    "fracas": "entailment/fracas.xml",
    "sick": "judgements/SICK_train_trial.txt",
    "med": "entailment/MED_half.tsv",
    "scope": "scope/preferred_half.tsv",
}
FRACAS_SECTIONS = {1: (1, 80), 2: (81, 113), 5: (197, 219), 6: (220, 250), 9: (334, 346)}


def checksum(*sentences: str) -> int:
    """The same for a pair and its converse, so that both fall in one part."""
    return zlib.crc32("\n".join(sorted(sentences)).encode())


def chosen(path: Path, columns: slice, options: argparse.Namespace) -> dict[int, list[str]]:
    """The rows of a part, by their lines, in an order that makes the first few a fair sample."""
    with path.open(encoding="utf-8") as file:
        rows = dict(enumerate(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE), 1))
    sums = {line: checksum(*row[columns]) for line, row in rows.items() if line > 1}
    lines = [n for n in sorted(sums, key=sums.__getitem__) if options.part in ("all", _part(sums[n]))]
    return {line: rows[line] for line in lines[: options.limit]}


def _part(number: int) -> str:
    return "development" if number % 3 else "held-out"


def answers(problems: list[Example], options: argparse.Namespace) -> list[tuple[str, str | None]]:
    results, times = [], []
    for place, premises, hypothesis, label in problems:
        start = time.process_time()
        try:
            answer = logic.entails(premises, hypothesis).label
        except PregroupError:
            answer = None
        times.append(time.process_time() - start)
        results.append((label, answer))
        if options.errors and answer != label:
            print(f"  {place}, {label}, not {answer}: {' '.join(premises)} ⇒ {hypothesis}")
    print(
        f"  seconds a problem: median {median(times):.3f}, 95th percentile {quantiles(times, n=20)[-1]:.3f}"
    )
    return results


def fracas(path: Path, options: argparse.Namespace) -> None:
    sections = {
        problem: section
        for problem in read_problems(path)
        for section, (first, last) in FRACAS_SECTIONS.items()
        if problem.label and first <= int(problem.place.split()[-1]) <= last
    }
    results = answers(list(sections), options)
    for wanted in FRACAS_SECTIONS:
        part = [
            result for result, section in zip(results, sections.values(), strict=True) if section == wanted
        ]
        print(f"  section {wanted}: {sum(label == answer for label, answer in part)} of {len(part)}")
    print(f"  together: {score(results)}")


def pairs(path: Path, columns: slice, options: argparse.Namespace) -> None:
    problems = {problem.place: problem for problem in read_problems(path)}
    part = [problems[f"line {line}"] for line in chosen(path, columns, options)]
    print(f"  {options.part}: {score(answers(part, options))}")


def scope(path: Path, options: argparse.Namespace) -> None:
    rows, right = list(chosen(path, slice(1), options).values()), 0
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
    print(f"  {options.part}: {right / len(rows):.1%} of {len(rows)} (surface: {surface / len(rows):.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", default=list(FILES))
    parser.add_argument("--part", choices=["held-out", "development", "all"], default="held-out")
    parser.add_argument("--limit", type=int, help="take only so many of each part")
    parser.add_argument("--errors", action="store_true", help="list the wrong answers")
    options = parser.parse_args()
    for name in options.sets:
        path = Path(os.environ["PREGROUP_DATA"], FILES[name])
        print(name, flush=True)
        if name in ("sick", "med"):
            pairs(path, slice(1, 3) if name == "sick" else slice(2), options)
        else:
            (fracas if name == "fracas" else scope)(path, options)


if __name__ == "__main__":
    main()
