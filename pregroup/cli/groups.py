"""Options that commands take together. Typer has no groups, so `grouped` spells each one out.

As plain options, the 19 uses of these groups would be 66 declarations, and 19 calls to gather them again.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any, get_type_hints

from pregroup import limits
from pregroup.cli import options
from pregroup.grammar import Grammar
from pregroup.semantics.registry import composition_of

if TYPE_CHECKING:
    from pregroup.semantics import Model


@dataclass(frozen=True)
class Reading:
    """From a sentence to its diagram."""

    goal: options.Goal = None
    grammar: options.GrammarName = None
    pipeline: options.Pipeline = None
    repair: options.Repair = True

    def keywords(self, encoding: str) -> dict[str, Any]:
        """For `parsing.parse_all`. The grammar's file is read here, since a worker may not have it."""
        return vars(self) | {"grammar": self.grammar and Grammar.load(self.grammar, encoding)}


@dataclass(frozen=True)
class Meaning:
    """From a diagram to its program."""

    lexicon: options.LexiconFolder = None
    model: options.Composition = None
    memory_limit: options.MemoryLimit = limits.TENSOR_BYTES

    def load(self) -> Model:
        return options.model_of(self.lexicon, self.model)

    def title(self, model: Model) -> str:
        """What to call the model that `load` gave."""
        lexicon = getattr(model, "lexicon", None)
        name = self.model or (composition_of(lexicon) if lexicon else type(model).__name__)
        if self.lexicon:
            return f"{name}, with the lexicon {self.lexicon.absolute().name}"
        return f"{name}, with the starter lexicon" if lexicon else name


@dataclass(frozen=True)
class Streams:
    """How input is read, and results are written."""

    json: options.Json = False
    out: options.Out = None
    encoding: options.Encoding = "utf-8"
    strict: options.Strict = False


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """The command, with the fields of each dataclass among its parameters in that parameter's place."""
    groups: dict[str, Any] = {
        each.name: each.annotation for each in _parameters(command) if is_dataclass(each.annotation)
    }
    flat = [
        part
        for each in _parameters(command)
        for part in (_parameters(each.annotation) if each.name in groups else [each])
    ]

    @wraps(command)
    def flattened(**arguments: Any) -> None:
        for name, group in groups.items():
            arguments[name] = group(**{field.name: arguments.pop(field.name) for field in fields(group)})
        command(**arguments)

    flattened.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    flattened.__annotations__ = {each.name: each.annotation for each in flat}
    return flattened


def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    hints = get_type_hints(function, include_extras=True)
    return [
        each.replace(kind=each.KEYWORD_ONLY, annotation=hints[name])
        for name, each in inspect.signature(function).parameters.items()
    ]
