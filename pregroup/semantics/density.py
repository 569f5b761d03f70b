"""Measures of density matrices, such as the rows that `embed` gives under a `Doubled` model."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pregroup.errors import PregroupError


def purity(matrix: ArrayLike) -> float:
    """tr ρ² at trace 1: it is 1 for one sense, and 1/k for k orthogonal senses with equal shares.

    >>> purity([[1, 0], [0, 1]])
    0.5
    """
    return float(np.square(_Spectrum(matrix).shares).sum())


def entropy(matrix: ArrayLike) -> float:
    """The von Neumann entropy at trace 1, in bits: 0 for one sense, and log₂ k for k orthogonal, equal ones.

    >>> entropy([[1, 0], [0, 1]])
    1.0
    """
    shares = _Spectrum(matrix).shares
    return float(shares @ np.log2(1 / shares))


def graded_entailment(premise: ArrayLike, conclusion: ArrayLike, *, normalise: bool = True) -> float:
    """The largest k, up to 1, for which `conclusion` − k·`premise` is positive: k-hyponymy.

    It is 0 unless the premise lies in the conclusion's support. Both are brought to trace 1 first, unless
    `normalise` is false.

    >>> round(graded_entailment([[1, 0], [0, 0]], [[1, 0], [0, 1]]), 3)
    0.5
    """
    narrow, wide = _Spectrum(premise), _Spectrum(conclusion)
    if len(narrow.vectors) != len(wide.vectors):
        raise PregroupError(f"the matrices differ in size: {len(narrow.vectors)} and {len(wide.vectors)}")
    root = narrow.vectors * np.sqrt(narrow.shares)
    inside = wide.vectors.conj().T @ root
    if np.linalg.norm(root - wide.vectors @ inside) ** 2 > 10 * max(narrow.rounding, wide.rounding):
        return 0.0
    strength = np.linalg.norm(inside / np.sqrt(wide.shares)[:, None], 2) ** -2
    return float(min(1, strength if normalise else strength * wide.trace / narrow.trace))


class _Spectrum:
    """The eigenvalues that are more than `rounding`, as `shares` of the `trace`, and their `vectors`."""

    def __init__(self, matrix: ArrayLike) -> None:
        given = np.asarray(matrix)
        half = given.ndim // 2
        if not half or given.shape[:half] != given.shape[half:] or not np.isfinite(given).all():
            raise PregroupError(
                f"a density matrix is square and finite, and this has the shape {given.shape}:"
                " embed one sentence under a Doubled model"
            )
        size = math.prod(given.shape[:half])
        square = given.reshape(size, size).astype(np.promote_types(given.dtype, np.float64))
        self.trace = float(square.trace().real)
        if not square.any():
            raise PregroupError("the meaning is zero, so it has no density matrix")
        self.rounding = 10 * size * float(np.finfo(given.dtype if given.dtype.kind in "fc" else float).eps)
        square /= self.trace if self.trace > 0 else np.abs(square).max()
        values, vectors = np.linalg.eigh(square)
        if max(-values[0], np.abs(square - square.conj().T).max()) > self.rounding**0.5:
            raise PregroupError("this is no density matrix: it is not Hermitian and positive")
        self.shares: NDArray[np.float64] = values[values > self.rounding]
        self.shares /= self.shares.sum()
        self.vectors: NDArray = vectors[:, values > self.rounding]
