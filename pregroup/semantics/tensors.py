"""For a model whose learned arrays may be PyTorch's tensors, so that its learner runs the model itself."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np


def library(array: Any) -> Any:
    """The module `torch` or `numpy`."""
    return sys.modules["torch"] if hasattr(array, "requires_grad") else np


def like(array: Any, other: Any) -> Any:
    """The array as it is, or if the other is a tensor, as a tensor of that type on that device."""
    if library(other) is np:
        return array
    is_read_only = isinstance(array, np.ndarray) and not array.flags.writeable
    return library(other).as_tensor(
        array.copy() if is_read_only else array, dtype=other.dtype, device=other.device
    )
