import copy
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from contraction import (
    Batch,
    ContractionError,
    MemoryLimitError,
    Network,
    ShapeMismatchError,
    Sum,
    compiled,
    spider,
)
from contraction.backends import native, numpy
from contraction.batch import evaluate_once, written
from contraction.planning.graph import graph_of
from contraction.planning.template import Template


@pytest.fixture(params=["in turn", "stacked", "native", "mixed"])
def route(request, monkeypatch):
    is_native = request.param in ("native", "mixed")
    monkeypatch.setattr(compiled, "count", lambda work: None)
    monkeypatch.setattr(compiled, "_is_on", is_native)
    monkeypatch.setattr(numpy, "FEWEST", 10**9 if request.param == "in turn" else 2)
    if request.param == "mixed":
        lowered = native._lowered
        monkeypatch.setattr(
            native, "_lowered", lambda plan, *rest: len(plan.steps) % 2 and lowered(plan, *rest)
        )


def close(actual, expected):
    assert actual.shape == np.shape(expected)
    tolerance = 2e-4 if actual.dtype == np.float32 else 1e-10
    for row, wanted in zip(actual, expected, strict=True):
        np.testing.assert_allclose(row, wanted, atol=tolerance * (np.abs(wanted).max() + 1e-2), rtol=0)


def sentences(make, count=20):
    return [make.tree(5, 1 + k % 11, cycles=k % 5 * (k % 2)) for k in range(count)]


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("sizes", [(1, 2, 3, 4), (5,), (3, 17)])
def test_rows_agree_with_plain_einsum(route, networks, dtype, sizes):
    make = networks(len(sizes), dtype, sizes)
    tangles = [[make.tangle((sizes[-1],) * order, most=3) for _ in range(15)] for order in range(3)]
    for group in (sentences(make), *tangles):
        result = Batch(group).evaluate()
        assert result.dtype == dtype
        close(result, [make.value(network) for network in group])


@pytest.mark.parametrize("outputs", range(4))
def test_any_pairing_of_ends(route, networks, outputs):
    make = networks(outputs)
    group = [make.wired(2, outputs, 1 + k % 6) for k in range(60)]
    close(Batch(group).evaluate(), [make.value(network) for network in group])


@pytest.mark.parametrize(
    ("equation", "sizes"),
    [
        ("ab,b->a", (301, 203)),
        ("ab,a->b", (203, 301)),
        ("abc,b,c->a", (37, 70, 131)),
        ("abcd,bce->aed", (5, 7, 6, 9, 3)),
        ("ab,bc->ac", (70, 131, 69)),
        ("ab,cb->ac", (33, 70, 81)),
        ("ba,cb->ac", (33, 70, 81)),
        ("abc,acd->abd", (5, 7, 19, 21)),
        ("ab,ab->b", (900, 70)),
        ("a,a->", (20_001,)),
    ],
)
def test_wide_steps_with_ragged_ends(route, equation, sizes):
    *inputs, output = [tuple(map("abcde".index, axes)) for axes in equation.replace("->", ",").split(",")]
    random = np.random.default_rng(0)
    shared = random.random([sizes[index] for index in inputs[0]], np.float32)
    others = [
        [random.random([sizes[index] for index in axes], np.float32) for axes in inputs[1:]]
        for _ in range(19)
    ]
    batch = Batch(Network((shared, *own), tuple(inputs), output) for own in others)
    close(batch.evaluate(), [np.einsum(equation, shared, *own, dtype=float) for own in others])


def test_networks_of_one_shape_with_their_own_weights(route, networks):
    for seed in range(12):
        group = []
        for own in range(6):
            make = networks(seed, sizes=(3, 11))
            numbers = networks(own)
            make.array = numbers.array
            group.append(make.tree(3, 6, cycles=seed % 2))
        close(Batch(group).evaluate(), [make.value(network) for network in group])


def test_wires_passed_on_in_a_loop_or_straight_to_the_output(route):
    noun, wire = np.arange(3.0), spider(2, 3)
    looped = Network((noun, wire, wire), ((0,), (1, 2), (2, 1)), (0,))
    passed = Network((spider(2), spider(2), noun), ((0, 1), (1, 2), (2,)), (0,))
    scaled = Network((noun, noun, noun), ((0,), (1,), (1,)), (0,))
    close(Batch([looped, passed, scaled]).evaluate(), [3 * noun, noun, 5 * noun])
    close(Batch([Network((wire,), ((0, 1),), (0, 1))]).evaluate(), [np.eye(3)])


