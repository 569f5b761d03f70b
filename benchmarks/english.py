"""The figures of docs/english.md: python benchmarks/english.py [GRAMMAR], with PREGROUP_DATA set."""

import gzip
import logging
import os
import random
import sys
import time
from itertools import islice
from pathlib import Path
from statistics import mean

from pregroup import Diagram, parsing
from pregroup.experiments import Judgements, read_pairs
from pregroup.io.textfiles import read_lines

DATA = Path(os.environ["PREGROUP_DATA"])
CORE = ("subject_verb_agreement", "determiner_noun_agreement", "irregular_forms", "filler_gap_dependency")
PARADIGM = 200


def blimp(grammar: str) -> None:
    """The grammar was written against the errors in the first half of each paradigm alone."""
    pairs = read_pairs(DATA / "acceptability" / "blimp_fifth.jsonl.gz")
    for half, name in enumerate(["development", "held out"]):
        part = [pair for at, pair in enumerate(pairs) if 2 * (at % PARADIGM) // PARADIGM == half]
        judged = Judgements(grammar, part)
        core = mean(right for right, pair in zip(judged.right, part, strict=True) if pair.phenomenon in CORE)
        print(f"BLiMP, {name}: core {core:.1%}")
        report = judged.to_dict(0)
        for phenomenon, row in [*report["phenomena"].items(), ("all", report)]:
            shares = (f"{row[key]:.1%}" for key in ("right", "good_accepted", "bad_refused"))
            print("", phenomenon, row["pairs"], *shares, sep="\t")


def news() -> list[str]:
    """The English originals and translations that the German Parallel UD treebank quotes for its news."""
    sentences, is_news = [], False
    with gzip.open(DATA / "treebanks" / "de_pud-ud-test.conllu.gz", "rt", encoding="utf-8") as lines:
        for key, _, value in (line.strip().partition(" = ") for line in lines):
            is_news = value.startswith("n") if key == "# sent_id" else is_news
            sentences += [value] * (is_news and key == "# text_en")
    return sentences


def wikipedia() -> list[str]:
    """From a shard that gave neither counts nor examples. Short lines are headings, and are left out."""
    lines = islice(read_lines(DATA / "wikipedia" / "wiki-39.txt.xz"), 3_000)
    trees = parsing.split("\n\n".join(line for line in lines if len(line) > 150), "fast")
    return random.Random(0).sample([tree.text for tree in trees if len(tree.text.split()) > 3], 1_000)


def accepted(sentences: list[str], grammar: str) -> float:
    return mean(isinstance(each, Diagram) for each in parsing.parse_all(sentences, grammar=grammar))


def prose(name: str, sentences: list[str], grammar: str) -> None:
    rng, words = random.Random(0), [sentence.split() for sentence in sentences]
    start = time.process_time()
    share = accepted(sentences, grammar)
    middle = time.process_time()
    accepted(sentences, "default")
    ratio = (middle - start) / (time.process_time() - middle)
    shuffled = accepted([" ".join(rng.sample(each, len(each))) for each in words], grammar)
    print(
        f"{name}: {len(sentences)} sentences of {mean(map(len, words)):.0f} words, {share:.1%} accepted, "
        f"{shuffled:.1%} when shuffled, in {ratio:.1f} times the default grammar's time"
    )


if __name__ == "__main__":
    logging.getLogger("pregroup").setLevel(logging.ERROR)
    chosen = sys.argv[1] if sys.argv[1:] else "english"
    blimp(chosen)
    prose("Wikipedia", wikipedia(), chosen)
    prose("News", news(), chosen)
