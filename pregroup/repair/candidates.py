"""The cost of every reading of the words of one sentence, from the table, their capitals and the tagger."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping, Sequence

from pregroup.grammar.types import Type
from pregroup.repair import weights
from pregroup.repair.agreement import form_of
from pregroup.repair.categories import categories
from pregroup.repair.chart import Candidate
from pregroup.repair.readings import Reading, entry, guessed_entry


def capitals(words: Sequence[str]) -> list[str]:
    """What each word's first letter says: "lower", "initial" or "capital", or "title" in a headline."""
    cased = [word[0].isupper() for word in words if word[0].isalpha() and len(word) > 3]
    if len(cased) > 3 and all(cased):
        return ["title"] * len(words)
    return [
        "lower" if not word[0].isupper() else "capital" if position and word != "I" else "initial"
        for position, word in enumerate(words)
    ]


@functools.lru_cache(maxsize=50_000)
def table_costs(word: str, case: str) -> dict[Reading, float]:
    """The table's costs for a word in lower case, as it is written, less that of its likeliest reading."""
    if not word.replace("'", "").replace("-", "").isalpha():
        return {}
    name, other = {
        "lower": (weights.LOWER_CASE_NAME, 0.0),
        "title": (weights.LOWER_CASE_NAME, 0.0),
        "initial": (weights.INITIAL_NAME, 0.0),
        "capital": (0.0, weights.CAPITAL_WORD),
    }[case]
    costs = {
        reading: cost + (name if reading.tag == "NNP" else other)
        for reading, cost in entry(word).costs.items()
    }
    if case == "capital":
        costs.setdefault(Reading("NNP", "head"), weights.CAPITAL_WORD + weights.ODD)
    least = min(costs.values(), default=0.0)
    return {reading: cost - least for reading, cost in costs.items()}


def word_costs(
    word: str, case: str, parsed: Reading, doubts: Mapping[str, float], forced: bool
) -> dict[Reading, float]:
    """The costs of a word's readings. `doubts` are the tagger's, by tag.

    When the user has `forced` an outcome, a word may also be whatever its ending allows.
    """
    costs = dict(table_costs(word, case))
    costs.setdefault(parsed, weights.UNSEEN if costs else 0.0)
    if forced and word.isalpha():
        for reading, cost in guessed_entry(word).costs.items():
            costs.setdefault(reading, weights.UNSEEN + cost)
    most = weights.TAGGER_DOUBT
    costs = {
        reading: cost + weights.TAGGER * min(doubts.get(reading.tag, most), most)
        for reading, cost in costs.items()
    }
    least = min(costs.values())
    return {reading: cost - least for reading, cost in costs.items()}


def candidates(word: str, costs: dict[Reading, float], gaps: bool, type: Type | None) -> Iterator[Candidate]:
    """A word's candidate types: all, or those that are the `type` that the user fixed."""
    lemmas = entry(word).lemmas
    for reading, cost in costs.items():
        for category in categories(reading):
            if (gaps or not category.gap) and type in (None, category.type):
                form = form_of(reading, word, lemmas.get(reading.tag, word), category.passive)
                yield Candidate(cost, reading, category.state, form)
