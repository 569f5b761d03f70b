"""Rebuild Tables 3 and 5 of Grefenstette and Sadrzadeh (2011) from a corpus, with the paper's settings.

    python examples/reproduce_2011.py DATA --out reproduction

DATA holds the corpus in wikipedia/, and ML2008data.txt and GS2011data.txt in judgements/.
docs/evaluation.md says where to get them. An interrupted run resumes.
"""

import argparse
import os
import sys
from pathlib import Path

from pregroup import Model, limits
from pregroup.errors import USER_ERRORS
from pregroup.experiments import evaluate, read_dataset
from pregroup.learning import learn

# Lemmas, the 2,000 commonest context words, and p(context | word) / p(context), unreduced.
PAPER_SPACE = {"contexts": 2000, "weighting": "ratio", "reduction": "none"}

# For each table, its data set and the paper's rows: High, Low and ρ, under our name for the model.
TABLES = {
    "Table 3": (
        "ML2008data.txt",
        {
            "verb": (0.27, 0.26, 0.08),
            "add": (0.59, 0.59, 0.04),
            "kintsch": (0.47, 0.45, 0.09),
            "multiply": (0.42, 0.28, 0.17),
            "relational": (0.84, 0.79, 0.17),
            "humans": (4.94, 3.25, 0.40),
        },
    ),
    "Table 5": (
        "GS2011data.txt",
        {
            "verb": (0.47, 0.44, 0.16),
            "add": (0.90, 0.90, 0.05),
            "multiply": (0.67, 0.59, 0.17),
            "relational": (0.73, 0.72, 0.21),
            "humans": (4.80, 2.49, 0.62),
        },
    ),
}


def reproduce(data: Path, corpus: Path, out: Path, **options: object) -> None:
    datasets = {title: read_dataset(data / "judgements" / file) for title, (file, _) in TABLES.items()}
    verbs = {tree.root.lemma for dataset in datasets.values() for pair in dataset.pairs for tree in pair}
    # Every occurrence of a verb is parsed and kept, and the paper fits no regressions.
    complete = {"longest": limits.SENTENCE_WORDS, "occurrences": 1_000_000, "phrases": 0}
    lexicon = out / "lexicon"
    learn(
        corpus,
        lexicon,
        model="relational",
        words=verbs,
        progress=report,
        **PAPER_SPACE,
        **complete,
        **options,
    )

    for title, (_, paper) in TABLES.items():
        models = {name: Model.load(lexicon, name) for name in paper if name != "humans"}
        evaluation = evaluate(datasets[title], models)
        print(f"{title}\n{'':12}{'High':>6}{'Low':>6}{'ρ':>6}    paper:{'High':>6}{'Low':>6}{'ρ':>6}")
        for name, published in paper.items():
            result = evaluation.humans if name == "humans" else evaluation[name]
            print(f"{name:12}{cells(result.high, result.low, result.rho_rows)}{'':10}{cells(*published)}")
        print(f"\n{evaluation}\n")
        stem = title.lower().replace(" ", "-")
        (out / f"{stem}.csv").write_text(evaluation.to_csv(), encoding="utf-8")
        evaluation.plot(out / f"{stem}.png")


def cells(*figures: float) -> str:
    return "".join(f"{figure:6.2f}" for figure in figures)


def report(stage: str, done: int, total: int | None) -> None:
    end = "\n" if done == total else ""
    print(f"\r{stage}: {done:,}" + (f" of {total:,}" if total else ""), end=end, file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", nargs="?", type=Path, default=os.environ.get("PREGROUP_DATA"))
    parser.add_argument("--corpus", type=Path, help="another corpus than DATA/wikipedia")
    parser.add_argument("--out", type=Path, default=Path("reproduction"), help="for the lexicon and results")
    parser.add_argument("--cap", type=int, help="sentences parsed for each verb; by default all")
    parser.add_argument("--pipeline", help="another parser than the fast one, such as accurate")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    parser.add_argument("--scheduler", help="a Dask scheduler's address")
    parser.add_argument("--cache", help="another folder than the user's cache")
    options = vars(parser.parse_args())
    if options["data"] is None:
        parser.error("name the folder of data, or set PREGROUP_DATA")
    options["corpus"] = options["corpus"] or options["data"] / "wikipedia"
    try:
        reproduce(**options)
    except (*USER_ERRORS, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
