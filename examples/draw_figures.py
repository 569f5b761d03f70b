"""Draw one sentence for a paper, a slide and a web page: python examples/draw_figures.py [FOLDER]"""

import sys
from pathlib import Path

import pregroup
from pregroup.drawing.page import page

folder = Path(sys.argv[1] if sys.argv[1:] else "figures")
diagram = pregroup.parse("The book that Alice wrote did not sell.")
print(diagram.draw(wiring=True, columns=100))

# For a paper: \usepackage{tikz}, then \input{reduction.tikz}. 240 points is one of two columns.
diagram.draw(folder / "reduction.tikz", width=240)
diagram.draw(folder / "reduction.pdf", arcs=True, wiring=True)
diagram.draw(folder / "steps.png", steps=True)

program = pregroup.compile(diagram, pregroup.Model.random(n=16, s=16))
program.draw(folder / "plan.svg")
(folder / "sentence.html").write_text(page([program]), encoding="utf-8")
print("Wrote", *sorted(path.name for path in folder.iterdir()), "in", folder)
