"""The scene: what every layout produces and every format prints.

x grows to the right and y downwards. Lines run only across and down, so a scene can be printed in a
terminal's cells as well as in points. An item's `key` says what it stands for, such as "wire-3".
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

Point: TypeAlias = tuple[float, float]
Face: TypeAlias = Literal["word", "atom", "adjoint", "note", "sign", "letter"]
Sign: TypeAlias = Literal["dot", "ring", "square", "cross", "arrow", "not", "or", "diamond"]
# "ink", "faint", "accent" or "alert"; or an atom's own colour, as "#rrggbb".
Tone: TypeAlias = str


@dataclass(frozen=True, slots=True)
class Label:
    """Text in one face, from `x` to `x + width`, whose line is centred on `y`."""

    x: float
    y: float
    width: float
    text: str
    face: Face = "word"
    tone: Tone = "ink"
    key: str = ""


@dataclass(frozen=True, slots=True)
class Box:
    """A word's box, whose top left corner is (x, y), or a bar of a chart."""

    x: float
    y: float
    width: float
    height: float
    fill: Literal["tint", "paper", "bar"] = "tint"
    key: str = ""
    is_triangle: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    """A line through `points`, with its corners rounded by up to `radius`."""

    points: tuple[Point, ...]
    radius: float = 0
    tone: Tone = "ink"
    key: str = ""


@dataclass(frozen=True, slots=True)
class Mark:
    """A small sign centred on (x, y). A dot or a square may stretch by `width`, and an arrow points down."""

    x: float
    y: float
    shape: Sign
    tone: Tone = "ink"
    key: str = ""
    width: float = 0


Item: TypeAlias = Label | Box | Line | Mark


@dataclass(frozen=True)
class Scene:
    """Items that lie between (0, 0) and (width, height), in the order they are painted."""

    items: tuple[Item, ...] = ()
    width: float = 0
    height: float = 0


def moved(items: Iterable[Item], across: float, down: float) -> Iterator[Item]:
    for item in items:
        # Most items are lines and labels, and `replace` takes three times as long to make them.
        if isinstance(item, Line):
            points = tuple([(x + across, y + down) for x, y in item.points])
            yield Line(points, item.radius, item.tone, item.key)
        elif isinstance(item, Label):
            yield Label(item.x + across, item.y + down, item.width, item.text, item.face, item.tone, item.key)
        else:
            yield replace(item, x=item.x + across, y=item.y + down)


def arranged(scenes: Iterable[Scene], gap: float, width: float = 0) -> Scene:
    """Scenes side by side while they fit in `width`, and then one under another."""
    items: list[Item] = []
    x = y = right = bottom = 0.0
    for scene in scenes:
        if x and x + scene.width > width:
            x, y = 0, bottom + gap
        items += moved(scene.items, x, y) if x or y else scene.items
        right, bottom = max(right, x + scene.width), max(bottom, y + scene.height)
        x += scene.width + 2 * gap
    return Scene(tuple(items), right, bottom)
