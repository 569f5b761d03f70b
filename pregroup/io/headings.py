"""A table's columns by their headings: those that the user names, or else those that we know."""

from __future__ import annotations

import os
from itertools import takewhile
from typing import TypeAlias

from pregroup.errors import PregroupError
from pregroup.io.sheets import Header, Record, Sheet, heading_of, is_number, is_prose, split
from pregroup.io.textfiles import FilePath

# The columns that a command wants, by their roles.
Shape: TypeAlias = tuple[str, ...]

_SENTENCE = ("sentence", "sent", "text", "phrase", "s")
# Headings that may well be a row of a list of words.
_WORDS = ("a", "b", "first", "second", "left", "right")

# The headings of each role, best first, without their case, spaces or punctuation.
HEADINGS = {
    "sentence": ("sentence", "text", "phrase"),
    "sentence1": (*(stem + end for stem in _SENTENCE for end in "a1"), *_WORDS[::2], "premise", "1string"),
    "sentence2": (
        *(stem + end for stem in _SENTENCE for end in "b2"),
        *_WORDS[1::2],
        "hypothesis",
        "2string",
    ),
    "score": (
        *("score", "relatednessscore", "similarityscore", "similarity", "relatedness"),
        *("rating", "gold", "quality"),
    ),
    "label": ("label", "class", "category", "goldlabel", "entailmentlabel", "entailmentjudgment"),
    "rater": ("rater", "raterid", "participant", "participantid", "annotator", "annotatorid"),
    "band": ("hilo", "highlow"),
}
# An empty sentence fails alone, as any other bad sentence does, and a pair with no score is left out.
BLANKS = ("sentence", "sentence1", "sentence2", "score")
_WITH_SCORE = ("rater", "band")


class WithColumns(str):
    """A table's path, with what `--columns` says of it. It goes wherever a path goes."""

    columns: str

    @classmethod
    def of(cls, path: FilePath, columns: str) -> WithColumns:
        named = cls(os.fspath(path))
        named.columns = columns
        return named


def by_known_headings(sheet: Sheet, shape: Shape) -> list[Record] | None:
    optional = {role: HEADINGS[role] for role in _WITH_SCORE if "score" in shape}
    headers = sheet.headers({role: HEADINGS[role] for role in shape}, optional)
    header = next((header for header in headers if not _is_data(sheet, header)), None)
    return header and sheet.under(header, BLANKS)


def _is_data(sheet: Sheet, header: Header) -> bool:
    """Whether a line that could be the header is more likely a row, as `left,right` among other words."""
    headings = {heading_of(header.cells[place]) for place in header.places.values()}

    def is_row(line: str) -> bool:
        cells = split(line, header.separator)
        return len(cells) == len(header.cells) and all(
            is_number(cells[place]) if role == "score" else cells[place]
            for role, place in header.places.items()
        )

    above = sheet.lines[: header.line - 1]
    if headings <= set(_WORDS):
        below = (cell for row in sheet.rows(header.separator, header.line) for cell in row.cells)
        return any(map(is_row, above)) or (
            len(header.cells) == 2 and "a" not in headings and not is_prose(below)
        )
    # Only a list can have a lone heading among its rows. One line above it is a title, and so is any
    # number of them before a blank one.
    return len(header.cells) == 1 and len(list(takewhile(is_row, reversed(above)))) > 1


def as_named(sheet: Sheet, shapes: tuple[Shape, ...], columns: str) -> tuple[Shape, list[Record]]:
    """The columns in `q1,q2` or `sentence=2,label=1`. Numbers alone mean that there is no header."""
    shape, named = _roles(shapes, columns)
    numbered = {role: int(name) - 1 for role, name in named.items() if name.isdecimal()}
    if len(numbered) < len(named):
        wanted = {role: [heading_of(name)] for role, name in named.items() if role not in numbered}
        header = next(sheet.headers(wanted), None)
        if header is None:
            raise PregroupError(f"{sheet.path} has no line with the headings in --columns {columns}")
        _check_places(sheet, header.places | numbered, len(header.cells))
        return shape, sheet.under(header._replace(places=header.places | numbered), BLANKS)
    rows = next((rows for _, rows in sheet.grids()), None) or sheet.rows("\t")
    width = (
        max(len(row.cells) for row in rows) if "\t" in sheet.lines[rows[0].line - 1] else len(rows[0].cells)
    )
    _check_places(sheet, numbered, width)
    sheet.tell_title(rows[0].line)
    return shape, sheet.records(rows, numbered, width, BLANKS)


def _roles(shapes: tuple[Shape, ...], columns: str) -> tuple[Shape, dict[str, str]]:
    parts = [[side.strip() for side in part.split("=", 1)] for part in columns.split(",")]
    for shape in shapes:
        roles = [
            part[0].lower() if part[1:] else role
            for part, role in zip(parts, shape + _WITH_SCORE, strict=False)
        ]
        named = {role: part[-1] for role, part in zip(roles, parts, strict=False)}
        allowed = {*shape, *(_WITH_SCORE if "score" in shape else ())}
        if len(named) == len(parts) and set(shape) <= named.keys() <= allowed and all(named.values()):
            return shape, named
    wanted = ", or of ".join(spelled(shape) for shape in shapes)
    raise PregroupError(f"--columns {columns} should give the headings or the numbers of {wanted}")


def spelled(shape: Shape) -> str:
    *others, last = (f"`{role}`" for role in shape)
    return f"{', '.join(others)} and {last}" if others else last


def _check_places(sheet: Sheet, places: dict[str, int], width: int) -> None:
    if not all(0 <= place < width for place in places.values()):
        raise PregroupError(f"--columns counts from 1, and {sheet.path} has {width} columns")
    if len(set(places.values())) < len(places):
        raise PregroupError("--columns names one column twice")
