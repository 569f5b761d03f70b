"""Word lists of the default grammar that were corrected after models had stored them.

A model stores a grammar of the user's own whole, and knows it by a digest. Both outlast a correction.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pregroup.analysis.scheme import data
from pregroup.grammar.definition import tomlfile

_STORED: dict[str, list[dict[str, list[str]]]] = {
    "negation": [
        {"relation": ["advmod", "det"], "lemma": ["not", "n't", "no", "never", "kein"]},
        {"relation": ["aux"], "lemma": ["ない", "ず"]},
        {"relation": ["advmod", "det", "aux"], "feature": ["Polarity=Neg"], "except_lemma": ["ne"]},
    ],
    "case_marker": [{"relation": ["case"], "under": ["nsubj", "obj", "iobj", "obl:agent"]}],
    "coordination": [{"relation": ["cc"]}],
}


def corrected(tables: Mapping[str, Any]) -> dict[str, Any]:
    """A stored grammar's tables, with today's lists where it had the default grammar's."""
    return _exchanged(tables, _STORED, _current())


def as_first_stored(tables: Mapping[str, Any]) -> dict[str, Any]:
    return _exchanged(tables, _current(), _STORED)


def _current() -> dict[str, Any]:
    rules = tomlfile.read("default")["wiring"]
    return {name: rules[name].get("words") or data("words")["classes"][name] for name in _STORED}


def _exchanged(tables: Mapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    wiring = {
        name: rule | {"words": new[name]} if name in old and rule.get("words") == old[name] else rule
        for name, rule in tables.get("wiring", {}).items()
    }
    return {**tables, "wiring": wiring} if wiring else dict(tables)
