"""Everything that decides what is learned. A lexicon records it."""

from __future__ import annotations

import math
import os
from collections.abc import Collection
from dataclasses import dataclass

from lexicon.keys import lemmas
from pregroup import limits
from pregroup.errors import PregroupError

_LEAST = {
    "vocabulary": 1,
    "min_count": 1,
    "contexts": 1,
    "window": 1,
    "dimension": 1,
    "cap": 1,
    "longest": 1,
    "occurrences": 1,
    "phrases": 0,
    "seed": 0,
}


@dataclass(frozen=True)
class Settings:
    """The options of `pregroup learn`, under the same names. Its `--help` describes each."""

    model: str = "copy-subject"
    encoding: str = "utf-8"
    language: str = "en"
    vocabulary: int = 50_000
    min_count: int = 2
    contexts: int = 5_000
    window: int = 5
    weighting: str = "ppmi"
    reduction: str = "svd"
    dimension: int = 300
    vectors: str | None = None
    pipeline: str = "fast"
    words: tuple[str, ...] | None = None
    cap: int | None = None
    longest: int = 60
    occurrences: int = 2_000
    phrases: int = 50_000
    ridge: float = 0.1
    teacher: str | None = None
    seed: int = 0
    wordnet: str | None = None
    start: str = "starter"
    pairs: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        # These need SciPy, and `--help` reads the defaults without it.
        from lexicon.reductions import REDUCTIONS
        from lexicon.spaces import WEIGHTINGS

        object.__setattr__(self, "pipeline", self.pipeline or Settings.pipeline)
        for name, least in _LEAST.items():
            value = getattr(self, name)
            if not (isinstance(value, int) and value >= least) and (name, value) != ("cap", None):
                option = name.replace("_", "-")
                raise PregroupError(f"--{option} must be a whole number, {least} or more, not {value!r}")
        for name, choices in ("weighting", [*WEIGHTINGS]), ("reduction", [*REDUCTIONS, "none"]):
            if (value := getattr(self, name)) not in choices:
                raise PregroupError(f"--{name} must be one of {', '.join(choices)}, not {value!r}")
        if self.window > limits.CONTEXT_WINDOW:
            raise PregroupError(f"--window may be {limits.CONTEXT_WINDOW:,} at most, not {self.window:,}")
        if self.model in ("topics", "roles-wide"):
            raise PregroupError(f"the {self.model} model reads the lexicon that --model roles learns")
        if self.teacher is not None and self.model not in ("affine", "roles"):
            raise PregroupError("--teacher needs --model affine or roles")
        files = [self.pairs] if isinstance(self.pairs, str) else self.pairs or ()
        object.__setattr__(self, "pairs", tuple(map(os.fspath, files)))
        if (self.wordnet or self.pairs) and self.model != "roles":
            raise PregroupError("--wordnet and --pairs need --model roles")
        if self.start != Settings.start and self.model not in ("roles", "lexical-function"):
            raise PregroupError("--start needs --model roles or lexical-function")
        if not 0 < self.ridge < math.inf:
            raise PregroupError(f"--ridge must be above 0, not {self.ridge}")
        if isinstance(self.words, str):
            raise PregroupError("give a list of words, not one string")
        if self.words is not None:
            object.__setattr__(self, "words", tuple(sorted(set(self.words))))
        lemmas(self.language)

    def refuse_all_but(self, options: Collection[str]) -> None:
        """For a model that keeps the vectors of `--start`, and would else ignore an option in silence."""
        for name, value in vars(self).items():
            if name not in ("model", "encoding", "language", "start", *options) and value != getattr(
                Settings, name
            ):
                raise PregroupError(
                    f"--{name.replace('_', '-')} is not for --model {self.model}, "
                    "which takes its vectors from --start"
                )
