"""How well the shipped models' similarities agree with people's, and how much they hear of structure.

    python -m benchmarks.quality --peers tf-idf all-MiniLM-L6-v2    # the card's table, from raw text
    python -m benchmarks.quality --tuning --senses senses.tsv       # the sets on which settings may be chosen

Needs PREGROUP_DATA, and the `teacher` extra for the peers. verb_senses.py makes senses.tsv.
"""

import argparse
import csv
import json
import logging
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

import pregroup
from benchmarks import paraphrases, wikipedia_search
from contraction.cache import cache_folder
from pregroup import parsing
from pregroup.compiler.comparison import directions
from pregroup.experiments import Dataset, evaluate, phrases, read_dataset
from pregroup.experiments.statistics import auc
from pregroup.learning.affine.teacher import Teacher
from pregroup.learning.cache import Cache
from scripts.default_model import REPORTED, paws, sugarcrepe

#: A model, or a function from texts to their vectors.
System = pregroup.Model | Callable[[list[str]], np.ndarray]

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


def sts3k(tuning: bool, kind: str | None = None) -> Dataset:
    """Every third pair is held out from the choice of settings."""
    rows = [
        (row["sentence1"], row["sentence2"], float(row["score"]))
        for place, row in enumerate(table("STS3k_quarter.tsv"))
        if tuning == (place % 3 != 2) and kind in (None, row["kind"])
    ]
    return Dataset.from_rows("STS3k", rows)


def sts_benchmark(tuning: bool) -> Dataset:
    """Every other pair of the development set is held out."""
    with judgements("stsb-en-dev.csv").open(encoding="utf-8") as lines:
        pairs = enumerate(csv.reader(lines))
        rows = [(a, b, float(score)) for place, (a, b, score) in pairs if tuning == (place % 2 == 0)]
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


def peer(name: str) -> System:
    if name == "tf-idf":
        from sklearn.feature_extraction.text import TfidfVectorizer

        return lambda texts: (
            TfidfVectorizer(sublinear_tf=True, dtype=np.float32).fit_transform(texts).toarray()
        )
    return Teacher(f"sentence-transformers/{name}", Cache(cache_folder()), lambda *progress: None).encode


class Table:
    """Each method but `vectors` and `cosines` makes a row. A sentence in several rows is parsed once."""

    def __init__(self, systems: Mapping[str, System], resamples: int) -> None:
        self.systems, self.resamples, self.trees = systems, resamples, {}

    def parsed(self, sentences: Sequence[str | pregroup.Tree]) -> list[pregroup.Tree]:
        new = sorted({text for text in sentences if isinstance(text, str)} - self.trees.keys())
        self.trees.update(zip(new, parsing.trees(new), strict=True))
        return [self.trees[each] if isinstance(each, str) else each for each in sentences]

    def vectors(self, system: System, texts: list[str]) -> np.ndarray:
        is_ours = isinstance(system, pregroup.Model)
        return directions(pregroup.embed(self.parsed(texts), system) if is_ours else system(texts))

    def cosines(self, system: System, pairs: Sequence[Sequence[str]]) -> np.ndarray:
        places = {text: k for k, text in enumerate(dict.fromkeys(text for pair in pairs for text in pair))}
        vectors = self.vectors(system, [*places])
        return np.array([vectors[places[a]] @ vectors[places[b]] for a, b in pairs])

    def row(self, title: str, measure: Callable[[System], float]) -> list[str]:
        return [title, *(f"{measure(system):.3f}" for system in self.systems.values())]

    def rated(self, title: str, dataset: Dataset, statistic: str = "rho_rows") -> list[str]:
        """The first model's score has its 95% interval."""
        trees = self.parsed([side for pair in dataset.pairs for side in pair])
        scorers = {
            name: each
            if isinstance(each, pregroup.Model)
            else lambda pairs, each=each: self.cosines(each, pairs)
            for name, each in self.systems.items()
        }
        dataset = replace(dataset, pairs=tuple(zip(trees[::2], trees[1::2], strict=True)))
        results = evaluate(dataset, scorers, resamples=self.resamples, strict=False)
        cells = [f"{getattr(results[name], statistic):.3f}" for name in scorers]
        if interval := results[next(iter(scorers))].intervals.get(statistic):
            cells[0] += " ({:.2f} to {:.2f})".format(*interval)
        return [title, *cells]

    def labelled(self, title: str, rows: Sequence[tuple[str, str, int]]) -> list[str]:
        """The chance that a pair labelled 1 is nearer than a pair labelled 0."""
        pairs, same = [row[:2] for row in rows], np.array([row[2] == 1 for row in rows], float)
        return self.row(
            title, lambda system: auc(self.cosines(system, pairs), same, np.arange(len(rows))).value()
        )

    def nearest(self, title: str, cases: Sequence[Sequence[Sequence[str]]]) -> list[str]:
        """How often the first of a case's pairs is the nearest. A tie within rounding is no success."""

        def share(system: System) -> float:
            found = self.cosines(system, [pair for case in cases for pair in case]).reshape(len(cases), -1)
            return np.mean(found[:, 0] > found[:, 1:].max(axis=1) + 1e-6)

        return self.row(title, share)

    def nearer(self, title: str, cases: Sequence[Sequence[str]]) -> list[str]:
        """How often, of the sentences that follow a case's first, the next is the nearest to it."""
        return self.nearest(title, [[(first, other) for other in others] for first, *others in cases])

    def found(self, title: str, texts: list[str], queries: Sequence[tuple[str, int]]) -> list[str]:
        def recall(system: System) -> float:
            vectors = self.vectors(system, [*texts, *(query for query, _ in queries)])
            best = (vectors[len(texts) :] @ vectors[: len(texts)].T).argmax(axis=1)
            return np.mean(best == [place for _, place in queries])

        return self.row(title, recall)


