"""Reading a grammar's TOML file, and checking its tables."""

from __future__ import annotations

import copy
import dataclasses
import re
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, get_args

from pregroup import limits
from pregroup.analysis.scheme import SURFACE_ROLES, Attachment, Pattern, Rule, class_names, data
from pregroup.errors import PregroupError
from pregroup.grammar.definition.profiles import FunctionNode
from pregroup.grammar.reduction.types import ATOM, Type
from pregroup.io.textfiles import FilePath, read_lines, tidy

FORMAT = 1

_SHIPPED = Path(__file__).with_name("grammars")
_KEYS = {
    **dict.fromkeys(["name", "extends", "noun", "sentence"], str),
    **dict.fromkeys(["atoms", "order"], list),
    **dict.fromkeys(["tags", "relations", "classes", "wiring", "words"], dict),
    "format": int,
}
_RULE_KEYS = {
    field.name: str if field.default is dataclasses.MISSING else type(field.default)
    for field in dataclasses.fields(Rule)
}
_WIRING_KEYS = {"node": str, "words": list, "enabled": bool}
_SHAPES = {str: "a string", list: "a list", dict: "a table", int: "a whole number", bool: "true or false"}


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


def checked(tables: Mapping[str, Any]) -> dict[str, Any]:
    """The tables laid over those that they extend, with the atoms listed and each word's types in a list."""
    version = tables.get("format", FORMAT) if isinstance(tables, Mapping) else None
    if isinstance(version, int) and version > FORMAT:
        raise PregroupError(f"the grammar has format {version}, and this release reads up to {FORMAT}")
    if version is not None and isinstance(tables.get("order"), str):
        tables = {**tables, "order": [tables["order"]]}
    _check_table(tables, _KEYS, "the grammar")
    tables = _extended(dict(tables))
    if not tables.get("relations") and not tables.get("words"):
        raise PregroupError('a grammar needs [relations], [words] or extends = "default"')
    for key in ("atoms", "order"):
        _check_strings(tables.get(key, []), key)
    _check_strings(list(tables.get("tags", {}).values()), "[tags]")
    for relation, rule in tables.get("relations", {}).items():
        _check_table(rule, _RULE_KEYS, f"the relation {relation!r}")
        if "attach" not in rule:
            raise PregroupError(f"the relation {relation!r} needs attach, since it amends no other entry")
        _check_choice(rule.get("attach"), get_args(Attachment), f"attach, for the relation {relation!r},")
        _check_choice(rule.get("role", "other"), SURFACE_ROLES, f"role, for the relation {relation!r},")
    for name, patterns in tables.get("classes", {}).items():
        _check_choice(name, class_names(), "the name of a class")
        _check_patterns(patterns, f"the class {name!r}")
    for name, rule in tables.get("wiring", {}).items():
        _check_table(rule, _WIRING_KEYS, f"the wiring rule {name!r}")
        _check_choice(rule.get("node", "identity"), get_args(FunctionNode), f"node, in the rule {name!r},")
        _check_patterns(rule.get("words", []), f"the words of the rule {name!r}")
    if "words" in tables:
        tables["words"] = {
            word: [types] if isinstance(types, str) else types for word, types in tables["words"].items()
        }
    used = dict(_atoms_used(tables))
    atoms = tables.setdefault("atoms", list(used))
    if len(atoms) > limits.GRAMMAR_ATOMS:
        raise PregroupError(f"a grammar may have {limits.GRAMMAR_ATOMS} atoms at most")
    for atom in atoms:
        if not re.fullmatch(ATOM, atom):
            raise PregroupError(f"{atom!r} cannot be an atom: use letters, then digits if you like")
    for atom, place in used.items():
        if atom not in atoms:
            raise PregroupError(f"{place} uses {atom!r}, which is not among the atoms ({', '.join(atoms)})")
    return tables


def _extended(tables: dict[str, Any]) -> dict[str, Any]:
    """An entry replaces its namesake whole, but a wiring rule, or a relation with no `attach`, amends it."""
    if "extends" not in tables:
        return tables
    name = tables.pop("extends")
    _check_choice(name, (*shipped_names(), "universal"), "extends")
    base = copy.deepcopy(data(name)) if name == "universal" else _extended(read(name))
    base.pop("name", None)
    for relation, entry in tables.get("relations", {}).items():
        _check_table(entry, _RULE_KEYS, f"the relation {relation!r}")
        base["relations"][relation] = (
            entry if "attach" in entry else base["relations"].get(relation, {}) | entry
        )
    wiring = base.setdefault("wiring", {})
    for rule, entry in tables.get("wiring", {}).items():
        _check_table(entry, _WIRING_KEYS, f"the wiring rule {rule!r}")
        if rule not in wiring and "words" not in entry:
            if name != "universal":
                _check_choice(rule, wiring, "a wiring rule with no words")
            elif words := data("words")["classes"].get(rule):
                entry = entry | {"words": copy.deepcopy(words)}
        wiring[rule] = wiring.get(rule, {}) | entry
    rest = {key: value for key, value in tables.items() if key not in ("relations", "wiring")}
    return base | {
        key: base.get(key, {}) | value if isinstance(value, dict) else value for key, value in rest.items()
    }


def _atoms_used(tables: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each atom that the tables mention, and where."""
    if tables.get("relations"):
        yield tables.get("noun", "n"), "noun"
    yield tables.get("sentence", "s"), "sentence"
    for chain in tables.get("order", []):
        yield from ((atom, "the order") for atom in re.findall(ATOM, chain))
    for tag, atom in tables.get("tags", {}).items():
        yield atom, f"the tag {tag}"
    for relation, rule in tables.get("relations", {}).items():
        if "atom" in rule:
            yield rule["atom"], f"the relation {relation!r}"
    for word, types in tables.get("words", {}).items():
        _check_strings(types, f"the entry for {word!r}")
        if not word.strip() or not types:
            raise PregroupError(f"the entry for {word!r} needs a word and at least one type")
        try:
            factors = [factor for type in types for factor in Type(type)]
        except PregroupError as error:
            raise PregroupError(f"the entry for {word!r}: {error}") from None
        yield from ((factor.atom, f"the entry for {word!r}") for factor in factors)


def _check_table(table: object, shapes: Mapping[str, type], place: str) -> None:
    if not isinstance(table, Mapping):
        raise PregroupError(f"{place} must be a table")
    for key, value in table.items():
        _check_choice(key, shapes, f"a key of {place}")
        if type(value) is not shapes[key]:
            raise PregroupError(f"{key}, in {place}, must be {_SHAPES[shapes[key]]}")


def _check_choice(value: object, choices: Collection[str], place: str) -> None:
    if value not in choices:
        raise PregroupError(f"{place} must be one of {', '.join(choices)}, not {value!r}")


def _check_strings(values: object, place: str) -> None:
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise PregroupError(f"{place} must hold strings")


def _check_patterns(patterns: object, place: str) -> None:
    if not isinstance(patterns, list):
        raise PregroupError(f"{place} must be a list of tables")
    for pattern in patterns:
        _check_table(pattern, dict.fromkeys(Pattern._fields, list), f"an entry in {place}")
        if "under" in pattern and "relation" not in pattern:
            raise PregroupError(f"an entry in {place} that has `under` needs `relation` too")
        for key, values in pattern.items():
            _check_strings(values, f"{key}, in {place},")
