"""A trained network of either kind, run by ONNX Runtime. A sentence's scores never depend on its batch."""

from __future__ import annotations

import json
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
import onnxruntime
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from pregroup.syntax.parser.pieces import Pieces
from pregroup.syntax.parser.spellings import Spellings

GRAPH, PIECES, WORDS, RELATIONS = "network.onnx", "pieces.json", "words.json", "relations.safetensors"
# The most pieces or words in a training example, and so in what the network is asked about.
LONGEST = 200
# Larger batches leave the processor's cache, and are no faster.
_BATCH_WORDS = 600

# The number of a type, from 1, for some words' ids, or for 0 and so for the sentence.
Hints: TypeAlias = Mapping[int, int]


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
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        # A sentence is too small to share among threads, and the graph is written fused.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False  # It would be planned anew for each shape.
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(str(folder / GRAPH), options, ["CPUExecutionProvider"])
        arrays = load_file(folder / RELATIONS)
        self._weights, self._bias = arrays["weights"], arrays["bias"]

    def scores(self, sentences: Sequence[Sequence[str]], hints: Hints | None = None) -> list[WordScores]:
        raise NotImplementedError

    def room(self, words: Sequence[str]) -> int:
        """How many of these words it can read at once."""
        raise NotImplementedError

    def has(self, word: str) -> bool:
        """Whether a word in lower case is among the commonest few ten thousands."""
        raise NotImplementedError

    def relations(self, sentences: Sequence[WordScores], heads: np.ndarray) -> np.ndarray:
        """Log probabilities [relation, candidate, row], for candidate heads of the sentences' rows."""
        sizes = [len(scores.heads) for scores in sentences]
        bounds = np.cumsum([0, *sizes])
        hidden = np.concatenate([scores.heads for scores in sentences])[heads + bounds[:-1].repeat(sizes)]
        hidden += np.concatenate([scores.dependents for scores in sentences])
        np.maximum(hidden, 0, out=hidden)
        logits = np.empty((*heads.shape, len(self._bias)), np.float32)
        # BLAS rounds a row by the shape of the whole product, so each sentence and candidate has its own.
        for start, stop in pairwise(bounds.tolist()):
            np.matmul(hidden[:, start:stop], self._weights, logits[:, start:stop])
        logits = np.add(logits.transpose(2, 0, 1), self._bias[:, None, None], order="C")
        logits -= logits.max(axis=0)
        logits -= np.log(np.exp(logits).sum(axis=0))
        return logits


class Transformer(ExportedNetwork):
    """Runs one sentence at a time: int8 takes its ranges from the input, so a batch would sway each parse."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.pieces = Pieces(Tokenizer.from_file(str(folder / PIECES)))

    def scores(self, sentences: Sequence[Sequence[str]], hints: Hints | None = None) -> list[WordScores]:
        found = []
        for pieces, shapes, firsts, lasts in list(map(self.pieces.encode, sentences)):
            inputs = np.array([pieces, shapes, [0] * len(pieces)], np.int64)
            for id, hint in (hints or {}).items():
                inputs[2, firsts[id]] = hint
            feed = {"inputs": inputs, "ends": np.array([firsts, lasts], np.int64)}
            found.append(WordScores(*self._session.run(None, feed)))
        return found

    def room(self, words: Sequence[str]) -> int:
        if len(words) * Pieces.MOST + 2 <= LONGEST:
            return len(words)
        return bisect_left(self.pieces.encode(words[:LONGEST]).lasts, LONGEST - 2) - 1

    def has(self, word: str) -> bool:
        return self.pieces.has(word)


class Recurrent(ExportedNetwork):
    """Runs sentences of one length together. Its int8 ranges are fixed, so its products are exact."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.spellings = Spellings(json.loads((folder / WORDS).read_text("utf-8")))

    def scores(self, sentences: Sequence[Sequence[str]], hints: Hints | None = None) -> list[WordScores]:
        alike = defaultdict(list)
        for place, words in enumerate(sentences):
            alike[len(words) + 1].append(place)
        feeds = []
        for size, places in alike.items():
            batches = -(-size * len(places) // _BATCH_WORDS)
            for batch in filter(None, (places[start::batches] for start in range(batches))):
                told = np.zeros((size, len(batch)), np.int32)
                for id, hint in (hints or {}).items():
                    told[id] = hint
                feeds.append((batch, self.spellings.rows([sentences[place] for place in batch]), told))
        found: dict[int, WordScores] = {}
        for batch, rows, told in feeds:  # Apart from the spelling, since each fills the processor's cache.
            scores = self._session.run(None, {"rows": rows, "hints": told})
            found.update(zip(batch, map(WordScores, *scores), strict=True))
        return [found[place] for place in range(len(sentences))]

    def room(self, words: Sequence[str]) -> int:
        return min(len(words), LONGEST - 1)

    def has(self, word: str) -> bool:
        return self.spellings.is_common(word)


KINDS = {"accurate": Transformer, "fast": Recurrent}
