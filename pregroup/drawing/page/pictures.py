"""The page's figures: each diagram wrapped for three sizes of screen, and the key to its marks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from pregroup.drawing.fonts import POINTS
from pregroup.drawing.layout import diagram_scene
from pregroup.drawing.markup import scene_svg
from pregroup.drawing.scene import Item, Label, Line, Mark, Scene, Sign
from pregroup.grammar import Diagram

# In points, for the classes that page.css shows at each width of window.
_WIDTHS = {"narrow": 265, "medium": 500, "wide": 860}
# Cups lie far enough apart for a finger, and for a letter on each.
_METRICS = replace(POINTS, cup_step=9.5)

_SIGNS: dict[Sign, str] = {
    "square": "the word's own tensor",
    "dot": "a merge or a copy",
    "ring": "a unit or a discard",
    "not": "negation",
    "or": "a choice among alternatives",
    "diamond": "the map from one space to another",
}


def wrapped(
    diagram: Diagram, names: Mapping[str, str] | None = None, letters: Mapping[str, str] | None = None
) -> str:
    """The diagram at each width at which it differs. With `names` for its keys, it can be pointed at."""
    sizes: dict[Scene, list[str]] = {}
    for size, width in _WIDTHS.items():
        sizes.setdefault(diagram_scene(diagram, _METRICS, width, wiring=names is not None), []).append(size)
    figures = ""
    for scene, classes in sizes.items():
        lettered = replace(scene, items=(*scene.items, *_letters(scene, letters or {})))
        figures += f'<div class="{" ".join(classes)}">{scene_svg(lettered, diagram.text, names=names)}</div>'
    return figures


def _letters(scene: Scene, letters: Mapping[str, str]) -> Iterator[Label]:
    """A letter on the level part of each cup, and at the foot of each open wire."""
    m = _METRICS
    for line in scene.items:
        if isinstance(line, Line) and (text := letters.get(line.key)):
            foot = max(y for _, y in line.points)
            for (left, top), (right, bottom) in pairwise(line.points):
                if top == bottom == foot:
                    yield m.centred((left + right) / 2, foot - 0.5, text, "letter", "accent", line.key)
                elif line.tone == "accent" and bottom - top > m.stem - m.clearance + 1:
                    yield m.label(left + 2, foot - 3, text, "letter", "accent", line.key)


def with_arcs(diagram: Diagram) -> str:
    return scene_svg(diagram_scene(diagram, POINTS, _WIDTHS["medium"], arcs=True), "The dependency arcs")


def key() -> str:
    def sign(item: Item) -> str:
        return scene_svg(Scene((item,), 16, 6))

    cup, cap = (((2, 3 + side), (2, 3 - side), (14, 3 - side), (14, 3 + side)) for side in (-3, 3))
    rows = [
        (sign(Line(cup, 6)), "a cup: an index that two words share"),
        (sign(Line(((8, -1), (8, 7)), tone="accent")), "an open wire: the sentence's type"),
        (sign(Line(cap, 6)), "a cap: the word passes a wire on"),
        *(
            (sign(Mark(8, 3, shape, "accent" if shape == "square" else "ink")), text)
            for shape, text in _SIGNS.items()
        ),
        ("<i>n<sup>l</sup> n<sup>r</sup></i>", "the word wants an <i>n</i> on its right; on its left"),
        ("1 … 1", "at a row's edge: the cup goes on in another row"),
        ('<var class="lit">a</var>', "what you chose or point at"),
        ('<var class="now">a</var>', "what this step contracts"),
        ('<var class="done">a</var>', "contracted in an earlier step"),
        ('<var class="absorbed">word</var>', "part of this step's result"),
        ("<code>a, ab → b</code>", "multiply, and sum over the letters that are not in the result"),
        ("<code>δ[ac]</code>", "the identity: 1 where its indices agree, and 0 elsewhere"),
        ("<code>c as a</code>", "an identity makes the two indices one"),
    ]
    listed = "".join(f"<div><dt>{mark}</dt><dd>{text}</dd></div>" for mark, text in rows)
    return f'<details class="key" open><summary>Key</summary><dl>{listed}</dl></details>'
