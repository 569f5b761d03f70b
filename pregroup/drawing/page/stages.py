"""What the page shows beside the contraction: how sure the parser was, the analysis, the logic, the parse."""

from __future__ import annotations

from pregroup.analysis import analyse
from pregroup.drawing.markup import escaped
from pregroup.drawing.page.pictures import with_arcs
from pregroup.errors import USER_ERRORS
from pregroup.grammar import Diagram
from pregroup.logic import readings
from pregroup.syntax.tree import Tree

_TERM_COLUMNS = 72
_COLUMNS = ("id", "text", "lemma", "tag", "head", "relation")


def confidence(diagram: Diagram) -> list[str]:
    return []


def other_stages(diagram: Diagram) -> str:
    tree = diagram.tree
    if tree is None or not diagram.words:
        return ""
    return "\n".join(
        [
            f"<h2>Analysis <small>who did what to whom</small></h2>{_lines(str(analyse(tree)))}",
            _logical_form(tree),
            _parse(diagram, tree),
        ]
    )


def _lines(text: str) -> str:
    return "<pre>" + "\n".join(map(escaped, text.split("\n"))) + "</pre>"


def _logical_form(tree: Tree) -> str:
    try:
        term = readings(tree)[0].show(width=_TERM_COLUMNS)
    except USER_ERRORS as error:
        return f"<h2>Logical form</h2><p>There is none: {escaped(str(error))}</p>"
    return f"<h2>Logical form <small>surface scope</small></h2>{_lines(term)}"


def _parse(diagram: Diagram, tree: Tree) -> str:
    rows = "<tr>" + "".join(f"<th>{column}</th>" for column in _COLUMNS) + "</tr>"
    for token in tree.tokens:
        cells = (f"<td>{escaped(str(getattr(token, column)))}</td>" for column in _COLUMNS)
        rows += f"<tr>{''.join(cells)}</tr>"
    repair = f"<p>{escaped(tree.repair)}</p>" if tree.repair else ""
    figure = with_arcs(diagram)
    return f'<details class="parse"><summary>Parse</summary>{repair}{figure}<table>{rows}</table></details>'
