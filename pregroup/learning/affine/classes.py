"""A letter for each class of word, so that a regular expression can find phrases.

N noun    M name    O pronoun   D determiner, number   A adjective   R adverb   I preposition
V verb    P past participle     G present participle   B be          H have     U other auxiliary
S 's      W who, which, that    T to                   . anything else
"""

from __future__ import annotations

import numpy as np

from pregroup.syntax.tree import Token

CLASSES = "NMODARIVPGBHUSWT."
VERBS = "VPG"

_BY_TAG = {"NOUN": "N", "PROPN": "M", "DET": "D", "NUM": "D", "ADJ": "A", "ADV": "R", "ADP": "I"}


def among(letters: str) -> np.ndarray:
    """Marks these classes, so that indexing it by an array of classes marks their tokens."""
    return np.array([letter in letters for letter in CLASSES])


def class_of(token: Token) -> str:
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
