"""Tables as people save them: any separator, title rows, and headings in any case."""

from __future__ import annotations

import csv
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath, read_lines, tidy

log = logging.getLogger(__name__)

Columns: TypeAlias = Mapping[str, Sequence[str]]

# A table with semicolons may hold a comma in every row: hence the order.
_SEPARATORS = "\t;,|"
# For the tables whose every cell is one word.
SEPARATORS_AND_SPACE = _SEPARATORS + " "
_LINES_ABOVE_HEADER = 100
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,2})?")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Record(NamedTuple):
    line: int
    cells: dict[str, str]


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell.replace("−", "-")) is not None


def heading_of(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell).casefold()


class Sheet:
    """A file's lines, read once, to be tried against each layout that it might have."""

    def __init__(self, path: FilePath, encoding: str = "utf-8", *, blanks: Sequence[str] = ()) -> None:
        """An empty cell in one of the columns `blanks` is left to the caller. Any other refuses the table."""
        self.path, self._blanks = path, blanks
        self.lines = list(read_lines(path, encoding))

    def error(self, line: int, cause: str) -> PregroupError:
        return PregroupError(f"{self.path}, line {line}: {cause}")

    @property
    def is_empty(self) -> bool:
        return not any(line.strip(SEPARATORS_AND_SPACE).strip() for line in self.lines)

    def named(
        self, required: Columns, optional: Columns | None = None, separators: str = _SEPARATORS
    ) -> list[Record] | None:
        """The records under the first line that heads every required column, if a line does."""
        for start, line in enumerate(self.lines[:_LINES_ABOVE_HEADER]):
            for separator in separators:
                header = [heading_of(cell) for cell in _split(line, separator)]
                places = places_in(header, {**required, **(optional or {})})
                if places.keys() >= required.keys():
                    for place in places.values():
                        if header.count(header[place]) > 1:
                            raise self.error(start + 1, f"two columns are headed {header[place]!r}")
                    rows = (
                        row
                        for row in self._rows(separator, start + 1)
                        if heading_of(row.cells[0]) != header[0] or list(map(heading_of, row.cells)) != header
                    )
                    return self.records(rows, places, len(header))
        return None

    def grids(self, separators: str = _SEPARATORS) -> Iterator[list[Row]]:
        """For each separator that cuts most lines into equal parts, the rows from the first such line."""
        for separator in separators:
            widths = [sum(map(bool, _split(line, separator))) for line in self.lines]
            counts = Counter(width for width in widths if width > 1)
            if counts:
                width, count = counts.most_common(1)[0]
                if 2 * count >= sum(map(bool, widths)):
                    yield list(self._rows(separator, widths.index(width)))

    def records(self, rows: Iterable[Row], places: Mapping[str, int], width: int) -> list[Record]:
        records = []
        for line, cells in rows:
            if any(cells[width:]):
                raise self.error(
                    line, f"{len(cells)} cells for {width} columns: put quotes round a cell with a separator"
                )
            record = {name: cells[place] if place < len(cells) else "" for name, place in places.items()}
            for name, cell in record.items():
                if not cell and name not in self._blanks:
                    raise self.error(line, f"column {places[name] + 1} ({name}) is empty")
            records.append(Record(line, record))
        return records

    def unnamed(self, rows: list[Row], places: Mapping[str, int], has_header: bool) -> list[Record]:
        """The records of a table whose columns were told apart by their content."""
        body = rows[has_header:]
        if body and any(line.strip() for line in self.lines[: body[0].line - 1]):
            log.warning("%s: took what is above line %d for a heading", self.path, body[0].line)
        return self.records(body, places, max(*places.values(), len(rows[0].cells) - 1) + 1)

    def numbers(self, records: Sequence[Record], column: str) -> list[float]:
        """A column of numbers, with decimal points or decimal commas."""
        has_points = any("." in record.cells[column] for record in records)
        for line, cells in records:
            if not is_number(cells[column]) or len(cells[column]) > 100:
                raise self.error(line, f"the {column} {cells[column][:40]!r} is not a number")
            if has_points and "," in cells[column]:
                raise self.error(line, f"the {column} {cells[column]!r} has a comma where others have points")
        return [float(record.cells[column].replace(",", ".").replace("−", "-")) for record in records]

    def bands(self, records: Sequence[Record]) -> list[str]:
        for line, cells in records:
            if cells.get("band", "high").casefold() not in ("high", "low"):
                raise self.error(line, f"{cells['band'][:40]!r} is neither HIGH nor LOW")
        return [record.cells.get("band", "").casefold() for record in records]

    def _rows(self, separator: str, start: int) -> Iterator[Row]:
        rows = None if separator == " " else self._quoted_rows(separator, start)
        if rows is None:
            rows = [Row(at, _split(line, separator)) for at, line in enumerate(self.lines[start:], start + 1)]
        return (row for row in rows if any(row.cells))

    def _quoted_rows(self, separator: str, start: int) -> list[Row] | None:
        """None for a tab-separated file that leaves its quotation marks bare, as published ones do."""
        rows, first = [], start + 1
        lines = (f"{line}\n" for line in self.lines[start:])
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if separator == "\t" and any("\t" in cell and "\n" in cell for cell in cells):
                    return None
                rows.append(Row(first, [tidy(cell) for cell in cells]))
                first = start + reader.line_num + 1
        except csv.Error as error:
            if separator == "\t":
                return None
            raise self.error(first, f"a quoted cell does not end as it should ({error})") from None
        return rows


def _split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return tidy(line).split()
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True), [])
    except csv.Error:
        cells = line.split(separator)
    return [tidy(cell) for cell in cells]


def places_in(header: list[str], columns: Columns) -> dict[str, int]:
    found = {
        name: [heading for heading in headings if heading in header] for name, headings in columns.items()
    }
    return {name: header.index(headings[0]) for name, headings in found.items() if headings}
