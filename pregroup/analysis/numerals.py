"""The values of English numerals, which both logical forms and vectors read."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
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
MAGNITUDES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
ORDINALS = {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
DENOMINATORS = {"half": 2, "quarter": 4} | {word: n for word, n in ORDINALS.items() if n > 2}
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}
_DIGITS = re.compile(
    r"[0-9]{1,3}(,[0-9]{3}){1,20}(\.[0-9]{1,60})?|[0-9]{0,60}\.?[0-9]{1,60}|[0-9]{1,9}/[1-9][0-9]{0,9}"
)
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
    total, group, at, last = Fraction(0), Fraction(0), 0, ""
    if _DIGITS.fullmatch(ahead[0]):
        group, at, last = Fraction(ahead[0].replace(",", "")), 1, ahead[0]
    elif ahead[0] in MAGNITUDES or (ahead[0] == "a" and ahead[1] in MAGNITUDES):
        group, at, last = Fraction(1), int(ahead[0] == "a"), "a"
    # Magnitudes must fall. "Two thousand and three thousand" goes back to the last that was in order.
    ceiling, ordered = math.inf, None
    while True:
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
                scaled = low.value * MAGNITUDES.get(words[high.stop - 1], 1)
                return scaled if scaled < high.value and words[
                    link - 1
                ] not in MAGNITUDES else low.value, high
    return None


def spelled(value: Fraction) -> str:
    """The one spelling of a value, as a newspaper would print it: 25, 2500, 25,000 or 2.5 million."""
    for name in ("billion", "million"):
        if value >= MAGNITUDES[name] and value * 1000 % MAGNITUDES[name] == 0:
            return f"{spelled(value / MAGNITUDES[name])} {name}"
    number = value.numerator if value.denominator == 1 else float(value)
    return f"{number:,}" if value >= 10_000 else str(number)


def spelled_ordinal(place: int) -> str:
    return f"{place}{'th' if 10 < place % 100 < 14 else _ENDINGS.get(place % 10, 'th')}"
