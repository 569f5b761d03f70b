"""The page's figures: each diagram wrapped for three sizes of screen, and the key to its marks."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from pregroup.drawing.fonts import POINTS
from pregroup.drawing.layout import diagram_scene
from pregroup.drawing.page.svg import inline_svg
from pregroup.drawing.scene import Item, Label, Line, Mark, Scene, Sign
from pregroup.grammar import Diagram

# In points, for the classes that page.css shows at each width of window.
_WIDTHS = {"narrow": 265, "medium": 500, "wide": 860}
# The labels of arcs are small, so a telephone gets shorter rows, which it enlarges.
_ARC_WIDTHS = {"narrow": 210, "medium wide": 500}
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


def wrapped(diagram: Diagram, letters: Mapping[str, str]) -> str:
    """The diagram with its wiring, whose wires and words can be pointed at."""

    def lettered(width: int) -> Scene:
        scene = diagram_scene(diagram, _METRICS, width, wiring=True)
        return replace(scene, items=(*scene.items, *_letters(scene, letters)))

    return _at_each_width(lettered, _WIDTHS, diagram.text, has_keys=True)


def with_arcs(diagram: Diagram) -> str:
    def scene(width: int) -> Scene:
        return diagram_scene(diagram, POINTS, width, arcs=True)

    return _at_each_width(scene, _ARC_WIDTHS, "The dependency arcs", has_keys=False)


def _at_each_width(
    scene_at: Callable[[int], Scene], widths: Mapping[str, int], title: str, has_keys: bool
) -> str:
    """A figure for the widest window, and another only for each that it does not fit."""
    figures: list[tuple[Scene, list[str]]] = []
    for size, width in reversed([*widths.items()]):
        if not figures or figures[-1][0].width > width:
            figures.append((scene_at(width), []))
        figures[-1][1].append(size)
    return "".join(
        f'<div class="{" ".join(sizes)}">{inline_svg(scene, title, has_keys)}</div>'
        for scene, sizes in figures
    )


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


def key() -> str:
    def sign(item: Item) -> str:
        return inline_svg(Scene((item,), 16, 6))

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
        ("<mark>word</mark>", "in another reading: a word or a name that differs from the first"),
        (sign(Line(cup, 6, "#9b30b5")), "in another reading: a wire that differs"),
        ("<code>a, ab → b</code>", "multiply, and sum over the letters that are not in the result"),
        ("<code>δ[ac]</code>", "the identity: 1 where its indices agree, and 0 elsewhere"),
        ("<code>c as a</code>", "an identity makes the two indices one"),
    ]
    listed = "".join(f"<div><dt>{mark}</dt><dd>{text}</dd></div>" for mark, text in rows)
    return f'<details class="key" open><summary>Key</summary><dl>{listed}</dl></details>'
