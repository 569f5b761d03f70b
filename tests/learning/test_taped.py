from pathlib import Path

import numpy as np
import pytest

import pregroup
from lexicon import Lexicon
from pregroup import PregroupError
from pregroup.grammar.reduction.block import Diagrams
from pregroup.semantics.roles.model import RolesModel

torch = pytest.importorskip("torch")
from pregroup.learning.taped import Taped  # noqa: E402

LEXICON = Lexicon.load(Path(__file__).parents[1] / "formats" / "roles-2")
LEARNED = ("edges/gates", "edges/signature", "classes/gates", "not", "repeats", "gaps")
TEXTS = [
    "The big dog bites a man.",
    "Cats do not sleep.",
    "The dog that chases cats sleeps and bites men.",
    "A cat or a dog flies from the house.",
    "...",
    "Zorblats sleep.",
]


def model_with(arrays):
    return RolesModel(Lexicon(LEXICON.arrays | arrays, LEXICON.tables, {}))


def test_rows_and_gradients_are_those_of_the_model_with_the_learned_arrays():
    diagrams, random = [pregroup.parse(text) for text in TEXTS], np.random.default_rng(0)
    taped = Taped(Diagrams.of(diagrams), RolesModel(LEXICON))
    arrays = {name: random.normal(0, 0.5, LEXICON.arrays[name].shape).astype("f") for name in LEARNED}
    tensors = {name: torch.tensor(array, requires_grad=True) for name, array in arrays.items()}
    for rows in [1], [4], [5, 2, 2, 0], range(len(TEXTS)):
        found = taped(rows, model_with(tensors))
        np.testing.assert_allclose(
            found.detach(), pregroup.embed(diagrams, model_with(arrays))[rows], atol=1e-3
        )
    found.sum().backward()
    for name, array in arrays.items():
        step = 3e-3 * random.normal(size=array.shape).astype("f")
        up, down = (
            pregroup.embed(diagrams, model_with(arrays | {name: array + sign * step})).sum(dtype=float)
            for sign in (1, -1)
        )
        assert (tensors[name].grad.numpy() * step).sum() == pytest.approx((up - down) / 2, rel=0.02)


def test_a_parameter_that_words_share_is_learned():
    def summed(gate):
        model = pregroup.semantics.ansatz("additive", 4)
        model._gates["gate/subject"] = gate
        return model

    diagrams, gate = [pregroup.parse(text) for text in TEXTS[:3]], np.array([0, 2, -1, 3], "f")
    found = Taped(Diagrams.of(diagrams), summed(0 * gate))([0, 1, 2], summed(torch.tensor(gate)))
    np.testing.assert_allclose(found, pregroup.embed(diagrams, summed(gate)), atol=1e-6)


def test_a_model_that_reads_whole_sentences_is_refused():
    with pytest.raises(PregroupError, match="word by word"):
        Taped(Diagrams.of([pregroup.parse(TEXTS[0])]), pregroup.Model.load(composition="add"))
