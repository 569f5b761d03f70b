"""The words that a lexicon keeps."""

from __future__ import annotations

import heapq
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from lexicon.keys import key_of, lemmas

UNKNOWN = -1


class Vocabulary:
    """Keys and their counts, the commonest first. `total` counts the words left out too."""

    def __init__(self, words: Sequence[str], counts: np.ndarray, total: int, language: str) -> None:
        self.words = list(words)
        self.counts = counts
        self.total = total
        self.language = language
        self.rows = {word: row for row, word in enumerate(self.words)}

    @classmethod
    def commonest(
        cls, counts: Mapping[str, int], size: int, min_count: int, language: str, wanted: Collection[str] = ()
    ) -> Vocabulary:
        """The `size` commonest keys seen `min_count` times or more, and each wanted key that was seen."""

        def rank(word: str) -> tuple[int, str]:
            return -counts[word], word

        frequent = heapq.nsmallest(size, (word for word in counts if counts[word] >= min_count), key=rank)
        words = sorted({*frequent, *(word for word in wanted if word in counts)}, key=rank)
        return cls(
            words, np.array([counts[word] for word in words], np.int64), sum(counts.values()), language
        )

    def __len__(self) -> int:
        return len(self.words)

    def row(self, word: str) -> int:
        """The row of a word in any form, or UNKNOWN."""
        return self.rows.get(key_of(word, self.language), UNKNOWN)

    def rows_of(self, keys: Iterable[str]) -> np.ndarray:
        return np.array([self.rows.get(key, UNKNOWN) for key in keys], np.int32)

    def forms(self) -> tuple[list[str], np.ndarray]:
        """The other forms of these words, and their rows. With them a lexicon needs no lemmatiser."""
        table = lemmas(self.language)
        forms = sorted(form for form, key in table.items() if key in self.rows)
        return forms, self.rows_of(table[form] for form in forms)
