"""Lemmas, by the longest known ending of a word in its class."""

from __future__ import annotations

import functools
from typing import NamedTuple

# Marks the start of a word, so that an ending which includes it is about that word alone.
START = "^"
_REMEMBERED = 100_000
_LONGEST_ENDING = 1_000


class Endings(NamedTuple):
    """`edits[class][ending]` is how many letters to cut and what to add.

    A class is a tag such as "VERB" or, with features and for single words, a whole label. Words whose label
    is `uninflected` are their own lemmas, and those whose tag is `cased` keep their capitals.
    """

    edits: dict[str, dict[str, tuple[int, str]]]
    uninflected: list[str]
    cased: list[str]


class Lemmatiser:
    def __init__(self, endings: Endings) -> None:
        self._endings = endings
        self.lemma = functools.lru_cache(_REMEMBERED)(self._lemma)

    def _lemma(self, word: str, label: str) -> str:
        edits, uninflected, cased = self._endings
        tag = label.partition(" ")[0]
        stem = word if tag in cased else word.lower()
        marked = (START + word.lower())[-_LONGEST_ENDING:]
        edit = edits.get(label, {}).get(marked)
        if edit is None and label not in uninflected:
            known = edits.get(tag, {})
            edit = next((known[marked[cut:]] for cut in range(len(marked)) if marked[cut:] in known), None)
        cut, added = edit or (0, "")
        return stem[: max(len(stem) - cut, 0)] + added or stem
