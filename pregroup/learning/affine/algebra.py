"""The linear algebra that the objectives share."""

import numpy as np


def principal_axes(vectors: np.ndarray, count: int) -> np.ndarray:
    """The strongest directions, as columns, each with its largest entry positive. Zeros fill any lack."""
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :count]
    axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
    return np.pad(axes, ((0, 0), (0, count - axes.shape[1])))


def ridge(inputs: np.ndarray, outputs: np.ndarray, penalty: float) -> np.ndarray:
    """The matrix that best maps each row of `inputs` to its row of `outputs`."""
    gram = (inputs.T @ inputs).astype(np.float64) + penalty * np.eye(inputs.shape[1])
    return np.linalg.solve(gram, inputs.T @ outputs).astype(np.float32)
