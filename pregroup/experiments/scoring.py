"""One score for each item of a set, from a model or from any function of sentence pairs."""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pregroup import limits
from pregroup.compiler.comparison import notices_of, similarities_or_errors
from pregroup.errors import PregroupError
from pregroup.experiments.datasets import Dataset
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.io.textfiles import FilePath
from pregroup.parsing import parse_all
from pregroup.semantics.model import Model
from pregroup.semantics.notices import Notices
from pregroup.syntax.pipeline import Pipeline
from pregroup.syntax.tree import text_of

if TYPE_CHECKING:
    from pregroup.grammar import Grammar

log = logging.getLogger(__name__)

Scorer: TypeAlias = Model | Callable[[list[tuple[str, str]]], ArrayLike]


class Scores(NamedTuple):
    """A score for each item, NaN where it failed, and how many items had a word that the model lacks."""

    values: NDArray[np.float64]
    unknown: int | None


class Examiner:
    """Puts one set to any number of models, and parses its sentences once for all of them."""

    def __init__(
        self, dataset: Dataset, grammar: Grammar | FilePath | None, pipeline: Pipeline, strict: bool
    ) -> None:
        self.dataset, self.grammar, self.pipeline, self.strict = dataset, grammar, pipeline, strict
        self.notices = Notices()
        self._diagrams = cache(self._parsed)

    def scores(self, scorer: Scorer) -> Scores:
        if isinstance(scorer, Model):
            return self._model_scores(scorer)
        values = np.asarray(scorer(self.dataset.texts), dtype=np.float64)
        if values.shape != (len(self.dataset.pairs),):
            raise PregroupError(
                f"a scorer must give one number a pair: it gave shape {values.shape}"
                f" for {len(self.dataset.pairs)} pairs"
            )
        for item in np.flatnonzero(~np.isfinite(values)):
            self._fail(int(item), PregroupError(f"its score is {values[item]}"))
        return Scores(np.where(np.isfinite(values), values, np.nan), None)

    def _parsed(self, **reading: Any) -> dict[int, tuple[Diagram, Diagram]]:
        """The diagrams of each item whose sentences both have one."""
        sentences = list(dict.fromkeys(sentence for pair in self.dataset.pairs for sentence in pair))
        results = parse_all(sentences, **reading)
        parsed = dict(zip(sentences, results, strict=True))
        diagrams = {}
        for item, (a, b) in enumerate(self.dataset.pairs):
            first, second = parsed[a], parsed[b]
            if isinstance(first, Exception):
                self._fail(item, first)
            elif isinstance(second, Exception):
                self._fail(item, second)
            else:
                diagrams[item] = first, second
        return diagrams

    def _model_scores(self, model: Model) -> Scores:
        values = np.full(len(self.dataset.pairs), np.nan)
        diagrams = self._diagrams(
            **model.parse_options(goal=self.dataset.goal, grammar=self.grammar, pipeline=self.pipeline)
        )
        pairs = list(diagrams.values())
        cosines = similarities_or_errors(pairs, model, limits.TENSOR_BYTES)
        for item, cosine in zip(diagrams, cosines, strict=True):
            if isinstance(cosine, ValueError):
                self._fail(item, cosine)
            else:
                values[item] = cosine
        self.notices.add(notices_of(pairs, model))
        distinct = {id(diagram): diagram for pair in pairs for diagram in pair}
        lacking = {key for key, diagram in distinct.items() if model.unknown_words(diagram)}
        return Scores(values, sum(id(a) in lacking or id(b) in lacking for a, b in pairs))

    def _fail(self, item: int, cause: Exception) -> None:
        line = self.dataset.lines[item]
        place = f"line {line}" if line else f"the pair that starts {text_of(self.dataset.pairs[item][0])!r}"
        message = f"{self.dataset.name}, {place}: {cause}"
        if self.strict:
            raise PregroupError(message) from cause
        log.warning("%s", message)
