"""The cells of a table as people save it: any separator, title rows, and headings in any case."""

from __future__ import annotations

import csv
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import dropwhile, islice
from typing import NamedTuple, TypeAlias

from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath, read_lines, tidy

log = logging.getLogger(__name__)

Columns: TypeAlias = Mapping[str, Sequence[str]]

# A table with semicolons may hold a comma in every row: hence the order.
SEPARATORS = "\t;,|"
# For the tables whose every cell is one word.
SEPARATORS_AND_SPACE = SEPARATORS + " "
_LINES_ABOVE_HEADER = 100
_LINES_SAMPLED = 1_000
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,2})?")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Record(NamedTuple):
    line: int
    cells: dict[str, str]


class Header(NamedTuple):
    """A line that heads the wanted columns, and their places in it."""

    line: int
    separator: str
    cells: list[str]
    places: dict[str, int]


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell.replace("−", "-")) is not None


def heading_of(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell).casefold()


def is_prose(cells: Iterable[str]) -> bool:
    """Whether most of the cells that hold something have several words."""
    filled = [cell for cell in cells if cell]
    return 2 * sum(" " in cell for cell in filled) > len(filled)


def ends_sentence(cell: str) -> bool:
    return " " in cell and cell.rstrip("\"')").endswith((".", "!", "?", "。"))


class Sheet:
    """A file's lines, read once, to be tried against each layout that it might have."""

    def __init__(self, path: FilePath, encoding: str = "utf-8") -> None:
        self.path, self.encoding = path, encoding
        self.lines = list(read_lines(path, encoding))

    def error(self, line: int, cause: str) -> PregroupError:
        return PregroupError(f"{self.path}, line {line}: {cause}")

    def tell(self, notice: str) -> None:
        log.warning("%s: %s", self.path, notice)

    @property
    def is_empty(self) -> bool:
        return not any(line.strip(SEPARATORS_AND_SPACE).strip() for line in self.lines)

    def headers(
        self, required: Columns, optional: Columns | None = None, separators: str = SEPARATORS
    ) -> Iterator[Header]:
        """The lines near the top that head every required column."""
        for line, text in enumerate(self.lines[:_LINES_ABOVE_HEADER], 1):
            found = []
            for separator in separators:
                cells = split(text, separator)
                places = _places_in([*map(heading_of, cells)], {**required, **(optional or {})})
                if places.keys() >= required.keys():
                    found.append(Header(line, separator, cells, places))
            if found:
                # Every separator fits a lone heading. The one that also shows R's row names is right.
                yield max(found, key=lambda header: (len(header.cells), self._has_row_names(header)))

    def under(self, header: Header, blanks: Sequence[str] = ()) -> list[Record]:
        """The records under a header. It may recur, where files were joined."""
        headings = [*map(heading_of, header.cells)]
        for place in header.places.values():
            if headings.count(headings[place]) > 1:
                raise self.error(header.line, f"two columns are headed {headings[place]!r}")
        rows = self.rows(header.separator, header.line)
        if self._has_row_names(header):
            rows = [Row(line, cells[1:]) for line, cells in rows]
        # In a list of words, one may be the same as the heading.
        if len(header.places) > 1 or is_prose(cell for row in rows for cell in row.cells):
            rows = [
                row
                for row in rows
                if heading_of(row.cells[0]) != headings[0] or [*map(heading_of, row.cells)] != headings
            ]
        self.tell_title(header.line)
        return self.records(rows, header.places, len(headings), blanks)

    def _has_row_names(self, header: Header) -> bool:
        """R's write.table numbers the rows in quotes, and gives that column no cell in the header."""
        lines = [line for line in self.lines[header.line : header.line + _LINES_SAMPLED] if line.strip()]
        return bool(lines) and all(
            re.match(rf'"\d+"{re.escape(header.separator)}', line)
            and len(split(line, header.separator)) == len(header.cells) + 1
            for line in lines
        )

    def tell_title(self, first: int) -> None:
        if any(line.strip(SEPARATORS_AND_SPACE).strip() for line in self.lines[: first - 1]):
            self.tell(f"took what is above line {first} for a title")

    def grids(self, separators: str = SEPARATORS) -> Iterator[tuple[str, list[Row]]]:
        """For each separator that cuts most lines into equal parts, the rows below any title."""
        for separator in separators:
            filled = (line for line in self.lines if line.strip(SEPARATORS_AND_SPACE))
            sample = [split(line, separator) for line in islice(filled, _LINES_SAMPLED)]
            widths = Counter(len(cells) for cells in sample if len(cells) > 1)
            for width, count in widths.most_common(1):
                if 2 * count >= len(sample):
                    yield separator, _below_title(self.rows(separator), width)

    def records(
        self, rows: Iterable[Row], places: Mapping[str, int], width: int, blanks: Sequence[str] = ()
    ) -> list[Record]:
        """An empty cell in one of the columns `blanks` is left to the caller. Any other refuses the table."""
        records = []
        for line, cells in rows:
            if any(cells[width:]):
                raise self.error(
                    line, f"{len(cells)} cells for {width} columns: put quotes round a cell with a separator"
                )
            record = {name: cells[place] if place < len(cells) else "" for name, place in places.items()}
            for name, cell in record.items():
                if not cell and name not in blanks:
                    raise self.error(line, f"column {places[name] + 1} ({name}) is empty")
            records.append(Record(line, record))
        return records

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

    def rows(self, separator: str, start: int = 0) -> list[Row]:
        """The rows after line `start` that hold something. pandas writes a lone empty cell as `""`."""
        rows = None if separator == " " else self._quoted_rows(separator, start)
        if rows is None:
            rows = [Row(at, split(line, separator)) for at, line in enumerate(self.lines[start:], start + 1)]
        return [row for row in rows if any(row.cells) or self.lines[row.line - 1].strip() == '""']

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


def _below_title(rows: list[Row], width: int) -> list[Row]:
    """A title is narrower than the table, or is padded out with empty cells. It is no sentence."""
    is_list = 2 * sum(sum(map(bool, row.cells)) == 1 for row in rows) > len(rows)

    def is_title(row: Row) -> bool:
        if len(row.cells) > 1 and any(map(ends_sentence, row.cells)):
            return False
        return len(row.cells) < width or not (is_list or any(row.cells[1:]))

    return list(dropwhile(is_title, rows)) or rows


def split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return tidy(line).split()
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True), [])
    except csv.Error:
        cells = line.split(separator)
    return [tidy(cell) for cell in cells]


def _places_in(header: list[str], columns: Columns) -> dict[str, int]:
    found = {
        name: [heading for heading in headings if heading in header] for name, headings in columns.items()
    }
    return {name: header.index(headings[0]) for name, headings in found.items() if headings}
