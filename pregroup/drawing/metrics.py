"""The measures that a layout works in: a terminal's cells, or points."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rich.cells import cell_len, chop_cells

from pregroup.drawing.scene import Box, Face, Item, Label, Line, Point, Tone
from pregroup.drawing.style import PLAIN, Style
from pregroup.grammar.reduction.types import SimpleType
from pregroup.io.textfiles import printable


@dataclass(frozen=True)
class Metrics:
    """How wide text is, and how much room goes round it. The defaults are points, for 10-point words."""

    measure: Callable[[str, Face], float]
    snap: Callable[[float], float] = float
    fold: Callable[[str, float], list[str]] = lambda text, room: [text]  # a word, into lines
    line: float = 14  # from one line of text to the next
    clearance: float = 6  # from the middle of a line of text to a wire that meets it
    space: float = 3  # between pieces of text
    box_height: float = 18
    padding: float = 5  # from a box's side to its text
    word_gap: float = 7
    port_gap: float = 4  # between the labels of a word's wires
    port: float = 6  # the least room for a wire
    stem: float = 11  # from a box to the middle of its types
    cup_step: float = 7.5
    arc_step: float = 12
    arc_label_rise: float = 5.5
    node_step: float = 8
    row_gap: float = 12
    triangle_height: float = 30
    style: Style = PLAIN

    def tone(self, atom: str, plain: Tone = "ink") -> Tone:
        """An atom's own colour, if it has one. A wire that is left over stays red."""
        return plain if plain == "alert" else self.style.colours.get(atom, plain)

    def label(self, x: float, y: float, text: str, face: Face, tone: Tone = "ink", key: str = "") -> Label:
        """A label that starts at `x`. Control characters are spelled out."""
        shown = printable(text)
        return Label(self.snap(x), y, self.measure(shown, face), shown, face, tone, key)

    def centred(self, x: float, y: float, text: str, face: Face, tone: Tone = "ink", key: str = "") -> Label:
        return self.label(x - self.width(text, face) / 2, y, text, face, tone, key)

    def width(self, text: str, face: Face) -> float:
        return self.measure(printable(text), face)

    def bounds(self, items: Iterable[Item]) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of the items."""
        points: list[Point] = []
        for item in items:
            if isinstance(item, Line):
                points += item.points
            elif isinstance(item, Box):
                points += (item.x, item.y), (item.x + item.width, item.y + item.height)
            else:
                reach = self.clearance * 2 / 3
                points += (item.x, item.y - reach), (item.x + item.width, item.y + reach)
        xs, ys = zip(*points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def type_width(self, factor: SimpleType) -> float:
        return self.width(factor.atom, "atom") + self.width(factor.marks, "adjoint")

    def type_labels(
        self, x: float, y: float, factor: SimpleType, tone: Tone = "ink", key: str = ""
    ) -> list[Label]:
        """A simple type that starts at `x`: its atom, then any adjoints."""
        tone = self.tone(factor.atom, tone)
        atom = self.label(x, y, factor.atom, "atom", tone, key)
        if not factor.z:
            return [atom]
        return [atom, self.label(atom.x + atom.width, y, factor.marks, "adjoint", tone, key)]


CELLS = Metrics(
    measure=lambda text, face: cell_len(text),
    snap=lambda x: math.floor(x + 0.5),
    # A figure can grow to hold a long address, but a terminal would break every line of its row.
    fold=lambda text, room: [text] if cell_len(text) <= room else chop_cells(text, max(int(room), 2)),
    line=1,
    clearance=0,
    space=1,
    box_height=2,
    padding=1.5,
    word_gap=1,
    port_gap=1,
    port=1,
    stem=1,
    cup_step=1,
    arc_step=1,
    arc_label_rise=0,
    node_step=1,
    row_gap=2,
)
