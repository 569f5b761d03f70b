import pkgutil
import tomllib
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

import pregroup
from pregroup.interop.component import DiagramComponent


def parsed(nlp):
    """Two sentences, as a parser earlier in the pipeline would leave them."""
    return Doc(
        nlp.vocab,
        words=["Cats", "like", "milk", ".", "Big", "dogs", "bark"],
        heads=[1, 1, 1, 1, 5, 6, 6],
        deps=["nsubj", "ROOT", "dobj", "punct", "amod", "nsubj", "ROOT"],
        pos=["NOUN", "VERB", "NOUN", "PUNCT", "ADJ", "NOUN", "VERB"],
    )


@pytest.fixture
def nlp():
    return spacy.blank("en")


def test_sentences_and_phrases_have_diagrams(nlp):
    nlp.add_pipe("pregroup")
    doc = nlp(parsed(nlp))
    first, second = (sentence._.diagram for sentence in doc.sents)
    assert first.cups == ((0, 1), (3, 4)) and [word.text for word in second.words] == ["Big", "dogs", "bark"]
    assert doc[4:6]._.diagram.type == pregroup.Type("n")
    assert parsed(nlp)[:4]._.diagram is None


def test_settings_survive_saving_the_pipeline_and_the_doc(nlp, tmp_path):
    nlp.add_pipe("pregroup", config={"goal": "n"})
    nlp.to_disk(tmp_path)
    doc = Doc(nlp.vocab).from_bytes(spacy.load(tmp_path)(parsed(nlp)).to_bytes())
    assert next(doc.sents)._.diagram.type == pregroup.Type("n")


def test_a_missing_grammar_is_refused_at_once(nlp):
    with pytest.raises(pregroup.PregroupError, match="no-such-grammar"):
        nlp.add_pipe("pregroup", config={"grammar": "no-such-grammar"})


def test_the_entry_point_names_the_component():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert pkgutil.resolve_name(project["entry-points"]["spacy_factories"]["pregroup"]) is DiagramComponent
