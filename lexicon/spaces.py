"""Noun spaces: co-occurrence counts, weighted and perhaps reduced."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.fft import idct
from scipy.sparse import csr_array

from lexicon.core import unit
from lexicon.errors import LexiconError
from lexicon.reductions import REDUCTIONS

# From a matrix of counts to the weights of its stored cells.
Weigh: TypeAlias = Callable[[csr_array], np.ndarray]


class Space(NamedTuple):
    """The words' vectors, and the map that gives a phrase's vector from its context counts."""

    vectors: np.ndarray
    project: Callable[[csr_array], np.ndarray]


def _counts(corpus: csr_array) -> Weigh:
    return lambda counts: counts.data.astype(np.float32)


def _ratio(corpus: csr_array) -> Weigh:
    """p(context | word) / p(context), the weights of Mitchell and Lapata (2008)."""
    contexts = corpus.sum(axis=0)
    rarity = (contexts.sum() / np.maximum(contexts, 1)).astype(np.float32)
    return lambda counts: _shares(counts) * rarity[counts.indices]


def _ppmi(corpus: csr_array) -> Weigh:
    """The logarithm of the ratio, where it is positive."""
    ratio = _ratio(corpus)
    return lambda counts: np.log(np.maximum(ratio(counts), 1))


def _tfidf(corpus: csr_array) -> Weigh:
    """p(context | word) · log(words / words seen with the context): a word is the document."""
    seen_with = np.bincount(corpus.indices, minlength=corpus.shape[1])
    rarity = np.log(corpus.shape[0] / np.maximum(seen_with, 1)).astype(np.float32)
    return lambda counts: _shares(counts) * rarity[counts.indices]


WEIGHTINGS = {"ppmi": _ppmi, "ratio": _ratio, "tfidf": _tfidf, "count": _counts}


def count_space(corpus: csr_array, weighting: str, reduction: str, dimension: int, seed: int = 0) -> Space:
    """The space of a [words × contexts] matrix. Reduced vectors have length 1, before and after."""
    weigh = WEIGHTINGS[weighting](corpus)
    matrix = _weighted(corpus, weigh)
    if not matrix.nnz:
        raise LexiconError("the corpus is too small to learn from: no word has contexts that set it apart")
    if reduction == "none":
        return Space(matrix.toarray(), lambda counts: _weighted(counts, weigh).toarray())
    matrix = _unit_sparse(matrix)
    reduce = REDUCTIONS[reduction](matrix, min(dimension, *matrix.shape), np.random.default_rng(seed))
    return Space(_unit(reduce(matrix)), lambda counts: _unit(reduce(_unit_sparse(_weighted(counts, weigh)))))


def levelled(space: Space) -> Space:
    """An SVD space rotated so that its first axis becomes (1, …, 1) / √d. No inner product changes.

    Every word is large on that axis. While it is a coordinate, a pointwise product of a few words is that
    coordinate alone, and all sentences are alike. As the ones vector it is the product's unit.
    """
    rotated = partial(idct, norm="ortho")
    return Space(rotated(space.vectors), lambda counts: rotated(space.project(counts)))


def imported_space(vectors: np.ndarray, corpus: csr_array) -> Space:
    """Vectors from elsewhere. A phrase is the PPMI-weighted sum of its contexts, at a word's length."""
    weigh = _ppmi(corpus)
    contexts = vectors[: corpus.shape[1]]
    length = np.linalg.norm(vectors, axis=1).mean()
    return Space(vectors, lambda counts: length * _unit(_weighted(counts, weigh) @ contexts))


def _shares(counts: csr_array) -> np.ndarray:
    totals = counts.sum(axis=1).astype(np.float32)
    return counts.data.astype(np.float32) / np.repeat(totals, np.diff(counts.indptr))


def _weighted(counts: csr_array, weigh: Weigh) -> csr_array:
    matrix = csr_array((weigh(counts), counts.indices.copy(), counts.indptr.copy()), shape=counts.shape)
    matrix.eliminate_zeros()
    return matrix


def _unit_sparse(matrix: csr_array) -> csr_array:
    matrix.data /= np.repeat(np.sqrt(matrix.power(2).sum(axis=1)), np.diff(matrix.indptr))
    return matrix


def _unit(vectors: np.ndarray) -> np.ndarray:
    return unit(vectors).astype(np.float32, copy=False)
