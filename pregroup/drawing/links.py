"""Cups and arcs within one row of a diagram. Both are links, which bend away from the words by levels."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pregroup.drawing.metrics import Metrics
from pregroup.drawing.nesting import levels
from pregroup.drawing.scene import Item, Line, Mark, Tone


class End(NamedTuple):
    word: int
    x: float


class Link(NamedTuple):
    """`tag` names both halves of a link that is cut between rows.

    `arrow` is an arc's dependent, and `crossings` are the feet of the arcs that cross it.
    """

    left: End
    right: End
    radius: float
    key: str = ""
    text: str = ""
    arrow: End | None = None
    crossings: tuple[End, ...] = ()
    tag: str = ""
    tone: Tone = "faint"


class Row(NamedTuple):
    """A row's words, and the edges to which its cut links run."""

    words: range
    start: float
    end: float

    def span(self, link: Link) -> tuple[float, float]:
        left, right = link.left, link.right
        return (
            left.x if left.word in self.words else self.start,
            right.x if right.word in self.words else self.end,
        )


def cup_items(cups: Sequence[Link], row: Row, base: float, m: Metrics) -> tuple[list[Item], float]:
    """Cups that hang from `base`, and the depth of the lowest."""
    depths = [base + m.clearance / 3 + level * m.cup_step for level in levels([*map(row.span, cups)])]
    items = [item for cup, y in zip(cups, depths, strict=True) for item in _bend(cup, row, base, y, m)]
    return items, max(depths, default=base)


def arc_items(arcs: Sequence[Link], row: Row, m: Metrics) -> tuple[list[Item], float]:
    """Arcs that stand on y = 0, and the height of the highest."""
    heights = [-m.snap(m.space / 2) - level * m.arc_step for level in levels([*map(row.span, arcs)])]
    items: list[Item] = []
    for arc, y in zip(arcs, heights, strict=True):
        items += _bend(arc, row, 0, y, m)
        if arc.arrow and arc.arrow.word in row.words:
            items.append(arrow(arc.arrow.x, m))
            left, right = row.span(arc)
            posts = [left, *(foot.x for foot in arc.crossings if foot.word in row.words), right]
            widest = max(pairwise(posts), key=lambda gap: gap[1] - gap[0])
            items.append(m.centred(sum(widest) / 2, y - m.arc_label_rise, arc.text, "note", "faint"))
    return items, min(heights, default=0)


def arrow(x: float, m: Metrics) -> Mark:
    """An arrowhead whose tip touches y = 0."""
    return Mark(x, -m.snap(m.space * 0.9), "arrow", "faint")


def _bend(link: Link, row: Row, base: float, y: float, m: Metrics) -> Iterator[Item]:
    left, right = row.span(link)
    points = [(left, base), (left, y), (right, y), (right, base)]
    if link.left.word not in row.words:
        points = points[1:]
        yield m.label(left - m.width(link.tag, "note") - m.space / 2, y, link.tag, "note", "faint", link.key)
    elif link.right.word not in row.words:
        points = points[:-1]
        yield m.label(right + m.space / 2, y, link.tag, "note", "faint", link.key)
    yield Line(tuple(points), link.radius, link.tone, link.key)
