"""The cost of every reading of the words of one sentence, from the table, their capitals and the tagger."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Mapping, Sequence

from pregroup.grammar.reduction.types import Type
from pregroup.repair import weights
from pregroup.repair.agreement import Form, form_of
from pregroup.repair.categories import Category, categories
from pregroup.repair.chart import Candidate
from pregroup.repair.readings import Reading, entry, guessed_entry, is_known
from pregroup.syntax.spacy.english.words import GIVEN_NAMES

# The ends of "Im" and "youre", which only the tagger's context explains.
_CLITICS = frozenset({"s", "m", "re", "ve", "nt", "ll", "d"})


def capitals(words: Sequence[str]) -> list[str]:
    """What each word's first letter says: "lower", "initial" or "capital", or "title" in a headline."""
    cased = [word[0].isupper() for word in words if word[0].isalpha() and len(word) > 3]
    if all(cased) and (len(cased) > 3 or "".join(words).isupper()):
        return [
            "capital" if not is_known(word.lower()) else "lower" if before.lower() == "to" else "title"
            for before, word in itertools.pairwise(["", *words])
        ]
    return [
        "lower" if not word[0].isupper() else "capital" if position and word != "I" else "initial"
        for position, word in enumerate(words)
    ]


@functools.lru_cache(maxsize=50_000)
def table_costs(word: str, case: str) -> dict[Reading, float]:
    """The table's costs for a word in lower case, as it is written, less that of its likeliest reading."""
    if not word.replace("'", "").replace("-", "").isalpha() or not (word[0].isalpha() or is_known(word)):
        return {}
    if case == "initial" and word in GIVEN_NAMES:
        case = "given"
    name, verb, other = {
        "lower": (weights.LOWER_CASE_NAME, 0.0, 0.0),
        "title": (weights.LOWER_CASE_NAME, weights.TITLE_VERB, 0.0),
        "initial": (weights.INITIAL_NAME, 0.0 if is_known(word) else weights.CAPITAL_VERB, 0.0),
        "given": (0.0, weights.INITIAL_NAME, weights.INITIAL_NAME),
        "capital": (0.0, weights.CAPITAL_WORD + weights.CAPITAL_VERB, weights.CAPITAL_WORD),
    }[case]
    costs = {
        reading: cost + (name if reading.tag == "NNP" else verb if reading.is_verb else other)
        for reading, cost in entry(word).costs.items()
    }
    for (tag, use), cost in list(costs.items()):
        if use == "transitive":
            costs.setdefault(Reading(tag, "ditransitive"), cost + weights.SECOND_OBJECT)
    if case == "title":
        costs |= {reading: cost for reading, cost in entry(word).costs.items() if reading.tag == "VBZ"}
    if case == "capital":
        costs.setdefault(Reading("NNP", "head"), weights.CAPITAL_WORD + weights.ODD)
    least = min(costs.values(), default=0.0)
    return {reading: cost - least for reading, cost in costs.items()}


def word_costs(
    word: str, case: str, parsed: Reading, doubts: Mapping[str, float], forced: bool
) -> dict[Reading, float]:
    """The costs of a word's readings. `doubts` are the tagger's, by tag, or empty if unknown.

    When the user has `forced` an outcome, a word may also be whatever its ending allows.
    """
    if (parsed.tag == "POS" or word in _CLITICS) and not forced:
        return {parsed: 0.0}
    costs = dict(table_costs(word, case))
    costs.setdefault(parsed, weights.UNSEEN if costs else 0.0)
    if forced and word.isalpha():
        for reading, cost in guessed_entry(word).costs.items():
            costs.setdefault(reading, weights.UNSEEN + cost)
    most = weights.TAGGER_DOUBT if doubts else weights.ASSUMED_DOUBT
    doubts = doubts or {parsed.tag: 0.0}
    costs = {
        reading: cost + weights.TAGGER * min(doubts.get(reading.tag, most), most)
        for reading, cost in costs.items()
    }
    least = min(costs.values())
    return {reading: cost - least for reading, cost in costs.items()}


def candidates(word: str, costs: dict[Reading, float], gaps: bool, type: Type | None) -> list[Candidate]:
    """A word's candidate types: all, or those that are the `type` that the user fixed."""
    return [
        Candidate(cost + category.cost, reading, category.state, form)
        for reading, cost in costs.items()
        for category, form in _starts(word, reading, gaps, type)
    ]


@functools.lru_cache(maxsize=50_000)
def _starts(word: str, reading: Reading, gaps: bool, type: Type | None) -> list[tuple[Category, Form]]:
    lemma = entry(word).lemmas.get(reading.tag, word)
    return [
        (category, form_of(reading, word, lemma, category.kind == "passive"))
        for category in categories(reading)
        if (gaps or not category.gap) and type in (None, category.type) and category.suits(word)
    ]
