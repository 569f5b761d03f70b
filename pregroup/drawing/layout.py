"""The layout of a diagram: word boxes, their types, cups below and dependency arcs above.

Words are placed on one long line, which is then cut into rows. A cup or an arc that is cut runs to the
edge of its row, where both halves carry the same tag.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import count, product
from string import ascii_lowercase
from typing import NamedTuple

from pregroup.drawing.dependencies import Arc, arcs_of, feet
from pregroup.drawing.inside import Inside
from pregroup.drawing.metrics import Metrics
from pregroup.drawing.nesting import levels, rows
from pregroup.drawing.scene import Box, Item, Line, Mark, Scene, Tone, arranged, moved
from pregroup.grammar.diagram import Diagram, Word


def diagram_scene(
    diagram: Diagram, metrics: Metrics, width: float = math.inf, arcs: bool = False, wiring: bool = False
) -> Scene:
    """Lay a diagram out in rows of at most `width`. A wire in no cup and not open is marked as left over."""
    if not diagram.words:
        label = metrics.label(0, metrics.clearance, "(no words)", "word", "faint")
        return Scene((label,), label.width, 2 * metrics.clearance)
    return _Layout(diagram, metrics, arcs, wiring).scene(width)


class _End(NamedTuple):
    word: int
    x: float


class _Link(NamedTuple):
    """A cup or an arc. `arrow` is the end at an arc's dependent."""

    left: _End
    right: _End
    key: str
    text: str = ""
    arrow: _End | None = None


class _Slot:
    """A word's box, and the places of its wires and arcs, measured from the box's left side."""

    def __init__(self, word: Word, first_wire: int, touching: list[Arc], m: Metrics, wiring: bool) -> None:
        self.word, self.first_wire, self.left = word, first_wire, 0.0
        self.inside = Inside(word, wiring)
        rooms = [
            max(m.port, m.type_width(word.type[port]) if port < len(word.type) else 0)
            for port in self.inside.columns
        ]
        below = sum(rooms) + m.port_gap * (len(rooms) - 1)
        above = (m.port + m.port_gap / 2) * len(touching)
        root = max(
            (m.width(arc.relation, "note") for arc in touching if arc.head == arc.dependent), default=0
        )
        self.width = m.snap(max(m.width(word.text, "word"), below, above, root) + 2 * m.padding)
        self.label_x: dict[int, float] = {}
        self.wire_x: dict[int, float] = {}
        x = m.snap((self.width - below) / 2)
        for port, room in zip(self.inside.columns, rooms, strict=True):
            factor = word.type[port] if port < len(word.type) else None
            self.label_x[port] = m.snap(x + (room - m.type_width(factor)) / 2) if factor else x
            self.wire_x[port] = self.label_x[port] + (m.width(factor.atom, "atom") if factor else room) / 2
            x += room + m.port_gap
        pitch = m.snap(m.port + m.port_gap / 2) if above + len(touching) < self.width else m.port
        start = (self.width - pitch * (len(touching) - 1)) / 2
        self.foot_x = {arc: m.snap(start + pitch * number) for number, arc in enumerate(touching)}

    @property
    def right(self) -> float:
        return self.left + self.width


