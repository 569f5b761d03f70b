import itertools
import runpy
from pathlib import Path

import numpy as np
import pytest

import pregroup
from pregroup.grammar import Diagram, Word
from pregroup.grammar.coverage import Coverage, _faithfulness
from pregroup.grammar.typing.assign import diagram_of

TREEBANKS = ["en_ewt-ud-dev", *(f"{code}_pud-ud-test" for code in ("de", "fr", "ja", "ru", "tr"))]


def test_the_shares_of_a_small_treebank(tree):
    trees = [
        tree("dogs/NOUN/2/nsubj bark/VERB/0/root"),
        tree("dogs/NOUN/2/nsubj bark/VERB/0/root woof/X/2/dep"),
        tree("news/NOUN/2/nsubj came/VERB/0/root of/ADP/4/case it/PRON/1/nmod"),
        tree("yes/INTJ/0/root"),
        tree("!/PUNCT/0/root"),
    ]
    report = Coverage(sentences=trees).to_dict()
    assert (report["sentences"], report["words"], report["reduced"]) == (4, 10, 1)
    assert (report["swaps"], report["catch_all"], report["catch_all_relations"]) == (0.25, 0.25, {"dep": 1})
    assert report["types"][0] == {"type": "n", "count": 4, "example": "dogs"}


def test_failures_are_grouped_by_cause(toy):
    report = Coverage(toy, ["men fish", "men like cats", "cats fish", "like like"]).to_dict()
    assert report["reduced"] == 0.25
    assert [(failure["count"], failure["examples"]) for failure in report["failures"]] == [
        (2, ["cats fish", "men like cats"]),
        (1, ["like like"]),
    ]


def test_a_diagram_that_ignores_its_tree_is_found_out(tree):
    words = [Word.plain("w", (id,), type) for id, type in enumerate(["n", "n", "n.r n.r s"], 1)]
    flat = Diagram("", words, [(0, 3), (1, 2)], [4])
    counts = _faithfulness(flat, tree("fat/ADJ/2/amod cats/NOUN/3/nsubj sleep/VERB/0/root"))
    assert (counts["connected"], counts["phrases"], counts["single_cup"], counts["arguments"]) == (2, 3, 0, 1)


@pytest.mark.parametrize("name", TREEBANKS)
def test_a_treebank_is_covered_faithfully(data, check_contract, name):
    trees = list(itertools.islice(pregroup.read_conllu(data / "treebanks" / f"{name}.conllu.gz"), 300))
    report = Coverage(sentences=trees).to_dict()
    assert report["reduced"] == 1
    assert report["connected_phrases"] >= 0.98
    assert report["single_cup_arguments"] >= 0.95
    assert report["common_types_cover"] >= 0.97
    assert report["swaps"] <= 0.1 or not name.startswith("en")
    diagrams = [diagram for diagram in map(diagram_of, trees[:100]) if diagram.words]
    for diagram in diagrams:
        check_contract(diagram.to_dict(), diagram.tree)
    vectors = pregroup.embed(diagrams, pregroup.Model.random(n=4, s=4))
    assert np.isfinite(vectors).all() and vectors.any(axis=1).all()


def test_the_example_compares_two_grammars(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["compare_grammars.py"])
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "compare_grammars.py"))
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["on", "s.r", "s", "n.l", "p", "n.l"] in rows
    assert [row[:2] for row in rows[-2:]] == [["default", "100%"], ["prepositional", "100%"]]


def test_a_grammar_is_named_and_what_is_no_sentence_is_not_counted():
    figures = Coverage("lambek", ["she sees him"], ["", "?", "her sees he"]).to_dict()
    assert (figures["reduced"], figures["ungrammatical_reduced"]) == (1, 0)
    with pytest.raises(pregroup.PregroupError, match="list of sentences"):
        Coverage("lambek", "she sees him")
    with pytest.raises(pregroup.PregroupError, match="Trees or texts"):
        Coverage("lambek", [3])
