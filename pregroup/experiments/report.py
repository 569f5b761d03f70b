"""Rows of results as text, HTML, CSV and JSON Lines. In each, users' text stays text."""

from __future__ import annotations

import csv
import html
import io
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pregroup.io.aligned import aligned
from pregroup.io.textfiles import printable

Cells = Sequence[Sequence[str]]


def figure(value: float | None) -> str:
    if value is None:
        return ""
    return "undefined" if math.isnan(value) else f"{value:.3f}"


def _filled_columns(rows: Cells) -> list[list[str]]:
    """The rows, header first, without the columns that hold only their heading."""
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    return [[printable(cell) for cell in row] for row in zip(*columns, strict=True)]


def as_text(rows: Cells) -> str:
    return aligned(_filled_columns(rows))


def as_html(rows: Cells, caption: str) -> str:
    def row(cells: list[str], tag: str) -> str:
        inner = "".join(f'<{tag} style="text-align:left">{html.escape(cell)}</{tag}>' for cell in cells)
        return f"<tr>{inner}</tr>"

    header, *body = _filled_columns(rows)
    lines = "".join(row(cells, "td") for cells in body)
    # But for these classes, Jupyter would typeset whatever lies between two dollar signs.
    return (
        f'<table class="tex2jax_ignore mathjax_ignore"><caption>{html.escape(printable(caption))}</caption>'
        f"<thead>{row(header, 'th')}</thead><tbody>{lines}</tbody></table>"
    )


def _defined(value: Any) -> Any:
    return None if isinstance(value, float) and math.isnan(value) else value


def _inert(value: Any) -> Any:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return _defined(value)
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def csv_row(values: Iterable[Any], separator: str = ",") -> str:
    text = io.StringIO()
    # Quoted, lest a spreadsheet that cuts at semicolons find a formula inside a cell.
    writer = csv.writer(text, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_inert, values))
    return text.getvalue()


def as_csv(records: Sequence[Mapping[str, Any]], separator: str = ",") -> str:
    columns = list(dict.fromkeys(column for record in records for column in record))
    rows: list[list[Any]] = [columns, *([record.get(column) for column in columns] for record in records)]
    return "".join(csv_row(row, separator) for row in rows) if records else ""


def as_json_lines(records: Iterable[Mapping[str, Any]]) -> str:
    return "".join(
        json.dumps({key: _defined(value) for key, value in record.items()}) + "\n" for record in records
    )
