"""Word vectors whose sums point where a teacher's phrase vectors do.

A word's vector is weight · (start + features @ shared) + own. The shared map and the weights' trend
carry over to the words that no phrase holds. Each part is a least-squares solve, given the others.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array
from scipy.sparse.linalg import cg

from pregroup.learning.affine.algebra import ridge

_ROUNDS = 3
_SHARED_PENALTY = 5.0
_WEIGHT_PENALTY = 0.3
_OWN_PENALTY = 3.0
_STEPS = 12


def fit_vectors(
    bags: csr_array,
    targets: np.ndarray,
    start: np.ndarray,
    weights: np.ndarray,
    features: np.ndarray,
    traits: np.ndarray,
    report: Callable[[int, int], None],
) -> np.ndarray:
    """Refine `weights` · `start`. A word's `traits`, such as its class and rarity, predict its weight."""
    own, directions = np.zeros_like(start), start
    for done in range(1, _ROUNDS + 1):
        # Only a sum's direction matters, so each is scaled to its target's length.
        lengths = np.linalg.norm(bags @ (weights[:, None] * directions + own), axis=1)
        scaled = (diags_array(1 / np.maximum(lengths, 1e-3)) @ bags).astype(np.float32)
        weighted = scaled * weights
        missed = targets - weighted @ start
        directions = start + features @ ridge(weighted @ features, missed, _SHARED_PENALTY)
        overlaps = (scaled.T @ scaled).tocsr()
        wanted = scaled.T @ targets
        weights = _fit_weights(overlaps, wanted, directions, weights, traits)
        own = _solve(overlaps, wanted - overlaps @ (weights[:, None] * directions))
        report(done, _ROUNDS)
    return weights[:, None] * directions + own


def _fit_weights(
    overlaps: csr_array, wanted: np.ndarray, directions: np.ndarray, weights: np.ndarray, traits: np.ndarray
) -> np.ndarray:
    gram = overlaps.astype(np.float64)
    for row, direction in enumerate(directions):
        span = slice(*gram.indptr[row : row + 2])
        gram.data[span] *= directions[gram.indices[span]] @ direction
    reach = np.einsum("ij,ij->i", wanted, directions)
    trend = traits @ np.linalg.lstsq(traits.T @ (gram @ traits), traits.T @ reach, rcond=1e-8)[0]
    system = gram + _WEIGHT_PENALTY * eye_array(len(weights))
    solved, _ = cg(system, reach + _WEIGHT_PENALTY * trend, weights, M=diags_array(1 / system.diagonal()))
    return np.maximum(solved, 0.01).astype(np.float32)


def _solve(overlaps: csr_array, wanted: np.ndarray) -> np.ndarray:
    """Conjugate gradients on all the columns at once, which SciPy would take one at a time."""
    inverse = 1 / (overlaps.diagonal()[:, None] + _OWN_PENALTY)
    solved, left = np.zeros_like(wanted), wanted.copy()
    step = inverse * left
    size = np.vdot(left, step)
    for _ in range(_STEPS):
        if size < 1e-12:
            break
        change = overlaps @ step + _OWN_PENALTY * step
        length = size / np.vdot(step, change)
        solved += length * step
        left -= length * change
        previous, size = size, np.vdot(left, inverse * left)
        step = inverse * left + size / previous * step
    return solved
