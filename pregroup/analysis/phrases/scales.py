"""Gradable adjectives and units, and the measures that they speak of."""

import tomllib
from collections.abc import Mapping
from fractions import Fraction
from importlib.resources import files
from types import MappingProxyType
from typing import Any

from pregroup.analysis.phrases.english import CURRENCIES
from pregroup.errors import PregroupError

Scales = Mapping[str, tuple[str, int]]

_TABLES = tomllib.loads(files("pregroup.analysis").joinpath("data", "measures.toml").read_text("utf-8"))
SCALES: Scales = MappingProxyType(
    {
        word: (measure, polarity)
        for measure, poles in _TABLES["gradable"].items()
        for words, polarity in zip(poles, (1, -1), strict=True)
        for word in words.split()
    }
)
_UNITS = [
    (unit, measure, size)
    for measure, sizes in _TABLES["units"].items()
    for units, size in sizes.items()
    for unit in units.split()
]
UNITS = {unit: measure for unit, measure, _ in _UNITS}
UNIT_SIZES = {unit: Fraction(size) for unit, _, size in _UNITS if size}
OTHER_UNITS = frozenset(_TABLES["other_units"].split()) | CURRENCIES


def is_unit(lemma: str) -> bool:
    """A rate, such as `litre-per-minute`, is one too."""
    return lemma in UNITS or lemma in OTHER_UNITS or "-per-" in lemma


def units_in(large: str, small: str) -> Fraction:
    """How many of one unit make another, or 0 if that is not known."""
    if large in UNIT_SIZES and small in UNIT_SIZES and UNITS[large] == UNITS[small]:
        return UNIT_SIZES[large] / UNIT_SIZES[small]
    return Fraction(_TABLES["parts"].get(large, {}).get(small, 0))


def stand_ins(measure: str) -> list[str]:
    """What to use, in order, for a thing that lacks a measure."""
    more, _ = _TABLES["gradable"].get(measure, ("", ""))
    return f"{_TABLES['synonyms'].get(measure, '')} {more}".split()


def checked_scales(table: Any) -> Scales:
    """A user's table of adjective: [measure, polarity]."""
    if not isinstance(table, Mapping):
        raise PregroupError('scales are a table such as {"tall": ["height", 1], "short": ["height", -1]}')
    for word, entry in table.items():
        if not (isinstance(entry, list | tuple) and len(entry) == 2 and entry[1] in (1, -1)):
            raise PregroupError(f"the scale of {word!r} must be a measure and 1 or -1, not {entry!r:.60}")
    return {str(word).lower(): (str(measure).lower(), int(sign)) for word, (measure, sign) in table.items()}
