import runpy
from pathlib import Path


def test_the_example_of_compiling_agrees_with_opt_einsum(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "compile_and_evaluate.py"))
    printed = capsys.readouterr().out
    assert "opt_einsum agrees: True" in printed and "1.00  The man was bitten by the dog." in printed
