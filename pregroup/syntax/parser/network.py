"""The trained network, run by ONNX Runtime."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from pregroup.syntax.parser.pieces import Pieces

GRAPH, PIECES, RELATIONS = "network.onnx", "pieces.json", "relations.safetensors"
# The most pieces in a training example, and so in what the network is asked about.
LONGEST = 200


class WordScores(NamedTuple):
    """A row for the root and for each word. `arcs[dependent, head]` and `tags` are log probabilities.

    `dependents` and `heads` are what `relations` reads, and `starts` the log odds of a new sentence.
    """

    arcs: np.ndarray
    dependents: np.ndarray
    heads: np.ndarray
    tags: np.ndarray
    starts: np.ndarray


class ExportedNetwork:
    """Runs one sentence at a time: int8 takes its ranges from the input, so a batch would sway each parse."""

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        # A sentence is too small to share among threads, and the graph is written fused.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(str(folder / GRAPH), options, ["CPUExecutionProvider"])
        self.pieces = Pieces(Tokenizer.from_file(str(folder / PIECES)))
        arrays = load_file(folder / RELATIONS)
        self._weights, self._bias = arrays["weights"], arrays["bias"]

    def scores(self, words: Sequence[str], hints: Mapping[int, int] | None = None) -> WordScores:
        """`hints` has the number of a type, from 1, for some words' ids, or for 0 and so for the sentence."""
        pieces, shapes, firsts, lasts = self.pieces.encode(words)
        inputs = np.array([pieces, shapes, [0] * len(pieces)], np.int64)
        for id, hint in (hints or {}).items():
            inputs[2, firsts[id]] = hint
        feed = {"inputs": inputs, "ends": np.array([firsts, lasts], np.int64)}
        return WordScores(*self._session.run(None, feed))

    def relations(self, scores: WordScores, heads: np.ndarray) -> np.ndarray:
        """Log probabilities [word, candidate, relation], for each word's row of candidate heads."""
        hidden = scores.heads[heads] + scores.dependents[:, None]
        logits = np.maximum(hidden, 0, out=hidden).reshape(heads.size, -1) @ self._weights + self._bias
        logits -= logits.max(axis=1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return logits.reshape(*heads.shape, -1)
