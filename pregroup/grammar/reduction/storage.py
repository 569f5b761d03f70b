"""Diagrams as JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from lexicon.errors import check_version
from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.diagram import Diagram, Word
from pregroup.grammar.reduction.types import ATOM, SimpleType, Type
from pregroup.grammar.reduction.wiring import Node, Wiring

# Format 2 adds a wiring's term. A diagram that has none is written in format 1, which more releases read.
FORMAT = 2

_SHAPES = {str: "a string", int: "a whole number", list: "a list", dict: "an object"}


def to_json(diagram: Diagram) -> str:
    """The keys of `to_dict`, with a format, the spaces, and each word's lemma, tag and wiring."""
    version = FORMAT if any(word.wiring.term for word in diagram.words) else 1
    data = {"format": version, **diagram.to_dict(), "spaces": dict(diagram.spaces)}
    for entry, word in zip(data["words"], diagram.words, strict=True):
        wiring = {**word.wiring._asdict(), "nodes": [node._asdict() for node in word.wiring.nodes]}
        if not word.wiring.term:
            del wiring["term"]
        entry.update(lemma=word.lemma, tag=word.tag, wiring=wiring)
    return json.dumps(data)


def from_dict(data: Mapping[str, Any]) -> Diagram:
    data = _checked(data, dict, "a diagram")
    check_version("diagram", _field(data, "format", int, "a diagram", FORMAT), FORMAT, PregroupError)
    entries = _field(data, "words", list, "a diagram")
    if len(entries) > limits.SENTENCE_WORDS:
        raise PregroupError(f"a diagram may have {limits.SENTENCE_WORDS:,} words at most")
    words = tuple(_word(entry, number) for number, entry in enumerate(entries, 1))
    cups = [_each(cup, int, "a cup") for cup in _field(data, "cups", list, "a diagram")]
    if any(len(cup) != 2 for cup in cups):
        raise PregroupError("a cup must be a pair of wires")
    spaces = _field(data, "spaces", dict, "a diagram", {})
    return Diagram(
        _field(data, "text", str, "a diagram", " ".join(word.text for word in words)),
        words,
        tuple((left, right) for left, right in cups),
        _each(_field(data, "open", list, "a diagram"), int, "the open wires"),
        spaces=tuple(sorted((_atom(atom), _atom(space)) for atom, space in spaces.items())),
    )


def _word(entry: Any, number: int) -> Word:
    place = f"word {number}"
    entry = _checked(entry, dict, place)
    text = _field(entry, "text", str, place)
    tokens = _each(entry.get("tokens", [number]), int, f"the tokens of {place}")
    plain = Word.plain(text, tokens, _type(_field(entry, "type", list, place), f"the type of {place}"))
    return plain._replace(
        lemma=_field(entry, "lemma", str, place, plain.lemma),
        tag=_field(entry, "tag", str, place, plain.tag),
        wiring=_wiring(entry["wiring"], f"the wiring of {place}") if "wiring" in entry else plain.wiring,
    )


def _type(factors: list[Any], place: str) -> Type:
    if len(factors) > limits.TYPE_LENGTH:
        raise PregroupError(f"{place} has more than {limits.TYPE_LENGTH} factors")
    for factor in _each(factors, list, place):
        if len(factor) != 2 or abs(_checked(factor[1], int, f"an adjoint in {place}")) > limits.ADJOINT_DEPTH:
            raise PregroupError(f"{place} must list pairs [atom, z], with z within ±{limits.ADJOINT_DEPTH}")
    return Type([SimpleType(_atom(atom), z) for atom, z in factors])


def _wiring(entry: Any, place: str) -> Wiring:
    entry = _checked(entry, dict, place)
    nodes = tuple(node_of(node, place) for node in _field(entry, "nodes", list, place))
    inner = tuple(map(_atom, _field(entry, "inner", list, place, [])))
    return Wiring(_field(entry, "rule", str, place), nodes, inner, _field(entry, "term", str, place, ""))


def node_of(node: Any, place: str) -> Node:
    node = _checked(node, dict, f"each item in the nodes in {place}")
    return Node(
        _field(node, "kind", str, f"a node in {place}"),
        _each(node.get("outputs", []), int, f"the outputs in {place}"),
        _each(node.get("inputs", []), int, f"the inputs in {place}"),
        _each(node.get("roles", []), str, f"the roles in {place}"),
    )


def _atom(value: Any) -> str:
    if not re.fullmatch(ATOM, _checked(value, str, "an atom")):
        raise PregroupError(f"{value[:40]!r} cannot be an atom: use letters, then digits if you like")
    return value


def _checked(value: Any, shape: type, place: str) -> Any:
    allowed: Any = Mapping if shape is dict else (list, tuple) if shape is list else shape
    if not isinstance(value, allowed) or isinstance(value, bool):
        raise PregroupError(f"{place} must be {_SHAPES[shape]}")
    return value


def _field(entry: Mapping[str, Any], key: str, shape: type, place: str, default: Any = None) -> Any:
    if key not in entry and default is None:
        raise PregroupError(f'{place} needs the key "{key}"')
    return _checked(entry.get(key, default), shape, f'"{key}" in {place}')


def _each(values: Any, shape: type, place: str) -> tuple[Any, ...]:
    return tuple(_checked(value, shape, f"each item in {place}") for value in _checked(values, list, place))
