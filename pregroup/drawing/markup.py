"""Scenes as SVG, whose text stays text: it can be searched, copied and edited."""

from __future__ import annotations

from html import escape

from pregroup.drawing.fonts import FACES, FAMILY
from pregroup.drawing.scene import Label, Scene
from pregroup.drawing.shapes import MARGIN, STROKE, Shape, colour, number, shapes_of
from pregroup.drawing.style import PLAIN, Style
from pregroup.io.textfiles import printable

FONTS = {
    "serif": f"'Times New Roman', Times, 'Liberation Serif', 'Nimbus Roman', {FAMILY}, serif",
    "sans": "'DejaVu Sans', Verdana, sans-serif",
    "mono": "'DejaVu Sans Mono', Menlo, Consolas, monospace",
}


def escaped(text: str) -> str:
    return escape(printable(text))


def scene_svg(scene: Scene, title: str = "", style: Style = PLAIN) -> str:
    """An SVG element that uses no ids or style sheet, so any number can share a page."""
    size = scene.width + 2 * MARGIN, scene.height + 2 * MARGIN
    width, height = map(number, size)
    across, down = (number(length * style.scale) for length in size)
    fonts = FONTS.get(style.font) or escaped(f"'{style.font}', serif")
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}pt" height="{down}pt" '
        f'viewBox="{-MARGIN} {-MARGIN} {width} {height}" role="img" '
        f'aria-label="{escaped(title)}" font-family="{fonts}" '
        f'stroke-width="{STROKE}" stroke-linejoin="round">',
        # The backdrop keeps a figure readable on a dark page.
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="{width}" height="{height}" rx="3" fill="#ffffff"/>',
    ]
    for item in scene.items:
        if isinstance(item, Label):
            parts.append(_text(item))
            continue
        for shape in shapes_of(item):
            paint = f'fill="{colour(shape.fill)}" stroke="{colour(shape.stroke)}"'
            parts.append(f'<path d="{_outline(shape)}" {paint}/>')
    return "\n".join([*parts, "</svg>\n"])


def _text(label: Label) -> str:
    size, italic, baseline = FACES[label.face]
    # textLength holds the text to its measured width in whatever font the reader has.
    fit = f' textLength="{number(label.width - 0.5 * italic)}" lengthAdjust="spacingAndGlyphs"'
    look = ' font-style="italic"' * italic
    x, y = number(label.x + label.width / 2), number(label.y + baseline)
    return (
        f'<text x="{x}" y="{y}" text-anchor="middle" '
        f'font-size="{size}"{look} fill="{colour(label.tone)}"{fit if label.width else ""}>'
        f"{escape(label.text, quote=False)}</text>"
    )


def _outline(shape: Shape) -> str:
    x, y = at = shape.start
    text = f"M{number(x)},{number(y)}"
    for points in shape.segments:
        if points != (at,):
            text += ("C" if points[1:] else "L") + " ".join([f"{number(x)},{number(y)}" for x, y in points])
            at = points[-1]
    return text + "Z" * bool(shape.fill)
