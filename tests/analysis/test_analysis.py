import dataclasses
import json
import pickle
import random
import re
import runpy
import sys
from pathlib import Path

import pytest

import pregroup
from pregroup import Grammar, PregroupError, Token, Tree
from pregroup.analysis import Argument, analyse

CASES = [
    case.strip().split("\n", 1)
    for case in Path(__file__).with_name("constructions.txt").read_text("utf-8").split("\n\n")[1:]
]
PROMISE = "Ann/PROPN/2/nsubj vowed=vow/VERB/0/root Bob/PROPN/2/iobj to/PART/5/mark go/VERB/2/xcomp"


@pytest.mark.parametrize(
    ("words", "expected"), CASES, ids=[re.sub(r"[=/]\S*", "", case[0]) for case in CASES]
)
def test_construction(tree, words, expected):
    assert str(analyse(tree(words))) == str(pregroup.parse(tree(words)).analysis) == expected


def test_an_analysis_is_a_frozen_value(tree):
    analysis = analyse(tree(PROMISE))
    assert analysis.predicates[5].arguments == (Argument("subject", 3, "subject", "control", 2),)
    copy = pickle.loads(pickle.dumps(analysis))  # noqa: S301
    assert copy == analysis and hash(copy) == hash(analysis) and copy.to_dict() == analysis.to_dict()
    with pytest.raises(dataclasses.FrozenInstanceError):
        analysis.tree = None
    with pytest.raises(TypeError):
        analysis.predicates[5] = None
    with pytest.raises(PregroupError, match="takes a Tree, not str"):
        analyse("Ann sleeps.")


def test_a_grammar_has_its_sentences_analysed_by_its_own_classes(tree):
    grammar = Grammar({"extends": "default", "classes": {"subject_control": [{"lemma": ["vow"]}]}})
    own = pregroup.parse(tree(PROMISE), grammar=grammar).analysis
    assert own.predicates[5].argument("subject").word == 1
    assert own != analyse(tree(PROMISE))


def test_explain_shows_it(cli, tmp_path):
    path = tmp_path / "one.conllu"
    path.write_text("1\tAnn\tAnn\tPROPN\t_\t_\t2\tnsubj\t_\t_\n2\tsings\tsing\tVERB\t_\t_\t0\troot\t_\t_\n\n")
    arguments = ("explain", "--file", path, "--model", "random:2")
    assert "Analysis\nsing(subject: Ann)\n\nTypes" in cli(*arguments).out
    (predicate,) = json.loads(cli(*arguments, "--json").out)["analysis"]["predicates"]
    assert predicate["arguments"][0] == {
        "role": "subject",
        "word": 1,
        "surface": "subject",
        "source": "own",
        "via": 0,
    }


def test_any_tree_has_an_analysis_that_names_only_its_words():
    rng = random.Random(0)
    lemmas = ["w", "who", "that", "not", "to", "or", "seem", "give", "cook", "sleep"]
    tags = ["VERB", "VERB", "VERB", "NOUN", "ADJ", "ADP", "AUX", "PRON", "PUNCT"]
    features = ["", "", "VerbForm=Fin", "Tense=Past|VerbForm=Part", "Mood=Imp"]
    relations = [
        *Grammar.default().relations,
        *["conj", "orphan", "cop", "xcomp", "acl:relcl", "obj", "nsubj"] * 4,
    ]
    for _ in range(1500):
        order = rng.sample(range(1, (size := rng.randint(1, 10)) + 1), size)
        heads = {id: rng.choice(order[:place] or [0]) for place, id in enumerate(order)}
        tokens = [
            Token(id, "w", *map(rng.choice, (lemmas, tags, [heads[id]], relations, features)))
            for id in sorted(heads)
        ]
        analysis = analyse(Tree(tuple(tokens), "random"))
        assert str(analysis) and json.dumps(analysis.to_dict())
        for predicate in analysis.predicates.values():
            for part in (*predicate.arguments, *predicate.modifiers):
                assert all(analysis.tree.token(id).tag != "PUNCT" and id for id in analysis.fillers(part)), (
                    tokens
                )


@pytest.mark.parametrize("relation", ["conj", "xcomp", "acl:relcl", "cop"])
def test_a_thousand_words_deep(relation):
    tokens = [Token(id, "w", "w", "VERB", id - 1, relation) for id in range(1, 1000)]
    assert analyse(Tree((*tokens, Token(1000, "I", "I", "PRON", 1, "nsubj")), "deep")).to_dict()["predicates"]


def test_the_arcs_that_enhanced_dependencies_add(data, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["enhanced.py", str(data / "treebanks" / "en_ewt-ud-dev.conllu.gz")])
    runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "enhanced.py"), run_name="__main__")
    own, baseline = map(float, re.findall(r"F1 (\S+)", capsys.readouterr().out))
    assert own > 0.95 and baseline < 0.4
