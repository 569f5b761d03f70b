"""What the page shows beside the contraction: how sure the parser was, the analysis, the logic, the parse."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pregroup import parsing
from pregroup.drawing.markup import escaped
from pregroup.drawing.page.pictures import with_arcs, wrapped
from pregroup.errors import USER_ERRORS
from pregroup.grammar import Diagram
from pregroup.logic import readings
from pregroup.syntax.tree import Tree

_TERM_COLUMNS = 72
# Below this confidence, the page shows the next diagrams of the parser.
_SURE, _ALTERNATIVES = 0.8, 2
_COLUMNS = ("id", "text", "lemma", "tag", "head", "relation")


def confidence(diagram: Diagram) -> list[str]:
    return [] if diagram.confidence is None else [f"Parser's confidence: {_percent(diagram.confidence)}"]


def _percent(chance: float) -> str:
    return "under 1%" if chance < 0.005 else "over 99%" if chance > 0.99 else f"{chance:.0%}"


def other_stages(diagram: Diagram, reading: Mapping[str, Any]) -> str:
    tree = diagram.tree
    if tree is None or not diagram.words:
        return ""
    return "\n".join(
        [
            f"<h2>Analysis <small>who did what to whom</small></h2>{_lines(str(diagram.analysis))}",
            _logical_form(tree),
            _alternatives(diagram, reading),
            _parse(diagram, tree),
        ]
    )


def _lines(text: str) -> str:
    return "<pre>" + "\n".join(map(escaped, text.split("\n"))) + "</pre>"


def _logical_form(tree: Tree) -> str:
    try:
        term = readings(tree).preferred.show(width=_TERM_COLUMNS)
    except USER_ERRORS as error:
        return f"<h2>Logical form</h2><p>There is none: {escaped(str(error))}</p>"
    return f"<h2>Logical form <small>in its likeliest scope</small></h2>{_lines(term)}"


def _alternatives(diagram: Diagram, reading: Mapping[str, Any]) -> str:
    if diagram.confidence is None or diagram.confidence >= _SURE:
        return ""
    try:
        first, *others = parsing.alternatives(diagram.text, 1 + _ALTERNATIVES, **reading)
    except USER_ERRORS:
        return ""
    # If the sentence was parsed in some other way than `reading` says, these are not its rivals.
    if not others or (first.words, first.cups) != (diagram.words, diagram.cups):
        return ""
    figures = "".join(_alternative(place, other, diagram) for place, other in enumerate(others, 2))
    return f"<h2>Other diagrams <small>the next likeliest, since the parser was unsure</small></h2>{figures}"


def _alternative(place: int, other: Diagram, first: Diagram) -> str:
    types = {word.tokens: word.type for word in first.words}
    retyped = [word for word in other.words if types.get(word.tokens) != word.type]
    changes = [f"“{word.text}” is {word.type.unicode()}" for word in retyped]
    if first.tree and other.tree:
        changes += [
            f"“{token.text}” depends on “{other.tree.token(token.head).text}”"
            for token, before in zip(other.tree.tokens, first.tree.tokens, strict=False)
            if token.head not in (0, before.head) and token.tag != "PUNCT"
        ]
    caption = f"({place}) {escaped('; '.join(changes))}"
    return f'<figure><figcaption>{caption}</figcaption><div class="figures">{wrapped(other)}</div></figure>'


def _parse(diagram: Diagram, tree: Tree) -> str:
    rows = "<tr>" + "".join(f"<th>{column}</th>" for column in _COLUMNS) + "</tr>"
    for token in tree.tokens:
        cells = (f"<td>{escaped(str(getattr(token, column)))}</td>" for column in _COLUMNS)
        rows += f"<tr>{''.join(cells)}</tr>"
    repair = f"<p>{escaped(tree.repair)}</p>" if tree.repair else ""
    figure = with_arcs(diagram)
    return f'<details class="parse"><summary>Parse</summary>{repair}{figure}<table>{rows}</table></details>'
