"""The closed classes of English, and what their words mean."""

import tomllib
from fractions import Fraction
from importlib.resources import files
from typing import NamedTuple, TypeVar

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


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


INDEFINITE = word_set("a an")
DEFINITE = word_set("the this that these those")
SILENT = word_set(TABLES["silent"])
DETERMINERS = _quantifiers("determiners")
# What `Force=` may say.
FORCES = {force.name: force for force in (SOME, NONE, ALL, MOST, GEN)}

# Words before a number. `about` allows a tenth either way.
BOUNDS = {
    phrase: comparison
    for comparison, phrases in {
        "≥": "at least, no fewer than, no less than, not less than, not fewer than, ≥, >=, > =",
        "≤": "at most, no more than, not more than, up to, ≤, <=, < =",
        ">": "more than, over, >",
        "<": "fewer than, less than, under, <",
        "=": "exactly, precisely, only, just, a total of",
        "about": "about, around, approximately, roughly, nearly, almost, ~, ≈",
    }.items()
    for phrase in phrases.split(", ")
}
NUMBER_LINKS = by_word({"to, -, –": "to", "or": "or", "in, out of, out of every, in every": "in"})
OPEN_ENDS = {"or more": "≥", "+": "≥", "or fewer": "≤", "or less": "≤"}
MORE = {"more": ">", "fewer": "<", "less": "<"}
DENIALS = {">": "≤", "<": "≥"}
PERCENT = ("%", "percent", "per cent")
MOST_OF_ALL = {"the most": ">", "the fewest": "<", "the least": "<"}
REPETITIONS = {"once": 1, "twice": 2, "thrice": 3}
MULTIPLES = {"twice": Fraction(2), "thrice": Fraction(3), "half": HALF}

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
CARDINALS = {word: n for n, word in enumerate(_SMALL.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
MAGNITUDES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
ORDINALS = {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
DENOMINATORS = {"half": 2, "quarter": 4} | {word: n for word, n in ORDINALS.items() if n > 2}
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
EXCEPTIVES = word_set("except but")


RECIPROCALS = frozenset({"each-other", "one-another"})
WH_WORDS = word_set("who whom whose what which whoever whatever whichever")
# The relation by which each joins an eventuality to what it asks for or stands for.
WH_ADVERBS = {"where": "in", "when": "at"}

QUESTION_ADVERBS = word_set("where when why how")

NEGATIONS = word_set("not n't nt never")
NEGATIVE_ADVERBS = {"no longer": "not", "hardly ever": "rarely", "almost never": "rarely"}
# After one of these, "any" is "some".
LICENSERS = NEGATIONS | word_set(
    "no none nobody nothing neither few hardly only without if unless most less fewer"
)
# They come with an elided predicate, and add nothing to its truth.
ECHOES = word_set("too so also either neither")
OCCASIONS = word_set("sometimes occasionally ever")
NECESSITY = word_set("must should ought")
FREQUENCIES = _quantifiers("frequencies")
OPERATORS = OCCASIONS | frozenset(FREQUENCIES)
SOON = word_set("shortly soon just long immediately right directly")
EXTENTS = word_set("mainly mostly largely primarily chiefly principally predominantly partly partially")
CONTESTS = word_set(TABLES["contests"])
RARITY = word_set("rarely seldom")

JOINS = word_set(
    "and & + plus but yet so as-well-as and-/-or and/or or nor / either both neither et not-to-mention"
)
CORRELATIVES = word_set("both either neither")
CONDITIONS = word_set("if iff whenever unless")
CONCESSIONS = word_set("although though whereas")
# One eventuality is shared by all the members of a coordinated argument.
GROUP_PREDICATES = word_set("between among surround encircle meet gather collide")
# "In the mountains" is not in every one of them.
LOCATIVES = word_set("in inside into within at on near under along through across")
CONNECTIVES = word_set(TABLES["connectives"])
CONNECTIVE_PHRASES = word_set(TABLES["connective_phrases"])
STRESSES = word_set(TABLES["stresses"])
CONDITIONAL_PHRASES, PREPOSITIONS = (
    [" ".join(phrase.split()) for phrase in TABLES[table].split(",")]
    for table in ("conditions", "prepositions")
)
# Comparatives that, with no standard, only say which: "the lower house".
POSITIONS = word_set("later earlier lower upper higher inner outer further lesser greater elder")
RELATIONAL_ADJECTIVES = word_set("equal different")
MEASURE_VERBS = word_set("weigh cost")
