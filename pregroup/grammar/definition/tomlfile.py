"""Reading a grammar's TOML file."""

from __future__ import annotations

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath, read_lines, tidy

_SHIPPED = Path(__file__).with_name("grammars")


@cache
def shipped_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _SHIPPED.glob("*.toml")))


def read(source: FilePath, encoding: str = "utf-8") -> dict[str, Any]:
    """The tables of a file, or of a shipped grammar by name. They are not checked yet."""
    if source in shipped_names():
        return tomllib.loads((_SHIPPED / f"{source}.toml").read_text("utf-8"))
    if not Path(source).exists():
        raise PregroupError(f"the grammar {source} is no file, nor one of {', '.join(shipped_names())}")
    text = "".join(f"{tidy(line)}\n" for line in read_lines(source, encoding))
    try:
        return {"name": Path(source).stem, **_in_usual_case(tomllib.loads(text))}
    except RecursionError:
        raise PregroupError(f"{source} nests its lists or tables too deeply") from None
    except tomllib.TOMLDecodeError as error:
        hint = "put quotes round every type, and round a word that has an accent, an apostrophe or a space"
        raise PregroupError(f"{source} is not valid TOML: {error}. If you have not, {hint}") from None
    except ValueError as error:
        raise PregroupError(f"{source}: {error}") from None


def _in_usual_case(tables: dict[str, Any]) -> dict[str, Any]:
    """Keys and relations in lower case and tags in capitals, however they were typed."""
    tables = _recased(tables, str.lower)
    for key, case in (("relations", str.lower), ("tags", str.upper)):
        if isinstance(tables.get(key), dict):
            tables[key] = _recased(tables[key], case)
    return tables


def _recased(table: dict[str, Any], case: Callable[[str], str]) -> dict[str, Any]:
    recased: dict[str, Any] = {}
    for key, value in table.items():
        if case(key) in recased:
            raise ValueError(f"{case(key)} is given twice")
        recased[case(key)] = value
    return recased
