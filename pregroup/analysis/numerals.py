"""The values of English numerals, which both logical forms and vectors read."""

import re
from collections.abc import Sequence
from fractions import Fraction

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
_DIGITS = re.compile(
    r"[0-9]{1,3}(,[0-9]{3}){1,20}(\.[0-9]{1,60})?|[0-9]{0,60}\.?[0-9]{1,60}|[0-9]{1,9}/[1-9][0-9]{0,9}"
)


def numeral_at(words: Sequence[str], start: int) -> tuple[Fraction, int] | None:
    """The value of the cardinal that starts among some lower-case words, and the place after it.

    >>> numeral_at("sold two hundred and twenty one goats".split(), 1)
    (Fraction(221, 1), 6)
    """

    def peek(offset: int = 0) -> str:
        return words[at + offset] if 0 <= at + offset < len(words) else ""

    total, group, at = Fraction(0), Fraction(0), start
    if _DIGITS.fullmatch(peek()):
        group, at = Fraction(peek().replace(",", "")), at + 1
    elif peek() == "a" and peek(1) in MAGNITUDES:
        at += 1
    while True:
        if peek() == "and" and at > start and peek(-1) in MAGNITUDES:
            at += peek(1) in CARDINALS
        small, large = CARDINALS.get(peek()), MAGNITUDES.get(peek())
        room = peek(-1) in MAGNITUDES or peek(-1) == "and" or at == start
        if small is not None and (room or (small < 10 and CARDINALS.get(peek(-1), 0) >= 20)):
            group += small
        elif large and group < 10**60:
            group = (group or Fraction(1)) * large
            total, group = (total, group) if large <= 100 else (total + group, Fraction(0))
        else:
            return (total + group, at) if at > start else None
        at += 1
