import numpy as np
import opt_einsum
import pytest
from numpy.testing import assert_allclose

import pregroup
from contraction import MemoryLimitError, Network, Program
from pregroup import Model
from pregroup.semantics import Box


def test_programs_and_batches_agree_with_plain_einsum(trees):
    model = Model.random(n=3, s=3)
    rows = pregroup.compile_batch(trees.values(), model).evaluate()
    for tree, row in zip(trees.values(), rows, strict=True):
        program = pregroup.compile(tree, model)
        expected = np.einsum(program.equation, *program.operands)
        assert program.evaluate().dtype == row.dtype == np.float32
        for result in (row, program.evaluate()):
            assert_allclose(result, expected, rtol=1e-4, atol=1e-5, err_msg=tree.text)


def test_a_treebank_agrees_with_opt_einsum(data):
    trees = list(pregroup.read_conllu(data / "treebanks" / "en_ewt-ud-dev.conllu.gz"))[::8]
    model = Model.random(n=4, s=4)
    for tree, row in zip(trees, pregroup.compile_batch(trees, model).evaluate(), strict=True):
        program = pregroup.compile(tree, model)
        operands = [operand.astype(float) for operand in program.operands]
        expected = opt_einsum.contract(program.equation, *operands, optimize=program.path)
        assert np.abs(row - expected).max() <= 1e-2 * np.abs(expected).max(), tree.text


def test_a_tensor_depends_on_the_seed_and_not_on_what_came_before(trees):
    sentences = list(trees.values())
    forward = pregroup.embed(sentences, Model.random(n=4, s=4))
    assert_allclose(
        pregroup.embed(sentences[::-1], Model.random(n=4, s=4))[::-1], forward, rtol=1e-4, atol=1e-6
    )
    assert not np.allclose(pregroup.embed(sentences, Model.random(n=4, s=4, seed=1)), forward)


def test_above_order_four_a_word_is_factored():
    word = Model.random(n=3, s=2).word(Box("bet", "VERB", ("s",), ("n", "n", "n", "s"), ("other",) * 4))
    assert isinstance(word, Network) and max(core.ndim for core in word.operands) == 3
    assert Program(word).shape == (2, 3, 3, 3, 2)


def test_a_word_too_large_to_make_is_named_with_its_shape(trees):
    with pytest.raises(MemoryLimitError, match=r"'give'.*\(2000, 2000, 2000, 2000\)"):
        pregroup.compile(trees["men give dogs bones"], Model.random(n=2000, s=2000))
    with pytest.raises(MemoryLimitError, match="'chase'"):
        pregroup.compile(trees["dogs chase cats"], Model.random(), memory_limit=10_000)


LONG = {
    "adjectives": "big/ADJ/1000/amod " * 999 + "dog/NOUN/0/root",
    "clauses": " ".join(
        f"men/NOUN/{k + 2}/nsubj say/VERB/{k}/{'ccomp' if k else 'root'}" for k in range(0, 1000, 2)
    ),
    "conjuncts": "dog/NOUN/0/root "
    + " ".join(f"and/CCONJ/{k + 1}/cc cat{k % 7}/NOUN/1/conj" for k in range(2, 1000, 2)),
}


@pytest.mark.parametrize("kind", LONG)
@pytest.mark.parametrize("size", [4, 16])
def test_a_thousand_words_stay_within_float32(kind, size, build):
    vector = pregroup.compile(build(LONG[kind]), Model.random(n=size, s=size)).evaluate()
    assert vector.dtype == np.float32 and 1e-15 < np.abs(vector).max() < 1e15


@pytest.mark.parametrize("size", [0, -1, 2.5, "4"])
def test_a_dimension_is_a_positive_whole_number(size):
    with pytest.raises(pregroup.PregroupError, match="dimension of n"):
        Model.random(n=size)


def test_a_seed_is_its_value_whatever_its_type():
    one, same = (pregroup.embed("dogs", pregroup.Model.random(seed=seed)) for seed in (1, np.int64(1)))
    np.testing.assert_array_equal(one, same)
    with pytest.raises(pregroup.PregroupError, match="seed"):
        pregroup.Model.random(seed=None)
