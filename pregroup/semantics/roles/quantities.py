"""One vector for a quantity or a date, however it is printed: "$2,500,000" is "2.5 million dollars"."""

import re
from fractions import Fraction

import numpy as np

from contraction.planning.arrays import owners
from pregroup.analysis.numerals import spelled
from pregroup.analysis.times import MONTHS
from pregroup.grammar.reduction.block import Diagrams, Key
from pregroup.semantics.rewiring import reworded

_SIGNS = {"%": "percent", "$": "dollar", "£": "pound", "€": "euro", "¥": "yen", "°": "degree"}
_SHORT = {sign: (word, "NOUN") for sign, word in _SIGNS.items()} | {"sept.": ("september", "PROPN")}
_SHORT |= {f"{month[:3]}.": (month, "PROPN") for month in MONTHS}
_LARGE = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3}){1,5}|[1-9][0-9]{4,17}")
_DAYS = {f"{day}{ending}": str(day) for day in range(1, 32) for ending in ("st", "nd", "rd", "th")}


def with_usual_quantities(diagrams: Diagrams) -> Diagrams:
    """The analysis has already spelled each numeral of several tokens in this way."""
    words = [_usual(key) if key[1] == "NUM" or key[0] in _SHORT else key for key in diagrams.words]
    uses = diagrams.uses
    if days := _days(diagrams, words):
        uses = uses.copy()
        for word in days:
            lemma, _, entry = words[uses.item(word)]
            uses[word] = len(words)
            words.append((_DAYS[lemma], "NUM", entry))
    return diagrams if words == diagrams.words else reworded(diagrams, words, uses)


def _usual(key: Key) -> Key:
    lemma, tag, entry = key
    if lemma in _SHORT:
        lemma, tag = _SHORT[lemma]
    elif _LARGE.fullmatch(lemma):
        lemma = spelled(Fraction(lemma.replace(",", "")))
    return lemma, tag, entry


def _days(diagrams: Diagrams, words: list[Key]) -> list[int]:
    """The ordinals in "March 21st", "21st March" and "21st of March"."""
    is_ordinal = [lemma in _DAYS for lemma, _, _ in words]
    if not any(is_ordinal):
        return []
    uses, rows = diagrams.uses, owners(diagrams.first_word)

    def beside(word: int, step: int) -> tuple[str, str]:
        is_there = 0 <= word + step < len(uses) and rows[word + step] == rows[word]
        return words[uses.item(word + step)][:2] if is_there else ("", "")

    def is_day(word: int) -> bool:
        near = beside(word, -1), beside(word, 1 + (beside(word, 1)[0] == "of"))
        return any(lemma in MONTHS and tag == "PROPN" for lemma, tag in near)

    return [*filter(is_day, np.array(is_ordinal)[uses].nonzero()[0].tolist())]
