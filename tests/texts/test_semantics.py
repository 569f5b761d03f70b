import random
import tracemalloc

import numpy as np
import pytest

from contraction import MemoryLimitError
from pregroup import PregroupError, parse_text, texts
from pregroup.texts import Circuit, DirectSum, Frame, Gate, TensorProduct
from pregroup.texts.semantics import Layer, layers


def random_circuit(seed, wires=5, boxes=8):
    choose = random.Random(seed)

    def gate():
        return Gate(choose.choice("fgh"), tuple(choose.choices(range(wires), k=choose.randint(1, 2))))

    def frame():
        return Frame("not", tuple(choose.sample(range(wires), choose.randint(0, 1))), ((gate(),),))

    return Circuit("abcdefgh"[:wires], [choose.choice([gate, gate, frame])() for _ in range(boxes)])


@pytest.mark.parametrize("seed", range(8))
def test_the_product_is_the_marginal_of_the_whole_state(seed):
    circuit, semantics = random_circuit(seed), TensorProduct(3, seed=seed)
    whole = np.ones(())
    for noun in circuit.wires:
        whole = np.multiply.outer(whole, semantics.state(noun))
    for key, wires in layers(circuit.boxes):
        count = len(wires)
        moved = np.tensordot(semantics.gate(key, count), whole, (range(count, 2 * count), wires))
        whole = np.moveaxis(moved, range(count), wires)
    np.testing.assert_allclose(semantics.evaluate(circuit), whole)
    np.testing.assert_allclose(semantics.evaluate(circuit, ["d", 1]), whole.sum((0, 2, 4)).T)


@pytest.mark.parametrize("activation", [None, np.tanh])
def test_the_sum_is_a_product_of_matrices_on_all_the_wires(activation):
    circuit, semantics = random_circuit(1, boxes=20), DirectSum(3, activation=activation)
    whole = np.concatenate([semantics.state(noun) for noun in circuit.wires])
    for key, wires in layers(circuit.boxes):
        places = [3 * wire + offset for wire in wires for offset in range(3)]
        matrix = np.eye(15)
        matrix[np.ix_(places, places)] = semantics.gate(key, len(wires))
        whole = matrix @ whole
        whole[places] = activation(whole[places]) if activation else whole[places]
    np.testing.assert_allclose(semantics.evaluate(circuit), whole.reshape(5, 3))
    np.testing.assert_allclose(semantics.evaluate(circuit, "c"), [whole[6:9]])


def test_a_frame_is_a_layer_round_each_hole():
    frame = Frame("if", (2,), ((Gate("see", (0,), ("object",)),), (Gate("like", (1, 1)),)))
    assert list(layers([frame])) == [
        Layer("if 0", (0, 1, 2)),
        Layer("see object", (0,)),
        Layer("if 1", (0, 1, 2)),
        Layer("like self", (1,)),
        Layer("if 2", (0, 1, 2)),
    ]


def test_only_the_past_of_the_wires_asked_for_is_compiled():
    crowd = [Gate("meet", (a, b)) for a in range(1, 60) for b in range(1, a)]
    circuit = Circuit([f"w{n}" for n in range(60)], [Gate("see", (0, 1)), *crowd])
    assert len(TensorProduct().compile(circuit, "w0").operands) == 3


@pytest.mark.parametrize(
    "circuit, wires",
    [
        (Circuit(["w"] * 40, []), None),
        (Circuit(["w"] * 20, [Frame("so", (), (tuple(Gate("run", (n,)) for n in range(20)),))]), 0),
        (Circuit(["w"] * 24, [Gate(word, tuple(range(n, n + 8))) for n in range(17) for word in "ab"]), None),
    ],
)
def test_the_product_is_refused_before_it_is_allocated(circuit, wires):
    tracemalloc.start()
    with pytest.raises(MemoryLimitError):
        TensorProduct().evaluate(circuit, wires, memory_limit=2**26)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2**23


def test_given_tensors_are_checked():
    circuit = Circuit(["Ann"], [Gate("run", (0,))])
    with pytest.raises(PregroupError, match="'run' must sum to 1"):
        TensorProduct(gates={"run": np.ones((2, 2))}).evaluate(circuit)
    with pytest.raises(PregroupError, match=r"must have the shape \(2, 2\)"):
        DirectSum(gates={"run": np.eye(3)}).evaluate(circuit)
    with pytest.raises(PregroupError, match="no wire 'Bob': it has Ann"):
        DirectSum().evaluate(circuit, "Bob")


def test_an_entity_is_embedded_by_what_is_said_of_it_and_by_its_role():
    def ann(text):
        circuit = parse_text(text).circuit()
        return texts.embed(circuit)[circuit.wire("Ann")]

    singer = ann("Ann sang a song.")
    assert singer @ ann("Ann played some music.") > singer @ ann("Ann repaired a truck.")
    assert singer @ ann("Ann sang a song. Bob repaired a truck.") == pytest.approx(1, abs=1e-5)
    assert ann("Ann chased Bob.") @ ann("Bob chased Ann.") < 0.95
