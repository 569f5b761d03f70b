"""One HTML page that explains compiled sentences, and needs no other file and no network."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import replace
from html import escape
from importlib.resources import files
from itertools import chain
from typing import TYPE_CHECKING

from contraction.planning.form import arrays_in, describe
from pregroup.drawing.fonts import POINTS
from pregroup.drawing.layout import diagram_scene
from pregroup.drawing.markup import scene_svg
from pregroup.drawing.plan import plan_scene, shape_text, step_texts, summary
from pregroup.io.textfiles import printable
from pregroup.semantics.wordwise import is_wordwise
from pregroup.syntax.tree import Tree

if TYPE_CHECKING:
    from pregroup.compiler import Program

_WIDTH = 560


def page(programs: Iterable[Program]) -> str:
    """The parse, diagram, equation and plan of each sentence. Pointing at a wire lights its index."""
    programs = list(programs)
    title = _text(programs[0].diagram.text) if len(programs) == 1 else f"{len(programs):,} sentences"
    style, script = (files(__package__).joinpath(f"page.{kind}").read_text("utf-8") for kind in ("css", "js"))
    links = "".join(
        f'<li><a href="#sentence-{number}">{_text(program.diagram.text)}</a></li>'
        for number, program in enumerate(programs, 1)
    )
    contents = f"<details><summary>{title}</summary><ol>{links}</ol></details>" if len(programs) != 1 else ""
    sections = "".join(_section(number, program) for number, program in enumerate(programs, 1))
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n"
        f"{contents}\n{sections}<script>\n{script}</script>\n</body>\n</html>\n"
    )


def _text(text: str) -> str:
    return escape(printable(text))


def _section(number: int, program: Program) -> str:
    diagram, trace = program.diagram, _Trace(program)
    scene = diagram_scene(diagram, POINTS, _WIDTH, arcs=diagram.tree is not None, wiring=True)
    links = {"indices": trace.index_of_wire, "arrays": trace.arrays, "steps": trace.steps()}
    return f"""<section id="sentence-{number}" data-links="{escape(json.dumps(links))}">
<h1>{_text(diagram.text)}</h1>
{_parse(diagram.tree) if diagram.tree else ""}
<h2>Diagram <small>of type {_text(diagram.type.unicode())}. Point at a wire or an index.</small></h2>
<div class="diagram">{scene_svg(scene, diagram.text, interactive=True)}</div>
<h2>Equation</h2>
<div class="equation">{_equation(program)}</div>
<h2>Plan <small>{summary(program)}</small></h2>
<div class="controls">
<button class="back">Back</button>
<input type="range" min="0" max="{len(program.steps)}" value="0" aria-label="Step">
<button class="next">Next</button>
<output aria-live="polite"></output>
</div>
<div class="plan">{scene_svg(plan_scene(program, POINTS), "The plan", interactive=True)}</div>
</section>
"""


def _parse(tree: Tree) -> str:
    columns = ("id", "text", "lemma", "tag", "head", "relation")
    rows = ""
    for column in columns:
        cells = "".join(f"<td>{_text(str(getattr(token, column)))}</td>" for token in tree.tokens)
        rows += f"<tr><th>{column}</th>{cells}</tr>"
    repair = f"<p>{_text(tree.repair)}</p>" if tree.repair else ""
    return f'<h2>Parse</h2>\n<div class="parse"><table>{rows}</table></div>{repair}'


def _equation(program: Program) -> str:
    terms = program.equation.replace("->", ",").split(",")
    names = (*program.names, shape_text(program.shape))
    marks = [","] * (len(terms) - 2) + [" →", ""]
    parts = []
    for place, (letters, name, mark) in enumerate(zip(terms, names, marks, strict=True)):
        indices = "".join(f'<var data-key="{_index(letter)}">{_text(letter)}</var>' for letter in letters)
        parts.append(f'<span data-key="operand-{place}"><code>{indices}{mark}</code>')
        parts.append(f"<small>{_text(name)}</small></span>")
    return "".join(parts)


def _index(letter: str) -> str:
    return f"index-{ord(letter)}"


class _Trace:
    """What ties the three views together: each wire's index, and the words and operands in each step."""

    def __init__(self, program: Program) -> None:
        self.program = program
        *terms, output = program.equation.replace("->", ",").split(",")
        flat = chain(*program.network.indices, program.network.output)
        letter_of = dict(zip(flat, "".join([*terms, output]), strict=True))
        # Making outputs of the wires shows which index of the flat network each one became.
        words = len(program.diagram.words) if is_wordwise(program.source, program.diagram) else 0
        wires = tuple(dict.fromkeys(chain(*program.source.indices[:words])))
        form, _ = describe(replace(program.source, output=wires))
        self.index_of_wire = {
            f"wire-{wire}": _index(letter_of[index]) for wire, index in zip(wires, form.output, strict=True)
        }
        parts = form.parts
        operand_of = [place for place, part in enumerate(parts) for _ in range(arrays_in(part))]
        word_of = [place for place, word in enumerate(program.source.operands) for _ in describe(word)[1]]
        self.arrays = [
            [f"operand-{operand}", *[f"word-{word}"] * (word < words)]
            for operand, word in zip(operand_of, word_of, strict=True)
        ]
        self.arrays += [[]] * len(program.plan.constants)
        self.holders: dict[str, set[str]] = {}
        for place, letters in enumerate(terms[: len(parts)]):
            for letter in letters:
                if letter not in output:
                    self.holders.setdefault(letter, set()).add(f"operand-{place}")

    def steps(self) -> list[dict[str, object]]:
        """For each step: what to say, the values that it reads, and the indices that it sums."""
        program, first = self.program, len(self.arrays)
        absorbed = [set(keys) for keys in self.arrays]
        names = [*map(printable, program.array_names), *(f"step {n + 1}" for n in range(len(program.steps)))]
        steps: list[dict[str, object]] = []
        for step, text in zip(program.steps, step_texts(program), strict=True):
            earlier = [absorbed[value] for value in step.inputs if value >= first]
            absorbed.append(set().union(*(absorbed[value] for value in step.inputs)))
            closed = [
                _index(letter)
                for letter in dict.fromkeys(text)
                if (holders := self.holders.get(letter)) and holders <= absorbed[-1]
                if not any(holders <= keys for keys in earlier)
            ]
            inputs = " and ".join(names[value] for value in step.inputs)
            says = f"{'Add' if step.kind == 'add' else 'Contract'} {inputs}: {text}"
            says += f", shape {shape_text(step.shape)}, {step.flops:,} FLOPs"
            steps.append({"says": says, "inputs": step.inputs, "closed": closed})
        return steps
