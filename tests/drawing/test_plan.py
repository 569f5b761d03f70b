import re

import numpy as np
import pytest

import pregroup
from contraction import Network, Program, Sum
from pregroup.drawing import draw
from pregroup.drawing.plan import step_texts


@pytest.fixture(scope="module")
def programs(hard):
    return [pregroup.compile(hard[6], pregroup.Model.random(n=3, s=2)), pregroup.compile(hard[10])]


def test_each_step_shows_its_shape_and_cost(picture, programs):
    for program in programs:
        rows = re.findall(r" (\d+)  .* → \S* +(\S+) +([\d,]+)", draw(program).text())
        assert rows == [
            (str(number), "×".join(map(str, step.shape)) or "scalar", f"{step.flops:,}")
            for number, step in enumerate(program.steps, 1)
        ]
        shown = picture(program._repr_svg_())
        assert not shown.faults() and not shown.struck_labels()


def test_the_printed_steps_compute_the_result(programs):
    for program in programs:
        values = list(program.arrays)
        for step, text in zip(program.steps, step_texts(program), strict=True):
            inputs = [values[value] for value in step.inputs]
            values.append(
                sum(inputs) if "+" in text else np.einsum(text.replace("→", "->").replace("()", ""), *inputs)
            )
        np.testing.assert_allclose(values[-1], program.evaluate(), rtol=1e-3, atol=1e-5)


def test_steps_use_the_letters_of_the_equation(programs):
    program = programs[0]
    terms = {term for text in step_texts(program) for term in re.findall(r"\w+", text)}
    assert terms >= set(re.findall(r"\w+", program.equation))


def test_lanes_join_a_step_to_its_inputs():
    a, b, v = np.ones((2, 3)), np.ones((2, 3)), np.ones(3)
    terms = tuple(Network((term,), ((0, 1),), (0, 1), (name,)) for term, name in ((a, "A"), (b, "B")))
    lines = draw(Program(Network((Sum(terms), v), ((0, 1), (1,)), (0,), ("", "v")))).text().split("\n")
    assert [line[:6].rstrip() for line in lines[1:-1]] == [" ■", " │ ■", " ●─┤", " │ │ ■", " │ ●─╯", " ○─╯"]
