"""The cells of a table as people save it: JSON, or text with any separator and perhaps a title."""

from __future__ import annotations

import csv
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import dropwhile
from statistics import median_low
from typing import Any, NamedTuple

from pregroup.errors import PregroupError
from pregroup.io.jsonrows import json_rows, starts_json
from pregroup.io.textfiles import FilePath, name_of, read_lines, tidy

log = logging.getLogger(__name__)

# A table with semicolons may hold a comma in every row: hence the order.
SEPARATORS = "\t;,|"
# For the tables whose every cell is one word.
SEPARATORS_AND_SPACE = SEPARATORS + " "
_LINES_ABOVE_HEADER = 100
_LINES_SAMPLED = 1_000
# How published sets, and R, leave a pair unscored.
UNSCORED = ("", "NA", "-")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,2})?")


class Row(NamedTuple):
    """Each cell is a string or, in JSON, perhaps a list."""

    line: int
    cells: list[Any]


class Header(NamedTuple):
    """A line that may head the columns. JSON's keys are on line 0."""

    line: int
    cells: list[str]
    separator: str


Form = IntEnum("Form", "EMPTY NUMBER WORD PHRASE SENTENCE", start=0)


def is_number(cell: str) -> bool:
    return len(cell) <= 100 and _NUMBER.fullmatch(cell.replace("−", "-")) is not None


def heading_of(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell).casefold()


def ends_sentence(cell: str) -> bool:
    return " " in cell and cell.rstrip("\"')”’").endswith((".", "!", "?", "。"))


def form_of(cell: Any) -> Form:
    """A phrase has as few words as a heading may have, and no stop."""
    if cell in UNSCORED or is_number(cell := str(cell)):
        return Form.EMPTY if cell in UNSCORED else Form.NUMBER
    if ends_sentence(f" {cell}") or cell.count(" ") > 2:
        return Form.SENTENCE
    return Form.PHRASE if " " in cell else Form.WORD


def column_form(rows: list[Row], place: int) -> Form:
    forms = (form_of(cell) for row in rows[:_LINES_SAMPLED] for cell in row.cells[place : place + 1])
    return median_low([*filter(None, forms)] or [Form.EMPTY])


def most(truths: Iterable[object]) -> bool:
    counts = Counter(map(bool, truths))
    return counts[True] > counts[False]


class Sheet:
    """A file's lines, read once, to be tried against each layout that it might have."""

    def __init__(self, path: FilePath, encoding: str = "utf-8", lines: Iterable[str] | None = None) -> None:
        self.path, self.name, self.encoding = path, name_of(path), encoding
        self.lines = list(read_lines(path, encoding) if lines is None else lines)
        self.is_json = starts_json(path, self.lines)
        self._keys, self._objects = json_rows(self.lines, self.name) if self.is_json else ([], [])

    def error(self, line: int, cause: str) -> PregroupError:
        return PregroupError(f"{self.name}, line {line}: {cause}")

    def tell(self, notice: str) -> None:
        log.warning("%s: %s", self.name, notice)

    def is_blank(self, line: int) -> bool:
        return not self.lines[line - 1].strip(SEPARATORS_AND_SPACE + '"').strip()

    @property
    def is_empty(self) -> bool:
        return not self._objects if self.is_json else all(map(self.is_blank, range(1, len(self.lines) + 1)))

    def headers(self, separators: str = SEPARATORS) -> Iterator[Header]:
        """Each line near the top, cut at the separator that gives most cells, and then at the others."""
        if self.is_json:
            yield Header(0, self._keys, "")
            return
        for line, text in enumerate(self.lines[:_LINES_ABOVE_HEADER], 1):
            cuts = [Header(line, split(text, separator), separator) for separator in separators]
            # Every separator fits a lone heading. The one that also shows R's row names is right.
            yield from sorted(cuts, key=lambda header: (-len(header.cells), not self._has_row_names(header)))

    def under(self, header: Header) -> list[Row]:
        rows = self.rows(header.separator, header.line)
        return [Row(line, cells[1:]) for line, cells in rows] if self._has_row_names(header) else rows

    def _has_row_names(self, header: Header) -> bool:
        """R's write.table numbers the rows in quotes, and gives that column no cell in the header."""
        lines = [line for line in self.lines[header.line : header.line + _LINES_SAMPLED] if line.strip()]
        return bool(lines) and all(
            re.match(rf'"\d+"{re.escape(header.separator)}', line)
            and len(split(line, header.separator)) == len(header.cells) + 1
            for line in lines
        )

    def grid(self, is_list: bool = False) -> tuple[Header, list[Row]]:
        """The first row below any title, and the rows from there on. `is_list` allows a single column."""
        if self.is_json:
            return next(self.headers()), self.rows("")
        separator = self._separator(is_list)
        rows = self.rows(separator)
        widths = Counter(len(row.cells) for row in rows)
        width = max(widths, key=lambda size: (widths[size], size), default=1)
        has_columns = not most(sum(map(bool, row.cells)) < 2 for row in rows)

        def is_title(row: Row) -> bool:
            """Narrower than the table, or padded out with empty cells."""
            if len(row.cells) > 1 and any(map(ends_sentence, row.cells)):
                return False
            return len(row.cells) < width or (has_columns and not any(row.cells[1:]))

        rows = list(dropwhile(is_title, rows)) or rows or [Row(1, [""])]
        return Header(*rows[0], separator), rows

    def _separator(self, is_list: bool) -> str:
        """The first that half of the lines have. In prose a space follows a comma, or digits surround it."""
        text = "\n".join(filter(str.strip, self.lines[:_LINES_SAMPLED]))
        for unless in (r"(?! |(?<=\d.)\d{3})", "")[: 1 if is_list else 2]:
            for separator in SEPARATORS:
                lines = re.sub(r'"[^"\t]*"', "x", text).split("\n")
                cut = re.compile(re.escape(separator) + ("" if separator == "\t" else unless))
                if not most(not cut.search(line) for line in lines):
                    return separator
        return "\t"

    def rows(self, separator: str, start: int = 0) -> list[Row]:
        """The rows after line `start` that hold something. pandas writes a lone empty cell as `""`."""
        if self.is_json:
            return [Row(line, [cells.get(key, "") for key in self._keys]) for line, cells in self._objects]
        rows = None if separator == " " else self._quoted_rows(separator, start)
        if rows is None:
            rows = [Row(at, split(line, separator)) for at, line in enumerate(self.lines[start:], start + 1)]
        return [row for row in rows if any(row.cells) or self.lines[row.line - 1].strip() == '""']

    def _quoted_rows(self, separator: str, start: int) -> list[Row] | None:
        """None for a tab-separated file that leaves its quotation marks bare, as published ones do."""
        csv.field_size_limit(2**31 - 1)  # a cell may hold a whole document
        rows, first = [], start + 1
        lines = (f"{line}\n" for line in self.lines[start:])
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if separator == "\t" and any("\t" in cell and "\n" in cell for cell in cells):
                    return None
                rows.append(Row(first, [cell if "\n" in cell else tidy(cell) for cell in cells]))
                first = start + reader.line_num + 1
        except csv.Error as error:
            if separator == "\t":
                return None
            raise self.error(first, f"a quoted cell does not end as it should ({error})") from None
        return rows


def split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return tidy(line).split()
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True), [])
    except csv.Error:
        cells = line.split(separator)
    return [tidy(cell) for cell in cells]
