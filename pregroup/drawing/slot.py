"""The room that one word takes in a diagram."""

from __future__ import annotations

from collections.abc import Sequence

from pregroup.drawing.dependencies import Arc
from pregroup.drawing.inside import Inside
from pregroup.drawing.metrics import Metrics
from pregroup.grammar.reduction.diagram import Word
from pregroup.io.textfiles import printable


class Slot:
    """A word's box, and the places of its wires and its arcs' feet, measured from the box's left side.

    `lines` is its text, which a terminal folds at `room`. The layout sets `left`.
    """

    def __init__(
        self, word: Word, first_wire: int, arcs: Sequence[Arc], wiring: bool, m: Metrics, room: float
    ) -> None:
        self.word, self.first_wire, self.left = word, first_wire, 0.0
        self.lines = m.fold(printable(word.text), room - 2 * m.padding)
        self.inside = Inside(word, wiring)
        factors = [word.type[port] if port < len(word.type) else None for port in self.inside.columns]
        widths = [max(m.port, m.type_width(factor) if factor else 0) for factor in factors]
        below = sum(widths) + m.port_gap * (len(widths) - 1)
        pitch = m.snap(m.port + m.port_gap / 2)
        above = pitch * (len(arcs) - 1)
        texts = [m.width(line, "word") for line in self.lines]
        texts += [m.width(arc.relation, "note") for arc in arcs if arc.head == arc.dependent]
        # A word whose wiring is shown needs a box's room. A triangle is narrower where its text stands.
        self.is_triangle = m.style.words == "triangle" and not self.inside.nodes
        if self.is_triangle:
            texts.append(texts[0] / (1 - 2 * m.clearance / m.triangle_height))
        self.width = m.snap(max(below, above, *texts) + 2 * m.padding)

        self.foot_x = {
            arc: m.snap((self.width - above) / 2 + pitch * place) for place, arc in enumerate(arcs)
        }
        self.label_x: dict[int, float] = {}
        self.wire_x: dict[int, float] = {}
        x = m.snap((self.width - below) / 2)
        for port, factor, width in zip(self.inside.columns, factors, widths, strict=True):
            self.wire_x[port] = x + width / 2
            if factor:
                # A wire runs through its atom, and the adjoints hang to the right.
                self.label_x[port] = m.snap(x + (width - m.type_width(factor)) / 2)
                self.wire_x[port] = self.label_x[port] + m.width(factor.atom, "atom") / 2
            x += width + m.port_gap

    @property
    def right(self) -> float:
        return self.left + self.width
