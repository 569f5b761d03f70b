"""How well the starter lexicon's similarities agree with people's, beside a plain sum and two encoders.

    python benchmarks/quality.py                         # the reported table, from raw text
    python benchmarks/quality.py --tuning senses.tsv     # the sets on which settings may be chosen

Needs PREGROUP_DATA, and the `teacher` extra for the encoders. verb_senses.py makes senses.tsv.
"""

import argparse
import csv
import logging
import os
import random
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import numpy as np

import pregroup
from pregroup.comparison import directions, similarities
from pregroup.experiments import Dataset, evaluate, phrases, read_dataset
from pregroup.experiments.scoring import Scorer
from pregroup.learning.affine.teacher import Teacher
from pregroup.learning.cache import Cache
from pregroup.parsing import parse_all
from pregroup.syntax.pipeline import cache_folder

ENCODERS = ("all-MiniLM-L6-v2", "all-mpnet-base-v2")
ROLE_CASES = 300
NOUNS = """dog cat horse wolf fox bear lion rabbit teacher student doctor patient lawyer judge farmer soldier
sailor king queen child girl boy woman man driver pilot nurse thief guard waiter chef singer artist
manager customer neighbour stranger tourist coach player""".split()  # noqa: SIM905
VERBS = """chased followed attacked helped pushed watched visited called blamed praised warned thanked hired
kicked kissed hugged greeted rescued frightened surprised ignored admired invited insulted interviewed
defeated carried found caught taught met hit bit/bitten saw/seen chose/chosen beat/beaten drew/drawn
forgave/forgiven woke/woken fed""".split()  # noqa: SIM905


def judgements(name: str) -> Path:
    return Path(os.environ["PREGROUP_DATA"], "judgements", name)


def sick(tuning: bool) -> Dataset:
    """The pairs whose number is a multiple of 3 are for tuning, and the others for the report."""
    with judgements("SICK_train_trial.txt").open(encoding="utf-8") as lines:
        rows = [
            (row["sentence_A"], row["sentence_B"], float(row["relatedness_score"]))
            for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
            if (int(row["pair_ID"]) % 3 == 0) == tuning
        ]
    return Dataset.from_rows("SICK", rows)


def senses(path: Path) -> Dataset:
    def clause(subject: str, verb: str, object: str) -> pregroup.Tree:
        return (
            phrases.transitive(subject or "they", verb, object)
            if object
            else phrases.intransitive(subject, verb)
        )

    _, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t")
    pairs = [
        (clause(s, verb, o), clause(s, landmark, o), float(score)) for s, verb, o, landmark, score in rows
    ]
    return Dataset.from_rows("senses", pairs)


def role_accuracy(scorer: Scorer, seed: int) -> float:
    """How often an active sentence is nearer to its passive than to itself with the nouns swapped."""
    draw, pairs = random.Random(seed), []
    for _ in range(ROLE_CASES):
        (a, b), forms = draw.sample(NOUNS, 2), draw.choice(VERBS).split("/")
        active = f"The {a} {forms[0]} the {b}."
        pairs += [(active, f"The {b} was {forms[-1]} by the {a}."), (active, f"The {b} {forms[0]} the {a}.")]
    if isinstance(scorer, pregroup.Model):
        diagrams = list(parse_all(text for pair in pairs for text in pair))
        scores = similarities(zip(diagrams[::2], diagrams[1::2], strict=True), scorer)
    else:
        scores = np.asarray(scorer(pairs))
    # A tie within rounding is no success.
    return float(np.mean(scores[::2] > scores[1::2] + 1e-6))


def encoder(name: str) -> Callable[[list[tuple[str, str]]], np.ndarray]:
    teacher = Teacher(f"sentence-transformers/{name}", Cache(cache_folder()), lambda *progress: None)

    def cosines(pairs: list[tuple[str, str]]) -> np.ndarray:
        vectors = directions(teacher.encode([text for pair in pairs for text in pair]))
        return np.einsum("ij,ij->i", vectors[::2], vectors[1::2])

    return cosines


def measure(dataset: Dataset, statistic: str, scorers: Mapping[str, Scorer], resamples: int = 0) -> list[str]:
    results = evaluate(dataset, scorers, resamples=resamples, strict=False)
    cells = [f"{getattr(results[name], statistic):.3f}" for name in scorers]
    if resamples:
        cells[0] += " ({:.2f} to {:.2f})".format(*results[next(iter(scorers))].intervals[statistic])
    return cells


def reporting_rows(scorers: Mapping[str, Scorer]) -> Iterator[list[str]]:
    for file, statistic in (
        ("GS2011data.txt", "rho_rows"),
        ("GS2012data.txt", "rho_rows"),
        ("ML2008data.txt", "rho_rows"),
        ("KS2014ratings.txt", "rho_means"),
    ):
        for raw in True, False:
            dataset = read_dataset(judgements(file), raw=raw)
            title = f"{dataset.name}, ρ over {statistic[4:]}{'' if raw else ', given the trees'}"
            yield [title, *measure(dataset, statistic, scorers, 1_000)]
    yield ["SICK, ρ on the pairs not tuned on", *measure(sick(tuning=False), "rho_rows", scorers, 1_000)]
    yield ["Roles", *(f"{role_accuracy(scorer, seed=1):.1%}" for scorer in scorers.values())]


def tuning_rows(scorers: Mapping[str, Scorer], senses_file: Path) -> Iterator[list[str]]:
    yield ["Verb senses, ρ", *measure(senses(senses_file), "rho_rows", scorers)]
    yield ["RELPRON, MAP", *measure(read_dataset(judgements("relpron.dev")), "map", scorers)]
    yield ["SICK, ρ on the tuning pairs", *measure(sick(tuning=True), "rho_rows", scorers)]
    yield ["Roles", *(f"{role_accuracy(scorer, seed=0):.1%}" for scorer in scorers.values())]


def print_table(names: list[str], rows: Iterator[list[str]]) -> None:
    logging.getLogger("pregroup").setLevel(logging.ERROR)
    print("|  |", " | ".join(names), f"|\n|{'---|' * (len(names) + 1)}")
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--lexicon", help="a folder to measure in place of the starter lexicon")
    parser.add_argument("--tuning", type=Path, metavar="SENSES")
    parser.add_argument("--encoders", nargs="*", default=ENCODERS)
    options = parser.parse_args()
    scorers: dict[str, Scorer] = {
        "affine": pregroup.Model.load(options.lexicon, "affine"),
        "plain sum": pregroup.Model.load(options.lexicon, "add"),
        **{name: encoder(name) for name in options.encoders},
    }
    rows = tuning_rows(scorers, options.tuning) if options.tuning else reporting_rows(scorers)
    print_table(list(scorers), rows)


if __name__ == "__main__":
    main()
