"""How often raw English gets the right diagram, and how well the parser knows it.

PREGROUP_DATA=FOLDER python benchmarks/parsing.py [PART ...] [--pipeline fast] [--peer NAME]

The parts are cases, treebanks, ends and headlines.
The peer is another spaCy pipeline, such as en_core_web_sm. It is scored without repair.
"""

import argparse
import csv
import operator
import os
import random
import re
import string
from collections import Counter, defaultdict
from itertools import accumulate
from pathlib import Path

import numpy as np

import pregroup
from pregroup import parsing
from pregroup.io.textfiles import tidy
from pregroup.learning.parser.calibration import outline
from pregroup.syntax.pipeline import load_pipeline
from pregroup.syntax.spacy.english.words import GIVEN_NAMES

CASES = Path(__file__).parent.parent / "tests" / "parser"
CORE = {"root", "nsubj", "csubj", "obj", "iobj", "ccomp", "xcomp"}
BANDS = (0, 0.2, 0.4, 0.6, 0.8, 1)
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


def read_cases(name: str) -> Cases:
    cases = defaultdict(list)
    with (CASES / f"{name}.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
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


def score_cases(name: str, cases: Cases, pipeline: str, peer: str | None) -> None:
    texts = [text for text, _ in cases]
    sources = {pipeline: parsing.parse_all(texts, pipeline=pipeline)}
    if peer:
        docs = list(load_pipeline(peer).pipe(texts))
        sources |= {peer: parsing.parse_all(docs, repair=False), f"{peer}, repaired": parsing.parse_all(docs)}
    for source, diagrams in sources.items():
        right: Counter[str] = Counter()
        for ((_, goal), wanted), diagram in zip(cases.items(), diagrams, strict=True):
            types = {(word.text, str(word.type)) for word in diagram.words}
            right[goal] += str(diagram.type) == goal and types >= set(wanted)
        totals = Counter(goal for _, goal in cases)
        shares = ", ".join(f"{right[goal]}/{total} of type {goal}" for goal, total in totals.items())
        print(f"{name}, {source}: {shares}")


def arcs(tree: pregroup.Tree) -> set[tuple[int, int, str]]:
    """Each word, its head and its relation, by where the words start, so that the tokens may differ."""
    starts = [-1, *accumulate((len(token.text.replace(" ", "")) for token in tree.tokens), initial=0)]
    words = (token for token in tree.tokens if token.tag != "PUNCT")
    return {(starts[word.id], starts[word.head], word.relation.partition(":")[0]) for word in words}


def score_treebank(gold: list[pregroup.Tree], pipeline: str) -> list[pregroup.Diagram]:
    found = list(parsing.parse_all([tree.text for tree in gold], pipeline=pipeline, repair=False))
    counts = Counter()
    for tree, diagram in zip(gold, found, strict=True):
        right, guessed = arcs(tree), arcs(diagram.tree)
        counts.update(words=len(right), arcs=len(right & guessed))
        counts["core"] += CORE.isdisjoint(relation for *_, relation in right ^ guessed)
        counts["exact"] += outline(diagram) == outline(pregroup.parse(tree))
    print(
        f"  {pipeline}: exact diagram {counts['exact'] / len(gold):.1%}, "
        f"all core arguments {counts['core'] / len(gold):.1%}, LAS {counts['arcs'] / counts['words']:.1%}"
    )
    return found


def score_doubt(gold: list[pregroup.Tree], found: list[pregroup.Diagram], pipeline: str) -> None:
    wanted = list(map(outline, parsing.parse_all(gold)))
    right = np.array([outline(diagram) == one for diagram, one in zip(found, wanted, strict=True)])
    chances = np.array([diagram.confidence for diagram in found])
    for band in range(1, len(BANDS)):
        inside = np.digitize(chances, BANDS, right=True) == band
        print(f"  {inside.sum()} given {chances[inside].mean():.2f}: {right[inside].mean():.2f} right")
    print(f"  the surer half: {right[chances > np.median(chances)].mean():.1%} right")
    later = sum(
        one in map(outline, parsing.alternatives(tree.text, 5, pipeline=pipeline))
        for tree, one, is_right in zip(gold, wanted, right, strict=True)
        if not is_right
    )
    print(f"  among the first five: {(right.sum() + later) / len(gold):.1%}")


def score_ends(trees: list[pregroup.Tree], pipeline: str) -> None:
    """The ends of sentences inside paragraphs, beside a rule that cuts at every stop before a capital."""
    paragraphs: list[list[str]] = []
    for tree in trees:
        if not paragraphs or any(key.startswith(("newpar", "newdoc")) for key, _ in tree.metadata):
            paragraphs.append([])
        paragraphs[-1].append(tidy(tree.text))
    splitters = {
        pipeline: lambda text: [tree.text for tree in parsing.split(text, pipeline)],
        "a rule": re.compile(r"(?<=[.?!]) (?=[A-Z])").split,
    }
    for name, split in splitters.items():
        both = total = 0
        for texts in paragraphs:
            right, found = (
                set(accumulate(len(text.replace(" ", "")) for text in parts[:-1]))
                for parts in (texts, split(" ".join(texts)))
            )
            both, total = both + len(right & found), total + len(right) + len(found)
        print(f"  ends of sentences, {name}: F1 {2 * both / total:.1%}")


def score_headlines(trees: list[pregroup.Tree], pipeline: str) -> None:
    """Short clauses with no last stop, as they were written and with a capital on every word."""
    short = [tree for tree in trees if 4 <= len(tree.tokens) <= 12 and tree.root.tag == "VERB"]
    wanted = list(map(outline, parsing.parse_all(short)))
    plain = [tree.text.rstrip(".") for tree in short]
    for name, texts in ("as written", plain), ("in Title Case", [*map(string.capwords, plain)]):
        found = map(outline, parsing.parse_all(texts, pipeline=pipeline))
        print(f"  {len(short)} short clauses {name}: {np.mean([*map(operator.eq, found, wanted)]):.1%} right")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("parts", nargs="*", default=["cases", "treebanks", "ends", "headlines"])
    options.add_argument("--pipeline", default="accurate")
    options.add_argument("--peer")
    given = options.parse_args()
    if "cases" in given.parts:
        for name in ("textbook", "misparsed", "tuning", "unseen"):
            score_cases(name, read_cases(name), given.pipeline, given.peer)
        score_cases("unseen, in two clauses", two_clauses(read_cases("unseen")), given.pipeline, given.peer)
    for name in ("en_ewt-ud-dev", "en_gum-ud-dev") if given.parts != ["cases"] else ():
        trees = list(
            pregroup.read_conllu(Path(os.environ["PREGROUP_DATA"], "treebanks", f"{name}.conllu.gz"))
        )
        gold = [tree for tree in trees if 6 <= len(tree.tokens) <= 40]
        print(f"{name}: {len(gold):,} sentences of 6 to 40 tokens")
        if "treebanks" in given.parts:
            score_doubt(gold, score_treebank(gold, given.pipeline), given.pipeline)
            if given.peer:
                score_treebank(gold, given.peer)
        if "ends" in given.parts:
            score_ends(trees, given.pipeline)
        if "headlines" in given.parts:
            score_headlines(trees, given.pipeline)


if __name__ == "__main__":
    main()
