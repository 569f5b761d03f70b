"""Scenes as Unicode text."""

from __future__ import annotations

import math
from collections import defaultdict
from itertools import pairwise

from pregroup.drawing.scene import Box, Label, Line, Mark, Point, Scene

_UP, _RIGHT, _DOWN, _LEFT = 1, 2, 4, 8
_JOINTS = " │─╰││╭├─╯─┴╮┤┬┼"
_MARKS = {
    "dot": "●",
    "ring": "○",
    "square": "■",
    "cross": "×",
    "arrow": "▼",
    "not": "¬",
    "or": "∨",
    "diamond": "◇",
}
_SUPERSCRIPTS = str.maketrans("lr", "ˡʳ")


def scene_text(scene: Scene) -> str:
    """Print a scene that was laid out in cells."""
    joints: dict[tuple[int, int], int] = defaultdict(int)
    over: dict[tuple[int, int], str] = {}
    for item in scene.items:
        if isinstance(item, Line):
            _trace(item.points, joints)
            continue
        x, y = math.floor(item.x), math.floor(item.y)
        if isinstance(item, Mark):
            over.update({(y, x + column): _MARKS[item.shape] for column in range(int(item.width) + 1)})
        elif isinstance(item, Label):
            # Its first cell holds all of a label, however its characters share the cells out.
            over.update({(y, x + column): "" for column in range(int(item.width))})
            text = item.text.translate(_SUPERSCRIPTS) if item.face == "adjoint" else item.text
            over[y, x] = text if item.width else f" {text}"
        elif item.fill == "bar":
            over.update({(y, x + column): "█" for column in range(round(item.width))})
        else:
            _frame(item, joints, over)
    lines: dict[int, dict[int, str]] = defaultdict(dict)
    for (y, x), text in ({cell: _JOINTS[joint] for cell, joint in joints.items()} | over).items():
        lines[y][x] = text
    return "\n".join(
        "".join(lines[y].get(x, " ") for x in range(max(lines[y], default=-1) + 1)).rstrip()
        for y in range(min(lines, default=0), max(lines, default=0) + 1)
    )


def _frame(box: Box, joints: dict[tuple[int, int], int], over: dict[tuple[int, int], str]) -> None:
    left, top, right, bottom = map(math.floor, (box.x, box.y, box.x + box.width, box.y + box.height))
    _trace(((left, top), (right, top), (right, bottom), (left, bottom), (left, top)), joints)
    over.update({(top, left): "┌", (top, right): "┐", (bottom, left): "└", (bottom, right): "┘"})


def _trace(points: tuple[Point, ...], joints: dict[tuple[int, int], int]) -> None:
    """Note, in each cell that a line passes, the sides by which it leaves."""
    for start, stop in pairwise((math.floor(x), math.floor(y)) for x, y in points):
        (x0, y0), (x1, y1) = sorted((start, stop))
        for x in range(x0, x1):
            joints[y0, x] |= _RIGHT
            joints[y0, x + 1] |= _LEFT
        for y in range(y0, y1):
            joints[y, x0] |= _DOWN
            joints[y + 1, x0] |= _UP
