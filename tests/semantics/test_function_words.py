"""Each function word against its closed formula, with random dense tensors."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pregroup
from pregroup.semantics import Box

MODEL = pregroup.Model.random(n=3, s=2, seed=1)
dog, cat = (MODEL.word(Box(noun, "NOUN", ("n",), (), ())) for noun in ("dog", "cat"))
sleep = MODEL.word(Box("sleep", "VERB", ("s",), ("n",), ("subject",)))
chase = MODEL.word(Box("chase", "VERB", ("s",), ("n", "n"), ("subject", "object")))
FLIP = np.array([[0, 1], [1, 0]])

FORMULAS = {
    "dogs chase cats": chase @ cat @ dog,
    "the dogs chase a cat": chase @ cat @ dog,
    "dogs do sleep": sleep @ dog,
    "dogs do not sleep": FLIP @ sleep @ dog,
    "dogs never sleep": FLIP @ sleep @ dog,
    "no dog sleeps": sleep @ (2 * dog.mean() - dog),
    "cats are chased by dogs": chase @ cat @ dog,
    "cats are chased": (chase @ cat).sum(axis=1),
    "dogs that chase cats": dog * (chase @ cat).sum(axis=0),
    "cats that dogs chase": cat * (dog @ chase.sum(axis=0)),
    "cats dogs chase": cat * (dog @ chase.sum(axis=0)),
    "dogs and cats sleep": sleep @ (dog * cat),
    "dogs sleep and cats sleep": (sleep @ dog) * (sleep @ cat),
    "dogs sleep and chase cats": (sleep * (chase @ cat)) @ dog,
}


@pytest.mark.parametrize("text", FORMULAS)
def test_closed_formula(text, trees):
    assert_allclose(pregroup.compile(trees[text], MODEL).evaluate(), FORMULAS[text], rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize(("text", "word"), [("every dog sleeps", "every"), ("dogs must sleep", "must")])
def test_quantifiers_and_modals_keep_a_matrix(text, word, trees):
    program = pregroup.compile(trees[text], MODEL)
    matrix = program.operands[program.names.index(word)]
    expected = sleep @ matrix @ dog if word == "every" else matrix @ sleep @ dog
    assert_allclose(program.evaluate(), expected, rtol=1e-4)
