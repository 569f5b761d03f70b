"""What the page shows beside the contraction: the analysis, the logical form and the parse."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby

from pregroup.drawing.markup import escaped
from pregroup.drawing.page.pictures import with_arcs
from pregroup.errors import USER_ERRORS
from pregroup.grammar import Diagram
from pregroup.logic import readings

# For each width of window: the columns at which a term is broken, and those that there is room for.
_TERM_COLUMNS = {"narrow": (40, 41), "medium wide": (72, 80)}
_LEAST_INDENT = 0.2
_COLUMNS = ("id", "text", "lemma", "tag", "head", "relation")
_PIECE = re.compile(r"\s+|\w+|.")


class Stages:
    """A diagram's analysis and term. Given those of the `first` reading, it marks what is new."""

    def __init__(self, diagram: Diagram, first: Stages | None = None) -> None:
        assert diagram.tree is not None
        self._first, self._analysis = first, str(diagram.analysis)
        self._terms, self._refusal = {}, ""
        try:
            term = readings(diagram.tree).preferred
            self._terms = {size: term.show(width=width) for size, (width, _) in _TERM_COLUMNS.items()}
        except USER_ERRORS as error:
            self._refusal = str(error)

    def html(self) -> str:
        first, level = self._first, "h3" if self._first else "h2"

        def heading(name: str, note: str, is_same: bool) -> str:
            note = "as in the first reading" if is_same else note
            return f"<{level}>{name} <small>{note}</small></{level}>"

        new = _new_pieces(self._analysis, first._analysis) if first else set()
        lines = "".join(f"<span>{line}\n</span>" for _, line in _marked(self._analysis, new))
        is_same = first is not None and first._analysis == self._analysis
        html = heading("Analysis", "who did what to whom", is_same) + f'<pre class="analysis">{lines}</pre>'
        if not self._terms:
            return f"{html}<{level}>Logical form</{level}><p>There is none: {escaped(self._refusal)}</p>"
        before = first._terms if first else {}
        new = _new_pieces(self._terms["narrow"], before["narrow"]) if before else set()
        sizes: dict[str, list[str]] = {}
        for size, text in self._terms.items():
            sizes.setdefault(_term(text, new, _TERM_COLUMNS[size][1]), []).append(size)
        terms = "".join(f'<pre class="{" ".join(own)}"{term}</pre>' for term, own in sizes.items())
        html += heading("Logical form", "in its likeliest scope", before == self._terms)
        return f'{html}<div class="term sizes">{terms}</div>'


def _new_pieces(text: str, before: str) -> set[int]:
    """The places of the names and signs that `before` lacks. Spaces do not count."""
    old, new = ([each for each in _PIECE.findall(whole) if not each.isspace()] for whole in (before, text))
    edits = SequenceMatcher(None, old, new).get_opcodes()
    return {place for kind, _, _, start, end in edits if kind != "equal" for place in range(start, end)}


def _marked(text: str, new: set[int]) -> Iterator[tuple[str, str]]:
    """Each line, and the HTML of what follows its indentation."""
    place = 0
    for line in text.split("\n"):
        pieces = []
        for piece in _PIECE.findall(line.lstrip(" ")) if new else [line.lstrip(" ")]:
            pieces.append((place in new and (not piece.isspace() or place - 1 in new), piece))
            place += not piece.isspace()
        html = ""
        for is_new, run in groupby(pieces, lambda pair: pair[0]):
            words = escaped("".join(piece for _, piece in run))
            html += f"<mark>{words}</mark>" if is_new else words
        yield line, html


def _term(text: str, new: set[int], room: int) -> str:
    """A wrapped line would hide the nesting. To fit, all the indentation shrinks alike, and then the type."""
    lines, extents = [], []
    for line, html in _marked(text, new):
        indent = len(line) - len(line.lstrip(" "))
        lines.append(f"<i>{' ' * indent}</i>{html}" if indent else html)
        extents.append((indent, len(line) - indent))
    shrunk = max(_LEAST_INDENT, min([1, *((room - rest) / indent for indent, rest in extents if indent)]))
    fit = room / max(room, *(indent * shrunk + rest for indent, rest in extents))
    return f' style="--indent:{shrunk:.2f};--fit:{fit:.2f}">' + "\n".join(lines)


def parse(diagram: Diagram) -> str:
    assert diagram.tree is not None
    rows = "<tr>" + "".join(f"<th>{column}" for column in _COLUMNS)
    for token in diagram.tree.tokens:
        rows += "<tr>" + "".join(f"<td>{escaped(str(getattr(token, column)))}" for column in _COLUMNS)
    figure = f'<div class="figures sizes">{with_arcs(diagram)}</div>'
    return f'<details class="parse"><summary>Parse</summary>{figure}<table>{rows}</table></details>'
