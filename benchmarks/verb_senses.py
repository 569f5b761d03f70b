"""Build tuning sets for verb disambiguation from WordNet's example sentences.

    python benchmarks/verb_senses.py /usr/share/wordnet > senses.tsv
    python benchmarks/verb_senses.py /usr/share/wordnet --intransitive > subjects.tsv

A row is an example's subject, verb and object, then a landmark: a synonym of the verb in that sense
(score 1) or in another (score 0). No verb of ML2008, GS2011, GS2012 or KS2014 is used, as verb or as
landmark, so tuning here tells nothing of those sets' words. Needs PREGROUP_DATA.

Examples with no object are few, so --intransitive also takes rare verbs, hypernyms and several landmarks.

WordNet 3.0 is by Princeton University (Miller 1995; Fellbaum 1998); Debian calls it wordnet-base.
"""

import argparse
import os
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pregroup.experiments import read_dataset
from pregroup.syntax.pipeline import load_pipeline

REPORTING_SETS = ("ML2008data.txt", "GS2011data.txt", "GS2012data.txt", "KS2014ratings.txt")
INTRANSITIVE_LANDMARKS = 4


class Sense(NamedTuple):
    verbs: set[str]
    landmarks: set[str]


class Use(NamedTuple):
    subject: str
    object: str
    landmarks: set[str]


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


def examples(wordnet: Path, verbs: set[str], hypernyms: bool) -> Iterator[tuple[str, Sense]]:
    """Each example sentence, with those verbs of its sense that are wanted."""
    lines = {line[:8]: line for line in (wordnet / "data.verb").read_text().splitlines() if line[0] != " "}

    def members(line: str) -> set[str]:
        fields = line.split()
        return verbs.intersection(fields[4 : 4 + 2 * int(fields[3], 16) : 2])

    for line in lines.values():
        above = re.findall(r" @ (\d{8}) v", line) if hypernyms else []
        sense = Sense(members(line), members(line).union(*(members(lines[offset]) for offset in above)))
        if sense.verbs and len(sense.landmarks) > 1:
            yield from ((example, sense) for example in re.findall(r'"([^"]+)"', line))


def uses(examples: Iterator[tuple[str, Sense]]) -> dict[str, list[Use]]:
    """Each verb's uses whose object, or else whose subject, is a noun."""
    found = defaultdict(list)
    for doc, sense in load_pipeline().pipe(examples, as_tuples=True):
        for verb in doc:
            if verb.pos_ == "VERB" and verb.lemma_ in sense.verbs:
                arguments = {child.dep_: child for child in verb.children}
                subject, object = arguments.get("nsubj"), arguments.get("obj")
                last = subject if object is None else object
                if last is not None and last.pos_ == "NOUN" and "compound:prt" not in arguments:
                    words = ["" if word is None else word.lemma_.lower() for word in (subject, object)]
                    found[verb.lemma_].append(Use(*words, sense.landmarks - {verb.lemma_}))
    return found


def main(wordnet: Path, intransitive: bool) -> None:
    if intransitive:
        verbs = set(re.findall(r"^[a-z]+(?= )", (wordnet / "index.verb").read_text(), re.M))
    else:
        verbs = {verb for verb, count in tagged_counts(wordnet).items() if count >= 2 and verb.isalpha()}
    sample = random.Random(0).sample
    print("subject", "verb", "object", "landmark", "score", sep="\t")
    for verb, senses in uses(examples(wordnet, verbs - reported_verbs(), intransitive)).items():
        senses = [use for use in senses if not (intransitive and use.object)]
        for subject, object, landmarks in senses:
            others = set().union(*(use.landmarks for use in senses)) - landmarks
            count = min(len(landmarks), len(others), INTRANSITIVE_LANDMARKS if intransitive else 1)
            for score, words in (1, landmarks), (0, others):
                for landmark in sample(sorted(words), count) if count else ():
                    print(subject, verb, object, landmark, score, sep="\t")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("wordnet", type=Path)
    parser.add_argument("--intransitive", action="store_true")
    main(**vars(parser.parse_args()))
