"""Checking a grammar's tables, and laying them over those that they extend."""

from __future__ import annotations

import copy
import dataclasses
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, get_args

from lexicon.errors import check_version
from pregroup import limits
from pregroup.analysis.scheme import SURFACE_ROLES, Attachment, Pattern, Rule, class_names, data
from pregroup.errors import PregroupError
from pregroup.grammar.definition.entries import NAMED_WIRINGS, entries_of
from pregroup.grammar.definition.features import Features, filled
from pregroup.grammar.definition.metarules import VARIABLES
from pregroup.grammar.definition.profiles import FunctionNode
from pregroup.grammar.definition.tomlfile import read, shipped_names
from pregroup.grammar.reduction.types import ATOM, Type
from pregroup.io.textfiles import tidy

# Format 2 adds goals, phrases, metarules, and a rule's `strict` and `when`. Format 1 is a part of it.
# Format 3 adds features, categories, a vocabulary, shapes, a metarule's `form`, and entries that are tables.
FORMAT = 3

_KEYS = {
    **dict.fromkeys(["name", "extends", "noun", "sentence", "vocabulary"], str),
    **dict.fromkeys(["atoms", "order", "goals", "metarules"], list),
    **dict.fromkeys(["tags", "phrases", "relations", "classes", "wiring", "words"], dict),
    **dict.fromkeys(["features", "categories", "shapes"], dict),
    "format": int,
}
_RULE_KEYS = {
    field.name: str if field.default is dataclasses.MISSING else type(field.default)
    for field in dataclasses.fields(Rule)
} | {"when": dict}
_METARULE_KEYS = {
    **dict.fromkeys(["from", "form", "wiring"], str),
    **dict.fromkeys(["to", "only", "except"], list),
    "endings": dict,
}
_ENTRY_KEYS = dict.fromkeys(["type", "lemma", "tag", "wiring", "term"], str)
_CATEGORY_KEYS = {"types": list, "words": list}
_WIRING_KEYS = {"node": str, "words": list, "enabled": bool}
_SHAPES = {str: "a string", list: "a list", dict: "a table", int: "a whole number", bool: "true or false"}


