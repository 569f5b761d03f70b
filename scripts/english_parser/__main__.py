"""Relearn the shipped English parser. Run again, it goes on from what is in WORK.

cd scripts && PREGROUP_DATA=FOLDER python -m english_parser WORK [WORDNET]
"""

import logging
import os
import sys
from pathlib import Path

from english_parser.generation import Generator
from english_parser.wordnet import WordNet
from pregroup import Tree
from pregroup.learning.parser.recipe import Course, Recipe
from pregroup.syntax.parser.description import ENGLISH

GENERATED = 64_000


def course_of(work: Path, wordnet: WordNet) -> Course:
    data = Path(os.environ["PREGROUP_DATA"])
    work.mkdir(parents=True, exist_ok=True)
    examples = work / "wordnet.txt"
    examples.write_text("\n".join(wordnet.examples()), "utf-8")
    recipe = Recipe(
        treebanks=(str(data / "treebanks" / "en_ewt-ud-train.conllu.gz"),),
        dev=str(data / "treebanks" / "en_ewt-ud-dev.conllu.gz"),
        language="en",
        encoder="sentence-transformers/all-MiniLM-L6-v2",
        epochs=5,
        teacher="FacebookAI/roberta-base",
        texts=(str(examples), *(str(data / "wikipedia" / f"wiki-{shard:02}.txt.xz") for shard in range(2))),
        words=1_200_000,
    )
    return Course(recipe, work, wordnet.inflections())


def main(work: str, wordnet_folder: str = "/usr/share/wordnet") -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("pregroup").setLevel(logging.INFO)
    wordnet = WordNet(Path(wordnet_folder))

    def generate(trees: list[Tree]) -> list[Tree]:
        generator = Generator(trees, wordnet)
        return [generator.tree() for _ in range(GENERATED)]

    share = course_of(Path(work).resolve(), wordnet).run(ENGLISH, generate)
    print(f"the right diagram for {share:.1%} of the development sentences")


if __name__ == "__main__":
    main(*sys.argv[1:])
