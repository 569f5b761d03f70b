"""Word classes for a whole corpus, from a parsed sample of it, at a hundredth of the parser's cost.

A word's class is the likeliest given its spelling and its two neighbours. The classes are letters:

    N noun    M name    O pronoun   D determiner, number   A adjective   R adverb   I preposition
    V verb    P past participle     G present participle   B be          H have     U other auxiliary
    S 's      W who, which, that    T to                   . anything else
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from lexicon.keys import fold, key_of
from pregroup.learning.cache import Arrays, narrow, pack_strings
from pregroup.syntax.tree import Token, Tree

CLASSES = "NMODARIVPGBHUSWT."
VERBS = "VPG"

_BY_TAG = {"NOUN": "N", "PROPN": "M", "DET": "D", "NUM": "D", "ADJ": "A", "ADV": "R", "ADP": "I"}
_FORM = re.compile(r"\w+?(?=n't)|n't|\w+|'s\b|\S|\n")
_SENTENCE_BREAK = "\n"
# How many occurrences' worth of weight the back-offs have.
_ENDING_WEIGHT = 0.5
_NEIGHBOUR_WEIGHT = 20


def split_forms(sentences: Sequence[str]) -> Arrays:
    """The distinct `forms`, with case and punctuation, and the `tokens`. A line break ends a sentence."""
    forms: defaultdict[str, int] = defaultdict(count().__next__)
    found = _FORM.findall(_SENTENCE_BREAK.join(["", *sentences, ""]))
    tokens = np.fromiter(map(forms.__getitem__, found), np.int64, len(found))
    return {"forms": pack_strings(forms), "tokens": narrow(tokens)}


def among(letters: str) -> np.ndarray:
    """Marks these classes, so that indexing it by an array of classes marks their tokens."""
    return np.array([letter in letters for letter in CLASSES])


class Tagger:
    """Counts from trees: each form's classes and lemmas, and the classes on either side of it."""

    def __init__(self, trees: Iterable[Tree], language: str) -> None:
        self._language = language
        self._rows: dict[str, int] = {_SENTENCE_BREAK: 0}
        rows, classes = [0], [CLASSES.index(".")]
        lemmas: Counter[tuple[str, bool, str]] = Counter()
        for tree in trees:
            for token in tree.tokens:
                letter = _class_of(token)
                rows.append(self._rows.setdefault(token.text, len(self._rows)))
                classes.append(CLASSES.index(letter))
                lemmas[fold(token.text), letter in VERBS, fold(token.lemma)] += 1
            rows.append(0)
            classes.append(classes[0])
        self._lemmas = {(form, verb): lemma for (form, verb, lemma), _ in reversed(lemmas.most_common())}
        # The last row of each table stays empty, for the forms that the sample lacks.
        self._own, self._before, self._after = np.zeros((3, len(self._rows) + 1, len(CLASSES)), np.float32)
        np.add.at(self._own, (rows, classes), 1)
        np.add.at(self._before, (rows[1:], classes[:-1]), 1)
        np.add.at(self._after, (rows[:-1], classes[1:]), 1)
        self._pairs = np.ones((len(CLASSES), len(CLASSES)), np.float32)
        np.add.at(self._pairs, (classes[:-1], classes[1:]), 1)
        self._endings: defaultdict[str, np.ndarray] = defaultdict(lambda: among("N").astype(np.float32))
        for form, shares in zip(self._rows, _shares(self._own[:-1]), strict=True):
            self._endings[_ending(form)] += shares

    def classes(self, forms: Sequence[str], tokens: np.ndarray) -> np.ndarray:
        """Each token's place in CLASSES."""
        rows = [self._rows.get(form, -1) for form in forms]
        endings = _shares(np.array([self._endings[_ending(form)] for form in forms]))
        own = _shares(self._own[rows] + _ENDING_WEIGHT * endings)
        prior = _shares(self._pairs.sum(axis=0))
        after = _shares(self._after[rows] + _NEIGHBOUR_WEIGHT * own @ _shares(self._pairs)) / prior
        before = _shares(self._before[rows] + _NEIGHBOUR_WEIGHT * own @ _shares(self._pairs.T)) / prior
        odds = own[tokens]
        odds[1:] *= after[tokens[:-1]]
        odds[:-1] *= before[tokens[1:]]
        return odds.argmax(axis=1).astype(np.uint8)

    def lemma(self, form: str, verb: bool) -> str:
        """The parser's lemma if the sample has it. Otherwise only verbs and plurals lose their endings."""
        folded = fold(form)
        inflected = verb or (form.islower() and form.endswith("s"))
        return self._lemmas.get((folded, verb)) or (key_of(folded, self._language) if inflected else folded)


def _class_of(token: Token) -> str:
    match token.tag:
        case "VERB" if token.feature("VerbForm") in ("Part", "Ger"):
            return "P" if token.feature("Tense") == "Past" else "G"
        case "VERB":
            return "V"
        case "AUX":
            return {"be": "B", "have": "H"}.get(token.lemma, "U")
        case "PRON" if token.feature("Poss"):
            return "D"
        case "PRON":
            return "W" if token.lemma in ("who", "which", "that") else "O"
        case "PART":
            return {"to": "T", "not": "R"}.get(token.lemma, "S")
    return _BY_TAG.get(token.tag, ".")


def _ending(form: str) -> str:
    return "name" if form[0].isupper() else "number" if form[0].isdigit() else form[-3:]


def _shares(counts: np.ndarray) -> np.ndarray:
    return counts / counts.sum(axis=-1, keepdims=True)
