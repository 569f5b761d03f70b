"""Tell a treebank's genres apart, on sentences of real length, beside TF-IDF and a bag of words.

    python examples/classify_genres.py en_ewt-ud-train.conllu en_ewt-ud-dev.conllu

It needs the `train` extra. In the English Web Treebank a sentence's id begins with its genre.
"""

import logging
import sys

import pregroup
from pregroup.training import baselines, train


def genres(path: str) -> list[tuple[pregroup.Diagram, str]]:
    trees = pregroup.read_conllu(path)
    return [(pregroup.parse(tree), dict(tree.metadata)["sent_id"].split("-")[0]) for tree in trees]


def main(training_file: str, test_file: str) -> None:
    logging.getLogger("pregroup").setLevel(logging.ERROR)
    training, test = genres(training_file), genres(test_file)
    scores = {
        name: train(training, lexicon="starter", lexical=lexical, holdout=0.1).score(test)
        for name, lexical in [("vectors", False), ("vectors+TF-IDF", True)]
    } | baselines(training, test)
    for name, score in scores.items():
        print(f"{score:.3f}  {name}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
