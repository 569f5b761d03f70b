"""The picture of a program: a row for each array and each step, joined by lanes that show what feeds what.

It grows downwards, so a plan of any length fits the width of a page.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate, count

from opt_einsum import get_symbol

from contraction.planning.form import arrays_in, describe
from contraction.program import Program, in_bytes
from pregroup.drawing.metrics import Metrics
from pregroup.drawing.scene import Box, Item, Line, Mark, Scene

_HEADINGS = ("step", "tensor", "shape", "FLOPs")
_LONGEST_BAR = 12  # In units of the room for a wire.


def shape_text(shape: tuple[int, ...]) -> str:
    return "×".join(map(str, shape)) or "scalar"


def step_texts(program: Program) -> list[str]:
    """Each step's equation in the letters of `program.equation`. An index inside a sum gets a spare one."""
    terms = program.equation.partition("->")[0].split(",")
    used = set(program.equation)
    letters: list[str | None] = [None] * len(program.array_names)
    start = 0
    for part, term in zip(describe(program.source)[0].parts, terms, strict=False):
        if not part:
            letters[start] = term
        start += arrays_in(part)
    texts = []
    for step in program.steps:
        *inputs, output = re.split(r",|\+|->", step.equation)
        known: dict[str, str] = {}
        pairs = [
            pair
            for own, value in zip(inputs, step.inputs, strict=True)
            for pair in zip(own, letters[value] or "", strict=False)
        ]
        for own, letter in sorted(pairs, key=lambda pair: pair[1] not in used):
            if letter not in known.values():
                known.setdefault(own, letter)
        spare = (
            letter
            for letter in map(get_symbol, count())
            if letter not in used and letter not in known.values()
        )
        for own in "".join(inputs):
            known[own] = known.get(own) or next(spare)
        *inputs, output = ("".join(known[own] for own in term) for term in (*inputs, output))
        letters.append(output)
        sign = " + " if step.kind == "add" else ", "
        texts.append(f"{sign.join(term or '()' for term in inputs)} → {output or '()'}")
    return texts


def summary(program: Program) -> str:
    return f"{program.flops:,} FLOPs, {in_bytes(program.peak_bytes)} at the peak"


def plan_scene(program: Program, m: Metrics) -> Scene:
    first = len(program.array_names)
    # An array comes just before the first step that reads it.
    order = dict.fromkeys(
        value for number, step in enumerate(program.steps, first) for value in (*step.inputs, number)
    )
    y = {value: m.clearance + row * m.line for row, value in enumerate(order, 1)}
    lane = _lanes(program, list(order))
    pitch = m.port + m.space
    x = {value: m.space + number * pitch for value, number in lane.items()}
    texts = [name or f"array {value}" for value, name in enumerate(program.array_names)] + step_texts(program)
    cells = {value: _cells(program, value, texts[value]) for value in order}
    widths = [
        max(m.width(heading, "note"), *(m.width(row[column], "word") for row in cells.values()))
        for column, heading in enumerate(_HEADINGS)
    ]
    gap = m.port + m.port_gap
    lefts = list(accumulate((width + gap for width in widths), initial=max(x.values()) + gap))

    def row(texts: tuple[str, ...], y: float, heading: bool, key: str = "") -> Iterator[Item]:
        for column, text in enumerate(texts):
            face = "note" if heading else "word"
            # Numbers are set against the right of their columns.
            left = lefts[column] + (widths[column] - m.width(text, face)) * (column in (0, 3))  # type: ignore[arg-type]
            if text:
                yield m.label(left, y, text, face, "faint" if heading or column == 0 else "ink", key)  # type: ignore[arg-type]

    items = list(row(_HEADINGS, m.clearance, heading=True))
    marks: list[Item] = []
    most = max(1, *(step.flops for step in program.steps))
    for value in order:
        key = f"value-{value}"
        items += row(cells[value], y[value], heading=False, key=key)
        if value < first:
            marks.append(Mark(x[value], y[value], "square", "accent", key))
            continue
        step = program.steps[value - first]
        for read in step.inputs:
            points = dict.fromkeys([(x[read], y[read]), (x[read], y[value]), (x[value], y[value])])
            items.append(Line(tuple(points), m.cup_step, key=key))
        marks.append(Mark(x[value], y[value], "ring" if step.kind == "add" else "dot", key=key))
        length = _LONGEST_BAR * m.port * step.flops / most
        marks.append(Box(lefts[4] - m.port_gap, y[value] - m.clearance / 2, length, m.clearance, "bar", key))
    total = m.label(lefts[0], max(y.values()) + m.line, summary(program), "note", "faint")
    width = max(lefts[4] + _LONGEST_BAR * m.port, total.x + total.width)
    return Scene((*items, *marks, total), width, total.y + m.clearance)


def _cells(program: Program, value: int, text: str) -> tuple[str, ...]:
    number, shape = value - len(program.array_names), shape_text(program.plan.shapes[value])
    if number < 0:
        return "", text, shape, ""
    return str(number + 1), text, shape, f"{program.steps[number].flops:,}"


def _lanes(program: Program, order: list[int]) -> dict[int, int]:
    """Each value keeps a lane until its last use. A result takes the leftmost that is free by then."""
    first = len(program.array_names)
    lane: dict[int, int] = {}
    busy: set[int] = set()
    for value in order:
        if value >= first:
            busy -= {lane[dead] for dead in program.plan.last_uses[value - first]}
        lane[value] = next(number for number in count() if number not in busy)
        busy.add(lane[value])
    return lane
