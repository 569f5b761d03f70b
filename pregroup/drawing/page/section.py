"""One sentence of the page: its controls, its diagram, equation and plan, and its other readings."""

from __future__ import annotations

import json
from collections.abc import Mapping
from html import escape
from itertools import pairwise
from typing import Any

from pregroup.compiler import Program, collector_paused
from pregroup.drawing.markup import escaped
from pregroup.drawing.page.links import Links
from pregroup.drawing.page.pictures import wrapped
from pregroup.drawing.page.rivals import Offer, changed_keys, changes, percent, rivals
from pregroup.drawing.page.stages import Stages, parse
from pregroup.drawing.plans import Outline, letter, shape_text, spelled
from pregroup.drawing.plans.operands import Formula, Identity
from pregroup.errors import USER_ERRORS
from pregroup.grammar import Diagram
from pregroup.io.textfiles import printable

_BAR = """<div class="bar">
<div class="controls">
<button class="back">Back</button>
<input type="range" min="0" value="0" autocomplete="off" aria-label="Step">
<button class="next">Next</button>
</div>
<output></output>
</div>"""
# A caption names no more changes than this. The diagram marks them all.
_NAMED_CHANGES = 4


def failed_section(number: int, text: str, error: Exception) -> str:
    return f"""<section id="sentence-{number}">
<h1 data-number="{number}">{escaped(text)}</h1>
<p class="failed">Sentence {number} failed: {escaped(str(error))}</p>
</section>
"""


@collector_paused()
def section(
    number: int, program: Program, model: str | None, reading: Mapping[str, Any], offer: Offer
) -> str:
    diagram, outline = program.diagram, Outline(program)
    links = Links(diagram, outline)
    steps = links.steps()
    chance, forced, others, is_foreign = rivals(diagram, reading, offer)
    facts = [
        f"Type <i>{escaped(diagram.type.unicode())}</i>",
        f"Model: {escaped(model or program.model_name)}",
    ]
    if diagram.words and not outline.operands.wires:
        is_bag = outline.operands.is_bag
        facts[-1] += (
            ", which does not use the wires" if is_bag else ", whose operands do not follow the wires"
        )
    facts += [escape(printable(chance), quote=False)] * bool(chance)
    if others:
        count = f"{len(others)} other reading{'s' * (len(others) > 1)}"
        facts.append(f'<button class="to-others">{count}</button>')
    stages = Stages(diagram) if diagram.tree and diagram.words else None
    has_letters = any(links.letters.values())
    return f"""<section id="sentence-{number}">
<h1 data-number="{number}">{escaped(diagram.text)}</h1>
<p class="facts">{" · ".join(facts)}</p>
{"".join(f'<p class="notice">{escaped(notice)}</p>' for notice in _notices(program, forced, is_foreign))}
{_BAR}
<div class="reading">
{_data(outline, links.things(factors=True), steps)}
<div class="diagram figures sizes">{wrapped(diagram, links.letters)}</div>
<p class="hint">Choose a wire, a word or a letter, by a tap, a click, or Tab and Enter. The arrow keys step.
{'<label><input type="checkbox" class="letters"> Show letters on the wires</label>' * has_letters}</p>
<h2>Equation <small>an operand for each word that the model uses</small></h2>
<div class="equation">{_equation(outline, factors=True)}</div>
<h2>Plan <small>{outline.summary}</small></h2>
<ol class="plan">{_plan(outline, [step["says"] for step in steps])}</ol>
{stages.html() if stages else ""}
</div>
{_others(others, program, stages) if stages and others else ""}
{parse(diagram) if stages else ""}
</section>
"""


def _notices(program: Program, forced: str, is_foreign: bool) -> list[str]:
    """That the parse was forced, and what the terminal says of the sentence."""
    tree = program.diagram.tree
    told = [f"the parser {tree.repair}"] if tree and tree.repair else []
    if is_foreign:
        told.append("this sentence seems not to be English, and the English parser misreads it")
    return [forced] * bool(forced) + [f"{each[0].upper()}{each[1:]}." for each in told + program.notices()]


def _data(outline: Outline, things: object, steps: object, **more: object) -> str:
    """What the script needs to light a reading and to step through it."""
    result = f"The result is {spelled(outline.result)}, of shape {shape_text(outline.program.shape)}."
    data = {"things": things, "steps": steps, "result": result, **more}
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json">{text}</script>'


def _others(others: list[Diagram], first: Program, stages: Stages) -> str:
    folds = ""
    for place, other in enumerate(others, 2):
        found = changes(other, first.diagram)
        if len(found) > _NAMED_CHANGES + 1:
            found[_NAMED_CHANGES:] = [f"and {len(found) - _NAMED_CHANGES} more changes"]
        name = f"Reading {place}"
        caption = f"<strong>{name}, chance {percent(other.confidence)}:</strong> {escaped('; '.join(found))}"
        folds += f"""<details class="reading other" data-name="{name}"><summary>{caption}</summary>
{_contraction(other, first)}
{Stages(other, stages).html()}
</details>
"""
    note = "each <mark>marked</mark> where it differs from the first"
    return f"<h2>Other readings <small>{note}</small></h2>{folds}"


def _contraction(other: Diagram, first: Program) -> str:
    """Another reading's diagram and equation. Its factors would double the page, and are left out."""
    try:
        program = first.recompiled(other)
        outline = Outline(program)
    except USER_ERRORS as error:
        return f"""<div class="figures sizes">{wrapped(other, {})}</div>
<p class="failed">This reading cannot be compiled: {escaped(str(error))}</p>"""
    links = Links(other, outline)
    changed = changed_keys(other, first.diagram)
    return f"""{_data(outline, links.things(factors=False), links.steps(), changed=changed)}
<div class="diagram figures sizes">{wrapped(other, links.letters)}</div>
<p class="hint"><button class="start">Step through this reading</button></p>
<div class="equation">{_equation(outline, factors=False)}</div>"""


def _letter(index: int) -> str:
    return f"<var>{letter(index)}</var>"


def _equation(outline: Outline, factors: bool) -> str:
    parts = []
    for item, following in pairwise([*outline.layout, "→"]):
        if isinstance(item, str):
            parts.append(f"<code>{item}</code>" * (item != ","))
            continue
        tensor = outline.words.tensors[item]
        name = f"<small>{escaped(tensor.name)}</small>"
        if factors and outline.is_factored(item):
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
            rows += f"<tr><th>#{number + 1}<td>{inputs}<td><code>{equation}</code>"
        summary = f"<summary>{len(operations):,} operation{'s' * (len(operations) > 1)} on factors</summary>"
        fold = f"<details>{summary}<table>{rows}</table></details>" if rows else ""
        share = f"--share:{100 * step.flops / most:.0f}%"
        items += f'<li><button style="{share}">{escaped(text)}</button>{fold}</li>\n'
    return items
