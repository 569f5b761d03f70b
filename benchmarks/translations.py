"""How often a sentence of one parallel treebank finds its translation first in another.

    python -m benchmarks.translations de fr

Each language's lexicon is learned from its own treebank alone. Needs PREGROUP_DATA and the `teacher` extra.
"""

import os
import sys
from pathlib import Path

import numpy as np

import pregroup
from lexicon.core import unit
from pregroup import learning

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MODELS = "roles", "topics"


def vectors(language: str) -> list[np.ndarray]:
    (path,) = Path(os.environ["PREGROUP_DATA"], "treebanks").glob(f"{language}_pud-*")
    lexicon = learning.learn(path, model="roles", language=language, teacher=TEACHER, jobs=1)
    trees = list(pregroup.read_conllu(path))
    return [unit(pregroup.embed(trees, pregroup.Model.load(lexicon, name))) for name in MODELS]


if __name__ == "__main__":
    for name, first, second in zip(MODELS, *map(vectors, sys.argv[1:]), strict=True):
        print(f"{name}: {np.mean((first @ second.T).argmax(axis=1) == np.arange(len(first))):.1%}")
