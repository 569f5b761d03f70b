"""The layouts of published sets that have no header, and that a table's content alone would not settle."""

from __future__ import annotations

import re
from itertools import dropwhile
from pathlib import Path

from pregroup.errors import PregroupError
from pregroup.io.headings import BLANKS, Shape
from pregroup.io.sheets import Record, Row, Sheet, is_number, split
from pregroup.io.textfiles import read_lines, tidy

_PAIR = {"sentence1", "sentence2"}


def as_published(sheet: Sheet, shape: Shape) -> list[Record] | None:
    if set(shape) == {"sentence", "label"}:
        return _label_then_sentence(sheet)
    if _PAIR <= set(shape) <= {*_PAIR, "score"}:
        return _sts_benchmark(sheet) or _sts_input(sheet, "score" in shape)
    return None


def _label_then_sentence(sheet: Sheet) -> list[Record] | None:
    """Lines such as `1  man prepares meal .`, as Lorenz et al. (2021) publish them."""
    rows = [Row(at, tidy(line).split(" ", 1)) for at, line in enumerate(sheet.lines, 1) if tidy(line)]
    fits = [row.cells[0].isdecimal() and "\t" not in sheet.lines[row.line - 1].strip() for row in rows]
    if 2 * sum(fits) <= len(rows):
        return None
    records = sheet.records(rows[fits.index(True) :], {"label": 0, "sentence": 1}, 2, BLANKS)
    for line, cells in records:
        if not cells["label"].isdecimal():
            raise sheet.error(line, "other lines start with a number for a label, and this one does not")
    sheet.tell_title(records[0].line)
    sheet.tell("read each line as a label and then a sentence")
    return records


def _sts_benchmark(sheet: Sheet) -> list[Record] | None:
    """Genre, file, year, number, score and the two sentences. Some rows go on to name their sources."""

    def fits(cells: list[str]) -> bool:
        return len(cells) >= 7 and re.match(r"20\d\d", cells[2]) is not None and cells[3].isdecimal()

    for separator in "\t;,":
        sample = [split(line, separator) for line in sheet.lines[:100] if line.strip(f"{separator} ")]
        if 2 * sum(map(fits, sample)) > len(sample):
            rows = sheet.rows(separator)
            rows = list(dropwhile(lambda row: not any(map(is_number, row.cells[3:5])), rows)) or rows
            sheet.tell_title(rows[0].line)
            sheet.tell("read as the STS benchmark: the score in column 5, and the sentences in 6 and 7")
            return sheet.records(rows, {"score": 4, "sentence1": 5, "sentence2": 6}, 9, BLANKS)
    return None


def _sts_input(sheet: Sheet, scored: bool) -> list[Record] | None:
    """A yearly task's STS.input.NAME.txt, whose scores are in STS.gs.NAME.txt, line by line."""
    path = Path(sheet.path)
    if not re.match(r"STS\d*\.input\.", path.name, re.IGNORECASE):
        return None
    records = sheet.records(sheet.rows("\t"), {"sentence1": 0, "sentence2": 1}, 4, BLANKS)
    if not scored:
        return records
    gold = path.with_name(re.sub(r"\.input\.", ".gs.", path.name, count=1, flags=re.IGNORECASE))
    if not gold.exists():
        raise PregroupError(f"the scores of {sheet.path} are published as {gold.name}: put that beside it")
    scores = [line.strip() for line in read_lines(gold, sheet.encoding)]
    if not records[-1].line <= len(scores) or any(scores[records[-1].line :]):
        raise PregroupError(f"{gold} has {len(scores):,} lines, and {sheet.path} has {records[-1].line:,}")
    sheet.tell(f"took the scores from {gold.name}")
    return [Record(line, cells | {"score": scores[line - 1]}) for line, cells in records]
