"""The outline of every item but a label, so that SVG, TikZ and matplotlib draw the same curves."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pregroup.drawing.scene import Box, Line, Mark, Point

MARGIN = 4
STROKE = 0.7
COLOURS = {
    "ink": "#1b1f27",
    "faint": "#5b6472",
    "accent": "#1f5fa8",
    "alert": "#c62828",
    "tint": "#eef2f8",
    "paper": "#ffffff",
    "bar": "#9db9dc",
}
# How far along its tangent a Bézier curve's control point lies, for a quarter of a circle.
_KAPPA = 0.5523


class Shape(NamedTuple):
    """From `start`, each segment is one point for a straight line or three for a cubic curve.

    `stroke` and `fill` name COLOURS, are colours themselves, or are empty. A shape with a fill is closed.
    """

    start: Point
    segments: tuple[tuple[Point, ...], ...]
    stroke: str
    fill: str = ""


def colour(tone: str) -> str:
    return COLOURS.get(tone, tone or "none")


def shapes_of(item: Box | Line | Mark) -> list[Shape]:
    if isinstance(item, Line):
        return [_rounded(item.points, item.radius, item.tone)]
    if isinstance(item, Box) and item.is_triangle:
        base = item.y + item.height
        corners = (item.x, base), (item.x + item.width / 2, item.y), (item.x + item.width, base)
        return [_rounded(corners, 0, "ink", item.fill)]
    if isinstance(item, Box):
        bar = item.fill == "bar"
        return [
            _oblong(
                item.x, item.y, item.width, item.height, 0 if bar else 2.5, "" if bar else "ink", item.fill
            )
        ]
    x, y, tone = item.x, item.y, item.tone
    match item.shape:
        case "dot":
            return [_oblong(x - 2, y - 2, 4 + item.width, 4, 2, tone, tone)]
        case "ring":
            return [_oblong(x - 2, y - 2, 4, 4, 2, tone, "paper")]
        case "square":
            return [_oblong(x - 2.6, y - 2.6, 5.2 + item.width, 5.2, 0, tone, tone)]
        case "diamond":
            return [_rounded(((x, y - 3), (x + 3, y), (x, y + 3), (x - 3, y)), 0, tone, "paper")]
        case "cross":
            return [_rounded(((x - 2.5, y - side), (x + 2.5, y + side)), 0, tone) for side in (-2.5, 2.5)]
        case "arrow":
            return [_rounded(((x, y + 2.4), (x - 1.7, y - 1.8), (x + 1.7, y - 1.8)), 0, "", tone)]
    hook = (x - 1.9, y - 0.8), (x + 1.9, y - 0.8), (x + 1.9, y + 1.4)
    vee = (x - 1.7, y - 1.7), (x, y + 1.7), (x + 1.7, y - 1.7)
    sign = _rounded(vee if item.shape == "or" else hook, 0, tone)
    return [_oblong(x - 3.5, y - 3.5, 7 + item.width, 7, 1, tone, "paper"), sign]


def _oblong(x: float, y: float, width: float, height: float, radius: float, stroke: str, fill: str) -> Shape:
    start = (x + width / 2, y)
    corners = (x + width, y), (x + width, y + height), (x, y + height), (x, y)
    return _rounded((start, *corners, start), radius, stroke, fill)


def _rounded(points: tuple[Point, ...], radius: float, stroke: str, fill: str = "") -> Shape:
    # A corner may take all of an end's side, but only half of a side that it shares with another corner.
    rooms = [math.dist(a, b) for a, b in pairwise(points)]
    rooms[1:-1] = [room / 2 for room in rooms[1:-1]]
    segments: list[tuple[Point, ...]] = []
    for number, corner in enumerate(points[1:-1]):
        before, after = points[number], points[number + 2]
        back, on = min(radius, rooms[number]), min(radius, rooms[number + 1])
        # A corner may be a little oval, which keeps a shallow cup from looking like a bracket.
        back, on = min(back, 1.6 * on), min(on, 1.6 * back)
        segments.append((_towards(corner, before, back),))
        if back:
            controls = (
                _towards(corner, before, back * (1 - _KAPPA)),
                _towards(corner, after, on * (1 - _KAPPA)),
            )
            segments.append((*controls, _towards(corner, after, on)))
    return Shape(points[0], (*segments, (points[-1],)), stroke, fill)


def _towards(start: Point, target: Point, distance: float) -> Point:
    share = distance / math.dist(start, target) if distance else 0
    return start[0] + (target[0] - start[0]) * share, start[1] + (target[1] - start[1]) * share


@lru_cache(20_000)
def number(value: float) -> str:
    """A coordinate, to a hundredth of a point."""
    return f"{value:z.2f}".rstrip("0").rstrip(".")
