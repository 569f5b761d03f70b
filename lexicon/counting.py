"""Counting on arrays of word rows. Sentences lie end to end; `starts` has their starts, then the end."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

# Sorting this many words' pairs at a time keeps a shard's count within some tens of megabytes.
_BLOCK_WORDS = 500_000


def cooccurrences(rows: np.ndarray, starts: np.ndarray, shape: tuple[int, int], window: int) -> csr_array:
    """How often each word has each context within `window` words of it, in the same sentence.

    The contexts are the first `shape[1]` words. A negative row is an unknown word, which takes up a place.
    """
    total = csr_array(shape, dtype=np.int64)
    for block in _blocks(starts):
        words = rows[block[0] : block[-1]]
        sentences = np.repeat(np.arange(len(block) - 1, dtype=np.int32), np.diff(block))
        is_word, is_context = words >= 0, (words >= 0) & (words < shape[1])
        contexts: np.ndarray = words.astype(np.uint32 if shape[0] * shape[1] < 2**32 else np.uint64)
        offsets = contexts * shape[1]
        cells = [contexts[:0]]
        for gap in range(1, min(window + 1, np.diff(block).max())):
            left, right = slice(None, -gap), slice(gap, None)
            together = sentences[left] == sentences[right]
            for word, context in (left, right), (right, left):
                cells.append(
                    (offsets[word] + contexts[context])[together & is_word[word] & is_context[context]]
                )
        total += count_cells(np.concatenate(cells), shape)
    return total


def count_cells(cells: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """How often each cell of a matrix is named, as `row * shape[1] + column`."""
    distinct, counts = np.unique(cells, return_counts=True)
    index = np.int32 if max(len(distinct), *shape) < 2**31 else np.int64
    bounds = np.searchsorted(distinct, np.arange(shape[0] + 1, dtype=np.uint64) * np.uint64(shape[1]))
    return csr_array((counts, (distinct % shape[1]).astype(index), bounds.astype(index)), shape=shape)


def sentence_words(rows: np.ndarray, starts: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each (word, sentence) pair once, for the words that `wanted` marks, sorted by word."""
    places = np.flatnonzero((rows >= 0) & wanted[rows])
    sentences = np.searchsorted(starts, places, side="right") - 1
    return np.divmod(np.unique(rows[places].astype(np.int64) * len(starts) + sentences), len(starts))


def _blocks(starts: np.ndarray) -> Iterator[np.ndarray]:
    first = 0
    while first < len(starts) - 1:
        last = int(np.searchsorted(starts, starts[first] + _BLOCK_WORDS))
        yield starts[first : last + 1]
        first = last
