import itertools
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import log_softmax

from contraction import compiled
from pregroup import PregroupError, Token, Tree, parsing
from pregroup.syntax.parser import decoding, search
from pregroup.syntax.parser.labels import Labels
from pregroup.syntax.parser.network import WordScores

RELATIONS = ["dep", "nsubj", "root"]
LABELS = Labels(["NOUN ", "VERB "], RELATIONS, [], {"NOUN": RELATIONS, "VERB": ["dep", "root"]})


def random_scores(size, seed):
    draw = np.random.default_rng(seed)
    arcs = draw.normal(0, 2, (size + 1, size + 1)) - 1e4 * np.eye(size + 1)
    relations = log_softmax(draw.normal(0, 2, (size + 1, size + 1, len(RELATIONS))), axis=2)
    tags = log_softmax(draw.normal(0, 2, (size + 1, 2)), axis=1)
    return WordScores(log_softmax(arcs, axis=1), relations, None, tags, None)


def relations_of(sentences, heads):
    """In these tests `dependents` holds each arc's scores of the relations."""
    rows = [row for scores in sentences for row in scores.dependents]
    return np.array([row[own] for row, own in zip(rows, heads.T, strict=True)]).T


DECODER = decoding.Decoder(SimpleNamespace(relations=relations_of), LABELS)


@pytest.fixture(params=["Python", "machine code"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(compiled, "count", lambda work: None)
    monkeypatch.setattr(compiled, "_is_on", request.param == "machine code")


def named(parse):
    return tuple(parse.heads.tolist()), tuple(RELATIONS[number] for number in parse.relations)


def is_sound(heads, relations):
    arcs = list(zip(heads, relations, strict=True))
    try:
        Tree([Token(id, "a", "a", "X", *arc) for id, arc in enumerate(arcs, 1)], "")
    except PregroupError:
        return False
    subjects = [head for head, relation in arcs if relation == "nsubj"]
    return all((head == 0) == (relation == "root") for head, relation in arcs) and len({*subjects}) == len(
        subjects
    )


@pytest.mark.parametrize("seed", range(15))
def test_trees_come_in_the_order_that_brute_force_gives(seed, either_way):
    scores = random_scores(3, seed)
    costs = {}
    for heads in itertools.product(range(4), repeat=3):
        for labels in itertools.product(RELATIONS, repeat=3):
            if is_sound(heads, labels):
                spans = [sorted(arc) for arc in enumerate(heads, 1)]
                crosses = any(a < c < b < d for a, b in spans for c, d in spans)
                costs[heads, labels] = search.CROSSING / search.NAT * crosses + sum(
                    (label == "nsubj") * (scores.tags[id].max() - scores.tags[id, 0])
                    - scores.arcs[id, head]
                    - scores.dependents[id, head, RELATIONS.index(label)]
                    for id, (head, label) in enumerate(zip(heads, labels, strict=True), 1)
                )
    found = list(DECODER.parses(scores))
    assert list(map(named, found)) == sorted(costs, key=costs.get)
    assert [parse.costs[0] for parse in found] == pytest.approx(sorted(costs.values()), abs=1e-3)
    assert not any(
        pair == (1, RELATIONS.index("nsubj"))
        for parse in found
        for pair in zip(parse.tags, parse.relations, strict=True)
    )


@pytest.mark.parametrize("seed", range(5))
def test_scores_that_defeat_the_search_still_give_a_sound_tree(seed, either_way):
    (parse,) = DECODER.parses(random_scores(60, seed))
    assert is_sound(*named(parse))


def test_a_block_gives_each_sentence_its_own_first_tree(either_way):
    block = [random_scores(size, size + seed) for seed in range(20) for size in (1, 2, 9, 5, 3, 12)]
    block.insert(7, random_scores(60, 0))
    alone = [next(DECODER.parses(scores)) for scores in block]
    assert all(is_sound(*named(parse)) for parse in alone)
    assert all(map(np.array_equal, DECODER.best(block), decoding.Parses.joined(alone)))


def test_the_likeliest_heads_alone_settle_a_tree_only_if_no_others_would_better_it(either_way):
    block = []
    for seed in range(300):
        scores, sureness = random_scores(5, seed), seed % 12
        arcs = log_softmax(scores.arcs + sureness * np.eye(6, k=-1), axis=1)
        relations = scores.dependents + np.array([sureness, 0, 0]) * (np.arange(6) > 0)[:, None]
        relations[:, 0, 2] += sureness
        block.append(scores._replace(arcs=arcs, dependents=log_softmax(relations, axis=2)))
    assert 50 < np.isfinite(DECODER._first(block, is_narrow=True).costs).sum() < 250
    searched = decoding.Parses.joined([next(DECODER.parses(scores)) for scores in block])
    assert all(map(np.array_equal, DECODER.best(block), searched))


def test_the_search_is_code_that_can_be_cached():
    """Code that can raise needs numba's runtime, and would be compiled anew by every process."""
    assert "numba_do_raise" not in compiled._compiled(search.search).inspect_llvm()


@pytest.mark.parametrize("at_once", [3, 100])
def test_a_parse_does_not_depend_on_its_batch(at_once, pipeline, monkeypatch):
    monkeypatch.setattr("pregroup.syntax.parser.parser._TOGETHER", at_once)
    texts = ["Time flies like an arrow.", "ok", "The old man the boats, or so I was told last May by Zq."]
    texts += ["ZZZ 0 ! ? of", "Dogs Bark At The Moon .", "Ann sleeps. Bob runs.", "no", "a a a a a a"]
    texts += ["She left for the old harbour in 1990. He stayed. It rained all through the winter."]
    together = list(parsing.trees(texts, pipeline=pipeline))
    alone = [parsing.tree(text, pipeline=pipeline) for text in texts]
    assert [(tree, tree.confidence) for tree in together] == [(tree, tree.confidence) for tree in alone]


@pytest.mark.parametrize("text", ["!", ". . .", "\x00", "[SEP] [CLS]", "犬 🐕", "of " * 40, "x" * 999])
def test_any_text_gets_a_tree(text, pipeline):
    tree = parsing.tree(text, pipeline=pipeline)
    assert Tree(tree.tokens, tree.text) == tree
    assert "".join(token.text for token in tree.tokens) == text.replace(" ", "")
    assert 0 <= tree.confidence <= 1