class _Layout:
    def __init__(self, diagram: Diagram, metrics: Metrics, arcs: bool, wiring: bool) -> None:
        self.metrics, self.open = metrics, set(diagram.open)
        self.partner = {here: there for cup in diagram.cups for here, there in (cup, cup[::-1])}
        dependencies = arcs_of(diagram) if arcs else []
        self.slots: list[_Slot] = []
        wires: list[_End] = []
        for word, touching in zip(diagram.words, feet(dependencies, len(diagram.words)), strict=True):
            slot = self._placed(_Slot(word, len(wires), touching, metrics, wiring))
            wires += (_End(len(self.slots), slot.left + slot.wire_x[port]) for port in range(len(word.type)))
            self.slots.append(slot)
        self.cups = [_Link(wires[i], wires[j], f"wire-{i}") for i, j in sorted(diagram.cups)]
        self.arcs = sorted(self._arc_link(arc) for arc in dependencies if arc.head != arc.dependent)
        self.tags: dict[_Link, str] = {}

    def _placed(self, slot: _Slot) -> _Slot:
        """Put a word after the others, far enough along for the labels of the arcs that reach back."""
        m, number = self.metrics, len(self.slots)
        slot.left = self.slots[-1].right + m.word_gap if self.slots else 0
        for arc, x in slot.foot_x.items():
            if (other := min(arc.head, arc.dependent)) < number:
                start = self.slots[other].left + self.slots[other].foot_x[arc]
                slot.left = max(slot.left, m.snap(start + self._label_room(arc.relation) - x))
        return slot

    def _label_room(self, text: str) -> float:
        return self.metrics.width(text, "note") + 2 * self.metrics.padding if text else 0

    def _arc_link(self, arc: Arc) -> _Link:
        head, dependent = (_End(n, self.slots[n].left + self.slots[n].foot_x[arc]) for n in arc[:2])
        return _Link(min(head, dependent), max(head, dependent), "", arc.relation, dependent)

    def scene(self, width: float) -> Scene:
        m = self.metrics
        extents = [(slot.left, slot.right) for slot in self.slots]
        if extents[-1][1] <= width:
            return self._row(range(len(self.slots)), 0)
        # No more links can be cut than there are, which bounds the tags' width before they are chosen.
        margin = m.width("0" * len(str(max(len(self.cups), len(self.arcs)))), "note") + m.space
        # An arc's label may need more room than there is between its word and the edge.
        overhang = [0.0] * len(extents)
        for link in self.arcs:
            assert link.arrow
            slot, room = self.slots[link.arrow.word], self._label_room(link.text)
            inside = slot.right - link.left.x if link.arrow == link.left else link.right.x - slot.left
            overhang[link.arrow.word] = max(0, room - inside)
        spans = [(link.left.word, link.right.word) for link in self.cups]
        broken = rows(extents, spans, width - 2 * (margin + m.word_gap + max(overhang)))
        row_of = [number for number, row in enumerate(broken) for _ in row]
        for links, names in ((self.cups, map(str, count(1))), (self.arcs, _letters())):
            cut = [link for link in links if row_of[link.left.word] != row_of[link.right.word]]
            self.tags.update(zip(cut, names, strict=False))
        return arranged((self._row(row, margin + m.word_gap) for row in broken), m.row_gap)

    def _row(self, row: range, margin: float) -> Scene:
        """One row, drawn where it lies on the long line with its boxes' tops at y = 0, then moved."""
        m, slots = self.metrics, self.slots[row.start : row.stop]
        cups, arcs = (
            [link for link in links if link.left.word in row or link.right.word in row]
            for links in (self.cups, self.arcs)
        )
        start, end = slots[0].left - m.word_gap, slots[-1].right + m.word_gap
        for link in arcs:
            if link.arrow == link.right and link.left.word not in row:
                start = min(start, link.right.x - self._label_room(link.text))
            if link.arrow == link.left and link.right.word not in row:
                end = max(end, link.left.x + self._label_room(link.text))
        edges = m.snap(start), m.snap(end)
        inner = max(slot.inside.height for slot in slots)
        floor = m.box_height + inner * m.node_step
        base = floor + m.stem + m.clearance
        below, depth = self._links(cups, row, edges, base, m.cup_step)
        above, rise = self._links(arcs, row, edges, -m.snap(m.stem / 2), -m.arc_step)
        items = [*below, *above]
        bottom, top = (
            max(base, depth + m.clearance / 2),
            min(0, rise - m.arc_label_rise - m.clearance * 2 / 3),
        )
        for slot in slots:
            items += self._word(slot, floor)
            for item in self._loose_ends(slot, base, max(base, depth)):
                items.append(item)
                bottom = max(
                    bottom, item.points[-1][1] if isinstance(item, Line) else item.y + m.clearance / 2
                )
        roots = [(slot, arc) for slot in slots for arc in slot.foot_x if arc.head == arc.dependent]
        for slot, arc in roots:
            y = min(rise, -m.snap(m.stem / 2)) - m.arc_step - m.arc_label_rise
            items += self._root(slot, arc, y)
            top = y - m.clearance
        texts = [(item.x, item.x + item.width) for item in items if not isinstance(item, Line | Mark)]
        left = min(slots[0].left - margin, *(x for x, _ in texts))
        return Scene(tuple(moved(items, -left, -top)), max(x for _, x in texts) - left, bottom - top)

    def _word(self, slot: _Slot, floor: float) -> Iterator[Item]:
        m, word = self.metrics, slot.word
        key = f"word-{self.slots.index(slot)}"
        yield Box(slot.left, 0, slot.width, floor, "paper" if slot.inside.nodes else "tint", key)
        y = m.box_height / 2 if slot.inside.nodes else floor / 2
        yield m.centred(slot.left + slot.width / 2, y, word.text, "word", key=key)
        places = {port: slot.left + x for port, x in slot.wire_x.items()}
        yield from slot.inside.items(places, floor, m.node_step)
        for port, factor in enumerate(word.type):
            wire = slot.first_wire + port
            key, tone = f"wire-{min(wire, self.partner.get(wire, wire))}", self._tone(wire)
            stem = (places[port], floor), (places[port], floor + m.stem - m.clearance)
            yield Line(stem, tone=tone, key=key)
            yield from m.type_labels(slot.left + slot.label_x[port], floor + m.stem, factor, tone, key)

    def _tone(self, wire: int) -> Tone:
        return "ink" if wire in self.partner else "accent" if wire in self.open else "alert"

    def _loose_ends(self, slot: _Slot, base: float, depth: float) -> Iterator[Item]:
        """An open wire runs past the deepest cup. One that is left over stops short, at a cross."""
        m = self.metrics
        for port in range(len(slot.word.type)):
            wire, x = slot.first_wire + port, slot.left + slot.wire_x[port]
            if wire in self.open:
                end = max(depth, base + m.cup_step) + m.snap(m.stem * 0.8)
                yield Line(((x, base), (x, end)), tone="accent", key=f"wire-{wire}")
            elif wire not in self.partner:
                yield Mark(x, base + m.snap(m.cup_step / 2), "cross", "alert", f"wire-{wire}")

    def _root(self, slot: _Slot, arc: Arc, y: float) -> Iterator[Item]:
        m, x = self.metrics, slot.left + slot.foot_x[arc]
        yield from self._arrow(x)
        yield Line(((x, y + m.clearance * 2 / 3), (x, -m.snap(m.stem / 2))), tone="faint")
        yield m.centred(x, y, arc.relation, "note", "faint")

    def _arrow(self, x: float) -> Iterator[Item]:
        m = self.metrics
        yield Line(((x, -m.snap(m.stem / 2)), (x, -m.snap(m.space * 0.9))), tone="faint")
        yield Mark(x, -m.snap(m.space * 0.9), "arrow", "faint")

    def _links(
        self, links: list[_Link], row: range, edges: tuple[float, float], base: float, step: float
    ) -> tuple[list[Item], float]:
        """The parts of `links` that lie in a row, leaving `base` by levels of `step`; and how far they go."""
        m = self.metrics
        spans = [
            (link.left.x if link.left.word in row else edges[0], link.right.x if link.right.word in row else edges[1])
            for link in links
        ]  # fmt: skip
        items: list[Item] = []
        furthest = base if step > 0 else m.line
        tone: Tone = "ink" if step > 0 else "faint"
        placed = sorted(zip(levels(spans), spans, links, strict=True))
        for level, (left, right), link in placed:
            y = base + level * step + (m.clearance / 3 if step > 0 else 0)
            points = [(left, base), (left, y), (right, y), (right, base)]
            if link.left.word not in row:
                tag = self.tags[link]
                items.append(
                    m.label(left - m.width(tag, "note") - m.space / 3, y, tag, "note", "faint", link.key)
                )
                points = points[1:]
            elif link.right.word not in row:
                items.append(
                    m.label(right + max(m.space * 2 / 3, 1), y, self.tags[link], "note", "faint", link.key)
                )
                points = points[:-1]
            items.append(Line(tuple(points), m.cup_step * (2.2 if step > 0 else 0.8), tone, link.key))
            for end in (end for end in (link.left, link.right) if link.arrow and end.word in row):
                if end == link.arrow:
                    items += self._arrow(end.x)
                    items.append(m.centred((left + right) / 2, y - m.arc_label_rise, link.text, "note", tone))
                else:
                    items.append(Line(((end.x, base), (end.x, 0)), tone=tone))
            furthest = y
        return items, furthest


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_lowercase, repeat=length))
