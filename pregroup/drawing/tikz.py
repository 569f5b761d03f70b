"""Scenes as TikZ, set in the font of the document that includes them."""

from __future__ import annotations

import logging
import unicodedata

from pregroup.drawing.fonts import BUNDLED, FACES, covering
from pregroup.drawing.scene import Label, Point, Scene
from pregroup.drawing.shapes import COLOURS, MARGIN, STROKE, Shape, number, shapes_of
from pregroup.drawing.style import Style
from pregroup.io import tex

log = logging.getLogger(__name__)

# TeX's largest length is 16,384 points.
LARGEST = 16_000
_FONTSPEC = ("% Compile with xelatex or lualatex.", r"\usepackage{fontspec}")
_FAMILIES = {"sans": r"\sffamily", "mono": r"\ttfamily"}


def scene_tikz(scene: Scene, style: Style) -> str:
    """A tikzpicture that needs no TikZ library."""
    unit, stroke = number(style.scale), STROKE * 0.8 * style.scale
    colours = COLOURS | {code[1:]: code for code in style.colours.values()}
    lines = [
        rf"\begin{{tikzpicture}}[x={unit}pt, y=-{unit}pt, line width={stroke:.2f}pt, line join=round,",
        r"    every node/.style={anchor=base, inner sep=0pt}]",
        *(
            rf"  \definecolor{{pregroup-{name}}}{{HTML}}{{{code[1:].upper()}}}"
            for name, code in colours.items()
        ),
        rf"  \useasboundingbox (0,0) rectangle {_point((scene.width, scene.height))};",
    ]
    for item in scene.items:
        lines += [_node(item, style)] if isinstance(item, Label) else map(_path, shapes_of(item))
    return "\n".join([*lines, "\\end{tikzpicture}\n"])


def scene_document(scene: Scene, style: Style) -> str:
    """A whole document. Text beyond Latin letters needs XeLaTeX or LuaLaTeX, and names an installed font."""
    text = "".join(tex.escape(item.text) for item in scene.items if isinstance(item, Label))
    if style.font not in BUNDLED:
        log.warning("pdflatex cannot use an installed font: compile this figure with xelatex or lualatex")
        fonts = [*_FONTSPEC, rf"\setmainfont{{{tex.escape(style.font)}}}"]
    elif not all(map(_in_pdflatex, text)):
        families, missing = covering(text)
        kind = style.font.replace("serif", "main")
        log.warning("pdflatex lacks some of this figure's letters: compile it with xelatex or lualatex")
        if missing or len(families) > 1:
            log.warning("no one installed font has all of its letters: name one that does in \\setmainfont")
        fonts = [*_FONTSPEC, *(rf"\set{kind}font{{{family}}}" for family in families[:1])]
    else:
        fonts = [r"\usepackage{iftex}", r"\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\fi"]
    lines = [rf"\documentclass[tikz, border={MARGIN}pt]{{standalone}}", *fonts, r"\begin{document}"]
    return "\n".join([*lines, scene_tikz(scene, style) + "\\end{document}\n"])


def _in_pdflatex(character: str) -> bool:
    """Whether pdfLaTeX sets the character with no further package."""
    if ord(character) < 0x180:
        return unicodedata.category(character) != "Cf" and character not in "ĦħĸĿŀŉŦŧſ"
    return character in "–—‘’‚“”„†‡•…‰‹›€™ȘșȚț"


def _node(label: Label, style: Style) -> str:
    size, italic, baseline = FACES[label.face]
    points = number(int(size) * style.scale)
    font = rf"{_FAMILIES.get(style.font, '')}\fontsize{{{points}}}{{{points}}}\selectfont"
    options = [f"text={_colour(label.tone)}", f"font={font}"]
    # Fonts differ in width, so an atom and its superscript are each set against the edge they share.
    x = {"atom": label.x + label.width - 0.5, "adjoint": label.x - 0.3}.get(
        label.face, label.x + label.width / 2
    )
    if italic:
        options.append("anchor=base east" if label.face == "atom" else "anchor=base west")
    if label.face == "adjoint":
        text = f"${label.text}$"
    else:
        text = f"${tex.atom_math(label.text)}$" if italic else tex.escape(label.text)
    return rf"  \node[{', '.join(options)}] at {_point((x, label.y + baseline))} {{{text}}};"


def _path(shape: Shape) -> str:
    paints = [
        f"{use}={_colour(colour)}" for use, colour in (("draw", shape.stroke), ("fill", shape.fill)) if colour
    ]
    moves = [_point(shape.start)]
    for *controls, end in shape.segments:
        link = ".. controls {} and {} ..".format(*map(_point, controls)) if controls else "--"
        moves.append(f"{link} {_point(end)}")
    return rf"  \path[{', '.join(paints)}] {' '.join(moves)}{' -- cycle' * bool(shape.fill)};"


def _colour(tone: str) -> str:
    return f"pregroup-{tone.removeprefix('#')}"


def _point(point: Point) -> str:
    return f"({number(point[0])},{number(point[1])})"
