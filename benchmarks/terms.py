"""How many first readings of encyclopedia sentences mean the right thing.

    python benchmarks/terms.py                  # the score of the labelled sample
    python benchmarks/terms.py show [SHARD SEED COUNT]   # the sentences and their terms, for labelling

The sample is drawn from the first paragraphs of a Wikipedia shard under PREGROUP_DATA. `terms.tsv` has a
label for each of its sentences, by the article's number and the sentence's offsets. A label is for one
term, which a digest names, so a term that has changed since counts as neither right nor wrong.
"""

import csv
import hashlib
import logging
import lzma
import os
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from pregroup import logic, parsing
from pregroup.errors import PregroupError

SHARD, SEED, COUNT = 31, 7, 200
MOST_OF_A_TEMPLATE = 10


def first_paragraphs(shard: int) -> list[str]:
    path = Path(os.environ["PREGROUP_DATA"]) / "wikipedia" / f"wiki-{shard:02}.txt.xz"
    with lzma.open(path, "rt", encoding="utf-8") as stream:
        return [
            " ".join(article.strip().partition("\n")[0].split()) for article in stream.read().split("\n\n")
        ]


def sample(paragraphs: list[str], seed: int, count: int) -> list[tuple[int, int, int]]:
    """Of the sentences with a stop in `count` random paragraphs, `count` at random, and few of a kind."""
    rng, chosen, templates = random.Random(seed), [], Counter[str]()
    places = [
        (article, *span)
        for article in rng.sample(range(len(paragraphs)), count)
        for span in spans(paragraphs[article])
    ]
    for article, start, end in rng.sample(places, len(places)):
        templates[kind := template(paragraphs[article][start:end])] += 1
        chosen += [(article, start, end)] * (templates[kind] <= MOST_OF_A_TEMPLATE)
    return sorted(chosen[:count])


def template(sentence: str) -> str:
    """A sentence's first words, with any name or number as X, and no parentheses: "X is a village"."""
    alike = re.sub("north|south|east", "west", sentence).replace("settlement", "village")
    words = re.findall(r"\w+", re.sub(r"\([^()]*\)", "", alike))
    masked = " ".join(word if word.islower() else "X" for word in words)
    return " ".join(re.sub("X( X)*", "X", masked).split()[:4])


def spans(paragraph: str) -> Iterator[tuple[int, int]]:
    end = 0
    for tree in parsing.split(paragraph):
        if (start := paragraph.find(tree.text, end)) >= 0:
            end = start + len(tree.text)
            if tree.text.rstrip("\"”')").endswith((".", "?", "!")):
                yield start, end


def first_reading(sentence: str) -> str:
    try:
        return str(logic.readings(sentence)[0])
    except PregroupError as error:
        return f"refused: {error}"


def digest(term: str) -> str:
    return hashlib.sha256(term.encode()).hexdigest()[:8]


def show(shard: int = SHARD, seed: int = SEED, count: int = COUNT) -> None:
    paragraphs = first_paragraphs(shard)
    for article, start, end in sample(paragraphs, seed, count):
        term = first_reading(sentence := paragraphs[article][start:end])
        print(article, start, end, digest(term), sentence, term, sep="\t")


def score() -> None:
    paragraphs, counts = first_paragraphs(SHARD), Counter[str]()
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as stream:
        for row in csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE):
            term = first_reading(paragraphs[int(row["article"])][int(row["start"]) : int(row["end"])])
            label = f"{row['label']} {row['cause']}".strip()
            counts[label if digest(term) == row["term"] else "changed since it was labelled"] += 1
    for label, count in counts.most_common():
        print(f"{count:4} {count / counts.total():6.1%}  {label}")


if __name__ == "__main__":
    logging.getLogger("pregroup").setLevel(logging.ERROR)
    if sys.argv[1:2] == ["show"]:
        show(*map(int, sys.argv[2:]))
    else:
        score()
