"""Words' vectors and codes in a roles lexicon, and the back-off for a word that it lacks."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from contraction.network import Array
from contraction.planning.arrays import bounds_of, ints
from lexicon import Lexicon
from lexicon.core import unit
from pregroup.semantics.additive import (
    COMMON_SHAPES,
    VERBAL,
    hashed,
    joined,
    unknown_entries,
)
from pregroup.semantics.roles import spelling

NONE = -1
WORD_SHAPES = COMMON_SHAPES | {
    "scales/codes": ("code",),
    "slips": ("slips",),
    "verbs/senses": ("verbs", "senses"),
    "verbs/pulls": ("verbs", "senses"),
}
_LONGEST_INITIALS = 6
# The length of the rarest words' identities, beside about 1 for a vector, and the rank at which they begin.
_IDENTITY, _STOP_WORDS = 2.0, 3


class Entries(NamedTuple):
    """`rows` are among the words, and `verbs` among the verbs, or NONE. A compound has its last part's."""

    vectors: Array
    codes: Array
    rows: Array
    verbs: Array


class Dictionary:
    """The arrays may be whole numbers, which `scale` and `scales/codes` bring to their size."""

    def __init__(self, lexicon: Lexicon, scale: Array) -> None:
        self._lexicon, self._arrays, self._scale = lexicon, lexicon.arrays, scale
        # The last place is that of NONE.
        self._verbs = np.full(len(lexicon.words) + 1, NONE)
        self._verbs[self._arrays["verbs/rows"]] = np.arange(len(self._arrays["verbs/rows"]))

    def knows(self, lemma: str) -> bool:
        """Whether the lexicon has the word, or each part of a compound such as "well-known"."""
        return self._has(lemma) or (not lemma.isalnum() and all(map(self._has, joined(lemma))))

    def entries(self, words: Sequence[tuple[str, str]]) -> Entries:
        """The entries of some lemmas, each with its tag."""
        rows = np.array([NONE if row is None else row for row in self._rows(words)], int)
        verbs = np.where([tag in VERBAL for _, tag in words], self._verbs[rows], NONE)
        vectors = self._arrays["vectors"][rows] * self._scale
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

    def places(self, entries: Entries) -> Array:
        """Each entry's place among the words and then the verbs, or NONE."""
        return np.where(entries.verbs == NONE, entries.rows, len(self._lexicon.words) + entries.verbs)

    def verb_vectors(self, verbs: Array) -> Array:
        return self._arrays["verbs/vectors"][verbs] * self._scale

    def codes(self, rows: Array) -> Array:
        return self._arrays["codes"][rows] * self._arrays["scales/codes"]

    def _rows(self, words: Sequence[tuple[str, str]]) -> list[int | None]:
        return [self._lexicon.row(lemma) for lemma, _ in words]

    def _unheard(self, words: Sequence[tuple[str, str]]) -> tuple[Array, Array]:
        """The vectors and codes of words that nothing stands in for."""
        return unknown_entries(self._arrays, words)

    def _trust(self, lemma: str, tag: str) -> float:
        """How far a word is its `sources`. A name that is spelled almost as a known word seldom is."""
        return 0.5 if tag == "PROPN" and lemma.isalpha() else 1.0

    def _backed_off(self, words: Sequence[tuple[str, str]]) -> Entries:
        entries = Entries(*self._unheard(words), *np.full((2, len(words)), NONE))
        trusted = [(place, word[0]) for place, word in enumerate(words) if self._trust(*word)]
        found = {place: sources for place, lemma in trusted if (sources := self.sources(lemma))}
        if not found:
            return entries
        parts, trust = [], []
        for place, (*others, last) in found.items():
            lemma, tag = words[place]
            parts += [*((other, "NOUN" if tag in VERBAL else tag) for other in others), (last, tag)]
            trust.append([self._trust(lemma, tag)])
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


class OpenDictionary(Dictionary):
    """Any word has a vector here, which its pieces give a meaning and its whole spelling an identity."""

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon, lexicon.arrays["scale"])

    def identities(self, words: Sequence[tuple[str, str]], size: int) -> Array:
        """Signs that only a lemma's spelling decides, as an index would hold it. A compound has its parts',
        and a slip its word's. `size` is a multiple of 8.

        By Zipf's law, the logarithm of a word's rank weighs it as its inverse document frequency does.
        """
        known, split = self._lexicon.words, [self._spelled_with(*word) for word in words]
        parts = [(part, tag) for own, (_, tag) in zip(split, words, strict=True) for part in own]
        rows = self._rows(parts)
        spellings = [part if row is None else known[row] for (part, _), row in zip(parts, rows, strict=True)]
        signs = np.unpackbits(hashed(spellings, size // 8), axis=1) * np.float32(2) - 1
        ranks = np.array([len(known) if row is None else row for row in rows])
        weights = _IDENTITY * np.log1p(ranks / _STOP_WORDS) / np.log1p(len(known) / _STOP_WORDS) / size**0.5
        bounds = bounds_of(ints([*map(len, split)]))
        return np.add.reduceat(signs * weights.astype(np.float32)[:, None], bounds[:-1])

    def _spelled_with(self, lemma: str, tag: str) -> Sequence[str]:
        backs_off = not self._has(lemma) and self._trust(lemma, tag)
        return (backs_off and self.sources(lemma)) or joined(lemma)

    def _rows(self, words: Sequence[tuple[str, str]]) -> list[int | None]:
        """Initials are kept with full stops, so the name "US" is not the pronoun."""
        row = self._lexicon.row
        return [
            (tag == "PROPN" and len(lemma) <= _LONGEST_INITIALS and row(dotted(lemma))) or row(lemma)
            for lemma, tag in words
        ]

    def _unheard(self, words: Sequence[tuple[str, str]]) -> tuple[Array, Array]:
        vectors, codes = super()._unheard(words)
        table = self._arrays["pieces"]
        pieces, starts = spelling.pieces([lemma for lemma, _ in words], len(table))
        # `reduceat` would go down one column at a time, and take five times as long.
        spans = pairwise([*starts.tolist(), None])
        sums = np.array([np.add.reduce(table[pieces[start:end]], 0, np.float32) for start, end in spans])
        return vectors + self._arrays["unknown/pieces"] * unit(sums), codes

    def _trust(self, lemma: str, tag: str) -> float:
        return 1.0 if not lemma.isalnum() else 0.0 if tag == "PROPN" else 0.9


def dotted(initials: str) -> str:
    return ".".join(initials.replace(".", "")) + "."
