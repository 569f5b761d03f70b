"""What a command finds in the files that it is given: text, trees or a table."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from pregroup.errors import PregroupError
from pregroup.io.headings import KNOWN, PAIRS, SENTENCES, WithColumns
from pregroup.io.sheets import Sheet, ends_sentence, heading_of, most
from pregroup.io.tables import is_table, read_table
from pregroup.io.textfiles import name_of, read_text_or_conllu, starts_conllu, tidy
from pregroup.syntax.conllu import conllu_rows
from pregroup.syntax.tree import Tree

log = logging.getLogger(__name__)

_LINES_SAMPLED = 50
_MARKUP = re.compile(r"[()\[\]{}<>|*_/=#\\]")
_DOCUMENT_TYPE = re.compile(r"<\?xml|<!doctype|<html|\\documentclass|\{\\rtf", re.IGNORECASE)
# In prose a space follows a comma, or it parts the thousands of a number.
_SEPARATOR = re.compile(r"[;|](?! )|,(?! |(?<=\d,)\d{3}|[\"'”’](?: |$)|$)")
_ROW = re.compile(r'\|.*\||\[".*\]')
_CUE = re.compile(r"\d:\d\d[.,]\d+ --> \d")
_NUMBERED = re.compile(r"\d+ ")
_TAGGED_WORD = re.compile(r"\S+( \S+)* ([BI]-\S+|O)|\S+ [A-Z$.,]+")


class Entry(NamedTuple):
    """One sentence of the input, or the reason that it could not be read, and where it stands.

    It is `adrift` if its table has blank rows, so that results do not line up with the sheet.
    """

    place: str
    sentence: str | Tree | PregroupError
    line: int | None = None
    adrift: bool = False

    @property
    def text(self) -> str | None:
        return self.sentence if isinstance(self.sentence, str) else getattr(self.sentence, "text", None)

    @property
    def where(self) -> dict[str, int]:
        """What a result in JSON says of its source."""
        return {} if self.line is None else {"line": self.line}


def entries(
    sentences: list[str] | None, files: list[str] | None, encoding: str, *, prose: bool = True
) -> Iterator[Entry]:
    """The arguments, and then each file's sentences. A blank line is no sentence."""
    if not sentences and not files:
        raise PregroupError("give a sentence in quotes, or --file")
    for file in files or ():
        if file != "-":
            with suppress(NotADirectoryError):  # a file in a zip archive
                Path(file).stat()  # a misspelt name should not surface after hours of work
    given = (Entry(f"sentence {number}", sentence) for number, sentence in enumerate(sentences or (), 1))
    return chain(given, (entry for file in files or () for entry in _in_file(file, encoding, prose)))


def pairs_in(file: str, encoding: str) -> Iterator[list[Entry]]:
    records, _, adrift = read_table(Sheet(file, encoding), PAIRS)
    for line, cells in records:
        yield [Entry(f"{name_of(file)}, line {line}", cells[role], line, adrift) for role in PAIRS]


def _in_file(file: str, encoding: str, prose: bool) -> Iterator[Entry]:
    name = name_of(file)
    is_conllu, lines = opened(file, encoding, prose)
    rows: Iterable[tuple[int | None, str | Tree | PregroupError]]
    adrift = False
    if isinstance(lines, Sheet):
        records, _, adrift = read_table(lines, SENTENCES)
        rows = [(line, cells["sentence"]) for line, cells in records]
        _notice_markup(name, [cells["sentence"] for _, cells in records[:_LINES_SAMPLED] if prose])
    elif is_conllu:
        rows = ((getattr(row, "line", None), row) for row in conllu_rows(lines, name))
    else:
        rows = _lines_of_text(lines, name)
    return (Entry(f"{name}, line {line}", item, line, adrift) for line, item in rows)


def _lines_of_text(lines: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if starts_conllu(line):
            raise PregroupError(f"{name}, line {number} is CoNLL-U, and the lines above it are not")
        if text := tidy(line):
            yield number, text


def opened(file: str, encoding: str, prose: bool = True) -> tuple[bool, Iterator[str] | Sheet]:
    """Whether a file is CoNLL-U; and its lines, or its sheet if it is a table."""
    is_conllu, lines = read_text_or_conllu(file, encoding)
    first = list(islice(lines, _LINES_SAMPLED))
    lines, filled = chain(first, lines), [line.strip() for line in first if line.strip()]
    if is_conllu and not isinstance(file, WithColumns):
        return True, lines
    if is_table(file, first) or _has_columns(filled):
        return False, Sheet(file, encoding, lines)
    _notice_markup(name_of(file), filled if prose else [])
    return False, lines


def _has_columns(lines: list[str]) -> bool:
    """Whether a file that is not named as a table has tabs in most lines, or starts with headings."""
    if len(lines) < 2 or any(map(starts_conllu, lines)):
        return False
    cells = re.split("[,;|]", lines[0])
    is_header = len(cells) > 1 and " " not in lines[0] and not KNOWN.isdisjoint(map(heading_of, cells))
    # Headings that we do not know are no sentence, and head rows of as many cells.
    widths = {len(_SEPARATOR.findall(re.sub('"[^"]*"', "", line))) for line in lines}
    is_header |= len(lines) > 2 and widths == {len(cells) - 1} != {0} and not any(map(ends_sentence, cells))
    return is_header or most("\t" in line for line in lines)


def _notice_markup(name: str, lines: list[str]) -> None:
    def is_markup(line: str) -> bool:
        symbols, words = len(_MARKUP.findall(line)), line.count(" ") + 1
        has_few_letters = 2 * sum(map(str.isdigit, line)) > len(line) - words and words > 2
        is_row = _TAGGED_WORD.fullmatch(line) or _ROW.fullmatch(line) or _SEPARATOR.search(line)
        return (symbols > 2 and 2 * symbols > words) or has_few_letters or bool(is_row)

    lines = [tidy(line[:1_000]) for line in lines if line]
    if (
        most(map(is_markup, lines))
        or (lines and _DOCUMENT_TYPE.match(lines[0]))
        or any(map(_CUE.search, lines))
    ):
        example = next(filter(is_markup, lines), lines[0])[:60]
        log.warning("%s does not look like sentences, and is read as if it were: %r", name, example)
    elif len(lines) > 2 and all(map(_NUMBERED.match, lines)):
        log.warning("%s: every line starts with a number, which is read as a word of its sentence", name)
