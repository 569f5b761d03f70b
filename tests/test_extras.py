"""What the Python interface says when an optional dependency is missing."""

import runpy
import subprocess
import sys

import pytest

import contraction
from pregroup.errors import PregroupError
from pregroup.grammar import Diagram, Type
from pregroup.interop import peers


@pytest.mark.parametrize(
    ("extra", "module"), [("discopy", "discopy.grammar.pregroup"), ("lambeq", "lambeq.backend.grammar")]
)
def test_an_export_names_its_extra(extra, module, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(PregroupError, match=rf'pip install "\.\[{extra}\]"'):
        getattr(peers, f"to_{extra}")(Diagram.from_words([("Yes", Type("s"))], Type("s")))


def test_without_scipy_sympy_and_simplemma_the_main_job_runs_and_the_rest_names_its_extra(tmp_path):
    script = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "sympy", "simplemma"]))
import pregroup
from pregroup import learning, training
from pregroup.cli.app import main
diagram = pregroup.parse("Dogs bark.")
diagram.draw("figure.png")
for call in pregroup.compile(diagram).to_sympy, lambda: learning.learn("corpus.txt"):
    try:
        call()
    except pregroup.PregroupError as error:
        print(error)
sys.argv = ["pregroup", "explain", "Dogs bark."]
main()
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert all(part in done.stdout for part in ('".[symbolic]"', '".[learn]"', "Vector (256)"))
    assert (tmp_path / "figure.png").exists()


def test_the_torch_backend_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ImportError, match=r'pip install "\.\[train\]"'):
        runpy.run_path(contraction.__path__[0] + "/torch_backend.py")
