"""The chance that a parse gives the right diagram: a logistic curve, fitted on sentences held out."""

from __future__ import annotations

import math
from collections.abc import Sequence

from pregroup.syntax.parser.decoding import Parse

# The network's own probability of the tree.
UNCALIBRATED = [0.0, 1.0, 0.0]
_LEAST_DOUBT = 1e-4


def signs(parse: Parse) -> list[float]:
    """A constant, the network's log odds of the tree, and the log of its length."""
    doubt = max(parse.doubt, _LEAST_DOUBT)
    return [1.0, -doubt - math.log(-math.expm1(-doubt)), math.log(len(parse.heads))]


def confidence(parse: Parse, calibration: Sequence[float]) -> float:
    odds = sum(weight * sign for weight, sign in zip(calibration, signs(parse), strict=True))
    return (1 + math.tanh(odds / 2)) / 2
