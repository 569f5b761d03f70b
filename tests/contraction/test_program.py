import subprocess
import sys
import tracemalloc
from fractions import Fraction

import numpy as np
import opt_einsum
import pytest

from contraction import ContractionError, MemoryLimitError, Network, Program, Sum, spider


def close(actual, expected):
    assert np.shape(actual) == np.shape(expected)
    np.testing.assert_allclose(actual, expected, rtol=1e-9, atol=1e-9)


def test_random_networks_agree_with_plain_einsum_by_every_route(networks):
    for seed in range(300):
        make = networks(seed, sums=seed % 3 > 0)
        shape = tuple(make.size() for _ in range(seed % 8 // 2))
        network = make.tangle(shape) if seed % 2 else make.tree(3, seed % 11 + 1, cycles=seed % 5)
        program, expected = Program(network), make.value(network)
        assert program.shape == expected.shape
        close(program.evaluate(), expected)
        close(np.asarray(program.run(np.einsum), float), expected)
        close(Program(program.network).evaluate(), expected)
        operands = [np.asarray(operand, float) for operand in program.operands]
        close(opt_einsum.contract(program.equation, *operands, optimize=program.path), expected)


def test_identities_and_spiders_vanish():
    noun, adjective = np.arange(3.0), np.arange(9.0).reshape(3, 3)
    passing = Network((adjective, spider(2)), ((0, 1), (2, 3)), (0, 2, 3, 1))
    program = Program(Network((passing, noun), ((0, 1, 2, 3), (3,)), (0, 1, 2), ("red", "book"), ((1, 3),)))
    assert program.names == ("red", "book", "identity")
    close(program.evaluate(), np.einsum("ab,b,cd->acd", adjective, noun, np.eye(3)))
    merged = Program(Network((noun, spider(3), noun), ((0,), (0, 1, 2), (1,)), (2,)))
    assert merged.equation == "a,a->a"


def test_a_lone_array_has_a_step_and_is_copied():
    noun = np.arange(3.0)
    program = Program(Network((noun,), ((0,),), (0,)))
    assert (program.path, len(program.steps)) == ([(0,)], 1)
    assert not np.shares_memory(program.evaluate(), noun)


def test_a_loop_of_wire_counts_its_dimension():
    assert Program(Network((spider(2, 7),), ((0, 0),), ())).evaluate() == 7


def test_a_sum_takes_its_size_from_a_neighbour():
    noun = np.arange(3.0)
    doubling = Sum((spider(2), spider(2)))
    close(Program(Network((doubling, noun), ((0, 1), (1,)), (0,))).evaluate(), 2 * noun)


def test_a_thousand_matrices_need_neither_letters_nor_recursion():
    turn = np.roll(np.eye(7), 1, axis=0)
    indices = (*((k, k + 1) for k in range(1000)), (1000,))
    program = Program(Network((*[turn] * 1000, np.arange(7.0)), indices, (0,)))
    close(program.evaluate(), np.roll(np.arange(7.0), 1000))
    close(opt_einsum.contract(program.equation, *program.operands, optimize=program.path), program.evaluate())


@pytest.mark.parametrize(
    ("given", "expected"),
    [("?", "i8"), ("i1", "i8"), ("f2", "f4"), ("f4", "f4"), ("f8", "f8"), ("c8", "c8")],
)
def test_narrow_types_count_without_overflow(given, expected):
    ones = np.ones(300, given)
    result = Program(Network((ones, ones), ((0,), (0,)), ())).evaluate()
    assert (result, result.dtype) == (300, expected)


def test_objects_stay_exact(networks):
    exact = np.vectorize(lambda number: Fraction(int(9 * number), 7), otypes=[object])
    for seed in range(40):
        program = Program(networks(seed).tangle((2,) * (seed % 3)))
        arrays = [exact(array) for array in program.arrays[: len(program.plan.inputs)]]
        arrays += [array.astype(int).astype(object) for array in program.arrays[len(arrays) :]]
        result = program.evaluate(arrays)
        assert not any(isinstance(number, float) for number in result.flat)
        close(result.astype(float), program.evaluate([array.astype(float) for array in arrays]))


def test_an_empty_factor_gives_zeros():
    none = np.zeros((0, 3))
    close(Program(Network((none, none, np.ones(3)), ((0, 1), (0, 2), (2,)), (1,))).evaluate(), np.zeros(3))


@pytest.mark.parametrize(
    ("network", "message"),
    [
        (Network((np.ones(3), np.ones(1)), ((0,), (0,)), (), ("a", "b")), "'b' has an axis of size 1 where"),
        (Network((np.ones(3),), ((0, 1),), ()), "operand 0 has 1 axes and 2 indices"),
        (Network((np.ones(3),), (), ()), "1 operands and indices for 0"),
        (Network((spider(2),), ((0, 1),), (0, 1), sizes=((0, 2), (1, 3))), "declared with size 3"),
        (spider(2), "meets no array"),
        (Sum((np.ones(2), np.ones(3))), "differ in shape"),
        (Sum(()), "at least one term"),
    ],
)
def test_malformed_networks_are_refused(network, message):
    with pytest.raises(ContractionError, match=message):
        Program(network)


def test_the_memory_limit_names_the_operand_before_allocating():
    factor = np.ones((5, 2000), np.float32)
    verb = Network((factor,) * 3, ((3, 0), (3, 1), (3, 2)), (0, 1, 2))
    network = Network((factor[0], verb), ((0,), (0, 1, 2)), (0, 1, 2), ("Alice", "gave"))
    with pytest.raises(MemoryLimitError, match=r"'gave'.*\(2000, 2000, 2000\).*\d GiB.*2 GiB"):
        Program(network)
    assert Program(network, memory_limit=2**36).shape == (2000, 2000, 2000)


@pytest.mark.parametrize(
    ("indices", "output"),
    [
        (((0, 1, 2), (2, 3)), (0, 1, 3)),
        (((0, 1, 2), (1, 3)), (3, 2, 0)),
        (((1, 2, 0), (2, 3, 0), (3, 4), (4, 1, 5)), (0, 5)),
        (((0, 1), (0, 2), (0, 3), (1,)), (1, 2, 3)),
    ],
)
def test_the_predicted_peak_is_the_measured_one(indices, output):
    program = Program(Network(tuple(np.ones((50,) * len(axes)) for axes in indices), indices, output))
    tracemalloc.start()
    program.evaluate()
    measured = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert program.peak_bytes == pytest.approx(measured, rel=0.2)


def test_an_array_in_another_order_counts_as_a_copy():
    verb, noun = np.ones((30,) * 3).transpose(1, 0, 2), np.ones(30)
    network = Network((verb, noun, noun), ((0, 1, 2), (1,), (2,)), (0,), ("saw",))
    assert Program(network).peak_bytes > verb.nbytes
    with pytest.raises(MemoryLimitError, match=r"'saw' of shape \(30, 30, 30\) must be copied"):
        Program(network, memory_limit=100_000)


def test_deep_nesting_is_flattened_or_refused():
    total = wrapped = noun = np.ones(2)
    for _ in range(300):
        total = Sum((total, noun))
    close(Program(total).evaluate(), 301 * noun)
    for _ in range(5000):
        wrapped = Network((wrapped,), ((0,),), (0,))
    with pytest.raises(ContractionError, match="nested too deeply"):
        Program(wrapped)


def test_the_plan_prints_names_and_costs():
    text = str(Program(Network((np.ones((2, 3)), np.ones(3)), ((0, 1), (1,)), (0,), ("red", "book"))))
    assert text.splitlines()[1].split() == ["#1", "red,", "book", "ab,b->a", "2", "12"]
    assert text.endswith("12 FLOPs, 16 bytes at the peak")


def test_networks_of_one_structure_share_a_plan(networks):
    first, second = (networks(3).tree(3, 8, cycles=1) for _ in range(2))
    assert Program(first).plan is Program(second).plan


def test_small_jobs_do_not_load_numba():
    script = """if True:
        import sys, numpy
        from contraction import Batch, Network, Program
        network = Network((numpy.eye(2), numpy.ones(2)), ((0, 1), (1,)), (0,))
        Program(network).evaluate(), Batch([network] * 9).evaluate()
        Batch([network] * 400).evaluate()
        sys.exit("numba" in sys.modules)
    """
    subprocess.run([sys.executable, "-c", script], check=True)


def test_indices_in_lists_are_refused_by_name():
    with pytest.raises(ContractionError, match="tuples"):
        Program(Network((np.ones(2),), [[0]], [0]))
