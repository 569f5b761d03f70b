"""The picture of a listing: a row for each tensor and each step, joined by lanes that show what feeds what.

It grows downwards, so a plan of any length fits the width of a page.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate, count

from pregroup.drawing.metrics import Metrics
from pregroup.drawing.plans.listing import Listing, Step, letter, shape_text, spelled
from pregroup.drawing.plans.outline import Outline
from pregroup.drawing.scene import Box, Face, Item, Line, Mark, Scene

_HEADINGS = ("step", "tensor", "shape", "FLOPs")
_LONGEST_BAR = 12  # In units of the room for a wire.


def plan_scene(outline: Outline, factors: bool, m: Metrics) -> Scene:
    listing = outline.factors if factors else outline.words
    first = len(listing.tensors)
    # A tensor comes just before the first step that reads it.
    order = dict.fromkeys(
        value for number, step in enumerate(listing.steps, first) for value in (*step.inputs, number)
    )
    y = {value: m.clearance + row * m.line for row, value in enumerate(order, 1)}
    pitch = m.port + m.space
    x = {value: m.space + lane * pitch for value, lane in _lanes(listing, list(order)).items()}
    cells = {value: _cells(listing, value) for value in order}
    widths = [
        max(m.width(heading, "note"), *(m.width(row[column], "word") for row in cells.values()))
        for column, heading in enumerate(_HEADINGS)
    ]
    gap = m.port + m.port_gap
    lefts = list(accumulate((width + gap for width in widths), initial=max(x.values()) + gap))

    def row(texts: tuple[str, ...], y: float, face: Face) -> Iterator[Item]:
        for column, text in enumerate(texts):
            # Numbers are set against the right of their columns.
            left = lefts[column] + (widths[column] - m.width(text, face)) * (column in (0, 3))
            if text:
                yield m.label(left, y, text, face, "faint" if face == "note" or column == 0 else "ink")

    items = list(row(_HEADINGS, m.clearance, "note"))
    marks: list[Item] = []
    most = max(1, *(step.flops for step in listing.steps))
    for value in order:
        items += row(cells[value], y[value], "word")
        if not isinstance(step := listing.value(value), Step):
            marks.append(Mark(x[value], y[value], "square", "accent"))
            continue
        for read in step.inputs:
            points = dict.fromkeys([(x[read], y[read]), (x[read], y[value]), (x[value], y[value])])
            items.append(Line(tuple(points), m.cup_step))
        marks.append(Mark(x[value], y[value], "ring" if step.kind == "add" else "dot"))
        length = _LONGEST_BAR * m.port * step.flops / most
        marks.append(Box(lefts[4] - m.port_gap, y[value] - m.clearance / 2, length, m.clearance, "bar"))
    notes = [
        m.label(lefts[0], max(y.values()) + line * m.line, text, "note", "faint")
        for line, text in enumerate([*_notes(outline, factors), outline.summary], 1)
    ]
    width = max(lefts[4] + _LONGEST_BAR * m.port, *(note.x + note.width for note in notes))
    return Scene((*items, *marks, *notes), width, notes[-1].y + m.clearance)


def _notes(outline: Outline, factors: bool) -> Iterator[str]:
    leaves = outline.operands.leaves
    if not factors:
        if any(map(outline.is_factored, range(len(leaves)))):
            yield "Words are kept as factors, so these shapes need not be built."
        return
    for number, leaf in enumerate(leaves):
        inner = [index for index, owner in outline.inner.items() if owner == number]
        if inner:
            yield f"Inside {leaf.name}: {' '.join(map(letter, inner))}"


def _cells(listing: Listing, number: int) -> tuple[str, ...]:
    value = listing.value(number)
    if isinstance(value, Step):
        place = number - len(listing.tensors) + 1
        return str(place), listing.equation(value), shape_text(value.shape), f"{value.flops:,}"
    text = value.name if value.indices is None else f"{value.name}: {spelled(value.indices)}"
    return "", text, shape_text(value.shape), ""


def _lanes(listing: Listing, order: list[int]) -> dict[int, int]:
    """Each value keeps a lane until its last use. A result takes the leftmost that is free by then."""
    first = len(listing.tensors)
    last = {value: number for number, step in enumerate(listing.steps, first) for value in step.inputs}
    lane: dict[int, int] = {}
    busy: set[int] = set()
    for value in order:
        if value >= first:
            busy -= {lane[read] for read in listing.steps[value - first].inputs if last[read] == value}
        lane[value] = next(number for number in count() if number not in busy)
        busy.add(lane[value])
    return lane