def test_a_large_word_that_feeds_itself(route):
    turn, noun = np.roll(np.eye(64), 1, axis=0), np.arange(64.0)
    chains = [
        Network((*[turn] * length, noun), (*((k, k + 1) for k in range(length)), (length,)), (0,))
        for length in range(40)
    ]
    close(Batch(chains).evaluate(), [np.roll(noun, length) for length in range(40)])


def test_rows_do_not_depend_on_order_threads_or_memory(route, networks):
    group = sentences(networks(0, sizes=(8,))) * 12
    expected = Batch(group[:20]).evaluate(threads=1)
    close(Batch(group[::-1]).evaluate(threads=3)[::-1], np.tile(expected, (12, 1)))
    batch = Batch(group, memory_limit=200_000)
    with ThreadPoolExecutor(2) as pool:
        for result in pool.map(lambda threads: batch.evaluate(threads=threads), [1, 2, 2, 1]):
            close(result, np.tile(expected, (12, 1)))


def test_every_evaluation_reads_the_weights(route):
    matrix, noun = np.eye(3, dtype=np.float32), np.ones(3, np.float32)
    for stored in (matrix, matrix.T, matrix.astype(np.int8)):
        batch = Batch([Network((stored, noun), ((0, 1), (1,)), (0,))] * 2)
        assert [id(weight) for weight in batch.weights] == [id(stored), id(noun)]
        stored[0, 1] = 0
        before = batch.evaluate()
        stored[0, 1] = 2
        close(batch.evaluate(), [[3, 1, 1]] * 2)
        close(before, [[1, 1, 1]] * 2)
        stored[0, 1] = 0


def test_other_weights_of_the_same_shapes(route):
    batch = Batch([Network((np.eye(3, dtype=np.float32), np.ones(3, np.float32)), ((0, 1), (1,)), (0,))])
    matrix = np.arange(9.0).reshape(3, 3).T
    close(batch.evaluate([matrix, np.arange(3.0)]), [matrix @ np.arange(3.0)])
    close(batch.evaluate(), [np.ones(3)])
    with pytest.raises(ContractionError, match=r"array 1 has shape \(4,\)"):
        batch.evaluate([matrix, np.ones(4)])
    with pytest.raises(ContractionError, match="expected 2 arrays"):
        batch.evaluate([matrix])


def test_large_and_empty_tensors_share_a_batch_with_small_ones(route):
    matrix, none = np.full((300, 300), 1 / 300), np.ones((300, 0))
    ring = Network((matrix,) * 3, ((0, 1), (1, 2), (2, 0)), (0,))
    empty = Network((none, none[0]), ((0, 1), (1,)), (0,))
    small = Network((matrix[0],), ((0,),), (0,))
    close(Batch([small, ring, empty, small]).evaluate(), [matrix[0], matrix[0], 0 * matrix[0], matrix[0]])


def test_a_refusal_says_which_network_it_was():
    def vector(size):
        return Network((np.ones(size),), ((0,),), (0,))

    verb = Network((np.ones((3, 40, 40)), np.ones(40), np.ones(40)), ((0, 1, 2), (1,), (2,)), (0,), ("saw",))
    misfit = Network((np.ones((3, 4)), np.ones(5)), ((0, 1), (1,)), (0,), ("red", "book"))
    for bad, kind, message in (
        (vector(4), ShapeMismatchError, r"\(3,\).*\(4,\)"),
        (verb, MemoryLimitError, "'saw'"),
        (misfit, ContractionError, "'book' has an axis of size 5"),
    ):
        with pytest.raises(kind, match=message) as raised:
            Batch([vector(3), vector(3), bad], memory_limit=500)
        assert raised.value.row == 2
    with pytest.raises(MemoryLimitError, match="batch's result"):
        Batch([vector(3)] * 100, memory_limit=500)


def test_a_copy_reads_its_own_weights(route):
    batch = Batch([Network((np.eye(3), np.ones(3)), ((0, 1), (1,)), (0,))])
    batch.evaluate()
    twin = copy.deepcopy(batch)
    twin.weights[1][:] = 2
    close(twin.evaluate(), [[2, 2, 2]])
    close(batch.evaluate(), [[1, 1, 1]])


def test_copies_of_weights_count_against_the_limit():
    verb, noun = np.ones((30,) * 3, np.float16), np.ones(30, np.float32)
    with pytest.raises(MemoryLimitError, match="copies of its weights"):
        Batch([Network((verb, noun, noun), ((0, 1, 2), (1,), (2,)), (0,))], memory_limit=100_000)


