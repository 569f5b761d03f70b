"""Circuits as JSON."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from lexicon.errors import check_version
from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.texts.circuit import Box, Circuit, Frame, Gate, too_deep

FORMAT = 1


def to_dict(circuit: Circuit) -> dict[str, Any]:
    return {"format": FORMAT, "wires": list(circuit.wires), "boxes": [*map(_plain, circuit.boxes)]}


def _plain(box: Box) -> dict[str, Any]:
    entry: dict[str, Any] = {"word": box.word, "wires": list(box.wires)}
    if box.roles:
        entry["roles"] = list(box.roles)
    if isinstance(box, Frame):
        entry["holes"] = [[*map(_plain, hole)] for hole in box.holes]
    return entry


def from_dict(data: Mapping[str, Any]) -> Circuit:
    if not isinstance(data, Mapping) or type(data.get("format")) is not int or "boxes" not in data:
        raise PregroupError("a circuit must be an object with a format, wires and boxes")
    check_version("circuit", data["format"], FORMAT, PregroupError)
    return Circuit(_listed(data.get("wires"), str, "wires"), _boxes(data["boxes"], 0))


def _boxes(entries: object, depth: int) -> tuple[Box, ...]:
    if depth > limits.FRAME_NESTING:
        raise too_deep()
    return tuple(_box(entry, depth) for entry in _listed(entries, dict, "boxes"))


def _box(entry: dict[str, Any], depth: int) -> Box:
    if not isinstance(word := entry.get("word"), str):
        raise PregroupError("each box of a circuit must have a word")
    wires, roles = _listed(entry.get("wires"), int, "wires"), _listed(entry.get("roles", []), str, "roles")
    if "holes" not in entry:
        return Gate(word, wires, roles)
    holes = _listed(entry["holes"], list, "holes")
    return Frame(word, wires, tuple(_boxes(hole, depth + 1) for hole in holes), roles)


def _listed(value: object, kind: type, name: str) -> tuple[Any, ...]:
    if not isinstance(value, list) or not all(isinstance(item, kind) for item in value):
        raise PregroupError(f"in a circuit, {name} must be a list of {kind.__name__}, not {value!r:.40}")
    return tuple(value)
