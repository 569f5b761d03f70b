"""Scenes as SVG for the page, which may hold thousands of them.

An outline is written relative to its start, so that equal shapes are worked out once and compress well.
"""

from __future__ import annotations

from functools import lru_cache
from html import escape

from pregroup.drawing.fonts import FACES
from pregroup.drawing.markup import FONTS, escaped
from pregroup.drawing.scene import Box, Face, Label, Line, Mark, Point, Scene
from pregroup.drawing.shapes import MARGIN, STROKE, colour, number, shapes_of

_INK = colour("ink")
#: What every figure of the page inherits.
STYLE = f"""svg {{ fill: none; stroke: {_INK}; stroke-width: {STROKE}; stroke-linejoin: round; }}
svg g {{ fill: {_INK}; stroke: none; font-family: {FONTS["serif"]}; font-size: 10px; text-anchor: middle; }}
"""


def inline_svg(scene: Scene, title: str = "", has_keys: bool = False) -> str:
    """`--width` is the figure's own width, which the style sheet scales to the window."""
    width, height = number(scene.width + 2 * MARGIN), number(scene.height + 2 * MARGIN)
    paths, texts = [], []
    for item in scene.items:
        key = f' data-key="{item.key}"' if has_keys and item.key else ""
        if isinstance(item, Label):
            look, baseline = _look(item.face, item.tone, item.width)
            place = f'x="{item.x + item.width / 2:.1f}" y="{item.y + baseline:.1f}"'
            texts.append(f"<text {place}{key}{look}>{escape(item.text, quote=False)}</text>")
            continue
        (x, y), at_origin = _from_origin(item)
        for (across, down), outline in _outlines(*at_origin):
            paths.append(f'<path{key} d="M{number(x + across)},{number(y + down)}{outline}/>')
    return (
        f'<svg viewBox="{-MARGIN} {-MARGIN} {width} {height}" style="--width:{width}pt" '
        f'role="{"group" if has_keys else "img"}" aria-label="{escaped(title)}">'
        f"{''.join(paths)}<g>{''.join(texts)}</g></svg>"
    )


@lru_cache(4_096)
def _look(face: Face, tone: str, width: float) -> tuple[str, float]:
    size, italic, baseline = FACES[face]
    look = f' font-size="{size}"' * (size != 10) + ' font-style="italic"' * italic
    look += ' class="letter"' * (face == "letter") + f' fill="{colour(tone)}"' * (tone != "ink")
    # Text is held to its measured width in whatever font the reader has.
    if width:
        look += f' textLength="{number(width - 0.5 * italic)}" lengthAdjust="spacingAndGlyphs"'
    return look, baseline


def _from_origin(item: Box | Line | Mark) -> tuple[Point, tuple]:
    """Where an item starts, and the class and fields of its like at (0, 0)."""
    if isinstance(item, Line):
        left, top = item.points[0]
        points = tuple([(round(x - left, 2), round(y - top, 2)) for x, y in item.points])
        return (left, top), (Line, points, item.radius, item.tone)
    if isinstance(item, Box):
        return (item.x, item.y), (Box, 0, 0, item.width, item.height, item.fill, "", item.is_triangle)
    return (item.x, item.y), (Mark, 0, 0, item.shape, item.tone, "", item.width)


@lru_cache(8_192)
def _outlines(kind: type, *fields: object) -> list[tuple[Point, str]]:
    """Each shape's start, and the rest of its outline with its paint."""
    found = []
    for shape in shapes_of(kind(*fields)):
        text, (left, top) = "", shape.start
        for points in shape.segments:
            if points != ((left, top),):
                steps = (f"{number(x - left)},{number(y - top)}" for x, y in points)
                text += ("c" if points[1:] else "l") + " ".join(steps)
                left, top = points[-1]
        text += f'z" fill="{colour(shape.fill)}"' if shape.fill else '"'
        found.append((shape.start, text + f' stroke="{colour(shape.stroke)}"' * (shape.stroke != "ink")))
    return found
