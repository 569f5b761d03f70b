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
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pregroup.experiments import read_dataset
from pregroup.learning.wordnet import Database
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


def examples(wordnet: Database, verbs: set[str], hypernyms: bool) -> Iterator[tuple[str, Sense]]:
    """Each example sentence, with those verbs of its sense that are wanted."""
    for synset in wordnet.all_synsets("v"):
        own, above = verbs.intersection(synset.lemma_names()), synset.hypernyms() if hypernyms else []
        sense = Sense(own, own.union(*(verbs.intersection(each.lemma_names()) for each in above)))
        if sense.verbs and len(sense.landmarks) > 1:
            yield from ((example, sense) for example in synset.examples())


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


def main(wordnet: Database, intransitive: bool) -> None:
    counts: Counter[str] = Counter()
    for (verb, _), count in wordnet.tagged("v").items():
        counts[verb] += count
    verbs = wordnet.all_lemma_names("v") if intransitive else (verb for verb in counts if counts[verb] >= 2)
    verbs = set(filter(str.isalpha, verbs))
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
    parser.add_argument("wordnet", type=Database)
    parser.add_argument("--intransitive", action="store_true")
    main(**vars(parser.parse_args()))
