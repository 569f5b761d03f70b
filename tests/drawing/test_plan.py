import re
from collections import Counter
from itertools import islice
from math import prod
from pathlib import Path

import numpy as np
import pytest

import pregroup
from contraction import Network, Program, Sum
from pregroup.drawing import draw
from pregroup.drawing.page.links import Links
from pregroup.drawing.plans import Outline, letter, spelled
from pregroup.semantics import COMPOSITIONS, Doubled

ROOT = Path(__file__).parents[2]
LEXICONS = ROOT / "tests" / "formats" / "release-0.1"
MODELS = ["random", "doubled", *COMPOSITIONS]


def model_named(name):
    if name in ("random", "doubled"):
        model = pregroup.Model.random(n=3, s=2)
        return Doubled(model) if name == "doubled" else model
    if name in ("roles", "roles-wide", "topics", "lexical-function"):
        return pregroup.Model.load(composition=name)
    return pregroup.Model.load(LEXICONS / ("affine" if name == "affine" else "counted"), name)


@pytest.fixture(scope="module")
def own():
    return [pregroup.parse(tree) for tree in pregroup.read_conllu(ROOT / "docs" / "figures" / "trees.conllu")]


@pytest.fixture(scope="module")
def treebank(data):
    trees = pregroup.read_conllu(data / "treebanks" / "en_ewt-ud-dev.conllu.gz")
    return [pregroup.parse(tree) for tree in islice(trees, 0, 240, 20)]


@pytest.fixture(scope="module")
def gift():
    types = ["n", "n.r s s.l n", "n.r s n.l n.l", "n", "n n.l", "n"]
    return pregroup.Diagram.from_words(zip(["Ann", "then", "gave", "Bob", "red", "tea"], types, strict=True))


def run(listing, tensors):
    """Does the steps as they are written, with plain einsum."""
    values = list(tensors)
    for step in listing.steps:
        inputs = [values[value] for value in step.inputs]
        if step.kind == "add":
            assert step.read == (step.indices, step.indices)
            values.append(sum(inputs))
        else:
            small = {index: place for place, index in enumerate({i for axes in step.read for i in axes})}
            axes = [[small[index] for index in own] for own in (*step.read, step.indices)]
            values.append(np.einsum(*[x for pair in zip(inputs, axes, strict=False) for x in pair], axes[-1]))
        assert np.shape(values[-1]) == step.shape
    return values[-1]


def check(program):
    outline, expected = Outline(program), program.evaluate()
    words, factors, diagram = outline.words, outline.factors, program.diagram
    close = {"rtol": 1e-2, "atol": 1e-3 * np.abs(expected).max()}
    np.testing.assert_allclose(run(factors, program.arrays), expected, **close)
    if all(len(each.shape) > 0 and prod(each.shape) < 1e5 for each in (*words.tensors, *words.steps)):
        whole = [
            Program(Network((leaf.operand,), (axes,), axes, sizes=tuple(enumerate(tensor.shape)))).evaluate()
            for leaf, tensor in zip(outline.operands.leaves, words.tensors, strict=True)
            for axes in [tuple(range(len(tensor.shape)))]
        ]
        np.testing.assert_allclose(run(words, whole), expected, **close)

    equation = set(re.findall(r"[a-z][₀-₉]*", outline.equation))
    inner = set(map(letter, outline.inner))
    assert not equation & inner
    for listing, known in ((words, equation), (factors, equation | inner)):
        assert listing.steps[-1].indices == outline.result
        for step in listing.steps:
            text = listing.equation(step)
            assert set(re.findall(r"[a-z][₀-₉]*", text.replace(" as ", ""))) <= known
            for value, term in zip(step.inputs, re.split(", | [+] ", text.split(" → ")[0]), strict=True):
                kept = listing.value(value).indices
                assert kept is None or term.split(" as ")[0] == spelled(kept)
    assert " as " not in "".join(map(words.equation, words.steps))
    assert sum(step.flops for step in words.steps) == program.flops

    steps = Links(diagram, outline).steps()
    closed = sorted(key for step in steps for key in step["closes"] if key.startswith("wire"))
    is_bag = outline.operands.is_bag
    # A cup is closed once for each copy of its word among the operands.
    copies = Counter(leaf.word for leaf in outline.operands.leaves)
    cups = [f"wire-{left}" for left, _ in diagram.cups for _ in range(copies[diagram.owners[left]])]
    assert closed == ([] if is_bag else sorted(cups))
    owners = diagram.owners
    absorbed = []
    for step in steps:
        absorbed.append(set(step["reads"]).union(*(absorbed[earlier] for earlier in step["after"])))
        for left, right in diagram.cups:
            if f"wire-{left}" in step["closes"]:
                assert {f"word-{owners[left]}", f"word-{owners[right]}"} <= absorbed[-1]
    return is_bag