def checked(tables: Mapping[str, Any]) -> dict[str, Any]:
    """The tables laid over those that they extend, with the atoms listed and each word's types in a list."""
    version = tables.get("format", FORMAT) if isinstance(tables, Mapping) else None
    if isinstance(version, int):
        check_version("grammar", version, FORMAT, PregroupError)
    for key in ("order", "goals"):
        if version is not None and isinstance(tables.get(key), str):
            tables = {**tables, key: [tables[key]]}
    _check_table(tables, _KEYS, "the grammar")
    tables = _extended(dict(tables))
    if not any(map(tables.get, ("relations", "words", "categories"))):
        raise PregroupError('a grammar needs [relations], [words] or extends = "default"')
    for key in ("atoms", "order", "goals"):
        _check_strings(tables.get(key, []), key)
    _check_strings(list(tables.get("tags", {}).values()), "[tags]")
    for relation, rule in tables.get("relations", {}).items():
        _check_table(rule, _RULE_KEYS, f"the relation {relation!r}")
        if "attach" not in rule:
            raise PregroupError(f"the relation {relation!r} needs attach, since it amends no other entry")
        _check_choice(rule.get("attach"), get_args(Attachment), f"attach, for the relation {relation!r},")
        _check_choice(rule.get("role", "other"), SURFACE_ROLES, f"role, for the relation {relation!r},")
        for atom, patterns in rule.get("when", {}).items():
            _check_patterns(patterns, f"the case {atom!r} of the relation {relation!r}")
    for atom, patterns in tables.get("phrases", {}).items():
        _check_patterns(patterns, f"the phrases of the atom {atom!r}")
    for name, values in (features := tables.get("features", {})).items():
        _check_strings(values, f"the feature {name!r}")
    if "metarules" in tables:
        tables["metarules"] = [
            _metarule(rule, f"metarule {n}", features) for n, rule in enumerate(tables["metarules"], 1)
        ]
    _check_open_vocabulary(tables)
    for name, patterns in tables.get("classes", {}).items():
        _check_choice(name, class_names(), "the name of a class")
        _check_patterns(patterns, f"the class {name!r}")
    for name, rule in tables.get("wiring", {}).items():
        _check_table(rule, _WIRING_KEYS, f"the wiring rule {name!r}")
        _check_choice(rule.get("node", "identity"), get_args(FunctionNode), f"node, in the rule {name!r},")
        _check_patterns(rule.get("words", []), f"the words of the rule {name!r}")
    if "words" in tables:
        tables["words"] = {
            word: [types] if isinstance(types, str | dict) else types
            for word, types in tables["words"].items()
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
    if "metarules" in tables:
        tables["metarules"] = [*base.get("metarules", ()), *tables["metarules"]]
    if "order" in tables and "vocabulary" in base:
        tables["order"] = [*base["order"], *tables["order"]]
    if "shapes" in tables:
        # The first shape to fit decides, so the file's own come first.
        base["shapes"] = tables["shapes"] | base.get("shapes", {})
    for entry in base.get("categories", {}).values():
        entry["words"] = [word for word in entry.get("words", ()) if word not in tables.get("words", ())]
    for category, entry in tables.get("categories", {}).items():
        _check_table(entry, _CATEGORY_KEYS, f"the category {category!r}")
        old = base.setdefault("categories", {}).get(category, {})
        base["categories"][category] = old | entry | {"words": old.get("words", []) + entry.get("words", [])}
    for relation, entry in tables.get("relations", {}).items():
        _check_table(entry, _RULE_KEYS, f"the relation {relation!r}")
        relations = base.setdefault("relations", {})
        relations[relation] = entry if "attach" in entry else relations.get(relation, {}) | entry
    wiring = base.setdefault("wiring", {})
    for rule, entry in tables.get("wiring", {}).items():
        _check_table(entry, _WIRING_KEYS, f"the wiring rule {rule!r}")
        if rule not in wiring and "words" not in entry:
            if name != "universal":
                _check_choice(rule, wiring, "a wiring rule with no words")
            elif words := data("words")["classes"].get(rule):
                entry = entry | {"words": copy.deepcopy(words)}
        wiring[rule] = wiring.get(rule, {}) | entry
    rest = {key: value for key, value in tables.items() if key not in ("relations", "wiring", "categories")}
    return base | {
        key: base.get(key, {}) | value if isinstance(value, dict) else value for key, value in rest.items()
    }


def _check_open_vocabulary(tables: dict[str, Any]) -> None:
    _check_choice(tables.get("vocabulary", "english"), ["english"], "vocabulary")
    for name, category in tables.get("categories", {}).items():
        _check_table(category, _CATEGORY_KEYS, f"the category {name!r}")
        _check_strings(category.get("words", []), f"words, in the category {name!r},")
        if "types" not in category:
            raise PregroupError(f"the category {name!r} needs types, since it amends no other")
    forms = dict.fromkeys(["", *(rule.get("form", "") for rule in tables.get("metarules", ()))])
    for shape, guesses in tables.get("shapes", {}).items():
        _check_strings(guesses, f"the shape {shape!r}")
        for category, _, form in (guess.partition(" ") for guess in guesses):
            _check_choice(category, tables.get("categories", ()), f"a category of the shape {shape!r}")
            _check_choice(form, forms, f"a form of the shape {shape!r}")


def _metarule(rule: Any, place: str, features: Features) -> dict[str, Any]:
    """A metarule, with its results in a list."""
    if isinstance(rule, Mapping) and isinstance(rule.get("to"), str):
        rule = {**rule, "to": [rule["to"]]}
    _check_table(rule, _METARULE_KEYS, place)
    if "from" not in rule or not rule.get("to"):
        raise PregroupError(f"{place} needs `from` and `to`")
    _check_choice(rule.get("wiring", "caps"), NAMED_WIRINGS, f"wiring, in {place},")
    for key in ("to", "only", "except"):
        _check_strings(rule.get(key, []), f"{key}, in {place},")
    _check_strings([*rule.get("endings", {}).values()], f"endings, in {place},")
    for form in _filled([rule["from"]], place, features):
        given = [atom for atom in _atoms_of([form], place) if atom in VARIABLES]
        if len(given) > len(VARIABLES):
            raise PregroupError(f"{place} may have {len(VARIABLES)} variables at most in `from`")
        for atom in _atoms_of(_filled(rule["to"], place, features), place):
            if atom in VARIABLES and atom not in given:
                raise PregroupError(f"{place} has {atom} in `to`, and not in `from`")
    return rule


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except PregroupError as error:
        raise PregroupError(f"{place}: {error}") from None


def _filled(texts: list[str], place: str, features: Features) -> list[str]:
    with _at(place):
        return filled(texts, features)


def _atoms_of(types: list[str], place: str) -> list[str]:
    with _at(place):
        return [factor.atom for type in types for factor in Type(type)]


def _atoms_of_entries(entries: object, place: str, features: Features) -> Iterator[tuple[str, str]]:
    if not isinstance(entries, list) or not all(isinstance(entry, str | dict) for entry in entries):
        raise PregroupError(f"{place} must hold strings, or tables")
    for entry in (entry for entry in entries if isinstance(entry, dict)):
        has_nodes = isinstance(entry.get("wiring"), list)
        _check_table(entry, _ENTRY_KEYS | {"wiring": list if has_nodes else str}, place)
        if "type" not in entry:
            raise PregroupError(f"{place} needs a type")
        if "wiring" in entry and not has_nodes:
            _check_choice(entry["wiring"], NAMED_WIRINGS, f"wiring, in {place},")
    with _at(place):
        yield from ((atom, place) for entry in entries_of(entries, features) for atom, _ in entry.type)


def _atoms_used(tables: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each atom that the tables mention, and where."""
    if tables.get("relations"):
        yield tables.get("noun", "n"), "noun"
    yield tables.get("sentence", "s"), "sentence"
    features = tables.get("features", {})
    for chain in _filled(tables.get("order", []), "the order", features):
        yield from ((atom, "the order") for atom in re.findall(ATOM, tidy(chain)))
    for tag, atom in tables.get("tags", {}).items():
        yield atom, f"the tag {tag}"
    for relation, rule in tables.get("relations", {}).items():
        if "atom" in rule:
            yield rule["atom"], f"the relation {relation!r}"
        yield from ((atom, f"the relation {relation!r}") for atom in rule.get("when", ()))
    yield from ((atom, "[phrases]") for atom in tables.get("phrases", ()))
    yield from ((atom, "a goal") for atom in _atoms_of(tables.get("goals", []), "a goal"))
    for rule in tables.get("metarules", ()):
        atoms = _atoms_of(_filled([rule["from"], *rule["to"]], "a metarule", features), "a metarule")
        yield from ((atom, "a metarule") for atom in atoms if atom not in VARIABLES)
    for word, types in tables.get("words", {}).items():
        yield from _atoms_of_entries(types, f"the entry for {word!r}", features)
        if not word.strip() or not types:
            raise PregroupError(f"the entry for {word!r} needs a word and at least one type")
    for name, category in tables.get("categories", {}).items():
        yield from _atoms_of_entries(category["types"], f"the category {name!r}", features)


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
