"""The example script, the notebook, and the script that draws the manual's figures."""

import ast
import json
import re
import runpy
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run_script(path, folder, monkeypatch):
    monkeypatch.setattr("sys.argv", [path, str(folder)])
    runpy.run_path(str(ROOT / path), run_name="__main__")
    return {file.name for file in folder.iterdir()}


def test_the_example(tmp_path, monkeypatch):
    written = run_script("examples/draw_figures.py", tmp_path, monkeypatch)
    assert {Path(name).suffix for name in written} == {".tikz", ".pdf", ".png", ".svg", ".html"}


def test_one_command_draws_every_figure_of_the_gallery(picture, tmp_path, monkeypatch):
    written = run_script("docs/figures/make.py", tmp_path, monkeypatch)
    assert written == set(re.findall(r"figures/(\w+\.svg)", (ROOT / "docs/gallery.md").read_text("utf-8")))
    assert not any(picture((tmp_path / name).read_text("utf-8")).faults() for name in written)


def test_the_notebook_shows_each_result(picture, tmp_path):
    script = ["shown = []"]
    for cell in json.loads((ROOT / "examples/tour.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *statements, last = map(ast.unparse, ast.parse("".join(cell["source"])).body)
            script += [*statements, f"shown.append({last})"]
    (tmp_path / "tour.py").write_text("\n".join(script), "utf-8")
    *shown, terms, term, circuit = runpy.run_path(str(tmp_path / "tour.py"))["shown"]
    type, diagram, steps, wiring, readings, formula, program, cost, vector = shown
    assert len(terms) == 2 and term._repr_latex_().startswith(r"$\textsf{all}")
    assert "feed" in circuit._repr_svg_()
    assert type._repr_latex_() == r"$n^{r}\,s\,n^{l}$"
    assert picture(diagram._repr_svg_()).words == ["Alice", "likes", "red", "apples"]
    assert not any(picture(figure._repr_svg_()).faults() for figure in (steps, wiring, readings, program))
    assert r"\sum" in formula._repr_latex_() and "n^{2}" in cost._repr_latex_() and vector.shape == (4,)


def test_the_example_of_styles(picture, tmp_path, monkeypatch):
    assert run_script("examples/style_figures.py", tmp_path, monkeypatch) == {"paper.tikz", "slide.svg"}
    slide = picture((tmp_path / "slide.svg").read_text("utf-8"))
    assert {colour for colour, _ in slide.wires} == {"#008080", "#ff8c00"} and not slide.faults()
