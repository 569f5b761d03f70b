"""The one reader for tables of sentence pairs and of labelled sentences, as people save them."""

from __future__ import annotations

import csv
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias
from unicodedata import normalize

from pregroup.errors import PregroupError
from pregroup.textfiles import FilePath, read_lines, tidy

__all__ = ["Labelled", "Pair", "read_examples", "read_pairs"]

log = logging.getLogger(__name__)

Columns: TypeAlias = Mapping[str, Sequence[str]]

# A table with semicolons may hold a comma in every row: hence the order.
_SEPARATORS = "\t;,|"
# For the tables whose every cell is one word.
SEPARATORS_AND_SPACE = _SEPARATORS + " "
_LINES_ABOVE_HEADER = 100
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,2})?")
_SENTENCE = ("sentence", "sent", "text", "phrase", "s")

# The headings of each column, best first, without their case, spaces or punctuation.
PAIR_COLUMNS = {
    "a": (*(stem + end for stem in _SENTENCE for end in "a1"), "a", "first", "left", "premise"),
    "b": (*(stem + end for stem in _SENTENCE for end in "b2"), "b", "second", "right", "hypothesis"),
}
SCORE_COLUMN = {
    "score": ("score", "relatednessscore", "similarityscore", "similarity", "relatedness", "rating", "gold")
}
RATER_COLUMNS = {
    "rater": ("rater", "raterid", "participant", "participantid", "annotator", "annotatorid"),
    "band": ("hilo", "highlow"),
}
LABEL_COLUMNS = {"sentence": ("sentence", "text", "phrase"), "label": ("label", "class", "category")}


class Pair(NamedTuple):
    """Two sentences, and what the table says of them. `band` is "high", "low" or empty."""

    a: str
    b: str
    score: float | None = None
    rater: str = ""
    band: str = ""
    line: int | None = None


class Labelled(NamedTuple):
    sentence: str
    label: str
    line: int | None = None


class Row(NamedTuple):
    line: int
    cells: list[str]


class Record(NamedTuple):
    line: int
    cells: dict[str, str]


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell.replace("−", "-")) is not None


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell).casefold()


