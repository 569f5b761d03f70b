"""The closed classes of English, and what their words mean.

Each list of words in `english.toml` is a set here, under its name in capitals, such as `NEGATIONS`.
"""

import tomllib
from fractions import Fraction
from importlib.resources import files
from typing import NamedTuple, TypeVar

from pregroup.syntax.spacy.english.words import word_set

TABLES = tomllib.loads(files("pregroup.analysis").joinpath("data", "english.toml").read_text("utf-8"))


class Quantifier(NamedTuple):
    """A word such as `most`, or a test such as `count≥` or `ratio<` with its `bound`."""

    name: str
    bound: Fraction | None = None

    def __str__(self) -> str:
        return self.name if self.bound is None else f"{self.name} {self.bound}"


SOME, NONE, ALL, MOST, GEN, FEW = map(Quantifier, ("some", "none", "all", "most", "gen", "few"))
# "The cats" are all of them, and there are some.
THE = Quantifier("ratio=", Fraction(1))
HALF = Fraction(1, 2)
_Meaning = TypeVar("_Meaning")


def by_word(table: dict[str, _Meaning]) -> dict[str, _Meaning]:
    """A table with a key for each of the phrases that commas separate."""
    return {phrase: meaning for phrases, meaning in table.items() for phrase in phrases.split(", ")}


def _quantifiers(table: str) -> dict[str, Quantifier]:
    listed = {phrase: text.split() for phrase, text in by_word(TABLES[table]).items()}
    return {phrase: Quantifier(name, *map(Fraction, bound)) for phrase, (name, *bound) in listed.items()}


def __getattr__(name: str) -> frozenset[str]:
    if not isinstance(listed := TABLES.get(name.lower()), str):
        raise AttributeError(f"english.toml has no list {name.lower()!r}")
    globals()[name] = words = word_set(listed)
    return words


DETERMINERS = _quantifiers("determiners")
# What `Force=` may say.
FORCES = {force.name: force for force in (SOME, NONE, ALL, MOST, GEN)}

BOUNDS = by_word(TABLES["bounds"])
OPEN_ENDS = {"or more": "≥", "+": "≥", "or fewer": "≤", "or less": "≤"}
MORE = {"more": ">", "fewer": "<", "less": "<"}
DENIALS = {">": "≤", "<": "≥"}
CONVERSE = {"<": ">", ">": "<", "≤": "≥", "≥": "≤", "=": "="}
PERCENT = ("%", "percent", "per cent")
MOST_OF_ALL = {"the most": ">", "the fewest": "<", "the least": "<"}
REPETITIONS = {"once": 1, "twice": 2, "thrice": 3}
MULTIPLES = {"twice": Fraction(2), "thrice": Fraction(3), "half": HALF}

# "A power of two" and "a multiple of three", by the operator that gives them.
ARITHMETIC = {"power": "power", "multiple": "times"}
NUMBER_ORDER = {"great": 1, "large": 1, "big": 1, "high": 1, "small": -1, "low": -1}

QUANTIFIED_PRONOUNS = {
    start + end: (force, predicate)
    for start, force in {"some": SOME, "any": SOME, "every": ALL, "no": NONE}.items()
    for end, predicate in {"one": "somebody", "body": "somebody", "thing": "thing"}.items()
}
# What each means in a main subject, and after "than".
FREE_CHOICE = {f"any{end}": f"every{end}" for end in ("", "one", "body", "thing")}
# The relation by which each joins an eventuality to what it asks for or stands for.
WH_ADVERBS = {"where": "in", "when": "at"}


NEGATIVE_ADVERBS = {"no longer": "not", "hardly ever": "rarely", "almost never": "rarely"}
FREQUENCIES = _quantifiers("frequencies")
OPERATORS = word_set(TABLES["occasions"]) | frozenset(FREQUENCIES)

CONDITIONAL_PHRASES, PREPOSITIONS, RETRACTIONS = (
    [" ".join(phrase.split()) for phrase in TABLES[table].split(",")]
    for table in ("conditional_phrases", "prepositions", "retractions")
)
