"""`--columns`, for every command that reads a table."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from pregroup.errors import PregroupError
from pregroup.io.headings import WithColumns

# The commands' parameters that may name a table.
_TABLES = ("files", "file", "dev", "test", "inputs", "corpus")
_HELP = (
    "A table's columns, in the order sentences, then score or label: headings or keys, as in q1,q2, "
    "or numbers if it has no header, as in sentence=2,label=1."
)


def with_columns(command: Callable[..., None]) -> Callable[..., None]:
    """The command with one more option, which each of its paths then carries to the reader of tables."""
    parameters = inspect.signature(command, eval_str=True).parameters
    tables = [name for name in _TABLES if name in parameters]
    if not tables:
        return command

    @wraps(command)
    def named(table_columns: str | None, **arguments: Any) -> None:
        given = {name: arguments[name] for name in tables if arguments[name] and table_columns}
        if table_columns and not given:
            raise PregroupError(f"{flag} names the columns of a table: give one with --file")
        for name, value in given.items():
            paths = [WithColumns.of(path, table_columns or "") for path in _listed(value)]
            arguments[name] = paths if isinstance(value, list) else paths[0]
        command(**arguments)

    # `draw` counts a terminal's columns under the shorter name.
    flag = "--table-columns" if "columns" in parameters else "--columns"
    annotation = Annotated[str | None, typer.Option(flag, metavar="NAMES", help=_HELP)]
    option = inspect.Parameter("table_columns", inspect.Parameter.KEYWORD_ONLY, default=None)
    everything = [*parameters.values(), option.replace(annotation=annotation)]
    named.__signature__ = inspect.Signature(everything)  # type: ignore[attr-defined]
    named.__annotations__ = {each.name: each.annotation for each in everything}
    return named


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
