from fractions import Fraction

import numpy as np
import pytest
import sympy

from contraction import ContractionError, Network, Program, Sum, spider
from contraction.backends import symbolic
from contraction.planning.form import describe

a, b = sympy.symbols("a b", integer=True, positive=True)


def with_numbers(expression, network):
    entries = {
        tensor[place] if place else tensor.label: sympy.Float(array[place])
        for tensor, array in zip(symbolic.bases(network), describe(network)[1], strict=True)
        for place in np.ndindex(array.shape)
    }
    return expression.xreplace(entries)


@pytest.mark.parametrize("seed", range(20))
def test_every_back_end_agrees_with_einsum(networks, seed):
    network = networks(seed, sizes=(1, 2)).tangle((2, 2), depth=1, most=4)
    program, expected = Program(network), networks.value(network)
    np.testing.assert_allclose(
        np.array(symbolic.evaluate_exact(program).tolist(), float), expected, atol=1e-9
    )

    entries = with_numbers(symbolic.evaluate_symbolic(program, symbolic.bases(network)), network)
    np.testing.assert_allclose(np.array(entries.tolist(), float), expected, atol=1e-9)

    place = dict(zip(sympy.symbols("t_1 t_2", integer=True), (1, seed % 2), strict=True))
    entry = symbolic.formula(network).xreplace(place).doit()
    assert float(with_numbers(entry, network)) == pytest.approx(expected[1, seed % 2], abs=1e-9)


def test_cost_at_the_programs_own_sizes_is_its_flops(networks):
    for seed in range(60):
        network = networks(seed).tangle((3, 3, 2))
        program = Program(network)
        polynomial = symbolic.cost(program, symbolic.named_shapes(network, "aab"))
        assert polynomial.subs({a: 3, b: 2}) == program.flops


def test_cost_of_a_sum_taken_term_by_term():
    network = Network((Sum((np.ones((4, 4)), spider(2))), np.ones(4)), ((0, 1), (1,)), (0,))
    assert symbolic.cost(Program(network), symbolic.named_shapes(network, "a")) == 2 * a**2 + a


def test_nothing_is_rounded():
    program = Program(Network((np.array([1e20, 1, -1e20]), np.ones(3)), ((0,), (0,)), ()))
    assert symbolic.evaluate_exact(program) == 1
    assert symbolic.evaluate_exact(program, [[Fraction(1, 3)] * 3, [1, 2, a]]) == 1 + a / 3


def test_entries_that_are_no_numbers_are_refused():
    program = Program(np.ones(1))
    for entry in (float("nan"), "print(1)"):
        with pytest.raises(ContractionError, match="no exact value"):
            symbolic.evaluate_exact(program, [[entry]])
    with pytest.raises(ContractionError, match="shape"):
        symbolic.evaluate_exact(program, [[1, 2]])


def test_a_large_evaluation_is_refused():
    program = Program(Network((np.ones((300, 300)),) * 2, ((0, 1), (1, 2)), (0, 2)))
    with pytest.raises(ContractionError, match="smaller dimensions"):
        symbolic.evaluate_exact(program)
