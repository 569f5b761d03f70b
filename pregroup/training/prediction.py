"""Using a trained model, with NumPy alone."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pregroup import parsing
from pregroup.compiler import raising
from pregroup.compiler.comparison import directions
from pregroup.compiler.embedding import embed
from pregroup.errors import PregroupError
from pregroup.experiments.statistics import mean_average_precision, spearman
from pregroup.grammar import Diagram
from pregroup.syntax.pipeline import Pipeline
from pregroup.training.examples import Examples, parse_examples, queries_of, targets_of
from pregroup.training.features import blocks_of

if TYPE_CHECKING:
    from pregroup.training.model import TrainedModel


def outputs(model: TrainedModel, inputs: Iterable[Any], pipeline: Pipeline = None) -> NDArray[np.float64]:
    """A row of logits for each sentence or pair, or a row with the score of each pair."""
    model.check_task()
    if isinstance(inputs, str):
        raise PregroupError("give a list of sentences, not one string")
    given = list(inputs)
    if model.width == 2:
        if not all(isinstance(pair, tuple | list) and len(pair) >= 2 for pair in given):
            raise PregroupError("this model is for pairs: give a list of (sentence, sentence)")
        given = [sentence for pair in given for sentence in pair[:2]]
    diagrams = list(raising(parsing.parse_all(given, **model.parse_options(pipeline=pipeline))))
    return read_out(model, embed(diagrams, model), diagrams)


def read_out(model: TrainedModel, vectors: NDArray, diagrams: Sequence[Diagram]) -> NDArray[np.float64]:
    """The last layer, on sentences' vectors. Those of a pair stand next to each other."""
    matrix, bias = model.readout
    if not len(vectors):
        return np.empty((0, len(bias)))
    units = directions(vectors)
    if not np.iscomplexobj(vectors) and any(map(np.iscomplexobj, model.weights)):
        units = directions(vectors + 0j)  # These sentences happen to have only real words.
    features = np.hstack(blocks_of(units, model.width, bool(model.labels)))
    if features.shape[1:] != matrix.shape[1:]:
        raise PregroupError(
            f"the model reads vectors of dimension {matrix.shape[-1]}, not {features.shape[1]}"
        )
    if model.lexical:
        examples = [diagrams[at : at + model.width] for at in range(0, len(diagrams), model.width)]
        bias = bias + model.lexical.features(examples, model.start) @ model.lexical.matrix
    return features @ matrix.T + bias


def answers(model: TrainedModel, outputs: NDArray) -> list[Any]:
    return [model.labels[best] for best in outputs.argmax(axis=1)] if model.labels else outputs[:, 0].tolist()


def probabilities(model: TrainedModel, outputs: NDArray) -> NDArray[np.float64]:
    if not model.labels:
        raise PregroupError("this model scores pairs, and has no labels to give probabilities to")
    weights = np.exp(outputs - outputs.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def score(model: TrainedModel, examples: Examples, pipeline: Pipeline) -> float:
    model.check_task()
    parsed = parse_examples(examples, not model.labels, **model.parse_options(pipeline=pipeline))
    if not parsed:
        raise PregroupError("there are no examples to score")
    targets = targets_of(parsed, model.labels, model.width)
    diagrams = [diagram for example in parsed for diagram in example.diagrams]
    distinct = {id(diagram): diagram for diagram in diagrams}
    rows = {key: row for row, key in enumerate(distinct)}
    vectors = embed(list(distinct.values()), model)[[rows[id(diagram)] for diagram in diagrams]]
    return agreement(read_out(model, vectors, diagrams), targets, queries_of(parsed))


def agreement(outputs: NDArray, targets: NDArray, queries: NDArray | None = None) -> float:
    """The accuracy of logits, or Spearman's ρ of a column of scores, or their MAP. It is 0 if undefined."""
    if queries is not None:
        relevant = targets > 0
        return mean_average_precision(outputs[:, 0], relevant, queries).value() if relevant.any() else 0.0
    if outputs.shape[1] > 1:
        return float(np.mean(outputs.argmax(axis=1) == targets))
    return float(np.nan_to_num(spearman(outputs[:, 0], targets).value()))
