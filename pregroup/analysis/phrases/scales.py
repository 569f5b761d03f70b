"""Gradable adjectives and units, and the measures that they speak of."""

from collections.abc import Mapping
from fractions import Fraction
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

# Each unit's size, in SI units, where it has just one.
_UNITS = {
    "length": {
        "kilometer kilometre km": "1000",
        "meter metre m": "1",
        "centimeter centimetre cm": "0.01",
        "millimeter millimetre mm": "0.001",
        "mile mi": "1609.344",
        "yard": "0.9144",
        "foot ft": "0.3048",
        "inch": "0.0254",
    },
    "weight": {
        "kilogram kilo kg": "1",
        "gram g": "0.001",
        "milligram mg": "0.000001",
        "tonne": "1000",
        "ounce": "0.028349523125",
        "lb": "0.45359237",
        "ton": "",
    },
    "duration": {
        "second": "1",
        "minute": "60",
        "hour": "3600",
        "day": "86400",
        "week": "604800",
        "month": "2629800",
        "year": "31557600",
        "decade": "315576000",
        "century": "3155760000",
    },
    "area": {"acre": "4046.8564224", "hectare ha": "10000", "km2 km²": "1000000", "m2 m²": "1"},
    "volume": {"litre liter": "0.001", "millilitre milliliter ml": "0.000001", "gallon pint": ""},
    "power": {"watt": "1", "kilowatt kw": "1000", "megawatt mw": "1000000", "horsepower": ""},
    "frequency": {"hertz hz": "1", "khz": "1000", "mhz": "1000000"},
}
UNITS = {unit: measure for measure, sizes in _UNITS.items() for units in sizes for unit in units.split()}
UNIT_SIZES = {
    unit: Fraction(size)
    for sizes in _UNITS.values()
    for units, size in sizes.items()
    for unit in units.split()
    if size
}
# These are units only beside a gradable word, and of whatever it measures: "faster than 50 mph".
_OTHER_UNITS = "mph kph knot rpm mips mip pound dollar euro cent yen degree decibel calorie volt byte"
OTHER_UNITS = frozenset(_OTHER_UNITS.split())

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
