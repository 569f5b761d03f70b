"""Scenes as SVG, whose text stays text: it can be searched, copied and edited."""

from __future__ import annotations

from html import escape

from pregroup.drawing.fonts import FAMILY, STYLES
from pregroup.drawing.scene import Label, Line, Scene
from pregroup.drawing.shapes import COLOURS, MARGIN, STROKE, Shape, number, shapes_of
from pregroup.io.textfiles import printable

_FONTS = f"'Times New Roman', Times, 'Liberation Serif', 'Nimbus Roman', {FAMILY}, serif"


def scene_svg(scene: Scene, title: str = "", interactive: bool = False) -> str:
    """An SVG element that uses no ids or style sheet, so any number can share a page.

    If it is `interactive`, items carry their keys, and lines are easier to point at.
    """
    width, height = number(scene.width + 2 * MARGIN), number(scene.height + 2 * MARGIN)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="{-MARGIN} {-MARGIN} {width} {height}" role="img" aria-label="{escape(printable(title))}" '
        f'font-family="{_FONTS}" stroke-width="{STROKE}" stroke-linejoin="round">',
        # The backdrop keeps a figure readable on a dark page.
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="{width}" height="{height}" rx="3" fill="#ffffff"/>',
    ]
    for item in scene.items:
        key = f' data-key="{item.key}"' if interactive and item.key else ""
        if isinstance(item, Label):
            parts.append(_text(item, key))
            continue
        for shape in shapes_of(item):
            outline = _outline(shape)
            paint = f'fill="{COLOURS.get(shape.fill, "none")}" stroke="{COLOURS.get(shape.stroke, "none")}"'
            parts.append(f'<path d="{outline}" {paint}{key}/>')
            if key and isinstance(item, Line):
                parts.append(f'<path class="reach" d="{outline}"{key}/>')
    return "\n".join([*parts, "</svg>\n"])


def _text(label: Label, key: str) -> str:
    size, italic, baseline = STYLES[label.face]
    # textLength holds the text to its measured width in whatever font the reader has.
    fit = f' textLength="{number(label.width - 0.5 * italic)}" lengthAdjust="spacingAndGlyphs"'
    slant = ' font-style="italic"' * italic
    x, y = number(label.x + label.width / 2), number(label.y + baseline)
    return (
        f'<text x="{x}" y="{y}" text-anchor="middle" '
        f'font-size="{size}"{slant} fill="{COLOURS[label.tone]}"{fit if label.width else ""}{key}>'
        f"{escape(label.text, quote=False)}</text>"
    )


def _outline(shape: Shape) -> str:
    moves = [
        ("M", (shape.start,)),
        *(("L" if len(points) == 1 else "C", points) for points in shape.segments),
    ]
    text = "".join(move + " ".join(f"{number(x)},{number(y)}" for x, y in points) for move, points in moves)
    return text + "Z" * bool(shape.fill)
