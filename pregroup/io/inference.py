"""A table's columns by what they hold, where no heading tells. What is inferred is said in a notice."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

from pregroup.io.headings import BLANKS, HEADINGS, Shape
from pregroup.io.sheets import Record, Row, Sheet, ends_sentence, heading_of, is_number, is_prose

# How published sets, and R, leave a pair unscored.
UNSCORED = ("", "NA")

_IDENTIFIER = re.compile(r"|unnamed\d+|\d*id|q?id\d|pairid|idx|index")
_NO_HEADING = re.compile(r"[-+−.,]?\d.*|n/?a|nan|inf|none|null|#.*|\W+", re.IGNORECASE)
_ROLE_OF = {heading: role for role, headings in HEADINGS.items() for heading in headings}


class _Column(NamedTuple):
    place: int
    heading: str
    cells: list[str]

    @property
    def is_numeric(self) -> bool:
        filled = [cell for cell in self.cells if cell not in UNSCORED]
        return bool(filled) and 2 * sum(map(is_number, filled)) >= len(filled)

    @property
    def is_serial(self) -> bool:
        """Whether each row has a whole number of its own, as in a data frame's index."""
        return all(cell.isdecimal() and len(cell) < 20 for cell in set(self.cells)) and (
            len(set(self.cells)) == len(self.cells)
        )

    @property
    def counts_rows(self) -> bool:
        return self.is_serial and all(int(a) < int(b) for a, b in pairwise(self.cells))


def by_content(sheet: Sheet, shapes: tuple[Shape, ...]) -> tuple[Shape, list[Record]] | None:
    separator, rows = next(sheet.grids(), ("", []))
    if not rows or (shapes == (("sentence",),) and _is_punctuation(sheet, separator, rows)):
        return None
    has_header = _has_header(rows)
    columns = [
        column
        for column in _columns(rows, has_header)
        if any(column.cells) and not (has_header and _is_index(column))
    ]
    for shape in shapes:
        chosen = _chosen(shape, columns)
        if chosen and all(_agrees(role, column.heading) for role, column in chosen.items()):
            labels = chosen.get("label")
            top = labels.cells[0] if labels and not has_header else ""
            if labels and top and not is_number(top) and labels.cells.count(top) == 1:
                raise sheet.error(
                    rows[0].line,
                    "cannot tell whether this is a header: head the columns `sentence` and `label`, "
                    "or name them with --columns",
                )
            places = {role: chosen[role].place for role in shape}
            sheet.tell_title(rows[0].line)
            read = ", ".join(f"column {place + 1} as `{role}`" for role, place in places.items())
            first = f"line {rows[0].line} as {'the header' if has_header else 'data'}"
            unheaded = next((role for role in shape if _ROLE_OF.get(chosen[role].heading) != role), shape[0])
            sheet.tell(
                f"no column headed `{unheaded}`, so read {read}, and {first}; --columns overrides this"
            )
            return shape, sheet.records(rows[has_header:], places, _width(rows), BLANKS)
    return None


def is_list(sheet: Sheet) -> bool:
    """Whether a file has one thing on each line, whatever commas are in it."""
    separator, rows = next(sheet.grids(), ("", []))
    return not rows or _is_punctuation(sheet, separator, rows)


def _is_punctuation(sheet: Sheet, separator: str, rows: list[Row]) -> bool:
    """In prose a space follows a comma, or digits stand round it."""
    if separator == "\t" or _columns(rows, False)[0].counts_rows:
        return False
    bare = re.compile(rf"{re.escape(separator)}(?! |(?<=\d.)\d{{3}})")
    return 2 * sum(bool(bare.search(sheet.lines[row.line - 1])) for row in rows) <= len(rows)


def _width(rows: list[Row]) -> int:
    widths = [len(row.cells) for row in rows]
    return max(set(widths), key=lambda width: (widths.count(width), width == widths[0]))


def _columns(rows: list[Row], has_header: bool) -> list[_Column]:
    columns = []
    for place in range(_width(rows)):
        cells = [row.cells[place] if place < len(row.cells) else "" for row in rows]
        columns.append(_Column(place, heading_of(cells[0]) if has_header else "", cells[has_header:]))
    return columns


def _is_index(column: _Column) -> bool:
    if _IDENTIFIER.fullmatch(column.heading):
        return not is_prose(column.cells)
    return column.is_serial and column.heading in ("x", "x1", "no", "row")


def _has_header(rows: list[Row]) -> bool:
    """Only on evidence, since a row of data must not be lost."""
    first, columns = rows[0].cells, _columns(rows, True)
    if len(rows) < 2 or any(ends_sentence(cell) or cell.count(" ") > 2 for cell in first):
        return False
    tops = list(zip(first, columns, strict=False))
    is_terse = all(" " not in top for top, column in tops if is_prose(column.cells))
    # pandas leaves the index's heading empty, and numbers the columns that have no name.
    if is_terse and first[0] == "" and columns[0].is_serial:
        return True
    if first == [*map(str, range(len(first)))] and not all(column.is_numeric for column in columns):
        return True
    if any(column.is_numeric and top and not _NO_HEADING.fullmatch(top) for top, column in tops):
        return True
    over_prose = [column.heading for top, column in tops if " " not in top and is_prose(column.cells)]
    # Such as `q1` and `q2`, over sentences.
    numbered = any(a[:-1] == b[:-1] and a[-1:] + b[-1:] in ("12", "ab") for a, b in pairwise(over_prose))
    return numbered or any(heading in _ROLE_OF for heading in over_prose)


def _agrees(role: str, heading: str) -> bool:
    """A heading that we know must not be taken for another column, one that is missing."""
    known = _ROLE_OF.get(heading, role)
    return known == role or {known, role} == {"label", "score"}


def _chosen(shape: Shape, columns: list[_Column]) -> dict[str, _Column] | None:
    """The column for each role, if only one choice is sensible."""
    roles = [role for role in shape if role.startswith("sentence")]
    texts = [column for column in columns if not column.is_numeric]
    prose = [column for column in texts if is_prose(column.cells)]
    if "label" in shape and len(columns) == len(texts) == len(shape):
        labels = min(texts, key=lambda column: (column in prose, len(set(column.cells))))
        prose = [column for column in texts if column is not labels]
    sentences = texts if len(texts) == len(roles) else prose
    if len(sentences) != len(roles):
        return None
    chosen = dict(zip(roles, sentences, strict=True))
    if len(roles) == len(shape):
        return chosen
    answer = shape[-1]
    others = [column for column in columns if column not in sentences]
    numbers = [column for column in others if column.is_numeric]
    if len(others) > 1 and answer == "label":
        # Beside other columns, fractions are scores.
        if any(re.search(r"[.,]0*[1-9]", cell) for each in numbers for cell in each.cells if cell):
            return None
    else:
        others = others if answer == "label" else numbers
    # Each test narrows the choice only while one is left to make.
    for narrower in (
        lambda column: _ROLE_OF.get(column.heading) == answer,
        lambda column: not (column.place == 0 and column.counts_rows),
        lambda column: column.is_numeric,
    ):
        others = [*filter(narrower, others)] or others
    return chosen | {answer: others[0]} if len(others) == 1 else None
