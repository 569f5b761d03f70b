"""Finding sentences of Wikipedia, in shards that the default model's fitting did not read."""

import lzma
import os
import random
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import pregroup
from pregroup import parsing
from pregroup.analysis import analyse

POOL = 3_000
#: For a verb, other ways to say that X did it to Y.
WORDINGS = {
    "the verb itself": {"defeated": "{X} defeated {Y}"},
    "a converse": {"defeated": "{Y} lost to {X}"},
    "a noun": {
        verb: f"the {noun} of {{Y}} by {{X}}"
        for verb, noun in [
            ("invaded", "invasion"),
            ("conquered", "conquest"),
            ("annexed", "annexation"),
            ("acquired", "acquisition"),
            ("appointed", "appointment"),
        ]
    },
}
_END = re.compile(r"(?<=[a-z0-9)]{2}\.) (?=[A-Z])")


def sentences(shard: int) -> Iterator[str]:
    path = Path(os.environ["PREGROUP_DATA"], f"wikipedia/wiki-{shard}.txt.xz")
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            yield from (text for text in _END.split(line.strip()) if 8 <= len(text.split()) <= 35)


def pool() -> list[str]:
    """Every fifth sentence, so that an article gives several that are about the same thing."""
    return list(islice(sentences(39), 0, 5 * POOL, 5))


def written_queries() -> list[tuple[str, int]]:
    """Model-written, each with its sentence's place in the pool."""
    lines = Path(__file__).with_name("queries.tsv").read_text("utf-8").splitlines()
    return [(query, int(place)) for place, query in (line.split("\t") for line in lines)]


def keyword_queries(texts: list[str]) -> list[tuple[str, int]]:
    """Four of a sentence's longer words, which is the best case for TF-IDF."""
    draw, words = random.Random(0), [re.findall(r"\w{4,}", text) for text in texts[:500]]
    return [
        (" ".join(own[k] for k in sorted(draw.sample(range(len(own)), 4))), place)
        for place, own in enumerate(words)
        if len(own) >= 4
    ]


def directed(wordings: dict[str, str], count: int = 100) -> list[tuple[str, str, str]]:
    """Sentences with such a verb between two names, each with the right wording and the reversed one."""
    between = re.compile(rf"[A-Z]\w+ ({'|'.join(wordings)}) [A-Z]")
    texts = (text for shard in range(39, 29, -1) for text in sentences(shard) if between.search(text))
    found = (
        (tree.text, wordings[verb].format(X=x, Y=y), wordings[verb].format(X=y, Y=x))
        for tree in parsing.trees(list(islice(texts, 2 * count)))
        for verb, x, y in _events(tree)
        if verb in wordings
    )
    return list(islice(found, count))


def _events(tree: pregroup.Tree) -> Iterator[tuple[str, str, str]]:
    def name(head: int) -> str:
        parts = [
            t for t in tree.tokens if t.id == head or (t.head == head and t.relation in ("flat", "compound"))
        ]
        return " ".join(token.text for token in parts)

    for predicate in analyse(tree).predicates.values():
        names = {
            each.role: name(each.word) for each in predicate.arguments if tree.token(each.word).tag == "PROPN"
        }
        if "subject" in names and "object" in names:
            yield tree.token(predicate.verb).text, names["subject"], names["object"]
