"""Our vectors as a step of a scikit-learn pipeline. Importing this module imports scikit-learn."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pregroup import parsing
from pregroup.errors import PregroupError
from pregroup.io.extras import require
from pregroup.io.textfiles import FilePath
from pregroup.semantics.model import Model
from pregroup.semantics.registry import starter_model
from pregroup.syntax.pipeline import Pipeline

_base: Any = require("sklearn.base", "sklearn")
_Transformer: Any = _base.TransformerMixin
_Estimator: Any = _base.BaseEstimator


class PregroupVectorizer(_Transformer, _Estimator):
    """Stands where a `TfidfVectorizer` does, and gives each sentence's vector. It learns nothing in `fit`.

    `model` is a `Model`, or else a folder that `Model.load` reads under `composition`. With `normalize` each
    row has length 1. A matrix is flattened, and a complex number becomes two real ones.

    >>> PregroupVectorizer(composition="topics").fit_transform(["Cats purr.", "Dogs bark."]).ndim
    2
    """

    def __init__(
        self,
        model: Model | FilePath | None = None,
        *,
        composition: str | None = None,
        normalize: bool = False,
        goal: parsing.Goal = None,
        grammar: parsing.GrammarName = None,
        pipeline: Pipeline = None,
    ) -> None:
        self.model, self.composition, self.normalize = model, composition, normalize
        self.goal, self.grammar, self.pipeline = goal, grammar, pipeline

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "_loaded"}

    @cached_property
    def _loaded(self) -> dict[tuple[FilePath | None, str | None], Model]:
        """Kept from one `fit` to the next, so that small calls do not load it and make its words again."""
        return {}

    def fit(self, X: Iterable[parsing.Sentence], y: object = None) -> PregroupVectorizer:
        self._loaded.clear()
        self._model()
        return self

    def transform(self, X: Iterable[parsing.Sentence]) -> NDArray:
        """A row for each sentence of a list, an array, a series or a table of one column."""
        if isinstance(X, str):
            raise PregroupError("give a list of sentences, not one string")
        if len(shape := getattr(X, "shape", ())) > 1:  # Iterating a data frame would give its headings.
            if shape[1:] != (1,):
                raise PregroupError(f"give one column of sentences, not a table of the shape {shape}")
            X = np.asarray(X)[:, 0]
        reading: dict[str, Any] = {"goal": self.goal, "grammar": self.grammar, "pipeline": self.pipeline}
        rows = self._model().encode(list(X), normalize_embeddings=self.normalize, **reading)
        rows = np.ascontiguousarray(rows.reshape(len(rows), np.prod(rows.shape[1:], dtype=int)))
        rows = rows.view(rows.real.dtype)
        self._columns = rows.shape[1]
        return rows

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        # The type of the sentences may decide the width, so it is that of the last ones seen.
        columns = getattr(self, "_columns", None) or np.shape(self.transform([]))[1]
        return np.array([f"pregroup{at}" for at in range(columns)], object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit, tags.input_tags.string, tags.input_tags.two_d_array = False, True, False
        return tags

    def _model(self) -> Model:
        if isinstance(self.model, Model):
            if self.composition is not None:
                raise PregroupError("give a model or a composition, not both")
            return self.model
        if (key := (self.model, self.composition)) not in self._loaded:
            self._loaded[key] = starter_model() if key == (None, None) else Model.load(*key)
        return self._loaded[key]
