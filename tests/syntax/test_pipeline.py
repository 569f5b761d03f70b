import pytest
import spacy
from spacy.language import Language

from pregroup import parsing
from pregroup.errors import SetupError
from pregroup.syntax import pipeline


@Language.component("heads_last")
def heads_last(doc):
    for token in doc:
        token.head, token.dep_ = doc[-1], "ROOT" if token == doc[-1] else "nsubj"
    return doc


def test_another_pipeline_is_used_as_it_is(tmp_path):
    nlp = spacy.blank("xx")
    nlp.add_pipe("heads_last")
    nlp.to_disk(tmp_path)
    for named in (nlp, tmp_path, str(tmp_path)):
        diagram = parsing.parse("Zoé dort", pipeline=named)
        assert (diagram.tree.root.text, diagram.confidence) == ("dort", None)
        assert parsing.alternatives("Zoé dort", 3, pipeline=named) == [diagram]
    assert [tree.text for tree in parsing.split("Zoé dort\n\nIl rit", nlp)] == ["Zoé dort", "Il rit"]


def test_a_pipeline_needs_a_parser(tmp_path):
    spacy.blank("xx").to_disk(tmp_path)
    with pytest.raises(SetupError, match="no dependency parser"):
        parsing.tree("Zoé dort", pipeline=tmp_path)
    with pytest.raises(SetupError, match="no_such_pipeline"):
        pipeline.load_pipeline("no_such_pipeline")


def test_what_is_no_pipeline_is_refused():
    with pytest.raises(SetupError, match="not int"):
        parsing.tree("Alice sleeps", pipeline=3)


@pytest.mark.parametrize(("text", "cause"), [('{"format": 99}', "version 99"), ("{", "cannot be read")])
def test_a_damaged_or_later_parser_is_named(tmp_path, text, cause):
    (tmp_path / "parser.json").write_text(text)
    with pytest.raises(SetupError, match=cause):
        parsing.tree("Alice sleeps", pipeline=tmp_path)
