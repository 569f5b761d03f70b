import copy
import dataclasses
import pickle
import random
import weakref

import pytest

from pregroup.syntax.block import Columns, Trees
from pregroup.syntax.tree import Tree


@pytest.fixture
def plain(tree):
    words = [
        "Ann/PROPN/2/nsubj sleeps=sleep/VERB/0/root",
        "Go/VERB/0/root/Mood=Imp",
        "a/DET/2/det b/X/0/root",
    ]
    return [dataclasses.replace(tree(each), line=line) for line, each in enumerate(words, 1)]


def block_of(trees):
    _, *columns = zip(*(token for tree in trees for token in tree.tokens), strict=True)
    texts, lines = [tree.text for tree in trees], [tree.line for tree in trees]
    lengths = [len(tree.tokens) for tree in trees]
    return Trees(Columns(*columns), lengths, text=texts.__getitem__, line=lines.__getitem__)


@pytest.mark.parametrize(
    "look",
    [
        lambda tree: tree,
        hash,
        repr,
        str,
        dataclasses.astuple,
        lambda tree: (tree.line, tree.confidence, tree.metadata, tree.root),
        lambda tree: repr(dataclasses.replace(tree, repair="none")),
        lambda tree: repr(copy.copy(tree)),
        lambda tree: repr(pickle.loads(pickle.dumps(tree))),  # noqa: S301
    ],
)
def test_a_view_is_like_any_tree(plain, look):
    assert [*map(look, block_of(plain))] == [*map(look, plain)]


def test_a_view_is_frozen(plain):
    view = block_of(plain)[-1]
    assert type(view) is Tree and view.text == "a b"
    with pytest.raises(dataclasses.FrozenInstanceError):
        view.text = "other"


def test_a_tree_whose_tokens_were_looked_at_lets_its_block_go(plain):
    view = block_of(plain)[1]
    block = weakref.ref(view.place[0])
    assert view.line == 2 and block() is not None
    assert view.tokens == plain[1].tokens and block() is None
    assert view.text == "Go"


def test_views_and_other_trees_join_in_any_order(plain):
    generator = random.Random(0)
    for size in range(1, 40):
        sources = plain, block_of(plain), block_of(plain)
        rows = generator.choices(range(3), k=size)
        trees = [generator.choice(sources)[row] for row in rows]
        joined = Trees.of(trees)
        assert [joined.tokens(row) for row in range(size)] == [plain[row].tokens for row in rows]
        assert all(own is given for own, given in zip(joined, trees, strict=True))
        sent = pickle.loads(pickle.dumps(joined))  # noqa: S301
        assert [*map(repr, sent)] == [repr(plain[row]) for row in rows]
