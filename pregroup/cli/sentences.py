"""A result for each sentence that a command is given, and the count of those that fail."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Iterable, Iterator
from itertools import tee
from typing import Any, TypeVar

import typer

from pregroup import parsing
from pregroup.cli.destinations import EverythingFailed
from pregroup.cli.inputs import Entry
from pregroup.errors import USER_ERRORS, PregroupError, SetupError
from pregroup.grammar.reduction.diagram import Diagram

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")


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
    record = {"text": entry.text, "error": str(result)} if isinstance(result, Exception) else result
    return json.dumps(record | entry.where)


class LineColumn:
    """Where blank rows were skipped, a table of results gets a header and a first column, `line`."""

    def __init__(self, separator: str | None) -> None:
        self._separator = separator
        self._is_wanted: bool | None = None

    def before(self, entry: Entry, headings: Iterable[object]) -> str:
        """What goes before the entry's own cells. The first entry decides for all."""
        header = ""
        if self._separator and self._is_wanted is None:
            self._is_wanted = entry.adrift
            header = self._separator.join(["line", *map(str, headings)]) + "\n"
            if entry.adrift:
                log.warning("the results have a header and a column `line`, to match them to their rows")
        return f"{header}{entry.line or ''}{self._separator}" if self._is_wanted else ""
