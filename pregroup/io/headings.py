"""A table's columns by their headings: those that the user names, or else those that we know."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from pregroup.errors import PregroupError
from pregroup.io.sheets import SEPARATORS, Form, Header, Row, Sheet, column_form, heading_of, split
from pregroup.io.textfiles import FilePath

# The columns that a reader wants: each role's headings, best first, without case, spaces or punctuation.
Shape: TypeAlias = Mapping[str, Sequence[str]]

_STEMS = ("sentence", "sent", "text", "phrase", "s", "question", "q", "word")
_WORDS = ("a", "b", "first", "second", "left", "right")
_SCORES = ("score", "relatednessscore", "similarityscore", "similarity", "relatedness", "rating", "gold")
_LABELS = ("label", "class", "category", "goldlabel", "entailmentlabel", "entailmentjudgment", "isduplicate")

SENTENCES: Shape = {"sentence": ("sentence", "text", "phrase")}
DOCUMENTS: Shape = {"text": ("text", "document", "story", "article", "passage", "paragraph", "sentence")}
PAIRS: Shape = {
    "sentence1": (*(stem + end for stem in _STEMS for end in "a1"), *_WORDS[::2], "premise", "1string"),
    "sentence2": (*(stem + end for stem in _STEMS for end in "b2"), *_WORDS[1::2], "hypothesis", "2string"),
}
LABELLED: Shape = {**SENTENCES, "label": _LABELS}
CLASSED: Shape = {**PAIRS, "label": _LABELS}
SCORED: Shape = {**PAIRS, "score": (*_SCORES, "quality")}
_WITH_SCORE: Shape = {
    "rater": ("rater", "raterid", "participant", "participantid", "annotator", "annotatorid"),
    "band": ("hilo", "highlow"),
}
# The headings that are no likely row of a list of words.
KNOWN = {heading for headings in {**LABELLED, **SCORED}.values() for heading in headings} - {*_WORDS}
INDEX = re.compile(r"unnamed\d+|\d*id|q?id\d|pairid|idx|index")


class Layout(NamedTuple):
    """A table's rows of data, and the place of each role in them. With no header, `headings` are blank."""

    rows: list[Row]
    places: dict[str, int]
    headings: list[str]
    header: int = 0


class WithColumns(str):
    """A table's path, with what `--columns` says of it. It goes wherever a path goes."""

    columns: str

    @classmethod
    def of(cls, path: FilePath, columns: str) -> WithColumns:
        named = cls(os.fspath(path))
        named.columns = columns
        return named


def places_in(cells: list[str], shape: Shape) -> dict[str, int]:
    headings = [*map(heading_of, cells)]
    found = {role: [name for name in names if name in headings] for role, names in shape.items()}
    return {role: headings.index(names[0]) for role, names in found.items() if names}


def by_headings(sheet: Sheet, shape: Shape, separators: str = SEPARATORS) -> Layout | None:
    for header in sheet.headers(separators):
        if len(places := places_in(header.cells, shape)) < len(shape):
            continue
        places |= places_in(header.cells, _WITH_SCORE if "score" in shape else {})
        rows, names = sheet.under(header), [*map(heading_of, header.cells)]
        if twice := [names[place] for place in places.values() if names.count(names[place]) > 1]:
            raise sheet.error(header.line or 1, f"two columns are headed {twice[0]!r}")
        layout = Layout(rows, places, header.cells, header.line)
        if sheet.is_json or isinstance(sheet.path, WithColumns) or not _may_be_data(sheet, header, layout):
            return layout
    return None


def _may_be_data(sheet: Sheet, header: Header, layout: Layout) -> bool:
    """Whether a line with one known heading may be a row, as `text,See you.` is under `type,message`."""
    names, width = {*map(heading_of, header.cells)}, min(2, sum(map(bool, header.cells)))
    if len(layout.places) > 2 or sum(name in KNOWN or bool(INDEX.fullmatch(name)) for name in names) > 1:
        return False
    lines = [line for line in reversed(sheet.lines[: header.line - 1]) if not line.startswith("#")]
    cut = [split(line, header.separator) for line in lines]
    above = [cells for cells in cut if sum(map(bool, cells)) >= width]
    if above and "".join(lines).count('"') % 2:  # inside a quoted cell
        return True
    touching = [cells for cells in takewhile(any, cut) if cells in above]
    prose = {place for place in range(len(header.cells)) if column_form(layout.rows, place) > Form.WORD}
    if layout.rows and prose.isdisjoint(layout.places.values()):  # among single words, a heading is one more
        beside_prose = any(" " in header.cells[place] for place in prose)
        return bool(above if width > 1 else touching) or beside_prose or names <= {*_WORDS[2:]}
    # One line may touch a header: a title, or the names of groups of columns.
    if len(touching) == 1 and (" " in lines[0] or "sentence" in names):
        touching = [cells for cells in touching if cells[-1].endswith((".", "!", "?"))]
    return bool(touching or (above and any(map(str.isdecimal, header.cells))))


def as_named(sheet: Sheet, shapes: Sequence[Shape], columns: str) -> Layout:
    """The columns in `q1,q2` or `sentence=2,label=1`. Numbers alone mean that there is no header."""
    named = _roles(shapes, columns)
    numbered = {role: int(name[:9]) - 1 for role, name in named.items() if name.isdecimal()}
    wanted = {role: [heading_of(name)] for role, name in named.items() if role not in numbered}
    if not wanted:
        top, rows = sheet.grid(is_list=max(numbered.values()) == 0)
        width = max(len(row.cells) for row in rows) if top.separator == "\t" else len(top.cells)
        layout = Layout(rows, numbered, [""] * width)
    elif found := by_headings(sheet, wanted):
        layout = found._replace(places={role: (found.places | numbered)[role] for role in named})
    else:
        raise PregroupError(f"{sheet.name} lacks a heading in --columns {columns}: it has {listed(sheet)}")
    if not all(0 <= place < len(layout.headings) for place in layout.places.values()):
        raise PregroupError(f"--columns counts from 1, and {sheet.name} has {len(layout.headings)} columns")
    if len(set(layout.places.values())) < len(layout.places):
        raise PregroupError("--columns names one column twice")
    return layout


def _roles(shapes: Sequence[Shape], columns: str) -> dict[str, str]:
    """A role goes by its name or one of its headings. A second `premise` is `premise 2`."""
    parts = [[side.strip() for side in part.split("=", 1)] for part in columns.split(",")]
    for shape in shapes:
        allowed = {**shape, **(_WITH_SCORE if "score" in shape else {})}
        named: dict[str, str] = {}
        for at, (*given, name) in enumerate(parts):
            role = next(iter(places_in(given, allowed) if given else list(allowed)[at:]), "")
            role = heading_of(given[0]) if given and heading_of(given[0]) in allowed else role
            named[f"{role} {at + 1}" if role == "premise" and role in named else role] = name
        if len(named) == len(parts) and shape.keys() <= named.keys() and all([*named, *named.values()]):
            return named
    raise PregroupError(f"--columns {columns} should look like {templates(shapes)}")


def templates(shapes: Sequence[Shape]) -> str:
    return " or ".join("--columns " + ",".join(f"{role}=NAME" for role in shape) for shape in shapes)


def listed(sheet: Sheet) -> str:
    """The keys, or the cells of the first row, for a message."""
    cells = [f"`{' '.join(cell.split())[:40]}`" for cell in sheet.grid()[0].cells]
    return ", ".join(cells[:30]) + (f" and {len(cells) - 30:,} more" if cells[30:] else "") or "no keys"
