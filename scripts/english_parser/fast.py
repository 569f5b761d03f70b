"""Relearn the shipped fast English parser from the accurate one. Run again, it goes on from what is in WORK.

cd scripts && PREGROUP_DATA=FOLDER python -m english_parser.fast WORK [WORDNET]
"""

import logging
import os
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from english_parser.generation import Generator
from english_parser.texts import texts
from english_parser.wordnet import WordNet
from pregroup import Token, Tree
from pregroup.learning.parser.examples import label_of
from pregroup.learning.parser.recipe import Course, Recipe
from pregroup.syntax.parser.description import SHIPPED

GENERATED = 100_000
_OPEN_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
# A word that stands alone is a noun more often than it is in running text.
_NOUN_WEIGHT = 3


def lone_words(trees: list[Tree], wordnet: WordNet) -> Iterator[Tree]:
    """Each word of the trees alone, in its commonest reading, and WordNet's nouns that are nothing else."""
    readings: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for token in (token for tree in trees for token in tree.tokens):
        if token.text.isalpha() and token.text.islower():
            readings[token.text][label_of(token), token.lemma] += _NOUN_WEIGHT if token.tag == "NOUN" else 1
    nouns, verbs, adjectives = wordnet.first_senses.values()
    for noun in nouns:
        if noun.isalpha() and wordnet.counts[noun, "NOUN"] and noun not in verbs and noun not in adjectives:
            readings[noun].setdefault(("NOUN Number=Sing", noun), 1)
    draw = random.Random(0)
    for word, counts in readings.items():
        (label, lemma), _ = counts.most_common(1)[0]
        tag, features = label.split(" ")
        if tag in _OPEN_CLASSES:
            text = word.title() if draw.random() < 0.25 else word
            yield Tree((Token(1, text, lemma, tag, 0, "root", features),), text)


def main(work: str, wordnet_folder: str = "/usr/share/wordnet") -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("pregroup").setLevel(logging.INFO)
    data, folder, wordnet = (
        Path(os.environ["PREGROUP_DATA"]),
        Path(work).resolve(),
        WordNet(Path(wordnet_folder)),
    )
    recipe = Recipe(
        treebanks=(str(data / "treebanks" / "en_ewt-ud-train.conllu.gz"),),
        dev=str(data / "treebanks" / "en_ewt-ud-dev.conllu.gz"),
        language="en",
        encoder="sentence-transformers/all-MiniLM-L6-v2",
        epochs=14,
        teacher="accurate",
        texts=tuple(map(str, texts(data, wordnet, folder))),
        words=3_200_000,
        passes=4,
        fast=True,
    )

    def generate(trees: list[Tree]) -> list[Tree]:
        generator = Generator(trees, wordnet)
        made = [*lone_words(trees, wordnet), *(generator.tree() for _ in range(GENERATED))]
        return random.Random(0).sample(made, len(made))

    share = Course(recipe, folder, wordnet.inflections()).run(SHIPPED["fast"], generate)
    print(f"the right diagram for {share:.1%} of the development sentences")


if __name__ == "__main__":
    main(*sys.argv[1:])
