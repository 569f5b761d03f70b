import pickle
import pkgutil
import re
import shutil
import tomllib
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

from pregroup import PregroupError, limits, parsing
from pregroup.syntax.parser.component import ParserComponent
from pregroup.syntax.parser.description import SHIPPED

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


def test_a_users_parser_is_saved_with_the_pipeline(tmp_path):
    shutil.copytree(SHIPPED["fast"], tmp_path / "mine")
    mine = spacy.blank("en")
    mine.add_pipe("pregroup_parser", config={"folder": str(tmp_path / "mine")})
    mine.to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "mine")
    moved = (tmp_path / "saved").rename(tmp_path / "moved")
    spacy.load(moved).to_disk(moved)
    doc = spacy.load(moved)("Cats like milk.")
    assert parsing.tree(doc).confidence == pytest.approx(parsing.tree(doc.text, pipeline="fast").confidence)
    assert parsing.tree(doc, goal="n").root.text == "Cats"


@pytest.mark.parametrize("is_shipped", [False, True])
def test_the_bytes_of_a_pipeline_bring_its_parser(is_shipped, tmp_path):
    folder = shutil.copytree(SHIPPED["fast"], tmp_path / "mine")
    mine, other = spacy.blank("en"), spacy.blank("en")
    mine.add_pipe("pregroup_parser", config={"folder": "fast" if is_shipped else str(folder)})
    other.add_pipe("pregroup_parser")
    data = mine.to_bytes()
    shutil.rmtree(folder)
    assert (len(data) < 100_000) == is_shipped
    for empty in other, type(mine).from_config(mine.config, meta=mine.meta):
        doc = empty.from_bytes(data)("Cats like milk.")
        wanted = parsing.tree(doc.text, pipeline="fast").confidence
        assert parsing.tree(doc).confidence == pytest.approx(wanted)
        assert parsing.tree(doc, goal="n").root.text == "Cats"


def test_a_shipped_parser_is_saved_by_name(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert not list(tmp_path.rglob("*.onnx"))


def test_a_missing_parser_is_refused_when_it_is_added(tmp_path):
    with pytest.raises(PregroupError, match="cannot be read"):
        spacy.blank("en").add_pipe("pregroup_parser", config={"folder": str(tmp_path / "none")})


@pytest.mark.parametrize(
    "text",
    [
        "[The old farmer] gave [her] [a very red book] in [the garden].",
        "[Mary Smith] is [a poet] and [a friend] of [my brother's wife].",
        "[Two dogs] [that] bark were seen by [the bus driver], [Dr. Lee].",
    ],
)
def test_noun_chunks_are_found_in_every_role(nlp, text):
    doc = nlp(re.sub(r"[][]", "", text))
    for each in (doc, doc[:], Doc(nlp.vocab).from_bytes(doc.to_bytes())):
        assert [chunk.text for chunk in each.noun_chunks] == re.findall(r"\[(.*?)]", text)


def test_a_doc_in_spacys_own_labels_keeps_its_noun_chunks(nlp):
    labels = {"pos": ["VERB", "ADP", "NOUN", "NOUN"], "deps": ["ROOT", "prep", "poss", "pobj"]}
    doc = Doc(nlp.vocab, ["sat", "on", "cats", "mats"], heads=[0, 0, 3, 1], **labels)
    assert [chunk.text for chunk in doc.noun_chunks] == ["cats mats"]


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
