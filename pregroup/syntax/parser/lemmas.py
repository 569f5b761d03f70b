"""Lemmas, by the longest known ending of a word in its class."""

from __future__ import annotations

import functools
from typing import NamedTuple, TypeAlias

# Marks the start of a word, so that an ending which includes it is about that word alone.
START = "^"
_REMEMBERED = 100_000
_LONGEST_ENDING = 1_000

Edits: TypeAlias = dict[str, tuple[int, str]]


class Endings(NamedTuple):
    """`edits[class][ending]` is how many letters to cut and what to add.

    A class is a tag such as "VERB" or, with features and for single words, a whole label. Words whose label
    is `uninflected` are their own lemmas, and those whose tag is `cased` keep their capitals.
    """

    edits: dict[str, Edits]
    uninflected: list[str]
    cased: list[str]


class Lemmatiser:
    def __init__(self, endings: Endings) -> None:
        self._endings = endings
        self._class = functools.cache(self._class_of)
        self.lemma = functools.lru_cache(_REMEMBERED)(self._lemma)

    def _class_of(self, label: str) -> tuple[Edits, Edits, bool]:
        """The edits of a label's single words and of its endings, and whether it keeps capitals."""
        edits, uninflected, cased = self._endings
        tag = label.partition(" ")[0]
        return edits.get(label, {}), {} if label in uninflected else edits.get(tag, {}), tag in cased

    def _lemma(self, word: str, label: str) -> str:
        singles, endings, is_cased = self._class(label)
        lowered = word.lower()
        ending, stem = (START + lowered)[-_LONGEST_ENDING:], word if is_cased else lowered
        edit = singles.get(ending)
        while endings and ending and not edit:
            edit, ending = endings.get(ending), ending[1:]
        return (edit and stem[: max(len(stem) - edit[0], 0)] + edit[1]) or stem
