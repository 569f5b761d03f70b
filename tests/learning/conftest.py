import random

import numpy as np
import pytest

from pregroup.learning import shards
from pregroup.syntax.conllu import to_conllu
from pregroup.syntax.tree import Token, Tree

NOUNS = ["dog", "cat", "horse", "farmer", "child", "teacher", "king", "doctor"]
VERBS = {"chase": "chased", "see": "saw", "follow": "followed", "help": "helped"}
ADJECTIVES = ["old", "young", "happy"]


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 20_000)


@pytest.fixture(scope="session")
def tree_of():
    """Builds a tree from "text/lemma/TAG/head/relation[/features] …"; an empty lemma is the text."""

    def build(words):
        tokens = []
        for id, word in enumerate(words.split(), 1):
            text, lemma, tag, head, relation, *features = word.split("/")
            tokens.append(Token(id, text, lemma or text, tag, int(head), relation, *features))
        return Tree(tuple(tokens), " ".join(token.text for token in tokens))

    return build


@pytest.fixture(scope="session")
def clauses():
    """Made-up (adjective, subject, verb, object) tuples."""
    choose = random.Random(0).choice
    return [(choose(ADJECTIVES), choose(NOUNS[:6]), choose([*VERBS]), choose(NOUNS[3:])) for _ in range(300)]


@pytest.fixture(scope="session")
def trees(clauses, tree_of):
    return [
        tree_of(
            f"The/the/DET/3/det {adjective}//ADJ/3/amod {subject}//NOUN/4/nsubj "
            f"{VERBS[verb]}/{verb}/VERB/0/root a//DET/6/det {object}//NOUN/4/obj .//PUNCT/4/punct"
        )
        for adjective, subject, verb, object in clauses
    ]


@pytest.fixture(scope="session")
def treebank(trees, tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "made-up.conllu"
    path.write_text("".join(map(to_conllu, trees)))
    return path


@pytest.fixture(scope="session")
def assert_same():
    def check(first, second):
        assert (first.tables, first.arrays.keys()) == (second.tables, second.arrays.keys())
        for name, array in first.arrays.items():
            np.testing.assert_array_equal(array, second.arrays[name], err_msg=name)

    return check