def test_work_that_networks_share_is_done_once(route):
    red, big, book = np.random.default_rng(0).random((3, 3, 3))
    book = book[0]
    short = Network((red, book), ((0, 1), (1,)), (0,))
    long = Network((book, big, red), ((7,), (5, 6), (6, 7)), (5,))
    other = Network((red, big, book), ((0, 1), (1, 2), (2,)), (0,))
    batch = Batch([short, long, other, short], memory_limit=2_000)
    assert batch.flops == 4 * Batch([short]).flops
    close(batch.evaluate(), [red @ book, big @ red @ book, red @ big @ book, red @ book])


@pytest.mark.parametrize("dtype", [np.complex64, np.complex128, np.int64])
def test_other_numbers_stay_what_they_are(dtype):
    random = np.random.default_rng(0)
    unit = 1j if np.dtype(dtype).kind == "c" else 1
    matrix, *nouns = (random.integers(9, size=(1201, 4, 4)) * (1 + unit)).astype(dtype)
    result = Batch([Network((matrix, noun[0]), ((0, 1), (1,)), (0,)) for noun in nouns]).evaluate()
    assert result.dtype == dtype
    np.testing.assert_array_equal(result, [matrix @ noun[0] for noun in nouns])


@pytest.mark.parametrize("slip", [None, (0, 0), (1, 3), (2, 6)])
def test_a_weight_that_selects_or_nearly_does(route, slip):
    reader, nouns = np.eye(3, 7, 2), np.random.default_rng(0).random((40, 7))
    if slip:
        reader[slip] += 0.5
    reader.flags.writeable = False

    def through(wiring, indices, output):
        """The batch of `wiring`, as a template's fixed array, on each noun; and the same evaluated once."""
        graph = graph_of([Network((noun,), ((0,),), (0,)) for noun in nouns])
        closing = graph.catalogue.template(Template.around(Network((wiring,), (indices,), output)))
        graph = graph._replace(closings=np.full(40, closing))
        batch = Batch([])
        batch._keep(written(graph, 2**30).alone(graph.own_weights()), 2**30)
        close(evaluate_once(written(graph, 2**30), graph.catalogue, 2**30), batch.evaluate())
        assert any(batch.tape.selections) == (not slip) or wiring.ndim == 1
        return batch

    batch = through(reader, (0, 1), (1, 0))
    close(batch.evaluate(), nouns @ reader.T)
    close(batch.evaluate([*nouns, reader + 1]), nouns @ (reader + 1).T)
    close(through(reader[0], (0,), (0,)).evaluate(), nouns @ reader[0])


@pytest.mark.parametrize("width", [8, 16, 32, 80])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_sums_of_whole_vectors(route, width, dtype):
    random = np.random.default_rng(0)
    verbs, nouns = random.random((3, 6, 12, width), dtype), random.random((9, 12), dtype)
    word = Sum((verbs[0], verbs[1], Sum((verbs[2], verbs[0]))))
    batch = Batch([Network((word, noun), ((0, 1, 2), (1,)), (0, 2)) for noun in nouns])
    close(batch.evaluate(), np.einsum("abc,nb->nac", verbs.sum(axis=0) + verbs[0], nouns))


def test_a_numpy_scalar_is_an_operand(route):
    batch = Batch([Network((np.float64(2), np.arange(3.0)), ((), (0,)), (0,))])
    close(batch.evaluate(), [[0, 2, 4]])
    halved = Network((np.float64(0.5), np.arange(3.0)), ((), (0,)), (0,))
    close(Batch([Network((halved,), ((0,),), (0,))]).evaluate(), [[0, 0.5, 1]])


def test_an_empty_batch():
    assert len(Batch([]).evaluate()) == 0


def test_a_long_ring_with_a_tail_needs_no_search_and_its_tail_waits_for_a_vector(route, monkeypatch):
    monkeypatch.setattr("contraction.planning.tape.Remainder", None)
    random, size, length = np.random.default_rng(0), 6, 100
    ring = [np.linalg.qr(random.normal(size=(size, size)))[0] for _ in range(length)]
    knot, tail = random.normal(size=(size,) * 3), random.normal(size=(3, size, size))
    indices = (0, 1), (1, 2), (2, 3), (3, 4, 4 + length), *[(at, at + 1) for at in range(4, 4 + length)]
    batch = Batch([Network((*tail, knot, *ring), indices, (0,))])
    expected = np.linalg.multi_dot([*tail, np.einsum("abc,bc", knot, np.linalg.multi_dot(ring))])
    close(batch.evaluate(), [expected])
    assert batch.flops == 2 * (length * size**3 + len(tail) * size**2)
