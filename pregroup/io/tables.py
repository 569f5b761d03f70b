"""Tables of sentences: alone, labelled, or in scored pairs."""

from __future__ import annotations

import re
from typing import NamedTuple
from unicodedata import normalize

from pregroup.errors import PregroupError
from pregroup.io.sheets import Record, Row, Sheet, heading_of, is_number, places_in
from pregroup.io.textfiles import FilePath, tidy

_SENTENCE = ("sentence", "sent", "text", "phrase", "s")

# The headings of each column, best first, without their case, spaces or punctuation.
PAIR_COLUMNS = {
    "sentence1": (*(stem + end for stem in _SENTENCE for end in "a1"), "a", "first", "left", "premise"),
    "sentence2": (*(stem + end for stem in _SENTENCE for end in "b2"), "b", "second", "right", "hypothesis"),
}
SCORE_COLUMN = {
    "score": ("score", "relatednessscore", "similarityscore", "similarity", "relatedness", "rating", "gold")
}
RATER_COLUMNS = {
    "rater": ("rater", "raterid", "participant", "participantid", "annotator", "annotatorid"),
    "band": ("hilo", "highlow"),
}
SENTENCE_COLUMN = {"sentence": ("sentence", "text", "phrase")}
LABEL_COLUMNS = SENTENCE_COLUMN | {"label": ("label", "class", "category")}
# An empty sentence fails alone, as any other bad sentence does.
TEXT_COLUMNS = (*SENTENCE_COLUMN, *PAIR_COLUMNS)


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


def _columns(rows: list[Row]) -> dict[int, list[str]]:
    """The cells under each cell of the first row that holds something, row numbers aside."""
    return {
        place: [row.cells[place] for row in rows if place < len(row.cells)]
        for place, cell in enumerate(rows[0].cells)
        if cell and heading_of(cell) not in ("id", "pairid", "index", "no")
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
            places = dict(zip((*PAIR_COLUMNS, "score"), texts + numeric, strict=False))
            has_header = any(not is_number(columns[at][0]) for at in numeric)
            header = [heading_of(cell) for cell in rows[0].cells] if has_header else []
            # A heading that we know must not be taken for another column, one that is missing.
            if places_in(header, PAIR_COLUMNS | SCORE_COLUMN | RATER_COLUMNS).items() <= places.items():
                records = sheet.unnamed(rows, places, has_header)
            break
    if records is None:
        return None
    scores = sheet.numbers(records, "score") if scored else [None] * len(records)
    return [
        Pair(cells["sentence1"], cells["sentence2"], score, cells.get("rater", ""), band, line)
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


def read_sentences(path: FilePath, encoding: str = "utf-8") -> list[tuple[int, str]] | None:
    """The line and the text of each cell in the column `sentence`, or None if there is no such column."""
    sheet = Sheet(path, encoding, blanks=TEXT_COLUMNS)
    records = [] if sheet.is_empty else sheet.named(SENTENCE_COLUMN)
    return None if records is None else [(line, cells["sentence"]) for line, cells in records]


def read_pairs(path: FilePath, encoding: str = "utf-8", *, scored: bool = True) -> list[Pair]:
    """A table with columns `sentence1`, `sentence2` and, if `scored`, `score`."""
    sheet = Sheet(path, encoding, blanks=TEXT_COLUMNS if scored else (*TEXT_COLUMNS, "score"))
    pairs = [] if sheet.is_empty else pairs_in(sheet, scored)
    if pairs is None:
        columns = "`sentence1`, `sentence2` and `score`" if scored else "`sentence1` and `sentence2`"
        raise PregroupError(f"{path} is not a table of sentence pairs: head its columns {columns}")
    return pairs


def read_examples(path: FilePath, encoding: str = "utf-8") -> list[Labelled] | list[Pair]:
    """Labelled sentences or scored pairs, whichever the table holds."""
    sheet = Sheet(path, encoding, blanks=TEXT_COLUMNS)
    examples = [] if sheet.is_empty else _labelled_in(sheet)
    pairs = pairs_in(sheet) if examples is None else None
    if examples is None and pairs is None:
        raise PregroupError(
            f"{path} holds neither labelled sentences nor scored pairs:"
            " head its columns `sentence` and `label`, or `sentence1`, `sentence2` and `score`"
        )
    return examples or pairs or []
