"""The layout of a text's circuit: wires run down from their nouns, through gates and frames.

A gate is a box on its first wire, with a line to a sign on each of the others. A frame is an outline, with
its word and the signs of its own wires on its upper edge.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush
from typing import Literal

from pregroup.drawing.metrics import Metrics
from pregroup.drawing.scene import Box, Item, Line, Mark, Scene, Sign
from pregroup.texts.circuit import Box as Part
from pregroup.texts.circuit import Circuit, Frame, Gate, roles_of, touched, walk

_SIGNS: dict[str, Sign] = {"subject": "dot", "object": "square", "indirect": "diamond", "other": "ring"}
# Past so many wires, each is drawn only while it is in use, and then gives up its column.
_WHOLE_WIRES = 12


def circuit_scene(circuit: Circuit, metrics: Metrics, width: float) -> Scene:
    if (
        len(circuit.wires) <= _WHOLE_WIRES
        and (whole := _Layout(circuit, metrics, True).scene()).width <= width
    ):
        return whole
    return _Layout(circuit, metrics, False).scene()


class _Layout:
    def __init__(self, circuit: Circuit, metrics: Metrics, whole: bool) -> None:
        self.circuit, self.metrics = circuit, metrics
        self.inset = 2 * metrics.space  # from a box's left side to its wire, and from there to a word
        self.step = metrics.space  # from a frame to the next one round it
        self.items: list[Item] = []
        #: The height from which each wire that has started is still to be drawn.
        self.tops: dict[int, float] = {}
        self.y = 0.0
        self.starts, self.ends = self._lifetimes(whole)
        self.columns = self._columns()
        self._place_columns()

    def _lifetimes(self, whole: bool) -> tuple[dict[int, list[int]], dict[int, list[int]]]:
        """The wires that start before each box, and those that end after it."""
        count, wires = len(self.circuit.boxes), range(len(self.circuit.wires))
        if whole:
            return {0: list(wires)}, {count: list(wires)}
        uses: dict[int, list[int]] = {wire: [] for wire in wires}
        for number, box in enumerate(self.circuit.boxes):
            for wire in touched(box):
                uses[wire].append(number)
        starts, ends, unused = defaultdict(list), defaultdict(list), 0
        for wire, numbers in uses.items():
            # The nouns that no box has are listed at the end, a few to a row.
            numbers = numbers or [count + unused // 4]
            unused += numbers[0] >= count
            starts[numbers[0]].append(wire)
            ends[numbers[-1]].append(wire)
        return starts, ends

    def _rows(self) -> range:
        return range(max(len(self.circuit.boxes), 1 + max(self.ends, default=0)))

    def _columns(self) -> dict[int, int]:
        columns: dict[int, int] = {}
        free: list[int] = []
        # A gate on no wire, as in "it rains", has the first column to itself.
        opened = int(any(isinstance(box, Gate) and not box.wires for box, _ in walk(self.circuit.boxes)))
        for row in self._rows():
            for wire in self.starts.get(row, ()):
                columns[wire] = heappop(free) if free else opened
                opened = max(opened, columns[wire] + 1)
            for wire in self.ends.get(row, ()):
                heappush(free, columns[wire])
        return columns

    def _span(self, box: Part) -> tuple[int, int, int]:
        """The first and last columns of a box, and how many frames deep it is inside."""
        parts = list(walk([box]))
        columns = [self.columns[wire] for part, _ in parts for wire in part.wires]
        columns += [0] * any(isinstance(part, Gate) and not part.wires for part, _ in parts)
        depth = max(depth + isinstance(part, Frame) for part, depth in parts)
        return min(columns, default=0), max(columns, default=0), depth

    def _place_columns(self) -> None:
        count = 1 + max(self.columns.values(), default=0)
        self.widths, before, after = [0.0] * count, [0.0] * count, [0.0] * count
        for wire, column in self.columns.items():
            self.widths[column] = max(self.widths[column], self._width(self.circuit.labels[wire]))
        for box, _ in walk(self.circuit.boxes):
            first, last, depth = self._span(box)
            column = self.columns[box.wires[0]] if isinstance(box, Gate) and box.wires else first
            room = self._width(self._word(box)) + self.inset * isinstance(box, Frame)
            self.widths[column] = max(self.widths[column], room)
            before[first] = max(before[first], depth * self.step)
            after[last] = max(after[last], depth * self.step)
        self.lefts, x = [], 0.0
        for column in range(count):
            self.lefts.append(x + before[column])
            x += before[column] + self.widths[column] + after[column] + self.metrics.word_gap + self.step
        self.width = x - self.metrics.word_gap - self.step

    def _width(self, text: str) -> float:
        return self.metrics.width(text, "word") + self.inset + self.metrics.space

    def _word(self, box: Part) -> str:
        """A gate whose first wire is not its subject says so."""
        unusual = isinstance(box, Gate) and box.roles and box.roles[0] != "subject"
        return f"{box.word} ({box.roles[0]})" if unusual else box.word

    def _x(self, wire: int) -> float:
        return self.lefts[self.columns[wire]] + self.inset

    def scene(self) -> Scene:
        for row in self._rows():
            if wires := self.starts.get(row):
                for wire in wires:
                    self._box(self.circuit.labels[wire], self.columns[wire], wire, "tint")
                self.y += self.metrics.box_height + self.metrics.node_step
            self._boxes(self.circuit.boxes[row : row + 1])
            for wire in self.ends.get(row, ()):
                self._wire(wire)
                del self.tops[wire]
            self.y += self.metrics.node_step * bool(self.ends.get(row))
        # Signs go over the lines that they are on.
        return Scene(tuple(sorted(self.items, key=lambda item: isinstance(item, Mark))), self.width, self.y)

    def _wire(self, wire: int) -> None:
        self.items.append(Line(((self._x(wire), self.tops[wire]), (self._x(wire), self.y))))

    def _box(self, text: str, column: int, wire: int | None, fill: Literal["tint", "paper"]) -> Box:
        metrics, left = self.metrics, self.lefts[column]
        if wire is not None:
            if wire in self.tops:
                self._wire(wire)
            self.tops[wire] = self.y + metrics.box_height
        box = Box(left, self.y, self._width(text), metrics.box_height, fill)
        self.items += box, metrics.centred(left + box.width / 2, self.y + box.height / 2, text, "word")
        return box

    def _boxes(self, boxes: Iterable[Part]) -> None:
        for box in boxes:
            if isinstance(box, Gate):
                self._gate(box)
            else:
                self._frame(box)

    def _gate(self, gate: Gate) -> None:
        middle, first = self.y + self.metrics.box_height / 2, gate.wires[0] if gate.wires else None
        box = self._box(self._word(gate), 0 if first is None else self.columns[first], first, "paper")
        for wire, role in zip(gate.wires[1:], roles_of(gate)[1:], strict=True):
            x, right = self._x(wire), box.x + box.width
            if wire == first:
                self.items.append(Mark(right, middle, _SIGNS[role]))
            else:
                side = box.x if x < box.x else right
                self.items += Line(((side, middle), (x, middle))), Mark(x, middle, _SIGNS[role])
        self.y += box.height + self.metrics.node_step

    def _frame(self, frame: Frame) -> None:
        metrics, (first, last, depth) = self.metrics, self._span(frame)
        left = self.lefts[first] - depth * self.step
        right = self.lefts[last] + self.widths[last] + depth * self.step
        top = self.y + metrics.clearance / 2
        label = metrics.label(self.lefts[first] + 2 * self.inset, top, frame.word, "word", "accent")
        self.items.append(label)
        self.items += (
            Mark(self._x(wire), top, _SIGNS[role], "accent")
            for wire, role in zip(frame.wires, roles_of(frame), strict=True)
        )
        self.y = top + metrics.node_step + metrics.clearance / 3
        for number, hole in enumerate(frame.holes):
            if number:
                self.items.append(Line(((left, self.y), (right, self.y)), tone="accent"))
                self.y += metrics.node_step
            self._boxes(hole)
        bottom = self.y - metrics.clearance / 2
        corners = (right, top), (right, bottom), (left, bottom), (left, top)
        ends = (label.x + label.width + metrics.space, top), (label.x - metrics.space, top)
        self.items.append(Line((ends[0], *corners, ends[1]), metrics.space, "accent"))
        self.y = bottom + metrics.node_step
