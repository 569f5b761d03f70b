"""Words' vectors and codes in a roles lexicon, and the back-off for a word that it lacks."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from contraction.network import Array
from lexicon import Lexicon
from pregroup.semantics.additive import VERBAL, joined, unknown_entries
from pregroup.semantics.roles import spelling

NONE = -1

# A name that is spelled almost as a known word is seldom that word.
_TRUST_IN_A_NAME = 0.5


class Entries(NamedTuple):
    """`rows` are among the words, and `verbs` among the verbs, or NONE. A compound has its last part's."""

    vectors: Array
    codes: Array
    rows: Array
    verbs: Array


class Dictionary:
    """The arrays may be whole numbers, which `scales/vectors` and `scales/codes` bring to their size."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._arrays = lexicon, lexicon.arrays
        # The last place is that of NONE.
        self._verbs = np.full(len(lexicon.words) + 1, NONE)
        self._verbs[self._arrays["verbs/rows"]] = np.arange(len(self._arrays["verbs/rows"]))

    def knows(self, lemma: str) -> bool:
        """Whether the lexicon has the word, or each part of a compound such as "well-known"."""
        return self._has(lemma) or (not lemma.isalnum() and all(map(self._has, joined(lemma))))

    def entries(self, words: Sequence[tuple[str, str]]) -> Entries:
        """The entries of some lemmas, each with its tag."""
        row_of, arrays = self._lexicon.row, self._arrays
        rows = np.array([NONE if (row := row_of(lemma)) is None else row for lemma, _ in words], int)
        verbs = np.where([tag in VERBAL for _, tag in words], self._verbs[rows], NONE)
        vectors = arrays["vectors"][rows] * arrays["scales/vectors"]
        vectors[verbs != NONE] = self.verb_vectors(verbs[verbs != NONE])
        entries = Entries(vectors, self.codes(rows), rows, verbs)
        if lacking := np.flatnonzero(rows == NONE).tolist():
            for whole, part in zip(entries, self._backed_off([words[k] for k in lacking]), strict=True):
                whole[lacking] = part
        return entries

    def sources(self, lemma: str) -> Sequence[str]:
        """The words that stand in for an unknown one: its parts, or its correction, or none."""
        if (parts := joined(lemma)) != [lemma]:
            return parts
        meant = spelling.corrected(lemma, self._arrays["slips"], self._spellings)
        return (meant,) if meant else spelling.parts(lemma, self._has)

    def verb_vectors(self, verbs: Array) -> Array:
        return self._arrays["verbs/vectors"][verbs] * self._arrays["scales/vectors"]

    def codes(self, rows: Array) -> Array:
        return self._arrays["codes"][rows] * self._arrays["scales/codes"]

    def _backed_off(self, words: Sequence[tuple[str, str]]) -> Entries:
        entries = Entries(*unknown_entries(self._arrays, words), *np.full((2, len(words)), NONE))
        found = {place: sources for place, (lemma, _) in enumerate(words) if (sources := self.sources(lemma))}
        if not found:
            return entries
        parts, trust = [], []
        for place, (*others, last) in found.items():
            lemma, tag = words[place]
            parts += [*((other, "NOUN" if tag in VERBAL else tag) for other in others), (last, tag)]
            trust.append([_TRUST_IN_A_NAME if tag == "PROPN" and lemma.isalpha() else 1.0])
        of_parts, places = self.entries(parts), list(found)
        ends = np.cumsum([len(sources) for sources in found.values()])
        sums = np.add.reduceat(of_parts.vectors, [0, *ends[:-1]])
        entries.vectors[places] = trust * sums + np.sqrt(1 - np.square(trust)) * entries.vectors[places]
        for whole, part in zip(entries[1:], of_parts[1:], strict=True):
            whole[places] = part[ends - 1]
        return entries

    def _has(self, word: str) -> bool:
        return self._lexicon.row(word) is not None

    @cached_property
    def _spellings(self) -> list[str]:
        return [*self._lexicon.tables["words"], *self._lexicon.tables["forms"]]
