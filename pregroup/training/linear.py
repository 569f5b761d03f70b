"""Linear models on rows of features, which are sparse as a rule. A saved model predicts with this TF-IDF."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pregroup.io.extras import require

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_ITERATIONS = 100


def counted(rows: Iterable[Iterable[str]], vocabulary: Sequence[str]) -> csr_array:
    """How often each row has each word of the vocabulary."""
    places = {word: place for place, word in enumerate(vocabulary)}
    found = [[places[word] for word in row if word in places] for row in rows]
    columns = np.array([place for row in found for place in row], np.int64)
    bounds = np.cumsum([0, *map(len, found)])
    sparse = require("scipy.sparse", "learn")
    counts = sparse.csr_array((np.ones(len(columns)), columns, bounds), (len(found), len(places)))
    counts.sum_duplicates()
    return counts


def rarities(counts: csr_array) -> NDArray:
    """Each word's smoothed inverse document frequency."""
    return 1 + np.log((1 + counts.shape[0]) / (1 + counts.sign().sum(axis=0)))


def tf_idf(counts: csr_array, weights: NDArray) -> csr_array:
    weighted = counts * weights
    return (weighted / np.maximum(np.sqrt(weighted.power(2).sum(axis=1)), 1e-12)[:, None]).tocsr()


def fitted(blocks: Sequence[Any], targets: NDArray, labels: int, penalty: float) -> tuple[NDArray, NDArray]:
    """The matrix, with a row for each feature of the blocks, and the bias.

    They minimise the summed cross-entropy, or with no labels half the squared error, plus
    `penalty` · ‖matrix‖² / 2.
    """
    # scikit-learn gave the same scores, but took 0.8 s to import, and 1.0 s to our 0.55 on a wide last layer.
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    wanted = np.eye(labels)[targets] if labels else targets[:, None]
    bounds = np.cumsum([block.shape[1] for block in blocks])
    shape = bounds[-1] + 1, wanted.shape[1]

    def loss_and_gradient(flat: NDArray) -> tuple[float, NDArray]:
        *parts, bias = np.split(flat.reshape(shape), bounds)
        outputs = bias + sum([block @ part for block, part in zip(blocks, parts, strict=True)])
        if labels:
            logs = log_softmax(outputs, axis=1)
            loss, errors = -np.vdot(logs, wanted), np.exp(logs) - wanted
        else:
            errors = outputs - wanted
            loss = np.vdot(errors, errors) / 2
        slopes = [block.T @ errors + penalty * part for block, part in zip(blocks, parts, strict=True)]
        loss += penalty * np.square(flat[: -shape[1]]).sum() / 2
        return loss, np.vstack([*slopes, errors.sum(axis=0)]).ravel()

    options = {"maxiter": _ITERATIONS, "ftol": 1e-6}
    best = minimize(loss_and_gradient, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options=options)
    return best.x.reshape(shape)[:-1], best.x.reshape(shape)[-1]
