"""A batch that is compiled word by word gives what each sentence's own network does, within its memory."""

import tracemalloc
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

import pregroup
from contraction import ContractionError, Network, Program, compiled
from pregroup import Diagram, Model, PregroupError
from pregroup.compiler.embedding import embed_block
from pregroup.semantics.random import RandomModel

STORED = Path(__file__).parent.parent / "formats" / "release-0.1"
DIAGRAMS = [Diagram.from_json(line) for line in (STORED / "diagrams.jsonl").read_text().splitlines()]
PUNCTUATION = Diagram("!", (), (), ())
MODELS = {
    "default": Model.load,
    "affine": lambda: Model.load(STORED / "affine"),
    "trained": lambda: Model.load(STORED / "trained-affine"),
    "random": lambda: Model.random(n=5, s=5),
    "counted": lambda: Model.load(STORED / "counted"),
}


@pytest.fixture(params=["numpy", "native"])
def route(request, monkeypatch):
    monkeypatch.setattr(compiled, "count", lambda work: None)
    monkeypatch.setattr(compiled, "_is_on", request.param == "native" and compiled.is_enabled())


def renamed(diagram, suffix):
    return replace(diagram, words=[word._replace(lemma=word.lemma + suffix) for word in diagram.words])


def assert_like_programs(rows, diagrams, model):
    for row, diagram in zip(rows, diagrams, strict=True):
        expected = Program(model.embedding(diagram)).evaluate()
        np.testing.assert_allclose(row, expected, atol=2e-4 * np.abs(expected).max(), rtol=0)


@pytest.mark.parametrize("name", MODELS)
def test_rows_and_unknown_words_are_those_of_each_sentence(name, route):
    model = MODELS[name]()
    diagrams = [renamed(each, suffix) for suffix in ("", "zq", "-dog", "") for each in DIAGRAMS]
    diagrams.insert(5, PUNCTUATION)
    block = embed_block(diagrams, model, 2**30)
    assert_like_programs(block.vectors, diagrams, model)
    unknown = dict.fromkeys(word for each in diagrams for word in model.unknown_words(each))
    assert list(block.notices.unknown) == list(unknown) and list(block.notices.wordless) == ["!"]
    np.testing.assert_allclose(pregroup.compile_batch(diagrams, model).evaluate(), block.vectors, 1e-3, 1e-4)


@pytest.mark.parametrize("name", ["default", "random"])
def test_treebank_sentences(name, data, monkeypatch):
    monkeypatch.setattr(compiled, "_is_on", compiled.is_enabled())
    trees = islice(pregroup.read_conllu(data / "treebanks" / "en_ewt-ud-dev.conllu.gz"), 300)
    diagrams, model = list(map(pregroup.parse, trees)), MODELS[name]()
    assert_like_programs(pregroup.embed(diagrams, model)[::5], diagrams[::5], model)


def test_phrases_of_other_types_meet_their_own_closings():
    model, words = MODELS["affine"](), [("see", "n.r s n.l"), ("cat", "n")]
    diagrams = [
        Diagram.from_words(words, goal="n.r s"),
        DIAGRAMS[2],
        Diagram.from_words(words[1:] * 2, "n n"),
    ]
    assert_like_programs(pregroup.embed(diagrams, model), diagrams, model)


class Whole(RandomModel):
    """Goes sentence by sentence, and names nothing."""

    def word(self, box):
        return np.ones((32,) * len(box.outputs + box.inputs), np.float32) / 32


@pytest.mark.parametrize(
    "model", [Model.random(n=64, s=64), Whole({"n": 32, "s": 32}, 0)], ids=["words", "whole"]
)
def test_words_are_made_and_kept_within_the_memory_limit(model, monkeypatch):
    monkeypatch.setattr(model, "words_at_once", 1)
    verb = 4 * model.dimension("n") ** 3
    diagrams = [renamed(DIAGRAMS[2], str(number % 150)) for number in range(170)]
    tracemalloc.start()
    rows = pregroup.embed(diagrams, model, memory_limit=30 * verb)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 60 * verb and kept < 30 * verb
    assert_like_programs(rows[::20], diagrams[::20], model)


def test_a_limit_below_the_size_of_the_result_only_makes_blocks_smaller():
    model = Model.random(n=4, s=4)
    np.testing.assert_allclose(
        pregroup.embed(DIAGRAMS[:4] * 100, model, memory_limit=2_000),
        pregroup.embed(DIAGRAMS[:4] * 100, model),
        1e-4,
    )


class Misfit(Model):
    def dimension(self, atom):
        return 2

    def word(self, box):
        order = len(box.outputs + box.inputs)
        if box.lemma == "give":
            raise PregroupError("no giving")
        return np.ones((3 if box.lemma == "bone" else 2,) * (order + (box.lemma == "big")))


def test_sentences_that_fail_do_so_alone_and_by_name():
    block = embed_block(DIAGRAMS[:10], Misfit(), 2**20)
    causes = {4: "'bones' has an axis of size 3", 5: "no giving", 7: "big", 8: "big"}
    assert list(block.failures) == list(causes)
    assert all(cause in str(block.failures[row]) for row, cause in causes.items())
    assert np.isnan(block.vectors).all(axis=1).tolist() == [row in causes for row in range(10)]
    with pytest.raises(ContractionError, match="'bones'") as raised:
        pregroup.compile_batch(DIAGRAMS[:5], Misfit())
    assert raised.value.row == 4


def test_a_complex_model_gives_complex_rows():
    class Phases(Misfit):
        def word(self, box):
            vector = np.exp(1j * len(box.lemma) * np.arange(1, 3))
            return Network((vector,), ((0,),), (0,) * len(box.outputs + box.inputs))

    rows = pregroup.embed(DIAGRAMS * 4, Phases())
    assert rows.dtype == complex and rows.imag.any()
    assert_like_programs(rows[: len(DIAGRAMS)], DIAGRAMS, Phases())
