"""Complex tensors, density matrices and the ansätze, against plain NumPy."""

import json
import runpy
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import pregroup
from contraction import Network, Program
from lexicon import Lexicon
from pregroup import Model, PregroupError
from pregroup.experiments import phrases
from pregroup.semantics import Box, Doubled, ansatz, entropy, graded_entailment, purity
from pregroup.semantics.relational import Relational

EXAMPLES = Path(__file__).parents[2] / "examples"
Phases = runpy.run_path(str(EXAMPLES / "complex_words.py"))["Phases"]
MIXTURES = {"pet": {"dog": 0.75, "cat": 0.25}, "like": {"chase": 0.5, "see": 0.5}}
A, B = phrases.transitive("dog", "chase", "cat"), phrases.transitive("cat", "see", "dog")


def counted(composition):
    vectors = dict(zip(["dog", "cat", "chase", "see"], np.random.default_rng(0).random((4, 3)), strict=True))
    seen = [("chase", {"subject": "dog", "object": "cat"}), ("see", {"subject": "cat", "object": "cat"})]
    return pregroup.semantics.COMPOSITIONS[composition](Lexicon.from_vectors(vectors, seen))


class Whole(Relational):
    def word(self, box):
        axes = tuple(range(len(box.outputs + box.inputs)))
        return Network((super().word(box), np.exp(1j * np.arange(3) * len(box.lemma))), (axes, (0,)), axes)


def cosine(a, b):
    return np.vdot(a, b).real / np.linalg.norm(a) / np.linalg.norm(b)


@pytest.mark.parametrize("model", [Phases(), Whole(counted("relational").lexicon)], ids=["vectors", "whole"])
def test_similarity_takes_the_conjugate(model):
    a, b = (pregroup.compile(each, model).evaluate() for each in (A, B))
    assert np.iscomplexobj(a) and pregroup.similarity(A, A, model) == pytest.approx(1)
    assert pregroup.similarity(A, B, model) == pytest.approx(cosine(a, b))


def test_complex_words_in_every_form(cli, monkeypatch, tmp_path):
    program = pregroup.compile(A, Phases())
    expected, names = program.evaluate(), {}
    exec(program.to_source(), names)  # noqa: S102
    np.testing.assert_allclose(names["meaning"](*program.arrays), expected)
    np.testing.assert_allclose(pregroup.embed([A] * 300, Phases())[-1], expected)
    np.testing.assert_allclose(np.array(program.evaluate_exact().tolist(), complex), expected)
    monkeypatch.syspath_prepend(EXAMPLES)
    command = "embed", "The dog chased the cat.", "--model", "complex_words:Phases"
    np.testing.assert_allclose(
        np.array(json.loads(cli(*command, "--json").out)["vector"]) @ [1, 1j], expected
    )
    np.testing.assert_allclose([*map(complex, cli(*command).out.split())], expected)


@pytest.mark.parametrize("name", ["complex", "default", "add", "relational", "frobenius-sum", "copy-subject"])
@pytest.mark.parametrize(
    "sentence", [phrases.transitive("pet", "like", "pet"), phrases.object_relative("pet", "dog", "like")]
)
def test_a_doubled_sentence_is_the_mixture_of_its_readings(name, sentence, monkeypatch):
    if name != "default":  # Mixed word by word, as a sentence with many readings is.
        monkeypatch.setattr("pregroup.semantics.doubled._FEW_READINGS", 1)
    model = Phases() if name == "complex" else Model.load() if name == "default" else counted(name)
    diagram, expected = pregroup.parse(sentence), 0
    for choice in product(*[MIXTURES.get(word.lemma, {word.lemma: 1}).items() for word in diagram.words]):
        words = tuple(
            word._replace(lemma=lemma) for word, (lemma, _) in zip(diagram.words, choice, strict=True)
        )
        meaning = pregroup.compile(replace(diagram, words=words), model).evaluate()
        expected += np.prod([share for _, share in choice]) * np.multiply.outer(meaning, meaning.conj())
    found = pregroup.compile(diagram, Doubled(model, MIXTURES)).evaluate()
    np.testing.assert_allclose(found, expected, atol=1e-5 * np.abs(expected).max())


@pytest.mark.parametrize("few", [1, 32])
def test_doubling_stays_factored(few, monkeypatch):
    monkeypatch.setattr("pregroup.semantics.doubled._FEW_READINGS", few)
    sentence = phrases.modified_transitive("like", "pet", "like", "like", "pet")
    program = pregroup.compile(sentence, Doubled(ansatz("low-rank", n=100, rank=4), MIXTURES))
    assert (
        program.evaluate().shape == (100, 100) and program.peak_bytes < 100**3 * 8
    )  # A doubled verb has 100⁶.


def test_the_measures():
    basis = np.linalg.qr(np.random.default_rng(0).normal(size=(4, 8)).view(complex))[0]

    def mixed(*shares):
        return basis * shares @ basis.conj().T

    assert (purity(mixed(2, 2, 0, 0)), entropy(mixed(1, 1, 1, 1))) == pytest.approx((0.5, 2))
    assert graded_entailment(mixed(1, 1, 0, 0), mixed(1, 2, 1, 0)) == pytest.approx(0.5)
    assert graded_entailment(mixed(1, 1, 0, 0.01), mixed(1, 2, 1, 0)) == 0
    premise, conclusion = np.diag([1.0, 2, 0, 0]), mixed(0.1, 0.2, 0.3, 0.4)
    strength = graded_entailment(premise, conclusion, normalise=False)
    assert np.linalg.eigvalsh(conclusion - strength * premise)[0] == pytest.approx(0, abs=1e-12)
    for wrong in (np.ones(3), np.zeros((2, 2)), np.diag([2, -1])):
        with pytest.raises(PregroupError):
            purity(wrong)


@pytest.mark.parametrize("mixtures", [{"a": ["b"], "b": ["a"]}, {"a": []}, {"a": "dog"}, {"a": {"b": -1}}])
def test_a_bad_mixture_is_refused(mixtures):
    with pytest.raises(PregroupError, match="mixture"):
        Doubled(Phases(), mixtures)


def test_the_scripts(capsys):
    for name in ("complex_words", "density_matrices"):
        runpy.run_path(str(EXAMPLES / f"{name}.py"))["main"]()
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].endswith("1.000")
    assert [line[:4] for line in lines[2:]] == ["0.75", "0.50", "0.00", "0.00", "0.50", "1.00"]


@pytest.mark.parametrize(
    ("name", "rank", "shapes"),
    [
        ("dense", None, [(3, 3, 3)]),
        ("low-rank", 3, [(3, 3)] * 3),
        ("matrix-product", 3, [(3, 3), (3, 3, 3), (3, 3)]),
        ("spider", None, [(3, 3)] * 2),
    ],
)
def test_an_ansatz_starts_at_the_pointwise_product(name, rank, shapes):
    model, box = (
        ansatz(name, 3, rank=rank, seed=None),
        Box("see", "VERB", ("s",), ("n", "n"), ("subject", "object")),
    )
    assert [array.shape for array in model.parameters([box])[0].values()] == shapes
    tensor = Program(Network((model.word(box),), ((0, 1, 2),), (0, 1, 2))).evaluate()
    np.testing.assert_allclose(tensor, np.einsum("si,sj->sij", np.eye(3), np.eye(3)))
