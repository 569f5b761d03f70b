import itertools
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import log_softmax

from pregroup import PregroupError, Token, Tree, parsing
from pregroup.syntax.parser import decoding
from pregroup.syntax.parser.labels import Labels
from pregroup.syntax.parser.network import WordScores

RELATIONS = ["dep", "nsubj", "root"]
LABELS = Labels(["NOUN ", "VERB "], RELATIONS, [], {"NOUN": RELATIONS, "VERB": ["dep", "root"]})


def random_scores(size, seed):
    """A decoder whose network gives random scores, those scores, and the relations' too."""
    draw = np.random.default_rng(seed)
    arcs = draw.normal(0, 2, (size + 1, size + 1)) - 1e4 * np.eye(size + 1)
    relations = log_softmax(draw.normal(0, 2, (size + 1, size + 1, len(RELATIONS))), axis=2)
    tags = log_softmax(draw.normal(0, 2, (size + 1, 2)), axis=1)
    network = SimpleNamespace(relations=lambda _, heads: relations[np.arange(size + 1)[:, None], heads])
    return (
        decoding.Decoder(network, LABELS),
        WordScores(log_softmax(arcs, axis=1), None, None, tags, None),
        relations,
    )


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
def test_trees_come_in_the_order_that_brute_force_gives(seed):
    decoder, scores, relations = random_scores(3, seed)
    costs = {}
    for heads in itertools.product(range(4), repeat=3):
        for labels in itertools.product(RELATIONS, repeat=3):
            if is_sound(heads, labels):
                spans = [sorted(arc) for arc in enumerate(heads, 1)]
                crosses = any(a < c < b < d for a, b in spans for c, d in spans)
                costs[heads, labels] = decoding.CROSSING * crosses + sum(
                    (label == "nsubj") * (scores.tags[id].max() - scores.tags[id, 0])
                    - scores.arcs[id, head]
                    - relations[id, head, RELATIONS.index(label)]
                    for id, (head, label) in enumerate(zip(heads, labels, strict=True), 1)
                )
    found = list(decoder.parses(scores))
    assert [(tuple(parse.heads), tuple(parse.relations)) for parse in found] == sorted(costs, key=costs.get)
    assert [parse.cost for parse in found] == pytest.approx(sorted(costs.values()), abs=1e-3)
    assert not any(
        pair == ("VERB ", "nsubj")
        for parse in found
        for pair in zip(parse.tags, parse.relations, strict=True)
    )


@pytest.mark.parametrize("seed", range(5))
def test_scores_that_defeat_the_search_still_give_a_sound_tree(seed):
    decoder, scores, _ = random_scores(60, seed)
    parse = next(decoder.parses(scores))
    assert is_sound(parse.heads, parse.relations)


def test_a_parse_does_not_depend_on_its_batch():
    texts = ["Time flies like an arrow.", "ok", "The old man the boats, or so I was told last May by Zq."]
    together, alone = list(parsing.trees(texts)), [parsing.tree(text) for text in texts]
    assert [(tree, tree.confidence) for tree in together] == [(tree, tree.confidence) for tree in alone]


@pytest.mark.parametrize("text", ["!", ". . .", "\x00", "[SEP] [CLS]", "犬 🐕", "of " * 40, "x" * 999])
def test_any_text_gets_a_tree(text):
    tree = parsing.tree(text)
    assert "".join(token.text for token in tree.tokens) == text.replace(" ", "")
    assert 0 <= tree.confidence <= 1
