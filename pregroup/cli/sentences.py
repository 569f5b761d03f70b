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
from pregroup.errors import USER_ERRORS, PregroupError, SetupError
from pregroup.grammar.diagram import Diagram
from pregroup.syntax.conllu import read_conllu_rows
from pregroup.syntax.tree import Tree
from pregroup.textfiles import read_lines, tidy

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
        if {".conllu", ".conll"} & {suffix.lower() for suffix in Path(file).suffixes}:
            for row in read_conllu_rows(file, encoding):
                yield Entry(f"{name}, line {getattr(row, 'line', '')}", row)
            continue
        for number, line in enumerate(read_lines(file, encoding), 1):
            if line.count("\t") == 9 and line.startswith("1\t"):
                raise PregroupError(f"{name}, line {number} is CoNLL-U: give it in a file named *.conllu")
            if text := tidy(line):
                yield Entry(f"{name}, line {number}", text)


class Tally:
    """Names each sentence that fails, and ends the run with their count."""

    def __init__(self, strict: bool) -> None:
        self._strict = strict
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
            log.error(f"{self._failed:,} of {self._seen:,} sentences failed")
        if self._failed:
            raise typer.Exit(1)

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
