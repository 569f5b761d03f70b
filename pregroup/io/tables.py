"""The one way in for users' tables, in every command."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple, NoReturn

from pregroup.errors import PregroupError
from pregroup.io.headings import Layout, Shape, WithColumns, as_named, by_headings, listed, templates
from pregroup.io.jsonrows import starts_json
from pregroup.io.positions import by_position
from pregroup.io.published import as_published
from pregroup.io.sheets import Form, Sheet, column_form, heading_of
from pregroup.io.textfiles import FilePath, content_suffix, tidy

_TAGGED = re.compile(r"(?<=\S)_[A-Z][A-Z$]*(?![^\s.,;:!?])")


class Record(NamedTuple):
    line: int
    cells: dict[str, str]


class Table(NamedTuple):
    """`headings` has that of each role which was found, and `has_gaps` says if blank rows were skipped."""

    records: list[Record]
    headings: dict[str, str]
    has_gaps: bool


def is_table(path: FilePath, first_lines: Sequence[str]) -> bool:
    """Whether a file that might be running text is given as a table."""
    is_named = isinstance(path, WithColumns) or content_suffix(path) in (".csv", ".tsv")
    return is_named or starts_json(path, first_lines)


def read_table(sheet: Sheet, *shapes: Shape) -> Table:
    """The records of the first of `shapes` that the table has."""
    return table_of(sheet, layout_of(sheet, *shapes) or refuse(sheet, *shapes))


def layout_of(sheet: Sheet, *shapes: Shape) -> Layout | None:
    """By `--columns`, known headings, a published layout, or there being just the columns needed."""
    if sheet.is_empty:
        return Layout([], dict.fromkeys(shapes[0], 0), [""])
    if isinstance(sheet.path, WithColumns):
        return as_named(sheet, shapes, sheet.path.columns)
    layouts = (reader(sheet, shape) for reader in (by_headings, as_published) for shape in shapes)
    return next(filter(None, layouts), None) or by_position(sheet, shapes)


def refuse(sheet: Sheet, *shapes: Shape) -> NoReturn:
    has = "has the keys" if sheet.is_json else "starts"
    name = "a key" if sheet.is_json else "a heading or, if there is no header, a number"
    option = f"say what to read with {templates(shapes)}, where NAME is {name}"
    raise PregroupError(f"{sheet.name} {has} {listed(sheet)}: {option}")


def table_of(sheet: Sheet, layout: Layout) -> Table:
    rows, places, width = layout.rows, layout.places, len(layout.headings)
    headings = [*map(heading_of, layout.headings)]
    # A header recurs where files were joined. In a list of words, one may be the same as the heading.
    if layout.header and (width > 1 or column_form(rows, 0) > Form.WORD):
        rows = [
            row
            for row in rows
            if heading_of(row.cells[0]) != headings[0] or [*map(heading_of, row.cells)] != headings
        ]
    records = []
    for line, cells in rows:
        if any(cells[width:]):
            cause = f"{len(cells)} cells for {width} columns: put quotes round a cell with a separator"
            raise sheet.error(line, cause)
        texts = {
            role: _text(sheet, line, role, cells[at]) if at < len(cells) else ""
            for role, at in places.items()
        }
        records.append(Record(line, texts))
    has_gaps = bool(rows) and _tell_of_lines(sheet, layout)
    _take_off_tags(sheet, records, places)
    return Table(records, {role: headings[place] for role, place in places.items()}, has_gaps)


def _text(sheet: Sheet, line: int, role: str, cell: Any) -> str:
    """A document keeps its paragraphs. Only it, or the premises, may be a list, which gives a line each."""
    if isinstance(cell, str):
        return cell if role == "text" else tidy(cell)
    if role.split()[0] not in ("text", "premise") or not all(isinstance(part, str) for part in cell):
        raise sheet.error(line, f"the {role} is a list: name a key that holds text with --columns")
    return "\n".join(map(tidy, cell))


def _tell_of_lines(sheet: Sheet, layout: Layout) -> bool:
    """Tell where the rows do not follow the file's lines, and return whether blank rows are a cause."""
    first = layout.header or layout.rows[0].line
    spans = {line: 0 if sheet.is_json else "".join(cells).count("\n") for line, cells in layout.rows}
    if not sheet.is_json and not all(map(sheet.is_blank, range(1, first))):
        sheet.tell(f"took what is above line {first} for a title")
    if spanning := [line for line, span in spans.items() if span]:
        start, others = spanning[0], f", as in {len(spanning) - 1:,} more rows" * (len(spanning) > 1)
        sheet.tell(f"a quoted cell spans lines {start} to {start + spans[start]}, which are one row{others}")
    between = (
        range(line + span + 1, later) for (line, span), (later, _) in pairwise(({first: 0} | spans).items())
    )
    if blank := [str(line) for lines in between for line in lines if sheet.is_blank(line)]:
        s, lines = "s" * (len(blank) > 1), ", ".join(blank[:5]) + ", …" * (len(blank) > 5)
        sheet.tell(f"skipped {len(blank):,} blank row{s}, on line{s} {lines}")
    return bool(blank)


def _take_off_tags(sheet: Sheet, records: list[Record], places: dict[str, int]) -> None:
    """If nearly all the words are written as `chef_N`."""
    roles = [role for role in places if role.startswith(("sentence", "premise", "hypothesis"))]
    words = [word for _, cells in records[:100] for role in roles for word in cells[role].split()]
    words = [word for word in words if any(map(str.isalnum, word))]
    tagged = [word for word in words if _TAGGED.search(word)]
    if len(tagged) > 0.9 * len(words):
        sheet.tell(f"took the tags off words such as {tagged[0][:40]}")
        for _, cells in records:
            cells.update(
                {role: re.sub(r"(?<=\W)_\W(?!\S)", "", _TAGGED.sub("", cells[role])) for role in roles}
            )
