import ast
import runpy

import numpy as np
import pytest

from contraction import ContractionError, Network, Program
from contraction.backends.source import to_source


def load(source, path):
    path.write_text(source, "utf-8")
    return runpy.run_path(str(path))["contract"]


def test_the_function_computes_the_network(networks, tmp_path):
    for seed in range(40):
        network = networks(seed).tangle((2, 3)[: seed % 3])
        program = Program(network)
        result = load(to_source(program), tmp_path / "module.py")(*program.arrays)
        np.testing.assert_allclose(result, networks.value(network), atol=1e-5)
        assert not any(np.shares_memory(result, array) for array in program.arrays)


def test_names_stay_text(tmp_path):
    names = (
        "np",
        "class",
        "t1",
        "a",
        "A",
        "ａ",
        "$$",
        "1",
        "x\nraise SystemExit",
        '"""',
        "日本語",
        "__debug__",
        "",
    )
    about = '""" + print("x") + """\n\\'
    program = Program(Network((np.full(2, 2.0),) * len(names), ((0,),) * len(names), (0,), names))
    source = to_source(program, about=about)
    function = load(source, tmp_path / "module.py")
    assert function.__doc__ == about and function(*program.arrays).tolist() == [2 ** len(names)] * 2
    assert {ast.unparse(node.func) for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)} == {
        "np.einsum"
    }


@pytest.mark.parametrize("name", ["f(): pass", "def", "np"])
def test_a_bad_function_name_is_refused(name):
    with pytest.raises(ContractionError, match="name of a function"):
        to_source(Program(np.ones(2)), name)
