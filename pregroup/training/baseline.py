"""What a task gives with no grammar: the scores to set a trained model's beside."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from pregroup.errors import PregroupError
from pregroup.io.extras import require
from pregroup.syntax.parser.foreign import one_notice
from pregroup.training.examples import Example, Examples, labels_of, parse_examples, queries_of, targets_of
from pregroup.training.features import spellings
from pregroup.training.linear import counted, fitted, rarities, tf_idf
from pregroup.training.prediction import agreement

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from scipy.sparse import csr_array

# The first serves when there are no dev examples to choose by.
_PENALTIES = (1.0, 0.1)


@one_notice()
def baselines(
    examples: Examples, test: Examples, dev: Examples | None = None, **reading: Any
) -> dict[str, float]:
    """The scores on `test` of linear models of "TF-IDF" vectors and of a "bag of words".

    They are fitted to `examples`, with a penalty that `dev` chooses. `reading` is as for `parse`.
    A pair is read as what only the first has, only the second, either alone and both, and the cosine.
    For example: `baselines("train.csv", "test.csv")["TF-IDF"]`.
    """
    parts = [parse_examples([] if part is None else part, **reading) for part in (examples, test, dev)]
    return baseline_scores(*parts)


def baseline_scores(training: list[Example], test: list[Example], dev: list[Example]) -> dict[str, float]:
    labels = labels_of(training)
    if not test:
        raise PregroupError("there are no examples to score")
    every, width = training + test + dev, len(training[0].diagrams)
    targets = targets_of(every, labels, width)
    own, tested, held = np.split(np.arange(len(every)), [len(training), len(training) + len(test)])
    queries = queries_of(every)

    def scored(outputs: NDArray, rows: NDArray) -> float:
        return agreement(outputs[rows], targets[rows], None if queries is None else queries[rows])

    texts = [spellings(each) for example in every for each in example.diagrams]
    seen = width * len(training)
    counts = counted(texts, sorted({word for text in texts[:seen] for word in text}))
    vectors = {"TF-IDF": tf_idf(counts, rarities(counts[:seen])), "bag of words": counts.sign()}
    scores = {}
    for name, rows in vectors.items():
        features = rows if width == 1 else _paired(rows)
        penalties = _PENALTIES if dev else _PENALTIES[:1]
        layers = [fitted([features[own]], targets[own], len(labels), penalty) for penalty in penalties]
        outputs = [features @ matrix + bias for matrix, bias in layers]
        best = max(outputs, key=lambda each: scored(each, held)) if dev else outputs[0]
        scores[name] = scored(best, tested)
    return scores


def beside(scores: dict[str, float]) -> str:
    return ", ".join(f"{name} {score:.3f}" for name, score in scores.items())


def _paired(rows: csr_array) -> csr_array:
    """What only the first has, only the second, either alone, and both; and the cosine."""
    sparse = require("scipy.sparse", "learn")
    a, b = rows[::2], rows[1::2]
    lengths = np.sqrt(a.power(2).sum(axis=1) * b.power(2).sum(axis=1))
    cosines = sparse.csr_array(((a * b).sum(axis=1) / np.maximum(lengths, 1e-12))[:, None])
    parts: Sequence[Any] = (a - b).maximum(0), (b - a).maximum(0), abs(a - b), a * b, cosines
    return sparse.hstack(parts, format="csr")
