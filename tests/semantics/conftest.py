import numpy as np
import pytest

from lexicon import Lexicon
from pregroup.syntax.tree import Token, Tree

# Each token is form/tag/head/relation, with the lemma after = where it differs.
TREES = """
dogs=dog/NOUN/2/nsubj sleep/VERB/0/root
cats=cat/NOUN/2/nsubj sleep/VERB/0/root
dogs=dog/NOUN/2/nsubj chase/VERB/0/root cats=cat/NOUN/2/obj
cats=cat/NOUN/2/nsubj chase/VERB/0/root dogs=dog/NOUN/2/obj
men=man/NOUN/2/nsubj see/VERB/0/root bones=bone/NOUN/2/obj
men=man/NOUN/2/nsubj give/VERB/0/root dogs=dog/NOUN/2/iobj bones=bone/NOUN/2/obj
cats=cat/NOUN/2/nsubj send/VERB/0/root men=man/NOUN/2/iobj dogs=dog/NOUN/2/obj
big/ADJ/2/amod dogs=dog/NOUN/3/nsubj chase/VERB/0/root cats=cat/NOUN/3/obj quickly/ADV/3/advmod
big/ADJ/2/amod dogs=dog/NOUN/0/root
the/DET/2/det dogs=dog/NOUN/3/nsubj chase/VERB/0/root a/DET/5/det cat/NOUN/3/obj
every/DET/2/det dog/NOUN/3/nsubj sleeps=sleep/VERB/0/root
no/DET/2/det dog/NOUN/3/nsubj sleeps=sleep/VERB/0/root
dogs=dog/NOUN/3/nsubj do/AUX/3/aux sleep/VERB/0/root
dogs=dog/NOUN/3/nsubj must/AUX/3/aux sleep/VERB/0/root
dogs=dog/NOUN/4/nsubj do/AUX/4/aux not/PART/4/advmod sleep/VERB/0/root
dogs=dog/NOUN/3/nsubj never/ADV/3/advmod sleep/VERB/0/root
cats=cat/NOUN/3/nsubj:pass are=be/AUX/3/aux:pass chased=chase/VERB/0/root by/ADP/5/case \
dogs=dog/NOUN/3/obl:agent
cats=cat/NOUN/3/nsubj:pass are=be/AUX/3/aux:pass chased=chase/VERB/0/root
dogs=dog/NOUN/0/root that/PRON/3/nsubj chase/VERB/1/acl:relcl cats=cat/NOUN/3/obj
cats=cat/NOUN/0/root that/PRON/4/obj dogs=dog/NOUN/4/nsubj chase/VERB/1/acl:relcl
cats=cat/NOUN/0/root dogs=dog/NOUN/3/nsubj chase/VERB/1/acl:relcl
dogs=dog/NOUN/4/nsubj and/CCONJ/3/cc cats=cat/NOUN/1/conj sleep/VERB/0/root
dogs=dog/NOUN/2/nsubj sleep/VERB/0/root and/CCONJ/4/cc chase/VERB/2/conj cats=cat/NOUN/4/obj
dogs=dog/NOUN/2/nsubj sleep/VERB/0/root and/CCONJ/5/cc cats=cat/NOUN/5/nsubj sleep/VERB/2/conj
dogs=dog/NOUN/2/nsubj sleep/VERB/0/root or/CCONJ/5/cc cats=cat/NOUN/5/nsubj sleep/VERB/2/conj
men=man/NOUN/2/nsubj say/VERB/0/root dogs=dog/NOUN/4/nsubj chase/VERB/2/ccomp cats=cat/NOUN/4/obj
wombats=wombat/NOUN/2/nsubj juggle/VERB/0/root cats=cat/NOUN/2/obj
"""
OCCURRENCES = [
    ("sleep", {"subject": "cat"}),
    ("sleep", {"subject": "man"}),
    ("say", {"subject": "man"}),
    ("chase", {"subject": "dog", "object": "cat"}),
    ("chase", {"subject": "dog", "object": "cat"}),
    ("chase", {"subject": "man", "object": "bone"}),
    ("see", {"subject": "cat", "object": "man"}),
    ("give", {"subject": "man", "object": "bone", "indirect": "dog"}),
    ("give", {"subject": "dog", "object": "cat", "indirect": "man"}),
    ("send", {"subject": "man", "object": "dog", "indirect": "cat"}),
    ("big", {"head": "bone"}),
    ("big", {"head": "man"}),
    ("quickly", {"head": "see"}),
]


def build_tree(spec):
    tokens = []
    for id, token in enumerate(spec.split(), 1):
        word, tag, head, relation = token.split("/")
        text, _, lemma = word.partition("=")
        tokens.append(Token(id, text, lemma or text, tag, int(head), relation))
    return Tree(tuple(tokens), " ".join(token.text for token in tokens))


@pytest.fixture(scope="session")
def build():
    return build_tree


@pytest.fixture(scope="session")
def trees():
    """Trees by their text."""
    return {tree.text: tree for tree in map(build_tree, TREES.strip().splitlines())}


@pytest.fixture(scope="session")
def vectors():
    words = ["dog", "cat", "man", "bone", "sleep", "chase", "see", "give", "send", "say", "big", "quickly"]
    table = np.random.default_rng(0).random((len(words), 5)).astype(np.float32)
    return dict(zip(words, table.astype(float), strict=True))


@pytest.fixture(scope="session")
def lexicon(vectors):
    return Lexicon.from_vectors(vectors, OCCURRENCES)


@pytest.fixture(scope="session")
def counted(vectors):
    """A word's dense tensor, by the formula of the 2011 paper."""

    def tensor(word):
        products = []
        for arguments in (arguments for name, arguments in OCCURRENCES if name == word):
            product = np.ones(())
            for argument in arguments.values():
                product = np.multiply.outer(product, vectors[argument])
            products.append(product)
        return sum(products)

    return tensor
