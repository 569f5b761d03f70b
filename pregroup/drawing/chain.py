"""The reduction step by step: a chain of inequalities, with a cup under the pair that goes next."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pregroup.drawing.metrics import Metrics
from pregroup.drawing.scene import Item, Line, Scene, Tone, arranged, moved
from pregroup.grammar.reduction.diagram import Diagram


class Stage(NamedTuple):
    """The `wires` that remain, the sign that leads to them, and the `cup` that is contracted next."""

    sign: str
    wires: tuple[int, ...]
    cup: tuple[int, ...] = ()


def stages(diagram: Diagram) -> Iterator[Stage]:
    """Each cup goes as soon as it can, from the left. One that crosses a wire needs a swap, ≅, first."""
    live, sign = list(range(len(diagram.wires))), ""
    waiting = sorted(diagram.cups, key=lambda cup: cup[1])
    while waiting:
        place = {wire: number for number, wire in enumerate(live)}
        left, right = cup = min(waiting, key=lambda cup: place[cup[1]] - place[cup[0]])
        if place[right] > place[left] + 1:
            yield Stage(sign, tuple(live))
            live.insert(place[left] + 1, live.pop(place[right]))
            sign = "≅"
        yield Stage(sign, tuple(live), cup)
        del live[place[left] : place[left] + 2]
        waiting.remove(cup)
        sign = "≤"
    yield Stage(sign, tuple(live))


def chain_scene(diagram: Diagram, metrics: Metrics, width: float) -> Scene:
    """One stage under another, wrapped to `width`. Dots part the words, which the first stage names."""
    chain = _Chain(diagram, metrics, width)
    return arranged((line for stage in stages(diagram) for line in chain.lines(stage)), metrics.line // 7)


class _Chain:
    def __init__(self, diagram: Diagram, metrics: Metrics, width: float) -> None:
        self.diagram, self.metrics, self.width, self.factors = diagram, metrics, width, diagram.wires
        self.owner = diagram.owners
        self.used = {wire for cup in diagram.cups for wire in cup} | set(diagram.open)
        self.indent = metrics.width("≤", "sign") + 2 * metrics.snap(metrics.space * 0.9)

    def lines(self, stage: Stage) -> Iterator[Scene]:
        m = self.metrics
        items: list[Item] = [m.label(0, 0, stage.sign, "sign")] if stage.sign else []
        if not stage.wires:
            items.append(m.label(self.indent, 0, "1", "sign"))
        x = self.indent
        ends: list[float] = []
        for number, group in enumerate(self._groups(stage.wires)):
            piece, room, feet = self._piece(group, stage, dotted=number > 0)
            # The two ends of the cup stay on one line, so the break before the first allows for both.
            ahead = self._room_after(group, stage) if len(feet) == 1 and not ends else 0
            if x > self.indent and x + room + ahead > self.width and len(ends) != 1:
                yield self._line(items, ends, x, stage)
                items, x, ends = [], self.indent, []
            items += moved(piece, x, 0)
            ends += [x + foot for foot in feet]
            x += room
        yield self._line(items, ends, x, stage)

    def _groups(self, wires: tuple[int, ...]) -> list[list[int]]:
        groups: list[list[int]] = []
        for wire in wires:
            if not groups or self.owner[groups[-1][0]] != self.owner[wire]:
                groups.append([])
            groups[-1].append(wire)
        return groups

    def _room_after(self, group: list[int], stage: Stage) -> float:
        following = self._groups(stage.wires[stage.wires.index(group[-1]) + 1 :])[0]
        return self._piece(following, stage, dotted=True)[1]

    def _piece(self, group: list[int], stage: Stage, dotted: bool) -> tuple[list[Item], float, list[float]]:
        """What is left of one word's type, from x = 0: its items, its width, and where the cup meets it."""
        m = self.metrics
        items: list[Item] = [m.label(m.space, 0, "·", "sign")] if dotted else []
        start = 2 * m.space + m.width("·", "sign") if dotted else 0
        thin = m.snap(m.space / 3)
        types = sum(m.type_width(self.factors[wire]) + thin for wire in group) - thin
        room = types
        if not stage.sign:
            text = self.diagram.words[self.owner[group[0]]].text
            room = max(types, m.width(text, "word"))
            items.append(m.centred(start + room / 2, -m.line, text, "word", "faint"))
        x, feet = m.snap(start + (room - types) / 2), []
        for wire in group:
            tone: Tone = "accent" if wire in stage.cup else "ink" if wire in self.used else "alert"
            labels = m.type_labels(x, 0, self.factors[wire], tone)
            items += labels
            feet += [x + labels[0].width / 2] * (wire in stage.cup)
            x += m.type_width(self.factors[wire]) + thin
        return items, start + room, feet

    def _line(self, items: list[Item], ends: list[float], right: float, stage: Stage) -> Scene:
        m = self.metrics
        top = -m.clearance - (0 if stage.sign else m.line)
        bottom = m.clearance + m.snap(m.cup_step * 0.6) * bool(ends)
        if ends:
            corners = (ends[0], m.clearance), (ends[0], bottom), (ends[1], bottom), (ends[1], m.clearance)
            items = [Line(corners, m.cup_step, "accent"), *items]
        # In cells a line of text has a height of its own, which the clearances leave out.
        height = max(bottom - top + (m.clearance == 0), m.line)
        return Scene(tuple(moved(items, 0, -top)), max(right, self.indent + m.space * 2), height)
