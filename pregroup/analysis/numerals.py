"""The values of English numerals, which both logical forms and vectors read."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, takewhile
from operator import mul
from typing import NamedTuple

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
CARDINALS = {word: n for n, word in enumerate(_SMALL.split())}
CARDINALS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_NAMED = {"trillion": 10**12, "billion": 10**9, "million": 10**6}
MAGNITUDES = {"dozen": 12, "hundred": 100, "thousand": 1000} | _NAMED
SHORT = {"k": "thousand", "m": "million", "mn": "million", "b": "billion", "bn": "billion", "tn": "trillion"}
ORDINALS = {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
DENOMINATORS = {"half": 2, "quarter": 4} | {word: n for word, n in ORDINALS.items() if n > 2}
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}
_DIGITS = re.compile(
    r"[0-9]{1,3}(,[0-9]{3}){1,20}(\.[0-9]{1,60})?|[0-9]{0,60}\.?[0-9]{1,60}|[0-9]{1,9}/[1-9][0-9]{0,9}"
)
_PART = re.compile(r"(?:- )?(?:(1/[2-9]|[23]/[3-9]|[57]/8)|and (?:- )?a (?:- )?half)(?= )")
#: No numeral or range has more tokens than this.
LONGEST = 40
RANGE_LINKS = ("to", "-", "–")


class Numeral(NamedTuple):
    """A value, and the place after its last word."""

    value: Fraction
    stop: int


def numeral_at(words: Sequence[str], start: int) -> Numeral | None:
    """The cardinal that starts among some lower-case tokens.

    >>> numeral_at("sold two hundred and twenty - one goats".split(), 1)
    Numeral(value=Fraction(221, 1), stop=7)
    """
    ahead = [*words[start : start + LONGEST], "", ""]
    (group, at), total, last = _opening(ahead), Fraction(0), ""
    # Magnitudes must fall. "Two thousand and three thousand" goes back to the last that was in order.
    ceiling, ordered = math.inf, None
    while True:
        # "Two and a half", or "2 1/2". A year is no part of a fraction that follows it.
        part = at and last not in MAGNITUDES and _PART.match(" ".join(ahead[at : at + 7]))
        if part and group < 1000 and group.denominator == 1:
            group, at, last = group + Fraction(part[1] or "1/2"), at + len(part[0].split()), ""
        joint = ahead[at] if at and (ahead[at] == "-" or (ahead[at] == "and" and last in MAGNITUDES)) else ""
        word = ahead[at + bool(joint)]
        small, large = CARDINALS.get(word), joint != "and" and MAGNITUDES.get(word)
        if small is not None and (
            not at or last in MAGNITUDES or 0 < small < 10 < 20 <= CARDINALS.get(last, 0)
        ):
            group += small
        elif not large or (last in MAGNITUDES and large <= MAGNITUDES[last] and large != MAGNITUDES["dozen"]):
            return Numeral(total + group, start + at) if at else None
        elif ordered and last not in MAGNITUDES and (group >= 100 if large <= 100 else large >= ceiling):
            return ordered
        elif large <= 100:
            group *= large
        else:
            total, group, ceiling = total + group * large if group else total * large, Fraction(0), large
        at, last = at + bool(joint) + 1, word
        ordered = Numeral(total + group, start + at) if large else ordered


def _opening(words: list[str]) -> Numeral:
    """What stands before a magnitude, unless it is plain words: "4.5", "a" or "half a"."""
    if _DIGITS.fullmatch(words[0]):
        return Numeral(Fraction(words[0].replace(",", "")), 1)
    for opening in [], ["a"], ["half"], ["half", "a"]:
        if words[: len(opening)] == opening and words[len(opening)] in MAGNITUDES:
            return Numeral(Fraction(1, 1 + ("half" in opening)), len(opening))
    return Numeral(Fraction(0), 0)


def range_at(words: Sequence[str], start: int) -> tuple[Fraction, Numeral] | None:
    """The ends of "6 to 9", "6–9" or "between 6 and 9". "5 to 7 million" starts at five million."""
    between = words[start : start + 1] == ["between"]
    first = start + between
    if not (longest := numeral_at(words, first)):
        return None
    # The "and" of "between one hundred and two thousand" might also be inside a numeral.
    for link in range(first + 1 if between else longest.stop, min(longest.stop + 1, len(words))):
        if words[link] in (("and",) if between else RANGE_LINKS):
            low, high = numeral_at(words[:link], first), numeral_at(words, link + 1)
            if low and high and low.stop == link and low.value < high.value:
                shared = takewhile(MAGNITUDES.__contains__, reversed(words[link : high.stop]))
                lows = accumulate([low.value, *map(MAGNITUDES.__getitem__, shared)], mul)
                return max(each for each in lows if each < high.value), high
    return None


def spelled(value: Fraction) -> str:
    """The one spelling of a value, as a newspaper would print it: 25, 2500, 25,000 or 2.5 million."""
    for name, size in _NAMED.items():
        if value >= size and value * 1000 % size == 0:
            return f"{spelled(value / size)} {name}"
    number = Decimal(value.numerator) if value.denominator == 1 else Decimal(repr(float(value)))
    return f"{number:,f}" if value >= 10_000 else f"{number:f}"


def spelled_ordinal(place: int) -> str:
    return f"{place}{'th' if 10 < place % 100 < 14 else _ENDINGS.get(place % 10, 'th')}"
