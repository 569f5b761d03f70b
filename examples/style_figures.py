"""Match a figure to a paper or a slide: python examples/style_figures.py [FOLDER]"""

import sys
from dataclasses import replace
from pathlib import Path

import pregroup
from pregroup.drawing import Style

folder = Path(sys.argv[1] if sys.argv[1:] else "figures")
diagram = pregroup.parse("Alice likes red apples.")

# States as triangles, as in the DisCoCat papers, at the size of a footnote and the width of one column.
paper = Style(size=8, words="triangle")
diagram.draw(folder / "paper.tikz", style=paper, width=240)

# For a slide: a large sans font, and a colour for each atom.
slide = replace(paper, font="sans", size=24, colours={"n": "teal", "s": "darkorange"})
diagram.draw(folder / "slide.svg", style=slide, width=900)
print("Wrote paper.tikz and slide.svg in", folder)
