"""Keeping the meaning of a very long sentence within the range of floats."""

import math
from collections.abc import Callable

import numpy as np

from contraction import Network, Program

# Below this many words, tensors of about the right scale keep a sentence far inside that range.
LONG_SENTENCE = 100
_SAFE_LOG_SIZE = 20
# A sentence can leave even float64, in which its size is measured.
_TRIAL_GAINS = (1.0, 0.6, 1.6, 0.3, 3.0, 0.1)
_WIDENING = np.ones((), np.float64)


def widened(network: Network) -> Network:
    """The same tensor in double precision: one float64 operand promotes the rest."""
    axes = tuple(range(len(network.output)))
    return Network((network, _WIDENING), (axes, ()), axes)


def balancing_gain(network_at: Callable[[float], Network], words: int) -> float:
    """The factor for each of a sentence's `words` that brings its meaning to a size near 1, or 1.

    `network_at` gives the sentence in float64, with that factor on every word.
    """
    for gain in _TRIAL_GAINS:
        with np.errstate(all="ignore"):
            log_size = float(np.log(np.abs(Program(network_at(gain)).evaluate()).max()))
        if math.isfinite(log_size):
            return 1.0 if gain == 1 and abs(log_size) < _SAFE_LOG_SIZE else gain * math.exp(-log_size / words)
    return 1.0
