"""One vector for a quantity or a date, however it is printed: "$2,500,000" is "2.5 million dollars"."""

import re
from functools import lru_cache

import numpy as np

from contraction.planning.arrays import owners
from lexicon import Lexicon
from pregroup.analysis.numerals import CARDINALS, numeral_at, spelled, spelled_ordinal
from pregroup.analysis.times import MONTHS
from pregroup.grammar.reduction.block import Diagrams, Key
from pregroup.semantics.rewiring import reworded

_SIGNS = {
    "%": "percent",
    "°": "degree",
    "$": "dollar",
    "us$": "dollar",
    "£": "pound",
    "€": "euro",
    "¥": "yen",
}
_ORDINALS = {f"{word[:-1]}ieth": spelled_ordinal(value) for word, value in CARDINALS.items() if value > 20}
_MONTHS = {short + stop: month for month in MONTHS for short in (month, month[:3]) for stop in ("", ".")}
_MONTHS |= {"sept": "september", "sept.": "september"}
_DAYS = {spelled_ordinal(day): str(day) for day in range(1, 32)}
# A short decimal keeps its last zero, since version 3.10 is not 3.1.
_RESPELLED = re.compile(
    r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?|[1-9][0-9]{3,}(\.[0-9]+)?|[0-9]+\.00?|\.[0-9]+"
)


def with_usual_quantities(diagrams: Diagrams, lexicon: Lexicon) -> Diagrams:
    """The analysis has already spelled each numeral of several tokens in this way."""
    words = [
        _usual(key, lexicon) if key[1] == "NUM" or key[0] in _SIGNS or key[0] in _ORDINALS else key
        for key in diagrams.words
    ]
    uses = diagrams.uses
    if dated := _dated(diagrams, words):
        uses = uses.copy()
        uses[[*dated]] = np.arange(len(dated)) + len(words)
        words += dated.values()
    return diagrams if words == diagrams.words else reworded(diagrams, words, uses)


def _usual(key: Key, lexicon: Lexicon) -> Key:
    lemma, tag, entry = key
    if lemma in _SIGNS:  # Another language's lexicon may know the sign, and not the English word.
        return key if lexicon.row(_SIGNS[lemma]) is None else (_SIGNS[lemma], "NOUN", entry)
    return _ORDINALS.get(lemma) or "-".join(map(_number, lemma.split("–"))), tag, entry


@lru_cache(10_000)
def _number(lemma: str) -> str:
    found = _RESPELLED.fullmatch(lemma) and numeral_at([lemma], 0)
    return spelled(found.value) if found else lemma


def _dated(diagrams: Diagrams, words: list[Key]) -> dict[int, Key]:
    """By their places, the usual words for the month and the day of "Mar. 21st" or "21st of March"."""
    is_month = [lemma in _MONTHS and tag == "PROPN" for lemma, tag, _ in words]
    if not any(is_month):
        return {}
    uses, rows, dated = diagrams.uses, owners(diagrams.first_word), dict[int, Key]()
    for at in np.array(is_month)[uses].nonzero()[0].tolist():
        month, _, own = words[uses.item(at)]
        for near in at + 1, at - 1 - (words[uses.item(at - 1)][0] == "of"):
            if not (0 <= near < len(uses) and rows[near] == rows[at]):
                continue
            lemma, _, entry = words[uses.item(near)]
            if lemma in _DAYS:
                dated[near] = _DAYS[lemma], "NUM", entry
            # In "gave Jan 5 goats", the number counts what follows it.
            counts = near > at and month == "jan" and any(wire.z < 0 for wire in entry.type)
            if lemma[:1].isdigit() and month != _MONTHS[month] and not counts:
                dated[at] = _MONTHS[month], "PROPN", own
    return dated
