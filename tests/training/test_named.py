"""Weights go by the names of a model's parameters, and models travel."""

import copy
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest

import pregroup
from contraction import Network, Sum
from pregroup import Diagram, Model, PregroupError
from pregroup.experiments import phrases
from pregroup.semantics import COMPOSITIONS, LexiconModel, TruthModel
from pregroup.semantics.affine import AffineModel
from pregroup.training import train

FORMATS = Path(__file__).parent.parent / "formats"
STORED = FORMATS / "release-0.1"
DIAGRAMS = [Diagram.from_json(line) for line in (STORED / "diagrams.jsonl").read_text().splitlines()]
EXAMPLES = [(each, "cat" if "cat" in each.text else "other") for each in DIAGRAMS[::2]]


class Unnamed(LexiconModel):
    """Overrides `word`, starts from ones, shares a matrix, and asks for its own words."""

    def __init__(self, lexicon):
        super().__init__(lexicon)
        self.turn = np.eye(lexicon.dimension)

    def word(self, box):
        return Network((self.turn, np.ones(len(self.turn))), ((0, 1), (1,)), (0,))

    def interpret(self, diagram):
        words = [self.word(pregroup.semantics.Box(word.lemma, "", ("n",), (), ())) for word in diagram.words]
        return Network((Sum(tuple(words)),), ((0,),), (0,))


def backwards(operand):
    if isinstance(operand, Sum):
        return Sum(tuple(map(backwards, operand.terms[::-1])))
    if isinstance(operand, Network):
        return Network(tuple(map(backwards, operand.operands[::-1])), operand.indices[::-1], operand.output)
    return operand


@pytest.fixture
def reorder(monkeypatch):
    """Makes the affine model list its factors, and its parameters, the other way round."""
    assemble, parameters = AffineModel.assemble, AffineModel.parameters

    def change():
        monkeypatch.setattr(AffineModel, "assemble", lambda *given: backwards(assemble(*given)))
        monkeypatch.setattr(
            AffineModel,
            "parameters",
            lambda *given: [dict(reversed(own.items())) for own in parameters(*given)],
        )

    return change


@pytest.mark.parametrize("folder", [STORED / "trained-affine", FORMATS / "trained-2"])
def test_reordering_a_models_factors_changes_no_stored_result(folder, reorder):
    before = pregroup.embed(DIAGRAMS, Model.load(folder))
    assert not np.allclose(before, pregroup.embed(DIAGRAMS, Model.load(STORED / "affine")), atol=1e-2)
    reorder()
    np.testing.assert_allclose(pregroup.embed(DIAGRAMS, Model.load(folder)), before, atol=1e-4)


@pytest.mark.parametrize("folder", [STORED / "checkpoint-affine", *sorted(FORMATS.glob("checkpoint-[23]"))])
def test_a_checkpoint_resumes_after_its_models_factors_are_reordered(folder, reorder, tmp_path):
    pytest.importorskip("torch")
    options = {"epochs": 5, "batch_size": 8, "lexicon": STORED / "affine"}
    whole, later = train(EXAMPLES, EXAMPLES[:5], **options), []
    reorder()
    state = shutil.copytree(folder, tmp_path / "state")
    resumed = train(EXAMPLES, EXAMPLES[:5], checkpoint=state, on_epoch=later.append, **options)
    assert [epoch.loss for epoch in later] == pytest.approx(
        [each.loss for each in whole.history[3:]], rel=1e-3
    )
    np.testing.assert_allclose(resumed.probabilities(DIAGRAMS), whole.probabilities(DIAGRAMS), atol=1e-3)


def test_a_model_that_names_nothing_trains_saves_and_pickles(counted, monkeypatch, tmp_path):
    pytest.importorskip("torch")
    monkeypatch.setitem(COMPOSITIONS, "unnamed", Unnamed)
    nouns = [(phrases.noun(word), word[0] == "s") for word in ("soup", "server", "cake", "pie")]
    model = train(nouns, lexicon=counted, composition="unnamed")
    assert model.score(nouns) == 1 and len(model.weights) == 5
    assert "word" not in vars(model.base) and (model.base.turn == np.eye(6)).all()
    unseen = pregroup.embed([phrases.noun("chef")], model)
    assert not np.allclose(unseen, 1)
    model.save(tmp_path / "model")
    for other in (Model.load(tmp_path / "model"), pickle.loads(pickle.dumps(model))):  # noqa: S301
        np.testing.assert_allclose(pregroup.embed([phrases.noun("chef")], other), unseen)
        assert other.score(nouns) == 1


def test_arithmetic_in_assemble_is_refused():
    class Doubling(Model):
        def dimension(self, atom):
            return 2

        def parameters(self, boxes):
            return [{"vector": np.ones(2)} for _ in boxes]

        def assemble(self, box, arrays):
            return 2 * arrays["vector"]

    with pytest.raises(PregroupError, match="parameter 'vector' of 'pie'"):
        pregroup.embed([phrases.noun("pie")], Doubling())


MODELS = {
    **{
        name: lambda name=name: Model.load(STORED / "counted", name)
        for name in ("kintsch", "frobenius-outer", "regression")
    },
    **{
        name: lambda name=name: Model.load(STORED / name)
        for name in ("affine", "trained-affine", "trained-dense")
    },
    "default": Model.load,
    "random": lambda: Model.random(n=3, s=3),
    "truth": lambda: TruthModel(["dog", "cat"], {"sleep": ["dog"]}, {"chase": [("dog", "cat")]}),
}


@pytest.mark.parametrize("name", MODELS)
def test_a_used_model_and_its_batch_can_be_pickled_and_copied(name):
    model = MODELS[name]()
    batch = pregroup.compile_batch(DIAGRAMS[:4], model)
    expected = batch.evaluate()
    for twin in (pickle.loads(pickle.dumps(model)), copy.deepcopy(model)):  # noqa: S301
        np.testing.assert_allclose(pregroup.embed(DIAGRAMS[:4], twin), expected, rtol=1e-4, atol=1e-6)
    np.testing.assert_allclose(pickle.loads(pickle.dumps(batch)).evaluate(), expected)  # noqa: S301
