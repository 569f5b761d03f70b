"""The figure: a drawing that is laid out afresh for whichever format is asked of it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from contraction import Program
from lexicon.atomic import replacing_file
from pregroup import limits
from pregroup.drawing.chain import chain_scene
from pregroup.drawing.circuit import circuit_scene
from pregroup.drawing.layout import diagram_scene
from pregroup.drawing.metrics import CELLS, Metrics
from pregroup.drawing.plans import Outline
from pregroup.drawing.plans.scene import plan_scene
from pregroup.drawing.scene import Scene, arranged
from pregroup.drawing.style import PLAIN, Style
from pregroup.drawing.text import scene_text
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.types import Type
from pregroup.io.textfiles import FilePath
from pregroup.texts.circuit import Circuit, walk

Panel: TypeAlias = Diagram | Program | Circuit
Subject: TypeAlias = Panel | Iterable[Panel]

# The width of the text on an A4 or letter page, in points.
PAGE_WIDTH = 455
SUFFIXES = (".svg", ".png", ".pdf", ".tex", ".tikz", ".txt")


@dataclass(frozen=True, repr=False)
class Figure:
    """What `draw` returns. It shows itself as SVG in a notebook, and as text anywhere else."""

    _layout: Callable[[Metrics, float], Scene]
    _title: str
    _width: float
    _columns: int | None
    _dpi: float
    _style: Style = PLAIN

    def text(self) -> str:
        return scene_text(self._layout(CELLS, self._columns - 1 if self._columns else math.inf))

    def svg(self) -> str:
        from pregroup.drawing.markup import scene_svg

        return scene_svg(self._scene(), self._title, self._style)

    def tikz(self, standalone: bool = False) -> str:
        """A tikzpicture to paste into a paper, or with `standalone` a whole LaTeX document."""
        from pregroup.drawing import tikz

        scene = self._scene(for_tex=True)
        if max(scene.width, scene.height) * max(self._style.scale, 1) > tikz.LARGEST:
            raise PregroupError(f"TeX cannot hold a figure of over {tikz.LARGEST:,} points: draw SVG or PDF")
        return (tikz.scene_document if standalone else tikz.scene_tikz)(scene, self._style)

    def save(self, path: FilePath) -> None:
        """Write the format that the name ends in: .svg, .png, .pdf, .tex (a document), .tikz or .txt."""
        suffix = checked_suffix(path)
        if suffix in (".png", ".pdf"):
            from pregroup.drawing.canvas import scene_image

            content = scene_image(self._scene(), suffix[1:], self._dpi, self._style)
        elif suffix == ".txt":
            content = f"{self.text()}\n".encode()
        else:
            content = (self.svg() if suffix == ".svg" else self.tikz(suffix == ".tex")).encode()
        with replacing_file(path) as draft:
            draft.write_bytes(content)

    def _scene(self, for_tex: bool = False) -> Scene:
        from pregroup.drawing.fonts import points

        return self._layout(points(self._style, for_tex), self._width / self._style.scale)

    __repr__ = text
    _repr_svg_ = svg


def checked_suffix(path: FilePath) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise PregroupError(f"cannot draw to {path}: end its name with one of {', '.join(SUFFIXES)}")
    return suffix


def draw(
    subject: Subject,
    path: FilePath | None = None,
    *,
    arcs: bool = False,
    wiring: bool = False,
    steps: bool = False,
    goal: Type | str | None = None,
    width: float = PAGE_WIDTH,
    columns: int | None = None,
    dpi: float = 300,
    factors: bool = False,
    style: Style = PLAIN,
) -> Figure:
    """Draw a diagram, a program's plan, a circuit, or several side by side, and save it to any `path`.

    `arcs` puts the dependency arcs above the words, and `wiring` shows the inside of function words.
    `steps` gives the chain of inequalities in place of the diagram. Open wires that do not supply `goal`
    are marked as left over. Figures wrap at `width` points, and text at `columns`; 0 is no limit.
    A plan has a tensor for each word or, with `factors`, each array and operation that runs. `dpi` is the
    resolution of a PNG. Several subjects are numbered.
    """
    if not (width >= 0 and (columns or 0) >= 0 and 0 < dpi < math.inf):
        raise PregroupError("a figure's width and columns cannot be negative, and its dpi must be positive")
    if steps and (arcs or wiring):
        raise PregroupError("the steps of a reduction have no arcs or wiring: draw them in separate figures")
    subjects = _listed(subject)
    for panel in subjects:
        _check(panel, arcs, wiring, steps, factors)
    if goal is not None:
        subjects = [_aimed(one, Type(goal)) if isinstance(one, Diagram) else one for one in subjects]

    def one(subject: Panel, metrics: Metrics, width: float) -> Scene:
        if isinstance(subject, Circuit):
            return circuit_scene(subject, metrics, width)
        if isinstance(subject, Program):
            return plan_scene(Outline(subject), factors or not hasattr(subject, "diagram"), metrics)
        if steps:
            return chain_scene(subject, metrics, width)
        return diagram_scene(subject, metrics, width, arcs, wiring)

    def layout(metrics: Metrics, width: float) -> Scene:
        scenes = [one(subject, metrics, width) for subject in subjects]
        if len(scenes) == 1:
            return scenes[0]
        numbered = map(partial(_numbered, metrics), range(1, len(scenes) + 1), scenes)
        return arranged(numbered, metrics.row_gap, width)

    diagrams = (getattr(subject, "diagram", subject) for subject in subjects)
    title = " ".join(dict.fromkeys(diagram.text for diagram in diagrams if isinstance(diagram, Diagram)))
    title = title or "circuit" * any(isinstance(subject, Circuit) for subject in subjects)
    figure = Figure(layout, title, width or math.inf, columns, dpi, style)
    if path is not None:
        figure.save(path)
    return figure


def _listed(subject: Subject) -> list[Panel]:
    several = isinstance(subject, Iterable) and not isinstance(subject, str)
    subjects = list(islice(subject, limits.FIGURE_PANELS + 1)) if several else [subject]  # type: ignore[arg-type]
    for one in subjects:
        if not isinstance(one, Panel):
            raise PregroupError(
                f"can draw diagrams, programs and circuits, not a {type(one).__name__}: parse it first"
            )
    if not subjects:
        raise PregroupError("there is nothing to draw")
    if len(subjects) > limits.FIGURE_PANELS:
        raise PregroupError(f"one figure holds {limits.FIGURE_PANELS} diagrams at most")
    return subjects  # type: ignore[return-value]


def _check(subject: Panel, arcs: bool, wiring: bool, steps: bool, factors: bool) -> None:
    if isinstance(subject, Circuit):
        if arcs or wiring or steps or factors:
            raise PregroupError("arcs, wiring, steps and factors are not options for a circuit")
        if len(subject.wires) + sum(1 for _ in walk(subject.boxes)) > limits.FIGURE_BOXES:
            raise PregroupError(f"a figure holds {limits.FIGURE_BOXES:,} nouns, gates and frames at most")
    elif isinstance(subject, Program):
        if arcs or wiring or steps:
            raise PregroupError("arcs, wiring and steps are options for a diagram: draw program.diagram")
    elif factors:
        raise PregroupError("factors are part of a plan, and a diagram has none: compile it first")
    elif arcs and subject.words and subject.tree is None:
        raise PregroupError("this diagram has no dependency arcs to draw: it was not made from a parse")
    elif steps and len(subject.wires) > limits.CHAIN_WIRES:
        raise PregroupError(f"the steps of a reduction can be drawn for {limits.CHAIN_WIRES} wires at most")


def _aimed(diagram: Diagram, goal: Type) -> Diagram:
    """The diagram with only those wires open that supply `goal`. The layouts mark the rest."""
    wires = diagram.wires
    open: list[int] = []
    for wanted in goal:
        later = (wire for wire in diagram.open if wire > max(open, default=-1) and wires[wire].z == wanted.z)
        open += [wire for wire in later if diagram.space(wires[wire].atom) == diagram.space(wanted.atom)][:1]
    return Diagram.trusted(
        diagram.text, diagram.words, diagram.cups, tuple(open), diagram.tree, diagram.spaces
    )


def _numbered(metrics: Metrics, number: int, scene: Scene) -> Scene:
    label = metrics.label(0, metrics.clearance, f"({number})", "word")
    return arranged([Scene((label,), label.width, metrics.line), scene], 0)
