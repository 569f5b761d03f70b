"""The fast parser's network: residual bidirectional LSTMs over a table of words and endings."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from onnx import TensorProto
from torch import Tensor, nn
from torch.nn import functional

from pregroup.learning.parser.examples import Example
from pregroup.learning.parser.graph import Graph, quantised
from pregroup.learning.parser.muon import Muon
from pregroup.learning.parser.network import Dropout, Network, model_of, pieces_of
from pregroup.syntax.parser.labels import Labels
from pregroup.syntax.parser.network import WORDS
from pregroup.syntax.parser.spellings import ROWS, Spellings, key_of

_WORDS, _FEWEST = 56_000, 2
# With their two sentinels, these widths suit the int8 kernels.
_WIDTH, _HIDDEN, _LAYERS = 126, 94, 3
_ARC, _RELATION = 96, 64
_LARGEST_INPUT = 4.0
_SATURATING = 30.0
_DROPOUT, _DECAY = 0.05, 0.02
# Of Muon's rate.
_ADAM_RATE, _TABLE_RATE = 0.6, 2.0


def commonest(examples: Iterable[Example]) -> list[str]:
    """The words that have rows of their own. The rarest teach the network what to make of a new one."""
    counts: Counter[str] = Counter()
    for word, count in Counter(word for example in examples for word in example.words).items():
        counts[key_of(word)] += count
    return [key for key, count in counts.most_common(_WORDS) if count >= _FEWEST]


class Recurrent(Network):
    """A stem's row is learned on top of a linear map of the encoder's first and last pieces of it."""

    kind, bound = "fast", float(_LAYERS)

    def __init__(self, encoder: str, labels: Labels, keys: Sequence[str]) -> None:
        super().__init__()
        self.spellings = Spellings(keys)
        vectors, vocabulary = model_of(encoder).get_input_embeddings().weight.detach(), pieces_of(encoder)
        self._vectors = (vectors - vectors.mean(0)) / vectors.std(0).mean()
        pieces = (vocabulary.encode([key]).pieces for key in ["", *keys])
        self._ends = torch.tensor([(own[1], own[-2]) for own in pieces])
        self.pretrained = nn.Linear(2 * vectors.shape[1], _WIDTH, bias=False)
        self.table = nn.Embedding.from_pretrained(
            0.05 * torch.randn(self.spellings.size, _WIDTH), False, sparse=True
        )
        self.hints = nn.Embedding.from_pretrained(torch.zeros(len(labels.types) + 1, _WIDTH), False, 0)
        self.embedded, self.dropout = nn.LayerNorm(_WIDTH), Dropout(_DROPOUT)
        self.layers = nn.ModuleList(
            nn.LSTM(2 * _HIDDEN if depth else _WIDTH, _HIDDEN, bidirectional=True) for depth in range(_LAYERS)
        )
        self.add_head(2 * _HIDDEN, _ARC, _RELATION, labels)

    def states(self, examples: Sequence[Example]) -> Tensor:
        """The examples are of one length."""
        rows = torch.tensor(self.spellings.rows([example.words for example in examples])).long()
        hints = torch.zeros(rows.shape[:2], dtype=torch.long)
        for place, example in enumerate(examples):
            for word in example.hints:
                hints[word, place] = int(example.types[word]) + 1
        distinct, places = rows.unique(return_inverse=True)
        words = functional.embedding_bag(places.flatten(0, 1), self._rows(distinct), mode="sum")
        words = self.embedded(words.view(*hints.shape, -1) + self.hints(hints))
        states = self.layers[0](self.dropout(words.clamp(-_LARGEST_INPUT, _LARGEST_INPUT)))[0]
        for layer in self.layers[1:]:
            states = states + layer(self.dropout(states))[0]
        return self.dropout(states.transpose(0, 1).contiguous())

    def _rows(self, places: Tensor) -> Tensor:
        """The places are sorted, so the stems come first."""
        stems = self.pretrained(self._vectors[self._ends[places[places < len(self._ends)]]].flatten(1))
        return self.table(places) + functional.pad(stems, (0, 0, 0, len(places) - len(stems)))

    def optimisers(self, rate: float) -> list[torch.optim.Optimizer]:
        layers = (self.pretrained, self.layers, self.project, self.biaffine)
        matrices = dict.fromkeys(each for layer in layers for each in layer.parameters() if each.ndim == 2)
        rest = [each for each in self.parameters() if each not in matrices and each is not self.table.weight]
        return [
            Muon([*matrices], rate, _DECAY),
            torch.optim.AdamW(rest, rate * _ADAM_RATE, (0.9, 0.98), weight_decay=0.01, fused=True),
            torch.optim.SparseAdam([self.table.weight], rate * _TABLE_RATE),
        ]

    def export_states(self, graph: Graph, folder: Path) -> str:
        """ONNX Runtime's int8 LSTM takes its ranges from the whole batch, so sentinels fix them.

        The input has two more numbers, at its bounds. Each direction has two more units, whose gates are
        wide open and whose cells grow by 1 and by -1 a step. No other unit's can grow faster.
        """
        (folder / WORDS).write_text(json.dumps(self.spellings.keys, ensure_ascii=False, indent=0), "utf-8")
        rows = graph.input("rows", TensorProto.INT32, "words", "sentences", ROWS)
        hints = graph.input("hints", TensorProto.INT32, "words", "sentences")
        words = graph(
            "ReduceSum", graph.rows(self._rows(torch.arange(self.spellings.size)), rows), [2], keepdims=0
        )
        words = graph.normalised(
            graph("Add", words, graph("Gather", self.hints.weight, hints)), self.embedded
        )
        bounds = np.array([-_LARGEST_INPUT, _LARGEST_INPUT], np.float32)
        words = graph("Pad", graph("Clip", words, *bounds), [0, 0, 0, 0, 0, 2])
        states = _exported(graph, graph("Add", words, np.pad(bounds, (_WIDTH, 0))), self.layers[0], 1)
        for layer in self.layers[1:]:
            inputs = graph("Reshape", graph("Transpose", states, perm=[0, 2, 1, 3]), [0, 0, -1])
            states = graph("Add", states, _exported(graph, inputs, layer, 2))
        states = graph("Slice", graph("Transpose", states, perm=[2, 0, 1, 3]), [0], [_HIDDEN], [3])
        return graph("Reshape", states, [0, 0, -1])


def _exported(graph: Graph, inputs: str, layer: nn.LSTM, parts: int) -> str:
    """[word, direction, sentence, unit]. Each of the input's `parts` ends in two sentinels."""

    def gates(name: str) -> Tensor:
        """[direction, gate, unit, input], with the gates in ONNX's order and room for the sentinels."""
        both = torch.stack([getattr(layer, f"{name}_l0{way}") for way in ("", "_reverse")]).detach()
        return functional.pad(both.view(2, 4, _HIDDEN, -1)[:, [0, 3, 1, 2]], (0, 0, 0, 2))

    def weights(name: str, parts: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        small, scales = quantised(
            functional.pad(gates(name).flatten(1, 2).unflatten(2, (parts, -1)), (0, 2)).flatten(2)
        )
        return small.swapaxes(1, 2), scales, np.zeros(scales.shape, np.int8)

    bias = gates("bias_ih") + gates("bias_hh")
    bias[:, :, _HIDDEN:] = _SATURATING
    bias[:, 3, -1] = -_SATURATING
    (across, *across_range), (along, *along_range) = weights("weight_ih", parts), weights("weight_hh", 1)
    biases = torch.cat([bias.flatten(1), torch.zeros_like(bias).flatten(1)], 1)
    given = inputs, across, along, biases, "", "", "", "", *across_range, *along_range
    return graph("DynamicQuantizeLSTM", *given, hidden_size=_HIDDEN + 2, direction="bidirectional")
