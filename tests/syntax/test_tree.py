import itertools

import pytest

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.syntax.tree import Token, Tree


def with_heads(*heads):
    return Tree([Token(id, f"w{id}", "w", "X", head, "dep") for id, head in enumerate(heads, 1)], "text")


def is_tree(heads):
    reached = {0}
    for _ in heads:
        reached |= {id for id, head in enumerate(heads, 1) if head in reached}
    return heads.count(0) == 1 and len(reached) == len(heads) + 1


def test_exactly_the_trees_are_accepted():
    for heads in itertools.product(range(-1, 6), repeat=4):
        if is_tree(heads):
            assert with_heads(*heads).root.id == heads.index(0) + 1
        else:
            with pytest.raises(PregroupError):
                with_heads(*heads)


@pytest.mark.parametrize(
    ("heads", "cause"),
    [
        ((), "empty"),
        ((0, 0), "'w2' is a second root"),
        ((0, 3, 2), "cycle"),
        ((0, None), "the head of 'w2' is None"),
        (range(limits.SENTENCE_WORDS + 1), "2,000 words at most"),
    ],
)
def test_the_error_names_the_cause(heads, cause):
    with pytest.raises(PregroupError, match=cause):
        with_heads(*heads)


def test_ids_count_from_one():
    with pytest.raises(PregroupError, match="id 0 where 1 is due"):
        Tree((Token(0, "a", "a", "X", 0, "root"),), "a")


def test_it_prints_as_an_outline_without_escape_codes():
    tokens = (Token(1, "\x1b[1m", "x", "NOUN", 2, "nsubj"), Token(2, "sleeps", "sleep", "VERB", 0, "root"))
    assert str(Tree(tokens, "")) == "root: sleeps (2, VERB)\n  nsubj: \\x1b[1m (1, NOUN)"


def test_the_deepest_tree_prints():
    assert len(str(with_heads(*range(limits.SENTENCE_WORDS))).splitlines()) == limits.SENTENCE_WORDS
