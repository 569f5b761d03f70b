import copy

import numpy as np
import pytest

import pregroup
from contraction import Batch, ContractionError, Network, Sum, spider

torch = pytest.importorskip("torch")
from contraction.torch_backend import TorchBatch  # noqa: E402


def phrases(seed, count, size=3):
    """Random trees over a few words, each with its value by plain NumPy."""
    random = np.random.default_rng(seed)
    nouns, (shared, *matrices) = list(random.normal(size=(4, size))), random.normal(size=(3, size, size))
    verb = random.normal(size=(size,) * 3)
    doubled = [Sum((matrix, shared)) for matrix in matrices]

    def phrase(depth):
        kind = random.integers(6) if depth else 0
        if kind == 0:
            noun = nouns[random.integers(4)]
            return Network((noun,), ((0,),), (0,)), noun
        (left, a), (right, b), which = phrase(depth - 1), phrase(depth - 1), random.integers(2)
        return [
            (Network((verb, left, right), ((0, 1, 2), (1,), (2,)), (0,)), verb @ b @ a),
            (Network((doubled[which], left), ((0, 1), (1,)), (0,)), (matrices[which] + shared) @ a),
            (Network((spider(3), left, right), ((0, 1, 2), (1,), (2,)), (0,)), a * b),
            (Network((Sum((left, right)),), ((0,),), (0,)), a + b),
            (
                Network((shared, left, spider(1, size)), ((1, 1), (2,), (0,)), (0,)),
                np.trace(shared) * a.sum() + 0 * a,
            ),
        ][kind - 1]

    networks, values = zip(*(phrase(3) for _ in range(count)), strict=True)
    return networks, np.array(values)


@pytest.mark.parametrize(("seed", "size"), [(0, 3), (1, 1), (2, 40)])
def test_rows_are_numpys(seed, size):
    networks, expected = phrases(seed, 25, size)
    module = TorchBatch(Batch(networks), device="cpu")
    np.testing.assert_allclose(module().detach(), expected, rtol=1e-8)
    for rows in ([7], [3, 3, -1, 0], np.arange(25) % 2 == 0, np.array([], int)):
        np.testing.assert_allclose(module(rows).detach(), expected[rows], rtol=1e-8)


@pytest.mark.parametrize("sparse", [False, True])
def test_gradients_are_finite_differences_of_numpy(sparse):
    networks, _ = phrases(3, 8)
    batch = Batch(networks)
    module, random = TorchBatch(batch, sparse=sparse), np.random.default_rng(0)
    module().sum().backward()
    gradients = copy.copy(module)
    gradients._parameters = {name: value.grad.to_dense() for name, value in module.named_parameters()}
    for weight in batch.weights:
        step = 1e-6 * random.normal(size=weight.shape)
        up, down = (
            batch.evaluate([each + sign * step if each is weight else each for each in batch.weights]).sum()
            for sign in (1, -1)
        )
        assert (gradients.weight(weight).numpy() * step).sum() == pytest.approx((up - down) / 2, rel=1e-5)


def test_it_is_an_ordinary_module():
    matrix, vector = np.eye(2, dtype=np.float32), np.array([1, 2], np.float32)
    once = Network((matrix, vector), ((0, 1), (1,)), (0,))
    twice = Network((matrix, once), ((0, 1), (1,)), (0,))
    assert sum(weight.numel() for weight in TorchBatch([once, twice]).parameters()) == 6
    module = TorchBatch([once, twice], trainable=[matrix])
    optimiser = torch.optim.Adam(module.parameters(), lr=0.05)
    for _ in range(200):
        optimiser.zero_grad()
        (module() - torch.tensor([[2, 1], [1, 2]])).square().sum().backward()
        optimiser.step()
    np.testing.assert_allclose(module.weight(matrix).detach(), [[0, 1], [1, 0]], atol=0.01)
    assert module.weight(vector).tolist() == [1, 2] and matrix.tolist() == [[1, 0], [0, 1]]
    other = TorchBatch([once, twice], trainable=[matrix])
    other.load_state_dict(module.state_dict())
    assert torch.equal(other(), module()) and torch.equal(copy.deepcopy(module)(), module())
    assert module.double()().dtype == torch.float64


def test_it_runs_on_the_device_it_is_given():
    result = TorchBatch(phrases(0, 5)[0], device="meta")()
    assert (result.device.type, result.shape) == ("meta", (5, 3))


def test_outputs_of_two_shapes_are_refused():
    with pytest.raises(ContractionError, match="shape"):
        TorchBatch([Network((np.ones(size),), ((0,),), (0,)) for size in (2, 3)])


def test_whole_plans_constants_and_selections_give_what_single_steps_do():
    from contraction.backends.torch_tape import TorchTape

    texts = ["Old cats and dogs do not sleep.", "The dog bit a man.", "Dogs bark.", "Cats purr."]
    traced = Network((Sum((Network((), (), (0, 0)), np.ones((3, 3)))),), ((0, 1),), (0, 1))
    for batch in pregroup.compile_batch(texts), Batch([traced] * 2):
        for tape in batch.tape, batch.tape.in_steps():
            runner = TorchTape(tape, range(len(tape.weights)), lambda _: 0)
            # These are never read. In a relative clause the constant is also an empty phrase, and would be.
            selecting = {
                weight
                for plan, calls in tape.calls_by_plan()
                for at, _ in tape.selections[plan]
                for weight in tape.inputs_of(calls)[:, at]
            }
            assert bool(selecting) == (len(batch) == len(texts))

            def load(_, numbers, tape=tape, selecting=selecting):
                rows = [tape.weights[at] * (np.nan if at in selecting else 1.0) for at in numbers]
                return torch.tensor(np.array(rows, float))

            found = runner.run(runner.link(np.arange(len(batch))), load, torch.empty(0).double())
            np.testing.assert_allclose(found, batch.evaluate(), atol=1e-5)


def test_a_weight_that_selects_can_still_be_trained():

    batch = pregroup.compile_batch(["Dogs bark."])
    module = TorchBatch(batch)
    *_, reader = [array for array in batch.weights if array.shape[0] == batch.shape[1]]
    module.weight(reader).detach().mul_(2)
    np.testing.assert_allclose(module().detach(), 2 * batch.evaluate(), atol=1e-5)
