"""Build a tuning set for verb disambiguation from WordNet's example sentences.

    python benchmarks/verb_senses.py /usr/share/wordnet > senses.tsv

A row is an example's subject, verb and object, then a landmark: a synonym of the verb in that sense
(score 1) or in another (score 0). No verb of ML2008, GS2011, GS2012 or KS2014 is used, as verb or as
landmark, so tuning here tells nothing of those sets' words. Needs PREGROUP_DATA.

WordNet 3.0 is by Princeton University (Miller 1995; Fellbaum 1998); Debian calls it wordnet-base.
"""

import os
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from pregroup.experiments import read_dataset
from pregroup.syntax.pipeline import load_pipeline

REPORTING_SETS = ("ML2008data.txt", "GS2011data.txt", "GS2012data.txt", "KS2014ratings.txt")


def reported_verbs() -> set[str]:
    folder = Path(os.environ["PREGROUP_DATA"], "judgements")
    return {
        tree.root.lemma
        for name in REPORTING_SETS
        for pair in read_dataset(folder / name).pairs
        for tree in pair
    }


def tagged_counts(wordnet: Path) -> Counter[str]:
    """How often each verb occurs in WordNet's sense-tagged text."""
    counts: Counter[str] = Counter()
    for verb, count in re.findall(r"^(\w+)%2\S+ \d+ (\d+)", (wordnet / "cntlist.rev").read_text(), re.M):
        counts[verb] += int(count)
    return counts


def examples(wordnet: Path, verbs: set[str]) -> Iterator[tuple[str, list[str]]]:
    """Each example sentence, with those verbs of its synset that are wanted."""
    for line in (wordnet / "data.verb").read_text().splitlines():
        if not line.startswith(" "):
            fields = line.split()
            synonyms = [word for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2] if word in verbs]
            if len(synonyms) > 1:
                yield from ((example, synonyms) for example in re.findall(r'"([^"]+)"', line))


def main(wordnet: Path) -> None:
    counts = tagged_counts(wordnet)
    verbs = {verb for verb, count in counts.items() if count >= 2 and verb.isalpha()} - reported_verbs()
    uses = defaultdict(list)
    for doc, synonyms in load_pipeline().pipe(examples(wordnet, verbs), as_tuples=True):
        for verb in doc:
            if verb.pos_ == "VERB" and verb.lemma_ in synonyms:
                arguments = {child.dep_: child for child in verb.children}
                subject, object = arguments.get("nsubj"), arguments.get("dobj")
                if (subject if object is None else object) is not None and "prt" not in arguments:
                    words = ["" if word is None else word.lemma_.lower() for word in (subject, object)]
                    if (subject if object is None else object).pos_ == "NOUN":
                        uses[verb.lemma_].append((*words, set(synonyms) - {verb.lemma_}))
    choose = random.Random(0).choice
    print("subject", "verb", "object", "landmark", "score", sep="\t")
    for verb, senses in uses.items():
        for subject, object, synonyms in senses:
            others = set().union(*(sense[2] for sense in senses)) - synonyms
            if others:
                print(subject, verb, object, choose(sorted(synonyms)), 1, sep="\t")
                print(subject, verb, object, choose(sorted(others)), 0, sep="\t")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