def real_pairs(table: Table, parts: range) -> Iterator[list[str]]:
    yield table.labelled("PAWS, AUC", paws(parts))
    kinds: dict[str, list] = {}
    for row in sugarcrepe(parts):
        a, b, foil = row["sentence"], row["paraphrase"], row["foil"]
        kinds.setdefault(row["kind"], []).append([(a, b), (a, foil), (b, foil)])
    each = [table.nearest(f"its `{kind}`", cases) for kind, cases in sorted(kinds.items())]
    means = np.mean([[*map(float, row[1:])] for row in each], axis=0)
    yield from [["SugarCrepe++, mean of five kinds", *(f"{mean:.3f}" for mean in means)], *each]


def reported_only(table: Table) -> Iterator[list[str]]:
    lines = Path(__file__).with_name("nearer.tsv").read_text("utf-8").splitlines()
    yield table.nearer("Negations, converses and the like", [line.split("\t")[1:] for line in lines[1:]])
    rows = map(json.loads, judgements("SemAntoNeg.jsonl").read_text("utf-8").splitlines())
    cases = [[row["input"], row["sentences"].pop(row["label"]), *row["sentences"]] for row in rows]
    yield table.nearer("SemAntoNeg", cases)
    for name, wordings in wikipedia_search.WORDINGS.items():
        cases = wikipedia_search.directed(wordings)
        yield table.nearer(f"Who did it to whom, by {name} ({len(cases)})", cases)
    texts = wikipedia_search.pool()
    yield table.found("Search by written queries, recall at 1", texts, wikipedia_search.written_queries())
    yield table.found("Search by four keywords, recall at 1", texts, wikipedia_search.keyword_queries(texts))
    for file, statistic in PHRASE_SETS.items():
        dataset = read_dataset(judgements(file), raw=True)
        yield table.rated(f"{dataset.name}, ρ over {statistic[4:]}", dataset, statistic)


def rows(table: Table, tuning: bool, sense_files: list[Path]) -> Iterator[list[str]]:
    if not tuning:
        yield from real_pairs(table, REPORTED)
    yield table.rated("STS benchmark dev, ρ", sts_benchmark(tuning))
    yield table.rated("STS3k quarter, ρ", sts3k(tuning))
    yield table.rated("its `structure` pairs", sts3k(tuning, "structure"))
    yield table.rated("SICK, ρ", sick(tuning))
    yield table.rated("RELPRON dev, MAP", read_dataset(judgements("relpron.dev")), "map")
    yield table.nearer("A paraphrase beats the reversal", paraphrases.cases(tuning))
    for file in sense_files:
        yield table.rated(f"Verb senses, {file.name}", senses(file))
    if not tuning:
        yield from reported_only(table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--lexicon", help="a folder to measure in place of the shipped lexicon")
    parser.add_argument("--models", nargs="*", default=["roles", "topics", "add"])
    parser.add_argument("--peers", nargs="*", default=[])
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--senses", nargs="*", type=Path, default=[])
    options = parser.parse_args()
    systems = {name: pregroup.Model.load(options.lexicon, name) for name in options.models}
    table = Table(systems | {name: peer(name) for name in options.peers}, 0 if options.tuning else 200)
    logging.getLogger("pregroup").setLevel(logging.ERROR)
    print("| |", " | ".join(table.systems), f"|\n|{'---|' * (len(table.systems) + 1)}")
    for row in rows(table, options.tuning, options.senses):
        print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
