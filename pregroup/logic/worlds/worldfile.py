"""Checking a world as its user wrote it, and turning it into tables."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import chain
from numbers import Integral, Real
from typing import Any

import numpy as np

from lexicon.errors import check_version
from pregroup import limits
from pregroup.analysis.phrases.spelling import predicate_name
from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath, read_text, tidy
from pregroup.logic.worlds.facts import Facts, Ids, Name

VERSION = 1
_SECTIONS = ("version", "entities", "props", "relns", "measures", "events", "numbers", "generic", "comment")
_LISTS = (list, tuple, set, frozenset, range, np.ndarray)


def read_json(path: FilePath, encoding: str = "utf-8") -> Any:
    """A JSON file, refused where a repeated key would lose what came before it."""

    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise PregroupError(f"{path} has the key {key!r} twice in one table")
            found[key] = value
        return found

    text = read_text(path, encoding)
    if '"' not in text:
        text = text.translate(str.maketrans("“”", '""'))
    try:
        return json.loads(text.replace("\xa0", " "), object_pairs_hook=table)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise PregroupError(f"{path}, {place}: not JSON: {error.msg}") from None
    except PregroupError:
        raise
    except (RecursionError, ValueError):
        raise PregroupError(f"{path} is nested too deeply, or has too long a number") from None


def sections(data: Any) -> dict[str, Any]:
    """The parts of a world, by their names in lower case."""
    found = {str(key).strip().lower(): value for key, value in _table(data, "a world").items()}
    if len(found) < len(data):
        raise PregroupError("the world has two keys that differ only in letter case")
    check_version("world", exact(found.get("version", VERSION), '"version"'), VERSION, PregroupError)
    if unknown := [key for key in found if key not in _SECTIONS]:
        raise PregroupError(f"a world has no key {unknown[0]!r:.60}: its keys are {', '.join(_SECTIONS)}")
    return {key: value for key, value in found.items() if value is not None}


def exact(value: Any, what: str) -> Fraction:
    """A number as it was written: 0.1 is a tenth. Text such as "1/3" is a number too."""
    text = str(value).strip() if isinstance(value, Real | str) and not isinstance(value, bool) else ""
    try:
        if len(text) < 400 and ("/" in text or 1e-300 < abs(float(text)) < math.inf or not text.strip("-0.")):
            return Fraction(text)
    except (ValueError, ZeroDivisionError):
        pass
    raise PregroupError(f"{what} must be a finite number, such as 4.5, not {value!r:.60}")


def listed(value: Any, what: str) -> Sequence[Any]:
    if not isinstance(value, _LISTS):
        raise PregroupError(f"{what} must be a list, not {value!r:.60}")
    return value.reshape(-1).tolist() if isinstance(value, np.ndarray) and value.ndim < 2 else list(value)


def _table(value: Any, what: str) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise PregroupError(f"{what} must be a table of names and values, not {value!r:.60}")
    return value


class _Things:
    """Numbers the things of a world: its entities, and then its events."""

    def __init__(self, entities: Any, events: Iterable[Any]) -> None:
        self.names: list[Name] = []
        self.numbers: dict[Any, int] = {}
        self.closed = False
        for entity in listed(entities, '"entities"'):
            self.number(entity, '"entities"')
        self.entities = len(self.names)
        for event in events:
            self.number(event, '"events"')
        self.closed = True

    def number(self, name: Any, where: str) -> int:
        if not isinstance(name, str | Integral) or isinstance(name, bool):
            raise PregroupError(f"{where} has {name!r:.60} where the name of an entity should be")
        spelled = tidy(str(name))
        if spelled not in self.numbers:
            if self.closed:
                raise PregroupError(f'{where} mentions {name!r:.60}, which is not among the "entities"')
            if len(self.names) == limits.WORLD_ENTITIES:
                raise PregroupError(f"a world may have {limits.WORLD_ENTITIES:,} entities and events at most")
            self.numbers[spelled] = len(self.names)
            self.names.append(spelled if isinstance(name, str) else int(name))
        self.numbers[name] = self.numbers[spelled]
        return self.numbers[name]

    def rows(self, rows: Sequence[Any], width: int, where: str) -> Ids:
        try:
            flat = list(map(self.numbers.__getitem__, chain.from_iterable(rows)))
        except (KeyError, TypeError):
            flat = [self.number(name, where) for name in chain.from_iterable(rows)]
        return np.array(flat, np.int64).reshape(len(rows), width)


def facts_of(world: Mapping[str, Any]) -> Facts:
    """The tables of a world's `sections`."""
    events = _events(world.get("events", []))
    things = _Things(world.get("entities", []), (event for event, _, _ in events))
    stated: list[tuple[str, Ids, Ids | None]] = []
    total = 0
    for section in ("props", "relns"):
        for name, facts in _table(world.get(section, {}), f'"{section}"').items():
            where = f'{name!r:.60} in "{section}"'
            facts = listed(facts, where)
            if (total := total + len(facts)) > limits.WORLD_FACTS:
                raise PregroupError(f"a world may have {limits.WORLD_FACTS:,} facts at most")
            if section == "props":
                facts = [fact if isinstance(fact, _LISTS) else (fact,) for fact in facts]
            nested = set(map(type, facts)) <= {list, tuple, np.ndarray}
            if not nested or 0 in (widths := set(map(len, facts))):
                raise PregroupError(f'{where} must be a list of lists of entities, such as [["a", "b"]]')
            if section == "props" and widths - {1}:
                raise PregroupError(f'{where} must be a list of entities: pairs belong in "relns"')
            for width in sorted(widths) or [1 if section == "props" else 2]:
                rows = facts if len(widths) == 1 else [fact for fact in facts if len(fact) == width]
                stated.append((predicate_name(name), things.rows(rows, width, where), None))
    kinds: dict[tuple[str, int], list[Sequence[Any]]] = {}
    for event, predicate, arguments in events:
        kinds.setdefault((predicate, len(arguments)), []).append([event, *arguments])
    for (predicate, width), rows in kinds.items():
        columns = things.rows(rows, width + 1, f'{predicate!r:.60} in "events"')
        stated.append((predicate, columns[:, 1:], columns[:, 0]))
    measures: dict[str, dict[int, Fraction]] = {}
    for name, sizes in _table(world.get("measures", {}), '"measures"').items():
        where = f'{name!r:.60} in "measures"'
        measures.setdefault(predicate_name(name), {}).update(
            (things.number(thing, where), exact(size, f"{thing!r:.60} under {where}"))
            for thing, size in _table(sizes or {}, where).items()
        )
    return Facts(things.names, things.entities, stated, measures)


def _events(events: Any) -> list[tuple[Any, str, Sequence[Any]]]:
    found = []
    for number, event in enumerate(listed(events, '"events"'), 1):
        fields = {str(key).strip().lower(): value for key, value in _table(event, f"event {number}").items()}
        if set(fields) != {"id", "predicate", "args"} or not isinstance(fields["predicate"], str):
            raise PregroupError(f'event {number} must have just an "id", a "predicate" and "args"')
        arguments = listed(fields["args"], f'"args" of event {number}')
        found.append((fields["id"], predicate_name(fields["predicate"]), arguments))
    return found
