"""Matrices fitted by ridge regression from arguments' vectors to their phrases' (Baroni and Zamparelli).

With k phrases the solution has rank k at most, so it is stored as its k dual coefficient vectors.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from lexicon.core import ANY_WORD
from lexicon.relations import commonest

# One occurrence gives ten context words, which is no vector worth fitting.
_MIN_COUNT = 2
_PHRASES_A_MATRIX = 300


def choose_phrases(
    pairs: Mapping[str, tuple[np.ndarray, np.ndarray]], most: int, wanted: np.ndarray
) -> dict[str, np.ndarray]:
    """For each role, the sorted (word, argument) pairs to count: wanted words' first, then the commonest."""
    candidates = {
        role: commonest(rows[counts >= _MIN_COUNT], counts[counts >= _MIN_COUNT], _PHRASES_A_MATRIX)
        for role, (rows, counts) in pairs.items()
    }
    if not candidates:
        return {}
    rows, counts = map(np.concatenate, zip(*candidates.values(), strict=True))
    roles = np.repeat(list(candidates), [len(part) for part, _ in candidates.values()])
    kept = np.sort(np.lexsort((-counts, ~wanted[rows[:, 0]]))[:most])
    return {str(role): rows[kept[roles[kept] == role]] for role in np.unique(roles[kept])}


def fit(
    phrases: np.ndarray, phrase_vectors: np.ndarray, vectors: np.ndarray, ridge: float
) -> tuple[np.ndarray, np.ndarray]:
    """One role's `phrases` and `coefficients` arrays: a matrix for each word, after one for ANY_WORD."""
    pooled = np.unique(np.linspace(0, len(phrases) - 1, _PHRASES_A_MATRIX).astype(int))
    by_word = np.split(np.arange(len(phrases)), np.flatnonzero(np.diff(phrases[:, 0])) + 1)
    coefficients = [
        dual_coefficients(vectors[phrases[group, 1]], phrase_vectors[group], ridge)
        for group in (pooled, *by_word)
    ]
    table = np.concatenate([phrases[pooled], phrases])
    table[: len(pooled), 0] = ANY_WORD
    return table, np.concatenate(coefficients)


def dual_coefficients(inputs: np.ndarray, targets: np.ndarray, ridge: float) -> np.ndarray:
    """A, such that M = AᵀX minimises ‖X Mᵀ − Y‖² + λ‖M‖², with λ = ridge · the mean of ‖x‖²."""
    gram = inputs.astype(np.float64) @ inputs.T
    penalty = ridge * (gram.diagonal().mean() or 1)
    return np.linalg.solve(gram + penalty * np.eye(len(gram)), targets).astype(np.float32)
