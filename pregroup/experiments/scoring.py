"""One score for each item of a set, from a model or from any function of sentence pairs."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pregroup.comparison import similarities
from pregroup.errors import USER_ERRORS, PregroupError, SetupError
from pregroup.experiments.datasets import Dataset, text_of
from pregroup.grammar.diagram import Diagram
from pregroup.parsing import parse_all
from pregroup.semantics.model import Model
from pregroup.syntax.pipeline import Pipeline
from pregroup.textfiles import FilePath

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

    @cached_property
    def _diagrams(self) -> dict[int, tuple[Diagram, Diagram]]:
        """The diagrams of each item whose sentences both have one."""
        sentences = list(dict.fromkeys(sentence for pair in self.dataset.pairs for sentence in pair))
        results = parse_all(sentences, goal=self.dataset.goal, grammar=self.grammar, pipeline=self.pipeline)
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
        self._fill(values, list(self._diagrams), model)
        distinct = {id(diagram): diagram for pair in self._diagrams.values() for diagram in pair}
        lacking = {key for key, diagram in distinct.items() if model.unknown_words(diagram)}
        return Scores(values, sum(id(a) in lacking or id(b) in lacking for a, b in self._diagrams.values()))

    def _fill(self, values: NDArray[np.float64], items: Sequence[int], model: Model) -> None:
        """Score the items as one batch. If that fails, halve it until the culprits stand alone."""
        if not items:
            return
        try:
            values[items] = similarities([self._diagrams[item] for item in items], model)
        except SetupError:
            raise
        except USER_ERRORS as error:
            if len(items) == 1:
                self._fail(items[0], error)
            else:
                self._fill(values, items[: len(items) // 2], model)
                self._fill(values, items[len(items) // 2 :], model)

    def _fail(self, item: int, cause: Exception) -> None:
        line = self.dataset.lines[item]
        place = f"line {line}" if line else f"the pair that starts {text_of(self.dataset.pairs[item][0])!r}"
        message = f"{self.dataset.name}, {place}: {cause}"
        if self.strict:
            raise PregroupError(message) from cause
        log.warning("%s", message)
