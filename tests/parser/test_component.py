import pickle
import pkgutil
import tomllib
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

from pregroup import limits, parsing
from pregroup.syntax.parser.component import ParserComponent

TEXT = "\nThe mice didn’t  face re-election.\n\nCats like milk. Bob runs!"


@pytest.fixture(scope="module")
def nlp():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("pregroup_parser")
    return pipeline


def test_a_doc_keeps_its_text_and_gets_every_column(nlp):
    doc = nlp(TEXT)
    assert doc.text == TEXT
    assert [(t.lemma_, t.pos_, t.dep_, t.head.text, str(t.morph)) for t in doc if t.text == "mice"] == [
        ("mouse", "NOUN", "nsubj", "face", "Number=Plur")
    ]
    through_the_doc, direct = list(parsing.trees(doc.sents)), parsing.split(TEXT)
    assert len(direct) == 3
    assert through_the_doc == direct
    assert [tree.confidence for tree in through_the_doc] == pytest.approx(
        [tree.confidence for tree in direct]
    )
    assert parsing.tree(doc[1:3]).confidence is None


def test_its_docs_are_steered(nlp):
    assert parsing.tree(nlp("Cats like milk."), goal="n").root.text == "Cats"


def test_a_users_tokens_are_kept(nlp):
    doc = nlp(Doc(nlp.vocab, ["New York", "likes", "plan", "B."]))
    assert [token.head.text for token in doc][:3] == ["likes"] * 3
    assert len(nlp("")) == 0


def test_the_pipeline_and_its_docs_can_be_saved(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    doc = Doc(nlp.vocab).from_bytes(spacy.load(tmp_path)("They co-wrote it.").to_bytes())
    assert parsing.parse(doc).confidence == pytest.approx(parsing.parse("They co-wrote it.").confidence)
    assert pickle.loads(pickle.dumps(nlp))("Dogs bark.")[1].dep_ == "root"  # noqa: S301


def test_the_entry_point_names_the_component():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert (
        pkgutil.resolve_name(project["entry-points"]["spacy_factories"]["pregroup_parser"]) is ParserComponent
    )


@pytest.mark.parametrize("starts", [[0, 3], [0], [0, 1, 5]])
def test_sentence_starts_that_are_set_are_kept(nlp, starts):
    words = ["dogs", "bark", ".", "Cats", "sleep", "."]
    doc = nlp(Doc(nlp.vocab, words, sent_starts=[place in starts for place in range(len(words))]))
    assert [sentence.start for sentence in doc.sents] == starts


def test_a_loaded_pipeline_has_alternatives(nlp):
    assert len(parsing.alternatives("I saw the man with the telescope", 3, pipeline=nlp)) == 3


def test_text_with_no_stops_is_cut_within_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "SENTENCE_WORDS", 220)
    sizes = [len(tree.tokens) for tree in parsing.split("dog " * 300)]
    assert sum(sizes) == 300
    assert max(sizes) <= 220
