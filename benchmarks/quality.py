"""How well the shipped models' similarities agree with people's, and how much they hear of structure.

    python benchmarks/quality.py                                 # the card's table, from raw text
    python benchmarks/quality.py --encoders all-MiniLM-L6-v2     # beside a sentence encoder
    python benchmarks/quality.py --tuning --senses senses.tsv    # the sets on which settings may be chosen

Needs PREGROUP_DATA, and the `teacher` extra for an encoder. verb_senses.py makes senses.tsv.
"""

import argparse
import csv
import logging
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import paraphrases

import pregroup
from contraction.cache import cache_folder
from pregroup import parsing
from pregroup.compiler.comparison import directions, similarities
from pregroup.experiments import Dataset, evaluate, phrases, read_dataset
from pregroup.experiments.scoring import Scorer
from pregroup.learning.affine.teacher import Teacher
from pregroup.learning.cache import Cache

PHRASE_SETS = {
    "GS2011data.txt": "rho_rows",
    "GS2012data.txt": "rho_rows",
    "ML2008data.txt": "rho_rows",
    "KS2014ratings.txt": "rho_means",
}


def judgements(name: str) -> Path:
    return Path(os.environ["PREGROUP_DATA"], "judgements", name)


def table(name: str) -> list[dict[str, str]]:
    with judgements(name).open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def sts3k(tuning: bool | None, kind: str | None = None) -> Dataset:
    """Every third pair is held out from the choice of settings. None gives both parts."""
    rows = [
        (row["sentence1"], row["sentence2"], float(row["score"]))
        for place, row in enumerate(table("STS3k_quarter.tsv"))
        if tuning in (None, place % 3 != 2) and kind in (None, row["kind"])
    ]
    return Dataset.from_rows("STS3k", rows)


def sts_benchmark(tuning: bool | None) -> Dataset:
    """Every other pair of the development set is held out. None gives both parts."""
    with judgements("stsb-en-dev.csv").open(encoding="utf-8") as lines:
        pairs = enumerate(csv.reader(lines))
        rows = [(a, b, float(score)) for place, (a, b, score) in pairs if tuning in (None, place % 2 == 0)]
    return Dataset.from_rows("STS benchmark", rows)


def sick(tuning: bool) -> Dataset:
    """The pairs whose number is a multiple of 3 are for tuning, and the others for the report."""
    rows = [
        (row["sentence_A"], row["sentence_B"], float(row["relatedness_score"]))
        for row in table("SICK_train_trial.txt")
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


def paraphrase_accuracy(scorers: Mapping[str, Scorer], tuning: bool) -> Iterator[str]:
    """How often a paraphrase is nearer than the reversal. A bag of words scores 0, and chance a half."""
    pairs = [(sentence, other) for sentence, *others in paraphrases.cases(tuning) for other in others]
    diagrams = list(parsing.parse_all(text for pair in pairs for text in pair))
    for scorer in scorers.values():
        if isinstance(scorer, pregroup.Model):
            scores = similarities(zip(diagrams[::2], diagrams[1::2], strict=True), scorer)
        else:
            scores = np.asarray(scorer(pairs))
        # A tie within rounding is no success.
        yield f"{np.mean(scores[::2] > scores[1::2] + 1e-6):.1%}"


def encoder(name: str) -> Callable[[list[tuple[str, str]]], np.ndarray]:
    teacher = Teacher(f"sentence-transformers/{name}", Cache(cache_folder()), lambda *progress: None)

    def cosines(pairs: list[tuple[str, str]]) -> np.ndarray:
        vectors = directions(teacher.encode([text for pair in pairs for text in pair]))
        return np.einsum("ij,ij->i", vectors[::2], vectors[1::2])

    return cosines


def rows(scorers: Mapping[str, Scorer], tuning: bool, sense_files: list[Path]) -> Iterator[list[str]]:
    trees: dict[str, pregroup.Tree] = {}

    def measure(title: str, dataset: Dataset, statistic: str = "rho_rows") -> list[str]:
        """The first model's score has its 95% interval. A sentence in several rows is parsed once."""
        texts = sorted(
            {text for pair in dataset.pairs for text in pair if isinstance(text, str)} - trees.keys()
        )
        trees.update(zip(texts, parsing.trees(texts), strict=True))
        pairs = tuple(
            tuple(trees[side] if isinstance(side, str) else side for side in pair) for pair in dataset.pairs
        )
        results = evaluate(
            replace(dataset, pairs=pairs), scorers, resamples=0 if tuning else 200, strict=False
        )
        cells = [f"{getattr(results[name], statistic):.3f}" for name in scorers]
        if not tuning:
            cells[0] += " ({:.2f} to {:.2f})".format(*results[next(iter(scorers))].intervals[statistic])
        return [title, *cells]

    for part, name in [(True, "tuned on")] if tuning else [(None, "all"), (False, "held out")]:
        yield measure(f"STS3k quarter, {name}", sts3k(part))
        yield measure(f"its `structure` pairs, {name}", sts3k(part, "structure"))
        yield measure(f"STS benchmark dev, {name}", sts_benchmark(part))
    yield measure(f"SICK, {'tuned on' if tuning else 'held out'}", sick(tuning))
    yield ["A paraphrase beats the reversal", *paraphrase_accuracy(scorers, tuning)]
    for file in sense_files:
        yield measure(f"Verb senses, {file.name}", senses(file))
    if tuning:
        yield measure("RELPRON, MAP", read_dataset(judgements("relpron.dev")), "map")
    for file, statistic in () if tuning else PHRASE_SETS.items():
        for raw in True, False:
            dataset = read_dataset(judgements(file), raw=raw)
            title = f"{dataset.name}, over {statistic[4:]}{'' if raw else ', given the trees'}"
            yield measure(title, dataset, statistic)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--lexicon", help="a folder to measure in place of the shipped lexicons")
    parser.add_argument("--models", nargs="*", default=["roles", "topics", "affine"])
    parser.add_argument("--encoders", nargs="*", default=[])
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--senses", nargs="*", type=Path, default=[])
    options = parser.parse_args()
    scorers: dict[str, Scorer] = {
        **{name: pregroup.Model.load(options.lexicon, name) for name in options.models},
        **{name: encoder(name) for name in options.encoders},
    }
    logging.getLogger("pregroup").setLevel(logging.ERROR)
    print("| Spearman's ρ |", " | ".join(scorers), f"|\n|{'---|' * (len(scorers) + 1)}")
    for row in rows(scorers, options.tuning, options.senses):
        print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
