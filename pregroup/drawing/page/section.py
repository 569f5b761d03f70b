"""One sentence of the page: its controls, diagram, equation and plan."""

from __future__ import annotations

import json
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from pregroup.compiler import Program, collector_paused
from pregroup.drawing.markup import escaped
from pregroup.drawing.page.links import Links
from pregroup.drawing.page.pictures import wrapped
from pregroup.drawing.page.stages import confidence, other_stages
from pregroup.drawing.plans import Outline, letter, shape_text, spelled
from pregroup.drawing.plans.operands import Formula, Identity


def failed_section(number: int, text: str, error: Exception) -> str:
    return f"""<section id="sentence-{number}">
<h1>{escaped(text)}</h1>
<p class="failed">Sentence {number} failed: {escaped(str(error))}</p>
</section>
"""


@collector_paused()
def section(number: int, program: Program, model: str | None, reading: Mapping[str, Any]) -> str:
    diagram, outline = program.diagram, Outline(program)
    links = Links(diagram, outline)
    things, steps = links.things(), links.steps()
    result = f"The result is {spelled(outline.result)}, of shape {shape_text(program.shape)}."
    data = json.dumps({"things": things, "steps": steps, "result": result}, ensure_ascii=False)
    facts = [
        f"Type <i>{escaped(diagram.type.unicode())}</i>",
        f"Model: {escaped(model or program.model_name)}",
    ]
    if diagram.words and not outline.operands.wires:
        is_bag = outline.operands.is_bag
        facts[-1] += (
            ", which does not use the wires" if is_bag else ", whose operands do not follow the wires"
        )
    names = {key: thing["says"] for key, thing in things.items()}
    has_letters = any(links.letters.values())
    return f"""<section id="sentence-{number}">
<script type="application/json">{data.replace("<", chr(92) + "u003c")}</script>
<h1>{escaped(diagram.text)}</h1>
<p class="facts">{" · ".join([*facts, *confidence(diagram)])}</p>
<div class="bar">
<div class="controls">
<button class="back">Back</button>
<input type="range" min="0" max="{len(steps) + 1}" value="0" autocomplete="off" aria-label="Step">
<button class="next">Next</button>
</div>
<output></output>
</div>
<div class="diagram figures">{wrapped(diagram, names, links.letters)}</div>
<p class="hint">Choose a wire, a word or a letter, by a tap, a click, or Tab and Enter.
{'<label><input type="checkbox" class="letters"> Show letters on the wires</label>' * has_letters}</p>
<h2>Equation <small>an operand for each word that the model uses</small></h2>
<div class="equation">{_equation(outline)}</div>
<h2>Plan <small>{outline.summary}</small></h2>
<ol class="plan">{_plan(outline, [step["says"] for step in steps])}</ol>
{other_stages(diagram, reading)}
</section>
"""


def _letter(index: int) -> str:
    return f"<var>{letter(index)}</var>"


def _equation(outline: Outline) -> str:
    parts = []
    for item, following in pairwise([*outline.layout, "→"]):
        if isinstance(item, str):
            parts.append(f"<code>{item}</code>" * (item != ","))
            continue
        tensor = outline.words.tensors[item]
        name = f"<small>{escaped(tensor.name)}</small>"
        if outline.is_factored(item):
            formula = _formula(outline, outline.operands.formulas[item])
            name = f'<details><summary>{name}</summary><div class="formula">{formula}</div></details>'
        indices = spelled(tensor.indices or (), _letter) + "," * (following == ",")
        parts.append(f'<div data-key="operand-{item}"><code>{indices}</code>{name}</div>')
    result = (
        f"<code>→ {spelled(outline.result, _letter)}</code><small>{shape_text(outline.program.shape)}</small>"
    )
    return f"{''.join(parts)}<div>{result}</div>"


def _formula(outline: Outline, part: Formula | Identity | int) -> str:
    """A word's factors side by side, and the terms of each sum one under another."""
    if isinstance(part, Identity):
        return f"<span>δ<code>[{spelled(part.indices, _letter)}]</code></span> "
    if isinstance(part, int):
        name, indices, shape = outline.factors.tensors[part]
        axes = f"<code>[{''.join(map(_letter, indices or ()))}]</code>"
        return f"<span>{escaped(name)}{axes}<small>{shape_text(shape)}</small></span> "
    inner = [_formula(outline, each) for each in part.parts]
    if part.is_sum:
        return f"<ul>{''.join(f'<li>{term}</li>' for term in inner)}</ul>"
    return "".join(inner) or "1 "


def _plan(outline: Outline, texts: list[str]) -> str:
    """A step folds away its operations on factors, unless it is one operation on whole words."""
    factors, most = outline.factors, max(1, *(step.flops for step in outline.words.steps))
    is_factored = any(map(outline.is_factored, range(len(outline.words.tensors))))
    items = ""
    for step, text, operations in zip(outline.words.steps, texts, outline.operations, strict=True):
        rows = ""
        for number in operations if is_factored else ():
            operation = factors.steps[number]
            inputs = ", ".join(escaped(factors.name(value, "#")) for value in operation.inputs)
            equation = factors.equation(operation, _letter)
            rows += f"<tr><th>#{number + 1}</th><td>{inputs}</td><td><code>{equation}</code></td></tr>"
        summary = f"<summary>{len(operations):,} operation{'s' * (len(operations) > 1)} on factors</summary>"
        fold = f"<details>{summary}<table>{rows}</table></details>" if rows else ""
        share = f"--share:{100 * step.flops / most:.0f}%"
        items += f'<li><button style="{share}">{escaped(text)}</button>{fold}</li>\n'
    return items
