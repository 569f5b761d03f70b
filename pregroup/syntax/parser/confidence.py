"""The chance that a parse gives the right diagram: a logistic curve, fitted on sentences held out."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence

# The network's own probability of the tree.
UNCALIBRATED = [0.0, 1.0, 0.0]
_LEAST_DOUBT = 1e-4


def signs(doubt: float, size: int) -> list[float]:
    """A constant, the network's log odds of the tree, and the log of its length."""
    doubt = max(doubt, _LEAST_DOUBT)
    return [1.0, -doubt - math.log(-math.expm1(-doubt)), math.log(size)]


def confidence(doubt: float, size: int, calibration: Sequence[float]) -> float:
    odds = sum(map(operator.mul, calibration, signs(doubt, size)))
    return (1 + math.tanh(odds / 2)) / 2