@pytest.mark.parametrize("source", ["own", "treebank"])
@pytest.mark.parametrize("name", MODELS)
def test_a_plan_tells_the_truth(name, source, request):
    model = model_named(name)
    for diagram in request.getfixturevalue(source):
        is_bag = check(pregroup.compile(diagram, model))
        assert not diagram.cups or is_bag == (name in ("verb", "add", "multiply", "kintsch"))


def test_a_doubled_wire_has_two_letters(gift):
    outline = Outline(pregroup.compile(gift, model_named("doubled")))
    assert {len(letters.split()) for letters in Links(gift, outline).letters.values()} == {2}


def test_a_plan_has_one_operand_for_each_word(gift):
    program = pregroup.compile(gift)
    outline = Outline(program)
    names = [tensor.name for tensor in outline.words.tensors]
    assert names == [word.text for word in gift.words] + ["meaning"]
    assert len(outline.words.steps) == len(names) - 1 < len(program.steps)
    assert all(step.summed for step in outline.words.steps)


def test_each_step_shows_its_shape_and_cost(picture, gift):
    for model in (pregroup.Model.random(n=3, s=2), None):
        program = pregroup.compile(gift, model)
        rows = re.findall(r" (\d+)  .* → \S* +(\S+) +([\d,]+)", draw(program, factors=True).text())
        assert rows == [
            (str(number), "×".join(map(str, step.shape)) or "scalar", f"{step.flops:,}")
            for number, step in enumerate(program.steps, 1)
        ]
        shown = picture(program._repr_svg_())
        assert not shown.faults() and not shown.struck_labels()


def test_letters_past_z_are_readable():
    assert [letter(index) for index in (0, 25, 26, 27, 260)] == ["a", "z", "a₁", "b₁", "a₁₀"]
    chain = pregroup.Diagram.from_words([("very", "s s.l")] * 30 + [("good", "s")])
    figure = pregroup.compile(chain, pregroup.Model.random(n=2, s=2)).draw()
    assert "za₁" in figure.text() and r"za\textsubscript{1}" in figure.tikz()


def test_lanes_join_a_step_to_its_inputs():
    a, b, v = np.ones((2, 3)), np.ones((2, 3)), np.ones(3)
    terms = tuple(Network((term,), ((0, 1),), (0, 1), (name,)) for term, name in ((a, "A"), (b, "B")))
    lines = draw(Program(Network((Sum(terms), v), ((0, 1), (1,)), (0,), ("", "v")))).text().split("\n")
    assert [line[:6].rstrip() for line in lines[1:-1]] == [" ■", " │ ■", " ●─┤", " │ │ ■", " │ ●─╯", " ○─╯"]


@pytest.mark.parametrize("network", [np.ones((2, 3)), Network((np.ones(2),), ((0,),), (0, 0))])
def test_a_network_with_no_words(network):
    program = Program(network)
    np.testing.assert_array_equal(run(Outline(program).factors, program.arrays), program.evaluate())
