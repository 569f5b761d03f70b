"""Reductions. Each is fitted to the words' matrix, and gives the map from any such rows to vectors."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import svds

Reduce: TypeAlias = Callable[[csr_array], np.ndarray]

_NMF_ROUNDS = 40
_NMF_SWEEPS = 30
_TINY = 1e-12


def svd(matrix: csr_array, dimension: int, random: np.random.Generator) -> Reduce:
    """Project onto the first right singular vectors, which gives the words UΣ."""
    axes = _singular_axes(matrix, dimension, random)
    return lambda rows: rows @ axes


def nmf(matrix: csr_array, dimension: int, random: np.random.Generator) -> Reduce:
    """Find W, H ≥ 0 with W Hᵀ near the matrix, by coordinate descent from the singular vectors."""
    topics = np.asfortranarray(np.abs(_singular_axes(matrix, dimension, random)))
    weights = np.zeros((matrix.shape[0], dimension), np.float32, order="F")
    for _ in range(_NMF_ROUNDS):
        _descend(weights, matrix @ topics, topics.T @ topics, sweeps=2)
        _descend(topics, matrix.T @ weights, weights.T @ weights, sweeps=2)
    topics /= np.maximum(np.linalg.norm(topics, axis=0), _TINY)

    def reduce(rows: csr_array) -> np.ndarray:
        vectors = np.zeros((rows.shape[0], dimension), np.float32, order="F")
        _descend(vectors, rows @ topics, topics.T @ topics, _NMF_SWEEPS)
        return np.ascontiguousarray(vectors)

    return reduce


REDUCTIONS = {"svd": svd, "nmf": nmf}


def _singular_axes(matrix: csr_array, dimension: int, random: np.random.Generator) -> np.ndarray:
    """The right singular vectors as columns, strongest first, each with its largest entry positive."""
    if min(matrix.shape) <= 2 * dimension:
        axes = np.linalg.svd(matrix.toarray(), full_matrices=False)[2][:dimension].T
    else:
        start = random.standard_normal(min(matrix.shape)).astype(np.float32)
        _, strengths, rows = svds(matrix, dimension, tol=1e-3, v0=start, return_singular_vectors="vh")
        axes = rows[np.argsort(-strengths, kind="stable")].T
    return np.ascontiguousarray(axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(dimension)]))


def _descend(factor: np.ndarray, target: np.ndarray, gram: np.ndarray, sweeps: int) -> None:
    """Move `factor` ≥ 0, a column at a time, towards the solution of `factor @ gram = target`."""
    target = np.asfortranarray(target)
    for _ in range(sweeps):
        for column in range(len(gram)):
            step = (target[:, column] - factor @ gram[column]) / max(gram[column, column], _TINY)
            factor[:, column] = np.maximum(factor[:, column] + step, 0)
