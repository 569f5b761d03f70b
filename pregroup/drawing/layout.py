"""The layout of a diagram: word boxes, their types, cups below and dependency arcs above.

Words are placed on one long line, which is then cut into rows. A cup or an arc that is cut runs to the
edge of its row, where both halves carry the same tag.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, pairwise, product
from string import ascii_lowercase

from pregroup.drawing.dependencies import Arc, arcs_of, feet
from pregroup.drawing.links import End, Link, Row, arc_items, arrow, cup_items
from pregroup.drawing.metrics import Metrics
from pregroup.drawing.nesting import rows
from pregroup.drawing.scene import Box, Item, Line, Mark, Scene, Tone, arranged, moved
from pregroup.drawing.slot import Slot
from pregroup.grammar.reduction.diagram import Diagram


def diagram_scene(
    diagram: Diagram, metrics: Metrics, width: float = math.inf, arcs: bool = False, wiring: bool = False
) -> Scene:
    """Lay a diagram out in rows of at most `width`. A wire in no cup and not open is marked as left over."""
    if not diagram.words:
        label = metrics.label(0, metrics.clearance, "(no words)", "word", "faint")
        return Scene((label,), label.width, 2 * metrics.clearance)
    return _Layout(diagram, metrics, width, arcs, wiring).scene()


class _Layout:
    def __init__(self, diagram: Diagram, metrics: Metrics, width: float, arcs: bool, wiring: bool) -> None:
        self.metrics, self.width, self.open = metrics, width, set(diagram.open)
        self.factors = diagram.wires
        # No more links can be cut than there are wires, which bounds the tags' width before they are chosen.
        self.tag_room = metrics.space + metrics.width("0" * len(str(len(diagram.wires))), "note")
        room = width - 2 * (self.tag_room + metrics.word_gap)
        self.partner = {here: there for cup in diagram.cups for here, there in (cup, cup[::-1])}
        dependencies = arcs_of(diagram) if arcs else []
        self.slots: list[Slot] = []
        self.wires: list[End] = []
        for word, touching in zip(diagram.words, feet(dependencies, len(diagram.words)), strict=True):
            slot = self._placed(Slot(word, len(self.wires), touching, wiring, metrics, room))
            self.wires += (End(len(self.slots), slot.left + slot.wire_x[n]) for n in range(len(word.type)))
            self.slots.append(slot)
        self.cups = [self._cup(*cup) for cup in sorted(diagram.cups)]
        self.arcs = sorted(self._arc(arc) for arc in dependencies if arc.head != arc.dependent)

    def _placed(self, slot: Slot) -> Slot:
        """Put a word after the others, far enough along for the labels of the arcs that reach back."""
        m, number = self.metrics, len(self.slots)
        slot.left = self.slots[-1].right + m.word_gap if self.slots else 0
        for arc, x in slot.foot_x.items():
            if (other := min(arc.head, arc.dependent)) < number:
                start = self.slots[other].left + self.slots[other].foot_x[arc]
                posts = [start, *(foot.x for foot in self._crossings(arc))]
                slot.left = max(slot.left, m.snap(self._label_reach(arc.relation, posts, 1) - x))
        return slot

    def _crossings(self, arc: Arc) -> tuple[End, ...]:
        """The feet under an arc of those that cross it, and of the arrow into the root."""
        first, last = sorted(arc[:2])
        return tuple(
            End(word, self.slots[word].left + x)
            for word in range(first + 1, last)
            for (head, dependent, _), x in self.slots[word].foot_x.items()
            if head == dependent or not (first <= head <= last and first <= dependent <= last)
        )

    def _label_reach(self, text: str, posts: list[float], direction: int) -> float:
        """How far an arc must run for its label to fit between two of its posts, or else past the last."""
        room = self.metrics.width(text, "note") + 2 * self.metrics.padding
        fits = any(abs(after - before) >= room for before, after in pairwise(posts))
        return posts[-1] if fits else posts[-1] + direction * room

    def _cup(self, left: int, right: int) -> Link:
        # A swap is clearest where straight wires cross, so such a cup has tight corners.
        crosses = any(not left <= self.partner.get(wire, -1) <= right for wire in range(left, right))
        radius = self.metrics.cup_step * (0.7 if crosses else 2.2)
        tone = self.metrics.tone(self.factors[left].atom)
        return Link(self.wires[left], self.wires[right], radius, f"wire-{left}", tone=tone)

    def _arc(self, arc: Arc) -> Link:
        head, dependent = (End(n, self.slots[n].left + self.slots[n].foot_x[arc]) for n in arc[:2])
        radius = self.metrics.cup_step * 0.7
        left, right = sorted((head, dependent))
        return Link(left, right, radius, "", arc.relation, dependent, self._crossings(arc))

    def scene(self) -> Scene:
        m = self.metrics
        if self.slots[-1].right <= self.width:
            return self._row(range(len(self.slots)), 0)
        extents = [self._edges(range(word, word + 1), arcs) for word, arcs in enumerate(self._arcs_into())]
        spans = [(cup.left.word, cup.right.word) for cup in self.cups]
        broken = rows(extents, spans, self.width - 2 * self.tag_room)
        row_of = [number for number, row in enumerate(broken) for _ in row]
        for links, tags in ((self.cups, map(str, count(1))), (self.arcs, _letters())):
            for number, link in enumerate(links):
                if row_of[link.left.word] != row_of[link.right.word]:
                    links[number] = link._replace(tag=next(tags))
        return arranged((self._row(row, self.tag_room + m.word_gap) for row in broken), m.row_gap)

    def _arcs_into(self) -> list[list[Link]]:
        into: list[list[Link]] = [[] for _ in self.slots]
        for arc in self.arcs:
            if arc.arrow:
                into[arc.arrow.word].append(arc)
        return into

    def _edges(self, words: range, arcs: list[Link]) -> tuple[float, float]:
        """Where a row's cut links end: just past its words, or further if an arc's label needs the room."""
        m = self.metrics
        start, end = self.slots[words[0]].left - m.word_gap, self.slots[words[-1]].right + m.word_gap
        for arc in arcs:
            posts = [foot.x for foot in arc.crossings if foot.word in words]
            if arc.arrow == arc.right and arc.left.word not in words:
                start = min(start, self._label_reach(arc.text, [arc.right.x, *posts[::-1]], -1))
            if arc.arrow == arc.left and arc.right.word not in words:
                end = max(end, self._label_reach(arc.text, [arc.left.x, *posts], 1))
        return m.snap(start), m.snap(end)

    def _row(self, words: range, margin: float) -> Scene:
        """One row, drawn where it lies on the long line with its boxes' tops at y = 0, then moved."""
        m, slots = self.metrics, self.slots[words.start : words.stop]
        cups, arcs = (
            [link for link in links if link.left.word in words or link.right.word in words]
            for links in (self.cups, self.arcs)
        )
        row = Row(words, *self._edges(words, arcs))
        inner = max(slot.inside.height for slot in slots)
        floor = m.box_height + (max(len(slot.lines) for slot in slots) - 1) * m.line
        floor += inner * m.node_step + m.clearance / 3 if inner else 0
        if any(slot.is_triangle for slot in slots):
            floor = max(floor, m.triangle_height)
        base = floor + m.stem + m.clearance
        below, depth = cup_items(cups, row, base, m)
        above, height = arc_items(arcs, row, m)
        above += (item for slot in slots for item in self._root(slot, height))
        items = [*below, *_onto_slopes(above, slots, floor)]
        for word in words:
            items += self._word(word, floor)
            items += self._loose_ends(self.slots[word], base, depth)
        left, top, right, bottom = m.bounds(items)
        left = min(left, slots[0].left - margin)
        return Scene(tuple(moved(items, -left, -top)), right - left, bottom - top)

    def _word(self, number: int, floor: float) -> Iterator[Item]:
        m, slot, key = self.metrics, self.slots[number], f"word-{number}"
        yield Box(
            slot.left, 0, slot.width, floor, "paper" if slot.inside.nodes else "tint", key, slot.is_triangle
        )
        top = floor - m.clearance - 1 if slot.is_triangle else m.box_height / 2
        for place, line in enumerate(slot.lines):
            yield m.centred(slot.left + slot.width / 2, top + place * m.line, line, "word", key=key)
        places = {port: slot.left + x for port, x in slot.wire_x.items()}
        wires = range(slot.first_wire, slot.first_wire + len(slot.word.type))
        keys = [f"wire-{min(wire, self.partner.get(wire, wire))}" for wire in wires]
        yield from slot.inside.items(places, floor, keys, m)
        for port, (wire, factor, key) in enumerate(zip(wires, slot.word.type, keys, strict=True)):
            tone: Tone = "ink" if wire in self.partner else "accent" if wire in self.open else "alert"
            stem = (places[port], floor), (places[port], floor + m.stem - m.clearance)
            yield Line(stem, tone=m.tone(factor.atom, tone), key=key)
            yield from m.type_labels(slot.left + slot.label_x[port], floor + m.stem, factor, tone, key)

    def _loose_ends(self, slot: Slot, base: float, depth: float) -> Iterator[Item]:
        """An open wire runs past the deepest cup. One that is left over stops short, at a cross."""
        m = self.metrics
        for wire in range(slot.first_wire, slot.first_wire + len(slot.word.type)):
            x = self.wires[wire].x
            if wire in self.open:
                points = (x, base), (x, depth + m.snap(m.stem * 0.8))
                yield Line(points, tone=m.tone(self.factors[wire].atom, "accent"), key=f"wire-{wire}")
            elif wire not in self.partner:
                yield Mark(x, base + m.snap(m.cup_step / 2), "cross", "alert", f"wire-{wire}")

    def _root(self, slot: Slot, height: float) -> Iterator[Item]:
        """The arrow into the root comes down from above every arc."""
        m = self.metrics
        for arc, foot in slot.foot_x.items():
            if arc.head == arc.dependent:
                x, y = slot.left + foot, min(height, -m.space) - m.arc_step - m.arc_label_rise
                yield Line(((x, y + m.arc_label_rise), (x, 0)), tone="faint")
                yield arrow(x, m)
                yield m.centred(x, y, arc.relation, "note", "faint")


def _onto_slopes(items: list[Item], slots: list[Slot], floor: float) -> Iterator[Item]:
    """Arcs stand on y = 0. Over a triangle, their feet and arrowheads go on down to its sides."""
    drop = {
        slot.left + x: floor * abs(2 * x / slot.width - 1)
        for slot in slots
        if slot.is_triangle
        for x in slot.foot_x.values()
    }
    for item in items:
        if drop and isinstance(item, Line):
            item = replace(item, points=tuple((x, y or drop.get(x, 0)) for x, y in item.points))
        elif drop and isinstance(item, Mark):
            item = replace(item, y=item.y + drop.get(item.x, 0))
        yield item


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_lowercase, repeat=length))
