"""Tables of sentences: alone, labelled, or in scored pairs. `records_in` reads them for every command."""

from __future__ import annotations

import re
from typing import NamedTuple
from unicodedata import normalize

from pregroup.errors import PregroupError
from pregroup.io.headings import Shape, WithColumns, as_named, by_known_headings, spelled
from pregroup.io.inference import UNSCORED, by_content, is_list
from pregroup.io.published import as_published
from pregroup.io.sheets import Record, Sheet, is_number
from pregroup.io.textfiles import FilePath, tidy

SENTENCES: Shape = ("sentence",)
LABELLED: Shape = ("sentence", "label")
PAIRS: Shape = ("sentence1", "sentence2")
SCORED: Shape = (*PAIRS, "score")
CLASSED: Shape = (*PAIRS, "label")

_TAGGED = re.compile(r"(?<=\S)_[A-Z][A-Z$]*(?![^\s.,;:!?])")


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


class LabelledPair(NamedTuple):
    a: str
    b: str
    label: str
    line: int | None = None


def records_in(sheet: Sheet, *shapes: Shape) -> tuple[Shape, list[Record]] | None:
    """The first of `shapes` that the table has, and its records; None if it has none of them.

    The columns are those that the user names; else those with known headings; else those of a published
    layout; else those that their content suggests.
    """
    if sheet.is_empty:
        return shapes[0], []
    if isinstance(sheet.path, WithColumns):
        return _untagged(sheet, *as_named(sheet, shapes, sheet.path.columns))
    for reader in (by_known_headings, as_published):
        for shape in shapes:
            if (records := reader(sheet, shape)) is not None:
                return _untagged(sheet, shape, records)
    inferred = by_content(sheet, shapes)
    return inferred and _untagged(sheet, *inferred)


def refusal(sheet: Sheet, cause: str, *shapes: Shape) -> PregroupError:
    headings = ", or ".join(map(spelled, shapes))
    return PregroupError(f"{sheet.path} {cause}: head its columns {headings}, or name them with --columns")


def _untagged(sheet: Sheet, shape: Shape, records: list[Record]) -> tuple[Shape, list[Record]]:
    """Without their tags, if nearly all the words are written as `chef_N`."""
    roles = [role for role in shape if role.startswith("sentence")]
    words = [word for _, cells in records[:100] for role in roles for word in cells[role].split()]
    words = [word for word in words if any(map(str.isalnum, word))]
    tagged = [word for word in words if _TAGGED.search(word)]
    if len(tagged) > 0.9 * len(words):
        sheet.tell(f"took the tags off words such as {tagged[0][:40]}")
        for _, cells in records:
            cells.update(
                {role: re.sub(r"(?<=\W)_\W(?!\S)", "", _TAGGED.sub("", cells[role])) for role in roles}
            )
    return shape, records


def pairs_of(sheet: Sheet, records: list[Record], scored: bool = True) -> list[Pair]:
    if scored:
        kept = [record for record in records if record.cells["score"] not in UNSCORED]
        if records and not kept:
            raise PregroupError(f"{sheet.path}: no pair has a score")
        if len(kept) < len(records):
            sheet.tell(
                f"left out {len(records) - len(kept):,} of {len(records):,} pairs, which have no score"
            )
        records = kept
    scores = sheet.numbers(records, "score") if scored else [None] * len(records)
    return [
        Pair(cells["sentence1"], cells["sentence2"], score, cells.get("rater", ""), band, line)
        for (line, cells), score, band in zip(records, scores, sheet.bands(records), strict=True)
    ]


def _check_labels(sheet: Sheet, records: list[Record]) -> None:
    spellings: dict[str, str] = {}
    for line, cells in records:
        label = cells["label"]
        other = spellings.setdefault(re.sub(r"[.,]0*$", "", normalize("NFKC", label).casefold()), label)
        if other != label:
            raise sheet.error(line, f"the label {label!r} is spelt {other!r} above: use one spelling")


def read_sentences(path: FilePath, encoding: str = "utf-8") -> list[tuple[int, str]]:
    """The line and the text of each cell in the column of sentences."""
    sheet = Sheet(path, encoding)
    if found := records_in(sheet, SENTENCES):
        return [(line, cells["sentence"]) for line, cells in found[1]]
    if not is_list(sheet):
        raise refusal(sheet, "has several columns that may be the sentences", SENTENCES)
    sheet.tell("no column headed `sentence`, so each whole line is read as one")
    # A spreadsheet puts quotes round a cell that holds a comma.
    return [(line, tidy(" ".join(cells))) for line, cells in sheet.rows("\t")]


def read_pairs(path: FilePath, encoding: str = "utf-8", *, scored: bool = True) -> list[Pair]:
    """A table with columns `sentence1`, `sentence2` and, if `scored`, `score`."""
    sheet, shape = Sheet(path, encoding), SCORED if scored else PAIRS
    if found := records_in(sheet, shape):
        return pairs_of(sheet, found[1], scored)
    raise refusal(sheet, "is not a table of sentence pairs", shape)


def read_examples(
    path: FilePath, encoding: str = "utf-8"
) -> list[Labelled] | list[Pair] | list[LabelledPair]:
    """Labelled sentences, or scored or labelled pairs, whichever the table holds.

    A pair's answers are scores if they are numbers, unless `--columns` says `label=`.
    """
    sheet = Sheet(path, encoding)
    if found := records_in(sheet, LABELLED, SCORED, CLASSED):
        shape, records = found
        answers = [cells[shape[-1]] for _, cells in records if cells[shape[-1]] not in UNSCORED]
        if shape == SCORED and isinstance(path, WithColumns) and answers and not any(map(is_number, answers)):
            shape = CLASSED
        elif shape == CLASSED and not isinstance(path, WithColumns) and all(map(is_number, answers)):
            shape = SCORED
        for _, cells in records:
            cells[shape[-1]] = cells[found[0][-1]]
        if shape == SCORED:
            return pairs_of(sheet, records)
        _check_labels(sheet, records)
        if shape == LABELLED:
            return [Labelled(cells["sentence"], cells["label"], line) for line, cells in records]
        return [
            LabelledPair(cells["sentence1"], cells["sentence2"], cells["label"], line)
            for line, cells in records
        ]
    raise refusal(sheet, "holds neither labelled sentences nor scored pairs", LABELLED, SCORED, CLASSED)
