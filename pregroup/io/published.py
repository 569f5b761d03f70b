"""The layouts of published sets that have no header."""

import re
from itertools import dropwhile
from pathlib import Path

from pregroup.errors import PregroupError
from pregroup.io.headings import LABELLED, PAIRS, SCORED, Layout, Shape
from pregroup.io.sheets import Row, Sheet, is_number, most, split
from pregroup.io.textfiles import read_lines, tidy


def as_published(sheet: Sheet, shape: Shape) -> Layout | None:
    if shape == LABELLED:
        return _label_then_sentence(sheet)
    if shape in (PAIRS, SCORED):
        return _sts_benchmark(sheet) or _sts_input(sheet, "score" in shape)
    return None


def _label_then_sentence(sheet: Sheet) -> Layout | None:
    """Lines such as `1  man prepares meal .`, as Lorenz et al. (2021) publish them."""
    rows = [Row(at, tidy(line).split(" ", 1)) for at, line in enumerate(sheet.lines, 1) if tidy(line)]
    fits = [row.cells[0].isdecimal() and "\t" not in sheet.lines[row.line - 1].strip() for row in rows]
    if not most(fits):
        return None
    rows = rows[fits.index(True) :]
    for line, cells in rows:
        if not cells[0].isdecimal():
            raise sheet.error(line, "other lines start with a number for a label, and this one does not")
    sheet.tell("read each line as a label and then a sentence")
    return Layout(rows, {"sentence": 1, "label": 0}, [""] * 2)


def _sts_benchmark(sheet: Sheet) -> Layout | None:
    """Genre, file, year, number, score and the two sentences. Some rows go on to name their sources."""
    for separator in "\t;,":
        sample = [split(line, separator) for line in sheet.lines[:100] if line.strip(f"{separator} ")]
        if most(
            len(cells) >= 7 and re.match(r"20\d\d", cells[2]) and cells[3].isdecimal() for cells in sample
        ):
            rows = list(dropwhile(lambda row: not any(map(is_number, row.cells[3:5])), sheet.rows(separator)))
            sheet.tell("read as the STS benchmark: the score in column 5, and the sentences in 6 and 7")
            return Layout(rows, {"sentence1": 5, "sentence2": 6, "score": 4}, [""] * 9)
    return None


def _sts_input(sheet: Sheet, scored: bool) -> Layout | None:
    """A yearly task's STS.input.NAME.txt, whose scores are in STS.gs.NAME.txt, line by line."""
    path = Path(sheet.path)
    if not re.match(r"STS\d*\.input\.", path.name, re.IGNORECASE):
        return None
    rows = sheet.rows("\t")
    if not scored:
        return Layout(rows, {"sentence1": 0, "sentence2": 1}, [""] * 4)
    gold = path.with_name(re.sub(r"\.input\.", ".gs.", path.name, count=1, flags=re.IGNORECASE))
    try:
        scores = [line.strip() for line in read_lines(gold, sheet.encoding)]
    except FileNotFoundError:
        raise PregroupError(
            f"the scores of {path} are published as {gold.name}: put that beside it"
        ) from None
    if not rows[-1].line <= len(scores) or any(scores[rows[-1].line :]):
        raise PregroupError(f"{gold} has {len(scores):,} lines, and {path} has {rows[-1].line:,}")
    sheet.tell(f"took the scores from {gold.name}")
    rows = [Row(line, [scores[line - 1], *cells]) for line, cells in rows]
    return Layout(rows, {"sentence1": 1, "sentence2": 2, "score": 0}, [""] * 5)
