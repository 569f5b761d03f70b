"""Users' JSON: one value, or lines or an array as the rows of a table whose columns are their keys."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath, content_suffix

# Numbers stay as they were written, as in any other table.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: "")
_BETWEEN = re.compile(r"[\s,\ufeff]*")
# Every row gets a cell for each key, and some files use their data as keys.
_MOST_KEYS = 1_000


def decoded(text: str | bytes, what: str) -> Any:
    try:
        return json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except RecursionError:
        raise PregroupError(f"{what}'s JSON nests too deeply") from None
    except ValueError as error:
        raise PregroupError(f"{what} is not valid JSON: {error}") from None


def starts_json(path: FilePath, lines: Sequence[str]) -> bool:
    named = content_suffix(path) in (".json", ".jsonl", ".ndjson")
    return named or bool(re.match(r'\s*(\[\s*)?\{\s*"', "".join(line[:100] for line in lines[:100])))


def json_rows(lines: Sequence[str], name: str) -> tuple[list[str], list[tuple[int, dict[str, Any]]]]:
    """The keys, and each object with its line. A string alone is a `text`."""
    text, rows, line = "\n".join(lines), [], 1
    array = re.fullmatch(r"\s*\[(.*)\]\s*", text, re.DOTALL)
    (at, end), last = array.span(1) if array else (0, len(text)), 0
    try:
        while (at := _BETWEEN.match(text, at).end()) < end:  # type: ignore[union-attr]
            line, last = line + text.count("\n", last, at), at
            value, at = _DECODER.raw_decode(text, at)
            if not isinstance(value, dict) and text[last] != '"':
                raise ValueError
            rows.append((line, dict(_cells(value)) if isinstance(value, dict) else {"text": value}))
    except (ValueError, RecursionError):
        raise PregroupError(f'{name}, line {line}: expected a JSON object, such as {{"text": "…"}}') from None
    keys = dict.fromkeys(key for _, cells in rows for key in cells)
    return sorted(keys, key=lambda key: "." in key)[:_MOST_KEYS], rows


def _cells(values: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A key inside another follows it after a dot."""
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _cells(value, f"{prefix}{key}.")
        else:
            yield prefix + key, json.dumps(value) if isinstance(value, bool) else value or ""