class Sheet:
    """A file's lines, read once, to be tried against each layout that it might have."""

    def __init__(self, path: FilePath, encoding: str = "utf-8") -> None:
        self.path = path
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
                header = [_heading(cell) for cell in _split(line, separator)]
                places = _places(header, {**required, **(optional or {})})
                if places.keys() >= required.keys():
                    for place in places.values():
                        if header.count(header[place]) > 1:
                            raise self.error(start + 1, f"two columns are headed {header[place]!r}")
                    rows = (
                        row
                        for row in self._rows(separator, start + 1)
                        if _heading(row.cells[0]) != header[0] or list(map(_heading, row.cells)) != header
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
                if not cell:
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


def _places(header: list[str], columns: Columns) -> dict[str, int]:
    found = {
        name: [heading for heading in headings if heading in header] for name, headings in columns.items()
    }
    return {name: header.index(headings[0]) for name, headings in found.items() if headings}


def _columns(rows: list[Row]) -> dict[int, list[str]]:
    """The cells under each cell of the first row that holds something, row numbers aside."""
    return {
        place: [row.cells[place] for row in rows if place < len(row.cells)]
        for place, cell in enumerate(rows[0].cells)
        if cell and _heading(cell) not in ("id", "pairid", "index", "no")
    }


def _is_numeric(column: list[str]) -> bool:
    return 2 * sum(map(is_number, column)) >= len(column)


def pairs_in(sheet: Sheet, scored: bool = True) -> list[Pair] | None:
    """The sheet's pairs, or None if it is not laid out as pairs."""
    records = sheet.named(PAIR_COLUMNS | SCORE_COLUMN, RATER_COLUMNS) if scored else sheet.named(PAIR_COLUMNS)
    for rows in sheet.grids() if records is None else ():
        columns = _columns(rows)
        numeric = [place for place, column in columns.items() if _is_numeric(column)]
        texts = [place for place in columns if place not in numeric]
        if len(texts) == 2 and (len(numeric) == 1 or not (scored or numeric)):
            places = dict(zip(("a", "b", "score"), texts + numeric, strict=False))
            has_header = any(not is_number(columns[at][0]) for at in numeric)
            header = [_heading(cell) for cell in rows[0].cells] if has_header else []
            # A heading that we know must not be taken for another column, one that is missing.
            if _places(header, PAIR_COLUMNS | SCORE_COLUMN | RATER_COLUMNS).items() <= places.items():
                records = sheet.unnamed(rows, places, has_header)
            break
    if records is None:
        return None
    scores = sheet.numbers(records, "score") if scored else [None] * len(records)
    return [
        Pair(cells["a"], cells["b"], score, cells.get("rater", ""), band, line)
        for (line, cells), score, band in zip(records, scores, sheet.bands(records), strict=True)
    ]


def _labelled_in(sheet: Sheet) -> list[Labelled] | None:
    """The sheet's labelled sentences, or None if it is not laid out so."""
    records = sheet.named(LABEL_COLUMNS)
    if records is None:
        records = _label_then_sentence(sheet) or _two_columns(sheet)
    if records is None:
        return None
    spellings: dict[str, str] = {}
    for line, cells in records:
        label = cells["label"]
        other = spellings.setdefault(re.sub(r"[.,]0*$", "", normalize("NFKC", label).casefold()), label)
        if other != label:
            raise sheet.error(line, f"the label {label!r} is spelt {other!r} above: use one spelling")
    return [Labelled(cells["sentence"], cells["label"], line) for line, cells in records]


def _label_then_sentence(sheet: Sheet) -> list[Record] | None:
    """Lines such as `1  man prepares meal .`, as Lorenz et al. (2021) publish them."""
    rows = [Row(at, tidy(line).split(" ", 1)) for at, line in enumerate(sheet.lines, 1) if tidy(line)]
    fits = [row.cells[0].isdecimal() and "\t" not in sheet.lines[row.line - 1].strip() for row in rows]
    if not any(fits) or 2 * sum(fits) <= len(rows):
        return None
    records = sheet.unnamed(rows[fits.index(True) :], {"label": 0, "sentence": 1}, has_header=False)
    for line, cells in records:
        if not cells["label"].isdecimal():
            raise sheet.error(line, "other lines start with a number for a label, and this one does not")
    return records


def _two_columns(sheet: Sheet) -> list[Record] | None:
    for rows in sheet.grids():
        columns = _columns(rows)
        if len(columns) != 2:
            return None
        label, sentence = sorted(
            columns, key=lambda at: (not _is_numeric(columns[at]), len(set(columns[at])))
        )
        labels = columns[label]
        has_header = _is_numeric(labels) and not is_number(labels[0])
        if not _is_numeric(labels) and labels.count(labels[0]) == 1:
            raise sheet.error(
                rows[0].line, "cannot tell whether this is a header: head the columns `sentence` and `label`"
            )
        return sheet.unnamed(rows, {"label": label, "sentence": sentence}, has_header)
    return None


def read_pairs(path: FilePath, encoding: str = "utf-8", *, scored: bool = True) -> list[Pair]:
    """A table with columns `sentence1`, `sentence2` and, if `scored`, `score`."""
    sheet = Sheet(path, encoding)
    pairs = [] if sheet.is_empty else pairs_in(sheet, scored)
    if pairs is None:
        columns = "`sentence1`, `sentence2` and `score`" if scored else "`sentence1` and `sentence2`"
        raise PregroupError(f"{path} is not a table of sentence pairs: head its columns {columns}")
    return pairs


def read_examples(path: FilePath, encoding: str = "utf-8") -> list[Labelled] | list[Pair]:
    """Labelled sentences or scored pairs, whichever the table holds."""
    sheet = Sheet(path, encoding)
    examples = [] if sheet.is_empty else _labelled_in(sheet)
    pairs = pairs_in(sheet) if examples is None else None
    if examples is None and pairs is None:
        raise PregroupError(
            f"{path} holds neither labelled sentences nor scored pairs:"
            " head its columns `sentence` and `label`, or `sentence1`, `sentence2` and `score`"
        )
    return examples or pairs or []
