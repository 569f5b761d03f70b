"""A trained model reads text as it was trained to, and no name in a stored file causes an import."""

import json
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy

import pregroup
from lexicon import Lexicon
from pregroup import Grammar, Model, PregroupError, experiments, parsing
from pregroup.semantics import Doubled
from pregroup.syntax.pipeline import load_pipeline
from pregroup.training import train

FORMATS = Path(__file__).parent.parent / "formats"
PARSER = FORMATS / "release-0.2" / "parser"
TEXTS = ["Cats like milk in bowls.", "Dogs chase the old cat with a bell."]
LABELLED = list(zip(TEXTS, "ab", strict=True))


@pytest.fixture
def package(tmp_path, monkeypatch):
    """An installed package, with plug-ins for spaCy. The test fails if it is imported."""
    site = tmp_path / "site"
    (info := site / "planted-1.dist-info").mkdir(parents=True)
    (site / "planted.py").write_text("def load(**_): pass")
    (info / "METADATA").write_text("Name: planted\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[spacy_languages]\nplanted = planted:load\n")
    monkeypatch.syspath_prepend(site)
    yield "planted"
    assert sys.modules.pop("planted", None) is None


def trained_with(folder, **settings):
    stored = Lexicon.load(FORMATS / "trained-1")
    stored.settings["trained"] |= settings
    stored.save(folder)
    return folder


@pytest.mark.parametrize("kind", ["package", "folder"])
def test_a_stored_pipeline_loads_only_when_it_is_passed(kind, package, cli, tmp_path):
    name = package if kind == "package" else str(tmp_path / "pipeline")
    spacy.blank("xx").to_disk(tmp_path / "pipeline")
    folder = trained_with(tmp_path / "model", pipeline=name)
    Model.load(folder).save(folder)
    model, plain = Model.load(folder), Model.load(FORMATS / "trained-1")
    for use in (model.predict, lambda texts: pregroup.embed(texts, model)):
        with pytest.raises(PregroupError, match=f"pass pipeline={name!r}"):
            use(TEXTS)
    for command in "predict", "embed", "similarity", "rank", "compile", "explain":
        status, out, err = cli(command, *TEXTS, "--lexicon", folder)
        assert (status, out, err.count("\n")) == (1, "", 1) and "--pipeline" in err
    trees = list(parsing.trees(TEXTS))
    assert model.predict(trees) == plain.predict(trees)
    assert model.predict(TEXTS, pipeline=PARSER) == plain.predict(TEXTS, pipeline=PARSER)


@pytest.mark.parametrize("language", ["planted", "en.examples"])
def test_a_parsers_language_imports_nothing(language, package, tmp_path):
    folder = shutil.copytree(PARSER, tmp_path / "parser")
    fields = json.loads((folder / "parser.json").read_text("utf-8"))
    (folder / "parser.json").write_text(json.dumps(fields | {"language": language}))
    with pytest.raises(PregroupError, match=r"import it first|which is none"):
        Model.load(trained_with(tmp_path / "model", pipeline=str(folder))).predict(TEXTS)
    assert "spacy.lang.en.examples" not in sys.modules


def test_other_stored_names_import_nothing(package, tmp_path):
    (tmp_path / "grammar.toml").write_text(f'extends = "{package}"')
    with pytest.raises(PregroupError, match="extends"):
        Grammar.load(tmp_path / "grammar.toml")
    for start in {"class": "planted:load"}, {"composition": "planted:load"}, {"ansatz": {"name": package}}:
        with pytest.raises(PregroupError, match="planted"):
            Model.load(trained_with(tmp_path / "model", start=start))
    doc = load_pipeline()(TEXTS[0])
    doc.user_data["pregroup_parser"]["folder"] = package
    assert parsing.tree(doc, goal="n") == parsing.tree(doc, repair=False)


@pytest.mark.parametrize("own", [{"goal": "n"}, {"grammar": "prepositional"}, {"pipeline": str(PARSER)}])
def test_every_use_parses_as_the_model_was_trained_to(own, cli, tmp_path):
    pytest.importorskip("torch")
    train(LABELLED, epochs=2, **own).save(folder := tmp_path / "model")
    model, diagrams = Model.load(folder), list(parsing.parse_all(TEXTS, **own))
    assert diagrams != list(parsing.parse_all(TEXTS))
    vectors, cosine = pregroup.embed(diagrams, model), pregroup.similarity(*diagrams, model)
    np.testing.assert_array_equal(pregroup.embed(TEXTS, model), vectors)
    assert list(pregroup.compile_batch(TEXTS, model).diagrams) == diagrams
    for each in model, Doubled(model):
        assert [pregroup.compile(text, each).diagram for text in TEXTS] == diagrams
    assert pregroup.similarity(*TEXTS, model) == pregroup.rank(TEXTS[0], TEXTS[1:], model)[0][2] == cosine
    (table := tmp_path / "pairs.csv").write_text(f"sentence1,sentence2,score\n{','.join(TEXTS)},1\n")
    assert experiments.evaluate(table, model, resamples=0).scores["model"] == pytest.approx([cosine])

    (option,) = [(f"--{name}", value) for name, value in own.items()]
    for command in ["embed"], ["similarity"], ["rank"], ["compile"], ["explain"], ["draw", "--plan"]:
        arguments = [*command, *TEXTS, "--lexicon", folder]
        assert cli(*arguments) == cli(*arguments, *option) and cli(*arguments).status == 0

    (table := tmp_path / "more.csv").write_text("\n".join(["sentence,label", *map(",".join, LABELLED)]))
    cli("train", table, "--lexicon", folder, "--epochs", 2, "--out", tmp_path / "more")
    expected = train(LABELLED, lexicon=folder, epochs=2, **own).history
    assert Model.load(tmp_path / "more").history == train(LABELLED, model=model, epochs=2).history == expected


@spacy.Language.component("first_is_head")
def first_is_head(doc):
    for token in doc:
        token.head, token.dep_ = doc[0], "dep" if token.i else "ROOT"
    return doc


def test_a_loaded_pipeline_is_remembered_too(tmp_path):
    pytest.importorskip("torch")
    (nlp := spacy.blank("xx")).add_pipe("first_is_head")
    model = train(LABELLED, epochs=1, pipeline=nlp)
    assert pregroup.compile(TEXTS[0], model).diagram.tree.root.text == "Cats"
    model.save(tmp_path / "model")
    with pytest.raises(PregroupError, match="pipeline 'xx_pipeline'"):
        Model.load(tmp_path / "model").predict(TEXTS)
    train(LABELLED, epochs=1, pipeline=load_pipeline(PARSER)).save(tmp_path / "model")
    assert Model.load(tmp_path / "model").pipeline == str(PARSER.resolve())
