from itertools import product

import numpy as np
import pytest

from lexicon import Lexicon
from pregroup.experiments import phrases

PEOPLE, VERBS = ["chef", "coder", "child"], ["make", "test"]
THINGS = {"soup": "food", "cake": "food", "program": "tech", "server": "tech"}


@pytest.fixture
def clauses():
    """The object decides the label."""
    return [(phrases.transitive(*words), THINGS[words[2]]) for words in product(PEOPLE, VERBS, THINGS)]


@pytest.fixture
def counted(tmp_path):
    words = [*PEOPLE, *VERBS, *THINGS, "pie"]
    vectors = dict(zip(words, np.random.default_rng(0).random((len(words), 6)) + 0.1, strict=True))
    seen = [
        (verb, {"subject": a, "object": b}) for a, verb, b in product(PEOPLE[:2], VERBS, ["soup", "server"])
    ]
    Lexicon.from_vectors(vectors, seen).save(tmp_path / "counted")
    return tmp_path / "counted"


@pytest.fixture
def table(tmp_path):
    rows = [f"The {a} {verb}s a {b}.,{THINGS[b]}" for a, verb, b in product(PEOPLE, VERBS, THINGS)]
    (tmp_path / "train.csv").write_text("\n".join(["sentence,label", *rows]))
    return tmp_path / "train.csv"
