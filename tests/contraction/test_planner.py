from math import prod

import numpy as np
import opt_einsum
import pytest

from contraction import Network, Program, Sum, spider


def cost(program, optimize):
    return int(opt_einsum.contract_path(program.equation, *program.operands, optimize=optimize)[1].opt_cost)


def test_paths_are_as_cheap_as_dp_and_never_dearer_than_greedy(networks):
    for seed in range(80):
        make = networks(seed, sizes=(16,) if seed % 2 else (8, 16))
        program = Program(make.tree(16, 3 + seed % 9, cycles=seed % 3, depth=0))
        assert program.flops == cost(program, program.path)
        assert program.flops <= min(cost(program, "greedy"), 1.05 * cost(program, "dp"))


def test_a_scalar_is_multiplied_into_the_smallest_vector():
    random = np.random.default_rng(0)
    wide, narrow, noun, left, right = (random.random(shape) for shape in [(50, 3), (3, 9), 9, 7, 7])
    program = Program(Network((wide, narrow, noun, left, right), ((0, 1), (1, 2), (2,), (3,), (3,)), (0,)))
    np.testing.assert_allclose(program.evaluate(), wide @ narrow @ noun * (left @ right))
    assert program.flops == 2 * (50 * 3 + 3 * 9 + 7) + 3


def test_a_lattice_too_large_to_search_is_planned_all_the_same():
    side = 9
    cells = [(row, column) for row in range(side) for column in range(side)]
    indices = tuple(
        (2 * (r * 20 + c), 2 * (r * 20 + c + 1), 2 * (r * 20 + c) + 1, 2 * (r * 20 + c + 20) + 1)
        for r, c in cells
    )
    program = Program(Network((np.full((2,) * 4, 0.25),) * len(cells), indices, ()))
    assert program.evaluate() == pytest.approx(2.0 ** (2 * side * (side + 1)) / 4.0 ** len(cells))
    assert program.flops <= cost(program, "greedy")


def relational_sentence(random, size, occurrences):
    """verb ⊙ (subject ⊗ object ⊗ indirect object), the verb being a sum of outer products."""
    if size > 100:
        factors, nouns = [np.broadcast_to(1.0, (occurrences, size))] * 3, [np.ones(size)] * 3
    else:
        factors, nouns = random.random((3, occurrences, size)), random.random((3, size))
    return Network((*factors, *nouns), ((3, 0), (3, 1), (3, 2), (0,), (1,), (2,)), (0, 1, 2))


def inner_product(first, second, **options):
    return Program(Network((first, second), ((0, 1, 2), (0, 1, 2)), ()), **options)


def largest(program):
    return max((step.shape for step in program.steps), key=prod)


@pytest.mark.parametrize(("size", "occurrences", "is_dense"), [(3, 200, True), (20, 5, False)])
def test_an_inner_product_takes_the_cheaper_route(size, occurrences, is_dense):
    random = np.random.default_rng(0)
    sentences = [relational_sentence(random, size, occurrences) for _ in range(2)]
    program = inner_product(*sentences)
    first, second = (np.einsum("ka,kb,kc,a,b,c->abc", *sentence.operands) for sentence in sentences)
    assert program.evaluate() == pytest.approx(np.vdot(first, second))
    assert ((occurrences, occurrences) not in [step.shape for step in program.steps]) == is_dense


def test_ditransitives_at_dimension_2000_are_never_built():
    program = inner_product(*[relational_sentence(None, 2000, 1000)] * 2)
    assert program.peak_bytes < 100e6
    assert program.flops < 13e9


def test_a_dearer_route_is_taken_if_only_that_fits():
    matrices = tuple(np.random.default_rng(0).random(shape) for shape in ((2, 10), (10, 1000), (1000, 10)))
    network = Network(matrices, ((0, 1), (1, 2), (2, 3)), (0, 3))
    free, bound = Program(network), Program(network, memory_limit=4000)
    assert bound.peak_bytes <= 4000 < free.peak_bytes
    assert bound.flops > free.flops
    np.testing.assert_allclose(bound.evaluate(), np.linalg.multi_dot(matrices))


def additive_merge(size):
    """merge(a, b) = a₀b + b₀a − a₀b₀e, whose first coordinate is constant."""
    first = np.eye(size)[0]
    passing = [Network((spider(2), first), ((0, a), (b,)), (0, 1, 2)) for a, b in ((1, 2), (2, 1))]
    return Sum((*passing, Network((-first, first, first), ((0,), (1,), (2,)), (0, 1, 2))))


def test_a_long_chain_of_sums_is_contracted_against_vectors():
    vectors = np.random.default_rng(0).random((201, 50))
    vectors[:, 0] = 1
    merges = [(2 * k, 2 * k + 1, 2 * k + 2) for k in range(200)]
    leaves = [(2 * k + 1,) for k in range(200)] + [(400,)]
    program = Program(Network((*[additive_merge(50)] * 200, *vectors), (*merges, *leaves), (0,)))
    np.testing.assert_allclose(program.evaluate(), [1, *vectors[:, 1:].sum(axis=0)])
    assert largest(program) == (50,)
    assert len(program.steps) <= 200 * 10


def test_sums_on_a_cycle_are_not_built():
    size = 12
    merge, (noun, *maps) = additive_merge(size), np.random.default_rng(0).random((3, size, size))
    built = np.asarray(Program(merge).evaluate())
    through_maps = Network((merge, *maps, merge, noun[0]), ((0, 1, 2), (1, 3), (2, 4), (3, 4, 5), (5,)), (0,))
    directly = Network((merge, merge, noun[0]), ((0, 1, 2), (1, 2, 3), (3,)), (0,))
    for network, expected in (
        (through_maps, np.einsum("abc,bd,ce,def,f->a", built, *maps, built, noun[0], optimize=True)),
        (directly, np.einsum("abc,bcd,d->a", built, built, noun[0])),
    ):
        program = Program(network)
        np.testing.assert_allclose(program.evaluate(), expected)
        assert len(largest(program)) <= 2
