"""The tagger's doubts, read from the work that spaCy has done already."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from pregroup.repair.readings import MERGED

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span


def doubts(
    doc: Doc | Span, pipeline: Language | None, size: int, ids: Sequence[int]
) -> list[dict[str, float]]:
    """For each of these words, how much less likely than the best the tagger found each tag, as a logarithm.

    The tagger's last layer is applied to the vectors that the Doc keeps. Without the pipeline that made
    the Doc, or if white space makes it longer than the tree's `size`, there are none.
    """
    layer = _last_layer(pipeline) if pipeline is not None and pipeline.vocab is doc.vocab else None
    if layer is None or np.shape(doc.tensor) != (size, layer[0].shape[0]):
        return [{} for _ in ids]
    matrix, bias, starts, tags = layer
    scores = np.maximum.reduceat(doc.tensor[[id - 1 for id in ids]] @ matrix + bias, starts, axis=1)
    return [
        dict(zip(tags, row, strict=True)) for row in (scores.max(axis=1, keepdims=True) - scores).tolist()
    ]


@functools.lru_cache(maxsize=8)
def _last_layer(pipeline: Language) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[str]] | None:
    """The layer's weights with the tags that merge side by side, where each group starts, and its tag."""
    listeners = pipeline.get_pipe("tok2vec").listening_components if pipeline.has_pipe("tok2vec") else ()
    if "tagger" not in listeners or "tagger" not in pipeline.pipe_names:
        return None
    tagger = pipeline.get_pipe("tagger")
    layer = tagger.model.get_ref("softmax")
    merged = np.array([MERGED.get(label, label) for label in tagger.labels])
    order = np.argsort(merged)
    tags, starts = np.unique(merged[order], return_index=True)
    matrix, bias = (layer.ops.to_numpy(layer.get_param(name))[order] for name in "Wb")
    return np.ascontiguousarray(matrix.T), bias, starts, tags.tolist()
