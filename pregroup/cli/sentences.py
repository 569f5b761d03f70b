"""The sentences that a command is given, and the count of those that fail."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Iterable, Iterator
from itertools import tee
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import typer

from pregroup import parsing
from pregroup.cli.destinations import EverythingFailed
from pregroup.errors import USER_ERRORS, PregroupError, SetupError
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.io.headings import WithColumns
from pregroup.io.tables import read_sentences
from pregroup.io.textfiles import read_text_or_conllu, starts_conllu, suffix_of, tidy
from pregroup.syntax.conllu import conllu_rows
from pregroup.syntax.tree import Tree

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")


class Entry(NamedTuple):
    """One sentence of the input, or the reason that it could not be read, and where it stands."""

    place: str
    sentence: str | Tree | PregroupError

    @property
    def text(self) -> str | None:
        return self.sentence if isinstance(self.sentence, str) else getattr(self.sentence, "text", None)


def entries(sentences: list[str] | None, files: list[str] | None, encoding: str) -> Iterator[Entry]:
    """The arguments, and then each file's sentences. A blank line is no sentence."""
    if not sentences and not files:
        raise PregroupError("give a sentence in quotes, or --file")
    for file in files or ():
        if file != "-":
            Path(file).stat()  # a misspelt name should not surface after hours of work
    return _entries(sentences or [], files or [], encoding)


def _entries(sentences: list[str], files: list[str], encoding: str) -> Iterator[Entry]:
    for number, sentence in enumerate(sentences, 1):
        yield Entry(f"sentence {number}", sentence)
    for file in files:
        name = "standard input" if file == "-" else file
        for line, item in _numbered(file, name, encoding):
            yield Entry(f"{name}, line {line}", item)


def _numbered(file: str, name: str, encoding: str) -> Iterator[tuple[int | None, str | Tree | PregroupError]]:
    """The sentences of CoNLL-U, of a table, or else of each line."""
    if isinstance(file, WithColumns):
        yield from read_sentences(file, encoding)
        return
    is_conllu, lines = read_text_or_conllu(file, encoding)
    if is_conllu:
        yield from ((getattr(row, "line", None), row) for row in conllu_rows(lines, name))
        return
    if suffix_of(file) in (".csv", ".tsv"):
        yield from read_sentences(file, encoding)
        return
    for number, line in enumerate(lines, 1):
        if starts_conllu(line):
            raise PregroupError(f"{name}, line {number} is CoNLL-U, and the lines above it are not")
        if text := tidy(line):
            yield number, text


class Tally:
    """Names each sentence that fails, and ends the run with their count."""

    def __init__(self, strict: bool, things: str = "sentences") -> None:
        self._strict, self._things = strict, things
        self._seen = self._failed = 0

    def record(self, entry: Entry, error: Exception | None = None) -> None:
        self._seen += 1
        if error is None:
            return
        self._failed += 1
        message = str(error) if str(error).startswith(entry.place) else f"{entry.place}: {error}"
        if self._strict:
            raise PregroupError(message)
        log.error(message)

    def finish(self) -> None:
        if self._failed and self._seen > 1:
            log.error(f"{self._failed:,} of {self._seen:,} {self._things} failed")
        if self._failed:
            raise EverythingFailed if self._failed == self._seen else typer.Exit(1)

    def each(
        self, given: Iterable[Entry], work: Callable[[Diagram], _Result], **reading: Any
    ) -> Iterator[tuple[Entry, _Result | ValueError]]:
        """Parse each entry as `parsing.parse_all` does, and yield it with its `work` or its error."""
        given, again = tee(given)
        for entry, parsed in zip(
            given, parsing.parse_all((e.sentence for e in again), **reading), strict=True
        ):
            try:
                if isinstance(parsed, PregroupError):
                    raise parsed
                if parsed.tree and parsed.tree.repair:
                    log.warning("%s: %s", entry.place, parsed.tree.repair)
                result = work(parsed)
            except SetupError:
                raise
            except USER_ERRORS as error:
                self.record(entry, error)
                yield entry, error
            else:
                self.record(entry)
                yield entry, result


def json_line(entry: Entry, result: dict[str, Any] | Exception) -> str:
    """A result, or the error that keeps its place, as a line of JSON."""
    return json.dumps({"text": entry.text, "error": str(result)} if isinstance(result, Exception) else result)
