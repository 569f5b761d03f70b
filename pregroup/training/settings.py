"""What decides a run of training."""

from __future__ import annotations

import math
from dataclasses import dataclass
from numbers import Integral

from pregroup.errors import PregroupError

_LEAST = {"n": 1, "s": 2, "rank": 1, "epochs": 0, "batch_size": 1, "patience": 1, "seed": 0}


@dataclass(frozen=True)
class Settings:
    """The keywords of `train` that shape the weights. Its docstring describes them."""

    n: int | None
    s: int | None
    rank: int | None
    epochs: int
    batch_size: int
    learning_rate: float
    decay: float
    patience: int
    holdout: float
    seed: int
    loss: str | None = None

    def __post_init__(self) -> None:
        for name, least in _LEAST.items():
            value = getattr(self, name)
            if value is None and name in ("n", "s", "rank"):
                continue
            if not isinstance(value, Integral) or value < least:
                raise PregroupError(f"{name} must be a whole number from {least}, not {value!r}")
            object.__setattr__(self, name, int(value))
        if self.loss not in (None, "ranking"):
            raise PregroupError(f"loss is 'ranking', or is left to the examples, and cannot be {self.loss!r}")
        if not 0 < self.learning_rate < math.inf:
            raise PregroupError(f"the learning rate must be above 0, not {self.learning_rate!r}")
        for name in ("decay", "holdout"):
            if not 0 <= getattr(self, name) < 1:
                raise PregroupError(f"{name} must be from 0 to less than 1, not {getattr(self, name)!r}")
