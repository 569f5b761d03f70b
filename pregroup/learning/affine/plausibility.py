"""Which nouns fit which verbs: observed pairs against corrupted ones.

A slot's row times a noun's code should be 1 for a pair that the corpus holds, and 0 for the same slot
with a noun drawn at random. Squared error makes each half of that an exact solve, over all corruptions
at once. A rare word is drawn towards what its features predict, so it shares what like words have seen.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
from scipy.linalg.lapack import sposv
from scipy.sparse import csr_array, vstack

from pregroup.learning.affine.algebra import principal_axes, ridge

_ROUNDS = 6
_DAMPING = 0.75
_PULL = 2.0
# The count at which a word's own pairs weigh half as much as they can in fitting the features' map.
_TRUSTED = 100


def fit_plausibility(
    pairs: Sequence[csr_array],
    verb_features: np.ndarray,
    word_features: np.ndarray,
    size: int,
    report: Callable[[int, int], None],
) -> tuple[np.ndarray, np.ndarray]:
    """The [verbs × roles × size] rows and [words × size] codes, from each role's [verbs × words] counts.

    A row times a code is in standard deviations of the observed pairs, about their mean.
    """
    by_slot = vstack(pairs, format="csr").astype(np.float32).power(_DAMPING)
    by_word = by_slot.T.tocsr()
    slot_totals, word_totals = by_slot.sum(axis=1), by_word.sum(axis=1)
    codes = word_features @ principal_axes(word_features, size - 1)
    expected_codes, expected_rows = np.zeros_like(codes), np.zeros((len(slot_totals), size - 1), np.float32)
    for done in range(1, _ROUNDS + 1):
        rows = _solve(by_slot, codes, word_totals, expected_rows)
        roles = zip(np.split(rows, len(pairs)), np.split(slot_totals, len(pairs)), strict=True)
        expected_rows = np.concatenate([_predicted(verb_features, *role) for role in roles])
        codes = _solve(by_word, rows, slot_totals, expected_codes)
        expected_codes = _predicted(word_features, codes, word_totals)
        report(done, _ROUNDS)

    seen = by_slot.tocoo()
    some = slice(None, None, seen.nnz // 200_000 + 1)
    scores = np.einsum("ij,ij->i", rows[seen.row[some]], codes[seen.col[some]])
    mean = np.average(scores, weights=seen.data[some])
    spread = max(np.sqrt(np.average((scores - mean) ** 2, weights=seen.data[some])), 0.1)
    rows = np.column_stack([rows, np.full(len(rows), -mean)]) / spread
    return np.stack(np.split(rows, len(pairs)), axis=1), np.column_stack([codes, np.ones(len(codes))])


def _solve(
    counts: csr_array, others: np.ndarray, other_totals: np.ndarray, expected: np.ndarray
) -> np.ndarray:
    """The best vector for each row of `counts`, given those of its columns."""
    corrupted = (others.T * (other_totals / other_totals.sum())) @ others
    pull = _PULL * np.eye(len(corrupted), dtype=np.float32)
    solved = expected.copy()
    for row in np.flatnonzero(np.diff(counts.indptr)):
        span = slice(*counts.indptr[row : row + 2])
        seen, times = others[counts.indices[span]], counts.data[span]
        curvature = (seen.T * times) @ seen + times.sum() * corrupted + pull
        solved[row] = sposv(curvature, times @ seen + _PULL * expected[row])[1]
    return solved


def _predicted(features: np.ndarray, vectors: np.ndarray, totals: np.ndarray) -> np.ndarray:
    trust = np.sqrt(totals / (totals + _TRUSTED))[:, None]
    features = np.column_stack([features, np.ones(len(features), np.float32)])
    return features @ ridge(trust * features, trust * vectors, 0.01)
