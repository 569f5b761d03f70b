"""Gradable adjectives and units, and the measures that they speak of."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from pregroup.errors import PregroupError

Scales = Mapping[str, tuple[str, int]]

# A measure, the words for having more of it, and the words for having less.
_WORDS = [
    ("area", "large big", "small little tiny"),
    ("height", "tall high", "short low"),
    ("length", "long", ""),
    ("width", "wide broad", "narrow"),
    ("depth", "deep", "shallow"),
    ("thickness", "thick", "thin"),
    ("distance", "far distant", "near close"),
    ("weight", "heavy weigh", "light"),
    ("age", "old", "young new"),
    ("speed", "fast quick quickly", "slow slowly"),
    ("temperature", "hot warm", "cold cool"),
    ("price", "expensive costly cost", "cheap"),
    ("wealth", "rich wealthy", "poor"),
    ("strength", "strong", "weak"),
    ("brightness", "bright", "dark dim"),
    ("loudness", "loud", "quiet"),
    ("density", "dense", "sparse"),
    ("difficulty", "hard difficult", "easy"),
    ("goodness", "good well", "bad badly"),
    ("population", "populous", ""),
    ("time", "late", "early"),
]

SCALES: Scales = MappingProxyType(
    {
        word: (measure, polarity)
        for measure, more, less in _WORDS
        for words, polarity in ((more, 1), (less, -1))
        for word in words.split()
    }
)

UNITS = {
    unit: measure
    for measure, units in {
        "length": "kilometer kilometre km meter metre m centimeter centimetre cm millimeter millimetre mm "
        "mile mi yard foot ft inch",
        "weight": "kilogram kilo kg gram g ton tonne ounce lb",
        "duration": "second minute hour day week month year decade century",
        "area": "acre hectare ha km2 km² m2 m²",
        "power": "watt kilowatt megawatt kw mw horsepower",
        "frequency": "hertz hz khz mhz",
    }.items()
    for unit in units.split()
}

_SYNONYMS = {
    "area": ("size", "volume"),
    "height": ("length",),
    "length": ("height", "width", "depth", "thickness", "distance"),
    "width": ("diameter",),
    "weight": ("mass",),
    "price": ("cost",),
    "duration": ("age", "time", "length"),
}
# Where a thing lacks a measure, the first of these that it has is used: a synonym, or the adjective itself.
MEASURE_STAND_INS = _SYNONYMS | {
    measure: (*_SYNONYMS.get(measure, ()), *more.split()) for measure, more, _ in _WORDS
}


def checked_scales(table: Any) -> Scales:
    """A user's table of adjective: [measure, polarity]."""
    if not isinstance(table, Mapping):
        raise PregroupError('scales are a table such as {"tall": ["height", 1], "short": ["height", -1]}')
    for word, entry in table.items():
        if not (isinstance(entry, list | tuple) and len(entry) == 2 and entry[1] in (1, -1)):
            raise PregroupError(f"the scale of {word!r} must be a measure and 1 or -1, not {entry!r:.60}")
    return {str(word).lower(): (str(measure).lower(), int(sign)) for word, (measure, sign) in table.items()}
