"""How good the trees of raw English are, and what the conversion and the repair cost beside spaCy.

PREGROUP_DATA=FOLDER python benchmarks/parsing.py
"""

import csv
import gc
import os
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import accumulate
from pathlib import Path
from unittest import mock

from spacy import load

import pregroup
from pregroup import parsing
from pregroup.io.textfiles import tidy
from pregroup.syntax.pipeline import load_pipeline
from pregroup.syntax.spacy.english.words import GIVEN_NAMES

CASES = Path(__file__).parent.parent / "tests" / "repair"
VERBS = ("n.r s", "n.r s n.l", "n.r s n.l n.l")
FRAMES = (
    "Alice believes that {}.",
    "She said {}.",
    "{} and {}.",
    "{}, but {}.",
    "If {}, {}.",
    "{} because {}.",
)

# Each sentence and its goal, with the types that some of its words must have.
Cases = dict[tuple[str, str], list[tuple[str, str]]]


def arcs(tree: pregroup.Tree) -> dict[int, tuple[int, str]]:
    """Each word's head and relation, by where the words start, so that the tokens may differ."""
    starts = [-1, *accumulate((len(token.text.replace(" ", "")) for token in tree.tokens), initial=0)]
    return {
        starts[token.id]: (starts[token.head], token.relation.partition(":")[0])
        for token in tree.tokens
        if token.tag != "PUNCT" or not token.head
    }


def score(name: str, gold: list[pregroup.Tree], found: Iterable[pregroup.Tree]) -> None:
    counts: Counter[str] = Counter()
    for right, guess in zip(gold, found, strict=True):
        guessed = arcs(guess)
        counts["repaired"] += bool(guess.repair)
        for start, (head, relation) in arcs(right).items():
            attached = start in guessed and guessed[start][0] == head
            counts.update(words=1, unlabelled=attached, labelled=guessed.get(start) == (head, relation))
            counts["wrong roots"] += head == -1 and not attached
    print(
        f"{name}: UAS {counts['unlabelled'] / counts['words']:.1%}, "
        f"LAS {counts['labelled'] / counts['words']:.1%}, "
        f"{counts['wrong roots']} wrong roots and {counts['repaired']} repairs in {len(gold)} sentences"
    )


def read_cases(name: str) -> Cases:
    cases = defaultdict(list)
    with (CASES / f"{name}.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            cases[row["sentence"], row.get("goal", "s")].append((row["word"], row["type"]))
    return cases


def two_clauses(cases: Cases) -> Cases:
    """Each plain statement of up to five words, under a verb of saying or joined to another."""
    clauses = []
    for (text, goal), wanted in cases.items():
        first, *rest = text.rstrip(".").split()
        is_plain = len(rest) < 5 and first.istitle() and {"?", "!", ","}.isdisjoint(text)
        if goal == "s" and is_plain and all(type in VERBS and word != first for word, type in wanted):
            clauses.append(
                (" ".join([first if first.lower() in GIVEN_NAMES else first.lower(), *rest]), wanted)
            )
    draw, joined = random.Random(0), {}
    for frame in FRAMES:
        for one, wanted in clauses:
            other, also = draw.choice(clauses)
            text = frame.format(one, other)
            joined[text[0].upper() + text[1:], "s"] = wanted + also * (frame.count("{}") - 1)
    return joined


def score_cases(name: str, cases: Cases) -> None:
    for repair in (False, True):
        right: Counter[str] = Counter()
        diagrams = parsing.parse_all([text for text, _ in cases], repair=repair)
        for ((_, goal), wanted), diagram in zip(cases.items(), diagrams, strict=True):
            types = {(word.text, str(word.type)) for word in diagram.words}
            right[goal] += str(diagram.type) == goal and types >= set(wanted)
        totals = Counter(goal for _, goal in cases)
        shares = ", ".join(f"{right[goal]}/{total} of type {goal}" for goal, total in totals.items())
        print(f"{name}, {'repaired' if repair else 'spaCy alone'}: {shares}")


def seconds(work: Callable[[], Iterable[object]]) -> float:
    start = time.process_time()
    for _ in work():
        pass
    return time.process_time() - start


def main() -> None:
    for name in ("textbook", "tuning", "unseen"):
        score_cases(name, read_cases(name))
    for name in ("tuning", "unseen"):
        score_cases(f"{name}, in two clauses", two_clauses(read_cases(name)))
    treebank = Path(os.environ["PREGROUP_DATA"]) / "treebanks" / "en_ewt-ud-dev.conllu.gz"
    gold = list(pregroup.read_conllu(treebank))
    pipeline = load(load_pipeline().path, exclude=["ner", "senter"])
    docs: list = []
    spacy = seconds(
        lambda: map(docs.append, pipeline.pipe([tidy(tree.text) for tree in gold], batch_size=128))
    )
    words = sum(map(len, docs))
    gc.freeze()  # Or the collector would walk the Docs that only this script keeps.
    converting = seconds(lambda: parsing.trees(docs, repair=False))
    first, again = (seconds(lambda: parsing.trees(docs, pipeline=pipeline)) - converting for _ in range(2))
    whole = seconds(lambda: parsing.trees(tree.text for tree in gold))
    score("spaCy alone", gold, parsing.trees(docs, repair=False))
    score("repaired", gold, parsing.trees(docs, pipeline=pipeline))
    with mock.patch("pregroup.repair.search.join_names", return_value=[]):
        score("repaired, names not joined", gold, parsing.trees(docs, pipeline=pipeline))
    times = {"spaCy": spacy, "conversion": converting, "repair, first time": first, "repair again": again}
    for name, taken in (times | {"text to repaired trees": whole}).items():
        print(f"{name}: {taken / words * 1e6:.1f} µs a word, {taken / spacy:.2f} of spaCy's time")


if __name__ == "__main__":
    main()
