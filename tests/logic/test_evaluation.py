import random
import tracemalloc

import numpy as np
import pytest

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.logic import World, read_term
from pregroup.logic.worlds import arrays, universe


@pytest.mark.parametrize(
    ("block", "cases"), [(arrays.BLOCK_CELLS, 250), (12, 60)], ids=["whole", "in blocks"]
)
def test_contraction_agrees_with_a_naive_interpreter(
    monkeypatch, naive, random_world, random_formula, block, cases
):
    if block != arrays.BLOCK_CELLS:
        monkeypatch.setattr(arrays, "BLOCK_CELLS", block)
        monkeypatch.setattr(universe, "_SHORT_RANGE", 0)
    rng, values = random.Random(block), []
    for _ in range(cases):
        world, term = random_world(rng), read_term(random_formula(rng))
        values.append(World.from_dict(world).evaluate(term))
        assert values[-1] is naive(world, term), f"{term} in {world}"
    assert 0.25 < np.mean(values) < 0.75


def test_one_term_is_evaluated_afresh_in_each_world(naive, random_world, random_formula):
    rng, varied = random.Random(1), 0
    for _ in range(30):
        term, worlds = read_term(random_formula(rng)), [random_world(rng) for _ in range(3)]
        values = [World.from_dict(world).evaluate(term) for world in worlds]
        assert values == [naive(world, term) for world in worlds], term
        varied += len(set(values)) > 1
    assert varied


def pairs(matrix):
    return np.argwhere(matrix).tolist()


@pytest.mark.parametrize(
    ("scope", "cube"),
    [
        ("reln see x y, reln like y z", lambda see, like: see[:, :, None] & like[None]),
        ("reln see x y ∨ reln like y z", lambda see, like: see[:, :, None] | like[None]),
        ("reln see x z, reln like z y", lambda see, like: see[:, None, :] & like.T[None]),
    ],
)
def test_three_quantifiers_build_no_cube(scope, cube):
    size, rng = 200, np.random.default_rng(0)
    see, like = rng.random((2, size, size)) < 0.3
    world = World.from_dict({"entities": range(size), "relns": {"see": pairs(see), "like": pairs(like)}})
    by_pair = cube(see, like).sum(2)
    inner = int(by_pair.mean())
    by_subject = (by_pair > inner).sum(1)
    outer = int(by_subject.mean())
    tracemalloc.start()
    found = world.answer(f"λx count> {outer} (λy true) (λy count> {inner} (λz true) (λz {scope}))")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == np.flatnonzero(by_subject > outer).tolist()
    assert 0 < len(found) < size
    assert peak < size**3 / 2


def test_a_sparse_world_is_taken_in_blocks():
    size = 5_000
    ring = [[n, (n + 1) % size] for n in range(size)]
    world = World.from_dict(
        {"entities": range(size), "relns": {"follow": ring[:-1], "give": [[*row, 0] for row in ring]}}
    )
    assert world.answer("λx none (λy true) (λy reln follow x y)") == [size - 1]
    assert world.evaluate(
        'all (λx true) (λx some (λy true) (λy some (λe eventuality e) (λe give e x y "0")))'
    )


def test_a_term_that_would_take_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "WORLD_CELLS", 10**9)
    world = World.from_dict({"entities": range(60_000)})
    with pytest.raises(PregroupError, match="array cells"):
        world.evaluate("all (λx true) (λx most (λy true) (λy reln different x y))")


def share(part, whole):
    return World.from_dict(
        {"entities": range(whole + 1), "props": {"all": range(whole), "part": range(part)}}
    )


@pytest.mark.parametrize(
    ("quantifier", "part", "whole", "value"),
    [
        ("ratio= .71", 71, 100, True),
        ("ratio= .07", 7, 100, True),
        ("ratio= 0.3333333333333333", 1, 3, False),
        ("ratio= 1/3", 1, 3, True),
        ("ratio> 0.33333333333333333333333333", 1, 3, True),
        ("all", 0, 0, True),
        ("gen", 0, 0, True),
        ("most", 0, 0, False),
        ("half", 0, 0, False),
        ("ratio≤ 1", 0, 0, False),
    ],
)
def test_ratios_are_exact_and_an_empty_restrictor_has_a_value(quantifier, part, whole, value):
    assert share(part, whole).evaluate(f'{quantifier} (prop "all") (prop part)') is value


@pytest.mark.parametrize(
    ("term", "value"),
    [
        ("reln equal (power 2 100) 1267650600228229401496703205376", True),
        ("reln equal (plus .1 .2) .3", True),
        ("reln equal (minus 2 (times 2 3)) -4", True),
        ("reln equal (divide 1 0) (divide 1 0)", False),
        ("reln less (power 9 (power 9 9)) 1", False),
        ("some (λn prop number n, prop whole n) (λn reln equal (times 3 n) 51)", True),
        ("some (λn prop number n, prop whole n) (λn reln equal (times 2 n) 51)", False),
        ("count= (plus 100 1) (prop number) (λn true)", True),
        ("count= 0 (λx true) (λx true)", False),
        ("(λp some (prop p) (λx true)) (λe λx prop number x)", False),
    ],
)
def test_numbers_in_a_world_of_nothing(term, value):
    assert World.from_dict({"entities": []}).evaluate(term) is value
